#include "solve/components.h"

#include <algorithm>

namespace spar::solve {

// Tarjan's method, with one number for each node, as in Pearce's form of it.
Components components_of(const Graph& graph, Callback<bool(NodeId)> enters, const std::vector<NodeId>& roots) {
  constexpr uint32_t kUnseen = 0;
  constexpr uint32_t kPlaced = UINT32_MAX;
  struct Call {
    NodeId node = 0;
    uint32_t edge = 0;
    uint32_t number = 0;
  };
  Components found;
  std::vector<uint32_t> earliest(graph.size(), kUnseen);  // The lowest number that a node is known to reach.
  Paged<Call> calls;
  Paged<NodeId> waiting;
  uint32_t seen = 0;
  const auto see = [&](NodeId node) {
    earliest[node] = enters(node) ? ++seen : kPlaced;
    if (earliest[node] != kPlaced) calls.push_back({node, 0, seen});
  };
  const auto place = [&](NodeId node, bool ends) {
    earliest[node] = kPlaced;
    found.nodes.push_back(node);
    found.ends.push_back(ends);
  };

  for (auto root = roots.begin(); !calls.empty() || root != roots.end();) {
    if (calls.empty()) {
      if (earliest[*root] == kUnseen) see(*root);
      ++root;
      continue;
    }
    Call& call = calls.back();
    if (call.edge < graph.degree(call.node)) {
      const NodeId child = graph.child(call.node, call.edge);
      if (earliest[child] == kUnseen) {
        see(child);
      } else {
        earliest[call.node] = std::min(earliest[call.node], earliest[child]);
        ++call.edge;
      }
      continue;
    }
    const Call done = calls.pop_back();
    if (earliest[done.node] < done.number) {
      waiting.push_back(done.node);
      continue;
    }
    // In the order that they were finished, which mostly puts a node after its children.
    uint32_t first = waiting.size();
    while (first > 0 && earliest[waiting[first - 1]] >= done.number) --first;
    for (uint32_t at = first; at < waiting.size(); ++at) place(waiting[at], false);
    waiting.truncate(first);
    place(done.node, true);
  }
  return found;
}

}  // namespace spar::solve
