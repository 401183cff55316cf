// A scenario that is ready to run, with whoever `--policy` puts in its seats.
#pragma once

#include "agents/crew.h"
#include "cli/command.h"

namespace spar::cli {

struct Seating {
  game::Seats seats;
  std::unique_ptr<game::Engine> engine;  // Null after an error.
  agents::Bots bots;
};

// It may have to solve the game, and then says so on a terminal. An error goes in the game's diagnostics.
agents::Bots seat_bots(game::Game& game, const game::Seats& seats, const Options& options,
                       const std::atomic<bool>* interrupted = nullptr);
// The scripted seats are compiled in. `usual` is the back end of the game itself, unless the options name one.
Seating seat_policies(game::Game& game, const Options& options, lower::Plan plan, game::BackendChoice usual,
                      const std::atomic<bool>* interrupted = nullptr);

}  // namespace spar::cli
