// Explores an expression's rolls, the likeliest first, and decides how much of that the answer takes in.
#include "solve/odds.h"

#include <algorithm>

#include "solve/odds_figures.h"
#include "solve/odds_flow.h"

namespace spar::solve {
namespace {

using Limit = Odds::Limit;

Limit limit_of(Shortage shortage) {
  if (shortage == Shortage::Interrupted) return Limit::Interrupted;
  return shortage == Shortage::Time ? Limit::Time : Limit::Memory;
}

class OddsSearch {
 public:
  OddsSearch(const game::Engine& engine, const runtime::Moment& root, const Budget& budget)
      : budget_(budget),
        results_(engine.image().schema),
        graph_(engine, root, [this](const runtime::Run& run) { return note_result(run); }) {
    graph_.end_at_faults();
    graph_.split_series();
  }

  Odds run() {
    explore();
    Odds odds = settle();
    if (!odds.fault && certain_fault_) odds.fault = {*certain_fault_};
    if (!odds.unresolved.is_zero()) odds.limit = limit_ == Limit::None ? Limit::Negligible : limit_;
    odds.states = graph_.size();
    odds.seconds = clock_.seconds();
    return odds;
  }

 private:
  static constexpr uint32_t kNever = UINT32_MAX;
  // How far to go on when there is an answer already, but going on may make it exact.
  static constexpr int64_t kSpareTries = 50'000;

  struct Waiting {
    double chance = 0;
    NodeId node = 0;

    bool operator<(const Waiting& other) const {
      return chance != other.chance ? chance < other.chance : node > other.node;
    }
  };

  int64_t bytes() const {
    return graph_.bytes() + results_.bytes() + turns_.bytes() +
           static_cast<int64_t>(waiting_.capacity() * sizeof(Waiting));
  }

  // With the memory that is left, and a share of the time that is.
  Purse purse_for(double share) const {
    constexpr double kLeastSeconds = 0.01;
    Budget part = budget_;
    part.bytes -= bytes();
    if (budget_.seconds > 0) part.seconds = std::max(kLeastSeconds, share * (budget_.seconds - clock_.seconds()));
    return Purse(part);
  }

  uint32_t note_result(const runtime::Run& run) {
    constexpr int64_t kTriesOfEndlessLoop = 2'000;
    if (run.status() != runtime::Status::Faulted) return results_.number_of(run);
    if (run.fault().code == "steps") tries_ += kTriesOfEndlessLoop;
    if (is_out_of_room(run.fault())) {
      if (enough_ != kNever) last_try_ = 0;
    } else if (!certain_fault_) {
      certain_fault_ = run.fault();
      last_try_ = tries_ + kSpareTries;
    }
    return results_.number_of(run);
  }

  void explore() {
    constexpr double kShareOfTime = 2.0 / 3;
    Purse purse(Budget{budget_.bytes / 2, budget_.seconds * kShareOfTime, budget_.states, budget_.interrupted});
    const auto may_grow = [&] {
      if (results_.size() > Odds::kMostValues) limit_ = Limit::Values;
      if (!purse.can_hold(graph_.size(), bytes())) limit_ = limit_of(purse.shortage());
      return limit_ == Limit::None && ++tries_ <= last_try_;
    };
    turns_.push_back(kNever);
    if (graph_.is_frontier(0)) waiting_.push_back({1, 0});
    for (uint32_t next_review = 1; !waiting_.empty();) {
      if (expanded_ == next_review && enough_ == kNever) {
        if (!review(kShareOfTime)) break;
        next_review *= 2;
      }
      if (!expand_likeliest(may_grow)) break;
    }
    if ((!waiting_.empty() || last_try_ == 0) && enough_ != kNever && !certain_fault_) {
      expanded_ = enough_;
      if (limit_ != Limit::Interrupted) limit_ = Limit::None;
    }
  }

