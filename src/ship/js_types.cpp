// The TypeScript types of one game. Its names stand only in string literals, so none can clash or become code.
#include <fmt/core.h>

#include <set>

#include "base/widgets.h"
#include "ship/js_export.h"

namespace spar::ship {
namespace {

// Alternatives, each once and in the order in which they came.
class TsUnion {
 public:
  void add(const std::string& type) {
    if (seen_.insert(type).second) types_.push_back(type);
  }
  void add_literals(const Names& names) {
    for (const std::string& name : names) add(js_string(name));
  }
  std::string text() const { return types_.empty() ? "never" : join(types_, " | "); }

 private:
  std::set<std::string> seen_;
  Names types_;
};

// By their keys. Where scenarios differ, a member has the type of each.
using TsMembers = std::map<std::string, TsUnion>;

std::string ts_interface(std::string_view about, std::string_view name, const TsMembers& members) {
  std::string text = fmt::format("\n/** {} */\nexport interface {} {{\n", about, name);
  for (const auto& [key, type] : members) text += fmt::format("  {}: {};\n", js_string(key), type.text());
  return text + "}\n";
}

std::string ts_member(const std::string& key, const std::string& type, bool is_optional = false) {
  return fmt::format("{}{}: {}", js_string(key), is_optional ? "?" : "", type);
}

// `{}` would take any value at all.
std::string ts_object(const Names& members) {
  return members.empty() ? "Record<string, never>" : "{ " + join(members, "; ") + " }";
}

std::string ts_or_null(const std::string& type, bool may_be_null) { return may_be_null ? type + " | null" : type; }

class TsDeclarations {
 public:
  explicit TsDeclarations(const Bundle& bundle) : bundle_(bundle) {}

  std::string write() {
    for (const Scenario& scenario : bundle_.scenarios) add(scenario);
    const ir::Schema& usual = bundle_.schema();
    const auto literals = [](std::string_view name, const Names& names) {
      TsUnion type;
      type.add_literals(names);
      return fmt::format("export type {} = {};\n", name, type.text());
    };
    return join({literals("UsualScenario", {bundle_.scenarios[bundle_.usual_scenario].name}),
                 literals("Player", usual.players), literals("Outcome", names_of(usual.outcomes)),
                 literals("Language", usual.dictionary.languages), literals("Policy", policies_),
                 literals("Metric", metrics_), literals("Tone", {kToneNames.begin(), kToneNames.end()}),
                 fmt::format("export type Result = {};\n", results_.text()),
                 ts_interface("Of each table's rows, each enum's members, and traits.", "Ids", ids_),
                 ts_interface("As they are read.", "Records", records_),
                 ts_interface("Of each table, without the columns that hold rules.", "Rows", rows_),
                 ts_interface("As `read` gives them. Anywhere else, an entity is its `id`.", "Entities", entities_),
                 ts_interface("Of each scenario.", "Params", parameters_),
                 ts_interface("The arguments of each option.", "Options", options_),
                 ts_interface("The fields of each event.", "Events", events_),
                 ts_interface("Those that `call` can work out.", "Rules", rules_),
                 ts_interface("What `read` gives for the shorter paths.", "Paths", paths_)},
                "");
  }

 private:
  using Kind = ir::Shape::Kind;
  using Stored = ir::Reflection::Stored;
  // As c/values.h writes a value, or as c/inputs.h takes it.
  enum class Form : uint8_t { ById, InFull, Given };

  const ir::Shape& shape(int index) const { return schema_->shapes[index]; }

  void add(const Scenario& scenario) {
    schema_ = &scenario.engine->image().schema;
    const ir::Reflection& reflection = schema_->reflection;
    policies_.insert(policies_.end(), schema_->policies.begin(), schema_->policies.end());
    for (const ir::Metric& metric : schema_->metrics) {
      if (metric.ledger >= 0 || std::min(metric.numerator, metric.denominator) >= 0) metrics_.push_back(metric.name);
    }
    if (const ir::Entry& entry = schema_->entries.front(); entry.result >= 0)
      results_.add(type(entry.result_shape, Form::ById));
    parameters_[scenario.name].add(ts_object(members(reflection.parameters, Form::Given)));
    for (size_t i = 0; i < schema_->options.size(); ++i) add_option(schema_->options[i], shape(reflection.options[i]));
    for (const int event : reflection.events) events_[shape(event).name].add(fields(shape(event), Form::ById));
    for (const ir::Reflection::Rule& rule : reflection.rules) add_rule(rule);
    add_paths(reflection);
  }

  // An argument that does not apply is null.
  void add_option(const ir::Option& option, const ir::Shape& record) {
    ir::Template pieces = option.label;
    std::erase_if(pieces, [](const ir::Piece& piece) { return piece.shape < 0; });
    Names arguments(record.parts.size());
    for (size_t i = 0; i < arguments.size(); ++i) {
      const std::string own = type(record.parts[i], Form::ById);
      const bool may_not_apply = i < pieces.size() && pieces[i].hides_none && !own.ends_with(" | null");
      arguments[i] = ts_member(record.names[i], ts_or_null(own, may_not_apply));
    }
    options_[option.name].add(ts_object(arguments));
  }

