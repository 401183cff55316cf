// For each node of a component, the way out of it whose narrowest place is widest.
#pragma once

#include <deque>

#include "solve/components.h"

namespace spar::solve {

class WidestPaths {
 public:
  static int64_t bytes_for(int64_t nodes, int64_t links) { return (nodes * 56) + (links * 8); }

  explicit WidestPaths(const Members& members);

  // From a member, by its place. `width` counts if `to` lies outside.
  void link(uint32_t from, NodeId to, uint64_t width);
  // By place. 0 where there is no way out.
  std::vector<uint64_t> widths(Callback<uint64_t(uint32_t place)> width_of);

 private:
  static constexpr uint32_t kNoLink = UINT32_MAX;
  struct Link {
    uint32_t from = 0;
    uint32_t next = kNoLink;  // Into the same member.
  };

  std::vector<std::pair<NodeId, uint32_t>> places_;  // Sorted.
  std::vector<uint64_t> widths_;
  std::vector<uint32_t> last_into_;
  std::deque<Link> links_;
};

}  // namespace spar::solve
