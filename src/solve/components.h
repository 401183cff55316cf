// Finds the parts of a graph within which play can go round, without recursion and in little room.
#pragma once

#include "solve/graph.h"

namespace spar::solve {

// Nodes in an order in which each strongly connected component is one run, after all those that it leads to.
struct Components {
  Paged<NodeId> nodes;
  std::vector<bool> ends;  // By place in `nodes`: whether a component ends there.

  // The most that finding them takes for each node of the graph.
  static constexpr int kBytesPerNode = 25;
};

// One component.
struct Members {
  const Paged<NodeId>& nodes;
  uint32_t first = 0;
  uint32_t count = 0;

  NodeId operator[](uint32_t at) const { return nodes[first + at]; }
};

// Of what `roots` reach. It does not enter a node for which `enters` is false, and leaves that out.
Components components_of(const Graph& graph, Callback<bool(NodeId)> enters, const std::vector<NodeId>& roots = {0});

}  // namespace spar::solve
