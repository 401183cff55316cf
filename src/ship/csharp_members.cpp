#include "ship/csharp_members.h"

#include <fmt/core.h>

#include <algorithm>

namespace spar::ship {
namespace {

// The `@` lets it be a keyword.
std::string as_csharp_parameter(std::string name) {
  if (name[0] >= 'A' && name[0] <= 'Z') name[0] = static_cast<char>(name[0] - 'A' + 'a');
  return "@" + name;
}

bool is_csharp_list(CsharpShape shape) {
  using Kind = ir::Shape::Kind;
  const Kind kind = shape.form().kind;
  return kind == Kind::List || kind == Kind::Bag || kind == Kind::Placed;
}

}  // namespace

CsharpMembers::CsharpMembers(CsharpTypes& types, std::string owner, const Names& inherited)
    : types_(types), owner_(std::move(owner)), names_({owner_}) {
  for (const std::string& name : inherited) claim(name);
}

void CsharpMembers::property(const std::string& name, CsharpShape shape, const std::string& value) {
  add(fmt::format("public {} {} => {};", types_.type(shape), claim(name), types_.read(shape, value)));
}

void CsharpMembers::fields(CsharpShape record, const std::string& value) {
  const Names& names = record.form().names;
  for (size_t i = 0; i < record.form().parts.size(); ++i)
    property(names[i], record.part(i), fmt::format("{}[{}]", value, csharp_literal(names[i])));
}

void CsharpMembers::stored(const ir::Schema& schema, const std::vector<ir::Reflection::Stored>& fields) {
  for (const ir::Reflection::Stored& field : fields)
    property(field.name, {&schema, field.shape}, fmt::format("this.data[{}]", csharp_literal(field.name)));
}

void CsharpMembers::traits(CsharpShape shape, const std::string& value) {
  if (shape.index < 0 || shape.form().names.empty()) return;
  const std::string type = types_.declared_name(shape);
  add(fmt::format(
      "public IReadOnlyDictionary<{0}, int> {1} => SparCodec.ReadMap({2}, SparIds.{0}.Parse, n => n.AsInt());", type,
      claim("traits"), value));
  add(fmt::format("public int {1}({0} trait) => SparCodec.ReadStacks({2}, SparIds.{0}.Id(trait));", type,
                  claim("stacks"), value));
}

void CsharpMembers::parameter(const std::string& name, CsharpShape shape) {
  const std::string key = csharp_literal(name);
  add(fmt::format("public {} {} {{", types_.nullable_type(shape), claim(name)));
  add(fmt::format("  get {{ return {}; }}", types_.read_nullable(shape, fmt::format("this.parameter({})", key))));
  add(fmt::format("  set {{ this.give({}, {}, {}); }}", key, types_.write_nullable(shape, "value", key),
                  CsharpTypes::may_be_none(shape)));
  add("}");
}

// In C#, only the last parameters can have defaults.
CsharpMembers::Signature CsharpMembers::signature_of(CsharpShape record) {
  const ir::Shape& form = record.form();
  const size_t required = form.required_parts();
  CsharpScope scope;
  Names parameters(form.parts.size());
  Names values(form.parts.size());
  for (size_t i = 0; i < form.parts.size(); ++i) {
    const CsharpShape shape = record.part(i);
    const std::string name = as_csharp_parameter(scope.claim(form.names[i]));
    std::string value = name;
    const bool is_fraction = shape.form().kind == ir::Shape::Kind::Fraction;
    parameters[i] = fmt::format("{} {}", is_fraction ? "SparFraction" : types_.type(shape), name);
    if (i >= required) {
      parameters[i] += fmt::format(" = {}", types_.fallback(shape, form.fallbacks[i].value_or(0)));
      if (is_csharp_list(shape)) value += fmt::format(" ?? new List<{}>()", types_.type(shape.part(0)));
    }
    values[i] = types_.write(shape, value, csharp_literal(name.substr(1)));
  }
  return {join(parameters, ", "), fmt::format("new Value[] {{{}}}", join(values, ", "))};
}

void CsharpMembers::constructor(CsharpShape record) {
  const Signature signature = signature_of(record);
  Names keys = record.form().names;
  keys.resize(record.form().parts.size());  // The rest are derived, and are rules.
  std::ranges::transform(keys, keys.begin(), csharp_literal);
  add(fmt::format("public {}({})", owner_, signature.parameters));
  add(fmt::format("    : base(SparCodec.Fields(new string[] {{{}}}, {})) {{}}", join(keys, ", "), signature.values));
}

void CsharpMembers::rule(const ir::Schema& schema, const ir::Reflection::Rule& rule) {
  const Signature signature = signature_of({&schema, rule.arguments});
  const CsharpShape result{&schema, rule.result};
  const bool is_text = rule.result < 0;
  const std::string call = fmt::format("SparCodec.Call(this.run, {}, {})", csharp_literal(rule.name), signature.values);
  add(fmt::format("public {} {}({}) =>", is_text ? "string" : types_.type(result), claim(rule.name),
                  signature.parameters));
  add(fmt::format("    {};", is_text ? call + ".AsText()" : types_.read(result, call)));
}

}  // namespace spar::ship
