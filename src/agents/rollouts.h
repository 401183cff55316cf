// Plays a search's line on to its end, and says what that is worth to each side.
#pragma once

#include "agents/habits.h"
#include "game/seats.h"

namespace spar::agents {

// The players whose choices are searched, which are all but the scripted.
struct Sides {
  Sides(const game::Seats& seats, const ir::Schema& schema);

  std::vector<int> players;
  std::vector<int> of_player;
  std::vector<std::vector<float>> worths;  // For each outcome, to each side.
};

class Rollouts {
 public:
  // With `by_policy`, the model's own seats play them.
  Rollouts(const ir::Schema& schema, const Sides& sides, bool by_policy);

  void forget();
  // False after a fault.
  bool play(runtime::Run& run, uint64_t seed);
  // Of a run that is over. They last until the next call.
  std::span<const float> worths_of(const runtime::Run& run);

  std::span<const float> worths() const { return worths_; }
  const Habits& habits() const { return habits_; }
  // How far a side's results have lately been from their mean. It is never 0.
  float spread(int side) const { return spreads_[side]; }

 private:
  const Sides& sides_;
  bool by_policy_;
  Habits habits_;
  int count_ = 0;
  std::vector<float> worths_;
  std::vector<float> means_;
  std::vector<float> variances_;
  std::vector<float> spreads_;
  std::vector<float> surprises_;
};

}  // namespace spar::agents
