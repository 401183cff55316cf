// Decides which loops and calls count towards the step limit. Counting them all would be slow, so work that is small
// and bounded goes free. This runs before any optimisation, so every build of a game counts alike.
#include <algorithm>

#include "check/checker.h"

namespace spar::check {
namespace {

constexpr int64_t kFreeWork = 1000;
constexpr int64_t kWorkInStep = 64;

int steps_for(int64_t work) {
  return static_cast<int>(std::min<int64_t>(1 + (work / kWorkInStep), limits::kSteps / 2));
}

// Of searching, shifting or copying all of a value.
int64_t handling(TypeRef type) { return type == nullptr ? 0 : type->size / (type->is(Kind::Bag) ? 16 : 4); }

// What an operation does by itself with the large values that it takes or makes.
int64_t bulk_work(const Node& node) {
  if (node.op == Op::Power) return kFreeWork;
  if (node.op == Op::Count || node.op == Op::Item || node.op == Op::Entry || node.op == Op::Field ||
      node.op == Op::Pick)
    return 0;
  if (node.op == Op::Insert && node[0].type->is(Kind::List)) return handling(node[1].type);
  int64_t work = 0;
  for (const Node& kid : node.kids) work += handling(kid.type);
  const bool builds = node.op == Op::Convert || node.op == Op::List || node.op == Op::Generator || node.op == Op::Call;
  if (builds) work += handling(node.type);
  // Each item is put in its place among the others.
  const bool sorts = node.op == Op::Shuffle || node.op == Op::InsertAll || node.op == Op::MoveTo ||
                     (node.op == Op::Convert && node.type->is(Kind::Bag));
  return sorts ? work + (work * work / kWorkInStep) : work;
}

class Meter {
 public:
  explicit Meter(Game& game) : game_(game), costs_(game.functions.size(), 1) {}

  void measure(int index, const std::vector<int>& callees) {
    Function& function = game_.functions[index];
    int64_t work = 1 + cost(function.body);
    if (function.purpose == Purpose::RuleColumn) {
      for (const int callee : callees) work = std::max(work, costs_[callee]);
    }
    int64_t slot_work = 0;
    for (const Listener& listener : function.listeners) {
      const bool takes_slots = listener.trait >= 0 && game_.traits[listener.trait].storage == Storage::Slots;
      const TypeRef owner =
          listener.trait >= 0 && listener.role < 0 ? game_.holders[game_.traits[listener.trait].holder].owner : nullptr;
      (takes_slots ? slot_work : work) +=
          (costs_[listener.function] + cost_of(listener.guard)) * (owner != nullptr ? owner->high : 1);
    }
    work += cost_of(function.happening);
    function.slot_steps = slot_work > 0 ? steps_for(slot_work) : 0;
    function.steps = function.recursive || work > kFreeWork ? steps_for(work) : 0;
    costs_[index] = function.steps > 0 ? 1 : work;
  }

  // The most work that `node` can do between two counted steps, where a pass of a loop or a call is 1.
  int64_t cost(Node& node) {
    if (node.op == Op::Option) return option_cost(node);
    int64_t first = bulk_work(node);
    int64_t rest = 0;
    for (Node& kid : node.kids) (&kid == node.kids.data() ? first : rest) += cost(kid);
    switch (node.op) {
      case Op::Call: return first + rest + costs_[node.index];
      case Op::Say: return 0;  // It counts apart, since most programs leave it out.
      case Op::Loop: return repeated(node, 0, first + rest);
      case Op::EachOffer: return repeated(node, 0, first);
      case Op::ChooseTogether:
      case Op::PickWeighted:
      case Op::ShowEach:
      case Op::For:
      case Op::Generator: return first + repeated(node, trip_bound(node[0]), rest);
      case Op::Any:
      case Op::All:
      case Op::Sum:
      case Op::Least:
      case Op::Most:
      case Op::FirstOf:
      case Op::Shuffle: return first + (node[0].op == Op::Generator ? 0 : repeated(node, trip_bound(node[0]), 0));
      case Op::Sorted: return first + repeated(node, trip_bound(node[0]) * trip_bound(node[0]), rest);
      case Op::Dice: return repeated(node, node[0].number.num, 0);
      default: return first + rest;
    }
  }

 private:
  int64_t cost_of(int function) const { return function < 0 ? 0 : costs_[function]; }

  static int64_t repeated(Node& loop, int64_t trips, int64_t each) {
    const bool is_free = trips > 0 && trips <= kFreeWork && trips * (each + 1) <= kFreeWork;
    loop.steps = is_free ? 0 : steps_for(each);
    return is_free ? trips * (each + 1) : each + 1;
  }

  int64_t option_cost(Node& option) {
    int64_t listing = cost(option.kids[0]);
    for (size_t i = option.kids.size(); i-- > 2;) {
      Node& argument = option.kids[i];
      // An item of a list is compared with those before it.
      const int64_t search =
          argument[0].op == Op::Range || argument[0].op == Op::Every ? 0 : handling(argument[0].type);
      listing = cost(argument) + repeated(argument, trip_bound(argument[0]), listing + search);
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
    for (const int function : component.nodes) {
      if (game.functions[function].reached) meter.measure(function, graph[function]);
    }
  }
  for (Variable& variable : game.state) meter.cost(variable.start);
}

}  // namespace spar::check
