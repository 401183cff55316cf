#include "agents/search_graph.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace spar::agents {
namespace {

constexpr size_t kFirstSlots = 1 << 10;
// Search::kMostBytes holds far fewer nodes.
constexpr uint32_t kNodeMask = (1 << 24) - 1;
// Figures are worked on four at a time, which compilers turn into vector instructions.
constexpr size_t kLanes = 4;
// What is left of a worth one step earlier, so that of two ways to one end the shorter is better.
constexpr float kPatience = 0.99999F;
constexpr float kSureWin = 0.999F;
// An option counts for half in its node's figures when it is this many standard errors behind the best.
constexpr float kDoubt = 1.0F;
// Keeps the variance of an exact option above 0.
constexpr float kLeastUnknown = 1e-3F;

using Lanes = std::array<float, kLanes>;

uint32_t tag_of(uint64_t hash) { return static_cast<uint32_t>(hash >> 32) & ~kNodeMask; }

void add_lanes(Lanes& sum, const float* figures, float share) {
  for (size_t lane = 0; lane < kLanes; ++lane) sum[lane] += share * figures[lane];
}

}  // namespace

SearchGraph::SearchGraph(int sides) : width_((kFirstScore + sides + kLanes - 1) / kLanes * kLanes) { clear(); }

void SearchGraph::clear() {
  slots_.assign(std::max(kFirstSlots, std::bit_ceil(slots_used_)), 0);
  slots_used_ = 0;
  nodes_.clear();
  edges_.clear();
  samples_.clear();
  figures_.clear();
  add_node();  // kUntried
}

int64_t SearchGraph::bytes() const {
  const auto size = [](const auto& items) { return static_cast<int64_t>(std::span(items).size_bytes()); };
  return size(slots_) + size(nodes_) + size(edges_) + size(samples_) + size(figures_);
}

uint32_t& SearchGraph::slot_for(uint64_t hash) {
  const size_t mask = slots_.size() - 1;
  for (size_t at = hash & mask;; at = (at + 1) & mask) {
    uint32_t& slot = slots_[at];
    if (slot == 0 || ((slot & ~kNodeMask) == tag_of(hash) && nodes_[slot & kNodeMask].hash == hash)) return slot;
  }
}

int SearchGraph::node_for(uint64_t hash) {
  if (slots_used_ * 2 > slots_.size()) {
    slots_.assign(slots_.size() * 4, 0);
    for (uint32_t node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].hash != 0) slot_for(nodes_[node].hash) = tag_of(nodes_[node].hash) | node;
    }
  }
  hash = std::max<uint64_t>(hash, 1);
  uint32_t& slot = slot_for(hash);
  if (slot == 0) {
    slot = tag_of(hash) | add_node();
    nodes_.back().hash = hash;
    ++slots_used_;
  }
  return static_cast<int>(slot & kNodeMask);
}

int SearchGraph::add_node() {
  constexpr size_t kNodesAtOnce = 256;
  const auto node = static_cast<int>(nodes_.size());
  nodes_.emplace_back();
  if (figures_.size() == node * width_) figures_.resize(figures_.size() + (kNodesAtOnce * width_));
  figures_at(node)[kUnknown] = 1;
  return node;
}

std::span<SearchGraph::Edge> SearchGraph::open(int node, int options, int side) {
  nodes_[node].first = static_cast<int>(edges_.size());
  nodes_[node].edge_count = static_cast<int16_t>(options);
  nodes_[node].side = static_cast<int16_t>(side);
  for (int option = 0; option < options; ++option) edges_.emplace_back();
  return std::span(edges_).last(options);
}

void SearchGraph::set_figures(int node, std::span<const float> figures, bool is_exact) {
  std::ranges::copy(figures, figures_at(node));
  figures_at(node)[kUnknown] = is_exact ? 0 : 1;
  nodes_[node].has_rollout = !is_exact;
}

void SearchGraph::back_up(int node, int option, int child, bool is_sure, float spread) {
  Edge& edge = edges_[nodes_[node].first + option];
  if (edge.visits++ == 0) {
    edge.is_sure = is_sure;
    if (!is_sure) edge.child = add_node();
  }
  if (edge.is_sure) {
    edge.child = child;
  } else {
    add_sample(edge.child, child);
  }
  ++nodes_[node].visits;
  nodes_[node].last_option = static_cast<int16_t>(option);
  if (nodes_[node].is_amid_batch() && figures(edge.child)[kUnknown] > 0) return;
  nodes_[node].edge_count == 1 && !nodes_[node].has_rollout ? inherit(node, edge.child) : appraise(node, spread);
}

