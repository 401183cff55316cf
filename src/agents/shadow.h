// Keeps a model in step with a game that another program plays, by giving it the same seed and the same choices.
#pragma once

#include "agents/bot.h"

namespace spar::agents {

class Shadow {
 public:
  // The scripted among `compiled_in` choose by themselves, as they do in the other program. It may be empty.
  Shadow(const game::Engine& model, uint64_t seed, runtime::Allowance allowance, game::Seats compiled_in = {});

  void start(uint64_t number);
  // Makes the choice that the other program's host has made.
  void follow(int option);
  const runtime::Run& run() const { return run_; }
  // For whoever is to choose.
  Situation situation();

 private:
  struct Pick {
    int player = 0;
    int option = 0;
  };

  void arrive();

  const game::Engine& model_;
  game::Seats compiled_in_;
  runtime::Run run_;
  runtime::Run blinded_;
  runtime::Moment known_;
  std::vector<Pick> picks_;  // Since `known_`.
};

}  // namespace spar::agents
