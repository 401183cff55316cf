// Decides which node to expand next: the likeliest, if players mostly take what looks best.
#pragma once

#include <deque>

#include "solve/worths.h"

namespace spar::solve {

class Frontier {
 public:
  // `focus` is a choice all of whose options matter, or kNoNode.
  Frontier(const Graph& graph, const Worths& worths, NodeId focus) : graph_(graph), worths_(worths), focus_(focus) {}

  int64_t bytes() const { return likelihoods_.bytes() + (queued_ * int64_t{sizeof(NodeId) + 1}); }

  // Works out every likelihood anew. What can no longer change a result gets none.
  void survey(const Components& components);
  // kNoNode if there is none. Now and then it follows one line to its end, so that even a small budget proves
  // something.
  NodeId take();
  // After the node has been expanded.
  void pass_on(NodeId node);

 private:
  static constexpr int kRanks = 128;  // One for each power of two.

  void give(NodeId node, float likelihood);
  void pass_on_roll(NodeId roll, float likelihood);
  void pass_on_choice(NodeId choice, float likelihood);

  const Graph& graph_;
  const Worths& worths_;
  NodeId focus_;
  Paged<float> likelihoods_;
  std::array<std::deque<NodeId>, kRanks> queues_;
  int likeliest_ = kRanks;
  int64_t queued_ = 0;
  NodeId deeper_ = kNoNode;  // The likeliest new child of the node that was expanded last.
  bool is_diving_ = false;
  int64_t dive_credit_ = 0;
  std::vector<bool> passed_over_;  // In a survey: nodes that had nothing when their turn came.
  Paged<NodeId> late_;
};

}  // namespace spar::solve
