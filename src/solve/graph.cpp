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
  if (run.option_count() != 2 || run.status() != Status::Rolling) return run.option_count() == 1 ? 0 : -1;
  if (run.weight(0) == 0) return 1;
  return run.weight(1) == 0 ? 0 : -1;
}

}  // namespace

Graph::Graph(const game::Engine& engine, const runtime::Moment& root, EndingOf ending_of)
    : engine_(engine),
      run_(engine.image(), engine.backend(), 0),
      ending_of_(std::move(ending_of)),
      positions_(position_at(run_, root)) {
  // visit() starts the counts from 0.
  run_.allow({kBetweenStops.decisions - run_.decisions(), kBetweenStops.pauses - run_.pauses()});
  arrive();
}

runtime::Run& Graph::visit(NodeId node) {
  positions_.get(node, position_);
  run_.use(engine_.backend());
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

int Graph::advise(int policy) {
  run_.load(moment_);
  return run_.is_handed_over(run_.player()) ? -1 : run_.advise(policy);
}

void Graph::skip_certain_stops() {
  for (int only = only_way_on(run_); only >= 0; only = only_way_on(run_)) run_.apply(only);
}

NodeId Graph::arrive() {
  if (run_.status() == Status::Over) return arrive_at_ending();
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
  visit(node).save(moment_);
  const uint32_t first = edges_.size();
  const bool is_roll = kind(node) == Kind::Roll;
  const int count = std::max(1, run_.option_count());
  bool has_large_weight = false;
  for (int option = 0; option < count; ++option) {
    if (option > 0) run_.load(moment_);
    const int64_t weight = run_.status() == Status::Rolling ? run_.weight(option) : 1;
    if (weight == 0) continue;
    const bool is_allowed = edges_.size() < INT32_MAX && may_grow();
    if (is_allowed) {
      run_.status() == Status::Paused ? run_.resume() : run_.apply(option);
      skip_certain_stops();
    }
    if (!is_allowed || run_.status() == Status::Faulted) {
      edges_.truncate(first);
      faulty_option_ = option;
      return is_allowed ? Growth::Faulted : Growth::Refused;
    }
    Edge edge{arrive(), static_cast<uint32_t>(weight)};
    if (weight >= kLargeWeight / 2) {
      edge.weight = kLargeWeight + large_weights_.size();
      large_weights_.push_back(weight);
      has_large_weight = true;
    }
    if (is_roll && !has_large_weight && edges_.size() > first && edges_.back().to == edge.to) {
      edges_.back().weight += edge.weight;
    } else {
      edges_.push_back(edge);
    }
  }
  if (is_roll && !has_large_weight) merge_edges(first);
  nodes_[node].first_edge = first;
  nodes_[node].edges = edges_.size() - first;
  return Growth::Done;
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

}  // namespace spar::solve
