#include "check/slice.h"

#include <algorithm>
#include <set>

#include "check/checker.h"
#include "check/effects.h"

namespace spar::check {
namespace {

bool spawns(const Node& start) {
  bool found = false;
  walk(start, [&](const Node& node) { found = found || node.op == Op::Spawn; });
  return found;
}

class Explorer {
 public:
  Explorer(const Game& game, bool says)
      : game_(game),
        says_(says),
        reach_{std::vector<bool>(game.functions.size()), std::vector<bool>(game.state.size()),
               std::vector<bool>(game.traits.size())},
        asleep_(game.traits.size()),
        named_(game.traits.size()) {}

  Reach run(const std::vector<int>& roots) {
    for (const int root : roots) add(root);
    for (int i = 0; i < std::ssize(game_.state); ++i) {
      if (spawns(game_.state[i].start)) use_variable(i);  // It takes a slot, which shows.
    }
    for (; !open_.empty(); open_.pop_front()) explore(game_.functions[open_.front()]);
    return std::move(reach_);
  }

 private:
  void add(int function) {
    if (function < 0 || reach_.functions[function]) return;
    reach_.functions[function] = true;
    open_.push_back(function);
  }

  // Another phase would count for something even so: it may cancel, or hold an action open.
  bool only_says(const Listener& listener) const {
    const Effects effects = game_.functions[listener.function].effects |
                            (listener.guard >= 0 ? game_.functions[listener.guard].effects : 0);
    return listener.phase == Phase::On && (effects & ~kReads) == kSays;
  }

  void wake(const Listener& listener) {
    if (!says_ && only_says(listener)) return;
    if (listener.trait >= 0 && !reach_.traits[listener.trait]) {
      asleep_[listener.trait].push_back(listener);
      return;
    }
    add(listener.function);
    add(listener.guard);
    if (listener.trait >= 0) add(game_.traits[listener.trait].activity);
  }

  void hold(int trait) {
    if (trait < 0 || reach_.traits[trait]) return;
    reach_.traits[trait] = true;
    for (const Field& field : game_.traits[trait].fields) explore(field.fallback);
    for (const Listener& listener : std::exchange(asleep_[trait], {})) wake(listener);
  }

  void hold_named(int trait) {
    if (trait < 0) return;
    if (!named_[trait]) reach_.named_traits.push_back(trait);
    named_[trait] = true;
    hold(trait);
  }

  // Code does not depend on what a table holds, so a trait that comes from one may be any.
  void hold_any_in(TypeRef type) {
    if (type->depth > 0 && !searched_for_traits_.insert(type).second) return;
    has_part(type, [&](TypeRef part) {
      const int holder = game_.holder_of(part);
      if (holder < 0 || !all_held_.insert(holder).second) return false;
      for (const int trait : game_.holders[holder].declarations) hold(trait);
      return false;
    });
  }

  // Any value with a row of a table of traits in it can be turned into the trait.
  void hold_rows_in(TypeRef type) {
    if (type->depth > 0 && !searched_for_rows_.insert(type).second) return;
    has_part(type, [&](TypeRef part) {
      if (part->traits != nullptr) hold(trait_of(game_, game_.holder_of(part->traits), part->first_trait));
      return false;
    });
  }

  void use_variable(int index) {
    if (reach_.variables[index]) return;
    reach_.variables[index] = true;
    explore(game_.state[index].start);
  }

  void explore(const Function& function) {
    for (const int cell : function.cells) add(cell);
    add(function.happening);
    for (const Listener& listener : function.listeners) wake(listener);
    explore(function.body);
  }

  static bool may_give_trait(const Node& node) {
    if (node.op != Op::Gain && node.op != Op::Assign && node.op != Op::Update) return false;
    return node[0].op == Op::Stacks && (node.op != Op::Assign || node[1].op != Op::Literal || node[1].number.num != 0);
  }

  void note_traits(const Node& node) {
    if (may_give_trait(node) && node[0].index >= 0) hold_named(node[0].index);
    if (node.op == Op::Column || node.op == Op::Param || node.op == Op::Every) hold_any_in(node.type);
    if (node.op == Op::Literal && game_.holder_of(node.type) >= 0)
      hold_named(trait_of(game_, game_.holder_of(node.type), node.number.num));
    if (node.type != nullptr) hold_rows_in(node.type);
  }

