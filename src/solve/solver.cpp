#include "solve/solver.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace spar::solve {
namespace {

// Well within Bounds::kExact, so that twelve digits can be shown.
constexpr Level kAim = kWhole >> 42;
constexpr int64_t kFewestSweeps = 64;
constexpr int64_t kMostSweeps = int64_t{1} << 26;

runtime::Moment moment_of(const runtime::Run& run) {
  runtime::Moment moment;
  run.save(moment);
  return moment;
}

Bounds bounds_of(const Levels& levels) {
  auto low = static_cast<double>(levels.low);
  auto high = static_cast<double>(levels.high);
  if (static_cast<Level>(low) > levels.low) low = std::nextafter(low, 0);
  if (static_cast<Level>(high) < levels.high) high = std::nextafter(high, 2 * high);
  return {low / kWhole, high / kWhole};
}

// For each node, the one before it on a shortest way from the roots.
std::vector<NodeId> parents_in(const Graph& graph, const std::vector<NodeId>& roots) {
  std::vector<NodeId> parents(graph.size(), kNoNode);
  std::deque<NodeId> open(roots.begin(), roots.end());
  for (const NodeId root : roots) parents[root] = root;
  for (; !open.empty(); open.pop_front()) {
    for (uint32_t edge = 0; edge < graph.degree(open.front()); ++edge) {
      const NodeId child = graph.child(open.front(), edge);
      if (parents[child] != kNoNode) continue;
      parents[child] = open.front();
      open.push_back(child);
    }
  }
  return parents;
}

std::vector<NodeId> roots_with(NodeId focus) { return {0, focus == kNoNode ? 0 : focus}; }

}  // namespace

Solver::Solver(const Problem& problem, const runtime::Run& root)
    : problem_(problem),
      graph_(*problem.model, moment_of(root), [](const runtime::Run& run) { return run.outcome(); }),
      worths_(graph_, problem) {
  worths_.note_new_nodes();
}

void Solver::focus_on(const runtime::Run& choice) {
  focus_ = graph_.add(choice.position(), choice.player());
  worths_.note_new_nodes();
}

// With room for a round's work, and for what the allocator wastes.
int64_t Solver::bytes() const {
  const int64_t used = graph_.bytes() + worths_.bytes() + (int64_t{graph_.size()} * Components::kBytesPerNode);
  return used + (used / 32);
}

bool Solver::is_finished() const {
  if (focus_ != kNoNode && graph_.is_frontier(focus_)) return false;
  for (uint32_t edge = 0; focus_ != kNoNode && edge < graph_.degree(focus_); ++edge) {
    if (worths_[graph_.child(focus_, edge)].gap() > kAim) return false;
  }
  return worths_[0].gap() <= kAim;
}

Solution Solver::solve(const Budget& budget, Callback<void(const Solution&)> progress) {
  Purse purse(budget);
  Frontier frontier(graph_, worths_, focus_);
  const auto so_far = [&] {
    return Solution{.worth = bounds_of(worths_[0]), .states = graph_.size(), .seconds = purse.seconds()};
  };
  const auto is_open = [&](NodeId node) {
    return graph_.degree(node) > 0 && (node == focus_ || !worths_[node].is_settled());
  };
  for (int64_t sweeps = kFewestSweeps; sweeps <= kMostSweeps;) {
    const double start = purse.seconds();
    bool may_tighten = false;
    {
      const Components components = components_of(graph_, is_open, roots_with(focus_));
      const int64_t unused_room = int64_t{graph_.size()} * Components::kBytesPerNode / 2;
      may_tighten =
          worths_.tighten(components, {sweeps, budget.bytes - bytes() - frontier.bytes() + unused_room}, purse);
      if (is_finished() || purse.is_out_of_time()) break;
      if (purse.shortage() == Shortage::None) frontier.survey(components);
    }
    const uint32_t edges = graph_.edge_count();
    const double seconds_per_state = sweeps == kFewestSweeps ? (purse.seconds() - start) / graph_.size() : 0;
    if (std::optional<Diagnostic> fault = grow(frontier, purse, seconds_per_state, [&] { progress(so_far()); }))
      return {.fault = std::move(fault)};
    if (graph_.edge_count() > edges) continue;
    // With the budget spent, slow cycles have little to add.
    if (!may_tighten || (purse.shortage() != Shortage::None && sweeps > kFewestSweeps)) break;
    sweeps *= 4;
  }
  Solution solution = so_far();
  solution.shortage = is_finished() ? Shortage::None : purse.shortage();
  if (focus_ != kNoNode) {
    solution.chooser = graph_.player(focus_);
    solution.options = weigh_options();
  }
  return solution;
}

