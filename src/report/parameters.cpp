#include "report/parameters.h"

#include "report/json.h"

namespace spar::report {
namespace {

std::string value_json(const check::Game& rules, const check::Constant& value, check::TypeRef type);

std::string record_json(const check::Game& rules, const check::Constant& record, check::TypeRef type) {
  Names parts;
  for (size_t i = 0; i < type->fields.size(); ++i) {
    const std::string& name = rules.shape(type).fields[i].name;
    parts.push_back(json_string(name) + ": " + value_json(rules, record.items[i], type->fields[i]));
  }
  return "{" + join(parts, ", ") + "}";
}

std::string value_json(const check::Game& rules, const check::Constant& value, check::TypeRef type) {
  Names parts;
  switch (type->kind) {
    case check::Kind::Bool: return value.number != 0 ? "true" : "false";
    case check::Kind::Decimal: return number_text(value.number, kDecimalScale);
    case check::Kind::Text: return json_string(rules.texts[value.number]);
    case check::Kind::Enum:
    case check::Kind::Row: return json_string(rules.shape(type).members[value.number - 1]);
    case check::Kind::Optional: return value.items.empty() ? "null" : value_json(rules, value.items[0], type->element);
    case check::Kind::Record: return record_json(rules, value, type);
    case check::Kind::List:
    case check::Kind::Bag:
      for (const check::Constant& item : value.items) parts.push_back(value_json(rules, item, type->element));
      return "[" + join(parts, ", ") + "]";
    default: return std::to_string(value.number);
  }
}

}  // namespace

std::map<std::string, std::string> parameters_json(const check::Game& rules) {
  std::map<std::string, std::string> values;
  for (const check::Param& param : rules.params) {
    if (is_for(param, rules.scenario)) values.emplace(param.name, value_json(rules, param.value, param.type));
  }
  return values;
}

}  // namespace spar::report
