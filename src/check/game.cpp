#include "check/game.h"

#include <algorithm>

namespace spar::check {

int find_policy(const Game& game, std::string_view name) {
  const int own = find_named(game.policies, name);
  return own < 0 && name == "random" ? kRandomPolicy : own;
}

Names policy_names(const Game& game, int scenario) {
  Names names;
  for (const Policy& policy : game.policies) {
    if (scenario < 0 || is_for(policy, scenario)) names.push_back(policy.name);
  }
  if (std::ranges::count(names, "random") == 0) names.emplace_back("random");
  return names;
}

bool is_for(const Policy& policy, int scenario) {
  return policy.scenarios.empty() || std::ranges::count(policy.scenarios, scenario) > 0;
}

bool applies(const Game& game, int metric, int scenario) {
  const auto names_it = [&](const Metric& other) {
    return other.name == game.metrics[metric].name && std::ranges::count(other.scenarios, scenario) > 0;
  };
  return game.metrics[metric].scenarios.empty() ? std::ranges::none_of(game.metrics, names_it)
                                                : names_it(game.metrics[metric]);
}

const Field* title_column(const Shape& shape) {
  const int column = shape.type->is(Kind::Row) ? find_named(shape.fields, "name") : -1;
  if (column < 0 || shape.fields[column].cells.empty()) return nullptr;
  return shape.fields[column].type->required()->is(Kind::Text) ? &shape.fields[column] : nullptr;
}

int trait_of(const Game& game, int holder, int64_t member) {
  const std::vector<int>& declarations = game.holders[holder].declarations;
  return member <= std::ssize(declarations) ? declarations[member - 1] : -1;
}

bool is_derived_column(const Function& function) {
  return function.purpose == Purpose::Derived && function.locals[0].type->is(Kind::Row);
}

}  // namespace spar::check
