// Describes the options of a game, and the policies that can advise on them, to its host.
#include "lower/options.h"

namespace spar::lower {
namespace {

void declare_advice(Unit& unit) {
  unit.schema.advice = unit.reserve(2);
  for (const int policy : advisers(unit.game))
    unit.schema.policies.push_back(policy >= 0 ? unit.game.policies[policy].name : "random");
}

}  // namespace

std::vector<int> advisers(const check::Game& game) {
  std::vector<int> policies{check::kRandomPolicy};
  for (int i = 0; i < std::ssize(game.policies); ++i) {
    if (is_for(game.policies[i], game.scenario)) policies.push_back(i);
  }
  return policies;
}

void declare_options(Unit& unit) {
  if (unit.plan.advice) declare_advice(unit);
  for (const check::Option& checked : unit.game.options) {
    ir::Option option{.name = checked.name, .label = {{checked.name}}};
    for (const check::Local& argument : checked.arguments) {
      option.label.push_back(
          {option.label.size() == 1 ? "(" : ", ", shape_of(unit, argument.type), argument.type->is(Kind::Optional)});
    }
    if (!checked.arguments.empty()) option.label.push_back({")"});
    if (unit.plan.tallies) {
      TypeRef key = checked.arguments.empty() ? nullptr : checked.arguments[0].type;
      // A record counts under its first field, which is its first word.
      if (key != nullptr) key = key->is(Kind::Record) ? key->fields[0] : key->required();
      if (key != nullptr && key->is_named()) option.key_shape = shape_of(unit, key);
      option.tally = unit.reserve_tallies(2 + (option.key_shape >= 0 ? 2 * (key->high + 1) : 0));
    }
    unit.schema.options.push_back(std::move(option));
  }
}

}  // namespace spar::lower
