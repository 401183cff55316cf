// Monte Carlo search of a graph of positions. docs/search.md describes the method.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cmath>

#include "agents/bot.h"
#include "agents/rollouts.h"
#include "agents/search_graph.h"
#include "runtime/seed.h"

namespace spar::agents {
namespace {

using runtime::mix;
using runtime::Status;

constexpr float kCuriosity = 1.0F;
constexpr float kRootCuriosity = 2.0F;
// The part of the curiosity that goes to all options alike, whatever the habits say.
constexpr float kOpenMind = 0.3F;
constexpr float kFirstPlay = 0.0F;
constexpr float kCaution = 1.0F;
constexpr float kSharedLuck = 1.0F;
constexpr float kSharedRollouts = 1.0F;
constexpr int kLongestLine = 2000;
constexpr int64_t kGraphBytes = int64_t{64} << 20;

class MctsBot final : public Bot {
 public:
  MctsBot(std::unique_ptr<game::Engine> engine, const game::Seats& seats, int player, const BotSettings& settings)
      : engine(std::move(engine)),
        sides(seats, model().image().schema),
        seat(seats[player]),
        player(player),
        interrupted(settings.budget.interrupted) {}

  const game::Engine& model() const override { return *engine; }
  std::unique_ptr<Agent> new_agent() const override;

  std::unique_ptr<game::Engine> engine;
  Sides sides;
  game::Seat seat;
  int player;
  const std::atomic<bool>* interrupted;
};

class MctsAgent final : public Agent {
 public:
  explicit MctsAgent(const MctsBot& bot)
      : bot_(bot),
        run_(bot.model().image(), bot.model().backend(), 0),
        graph_(bot.sides.worths.back()),
        rollouts_(bot.model().image().schema, bot.sides, bot.seat.policy != check::kRandomPolicy) {}

  void forget() override {
    graph_.clear();
    rollouts_.forget();
  }

  Judgement judge(const Situation& situation, uint64_t seed, bool with_worths) override {
    if (situation.option_count == 1 && !with_worths) return {};
    begin(situation, seed);
    const int iterations = std::max(bot_.seat.iterations, with_worths ? situation.option_count : 1);
    least_visits_ = with_worths ? std::max(1, iterations / (2 * situation.option_count)) : 0;
    for (int done = 0; done < iterations; ++done) {
      if (done % 256 == 0) run_.use(bot_.model().backend());
      if (!walk()) return {.fault = run_.fault()};
      if (bot_.interrupted != nullptr && *bot_.interrupted) break;
      if (graph_.bytes() > kGraphBytes) break;
    }
    return conclude(with_worths);
  }

 private:
  static constexpr int kNone = SearchGraph::kNone;

  // One pick of a walk. Those of one `choose together` have the same child.
  struct Step {
    int node = 0;
    int edge = 0;
    int child = kNone;
    bool is_sure = false;
  };

  uint64_t roll() { return mix(dice_ += runtime::kGoldenRatio); }
  uint64_t position_hash() const { return XXH3_64bits(run_.position().data(), run_.position().size_bytes()); }

  // Changes whenever a stream is drawn from.
  uint64_t streams_mark() const {
    const ir::Schema& schema = bot_.model().image().schema;
    const auto streams = static_cast<int>(1 + schema.players.size() + schema.streams.size());
    uint64_t mark = 0;
    for (int word = 0; word < streams * ir::slot::kStreamWords; ++word) mark += run_.ledger(ir::slot::kStreams + word);
    return mark;
  }

  void begin(const Situation& situation, uint64_t seed) {
    if (graph_.bytes() > kGraphBytes / 2) graph_.clear();
    dice_ = mix(seed);
    own_picks_ = situation.own_picks;
    run_.load(situation.moment);
    for (int player = 0; player < std::ssize(bot_.sides.of_player); ++player)
      run_.hand_over(player, bot_.sides.of_player[player] < 0);
    run_.allow({.decisions = kLongestLine});
    run_.save(start_);
    root_ = graph_.node_for(position_hash());
    if (graph_.node(root_).walk == 0) graph_.node(root_).salt = roll();
    asked_ = kNone;
  }

