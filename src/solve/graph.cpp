#include "solve/graph.h"

#include <algorithm>

namespace spar::solve {
namespace {

using runtime::Status;

std::span<const int32_t> position_at(runtime::Run& run, const runtime::Moment& moment) {
  run.load(moment);
  return run.position();
}

// The option of a choice or the result of a roll, if there is only one. Otherwise -1.
int only_way_on(const runtime::Run& run) {
  if (run.option_count() <= 1) return run.option_count() - 1;
  if (run.status() != Status::Rolling) return -1;
  int only = -1;
  for (int result = 0; result < run.option_count(); ++result) {
    if (run.weight(result) > 0 && std::exchange(only, result) >= 0) return -1;
  }
  return only;
}

}  // namespace

Graph::Graph(const game::Engine& engine, const runtime::Moment& root, EndingOf ending_of)
    : engine_(engine),
      run_(engine.image(), engine.backend(), 0),
      ending_of_(std::move(ending_of)),
      positions_(position_at(run_, root)) {
  // visit() starts the counts from 0.
  run_.allow({kBetweenStops.decisions - run_.decisions(), kBetweenStops.pauses - run_.pauses()});
  run_.save(root_);
  arrive();
}

runtime::Run& Graph::visit(NodeId node) {
  positions_.get(node, position_);
  run_.use(engine_.backend());
  // A fault leaves the ledger as it was in the midst of the rules.
  if (run_.status() == Status::Faulted) run_.load(root_);
  const bool is_lent = kind(node) == Kind::Choice && run_.is_handed_over(player(node));
  if (is_lent) run_.hand_over(player(node), false);
  run_.stand_at(position_);
  if (is_lent) run_.hand_over(player(node), true);
  return run_;
}

NodeId Graph::add(std::span<const int32_t> position, int player) {
  const NodeId node = positions_.add(position);
  if (node == size()) nodes_.push_back({.kind = Kind::Choice, .player = static_cast<uint16_t>(player)});
  return node;
}

int Graph::advise(int policy) { return run_.is_handed_over(run_.player()) ? -1 : run_.advise(policy); }

// A stop with one way on gets no node.
Graph::Growth Graph::go_by(int option, Callback<bool()> may_grow) {
  if (edges_.size() >= INT32_MAX || !may_grow()) return Growth::Refused;
  run_.status() == Status::Paused ? run_.resume() : run_.apply(option);
  for (int only = only_way_on(run_); only >= 0; only = only_way_on(run_)) run_.apply(only);
  faulty_option_ = option;
  return run_.status() == Status::Faulted && !ends_at_faults_ ? Growth::Faulted : Growth::Done;
}

NodeId Graph::arrive() {
  if (run_.status() == Status::Over || run_.status() == Status::Faulted) return arrive_at_ending();
  if (run_.status() == Status::Choosing) return add(run_.position(), run_.player());
  const NodeId node = positions_.add(run_.position());
  if (node == size()) nodes_.push_back({});
  return node;
}

NodeId Graph::arrive_at_ending() {
  const uint32_t ending = ending_of_(run_);
  if (ending >= endings_.size()) endings_.resize(ending + 1, kNoNode);
  if (endings_[ending] != kNoNode) return endings_[ending];
  // It takes a number as a position that no stop can have.
  position_.assign(run_.position().begin(), run_.position().end());
  position_[ir::slot::kOutcome] = -1 - static_cast<int32_t>(ending);
  nodes_.push_back({.first_edge = ending, .kind = Kind::Ending});
  return endings_[ending] = positions_.add(position_);
}

Graph::Growth Graph::expand(NodeId node, Callback<bool()> may_grow) {
  constexpr int kMostInSeries = 1 << 12;
  visit(node);
  const uint32_t first = edges_.size();
  const bool is_series = joins_series_ && run_.stop().in_series && run_.option_count() <= kMostInSeries;
  const Growth growth = is_series ? expand_series(may_grow) : expand_stop(kind(node) == Kind::Roll, may_grow);
  if (growth != Growth::Done) edges_.truncate(first);
  nodes_[node].first_edge = first;
  nodes_[node].edges = edges_.size() - first;
  return growth;
}

Graph::Growth Graph::expand_stop(bool is_roll, Callback<bool()> may_grow) {
  run_.save(moment_);
  const uint32_t first = edges_.size();
  bool may_merge = is_roll;
  for (int option = 0, count = std::max(1, run_.option_count()); option < count; ++option) {
    const int64_t weight = run_.status() == Status::Rolling ? run_.weight(option) : 1;
    if (weight == 0) continue;
    if (const Growth growth = go_by(option, may_grow); growth != Growth::Done) return growth;
    const NodeId to = arrive();
    may_merge = may_merge && weight < kLargeWeight / 2;
    if (may_merge && edges_.size() > first && edges_.back().to == to) {
      edges_.back().weight += weight;
    } else {
      add_edge(to, weight);
    }
    run_.load(moment_);
  }
  if (may_merge) merge_edges(first);
  return Growth::Done;
}

Graph::Growth Graph::expand_series(Callback<bool()> may_grow) {
  Growth growth = Growth::Done;
  const auto apply = [&](int result) { return (growth = go_by(result, may_grow)) == Growth::Done; };
  if (!series_.unfold(run_, apply, [&] { return arrive(); })) return growth;
  for (const auto& [to, weight] : series_.results()) add_edge(to, weight);
  return Growth::Done;
}

void Graph::add_edge(NodeId to, uint64_t weight) {
  edges_.push_back({to, weight < kLargeWeight ? static_cast<uint32_t>(weight) : kLargeWeight + large_weights_.size()});
  if (weight >= kLargeWeight) large_weights_.push_back(weight);
}

// It saves room, and nothing depends on it, so a roll with too many results to copy is left as it is.
void Graph::merge_edges(uint32_t first) {
  constexpr uint32_t kMostMerged = 1 << 16;
  if (edges_.size() - first > kMostMerged) return;
  merged_.clear();
  for (uint32_t at = first; at < edges_.size(); ++at) merged_.push_back(edges_[at]);
  std::ranges::sort(merged_, {}, &Edge::to);
  edges_.truncate(first);
  for (const Edge& edge : merged_) {
    if (edges_.size() > first && edges_.back().to == edge.to) {
      edges_.back().weight += edge.weight;
    } else {
      edges_.push_back(edge);
    }
  }
}

bool Graph::leads_to_itself(NodeId node) const {
  for (uint32_t edge = 0; edge < degree(node); ++edge) {
    if (child(node, edge) == node) return true;
  }
  return false;
}

}  // namespace spar::solve
