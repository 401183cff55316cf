// Orders a directed graph, such as who calls whom.
#pragma once

#include <vector>

namespace spar {

using Graph = std::vector<std::vector<int>>;

// Nodes that can all reach each other.
struct Component {
  std::vector<int> nodes;
  bool cyclic = false;
};

// Each component comes after all that it points to.
std::vector<Component> components(const Graph& graph);
std::vector<bool> reachable(const Graph& graph, const std::vector<int>& roots);

}  // namespace spar
