// Proves bounds on what a position is worth, by growing its graph and tightening the bounds in turn.
#pragma once

#include "solve/frontier.h"
#include "solve/solution.h"

namespace spar::solve {

class Solver {
 public:
  // `root` is a run as the problem leaves it, which has not faulted. The problem must outlive the solver.
  Solver(const Problem& problem, const runtime::Run& root);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  // Asks also for the worth of each option at a choice, which may be the root. `choice` is a run of the model.
  void focus_on(const runtime::Run& choice);
  // Again after a new focus, it builds on what it has. `progress` gets the worth, the states and the seconds now and
  // then.
  Solution solve(const Budget& budget, Callback<void(const Solution&)> progress);

  // At a choice of the subject's side, if its worth is all but known. Any number of threads may ask at once.
  std::optional<int> best_option(std::span<const int32_t> position) const;
  // At the root, by what is known so far.
  int best_option() const { return worths_.best(0); }
  int64_t bytes() const;

 private:
  bool is_finished() const;
  std::optional<Diagnostic> grow(Frontier& frontier, Purse& purse, double seconds_per_state, Callback<void()> tick);
  Diagnostic fault_after(NodeId node);
  std::vector<OptionWorth> weigh_options();

  const Problem& problem_;
  Graph graph_;
  Worths worths_;
  NodeId focus_ = kNoNode;
};

}  // namespace spar::solve
