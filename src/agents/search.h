// Monte Carlo search of a graph of positions, an iteration at a time. docs/search.md describes the method.
#pragma once

#include "agents/bot.h"
#include "agents/rollouts.h"

namespace spar::agents {

class Search {
 public:
  // Unless `policy` is -1, the model's own seats play the rollouts, by that one of its schema's policies. The model and
  // the sides must outlive the search.
  Search(const game::Engine& model, const Sides& sides, int policy);

  // Drops all that it has learnt.
  void forget();
  // Takes up the situation, and gives a hash of it. begin() must follow.
  uint64_t look_at(const Situation& situation);
  // It builds on what it knows of the situation, unless `afresh`. Each option there gets `least_visits` first.
  void begin(uint64_t seed, bool afresh, int least_visits);

  enum class Line : uint8_t { Judged, Stalled, Faulted };
  // Down the graph to new positions, on to the end, and back.
  Line iterate();
  const Diagnostic& fault() const { return run_.fault(); }

  // The rest need an iteration.
  bool is_solved() const { return graph_.figures(asked_)[kUnknown] == 0; }
  bool is_full() const { return graph_.bytes() > kMostBytes; }
  // `taken` counts, for each option, the times that the game has come back here after it. It may be empty.
  int option_to_play(std::span<const int> taken);
  std::vector<double> worths() const;

 private:
  static constexpr int64_t kMostBytes = int64_t{128} << 20;

  // One pick of a line. Those of one `choose together` have the same child.
  struct Step {
    int node = 0;
    int option = 0;
    int child = 0;
    bool is_sure = false;
  };

  uint64_t roll();
  uint64_t position_hash() const;
  uint64_t streams_mark() const;
  uint64_t rollout_seed(int node) const;
  int horizon();
  int side_to_pick() const { return sides_.of_player[run_.player()]; }
  bool is_on_path(int node) const { return graph_.node(node).walk == walk_; }
  bool is_cut() const { return run_.status() == runtime::Status::Over && rollouts_.is_cut(run_); }

  int step_from(int node);
  int node_beyond(uint64_t from, int option, bool is_sure);
  int node_here(uint64_t hash);
  int later_node(size_t first);
  void open(int node);
  int pick_at(int node, size_t first);
  int free_pick(int node);
  int own_pick(int node);

  const game::Engine& model_;
  const ir::Schema& schema_;
  const Sides& sides_;
  int policy_;
  runtime::Run run_;
  SearchGraph graph_;
  Rollouts rollouts_;

  runtime::Moment start_;
  std::vector<int> own_picks_;
  std::vector<Step> path_;
  uint64_t dice_ = 0;
  uint32_t walk_ = 0;
  int root_ = 0;
  int asked_ = 0;  // The node of the pick that is to be judged.
  int least_visits_ = 0;
  int spare_nodes_ = 0;
};

}  // namespace spar::agents
