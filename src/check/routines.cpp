// Declares rules and numbers, and the capacities and streams that they run with.
#include <algorithm>
#include <array>

#include "check/checker.h"

namespace spar::check {
namespace {

// declare_names() has kept the first functions for the rules, and the next for the numbers.
void declare_rules_and_numbers(Checker& checker) {
  int index = 0;
  for (const syntax::Routine& rule : checker.rules.rules) {
    checker.game.functions[index] = signature(checker, rule, Purpose::Rule);
    checker.drafts[index++].body = &rule.body;
    count_terms(checker, rule.body);
  }
  for (const syntax::Routine& number : checker.rules.numbers) {
    Function& function = checker.game.functions[index++] = signature(checker, number, Purpose::Number);
    function.result = function.locals.empty() ? checker.types.nothing : function.locals[0].type;
    if (function.result->is_number() || function.result->is(Kind::Error)) continue;
    function.result = checker.types.error;
    checker.fail("wrong-type", function.span, "a number's first parameter is the value that traits modify",
                 fmt::format("write `number {}(value: int, ...)`", function.name));
  }
}

void read_capacities(Checker& checker) {
  Game& game = checker.game;
  game.held_traits = limits::kDefaultHeldTraits;
  game.queue_capacity = limits::kDefaultQueue;
  game.listener_capacity = limits::kDefaultListeners;
  for (const Shape& entity : game.entities)
    game.listener_capacity =
        std::max(game.listener_capacity, limits::kListenersForEach * static_cast<int>(entity.type->high));
  const Names names{"traits", "queue", "listeners"};
  const std::array capacities{&game.held_traits, &game.queue_capacity, &game.listener_capacity};
  DistinctNames distinct{checker, "capacities"};
  for (const syntax::Field& given : checker.rules.capacities) {
    const Term& name = given.name;
    distinct.add(name);
    const auto found = std::ranges::find(names, name.text);
    if (found == names.end()) {
      checker.fail("unknown-name", name.span, fmt::format("no capacity is called `{}`", name.text),
                   suggest_among(name.text, names));
    } else {
      const int most = name.text == "listeners" ? limits::kListeners : limits::kCapacity;
      *capacities[found - names.begin()] =
          static_cast<int>(constant_int(checker, given.value, 1, most, "a capacity").value_or(1));
    }
  }
}

}  // namespace

std::vector<Local> parameters_of(Checker& checker, const std::vector<syntax::Field>& fields) {
  if (fields.size() > limits::kFields)
    refuse_count(checker, fields[limits::kFields].name.span, limits::kFields, "parameters of one rule");
  std::vector<Local> locals;
  for (const syntax::Field& field : fields) {
    if (const int first = find_named(locals, field.name.text); first >= 0) {
      checker.report_duplicate("parameters", field.name, locals[first].span);
    }
    Local local{field.name.text, resolve_type(checker, field.type, Home::Local), field.name.span};
    if (field.value.present()) local.fallback = check_constant(checker, field.value, local.type);
    locals.push_back(std::move(local));
  }
  return locals;
}

Function signature(Checker& checker, const syntax::Routine& routine, Purpose purpose) {
  Function function{purpose, routine.name.text, routine.name.span, parameters_of(checker, routine.parameters)};
  function.parameters = static_cast<int>(function.locals.size());
  if (routine.result.present()) {
    function.result = resolve_type(checker, routine.result, Home::Local);
  } else if (!routine.is_formula) {
    function.result = checker.types.nothing;
  }
  return function;
}

void declare_routines(Checker& checker) {
  declare_rules_and_numbers(checker);
  read_capacities(checker);
  define_traits(checker);
  declare_events(checker);
  for (int trait = 0; trait < std::ssize(checker.game.traits); ++trait) declare_handlers(checker, trait);
  DistinctNames streams{checker, "streams"};
  for (const Term& stream : checker.rules.streams) {
    streams.add(stream);
    checker.game.streams.push_back(stream.text);
  }
}

}  // namespace spar::check