void SearchGraph::add_sample(int chance, int child) {
  Node& node = nodes_[chance];
  const auto before = static_cast<uint32_t>(node.visits++);
  // The samples move to twice the room whenever they fill what they have.
  if (before != 1 && (before & (before - 1)) == 0) {
    const size_t start = samples_.size();
    for (uint32_t i = 0; i < std::max(2U, 2 * before); ++i)
      samples_.push_back(i < before ? samples_[node.first + i] : 0);
    node.first = static_cast<int>(start);
  }
  samples_[node.first + before] = child;

  // More is known of the earlier samples by now. Reading them all four times in each doubling is enough.
  const uint32_t count = before + 1;
  const bool rereads = std::countr_zero(count) + 3 >= static_cast<int>(std::bit_width(count));
  // What has not come up yet counts as one more sample, of which nothing is known.
  float* const mean = figures_at(chance);
  const float unknown = (mean[kUnknown] * (static_cast<float>(before) + 1)) + figures(child)[kUnknown];
  const float share = 1 / static_cast<float>(count);
  for (size_t start = 0; start < width_; start += kLanes) {
    Lanes sum{};
    if (rereads) {
      for (const int sample : std::span(&samples_[node.first], count)) add_lanes(sum, figures(sample) + start, 1);
    } else {
      add_lanes(sum, mean + start, static_cast<float>(before));
      add_lanes(sum, figures(child) + start, 1);
    }
    for (size_t lane = 0; lane < kLanes; ++lane) mean[start + lane] = sum[lane] * share;
  }
  const auto samples = static_cast<float>(count);
  mean[kUnknown] = (rereads ? (mean[kUnknown] * samples) + 1 : unknown) / (samples + 1);
}

void SearchGraph::inherit(int node, int child) {
  for (size_t at = 0; at < width_; ++at) figures_at(node)[at] = figures(child)[at] * kPatience;
}

// The best option alone would flatter a node, since it may have been lucky. The mean of all would charge it for trials.
void SearchGraph::appraise(int node, float spread) {
  const Node& at = nodes_[node];
  const std::span<Edge> options = std::span(edges_).subspan(at.first, at.edge_count);
  const int score = kFirstScore + at.side;
  if (shares_.size() < options.size()) {
    shares_.resize(options.size());
    trusted_.resize(options.size());
  }
  float unknown = 0;
  float best = 0;
  float best_bound = -1e9F;
  int best_child = kUntried;
  for (size_t i = 0; i < options.size(); ++i) {
    const float* const child = figures(options[i].child);
    unknown += options[i].unknown = child[kUnknown];
    options[i].score = child[score];
    if (options[i].visits == 0) continue;
    if (child[kUnknown] == 0 && child[score] > kSureWin) {
      inherit(node, options[i].child);
      return;
    }
    const auto visits = static_cast<float>(options[i].visits);
    shares_[i] = at.is_blind ? 1 / visits : (child[kUnknown] + kLeastUnknown) / visits;
    const float error = child[kUnknown] > 0 ? spread * std::sqrt(shares_[i]) : 0;
    trusted_[i] = child[score] - (options[i].suspicion() * error);
    const float bound = trusted_[i] - error;
    best = bound > best_bound ? trusted_[i] : best;
    best_child = bound > best_bound ? options[i].child : best_child;
    best_bound = std::max(bound, best_bound);
  }
  if (unknown == 0) {
    inherit(node, best_child);
    return;
  }
  const float scale = at.is_blind ? 0 : 1 / (kDoubt * kDoubt * spread * spread);
  const float own_share = at.has_rollout && at.visits == 1 ? 1 : 0;
  float total = own_share;
  for (size_t i = 0; i < options.size(); ++i) {
    const float gap = std::max(0.0F, best - trusted_[i]);
    shares_[i] = options[i].visits == 0 ? 0 : 1 / (shares_[i] + (gap * gap * scale));
    total += shares_[i];
  }
  float* const mean = figures_at(node);
  const float unit = kPatience / total;
  for (size_t start = 0; start < width_; start += kLanes) {
    Lanes sum{};
    add_lanes(sum, mean + start, own_share);
    for (size_t i = 0; i < options.size(); ++i) add_lanes(sum, figures(options[i].child) + start, shares_[i]);
    for (size_t lane = 0; lane < kLanes; ++lane) mean[start + lane] = sum[lane] * unit;
  }
  mean[kUnknown] = unknown / static_cast<float>(options.size());
}

}  // namespace spar::agents
