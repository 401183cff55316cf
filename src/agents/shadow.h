// Keeps a model in step with a game that another program plays, by giving it the same seed and the same choices.
#pragma once

#include "agents/bot.h"

namespace spar::agents {

// A fault of Spar's own, at the place where `real` waits.
Diagnostic internal_error(const runtime::Run& real, const std::string& what);

// Whether the other program has the scripted seats compiled in, or its host makes their choices too.
enum class Scripts : uint8_t { CompiledIn, Hosted };

class Shadow {
 public:
  Shadow(const game::Engine& model, uint64_t seed, runtime::Allowance allowance, game::Seats seats = {},
         Scripts scripts = Scripts::CompiledIn);

  void start(uint64_t number);
  // Makes the choice that the other program's host has made.
  void follow(int option);
  const runtime::Run& run() const { return run_; }
  // An internal error, unless it offers what `real` does, or has ended as that has.
  std::optional<Diagnostic> disagreement(const runtime::Run& real) const;
  // For whoever is to choose. It is the same however the scripted seats are played.
  Situation situation();

 private:
  struct Pick {
    int player = 0;
    int option = 0;
  };

  void hand_over_scripts(runtime::Run& run) const;
  void arrive();

  const game::Engine& model_;
  game::Seats seats_;
  Scripts scripts_;
  runtime::Run run_;
  runtime::Run blinded_;
  runtime::Moment known_;
  std::vector<Pick> picks_;  // Since `known_`.
};

}  // namespace spar::agents
