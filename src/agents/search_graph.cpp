#include "agents/search_graph.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace spar::agents {
namespace {

constexpr size_t kFirstSlots = 1 << 10;
// Each step takes a worth this much of the way to a stalled game's, so that going round in circles never pays.
constexpr float kImpatience = 1e-5F;
// An option counts for half in its node's worth when it is this many standard errors behind the best.
constexpr float kDoubt = 1.0F;
constexpr float kRolloutShare = 1.0F;

}  // namespace

SearchGraph::SearchGraph(std::vector<float> stalled)
    : stalled_(std::move(stalled)), sides_(stalled_.size()), slots_(kFirstSlots) {}

void SearchGraph::clear() {
  slots_.assign(kFirstSlots, {});
  nodes_.clear();
  edges_.clear();
  samples_.clear();
  node_worths_.clear();
  first_worths_.clear();
  edge_worths_.clear();
}

int64_t SearchGraph::bytes() const {
  const auto size = [](const auto& items) { return static_cast<int64_t>(std::span(items).size_bytes()); };
  return size(slots_) + size(nodes_) + size(edges_) + size(samples_) + (2 * size(node_worths_)) + size(edge_worths_);
}

SearchGraph::Slot& SearchGraph::slot_for(uint64_t hash) {
  const size_t mask = slots_.size() - 1;
  size_t at = hash & mask;
  while (slots_[at].node != kNone && slots_[at].hash != hash) at = (at + 1) & mask;
  return slots_[at];
}

int SearchGraph::node_for(uint64_t hash) {
  if (nodes_.size() * 2 > slots_.size()) {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::bit_ceil(nodes_.size() * 4)))) {
      if (slot.node != kNone) slot_for(slot.hash) = slot;
    }
  }
  Slot& slot = slot_for(hash);
  if (slot.node == kNone) slot = {hash, add_node()};
  return slot.node;
}

int SearchGraph::add_node() {
  nodes_.emplace_back();
  for (const float worth : stalled_) {
    node_worths_.push_back(worth);
    first_worths_.push_back(worth);
  }
  return static_cast<int>(nodes_.size()) - 1;
}

void SearchGraph::set_worths(int node, std::span<const float> worths) {
  for (size_t at = node * sides_; const float worth : worths) {
    node_worths_[at] = first_worths_[at] = worth;
    ++at;
  }
}

void SearchGraph::open(int node, const runtime::Run& run, const Habits& habits, int side) {
  nodes_[node].first_edge = static_cast<int>(edges_.size());
  nodes_[node].edge_count = run.option_count();
  nodes_[node].side = static_cast<int16_t>(side);
  for (int option = 0; option < run.option_count(); ++option) edges_.push_back({.habit = habits.key_of(run, option)});
  edge_worths_.resize(edges_.size() * sides_);
}

void SearchGraph::back_up(int node, int edge, int child, bool is_sure, float spread) {
  if (is_sure && edges_[edge].visits == 0) edges_[edge].sure_child = child;
  if (edges_[edge].sure_child == kNone) add_sample(edge, child);
  ++edges_[edge].visits;
  ++nodes_[node].visits;
  appraise(node, spread);
}

void SearchGraph::add_sample(int edge, int child) {
  Edge& sampled = edges_[edge];
  const auto before = static_cast<uint32_t>(sampled.visits);
  // The samples move to twice the room whenever they fill what they have.
  if (before == 0 || (before >= 4 && std::has_single_bit(before))) {
    const size_t start = samples_.size();
    samples_.resize(start + std::max(4U, 2 * before));
    std::copy_n(&samples_[sampled.first_sample], before, &samples_[start]);
    sampled.first_sample = static_cast<int>(start);
  }
  samples_[sampled.first_sample + before] = child;

  // What is known of the earlier samples has grown since. Reading them all eight times in each doubling is enough.
  const uint32_t count = before + 1;
  const bool rereads = std::countr_zero(count) + 4 >= static_cast<int>(std::bit_width(count));
  for (int side = 0; side < static_cast<int>(sides_); ++side) {
    float& mean = edge_worths_[(edge * sides_) + side];
    if (rereads) {
      double sum = 0;
      for (const int sample : std::span(&samples_[sampled.first_sample], count)) sum += worth(sample, side);
      mean = static_cast<float>(sum / count);
    } else {
      mean += (worth(child, side) - mean) / static_cast<float>(count);
    }
  }
}

// The best option alone would flatter a node, since it may have been lucky. The mean of all would charge it for trials.
void SearchGraph::appraise(int node, float spread) {
  const Node& at = nodes_[node];
  const std::span<const Edge> options = edges(at);
  float best = 0;
  float best_bound = -1e9F;
  for (int i = 0; i < at.edge_count; ++i) {
    if (options[i].visits == 0) continue;
    const float worth = edge_worth(at.first_edge + i, at.side);
    const float bound = worth - (spread / std::sqrt(static_cast<float>(options[i].visits)));
    best = bound > best_bound ? worth : best;
    best_bound = std::max(bound, best_bound);
  }
  const float scale = at.is_blind ? 0 : 1 / (kDoubt * kDoubt * spread * spread);
  for (int side = 0; side < static_cast<int>(sides_); ++side) {
    float total = kRolloutShare / static_cast<float>(at.visits);
    float sum = total * first_worths_[(node * sides_) + side];
    for (int i = 0; i < at.edge_count; ++i) {
      if (options[i].visits == 0) continue;
      const auto visits = static_cast<float>(options[i].visits);
      const float gap = std::max(0.0F, best - edge_worth(at.first_edge + i, at.side));
      const float share = visits / (1 + (gap * gap * scale * visits));
      sum += share * edge_worth(at.first_edge + i, side);
      total += share;
    }
    const float mean = sum / total;
    node_worths_[(node * sides_) + side] = mean + (kImpatience * (stalled_[side] - mean));
  }
}

}  // namespace spar::agents