// By half, so that all the rounds together cost little more than the last.
std::optional<Diagnostic> Solver::grow(Frontier& frontier, Purse& purse, double seconds_per_state,
                                       Callback<void()> tick) {
  constexpr uint32_t kLeastGrowth = 256;
  constexpr uint32_t kExpansionsBetweenTicks = 1 << 15;
  const int64_t goal = int64_t{graph_.size()} + std::max(kLeastGrowth, graph_.size() / 2);
  const auto may_grow = [&] {
    worths_.note_new_nodes();
    return purse.can_hold(graph_.size(), bytes() + frontier.bytes());
  };
  for (uint32_t expansions = 0; graph_.size() < goal && purse.shortage() == Shortage::None; ++expansions) {
    if (expansions % kExpansionsBetweenTicks == 0) tick();
    const NodeId node = frontier.take();
    if (node == kNoNode) break;
    purse.set_aside(seconds_per_state * graph_.size());
    const Graph::Growth growth = graph_.expand(node, may_grow);
    worths_.note_new_nodes();
    if (growth == Graph::Growth::Faulted) return fault_after(node);
    if (growth == Graph::Growth::Refused) break;
    const bool is_advised = problem_.adviser >= 0 && graph_.kind(node) == Graph::Kind::Choice;
    worths_.note_expansion(node, is_advised ? std::max(0, graph_.advise(problem_.adviser)) : 0);
    frontier.pass_on(node);
  }
  return std::nullopt;
}

Diagnostic Solver::fault_after(NodeId node) {
  constexpr size_t kMostShown = 12;
  Diagnostic fault = graph_.fault();
  const std::vector<NodeId> parents = parents_in(graph_, roots_with(focus_));
  Names labels;
  for (uint32_t edge = graph_.faulty_option(); labels.size() <= kMostShown;) {
    if (graph_.kind(node) == Graph::Kind::Choice) labels.push_back(graph_.visit(node).label(static_cast<int>(edge)));
    if (parents[node] == node) break;
    const NodeId child = std::exchange(node, parents[node]);
    for (edge = 0; graph_.child(node, edge) != child;) ++edge;
  }
  if (labels.size() > kMostShown) labels.back() = "…";
  std::ranges::reverse(labels);
  fault.notes.push_back({{},
                         labels.empty() ? "the solver found that play can come to this"
                                        : "the solver came to this by the choices " + join(labels, ", ")});
  return fault;
}

std::vector<OptionWorth> Solver::weigh_options() {
  const runtime::Run& run = graph_.visit(focus_);
  std::vector<OptionWorth> options(run.option_count());
  for (uint32_t at = 0; at < options.size(); ++at) {
    options[at].label = run.label(static_cast<int>(at));
    if (at < graph_.degree(focus_)) options[at].worth = bounds_of(worths_[graph_.child(focus_, at)]);
  }
  const bool wants_less = worths_.is_opposed(focus_);
  for (OptionWorth& option : options) {
    option.is_best = std::ranges::all_of(options, [&](const OptionWorth& other) {
      const double most_lost = wants_less ? option.worth.high - other.worth.low : other.worth.high - option.worth.low;
      return &other == &option || most_lost < Bounds::kExact;
    });
  }
  return options;
}

std::optional<int> Solver::best_option(std::span<const int32_t> position) const {
  constexpr Level kAllButKnown = kWhole >> 20;
  const NodeId node = graph_.find(position);
  if (node == kNoNode || worths_[node].gap() > kAllButKnown) return std::nullopt;
  return worths_.best(node);
}

}  // namespace spar::solve
