// Where the rules wait for the host: how it answers, and which rolls and limits are stops.
#include "lower/lowering.h"

namespace spar::lower {

Expr await_answer(Body& body, int site, Callback<void(int)> describe) {
  ir::Builder& code = body.code;
  const Expr answer = ledger(ir::slot::kAnswer);
  // Describing the stop inside the loop keeps what it depends on alive, and so in the position.
  code.loop([&](int exit) {
    // A model counts no offers, so the options as they were last listed will do.
    if (body.unit.plan.model) code.leave_if(unequal(load(answer), 0), exit);
    describe(exit);
    if (!body.unit.plan.model) code.leave_if(unequal(load(answer), 0), exit);
    code.store(ledger(ir::slot::kStop), site);
    code.add(Do::Suspend);
  });
  const Expr given = code.read(answer, {0, INT32_MAX});
  code.store(answer, 0);
  return given - 1;
}

void either_way(Body& body, ir::Builder::Code sample, ir::Builder::Code ask) {
  if (!body.unit.plan.chance_stops) {
    sample();
  } else if (body.unit.plan.model) {
    body.code.when(equal(load(ledger(body.unit.schema.sampling)), 0), ask, sample, ir::Hint::KeepBranch);
  } else {
    ask();
  }
}

Expr sample_or_ask(Body& body, Range results, Callback<Expr()> sample, Callback<Expr()> ask) {
  if (!body.unit.plan.chance_stops) return sample();
  ir::Builder& code = body.code;
  const Expr result = code.variable(results, 0);
  either_way(body, [&] { code.assign(result, sample()); }, [&] { code.assign(result, code.pin(ask(), results)); });
  return code.pin(result);
}

// Pausing lets a solver find that rules with no other stop have come back to where they were.
void check_allowance(Body& body, int count, int most, Span span) {
  const auto pause = [&] {
    await_answer(body, body.unit.add_site({.kind = SiteKind::Pause, .span = span}), [](int /*exit*/) {});
    body.code.store(ledger(count), 0);
  };
  const auto end = [&] { end_game(body, body.game.outcome->high); };
  body.code.when(load(ledger(count)) >= load(ledger(most)), [&] { either_way(body, end, pause); }, ir::Hint::Unlikely);
}

}  // namespace spar::lower
