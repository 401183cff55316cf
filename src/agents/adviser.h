// Hints for a person: what each option is worth, exactly if that is quickly known, and otherwise by a search.
#pragma once

#include <span>

#include "agents/bot.h"

namespace spar::agents {

struct AdviserSettings {
  game::BackendChoice backend = game::BackendChoice::Auto;
  const std::atomic<bool>* interrupted = nullptr;
  int64_t states = 200'000;  // For an exact answer.
  int iterations = 20'000;   // For an estimate.
  double seconds = 2;  // For each of the two, since a state or an iteration of some games is slow. 0 for no limit.
};

// A game as a program with the host in every seat has played it.
struct History {
  uint64_t seed = 1;
  uint64_t run = 1;
  runtime::Allowance allowance;
  std::vector<int> options;
};

// It builds nothing until it is asked.
class Adviser {
 public:
  Adviser(game::Game& game, game::Seats seats, const AdviserSettings& settings);

  // For whoever is to choose in `real`, which `history` leads to. It has worths unless it has a fault.
  Judgement advise(const History& history, const runtime::Run& real);

 private:
  static constexpr int kBriefShare = 10;

  // Brief is Exact with a small share of the states and the time.
  enum class Way : uint8_t { Exact, Brief, Estimate };

  const Bot* bot_for(int player, Way way);
  Judgement ask(const Bot& bot, const History& history, const runtime::Run& real, double seconds);

  game::Game& game_;
  game::Seats seats_;
  AdviserSettings settings_;
  std::atomic<bool> must_stop_ = false;
  std::map<std::pair<int, Way>, std::unique_ptr<Bot>> bots_;  // Null if it cannot be built.
  Diagnostic refusal_;                                        // Why the last of those could not.
  int next_full_try_ = 0;                                     // In decisions.
};

}  // namespace spar::agents
