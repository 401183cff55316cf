// Plays a search's line on to its end, and says what that is worth to each side.
#pragma once

#include "agents/habits.h"
#include "agents/search_graph.h"
#include "game/seats.h"

namespace spar::agents {

// The players whose choices are searched, which are all but the scripted.
struct Sides {
  Sides(const game::Seats& seats, int own_player);

  std::vector<int> players;
  std::vector<int> of_player;  // -1 for the scripted.
  int own = 0;
};

class Rollouts {
 public:
  // With `by_policy`, the model's own seats play them.
  Rollouts(const ir::Schema& schema, const Sides& sides, bool by_policy);

  void forget();
  // The position from which the progress of a line is measured.
  void set_origin(const runtime::Run& run);
  // Until the run is over or has faulted.
  void play(runtime::Run& run, uint64_t seed);
  // Of a run that is over, and learns from it. They last until the next call.
  std::span<const float> figures_of(const runtime::Run& run);
  // Whether it is over only because it was allowed no more.
  bool is_cut(const runtime::Run& run) const { return run.outcome() + 1 == std::ssize(schema_.outcomes); }

  Habits& habits() { return habits_; }
  // How far a side's scores have lately been from their mean. It is never 0.
  float spread(int side) const { return spreads_[side]; }

 private:
  float worth_to(const runtime::Run& run, int player) const;
  float consolation(const runtime::Run& run);

  const ir::Schema& schema_;
  const Sides& sides_;
  bool by_policy_;
  Habits habits_;
  std::vector<int32_t> origin_;  // Of each gauge.
  std::vector<float> gauge_units_;
  float usual_distance_ = 0;
  int count_ = 0;
  std::vector<float> figures_;
  std::vector<float> means_;
  std::vector<float> variances_;
  std::vector<float> spreads_;
  std::vector<float> surprises_;
};

}  // namespace spar::agents
