#include "solve/problem.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/check.h"
#include "solve/graph.h"

namespace spar::solve {
namespace {

void steer(runtime::Run& run, const game::Seats& seats) {
  run.sample_rolls(false);
  for (int player = 0; player < std::ssize(seats); ++player) run.hand_over(player, seats[player].is_scripted());
  run.allow(kBetweenStops);
  run.go_on();
}

lower::Plan plan_for(const check::Game& rules, const game::Seats& seats) {
  const bool has_policy = rules.scenario >= 0 && rules.scenarios[rules.scenario].policy >= 0;
  lower::Plan plan{.chance_stops = true,
                   .model = true,
                   .advice = has_policy && !std::ranges::all_of(seats, &game::Seat::is_scripted)};
  // A seat that is not scripted is never handed over, so it may as well share the code of one that is.
  const auto scripted = std::ranges::find_if(seats, &game::Seat::is_scripted);
  plan.seats.assign(seats.size(), scripted != seats.end() ? scripted->policy : check::kRandomPolicy);
  for (size_t player = 0; player < seats.size(); ++player) {
    if (seats[player].is_scripted()) plan.seats[player] = seats[player].policy;
  }
  return plan;
}

std::string example_policy(const check::Game& rules) {
  const auto fits = [&](const check::Policy& policy) { return is_for(policy, rules.scenario); };
  const auto policy = std::ranges::find_if(rules.policies, fits);
  return policy != rules.policies.end() ? policy->name : "random";
}

void refuse_hidden_picks(game::Game& game, const ir::Schema& schema, const Names& unscripted) {
  const auto together = std::ranges::find_if(schema.sites, &ir::Site::together);
  if (unscripted.size() < 2 || together == schema.sites.end()) return;
  game.diagnostics.error(
      std::string(check::kUsageError), together->span,
      fmt::format("best play is not solved where players choose at the same time, as {} may here",
                  quoted_list(unscripted, "and")),
      fmt::format("give all but one of them a policy, as in `--policy {}={}`. `mcts` plays such games as they are",
                  unscripted.back(), example_policy(*game.rules)));
}

// No one wins a game that is unfinished, so it says nothing of who is on which side.
void take_sides(game::Game& game, Problem& problem, int player) {
  const ir::Schema& schema = problem.model->image().schema;
  const auto outcomes = std::span(schema.outcomes).first(schema.outcomes.size() - 1);
  const auto agrees = [&](const ir::Outcome& it) { return it.worths[player] == it.worths[problem.subject]; };
  const auto differs = [&](const ir::Outcome& it) {
    return add(it.worths[player], it.worths[problem.subject]) == Fraction{1};
  };
  if (player == problem.subject) return;
  problem.opposes[player] = std::ranges::all_of(outcomes, differs);
  if (problem.opposes[player] || problem.seats[player].is_scripted() || std::ranges::all_of(outcomes, agrees)) return;
  game::report_wrong_usage(
      game,
      fmt::format("best play is not solved for `{}` and `{}`, who are neither on one side nor opposed",
                  schema.players[problem.subject], schema.players[player]),
      fmt::format(
          "each outcome's worths to them must be equal, or else add up to 1. Or give a policy: `--policy {}={}`",
          schema.players[player], example_policy(*game.rules)));
}

}  // namespace

void Problem::start(runtime::Run& run) const {
  if (run.set_up(0)) steer(run, seats);
}

void Problem::take_up(runtime::Run& run, const runtime::Moment& moment, std::span<const int> picks) const {
  run.load(moment);
  if (run.status() == runtime::Status::Choosing) steer(run, seats);
  for (const int pick : picks) run.apply(pick);
}

std::optional<Problem> pose(game::Game& game, const game::Seats& seats, int subject, game::BackendChoice backend,
                            const std::atomic<bool>* interrupted) {
  Problem problem{game::Engine::build(game, plan_for(*game.rules, seats), backend, interrupted), seats, subject,
                  std::vector<bool>(seats.size())};
  if (!problem.model) return std::nullopt;
  const ir::Schema& schema = problem.model->image().schema;
  Names unscripted;
  for (int player = 0; player < std::ssize(seats); ++player) {
    if (!seats[player].is_scripted()) unscripted.push_back(schema.players[player]);
    take_sides(game, problem, player);
  }
  refuse_hidden_picks(game, schema, unscripted);
  if (!game.diagnostics.empty()) return std::nullopt;
  if (!schema.policies.empty()) {
    const std::string& usual = game.rules->policies[game.rules->scenarios[game.rules->scenario].policy].name;
    problem.adviser = schema.policy_named(usual);
  }
  return problem;
}

}  // namespace spar::solve