  // One iteration: down the graph to a new position, on to the end, and back. False after a fault.
  bool walk() {
    run_.load(start_);
    path_.clear();
    walk_ = std::max(walk_ + 1, 1U);
    for (int node = root_;;) {
      graph_.node(node).walk = walk_;
      node = step_from(node);
      if (run_.status() == Status::Faulted) return false;
      if (run_.status() == Status::Over || graph_.node(node).walk == walk_) break;
      if (graph_.node(node).walk != 0) continue;
      graph_.node(node).walk = walk_;
      if (!rollouts_.play(run_, kSharedRollouts > 0 ? ~graph_.node(node).salt : roll())) return false;
      graph_.set_worths(node, rollouts_.worths());
      break;
    }
    for (size_t at = path_.size(); at-- > 0;) {
      const Step& step = path_[at];
      graph_.back_up(step.node, step.edge, step.child, step.is_sure, rollouts_.spread(graph_.node(step.node).side));
    }
    return true;
  }

  // Makes the picks of one `choose`, and gives the node that they lead to.
  int step_from(int node) {
    const size_t first = path_.size();
    const int option = pick_at(node, first);
    const SearchGraph::Edge edge = graph_.edge(path_.back().edge);
    if (edge.sure_child != kNone) {
      run_.apply(option);
      return path_.back().child = edge.sure_child;
    }
    const uint64_t luck =
        kSharedLuck > 0 ? mix(graph_.node(node).salt + (runtime::kGoldenRatio * (edge.visits + 1))) : roll();
    run_.reseed(luck);
    const uint64_t mark = streams_mark();
    run_.apply(option);
    while (run_.status() == Status::Choosing && run_.waiting_picks() > 0) run_.apply(pick_at(later_node(first), first));
    if (run_.status() == Status::Faulted) return kNone;

    const bool is_over = run_.status() == Status::Over;
    // A line that was cut for its length may go on when it is reached sooner.
    const bool is_cut = is_over && run_.outcome() + 1 == std::ssize(bot_.sides.worths);
    const bool is_sure = path_.size() == first + 1 && streams_mark() == mark && !is_cut && edge.visits == 0;
    const int child = is_over ? graph_.add_node() : graph_.node_for(position_hash());
    if (is_over) graph_.set_worths(child, rollouts_.worths_of(run_));
    if (graph_.node(child).walk == 0) graph_.node(child).salt = is_sure ? graph_.node(node).salt : luck;
    const std::span<Step> picks = std::span(path_).subspan(first);
    const bool is_blind = std::ranges::any_of(
        picks, [&](const Step& pick) { return graph_.node(pick.node).side != graph_.node(node).side; });
    for (Step& pick : picks) {
      pick.child = child;
      pick.is_sure = is_sure;
      graph_.node(pick.node).is_blind = is_blind;
    }
    return child;
  }

  // Of a pick after the first of a `choose together`. It depends on that player's own picks, and on no other's.
  int later_node(size_t first) {
    uint64_t hash = mix(mix(path_[first].node + runtime::kGoldenRatio) + run_.waiting_picks());
    for (const Step& pick : std::span(path_).subspan(first)) {
      if (graph_.node(pick.node).side == bot_.sides.of_player[run_.player()]) hash = mix(hash + pick.edge);
    }
    return graph_.node_for(hash);
  }

  // Adds a step to the path. `first` is where the picks of this `choose` begin in it.
  int pick_at(int node, size_t first) {
    if (graph_.node(node).first_edge == kNone)
      graph_.open(node, run_, rollouts_.habits(), bot_.sides.of_player[run_.player()]);
    const int option = first == 0 && run_.player() == bot_.player ? own_pick(node) : most_promising(node, kCuriosity);
    path_.push_back({node, graph_.node(node).first_edge + option});
    return option;
  }

