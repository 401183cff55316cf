// A question for the solver: what a game is worth to one player, and who is with and against them.
#pragma once

#include "game/engine.h"
#include "game/seats.h"
#include "runtime/run.h"

namespace spar::solve {

struct Problem {
  std::unique_ptr<game::Engine> model;
  game::Seats seats;
  int subject = 0;
  std::vector<bool> opposes;  // By player. Of those who are not scripted, the rest want what the subject wants.
  int adviser = -1;           // Among the schema's policies: the one whose picks are tried first.

  // Each leaves a run of the model as the solver needs it, with rolls as stops and the scripted seats handed over.
  void start(runtime::Run& run) const;
  void take_up(runtime::Run& run, const runtime::Moment& moment, std::span<const int> picks) const;
};

// Empty after an error, which goes in the game's diagnostics.
std::optional<Problem> pose(game::Game& game, const game::Seats& seats, int subject, game::BackendChoice backend,
                            const std::atomic<bool>* interrupted = nullptr);

}  // namespace spar::solve
