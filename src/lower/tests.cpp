// What only a test can do: expect values, and force rolls and choices.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

// How many rolls were forced, how many were used, and then a tag and a word for each.
struct ForcedRolls {
  explicit ForcedRolls(const Unit& unit)
      : count(ir::address(unit.plan.chance_stops ? Space::Position : Space::Ledger, unit.schema.forced_rolls)),
        used(offset(count, 1)) {}
  Expr entry(const Expr& position) const { return offset(count, (position * 2) + 2); }

  Expr count;
  Expr used;
};

int tag_of(Unit& unit, TypeRef type) {
  if (type->is_number()) type = type->is(Kind::Int) ? unit.game.types.integer : unit.game.types.decimal;
  return shape_of(unit, type);
}

void force_roll(Body& body, const Node& node) {
  ir::Builder& code = body.code;
  const ForcedRolls rolls(body.unit);
  const Expr stored = to_words(value(body, node))[0];
  code.when(equal(load(rolls.count), load(rolls.used)), [&] { code.zero(rolls.count, 2); });
  const int site = body.fault_site(
      "limit", node.span, fmt::format("this is past the limit of {} forced rolls at a time", limits::kForcedRolls));
  const Expr position = code.check(load(rolls.count), {0, limits::kForcedRolls - 1}, site);
  code.store(rolls.entry(position), tag_of(body.unit, node.type));
  code.store(offset(rolls.entry(position), 1), stored);
  code.store(rolls.count, position + 1);
}

void find_clauses(const Node& condition, std::vector<const Node*>& clauses) {
  if (condition.op == Op::And) {
    for (const Node& part : condition.kids) find_clauses(part, clauses);
  } else {
    clauses.push_back(&condition);
  }
}

// A failure tells which of the parts that `and` joins is false. A comparison shows both sides.
void lower_expect(Body& body, const Node& node) {
  std::vector<const Node*> clauses;
  find_clauses(node[0], clauses);
  body.code.block([&](int exit) {
    for (int number = 1; const Node* clause : clauses) {
      const bool compares = clause->op == Op::Compare;
      const Values sides = compares ? values(body, clause->kids) : Values();
      const Expr holds = compares
                             ? compare_values(body, static_cast<check::Comparison>(clause->index), sides[0], sides[1])
                             : word(body, *clause);
      const std::string part =
          clauses.size() > 1 ? fmt::format("part {} of {} is false", number++, clauses.size()) : "";
      body.code.when(negated(holds), [&] {
        const std::string start = part.empty() ? "the left is " : part + ": the left is ";
        Message told = compares ? message(body, start, sides[0], ", and the right is ", sides[1]) : Message{};
        if (!compares && !part.empty()) told = message(body, part);
        report(body, SiteKind::Failed, node.span, told);
        body.code.leave(exit);
      });
    }
    report(body, SiteKind::Passed, node.span, {});
  });
}

}  // namespace

void lower_test_statement(Body& body, const Node& node) {
  if (node.op == Op::Expect) {
    lower_expect(body, node);
    return;
  }
  for (const Node& forced : node.kids) {
    if (node.op == Op::ForceRolls) {
      force_roll(body, forced);
    } else {
      report(body, SiteKind::ForcedChoice, forced.span, message(body, body.game.texts[forced.index]));
    }
  }
}

void require_forced_rolls_used(Body& body, Span span) {
  if (body.unit.schema.forced_rolls < 0) return;
  const ForcedRolls rolls(body.unit);
  body.code.check(equal(load(rolls.count), load(rolls.used)), {1, 1},
                  body.fault_site("forced-roll", span, "the expression left a forced roll unused"));
}

Expr forced_or(Body& body, TypeRef type, Range range, Span span, Callback<Expr(const Value&)> interpret,
               Callback<Expr()> roll) {
  cut_if_supposing(body);
  if (body.unit.schema.forced_rolls < 0) return roll();
  ir::Builder& code = body.code;
  const check::Types& types = body.game.types;
  const ForcedRolls rolls(body.unit);
  const Expr result = code.variable(range);
  const Expr position = code.read(rolls.used, {0, limits::kForcedRolls});
  const auto use_forced = [&] {
    code.store(rolls.used, position + 1);
    const Expr tag = code.read(rolls.entry(position));
    const Expr widens = type->is(Kind::Decimal) ? code.pin(equal(tag, tag_of(body.unit, types.integer))) : Expr(0);
    code.check(equal(tag, tag_of(body.unit, type)) | widens, {1, 1},
               body.fault_site(
                   "forced-roll", span,
                   fmt::format("this roll gives {}, and the next forced roll is something else", with_article(type))));
    const Value forced =
        scalar(type, code.pin(load(offset(rolls.entry(position), 1)) * select(widens, kDecimalScale, 1)));
    const Expr meant = code.pin(interpret(forced));
    code.assign(result, require(body, meant, range, {.span = span, .code = "forced-roll"},
                                message(body, "this roll cannot come out as ", forced)));
  };
  code.when(position < load(rolls.count), use_forced, [&] { code.assign(result, roll()); });
  return code.pin(result);
}

}  // namespace spar::lower