  // At the `choose` that is to be judged.
  int own_pick(int node) {
    const size_t made = std::ranges::count(path_, graph_.node(node).side,
                                           [&](const Step& pick) { return graph_.node(pick.node).side; });
    if (made < own_picks_.size()) return own_picks_[made];
    if (made > own_picks_.size()) return most_promising(node, kCuriosity);
    asked_ = node;
    const std::span<const SearchGraph::Edge> edges = graph_.edges(graph_.node(node));
    const auto rarest = std::ranges::min_element(edges, {}, &SearchGraph::Edge::visits);
    return rarest->visits < least_visits_ ? static_cast<int>(rarest - edges.begin())
                                          : most_promising(node, kRootCuriosity);
  }

  int most_promising(int index, float curiosity) {
    const SearchGraph::Node& node = graph_.node(index);
    if (node.edge_count == 1) return 0;
    const std::span<const SearchGraph::Edge> edges = graph_.edges(node);
    float total = 0;
    for (const SearchGraph::Edge& edge : edges) total += rollouts_.habits().weight(edge.habit);
    const float reach = curiosity * rollouts_.spread(node.side) * std::sqrt(static_cast<float>(node.visits + 1));
    const float by_habit = reach * (1 - kOpenMind) / total;
    const float for_all = reach * kOpenMind / static_cast<float>(node.edge_count);
    const float untried = graph_.worth(index, node.side) + (kFirstPlay * rollouts_.spread(node.side));
    int best = 0;
    float highest = -1e9F;
    for (int i = 0; i < node.edge_count; ++i) {
      float bonus =
          (for_all + (by_habit * rollouts_.habits().weight(edges[i].habit))) / static_cast<float>(edges[i].visits + 1);
      // Sides that pick at the same time would otherwise fall into step, and each learn the other's pick.
      if (node.is_blind) bonus *= static_cast<float>(roll() >> 40) * 0x1p-23F;
      const float promise = bonus + (edges[i].visits > 0 ? graph_.edge_worth(node.first_edge + i, node.side) : untried);
      best = promise > highest ? i : best;
      highest = std::max(promise, highest);
    }
    return best;
  }

  Judgement conclude(bool with_worths) {
    const SearchGraph::Node& node = graph_.node(asked_);
    const std::span<const SearchGraph::Edge> edges = graph_.edges(node);
    Judgement judgement;
    float highest = -1e9F;
    for (int i = 0; i < node.edge_count; ++i) {
      const float worth =
          edges[i].visits > 0 ? graph_.edge_worth(node.first_edge + i, node.side) : graph_.worth(asked_, node.side);
      if (with_worths) judgement.worths.push_back(worth);
      if (edges[i].visits == 0) continue;
      const float bound =
          worth - (kCaution * rollouts_.spread(node.side) / std::sqrt(static_cast<float>(edges[i].visits)));
      judgement.option = bound > highest ? i : judgement.option;
      highest = std::max(bound, highest);
    }
    return judgement;
  }

  const MctsBot& bot_;
  runtime::Run run_;
  SearchGraph graph_;
  Rollouts rollouts_;
  runtime::Moment start_;
  std::vector<int> own_picks_;
  std::vector<Step> path_;
  uint64_t dice_ = 0;
  uint32_t walk_ = 0;
  int root_ = kNone;
  int asked_ = kNone;  // The node of the pick that is to be judged.
  int least_visits_ = 0;
};

std::unique_ptr<Agent> MctsBot::new_agent() const { return std::make_unique<MctsAgent>(*this); }

}  // namespace

std::unique_ptr<Bot> build_mcts(game::Game& game, const game::Seats& seats, int player, const BotSettings& settings) {
  lower::Plan plan{.model = true};
  for (const game::Seat& seat : seats) plan.seats.push_back(seat.is_scripted() ? seat.policy : seats[player].policy);
  std::unique_ptr<game::Engine> engine = game::Engine::build(game, plan, settings.backend, settings.budget.interrupted);
  return engine ? std::make_unique<MctsBot>(std::move(engine), seats, player, settings) : nullptr;
}

}  // namespace spar::agents
