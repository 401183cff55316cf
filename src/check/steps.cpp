// Decides which loops and calls count towards the step limit. Counting them all would be slow, so work that is small
// and bounded goes free. This runs before any optimisation, so every build of a game counts alike.
#include <algorithm>

#include "check/checker.h"

namespace spar::check {
namespace {

constexpr int64_t kFreeWork = 1000;

class Meter {
 public:
  explicit Meter(Game& game) : game_(game), costs_(game.functions.size(), 1) {}

  void measure(int index, const std::vector<int>& callees) {
    Function& function = game_.functions[index];
    int64_t work = 1 + cost(function.body);
    if (function.purpose == Purpose::RuleColumn) {
      for (const int callee : callees) work = std::max(work, costs_[callee]);
    }
    for (const Listener& listener : function.listeners) {
      const TypeRef owner = listener.trait >= 0 && listener.role < 0 ? game_.traits[listener.trait].owner : nullptr;
      work += costs_[listener.function] * (owner != nullptr ? owner->high : 1);
    }
    function.counts_steps = function.recursive || work > kFreeWork;
    costs_[index] = function.counts_steps ? 1 : work;
  }

  // The most loop passes and calls that `node` can make between two counted steps.
  int64_t cost(Node& node) {
    if (node.op == Op::Option) return option_cost(node);
    int64_t first = 0;
    int64_t rest = 0;
    for (Node& kid : node.kids) (&kid == node.kids.data() ? first : rest) += cost(kid);
    switch (node.op) {
      case Op::Call: return first + rest + costs_[node.index];
      case Op::Loop: return repeated(node, 0, first + rest);
      case Op::For:
      case Op::Generator: return first + repeated(node, trip_bound(node[0]), rest);
      case Op::Any:
      case Op::All:
      case Op::Sum:
      case Op::Least:
      case Op::Most:
      case Op::Shuffle: return first + (node[0].op == Op::Generator ? 0 : repeated(node, trip_bound(node[0]), 0));
      case Op::Dice: return repeated(node, node[0].number.num, 0);
      default: return first + rest;
    }
  }

 private:
  static int64_t repeated(Node& loop, int64_t trips, int64_t each) {
    loop.counts_steps = trips == 0 || trips > kFreeWork || trips * (each + 1) > kFreeWork;
    return loop.counts_steps ? each + 1 : trips * (each + 1);
  }

  int64_t option_cost(Node& option) {
    int64_t listing = cost(option.kids[0]);
    for (size_t i = option.kids.size(); i-- > 2;) {
      Node& argument = option.kids[i];
      listing = cost(argument) + repeated(argument, trip_bound(argument[0]), listing);
    }
    return listing + cost(option.kids[1]);
  }

  Game& game_;
  std::vector<int64_t> costs_;
};

}  // namespace

void place_step_counts(Game& game) {
  const Graph graph = call_graph(game);
  Meter meter(game);
  for (const Component& component : components(graph)) {
    for (const int function : component.nodes) meter.measure(function, graph[function]);
  }
  for (Variable& variable : game.state) meter.cost(variable.start);
}

}  // namespace spar::check
