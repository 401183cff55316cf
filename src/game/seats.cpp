#include "game/seats.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/unicode.h"
#include "lower/lower.h"

namespace spar::game {
namespace {

constexpr std::string_view kOptimal = "optimal";
constexpr std::string_view kMcts = "mcts";

Seat scripted_seat(const check::Game& rules, int policy) {
  return {.name = policy >= 0 ? rules.policies[policy].name : "random", .policy = policy};
}

// `others` may be suggested too.
std::optional<int> policy_named(Game& game, const std::string& name, const Names& others) {
  const check::Game& rules = *game.rules;
  const int policy = find_policy(rules, name);
  if (policy == -1) {
    Names known = policy_names(rules);
    known.insert(known.end(), others.begin(), others.end());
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

// mcts[:ITERATIONS][:POLICY]
std::optional<Seat> mcts_seat(Game& game, const std::string& name) {
  Seat seat{.kind = Seat::Kind::Mcts, .name = name, .iterations = limits::kDefaultIterations};
  std::string rest = name.substr(kMcts.size());
  if (rest.size() == 1 || (!rest.empty() && std::string_view("0123456789+-.:").find(rest[1]) != std::string::npos)) {
    const std::string given = rest.substr(1, rest.find(':', 1) - 1);
    const std::optional<Fraction> count = Fraction::parse(given);
    if (!count || !count->is_whole() || count->num < 1 || count->num > limits::kIterations || given.ends_with('%')) {
      report_wrong_usage(
          game, fmt::format("mcts takes from 1 to {} iterations, not `{}`", grouped(limits::kIterations), given),
          "write mcts, mcts:ITERATIONS or mcts:ITERATIONS:POLICY");
      return std::nullopt;
    }
    seat.iterations = static_cast<int>(count->num);
    rest.erase(0, 1 + given.size());
  }
  if (rest.empty()) return seat;
  if (rest.find(':', 1) != std::string::npos) {
    report_wrong_usage(game, fmt::format("`{}` has something after its policy", name), "write mcts:ITERATIONS:POLICY");
    return std::nullopt;
  }
  const std::optional<int> rollouts = policy_named(game, rest.substr(1), {});
  if (!rollouts) return std::nullopt;
  seat.policy = *rollouts;
  return seat;
}

std::optional<Seat> seat_named(Game& game, const std::string& name, bool with_people) {
  if (with_people && name == kPerson) return Seat{Seat::Kind::Person, name};
  // A game's own names hide the built-in ones.
  if (find_policy(*game.rules, name) == -1) {
    if (name == kOptimal) return Seat{Seat::Kind::Optimal, name};
    if (name.substr(0, name.find(':')) == kMcts) return mcts_seat(game, name);
  }
  Names others{std::string(kMcts), std::string(kOptimal)};
  if (with_people) others.emplace_back(kPerson);
  const std::optional<int> policy = policy_named(game, name, others);
  return policy ? std::optional(scripted_seat(*game.rules, *policy)) : std::nullopt;
}

Seat default_seat(const check::Game& rules) {
  return scripted_seat(rules, rules.scenario >= 0 ? rules.scenarios[rules.scenario].policy : check::kRandomPolicy);
}

Seats fill_seats(Game& game, const Names& policies, const Seat& usual, bool with_people) {
  const check::Shape& players = game.rules->shape(game.rules->player);
  std::optional<Seat> for_all;
  std::map<int, Seat> for_one;
  for (const std::string& given : policies) {
    const std::string text = composed(given);
    if (text.find(',') != std::string::npos) {
      report_wrong_usage(game,
                         fmt::format("`--policy {}` is a list, and this command takes one policy for a seat", text),
                         "`spar sim` shows several side by side");
      continue;
    }
    const size_t equals = text.find('=');
    const std::optional<Seat> seat =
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
  Seats seats(players.members.size(), for_all.value_or(usual));
  if (with_people && (seats.size() > 1 || !for_all)) seats[0] = {Seat::Kind::Person, std::string(kPerson)};
  for (const auto& [player, seat] : for_one) seats[player] = seat;
  return seats;
}

}  // namespace

Seats seats_for(Game& game, const Names& policies) {
  return fill_seats(game, policies, default_seat(*game.rules), false);
}

Seats seats_with_people(Game& game, const Names& policies) {
  return fill_seats(game, policies, default_seat(*game.rules), true);
}

Seats seats_to_solve(Game& game, const Names& policies) {
  return fill_seats(game, policies, {Seat::Kind::Optimal, std::string(kOptimal)}, false);
}

std::vector<int> compiled_seats(const Seats& seats) {
  std::vector<int> compiled(seats.size());
  std::ranges::transform(seats, compiled.begin(),
                         [](const Seat& seat) { return seat.is_scripted() ? seat.policy : lower::kHostSeat; });
  return compiled;
}

}  // namespace spar::game
