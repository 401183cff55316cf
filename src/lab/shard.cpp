#include "lab/shard.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace spar::lab {

Terms terms_of(const game::Game& game, const Heading& heading, runtime::Allowance allowance) {
  constexpr int kEngine = 1;  // Goes up when a correction changes what a seed gives, or how a figure is worked out.
  constexpr int kBots = 1;    // Goes up when a bot comes to choose otherwise.
  Names policies;
  for (const auto& [player, policy] : heading.policies) policies.push_back(fmt::format("{}={}", player, policy));
  Terms terms{{"engine", std::to_string(kEngine)},
              {"files", game::fingerprint_of(game)},
              {"scenario", heading.scenario},
              {"policies", join(policies, " ")},
              {"settings", join(heading.settings, " ")},
              {"seed", std::to_string(heading.seed)},
              {"max_decisions", std::to_string(allowance.decisions)},
              {"max_pauses", std::to_string(allowance.pauses)}};
  // A later term must be left out where it makes no difference, so that older shards still agree.
  const auto is_bot = [](const auto& seat) { return seat.second.starts_with("mcts") || seat.second == "optimal"; };
  if (std::ranges::any_of(heading.policies, is_bot)) terms.emplace_back("bots", std::to_string(kBots));
  return terms;
}

std::string disagreement(const Terms& one, const Terms& other) {
  std::map<std::string, std::pair<std::string, std::string>> values;
  for (const auto& [name, value] : one) values[name].first = value;
  for (const auto& [name, value] : other) values[name].second = value;
  if (values["files"].first != values["files"].second) return "the game's files differ";
  const auto shown = [](const std::string& value) { return value.empty() ? "none" : "`" + excerpt_of(value) + "`"; };
  for (const auto& [name, both] : values) {
    if (both.first != both.second)
      return fmt::format("they differ in {}, {} against {}", name, shown(both.first), shown(both.second));
  }
  return "";
}

}  // namespace spar::lab
