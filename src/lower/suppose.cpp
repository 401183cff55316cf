// `suppose`: runs a rule, and then puts the position back. Nothing is foreseen past a roll, a choice or the end.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

// 0, or one more than the entities that locals had put aside when the supposing began.
Expr supposing(const Body& body) { return ledger(body.unit.schema.supposing); }

void return_at_once(Body& body) { body.code.add(Do::Return, 0, Exprs(body.unit.functions[body.index].results, 0)); }

// Those in the ledger that a rule sets for a while, and a cut would leave set.
Exprs settings(const Body& body) {
  Exprs words{supposing(body)};
  if (body.unit.stream >= 0) words.push_back(ledger(body.unit.stream));
  for (const auto& [table, word] : body.unit.credits) words.push_back(ledger(word));
  return words;
}

}  // namespace

Value lower_suppose(Body& body, const Node& node) {
  ir::Builder& code = body.code;
  const Values arguments = values(body, node[0].kids);
  const int words = body.unit.layout.position_words;
  const Expr saved = code.array(words);
  code.copy(saved, position(0), words);
  Exprs earlier = settings(body);
  for (Expr& word : earlier) word = code.read(word);
  code.store(supposing(body), references_put_aside(body) + 1);
  // Wherever it stands, it starts with no action open and no handler waiting.
  if (body.unit.layout.queue.start >= 0) code.zero(position(body.unit.layout.queue.start), 2);

  const Place result = temporary(body, node.type);
  write(body, result, none_of(body, node.type));
  const Scoped unwatched(body.watched, {});
  const Scoped catches(body.catches_cut, true);
  const Value outcome = call(body, node[0].index, arguments);
  const Expr cut = ledger(body.unit.cut);
  code.when(
      equal(code.read(cut), 0), [&] { write(body, result, convert(body, outcome, node.type, node.span)); },
      ir::Hint::KeepBranch);

  code.store(cut, 0);
  for (size_t i = 0; const Expr& word : settings(body)) code.store(word, earlier[i++]);
  code.copy(position(0), saved, words);
  return fetch(body, result);
}

void cut_if_supposing(Body& body) {
  if (body.unit.cut < 0) return;
  body.code.when(unequal(load(supposing(body)), 0), [&] {
    body.code.store(ledger(body.unit.cut), 1);
    return_at_once(body);
  });
}

void pass_cut_on(Body& body, check::Effects effects) {
  const bool may_cut = (effects & (check::kRolls | check::kChooses | check::kEnds)) != 0;
  if (body.unit.cut >= 0 && may_cut && !body.catches_cut)
    body.code.when(unequal(load(ledger(body.unit.cut)), 0), [&] { return_at_once(body); });
}

void unless_supposing(Body& body, ir::Builder::Code code) {
  body.code.when(body.unit.cut < 0 ? Expr(1) : equal(load(supposing(body)), 0), code);
}

}  // namespace spar::lower
