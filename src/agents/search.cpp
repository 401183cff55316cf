#include "agents/search.h"

// Not xxh_x86dispatch.h: its AVX code can leave the registers' upper halves in use, which stalls the code after it.
#include <xxhash.h>

#include <algorithm>

#include "agents/search_picks.h"
#include "runtime/seed.h"

namespace spar::agents {
namespace {

using runtime::mix;
using runtime::Status;

// How many new positions a line passes before its rollout, unless a policy is to play that.
constexpr int kTrail = 3;
// That pays only where positions recur, so it stops once a search has made this many more of them than iterations.
constexpr int kSpareNodes = 3000;
constexpr size_t kDeepestPath = 200;
constexpr runtime::Allowance kLongestLine{.decisions = 2000};
// From one decision to the next. Unless positions recur, most of a graph is out of reach by then, and crowds the cache.
constexpr int64_t kMostBytesKept = int64_t{3} << 20;
constexpr int64_t kMostBytesKeptIfRecurring = int64_t{16} << 20;

}  // namespace

Search::Search(const game::Engine& model, const Sides& sides, int policy)
    : model_(model),
      schema_(model.image().schema),
      sides_(sides),
      policy_(policy),
      run_(model.image(), model.backend(), 0),
      graph_(static_cast<int>(sides.players.size())),
      rollouts_(schema_, sides, policy >= 0) {}

void Search::forget() {
  graph_.clear();
  rollouts_.forget();
}

uint64_t Search::roll() { return mix(dice_ += runtime::kGoldenRatio); }

// Under an evaluation, what a position is worth depends on how much further the line may go.
uint64_t Search::position_hash() const {
  const uint64_t hash = XXH3_64bits(run_.position().data(), run_.position().size_bytes());
  return schema_.horizon > 0 ? mix(hash + run_.decisions()) : hash;
}

// Changes whenever a stream is drawn from.
uint64_t Search::streams_mark() const {
  uint64_t mark = 0;
  for (int stream = 0; stream < schema_.stream_count(); ++stream) {
    const int word = ir::slot::kStreams + (stream * ir::slot::kStreamWords);
    mark += (static_cast<uint64_t>(run_.ledger(word)) << 32) + run_.ledger(word + 1);
  }
  return mark;
}

// It never falls before the pick that is to be judged.
int Search::horizon() {
  int picks = 1;
  for (run_.save(start_); run_.is_together(); ++picks) {
    run_.allow({});
    run_.apply(0);
    if (run_.status() != Status::Choosing || run_.waiting_picks() == 0) break;
  }
  run_.load(start_);
  return std::max(schema_.horizon, picks);
}

uint64_t Search::look_at(const Situation& situation) {
  own_picks_ = situation.own_picks;
  run_.load(situation.moment);
  for (int player = 0; player < std::ssize(sides_.of_player); ++player)
    run_.hand_over(player, sides_.of_player[player] < 0);
  run_.allow(schema_.horizon > 0 ? runtime::Allowance{.decisions = horizon()} : kLongestLine);
  run_.save(start_);
  uint64_t hash = XXH3_64bits(run_.position().data(), run_.position().size_bytes());
  for (const int pick : own_picks_) hash = mix(hash + pick + 1);
  return hash;
}

void Search::begin(uint64_t seed, bool afresh, int least_visits) {
  dice_ = mix(seed);
  least_visits_ = least_visits;
  const bool recurs = std::exchange(spare_nodes_, kSpareNodes) > kSpareNodes / 2;
  const uint64_t hash = position_hash();
  // What is known under an evaluation is stale, since that is now taken further on.
  if (afresh || schema_.horizon > 0 || !own_picks_.empty() ||
      graph_.bytes() > (recurs ? kMostBytesKeptIfRecurring : kMostBytesKept) ||
      graph_.node(graph_.node_for(hash)).walk == 0) {
    graph_.clear();
    rollouts_.set_origin(run_);
  }
  root_ = graph_.node_for(hash);
  if (graph_.node(root_).walk == 0) graph_.node(root_).salt = roll();
}

Search::Line Search::iterate() {
  run_.use(model_.backend());
  run_.load(start_);
  path_.clear();
  rollouts_.habits().begin_line();
  walk_ = std::max(walk_ + 1, 1U);
  graph_.node(root_).walk = walk_;
  int trail = policy_ >= 0 || ++spare_nodes_ <= 0 ? 0 : kTrail;
  for (int node = step_from(root_); run_.status() == Status::Choosing; node = step_from(node)) {
    if (graph_.figures(node)[kUnknown] == 0) break;
    const bool is_new = std::exchange(graph_.node(node).walk, walk_) == 0;
    spare_nodes_ -= is_new ? 1 : 0;
    if (path_.size() < kDeepestPath && (!is_new || trail-- > 0)) continue;
    if (is_new) rollouts_.play(run_, rollout_seed(node));
    if (run_.status() == Status::Over) graph_.set_figures(node, rollouts_.figures_of(run_), false);
    break;
  }
  if (run_.status() == Status::Faulted) return Line::Faulted;
  for (size_t at = path_.size(); at-- > 0;) {
    const Step& step = path_[at];
    graph_.back_up(step.node, step.option, step.child, step.is_sure, rollouts_.spread(graph_.node(step.node).side));
  }
  const bool is_lost = run_.status() == Status::Choosing && path_.size() >= kDeepestPath;
  return (is_cut() || is_lost) && schema_.horizon == 0 ? Line::Stalled : Line::Judged;
}

// Lines that have not rolled since they parted share a salt, and would all stake on the one future that it gives. So
// the first, the second and each later visit to the options where that salt began has a future of its own.
uint64_t Search::rollout_seed(int node) const {
  size_t first = path_.size();
  while (first > 0 && path_[first - 1].is_sure) --first;
  const int visits = first < path_.size() ? graph_.edges(path_[first].node)[path_[first].option].visits : 0;
  return ~graph_.node(node).salt + (runtime::kGoldenRatio * visits);
}

int Search::option_to_play(std::span<const int> taken) {
  const float spread = rollouts_.spread(sides_.own);
  return graph_.node(asked_).is_blind ? mixed_option(graph_, asked_, roll())
                                      : surest_option(graph_, asked_, spread, taken);
}

std::vector<double> Search::worths() const {
  std::vector<double> worths(graph_.edges(asked_).size());
  std::ranges::transform(graph_.edges(asked_), worths.begin(), [&](const SearchGraph::Edge& edge) {
    return std::min(1.0F, graph_.figures(edge.visits > 0 ? edge.child : asked_)[kOwnWorth]);
  });
  return worths;
}

// Makes the picks of one `choose`, and gives the node that they lead to.
int Search::step_from(int node) {
  const size_t first = path_.size();
  const int option = pick_at(node, first);
  const SearchGraph::Edge edge = graph_.edges(node)[option];
  graph_.prefetch(edge.child);
  if (edge.is_sure) {
    run_.apply(option);
    path_.back().is_sure = true;
    return path_.back().child = is_on_path(edge.child) ? node_here(position_hash()) : edge.child;
  }
  // The options of a node meet the same rolls in the same order, which takes luck out of comparing them.
  const uint64_t luck = mix(graph_.node(node).salt + (runtime::kGoldenRatio * (edge.visits + 1)));
  run_.reseed(luck);
  const uint64_t mark = edge.visits == 0 ? streams_mark() : 0;
  const uint64_t from = graph_.node(node).is_repeat ? position_hash() : graph_.node(node).hash;
  run_.apply(option);
  while (run_.status() == Status::Choosing && run_.waiting_picks() > 0) run_.apply(pick_at(later_node(first), first));
  if (run_.status() == Status::Faulted) return node;

  const std::span<Step> picks = std::span(path_).subspan(first);
  // A line that was cut for its length may go on when it is reached sooner.
  const bool is_sure = edge.visits == 0 && picks.size() == 1 && !is_cut() && streams_mark() == mark;
  const int child = picks.size() == 1 ? node_beyond(from, option, is_sure) : node_here(position_hash());
  if (graph_.node(child).walk == 0) graph_.node(child).salt = is_sure ? graph_.node(node).salt : luck;
  const bool is_blind = std::ranges::any_of(
      picks, [&](const Step& pick) { return graph_.node(pick.node).side != graph_.node(node).side; });
  for (Step& pick : picks) {
    pick.child = child;
    pick.is_sure = is_sure;
    graph_.node(pick.node).is_blind = is_blind;
  }
  return child;
}

// An option that has led straight back is taken again, since it is as good as it was. If it never leads on, it is no
// win, and the search must not mistake it for one more chance.
int Search::node_beyond(uint64_t from, int option, bool is_sure) {
  constexpr int kMostTries = 200;
  for (int tries = is_sure ? 1 : kMostTries; tries > 0; --tries) {
    const uint64_t hash = position_hash();
    if (run_.status() != Status::Choosing || hash != from) return node_here(hash);
    if (tries > 1) run_.apply(option);
    if (run_.status() == Status::Faulted) return root_;
  }
  const int standstill = graph_.add_node();
  graph_.set_figures(standstill, {}, true);
  return standstill;
}

int Search::node_here(uint64_t hash) {
  if (run_.status() == Status::Over) {
    const int end = graph_.add_node();
    graph_.set_figures(end, rollouts_.figures_of(run_), true);
    return end;
  }
  // A position that the line has passed gets a second node, or its worth could rest on nothing but itself.
  int node = graph_.node_for(hash);
  while (is_on_path(node)) {
    node = graph_.node_for(hash = mix(hash + path_.size()));
    graph_.node(node).is_repeat = true;
  }
  return node;
}

// Of a pick after the first of a `choose together`. It depends on that player's own picks, and on no other's.
int Search::later_node(size_t first) {
  uint64_t hash = mix(mix(path_[first].node + runtime::kGoldenRatio) + run_.waiting_picks());
  for (const Step& pick : std::span(path_).subspan(first)) {
    if (graph_.node(pick.node).side == side_to_pick()) hash = mix(hash + pick.option + 1);
  }
  return graph_.node_for(hash);
}

void Search::open(int node) {
  const std::span<SearchGraph::Edge> edges = graph_.open(node, run_.option_count(), side_to_pick());
  for (int option = 0; SearchGraph::Edge & edge : edges) edge.habit = Habits::key_of(run_, option++);
  if (policy_ < 0 || edges.size() == 1) return;
  // A policy may pick at random. Later picks of a `choose together` have been seeded with the first.
  if (run_.waiting_picks() == 0) run_.reseed(mix(graph_.node(node).salt));
  const int advised = run_.advise(policy_);
  for (int option = 0; SearchGraph::Edge & edge : edges) edge.defies_policy = advised >= 0 && option++ != advised;
}

// Adds a step to the path. `first` is where the picks of this `choose` begin in it.
int Search::pick_at(int node, size_t first) {
  if (graph_.node(node).edge_count == 0) open(node);
  const int option = first == 0 && side_to_pick() == sides_.own ? own_pick(node) : free_pick(node);
  path_.push_back({node, option});
  return option;
}

int Search::free_pick(int node) {
  const SearchGraph::Node& at = graph_.node(node);
  if (at.edge_count == 1) return 0;
  if (at.is_amid_batch() && graph_.edges(node)[at.last_option].unknown > 0) return at.last_option;
  if (at.visits == 0 && policy_ >= 0) {
    const std::span<const SearchGraph::Edge> edges = graph_.edges(node);
    return static_cast<int>(std::ranges::find(edges, false, &SearchGraph::Edge::defies_policy) - edges.begin());
  }
  if (at.visits == 0) return rollouts_.habits().pick(run_, at.side, roll());
  return option_to_try(graph_, node, rollouts_.habits(), rollouts_.spread(at.side), at.is_blind ? roll() : 0);
}

// At the `choose` that is to be judged.
int Search::own_pick(int node) {
  const size_t made =
      std::ranges::count(path_, sides_.own, [&](const Step& pick) { return graph_.node(pick.node).side; });
  if (made < own_picks_.size()) return own_picks_[made];
  if (made > own_picks_.size()) return free_pick(node);
  asked_ = node;
  const std::span<const SearchGraph::Edge> edges = graph_.edges(node);
  const auto rarest = std::ranges::min_element(edges, {}, &SearchGraph::Edge::visits);
  return rarest->visits < least_visits_ ? static_cast<int>(rarest - edges.begin()) : free_pick(node);
}

}  // namespace spar::agents
