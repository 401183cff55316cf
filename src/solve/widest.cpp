#include "solve/widest.h"

#include <algorithm>
#include <queue>

namespace spar::solve {

WidestPaths::WidestPaths(const Members& members)
    : places_(members.count), widths_(members.count), last_into_(members.count, kNoLink) {
  for (uint32_t at = 0; at < members.count; ++at) places_[at] = {members[at], at};
  std::ranges::sort(places_);
}

void WidestPaths::link(uint32_t from, NodeId to, uint64_t width) {
  const auto member = std::ranges::lower_bound(places_, std::pair(to, uint32_t{0}));
  if (member == places_.end() || member->first != to) {
    widths_[from] = std::max(widths_[from], width);
    return;
  }
  links_.push_back({from, last_into_[member->second]});
  last_into_[member->second] = links_.size() - 1;
}

// Dijkstra's method, backwards from the ways out.
std::vector<uint64_t> WidestPaths::widths(Callback<uint64_t(uint32_t place)> width_of) {
  using Reached = std::pair<uint64_t, uint32_t>;
  std::priority_queue<Reached, std::deque<Reached>> open;
  for (uint32_t at = 0; at < widths_.size(); ++at) {
    widths_[at] = std::min(widths_[at], width_of(at));
    if (widths_[at] > 0) open.emplace(widths_[at], at);
  }
  while (!open.empty()) {
    const auto [width, at] = open.top();
    open.pop();
    if (width < widths_[at]) continue;
    for (uint32_t link = last_into_[at]; link != kNoLink; link = links_[link].next) {
      const uint32_t from = links_[link].from;
      const uint64_t through = std::min(width, width_of(from));
      if (through <= widths_[from]) continue;
      widths_[from] = through;
      open.emplace(through, from);
    }
  }
  return std::move(widths_);
}

}  // namespace spar::solve
