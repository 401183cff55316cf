#include "solve/frontier.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace spar::solve {
namespace {

// Following one line of play to its end gives a bound. Spreading evenly over all lines gives none for a long time.
constexpr float kShareOfOtherOptions = 1.0F / 64;
// Otherwise a line that is certain and endless would take the whole budget.
constexpr float kKeptAtEachStop = 63.0F / 64;
constexpr float kShareOfFocus = 1.0F / 16;

// From 0 for certain to 126.
int rank_of(float likelihood) {
  constexpr int kExponentOfOne = 127;
  constexpr int kFractionBits = 23;
  return kExponentOfOne - static_cast<int>(std::bit_cast<uint32_t>(likelihood) >> kFractionBits);
}

}  // namespace

void Frontier::survey(const Components& components) {
  for (std::deque<NodeId>& queue : queues_) queue.clear();
  likeliest_ = kRanks;
  queued_ = 0;
  likelihoods_.truncate(0);
  while (likelihoods_.size() < graph_.size()) likelihoods_.push_back(0);
  passed_over_.assign(graph_.size(), false);
  give(0, 1);
  if (focus_ != kNoNode) {
    give(focus_, kShareOfFocus);
    for (uint32_t edge = 0; edge < graph_.degree(focus_); ++edge)
      give(graph_.child(focus_, edge), focus_ == 0 ? 1 : kShareOfFocus);
  }
  for (uint32_t at = components.nodes.size(); at-- > 0;) {
    const NodeId node = components.nodes[at];
    passed_over_[node] = likelihoods_[node] == 0;
    if (!passed_over_[node]) pass_on(node);
    while (!late_.empty()) pass_on(late_.pop_back());
  }
  passed_over_.clear();
  deeper_ = kNoNode;
}

void Frontier::give(NodeId node, float likelihood) {
  if (worths_[node].is_settled()) return;
  const float before = likelihoods_[node];
  const float after = std::clamp(before + likelihood, std::numeric_limits<float>::min(), 1.0F);
  likelihoods_[node] = after;
  if (node < passed_over_.size() && passed_over_[node]) {  // In a cycle, something may come from further on.
    passed_over_[node] = false;
    late_.push_back(node);
  }
  if (!graph_.is_frontier(node)) return;
  if (deeper_ == kNoNode || after > likelihoods_[deeper_]) deeper_ = node;
  const int rank = rank_of(after);
  if (rank == rank_of(before)) return;
  queues_[rank].push_back(node);
  likeliest_ = std::min(likeliest_, rank);
  ++queued_;
}

NodeId Frontier::take() {
  constexpr int kCostOfDiving = 16;
  constexpr int kLongestDive = 512;
  constexpr int kCreditToStart = 8 * kCostOfDiving;
  const NodeId deeper = std::exchange(deeper_, kNoNode);
  is_diving_ = deeper != kNoNode && dive_credit_ > (is_diving_ ? -kLongestDive * kCostOfDiving : kCreditToStart);
  dive_credit_ += is_diving_ ? -kCostOfDiving : 1;
  if (is_diving_) return deeper;
  for (; likeliest_ < kRanks; ++likeliest_) {
    for (std::deque<NodeId>& queue = queues_[likeliest_]; !queue.empty();) {
      const NodeId node = queue.front();
      queue.pop_front();
      --queued_;
      if (graph_.is_frontier(node)) return node;
    }
  }
  return kNoNode;
}

void Frontier::pass_on(NodeId node) {
  while (likelihoods_.size() < graph_.size()) likelihoods_.push_back(0);
  const float likelihood = likelihoods_[node] * kKeptAtEachStop;
  graph_.kind(node) == Graph::Kind::Roll ? pass_on_roll(node, likelihood) : pass_on_choice(node, likelihood);
}

void Frontier::pass_on_roll(NodeId roll, float likelihood) {
  uint64_t total = 0;
  for (uint32_t edge = 0; edge < graph_.degree(roll); ++edge) total += graph_.weight(roll, edge);
  for (uint32_t edge = 0; edge < graph_.degree(roll); ++edge)
    give(graph_.child(roll, edge),
         likelihood * (static_cast<float>(graph_.weight(roll, edge)) / static_cast<float>(total)));
}

void Frontier::pass_on_choice(NodeId choice, float likelihood) {
  if (worths_[choice].is_settled() && choice != focus_) return;
  // As the chooser sees it.
  const auto levels_of = [&](uint32_t edge) {
    const Levels& levels = worths_[graph_.child(choice, edge)];
    return worths_.is_opposed(choice) ? Levels{kWhole - levels.high, kWhole - levels.low} : levels;
  };
  uint32_t surest = worths_.best(choice);
  uint32_t most_hopeful = surest;
  for (uint32_t edge = 0; edge < graph_.degree(choice); ++edge) {
    if (levels_of(edge).low > levels_of(surest).low) surest = edge;
    if (levels_of(edge).high > levels_of(most_hopeful).high) most_hopeful = edge;
  }
  for (uint32_t edge = 0; edge < graph_.degree(choice); ++edge) {
    if (edge == surest || edge == most_hopeful) {
      give(graph_.child(choice, edge), surest == most_hopeful ? likelihood : likelihood / 2);
    } else if (levels_of(edge).high > levels_of(surest).low || choice == focus_) {
      give(graph_.child(choice, edge), likelihood * kShareOfOtherOptions);
    }
  }
}

}  // namespace spar::solve
