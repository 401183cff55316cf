#include "cli/seating.h"

#include <algorithm>

namespace spar::cli {

agents::Bots seat_bots(game::Game& game, const game::Seats& seats, const Options& options,
                       const std::atomic<bool>* interrupted) {
  agents::BotSettings settings{options.backend.value_or(game::BackendChoice::Auto), options.budget(), show_solving,
                               interrupted};
  settings.budget.interrupted = interrupted;
  agents::Bots bots = agents::build_bots(game, seats, settings);
  if (is_terminal(stderr) && std::ranges::count(seats, game::Seat::Kind::Optimal, &game::Seat::kind) > 0)
    print(stderr, "\r\x1b[K");
  return bots;
}

Seating seat_policies(game::Game& game, const Options& options, lower::Plan plan, game::BackendChoice usual,
                      const std::atomic<bool>* interrupted) {
  Seating seating;
  if (game.rules) seating.seats = game::seats_for(game, options.policies);
  if (!game.diagnostics.empty()) return {};
  plan.seats = game::compiled_seats(seating.seats);
  seating.engine = game::Engine::build(game, plan, options.backend.value_or(usual), interrupted);
  if (seating.engine) seating.bots = seat_bots(game, seating.seats, options, interrupted);
  if (!game.diagnostics.empty()) return {};
  return seating;
}

}  // namespace spar::cli
