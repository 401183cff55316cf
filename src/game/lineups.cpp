#include "game/lineups.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "game/seats.h"

namespace spar::game {
namespace {

bool is_list(const std::string& policy) { return policy.find(',') != std::string::npos; }

// With its `=`. Empty if it names no player.
std::string player_prefix(const std::string& policy) { return policy.substr(0, policy.find('=') + 1); }

// Empty after an error.
Names names_listed(Game& game, const std::string& given) {
  const auto refuse = [&](const std::string& why, std::string help) {
    report_wrong_usage(game, fmt::format("`--policy {}` {}", given, why), std::move(help));
    return Names();
  };
  if (given.find('=', std::min(given.find('='), given.find(',')) + 1) != std::string::npos)
    return refuse("names a player within a list", "give each player a --policy of their own");
  Names names;
  for (size_t start = player_prefix(given).size(); start <= given.size();) {
    const size_t end = std::min(given.find(',', start), given.size());
    const std::string name(trim(given.substr(start, end - start)));
    if (name.empty()) return refuse("has an empty name", "put one comma between two names, and no space");
    if (name[0] >= '0' && name[0] <= '9')
      return refuse("has a comma within a number, or a number for a name", "write mcts:5000");
    if (std::ranges::count(names, name) > 0) return refuse(fmt::format("has `{}` twice", name), "");
    names.push_back(name);
    start = end + 1;
  }
  return names;
}

}  // namespace

Lineups lineups_for(Game& game, const Names& policies) {
  Names others(policies.size());
  std::ranges::transform(policies, others.begin(), [](const std::string& policy) { return composed(policy); });
  const auto found = std::ranges::find_if(others, is_list);
  if (found == others.end()) return {};
  const std::string list = std::move(*found);
  others.erase(found);
  const Names names = names_listed(game, list);
  if (names.empty()) return {};

  const Names& players = game.rules->shape(game.rules->player).members;
  std::string prefix = player_prefix(list);
  if (prefix.empty() && players.size() > 1) prefix = players[0] + "=";
  for (const std::string& other : others) {
    if (is_list(other)) {
      report_wrong_usage(game, "only one --policy can be a list", "compare one player's policies at a time");
    } else if (players.size() == 1 || player_prefix(other) == prefix) {
      report_wrong_usage(game, fmt::format("`--policy {}` and `--policy {}` are for the same player", list, other),
                         players.size() == 1 ? "give one list" : "a list is for the first player, unless it names one");
    }
  }

  Lineups lineups{
      .player = static_cast<int>(std::ranges::find(players, prefix.substr(0, prefix.find('='))) - players.begin())};
  if (players.size() == 1) lineups.player = 0;
  for (const std::string& name : names) {
    if (!game.diagnostics.empty()) break;
    lineups.all.push_back({name, others});
    lineups.all.back().policies.push_back(prefix + name);
    seats_for(game, lineups.all.back().policies);
  }
  return game.diagnostics.empty() ? lineups : Lineups();
}

}  // namespace spar::game
