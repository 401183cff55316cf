// The solver, asked as `spar solve` asks it.
#pragma once

#include "solve/solver.h"
#include "support/support.h"

namespace spar::testing {

// Throws with the diagnostics if the game does not load.
inline game::Game loaded(const game::Request& request) {
  game::Game game = game::load(request);
  if (!game.rules) throw std::runtime_error(rendered(game));
  return game;
}

inline game::Game loaded(const std::string& rules) {
  return loaded(game::Request{TemporaryFolder(Files{{"rules.spar", rules}}).path()});
}

inline solve::Solution solved(game::Game& game, const Names& policies = {}, const solve::Budget& budget = {},
                              game::BackendChoice backend = game::BackendChoice::Vm) {
  const std::optional<solve::Problem> problem = solve::pose(game, game::seats_to_solve(game, policies), 0, backend);
  if (!problem) throw std::runtime_error(rendered(game));
  runtime::Run run(problem->model->image(), problem->model->backend(), 0);
  problem->start(run);
  return solve::Solver(*problem, run).solve(budget, [](const solve::Solution& /*so_far*/) {});
}

}  // namespace spar::testing
