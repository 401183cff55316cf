#include "game/seats.h"

#include <fmt/core.h>

#include "base/unicode.h"
#include "lower/lower.h"

namespace spar::game {
namespace {

std::optional<int> seat_named(Game& game, const std::string& name, bool with_people) {
  const check::Game& rules = *game.rules;
  if (with_people && name == kPerson) return lower::kHostSeat;
  const int policy = find_policy(rules, name);
  if (policy == -1) {
    Names known = policy_names(rules);
    if (with_people) known.emplace_back(kPerson);
    report_wrong_usage(game, fmt::format("no policy is called `{}`", name), suggest_among(name, known));
  } else if (policy >= 0 && !is_for(rules.policies[policy], rules.scenario)) {
    report_wrong_usage(
        game, fmt::format("the policy `{}` is not for the scenario `{}`", name, rules.scenarios[rules.scenario].name),
        "it is for `--scenario " + rules.scenarios[rules.policies[policy].scenarios[0]].name + "`");
  } else {
    return policy;
  }
  return std::nullopt;
}

std::vector<int> fill_seats(Game& game, const Names& policies, bool with_people) {
  const check::Game& rules = *game.rules;
  const check::Shape& players = rules.shape(rules.player);
  std::optional<int> for_all;
  std::map<int, int> for_one;
  for (const std::string& given : policies) {
    const std::string text = composed(given);
    const size_t equals = text.find('=');
    const std::optional<int> seat =
        seat_named(game, equals == std::string::npos ? text : text.substr(equals + 1), with_people);
    if (!seat) continue;
    if (equals == std::string::npos) {
      for_all = seat;
    } else if (const auto player = players.numbers.find(text.substr(0, equals)); player != players.numbers.end()) {
      for_one[player->second - 1] = *seat;
    } else {
      report_wrong_usage(game, fmt::format("no player is called `{}`", text.substr(0, equals)),
                         suggest_among(text.substr(0, equals), players.members));
    }
  }
  if (!game.diagnostics.empty()) return {};
  const int usual = rules.scenario >= 0 ? rules.scenarios[rules.scenario].policy : check::kRandomPolicy;
  std::vector<int> seats(players.members.size(), for_all.value_or(usual));
  if (with_people && (seats.size() > 1 || !for_all)) seats[0] = lower::kHostSeat;
  for (const auto& [player, policy] : for_one) seats[player] = policy;
  return seats;
}

}  // namespace

std::vector<int> seats_for(Game& game, const Names& policies) { return fill_seats(game, policies, false); }

std::vector<int> seats_with_people(Game& game, const Names& policies) { return fill_seats(game, policies, true); }

std::string policy_name(const Game& game, int seat) {
  if (seat == lower::kHostSeat) return std::string(kPerson);
  return seat >= 0 ? game.rules->policies[seat].name : "random";
}

}  // namespace spar::game
