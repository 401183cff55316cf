#include "check/effects.h"

#include <algorithm>

namespace spar::check {
namespace {

Effects change_to(const Node& place) { return root_of(place).op == Op::Local ? kWritesLocal : kWrites; }

// The events of a holder that changing `stacks` may set off, where anything listens to them.
std::vector<int> trait_events(const Game& game, const Node& stacks, bool may_gain) {
  const int holder = game.holder_of(stacks[1].type);
  if (holder < 0) return {};
  std::vector<int> events{game.holders[holder].lost};
  if (may_gain) events.push_back(game.holders[holder].gained);
  return events;
}

bool is_heard(const Function& function) { return function.purpose != Purpose::Event || !function.listeners.empty(); }

Effects effects_of_change(const Game& game, const Node& node) {
  Effects effects = change_to(node[0]);
  for (const int event : direct_callees(game, node))
    effects |= is_heard(game.functions[event]) ? game.functions[event].effects : 0;
  return effects;
}

void summarise(Game& game, const Component& component, const Graph& graph) {
  Effects effects = 0;
  for (const int index : component.nodes) {
    const Function& function = game.functions[index];
    effects |= effects_of(game, function.body) & ~kWritesLocal;
    if (function.purpose == Purpose::Event) effects |= kEmits;
    for (const Listener& listener : function.listeners)
      effects |= (listener.trait >= 0 ? kReads : 0) | (listener.phase == Phase::After ? kQueues : 0);
    if (function.body.present()) continue;
    // An impure modifier is reported where it stands, not at every use of its number.
    const Effects passed_on = function.purpose == Purpose::Number ? kReads : ~0U;
    for (const int callee : graph[index]) effects |= game.functions[callee].effects & passed_on;
  }
  for (const int index : component.nodes) {
    Function& function = game.functions[index];
    function.effects = effects;
    function.recursive = component.cyclic;
    if (is_derived_column(function)) game.derived_order.push_back(index);
  }
}

}  // namespace

Effects own_effects(const Game& game, const Node& node) {
  switch (node.op) {
    case Op::State:
    case Op::Property:
    case Op::Held:
    case Op::Roster:
    case Op::Suppose:
    case Op::Stacks: return kReads;
    case Op::Call: return game.functions[node.index].effects;
    case Op::Reorder:
    case Op::ApplyLoss:
    case Op::Spawn: return kWrites;
    case Op::Despawn: return kWrites | kRemoves;
    case Op::Between:
    case Op::Dice:
    case Op::Chance:
    case Op::Pick:
    case Op::PickWeighted:
    case Op::Shuffle:
    case Op::Weighted: return kRolls;
    case Op::Draw: return kRolls | change_to(node[0]);
    case Op::MoveTo: return change_to(node[0]) | change_to(node[1]);
    case Op::Insert:
    case Op::InsertAll:
    case Op::Remove:
    case Op::RemoveAt:
    case Op::InsertAt:
    case Op::Clear: return change_to(node[0]);
    case Op::Gain:
    case Op::ApplyGain:
    case Op::Assign:
    case Op::Update: return effects_of_change(game, node);
    case Op::End: return kEnds;
    case Op::Say: return kSays;
    case Op::Pause:
    case Op::ChooseTogether:
    case Op::Choose: return kChooses;
    case Op::TrackAdd:
    case Op::TrackSet: return kTracks;
    default: return 0;
  }
}

const std::vector<Node>& acting_parts(const Node& node) { return node.op == Op::Suppose ? node[0].kids : node.kids; }

std::vector<int> callees(const Game& game, const Function& function) {
  std::vector<int> found = function.cells;
  if (function.happening >= 0) found.push_back(function.happening);
  for (const Listener& listener : function.listeners) {
    found.insert(found.end(),
                 {listener.function, listener.guard, listener.trait >= 0 ? game.traits[listener.trait].activity : -1});
  }
  walk(function.body, [&](const Node& node) {
    for (const int callee : direct_callees(game, node)) {
      if (node.op == Op::Call || is_heard(game.functions[callee])) found.push_back(callee);
    }
  });
  std::erase(found, -1);
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

Effects effects_of(const Game& game, const Node& node) {
  Effects effects = own_effects(game, node);
  for (const Node& part : acting_parts(node)) effects |= effects_of(game, part);
  return effects;
}

Graph call_graph(const Game& game) {
  Graph graph;
  graph.reserve(game.functions.size());
  for (const Function& function : game.functions) graph.push_back(callees(game, function));
  return graph;
}

std::vector<int> direct_callees(const Game& game, const Node& node) {
  if (node.op == Op::Call) return {node.index};
  if (node.op == Op::Column) {
    const int function = game.shape(node[0].type).fields[node.index].function;
    return function >= 0 ? std::vector{function} : std::vector<int>();
  }
  const bool changes =
      node.op == Op::Assign || node.op == Op::Update || node.op == Op::Gain || node.op == Op::ApplyGain;
  return changes && node[0].op == Op::Stacks ? trait_events(game, node[0], node.op != Op::ApplyGain)
                                             : std::vector<int>();
}

void summarise_effects(Game& game) {
  for (Function& function : game.functions) function.effects = 0;
  game.derived_order.clear();
  const Graph graph = call_graph(game);
  for (const Component& component : components(graph)) summarise(game, component, graph);
}

}  // namespace spar::check
