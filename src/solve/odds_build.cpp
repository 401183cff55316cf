// Compiles an expression for its odds, and refuses what has none.
#include <fmt/core.h>

#include "check/check.h"
#include "solve/odds.h"

namespace spar::solve {
namespace {

void refuse_what_has_no_odds(game::Game& game) {
  const auto refuse = [&](Span span, const char* message, const char* help) {
    game.diagnostics.error(std::string(check::kUsageError), span, message, help);
  };
  const check::Node& body = game.rules->functions[game.rules->tests.back().function].body;
  walk(body, [&](const check::Node& node) {
    if (node.op == check::Op::Return)
      refuse(node.span, "this would leave before the expression has a value", "put the value last");
    if (node.op == check::Op::Expect)
      refuse(node.span, "`expect` belongs in a test", "for the chance that a condition holds, put it last, alone");
  });
  const check::Node& value = body.kids.back()[0];
  const auto is_unbounded = [&](check::TypeRef part) {
    return part != value.type && part->is(check::Kind::List) && part->capacity == 0;
  };
  if (has_part(value.type, is_unbounded))
    refuse(value.span, "this value holds a table's list of any length", "ask for that list, or another part, alone");
}

}  // namespace

std::unique_ptr<game::Engine> build_for_odds(game::Game& game, const Names& policies, game::BackendChoice backend,
                                             const std::atomic<bool>* interrupted) {
  refuse_what_has_no_odds(game);
  std::optional<lower::Plan> plan = game::expression_plan(game, policies);
  if (!plan) return nullptr;
  plan->chance_stops = plan->keeps_value = true;
  return game::Engine::build(game, *plan, backend, interrupted);
}

}  // namespace spar::solve
