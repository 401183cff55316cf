#include "base/graph.h"

#include <algorithm>

namespace spar {
namespace {

// Appends the unseen nodes that `root` leads to, each after those below it. It keeps its own stack, since a game
// may chain any number of rules.
void post_order(const Graph& graph, int root, std::vector<bool>& seen, std::vector<int>& order) {
  if (seen[root]) return;
  seen[root] = true;
  std::vector<std::pair<int, size_t>> path{{root, 0}};
  while (!path.empty()) {
    auto& [node, edge] = path.back();
    if (edge == graph[node].size()) {
      order.push_back(node);
      path.pop_back();
    } else if (const int next = graph[node][edge++]; !seen[next]) {
      seen[next] = true;
      path.emplace_back(next, 0);
    }
  }
}

}  // namespace

// Kosaraju's algorithm, with the passes swapped so that leaves come out first.
std::vector<Component> components(const Graph& graph) {
  Graph reversed(graph.size());
  for (int from = 0; from < std::ssize(graph); ++from) {
    for (const int to : graph[from]) reversed[to].push_back(from);
  }
  std::vector<bool> seen(graph.size());
  std::vector<int> order;
  for (int node = static_cast<int>(graph.size()) - 1; node >= 0; --node) post_order(reversed, node, seen, order);
  std::ranges::reverse(order);

  seen.assign(graph.size(), false);
  std::vector<Component> result;
  for (const int root : order) {
    if (seen[root]) continue;
    Component& component = result.emplace_back();
    post_order(graph, root, seen, component.nodes);
    component.cyclic = component.nodes.size() > 1 || std::ranges::count(graph[root], root) > 0;
  }
  return result;
}

std::vector<bool> reachable(const Graph& graph, const std::vector<int>& roots) {
  std::vector<bool> seen(graph.size());
  std::vector<int> order;
  for (const int root : roots) post_order(graph, root, seen, order);
  return seen;
}

}  // namespace spar
