// Proves that guards, modifiers, policies, metrics and views only look.
#include <algorithm>
#include <set>

#include "check/checker.h"
#include "check/effects.h"

namespace spar::check {
namespace {

constexpr const char* kSupposeIt = "to look ahead, call a rule within `suppose(...)`";

std::string_view describe(Effects effects) {
  if ((effects & (kWrites | kWritesLocal)) != 0) return "change anything";
  if ((effects & kRolls) != 0) return "roll dice";
  if ((effects & kChooses) != 0) return "ask for a choice";
  if ((effects & kEnds) != 0) return "end the game";
  if ((effects & kEmits) != 0) return "emit an event";
  if ((effects & kSays) != 0) return "say anything";
  return (effects & kTracks) != 0 ? "write a metric" : "read the state";
}

class Purity {
 public:
  explicit Purity(Checker& checker) : checker_(checker), game_(checker.game) {}

  void check(const Function& function) {
    const Node& body = function.body;
    for (const Listener& listener : function.listeners) {
      if (listener.phase == Phase::Modify && listener.guard >= 0)
        forbid(game_.functions[listener.guard].body, kRolls, "a modifier");
    }
    switch (function.purpose) {
      case Purpose::Modifier: forbid(body, kImpure, "a modifier"); break;
      case Purpose::Activity: forbid(body, kImpure, "`active when`"); break;
      case Purpose::Guard: forbid(body, kImpure & ~kRolls, "a handler's `if`", "move the test into its body"); break;
      case Purpose::Policy: forbid(body, kImpure, "a policy"); break;
      case Purpose::Evaluation: forbid(body, kImpure, "an evaluation"); break;
      case Purpose::Metric: forbid(body, kImpure, "a metric"); break;
      case Purpose::Text: forbid(body, kImpure, "a text", kSupposeIt); break;
      case Purpose::View:
        if (function.span.known()) forbid(body, kImpure, "a view", (function.effects & kImpure) != 0 ? kSupposeIt : "");
        break;
      case Purpose::Ending: forbid(body, kImpure & ~kTracks, "`finally`"); break;
      case Purpose::Requirement: forbid(body, kImpure | kReads, "`require`"); break;
      case Purpose::Derived:
        if (is_derived_column(function)) {
          forbid(body, kImpure | kReads, "a derived column");
        } else {
          forbid(body, kImpure, "a derived field");
        }
        break;
      default: break;
    }
    walk(body, [&](const Node& node) { check_parts(node); });
  }

  // It may spawn, but only in plain sight, so that each entity's slot is known.
  void check_start(const Node& value) {
    if (value.op == Op::Spawn || value.op == Op::List || value.op == Op::Record || value.op == Op::Convert) {
      for (const Node& part : value.kids) check_start(part);
    } else {
      forbid(value, kImpure | kReads, "a starting value", "do this in the scenario");
    }
  }

 private:
  void check_parts(const Node& node) {
    constexpr Effects kAnyChange = kImpure | kWritesLocal;
    if (node.op == Op::Option) forbid(node[0], kAnyChange, "an option's condition");
    if (node.op == Op::MoveTo) forbid(node[1], kWrites | kWritesLocal, "the destination of `move_to`");
    if (node.op == Op::Argument) forbid(node, kAnyChange, "an option's argument");
    if (node.op == Op::PickWeighted) forbid(node[1], kAnyChange, "a weight");
    if (node.op == Op::Say) {
      for (const Node& kid : node.kids)
        forbid(kid, kAnyChange, "what is said", "work it out in a `let` before the `say`");
    }
    if (node.op == Op::Sorted) {
      for (const Node& key : std::span(node.kids).subspan(1)) forbid(key, kAnyChange, "a key");
    }
    if (node.op == Op::TrackAdd || node.op == Op::TrackSet) {
      for (const Node& kid : node.kids)
        forbid(kid, kAnyChange, "a metric", "work it out in a `let` before the `track`");
    }
    if (node.op != Op::Block) return;
    for (const Node& statement : node.kids) {
      if (statement.op != Op::Call || statement.failed() || statement.type->is(Kind::Nothing)) continue;
      if ((effects_of(game_, statement) & (kAnyChange | kSays)) != 0 || !checker_.diagnostics.empty()) continue;
      checker_.fail("unused-value", statement.span, "this value is worked out, and then nothing is done with it");
    }
  }

  const Node* culprit(const Node& node, Effects forbidden) const {
    if ((own_effects(game_, node) & forbidden) != 0) return &node;
    for (const Node& kid : acting_parts(node)) {
      if (const Node* found = culprit(kid, forbidden)) return found;
    }
    return nullptr;
  }

  // Follows calls down to a statement that has the effect itself.
  const Node* origin(int function, Effects forbidden) const {
    std::set<int> seen{function};
    for (std::vector<int> open{function}; !open.empty();) {
      const Function& next = game_.functions[open.back()];
      open.pop_back();
      const Node* found = nullptr;
      walk(next.body, [&](const Node& node) {
        if (found == nullptr && node.op != Op::Call && (own_effects(game_, node) & forbidden) != 0) found = &node;
      });
      if (found != nullptr) return found;
      for (const int callee : callees(game_, next)) {
        if (seen.insert(callee).second) open.push_back(callee);
      }
    }
    return nullptr;
  }

  void forbid(const Node& node, Effects forbidden, std::string_view what, std::string help = {}) {
    if ((forbidden & kEmits) != 0) forbidden |= kSays;
    const Node* found = culprit(node, forbidden);
    if (found == nullptr) return;
    constexpr size_t kMostTraced = 100;  // Each may search all the rules.
    const bool is_traced = found->op == Op::Call && checker_.diagnostics.size() < kMostTraced;
    const Node* source = is_traced ? origin(found->index, forbidden & ~kWritesLocal) : nullptr;
    const Effects effects = own_effects(game_, source != nullptr ? *source : *found) & forbidden;
    Diagnostic& error = checker_.diagnostics.error(
        "impure", found->span, fmt::format("{} cannot {}", what, describe(effects)), std::move(help));
    if (source != nullptr) error.notes.push_back({source->span, "the call leads here"});
  }

  Checker& checker_;
  const Game& game_;
};

}  // namespace

void check_effects(Checker& checker) {
  summarise_effects(checker.game);
  for (const int index : checker.game.derived_order) {
    const Function& column = checker.game.functions[index];
    if (column.recursive && checker.diagnostics.empty())
      checker.fail("cycle", column.span, fmt::format("`{}` is defined in terms of itself", column.name));
  }
  Purity purity(checker);
  for (const Function& function : checker.game.functions) purity.check(function);
  for (const Variable& variable : checker.game.state) purity.check_start(variable.start);
}

}  // namespace spar::check
