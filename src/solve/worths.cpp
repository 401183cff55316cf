#include "solve/worths.h"

#include <algorithm>

#include "solve/widest.h"

namespace spar::solve {
namespace {

__extension__ using Wide = unsigned __int128;

Levels share_of(Wide low, Wide high, uint64_t total) {
  return {static_cast<Level>(low / total), static_cast<Level>((high + total - 1) / total)};
}

}  // namespace

void Worths::note_new_nodes() {
  for (NodeId node = levels_.size(); node < graph_.size(); ++node) {
    levels_.push_back({});
    best_.push_back(0);
    if (graph_.kind(node) != Graph::Kind::Ending) continue;
    const Fraction worth = problem_.model->image().schema.outcomes[graph_.ending(node)].worths[problem_.subject];
    levels_.back() = share_of(Wide{kWhole} * worth.num, Wide{kWhole} * worth.num, worth.den);
  }
}

void Worths::note_expansion(NodeId node, int favourite) {
  note_new_nodes();
  best_[node] = static_cast<uint16_t>(favourite);
  update(node);
}

// A result that leads straight back is as if it had not been rolled.
Levels Worths::of_roll(NodeId roll) const {
  Wide low = 0;
  Wide high = 0;
  uint64_t total = 0;
  for (uint32_t edge = 0; edge < graph_.degree(roll); ++edge) {
    if (graph_.child(roll, edge) == roll) continue;
    const Levels& child = levels_[graph_.child(roll, edge)];
    const uint64_t weight = graph_.weight(roll, edge);
    low += Wide{child.low} * weight;
    high += Wide{child.high} * weight;
    total += weight;
  }
  return share_of(low, high, std::max<uint64_t>(total, 1));
}

// The best option changes only when the bound rises, so it always leads on to where the worth came from.
Levels Worths::of_choice(NodeId choice) {
  if (is_opposed(choice)) {
    Levels least{kWhole, kWhole};
    for (uint32_t edge = 0; edge < graph_.degree(choice); ++edge) {
      const Levels& child = levels_[graph_.child(choice, edge)];
      least = {std::min(least.low, child.low), std::min(least.high, child.high)};
    }
    return least;
  }
  Levels most{std::max(levels_[choice].low, levels_[graph_.child(choice, best_[choice])].low), 0};
  for (uint32_t edge = 0; edge < graph_.degree(choice); ++edge) {
    const Levels& child = levels_[graph_.child(choice, edge)];
    if (child.low > most.low) best_[choice] = static_cast<uint16_t>(edge);
    most = {std::max(most.low, child.low), std::max(most.high, child.high)};
  }
  return most;
}

bool Worths::update(NodeId node) {
  const Levels found = graph_.kind(node) == Graph::Kind::Roll ? of_roll(node) : of_choice(node);
  Levels& known = levels_[node];
  const bool is_tighter = found.low > known.low || found.high < known.high;
  known = {std::max(known.low, found.low), std::min(known.high, found.high)};
  return is_tighter;
}

bool Worths::tighten(const Components& components, Effort effort, Purse& purse) {
  bool may_tighten = false;
  for (uint32_t first = 0, at = 0; at < components.nodes.size(); ++at) {
    if (!components.ends[at]) continue;
    const Members members{components.nodes, first, at + 1 - first};
    if (members.count == 1 && !graph_.leads_to_itself(members[0])) {
      update(members[0]);
    } else {
      may_tighten = tighten_cycle(members, effort, purse) || may_tighten;
    }
    first = at + 1;
  }
  return may_tighten;
}

bool Worths::tighten_cycle(const Members& members, Effort effort, Purse& purse) {
  constexpr int kSweepsBetweenDiscounts = 16;
  constexpr int kSweepsInAnyCase = 4;
  for (int64_t sweep = 0; sweep < effort.sweeps; ++sweep) {
    bool has_changed = false;
    bool is_settled = true;
    bool is_late = false;
    for (uint32_t at = 0; at < members.count; ++at) {
      has_changed = update(members[at]) || has_changed;
      is_settled = is_settled && levels_[members[at]].is_settled();
      is_late = purse.is_out_of_time();
    }
    if (is_settled) return false;
    if (!has_changed || sweep % kSweepsBetweenDiscounts == 0)
      has_changed = discount_stalling(members, effort.spare_bytes) || has_changed;
    if (!has_changed) return false;
    if (is_late && sweep >= kSweepsInAnyCase) break;
  }
  return true;
}

uint32_t Worths::most_feared(NodeId choice) const {
  uint32_t feared = 0;
  for (uint32_t edge = 1; edge < graph_.degree(choice); ++edge) {
    if (levels_[graph_.child(choice, edge)].low < levels_[graph_.child(choice, feared)].low) feared = edge;
  }
  return feared;
}

// Upper bounds in a cycle hold each other up, though to stay in it is worth nothing. A node's worth must come from
// outside, along nodes that are each worth as much, whichever one option an opponent is held to. The method is that
// of Phalakarn, Takisaka, Haas and Hasuo, "Widest paths and global propagation in bounded value iteration" (2020).
bool Worths::discount_stalling(const Members& members, int64_t spare_bytes) {
  int64_t edges = 0;
  for (uint32_t at = 0; at < members.count; ++at) edges += graph_.degree(members[at]);
  if (WidestPaths::bytes_for(members.count, edges) > spare_bytes) return false;

  WidestPaths paths(members);
  for (uint32_t at = 0; at < members.count; ++at) {
    const NodeId node = members[at];
    const bool is_held = graph_.kind(node) == Graph::Kind::Choice && is_opposed(node);
    const uint32_t first = is_held ? most_feared(node) : 0;
    for (uint32_t edge = first; edge < (is_held ? first + 1 : graph_.degree(node)); ++edge)
      paths.link(at, graph_.child(node, edge), levels_[graph_.child(node, edge)].high);
  }
  const std::vector<Level> widths = paths.widths([&](uint32_t at) { return levels_[members[at]].high; });
  bool has_changed = false;
  for (uint32_t at = 0; at < members.count; ++at)
    has_changed = std::exchange(levels_[members[at]].high, widths[at]) != widths[at] || has_changed;
  return has_changed;
}

}  // namespace spar::solve
