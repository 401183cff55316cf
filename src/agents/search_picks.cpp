#include "agents/search_picks.h"

#include <algorithm>
#include <cmath>

namespace spar::agents {
namespace {

// In spreads: how far behind the best an option is when it is tried half as often, at first and in the end.
constexpr float kFirstSlack = 1.0F;
constexpr float kLastSlack = 3.0F;
// Added to the weight of every habit, so that the search tries what its rollouts shun.
constexpr float kOpenMind = 0.5F;
// In place of both. The option that the rollouts' policy takes has three times this.
constexpr float kWeightAgainstPolicy = 0.5F;
// The standard errors by which an option is marked down before it is played.
constexpr float kCaution = 1.0F;
// Likewise, for each time that it has led back here. Putting off a roll can look better than making it, for ever.
constexpr float kBoredom = 0.5F;
// With this chance to win or more, how far a loss would get is of no account.
constexpr float kFairChance = 0.1F;
// Of the visits to the most tried option. In a mixed strategy, an option with fewer was only being explored.
constexpr float kLeastMixed = 0.15F;

using Edges = std::span<const SearchGraph::Edge>;

template <typename Weigh>
int draw_option(Edges edges, uint64_t roll, Weigh weigh) {
  float total = 0;
  for (const SearchGraph::Edge& edge : edges) total += weigh(edge);
  float left = share_of(roll) * total;
  int drawn = 0;
  for (int i = 0; i < std::ssize(edges) && left >= 0; ++i) {
    const float weight = weigh(edges[i]);
    drawn = weight > 0 ? i : drawn;
    left -= weight;
  }
  return drawn;
}

template <typename Rate>
int highest_option(Edges edges, Rate rate) {
  int best = 0;
  float highest = rate(edges[0]);
  for (int i = 1; i < std::ssize(edges); ++i) {
    const float rating = rate(edges[i]);
    best = rating > highest ? i : best;
    highest = std::max(rating, highest);
  }
  return best;
}

}  // namespace

// Visits go in proportion to an option's habit and to what is unknown of it, and against how far it is behind.
int option_to_try(const SearchGraph& graph, int node, const Habits& habits, float spread, uint64_t roll) {
  const SearchGraph::Node& at = graph.node(node);
  const Edges edges = graph.edges(node);
  const float untried = graph.figures(node)[kFirstScore + at.side];
  // An untried option's own score is 0. A branch here would be mispredicted half of the time.
  const auto score_of = [&](const SearchGraph::Edge& edge) {
    return edge.score + (untried * static_cast<float>(edge.visits == 0));
  };
  float top = 0;
  for (const SearchGraph::Edge& edge : edges) {
    __builtin_prefetch(graph.figures(edge.child));
    top = std::max(top, score_of(edge));
  }
  const float slack = spread * kFirstSlack / std::sqrt(static_cast<float>(at.visits));
  // Sides that pick at the same time draw lots, or they would fall into step and each learn the other's pick.
  if (at.is_blind)
    return draw_option(edges, roll, [&](const SearchGraph::Edge& edge) { return 1 / (top - score_of(edge) + slack); });
  const float ceiling = top + slack + (spread * kLastSlack);
  return highest_option(edges, [&](const SearchGraph::Edge& edge) {
    return (edge.defies_policy ? kWeightAgainstPolicy : habits.weight(edge.habit) + kOpenMind) * edge.unknown *
           edge.unknown / (static_cast<float>(edge.visits + 1) * (ceiling - score_of(edge)));
  });
}

int mixed_option(const SearchGraph& graph, int node, uint64_t roll) {
  const Edges edges = graph.edges(node);
  const float least = kLeastMixed * static_cast<float>(std::ranges::max(edges, {}, &SearchGraph::Edge::visits).visits);
  return draw_option(edges, roll, [&](const SearchGraph::Edge& edge) {
    const auto visits = static_cast<float>(edge.visits);
    return visits >= least ? visits : 0;
  });
}

int surest_option(const SearchGraph& graph, int node, float spread, std::span<const int> taken) {
  const Edges edges = graph.edges(node);
  const int score = kFirstScore + graph.node(node).side;
  const float despair = std::max(0.0F, 1 - (graph.figures(node)[kOwnWorth] / kFairChance));
  const float boredom = kBoredom * spread / std::sqrt(static_cast<float>(graph.node(node).visits));
  return highest_option(edges, [&](const SearchGraph::Edge& edge) {
    if (edge.visits == 0) return -1e9F;
    const float* const child = graph.figures(edge.child);
    const float worth = child[kOwnWorth] + (despair * (child[score] - child[kOwnWorth]));
    const float error = spread * std::sqrt(child[kUnknown] / static_cast<float>(edge.visits));
    const auto repeats = static_cast<float>(taken.empty() ? 0 : taken[&edge - edges.data()]);
    return worth - ((kCaution + edge.suspicion()) * error) - std::min(boredom * repeats, worth / 2);
  });
}

}  // namespace spar::agents