  void explore(const Node& node) {
    if (!node.present() || node.failed() || (node.op == Op::Say && !says_)) return;
    for (const int callee : direct_callees(game_, node)) add(callee);
    if (node.op == Op::State) use_variable(node.index);
    note_traits(node);
    for (const Node& kid : node.kids) {
      const bool only_names_it = node.op == Op::Stacks && &kid == &node[1] && kid.op == Op::Literal;
      if (!only_names_it) explore(kid);
    }
  }

  const Game& game_;
  bool says_;
  Reach reach_;
  std::deque<int> open_;
  std::vector<std::vector<Listener>> asleep_;  // By trait, until someone may hold it.
  std::vector<bool> named_;
  std::set<int> all_held_;                 // By holder.
  std::set<TypeRef> searched_for_traits_;  // A type may have very many parts.
  std::set<TypeRef> searched_for_rows_;
};

void choose_storage(Game& game, const Reach& reach, int most_dense) {
  for (size_t i = 0; i < game.traits.size(); ++i)
    game.traits[i].storage = reach.traits[i] ? Storage::Slots : Storage::None;
  std::vector<int> dense(game.holders.size());
  for (const int index : reach.named_traits) {
    Trait& trait = game.traits[index];
    const bool is_plain = trait.rows == nullptr && trait.source == nullptr && trait.fields.empty();
    if (is_plain && dense[trait.holder]++ < most_dense) trait.storage = Storage::Dense;
  }
}

// An event's parameter is a variable if its body or a `before` handler changes it.
void note_edits(const Game& game, Function& event) {
  const auto add = [&](int editor) {
    for (int i = 0; editor >= 0 && i < event.parameters; ++i)
      event.locals[i].is_variable |= game.functions[editor].locals[i].changed;
  };
  add(event.happening);
  for (const Listener& listener : event.listeners) add(listener.function);
}

void note_changes(Game& game, const Node& node, bool is_in_rules) {
  if (node.op == Op::Assign && root_of(node[0]).op == Op::State) {
    Variable& variable = game.state[root_of(node[0]).index];
    variable.reassigned = true;
    variable.gives_label = variable.gives_label && !is_in_rules;
  }
  if (node.op != Op::Despawn && node.op != Op::Reorder && node.op != Op::Roster) return;
  const TypeRef type = node.op == Op::Roster ? node.type : node[0].type;
  Holder& holder = game.holders[(node.op == Op::Despawn ? type : type->element)->index + 1];
  holder.listed = true;
  holder.removable = holder.removable || node.op == Op::Despawn;
}

}  // namespace

std::vector<int> roots_of(const Game& game, const Entry& entry) {
  std::vector<int> roots{entry.function, entry.ending};
  if (game.functions[entry.function].purpose == Purpose::Test) {
    if (entry.policy >= 0) roots.push_back(game.policies[entry.policy].function);
    return roots;
  }
  const int scenario = static_cast<int>(&entry - game.scenarios.data());
  for (int metric = 0; metric < std::ssize(game.metrics); ++metric) {
    if (applies(game, metric, scenario)) roots.push_back(game.metrics[metric].formula);
  }
  for (const Policy& policy : game.policies) {
    if (is_for(policy, scenario)) roots.push_back(policy.function);
  }
  return roots;
}

Reach reach_of(const Game& game, const std::vector<int>& roots, bool says) { return Explorer(game, says).run(roots); }

Game slice(const Game& game, std::vector<int> roots, int most_dense, const std::vector<int>& asides) {
  const Reach of_rules = reach_of(game, roots, false);
  roots.insert(roots.end(), asides.begin(), asides.end());
  const Reach reach = asides.empty() ? of_rules : reach_of(game, roots);
  std::vector<int> scenarios(game.scenarios.size());
  std::ranges::transform(game.scenarios, scenarios.begin(), &Entry::function);
  const std::vector<bool> played = reach_of(game, scenarios, false).functions;
  Game part = game;
  choose_storage(part, reach, most_dense);
  for (size_t i = 0; i < part.state.size(); ++i) part.state[i].used = reach.variables[i];
  for (size_t i = 0; i < part.functions.size(); ++i) {
    Function& function = part.functions[i];
    function.reached = reach.functions[i];
    function.is_for_host =
        function.purpose == Purpose::Event && function.happening < 0 &&
        std::ranges::none_of(function.listeners, [&](const Listener& listener) { return played[listener.function]; });
    std::erase_if(function.listeners, [&](const Listener& listener) { return !reach.functions[listener.function]; });
    note_edits(game, function);
    if (function.reached)
      walk(function.body, [&](const Node& node) { note_changes(part, node, of_rules.functions[i]); });
  }
  summarise_effects(part);
  place_step_counts(part);
  return part;
}

}  // namespace spar::check
