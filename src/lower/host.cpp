// What a host gets beside the game itself: events, rules to call, and where things lie.
#include <algorithm>

#include "check/slice.h"
#include "lower/lowering.h"

namespace spar::lower {
namespace {

using check::Purpose;
using Stored = ir::Reflection::Stored;

// A gain or loss of stacks is an event only where something listens to it.
bool is_declared_event(const check::Function& function) {
  return function.purpose == Purpose::Event && function.span.known();
}

bool can_be_called(const check::Game& game, const check::Function& function) {
  const bool answers = !function.result->is(Kind::Nothing) || function.result == game.types.wording;
  return answers && !function.result->is_none() && (function.effects & check::kImpure) == 0;
}

bool is_named_rule(const check::Function& function) {
  const bool is_of_row = function.parameters > 0 && function.locals[0].name == "self";
  return function.purpose == Purpose::Rule || function.purpose == Purpose::Number ||
         (function.purpose == Purpose::Text && function.span.known() && !is_of_row);
}

std::vector<Callable> all_rules(const check::Game& game) {
  std::vector<Callable> rules;
  for (int index = 0; index < std::ssize(game.functions); ++index) {
    if (is_named_rule(game.functions[index])) rules.push_back({game.functions[index].name, index});
  }
  for (const auto* shapes : {&game.records, &game.entities, &game.tables}) {
    for (const check::Shape& shape : *shapes) {
      for (const check::Field& field : shape.fields) {
        const bool is_worked_out = shapes == &game.tables ? runs_rules(game, field) : field.is_derived();
        if (is_worked_out) rules.push_back({shape.name + "." + field.name, field.function});
      }
    }
  }
  for (const check::FilledColumn& column : game.filled_columns)
    rules.push_back({column.table->name + "." + game.functions[column.function].name, column.function});
  return rules;
}

std::vector<int> roots_with_view(const check::Game& game, const check::Entry& scenario) {
  std::vector<int> roots = roots_of(game, scenario);
  roots.push_back(scenario.view);
  return roots;
}

int record_of(Unit& unit, const std::string& name, std::span<const check::Local> fields) {
  ir::Shape record{.kind = ir::Shape::Kind::Record, .name = name, .words = 0};
  for (const check::Local& field : fields) {
    record.names.push_back(field.name);
    record.parts.push_back(shape_of(unit, field.type));
    record.fallbacks.push_back(fallback_word(unit, field.fallback, field.type));
    record.words += words_of(field.type);
  }
  unit.schema.shapes.push_back(std::move(record));
  return static_cast<int>(unit.schema.shapes.size()) - 1;
}

std::span<const check::Local> parameters_of(const check::Function& function) {
  return std::span(function.locals).first(function.parameters);
}

bool is_reported(const check::Local& parameter) { return words_of(parameter.type) <= kMostShownWords; }

void reflect_events(Unit& unit) {
  for (const check::Function& event : unit.game.functions) {
    if (!is_declared_event(event)) continue;
    std::vector<check::Local> fields;
    std::ranges::copy_if(parameters_of(event), std::back_inserter(fields), is_reported);
    unit.schema.reflection.events.push_back(record_of(unit, event.name, fields));
  }
}

void reflect_tables(Unit& unit) {
  for (size_t table = 0; table < unit.game.tables.size(); ++table) {
    const check::Shape& shape = unit.game.tables[table];
    if (shape.rows == check::Shape::Rows::Traits) continue;
    ir::Reflection::Table reflected{shape_of(unit, shape.type)};
    for (size_t i = 0; i < shape.fields.size(); ++i) {
      const check::Field& column = shape.fields[i];
      const TypeRef type = column_type(unit.game, column);
      if (!column.is_rule && !type->is_none())
        reflected.columns.push_back({column.name, shape_of(unit, type), unit.layout.columns[table][i]});
    }
    unit.schema.reflection.tables.push_back(std::move(reflected));
  }
}

ir::Reflection::Holder reflect_holder(Unit& unit, int index) {
  const check::Holder& holder = unit.game.holders[index];
  const Pool& pool = unit.layout.pools[index];
  ir::Reflection::Holder reflected{.roster = pool.roster,
                                   .is_listed = holder.listed,
                                   .slots = pool.slots,
                                   .slot_capacity = pool.slot_capacity,
                                   .slot_words = pool.slot_words};
  if (holder.traits != nullptr) reflected.traits = shape_of(unit, holder.traits);
  for (size_t i = 0; i < unit.game.traits.size(); ++i) {
    const check::Trait& trait = unit.game.traits[i];
    if (trait.holder == index && trait.storage == check::Storage::Dense)
      reflected.dense.emplace_back(trait.first, unit.layout.traits[i]);
  }
  if (holder.owner == nullptr) return reflected;
  reflected.entity = shape_of(unit, holder.owner);
  const std::vector<int>& starts = unit.layout.properties[holder.owner->index];
  for (size_t i = 0; i < starts.size(); ++i) {
    const check::Field& field = unit.game.shape(holder.owner).fields[i];
    reflected.fields.push_back({field.name, shape_of(unit, field.type), starts[i]});
  }
  return reflected;
}

Exprs stored_words(Body& body, const Value& value) {
  if (!value.address) return to_words(value);
  Exprs words(words_of(value.type));
  for (int i = 0; i < std::ssize(words); ++i) words[i] = body.code.read(offset(value.address, i));
  return words;
}

}  // namespace

std::vector<Callable> callable_rules(const check::Game& game) {
  const check::Reach here = reach_of(game, roots_with_view(game, game.scenarios[game.scenario]));
  std::vector<int> every_root;
  for (const check::Entry& scenario : game.scenarios)
    std::ranges::copy(roots_with_view(game, scenario), std::back_inserter(every_root));
  const check::Reach anywhere = reach_of(game, every_root);
  std::vector<Callable> rules = all_rules(game);
  std::erase_if(rules, [&](const Callable& rule) {
    if (!can_be_called(game, game.functions[rule.function])) return true;
    if (anywhere.functions[rule.function]) return !here.functions[rule.function];
    return !std::ranges::equal(reach_of(game, {rule.function}).variables, here.variables, std::less_equal());
  });
  return rules;
}

void reflect(Unit& unit) {
  const check::Game& game = unit.game;
  ir::Reflection& reflection = unit.schema.reflection;
  reflection.state_words = unit.layout.position_words;
  for (size_t i = 0; i < game.state.size(); ++i) {
    const check::Variable& variable = game.state[i];
    if (variable.used)
      reflection.variables.push_back({variable.name, shape_of(unit, variable.type), unit.layout.state[i]});
  }
  for (size_t i = 0; i < game.params.size(); ++i) {
    const check::Param& param = game.params[i];
    if (is_for(param, game.scenario))
      reflection.parameters.push_back({param.name, shape_of(unit, param.type), unit.layout.params[i]});
  }
  std::ranges::sort(reflection.parameters, {}, &Stored::name);
  reflect_tables(unit);
  for (int i = 0; i < std::ssize(game.holders); ++i) reflection.holders.push_back(reflect_holder(unit, i));
  for (const check::Option& option : game.options)
    reflection.options.push_back(record_of(unit, option.name, option.arguments));
  reflect_events(unit);
}

void answer_host(Body& body, const Callable& rule) {
  Unit& unit = body.unit;
  const check::Function& function = body.game.functions[rule.function];
  Values arguments;
  int words = 0;
  for (const check::Local& parameter : parameters_of(function)) {
    arguments.push_back(snapshot(body, fetch(body, {parameter.type, ir::address(Space::Transfer, words)})));
    words += words_of(parameter.type);
  }
  unit.need(Space::Transfer, words);
  const Value result = call(body, rule.function, arguments);
  const bool is_text = function.result == body.game.types.wording;
  const bool is_large = in_memory(function.result);
  if (is_large) write(body, {function.result, ir::address(Space::Transfer, 0)}, result);
  body.code.add(Do::Report, unit.add_site({.kind = SiteKind::Answered}), is_large ? Exprs() : to_words(result));
  unit.schema.reflection.rules.push_back({rule.name, static_cast<int>(unit.program.entries.size()),
                                          record_of(unit, rule.name, parameters_of(function)),
                                          is_text ? -1 : shape_of(unit, function.result), is_large});
}

void report_event(Body& body, const Values& arguments) {
  const check::Function& event = *body.source;
  if (!is_declared_event(event)) return;
  int number = 1;
  for (auto earlier = body.game.functions.begin(); &*earlier != &event; ++earlier)
    number += is_declared_event(*earlier) ? 1 : 0;
  Exprs words;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (is_reported(event.locals[i])) std::ranges::copy(stored_words(body, arguments[i]), std::back_inserter(words));
  }
  const ir::Template subject{{"", body.unit.schema.reflection.events[number - 1]}};
  body.code.add(
      Do::Report,
      body.unit.add_site({.kind = SiteKind::Emitted, .span = event.span, .subject = subject, .number = number}), words);
}

}  // namespace spar::lower