  void add_rule(const ir::Reflection::Rule& rule) {
    const ir::Shape& record = shape(rule.arguments);
    const size_t needed = record.required_parts();
    Names in_order(record.parts.size());
    for (size_t i = 0; i < in_order.size(); ++i)
      in_order[i] = fmt::format(fmt::runtime(i < needed ? "{}" : "({})?"), type(record.parts[i], Form::Given));
    rules_[rule.name].add(fmt::format("{{ arguments: {} | readonly [{}]{}; result: {} }}", fields(record, Form::Given),
                                      join(in_order, ", "), needed == 0 ? " | undefined" : "",
                                      rule.result < 0 ? "string" : type(rule.result, Form::ById)));
  }

  void add_paths(const ir::Reflection& reflection) {
    paths_[""].add(ts_object(members(reflection.variables, Form::InFull)));
    for (const auto* all : {&reflection.variables, &reflection.parameters}) {
      for (const Stored& stored : *all) paths_[stored.name].add(type(stored.shape, Form::InFull));
    }
    for (const ir::Reflection::Table& table : reflection.tables) {
      const std::string& name = shape(table.rows).name;
      rows_[name].add(ts_object(with_id(table.columns, ids(shape(table.rows)))));
      paths_[name].add(fmt::format("Rows[{}][]", js_string(name)));
    }
    for (const ir::Reflection::Holder& holder : reflection.holders) {
      if (holder.entity >= 0) add_entity(holder);
    }
  }

  void add_entity(const ir::Reflection::Holder& holder) {
    const std::string& name = shape(holder.entity).name;
    Names all = members(holder.fields, Form::ById);
    all.insert(all.begin(), ts_member(free_key(holder, "id"), "string"));
    all.push_back(ts_member(
        free_key(holder, "traits"),
        holder.traits < 0 ? ts_object({}) : fmt::format("{{ [T in {}]?: number }}", ids(shape(holder.traits)))));
    entities_[name].add(ts_object(all));
    paths_[name].add(fmt::format("Entities[{}][]", js_string(name)));
    for (const Stored& variable : schema_->reflection.variables) {
      if (shape(variable.shape).kind != Kind::Entity || shape(variable.shape).name != name) continue;
      for (const Stored& field : holder.fields)
        paths_[fmt::format("{}.{}", variable.name, field.name)].add(type(field.shape, Form::InFull));
    }
  }

  Names with_id(const std::vector<Stored>& stored, const std::string& id) {
    Names all = members(stored, Form::ById);
    if (find_named(stored, "id") < 0) all.insert(all.begin(), ts_member("id", id));
    return all;
  }

  Names members(const std::vector<Stored>& stored, Form form) {
    Names all(stored.size());
    std::ranges::transform(stored, all.begin(), [&](const Stored& each) {
      return ts_member(each.name, type(each.shape, form), form == Form::Given);
    });
    return all;
  }

  std::string fields(const ir::Shape& record, Form form) {
    Names all(record.parts.size());
    for (size_t i = 0; i < all.size(); ++i)
      all[i] = ts_member(record.names[i], type(record.parts[i], form), form == Form::Given && record.fallbacks[i]);
    return ts_object(all);
  }

  std::string ids(const ir::Shape& named) {
    if (listed_.insert(&named).second) ids_[named.name].add_literals(named.names);
    return fmt::format("Ids[{}]", js_string(named.name));
  }

  std::string record(const ir::Shape& record, Form form) {
    if (record.is_map || form == Form::Given || (form == Form::InFull && schema_->holds_entity(record)))
      return fields(record, form);
    records_[record.name].add(fields(record, Form::ById));
    return fmt::format("Records[{}]", js_string(record.name));
  }

  // A rule may pass on an entity that is none, and a variable's may be removed. A list drops those.
  std::string entity(const ir::Shape& entity, Form form, bool is_item) const {
    const bool is_removable = std::ranges::any_of(bundle_.game->rules->holders, [&](const check::Holder& holder) {
      return holder.removable && holder.owner != nullptr && holder.owner->name == entity.name;
    });
    const bool may_be_gone = !is_item && (form == Form::ById || (form == Form::InFull && is_removable));
    return ts_or_null(form == Form::InFull ? fmt::format("Entities[{}]", js_string(entity.name)) : "string",
                      entity.low == 0 || may_be_gone);
  }

  std::string type(int index, Form form, bool is_item = false) {
    const ir::Shape& own = shape(index);
    switch (own.kind) {
      case Kind::Int:
      case Kind::Decimal: return "number";
      case Kind::Fraction: return form == Form::Given ? "Fraction" : "number";
      case Kind::Bool: return "boolean";
      case Kind::Text: return "string";
      case Kind::Named: return ts_or_null(ids(own), own.low == 0);
      case Kind::Entity: return entity(own, form, is_item);
      case Kind::Record: return record(own, form);
      case Kind::Flagged: return own.parts.empty() ? "null" : ts_or_null(type(own.parts[0], form), true);
      default: return fmt::format("{}Array<{}>", form == Form::Given ? "Readonly" : "", type(own.parts[0], form, true));
    }
  }

  const Bundle& bundle_;
  const ir::Schema* schema_ = nullptr;  // Of the scenario that is being added.
  std::set<const ir::Shape*> listed_;   // Whose names are among the ids.
  Names policies_, metrics_;
  TsUnion results_;
  TsMembers ids_, records_, rows_, entities_, parameters_, options_, events_, rules_, paths_;
};

}  // namespace

std::string typescript_declarations(const Bundle& bundle) { return TsDeclarations(bundle).write(); }

}  // namespace spar::ship
