#include "ship/csharp_types.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "ship/identifiers.h"

namespace spar::ship {
namespace {

using CsharpKind = ir::Shape::Kind;

// The types of csharp/, then those of .NET that it names. A name added here renames a game's type, and breaks its host.
// So whatever is new there starts with `Spar`, is generic, or is written with `global::`.
const Names& taken_in_namespace() {
  static const Names names{
      "ChosenEvent", "EmittedEvent", "ErrorCode", "GameEntities", "GameEvent", "GameRules", "GameState", "GameTables",
      "GameValue", "IdExtensions", "Option", "Outcome", "Player", "Policies", "Run", "RunResults", "RunStatus",
      "SaidEvent", "Scenario", "Tone", "Value", "ValueKind", "View", "ViewArgument", "ViewOffer", "Widget",
      "WidgetGauge", "WidgetKind", "Ids", "SparClasses", "SparException", "SparFields", "SparFraction", "SparJson",
      "SparMemory", "SparNative", "SparTelling",
      // Of .NET.
      "ArgumentNullException", "ArgumentOutOfRangeException", "CallingConvention", "CultureInfo", "DllImportAttribute",
      "EncoderFallbackException", "Exception", "ExceptionDispatchInfo", "Marshal", "NumberStyles", "OutAttribute",
      "SafeHandle", "StringBuilder", "GC", "GCHandle", "IDisposable", "IEnumerable", "IEnumerator", "UIntPtr",
      "UTF8Encoding", "IntPtr", "UnmanagedFunctionPointerAttribute"};
  return names;
}

CsharpShape without_flag(CsharpShape shape) {
  return shape.form().kind == CsharpKind::Flagged && !shape.form().parts.empty() ? shape.part(0) : shape;
}

bool is_csharp_struct(CsharpShape shape) {
  const CsharpKind kind = without_flag(shape).form().kind;
  return kind == CsharpKind::Int || kind == CsharpKind::Bool || kind == CsharpKind::Decimal ||
         kind == CsharpKind::Fraction || kind == CsharpKind::Named;
}

// Even one that is not optional may have gone.
bool may_read_as_null(CsharpShape shape) {
  return CsharpTypes::may_be_none(shape) || shape.form().kind == CsharpKind::Entity;
}

std::string id_key_of(CsharpShape entity) {
  const auto holder = std::ranges::find_if(entity.schema->reflection.holders, [&](const ir::Reflection::Holder& each) {
    return each.entity >= 0 && entity.schema->shapes[each.entity].name == entity.form().name;
  });
  return csharp_literal(free_key(*holder, "id"));
}

std::string lambda_variable(int depth) { return fmt::format("_{}", depth); }

}  // namespace

CsharpShape CsharpShape::part(size_t at) const {
  const bool is_record = form().kind == CsharpKind::Record && !form().is_map;
  return {schema, form().parts[at], has_whole_entities && !is_record};
}

CsharpTypes::CsharpTypes(const Bundle& bundle) : rules_(*bundle.game->rules), names_(taken_in_namespace()) {
  for (const auto* shapes : {&rules_.enums, &rules_.tables}) {
    for (const check::Shape& shape : *shapes) {
      const bool is_built_in = shape.type == rules_.player || shape.type == rules_.outcome || shape.type == rules_.tone;
      enums_.push_back({&shape, is_built_in ? shape.name : names_.claim(shape.name)});
    }
  }
  for (const auto* shapes : {&rules_.entities, &rules_.records}) {
    for (const check::Shape& shape : *shapes) {
      if (shape.type == nullptr || shape.type->key == nullptr) classes_.emplace(shape.name, names_.claim(shape.name));
    }
  }
}

// A game may have an enum with the name of one that is built in.
std::string CsharpTypes::enum_named(const std::string& name, const Names& members) const {
  const auto found = std::ranges::find_if(
      enums_, [&](const CsharpEnum& each) { return each.source->name == name && each.source->members == members; });
  return enums_.at(found - enums_.begin()).name;
}

std::string CsharpTypes::key_of(const ir::Shape& map) const {
  return enum_named(rules_.records.at(find_named(rules_.records, map.name)).type->key->name, map.names);
}

std::string CsharpTypes::declared_name(CsharpShape shape) const {
  const ir::Shape& form = shape.form();
  return form.kind == CsharpKind::Named ? enum_named(form.name, form.names) : classes_.at(form.name);
}

bool CsharpTypes::may_be_none(CsharpShape shape) {
  const ir::Shape& form = shape.form();
  return form.kind == CsharpKind::Flagged ||
         ((form.kind == CsharpKind::Named || form.kind == CsharpKind::Entity) && form.low == 0);
}

std::string CsharpTypes::present_type(CsharpShape shape) {
  switch (shape.form().kind) {
    case CsharpKind::Int: return "int";
    case CsharpKind::Bool: return "bool";
    case CsharpKind::Decimal:
    case CsharpKind::Fraction: return "decimal";
    case CsharpKind::Text: return "string";
    case CsharpKind::Named: return declared_name(shape);
    case CsharpKind::Entity:
      return shape.has_whole_entities ? declared_name(shape) : fmt::format("Ref<{}>", declared_name(shape));
    case CsharpKind::Flagged: return "Value";  // The type of `none` alone.
    case CsharpKind::Record:
      if (shape.form().is_map) {
        return fmt::format("IReadOnlyDictionary<{}, {}>", key_of(shape.form()), type(shape.part(0)));
      }
      if (std::ranges::none_of(records_, [&](CsharpShape met) { return met.form().name == shape.form().name; }))
        records_.push_back(shape);
      return declared_name(shape);
    default: return fmt::format("IReadOnlyList<{}>", type(shape.part(0)));
  }
}

std::string CsharpTypes::type(CsharpShape shape) {
  return may_be_none(shape) ? nullable_type(shape) : present_type(shape);
}

std::string CsharpTypes::nullable_type(CsharpShape shape) {
  return present_type(without_flag(shape)) + (is_csharp_struct(shape) ? "?" : "");
}

std::string CsharpTypes::read_present(CsharpShape shape, const std::string& value, int depth) {
  const std::string item = lambda_variable(depth);
  switch (shape.form().kind) {
    case CsharpKind::Int: return value + ".AsInt()";
    case CsharpKind::Bool: return value + ".AsBool()";
    case CsharpKind::Decimal:
    case CsharpKind::Fraction: return value + ".AsDecimal()";
    case CsharpKind::Text: return value + ".AsText()";
    case CsharpKind::Named: return fmt::format("SparIds.{}.Read({})", declared_name(shape), value);
    case CsharpKind::Entity:
      if (shape.has_whole_entities) return fmt::format("new {}({})", declared_name(shape), value);
      return fmt::format("SparCodec.ReadRef<{}>({}, {})", declared_name(shape), value, id_key_of(shape));
    case CsharpKind::Flagged: return value;
    case CsharpKind::Record:
      if (!shape.form().is_map) return fmt::format("new {}(new SparFields({}))", declared_name(shape), value);
      return fmt::format("SparCodec.ReadMap({}, SparIds.{}.Parse, {} => {})", value, key_of(shape.form()), item,
                         read(shape.part(0), item, depth + 1));
    default: return fmt::format("SparCodec.ReadList({}, {} => {})", value, item, read(shape.part(0), item, depth + 1));
  }
}

std::string CsharpTypes::read(CsharpShape shape, const std::string& value, int depth) {
  return may_read_as_null(shape) ? read_nullable(shape, value, depth) : read_present(shape, value, depth);
}

std::string CsharpTypes::read_nullable(CsharpShape shape, const std::string& value, int depth) {
  const std::string item = lambda_variable(depth);
  return fmt::format("SparCodec.ReadMaybe{}({}, {} => {})", is_csharp_struct(shape) ? "" : "Object", value, item,
                     read_present(without_flag(shape), item, depth + 1));
}

std::string CsharpTypes::write_present(CsharpShape shape, const std::string& value, const std::string& name,
                                       int depth) {
  const std::string item = lambda_variable(depth);
  switch (shape.form().kind) {
    case CsharpKind::Named: return fmt::format("SparIds.{}.Id({})", declared_name(shape), value);
    case CsharpKind::Entity: return value + ".Id";
    case CsharpKind::Record:
      if (!shape.form().is_map) return value + ".data";
      return fmt::format("SparCodec.WriteMap({}, SparIds.{}.Id, {} => {})", value, key_of(shape.form()), item,
                         write(shape.part(0), item, name, depth + 1));
    case CsharpKind::List:
    case CsharpKind::Bag:
    case CsharpKind::Placed:
      return fmt::format("SparCodec.WriteList({}, {} => {})", value, item, write(shape.part(0), item, name, depth + 1));
    default: return value;
  }
}

std::string CsharpTypes::write(CsharpShape shape, const std::string& value, const std::string& name, int depth) {
  if (may_be_none(shape)) return write_nullable(shape, value, name, depth);
  return write_present(shape, is_csharp_struct(shape) ? value : fmt::format("SparCodec.Given({}, {})", value, name),
                       name, depth);
}

std::string CsharpTypes::write_nullable(CsharpShape shape, const std::string& value, const std::string& name,
                                        int depth) {
  const std::string item = lambda_variable(depth);
  return fmt::format("SparCodec.WriteMaybe{}({}, {} => {})", is_csharp_struct(shape) ? "" : "Object", value, item,
                     write_present(without_flag(shape), item, name, depth + 1));
}

std::string CsharpTypes::fallback(CsharpShape shape, int64_t word) const {
  switch (shape.form().kind) {
    case CsharpKind::Int: return std::to_string(word);
    case CsharpKind::Bool: return word != 0 ? "true" : "false";
    case CsharpKind::Decimal: return number_text(word, kDecimalScale) + "m";
    case CsharpKind::Text: return csharp_literal(shape.schema->texts[word]);
    case CsharpKind::Named: return word != 0 ? fmt::format("({}){}", declared_name(shape), word) : "null";
    default: return "null";
  }
}

}  // namespace spar::ship