  bool expand_likeliest(Callback<bool()> may_grow) {
    const auto [chance, node] = waiting_.front();
    const NodeId first_new = graph_.size();
    const bool is_done = graph_.expand(node, may_grow) == Graph::Growth::Done;
    while (turns_.size() < graph_.size()) turns_.push_back(kNever);
    if (!is_done) return false;
    turns_[node] = expanded_++;
    std::ranges::pop_heap(waiting_, std::less());
    waiting_.pop_back();
    double total = 0;
    std::vector<double> weights(graph_.size() - first_new);
    for (uint32_t edge = 0; edge < graph_.degree(node); ++edge) {
      const auto weight = static_cast<double>(graph_.weight(node, edge));
      total += weight;
      if (const NodeId child = graph_.child(node, edge); child >= first_new) weights[child - first_new] += weight;
    }
    for (NodeId child = first_new; child < graph_.size(); ++child) {
      if (!graph_.is_frontier(child)) continue;
      waiting_.push_back({chance * weights[child - first_new] / total, child});
      std::ranges::push_heap(waiting_, std::less());
    }
    return true;
  }

  // A waiting stop has the chance of the first way found to it, until this counts them all.
  bool review(double share_of_time) {
    Purse purse = purse_for(share_of_time);
    const auto flow = rough_flow(graph_, [&](NodeId node) { return turns_[node] != kNever; }, purse);
    if (!flow) {
      limit_ = limit_of(purse.shortage());
      return false;
    }
    double unresolved = 0;
    for (Waiting& stop : waiting_) unresolved += stop.chance = flow->at[stop.node];
    std::ranges::make_heap(waiting_, std::less());
    // Only going on can tell a long tail from an endless one. If it finds no end, the answer is the shorter one of now.
    if (unresolved < Odds::kNegligible) {
      enough_ = expanded_;
      last_try_ = std::min(last_try_, (2 * tries_) + kSpareTries);
    }
    return true;
  }

  // From the stops that were expanded first.
  std::optional<Odds> figures(uint32_t stops, double share_of_time) {
    constexpr double kSecondsAfterInterrupt = 1;
    if (limit_ == Limit::Interrupted && budget_.interrupted != nullptr) {
      budget_.interrupted = nullptr;
      budget_.seconds = clock_.seconds() + kSecondsAfterInterrupt;
    }
    Purse purse = purse_for(share_of_time);
    std::optional<Odds> odds = figures_of(graph_, results_, [&](NodeId node) { return turns_[node] < stops; }, purse);
    if (!odds && limit_ != Limit::Interrupted) limit_ = limit_of(purse.shortage());
    return odds;
  }

  // Fractions can outgrow the budget though the graph did not. Then fewer stops give an answer with more left open.
  Odds settle() {
    constexpr double kShareOfTime = 0.75;
    Odds best{.unresolved = {"1", 1}};
    const bool is_complete = waiting_.empty();
    if (results_.size() == 0 && !is_complete && enough_ == kNever) return best;
    if (std::optional<Odds> whole = is_complete ? figures(expanded_, kShareOfTime) : std::nullopt)
      return std::move(*whole);
    for (uint32_t stops = 1;; stops *= 2) {
      const bool was_interrupted = limit_ == Limit::Interrupted;
      std::optional<Odds> part = figures(std::min(stops, expanded_), 1);
      if (part) best = std::move(*part);
      const bool may_go_on = part || (!was_interrupted && limit_ == Limit::Interrupted && best.values.empty());
      if (stops >= expanded_ || !may_go_on) return best;
    }
  }

  Budget budget_;
  Stopwatch clock_;
  Results results_;
  std::optional<Diagnostic> certain_fault_;  // One that is an error however unlikely it is.
  int64_t tries_ = 0;                        // Results of rolls.
  int64_t last_try_ = INT64_MAX;
  uint32_t expanded_ = 0;
  uint32_t enough_ = kNever;  // So many stops leave next to nothing unresolved.
  Limit limit_ = Limit::None;
  Paged<uint32_t> turns_;         // By node: how many were expanded before it.
  std::vector<Waiting> waiting_;  // The frontier, as a heap.
  Graph graph_;                   // Last, since it may call note_result() at once.
};

}  // namespace

Odds odds_of(const game::Engine& engine, const Budget& budget) {
  runtime::Run run(engine.image(), engine.backend(), 0, kBetweenStops);
  run.start(1);
  if (run.status() == runtime::Status::Faulted) return {.fault = Odds::Fault{run.fault(), {"1", 1}}};
  runtime::Moment start;
  run.save(start);
  return OddsSearch(engine, start, budget).run();
}

}  // namespace spar::solve
