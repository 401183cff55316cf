#include "ir/expr.h"

#include <algorithm>
#include <numeric>

#include "base/fraction.h"
#include "ir/prelude.h"

namespace spar::ir {
namespace {

int64_t evaluate(Op op, int64_t lhs, int64_t rhs) {
  switch (op) {
#define SPAR_CASE(name, code) \
  case Op::name: return static_cast<int64_t>(code);
    SPAR_BINARY(SPAR_CASE)
#undef SPAR_CASE
    default: return 0;
  }
}

bool divides(Op op) { return op == Op::FloorDivide || op == Op::DivideNatural || op == Op::Modulo; }

Range bounded(Int128 low, Int128 high) {
  constexpr Int128 kMost = Int128{1} << 62;
  return {static_cast<int64_t>(std::clamp(low, -kMost, kMost)), static_cast<int64_t>(std::clamp(high, -kMost, kMost))};
}

Range product_range(Range a, Range b) {
  const auto [low, high] =
      std::minmax({Int128{a.low} * b.low, Int128{a.low} * b.high, Int128{a.high} * b.low, Int128{a.high} * b.high});
  return bounded(low, high);
}

Range truth(bool always, bool never) { return {always ? 1 : 0, never && !always ? 0 : 1}; }

Range range_of(Op op, Range a, Range b) {
  if (divides(op)) b = {std::max<int64_t>(b.low, 1), std::max<int64_t>(b.high, 1)};
  const bool apart = a.high < b.low || b.high < a.low;
  switch (op) {
    case Op::Add: return bounded(Int128{a.low} + b.low, Int128{a.high} + b.high);
    case Op::Subtract: return bounded(Int128{a.low} - b.high, Int128{a.high} - b.low);
    case Op::Multiply: return product_range(a, b);
    case Op::MultiplyWide: return {std::clamp(product_range(a, b).low, kExact.low, int64_t{1}), kExact.high + 1};
    case Op::FloorDivide:
    case Op::DivideNatural:
      return {spar_floor_divide(a.low, a.low < 0 ? b.low : b.high),
              spar_floor_divide(a.high, a.high < 0 ? b.high : b.low)};
    case Op::Modulo: return {0, a.low >= 0 ? std::min(a.high, b.high - 1) : b.high - 1};
    case Op::Min: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::Max: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::Gcd: return {b.low > 0 ? 1 : 0, std::max({-a.low, a.high, -b.low, b.high})};
    case Op::And: return truth(a.low > 0 && b.low > 0, a.high == 0 || b.high == 0);
    case Op::Or: return truth(a.low > 0 || b.low > 0, a.high == 0 && b.high == 0);
    case Op::Equal: return truth(false, apart);
    case Op::NotEqual: return truth(apart, false);
    case Op::Less: return truth(a.high < b.low, a.low >= b.high);
    case Op::LessOrEqual: return truth(a.high <= b.low, a.low > b.high);
    default: return range_of(mirrored(op), b, a);
  }
}

Expr finish(ExprNode node) {
  if (node.op != Op::Address && node.range.low == node.range.high) return node.range.low;
  node.size = 1;
  for (const Expr& operand : node.operands) node.size += operand ? operand->size : 0;
  return Expr(std::move(node));
}

// Whether `mirrored(op)` gives the same with the operands exchanged.
bool commutes(Op op) {
  constexpr std::array kCommuting{Op::Add, Op::Multiply, Op::MultiplyWide, Op::Min, Op::Max, Op::And, Op::Or};
  return is_comparison(op) || std::ranges::count(kCommuting, op) > 0;
}

Expr plus_constant(const Expr& a, int64_t b) {
  if (a.is(Op::Add) && a[1].is_constant()) return a[0] + (a[1] + b);
  if (a.is(Op::Subtract) && a[0].is_constant()) return (a[0] + b) - a[1];
  return b == 0 ? a : Expr();
}

Expr times_constant(const Expr& a, int64_t b) {
  const bool spreads =
      a.is(Op::Add) && a[1].is_constant() && (a[0] * b).is(Op::Multiply) && (a[1] * b)->range.within(kExact);
  if (spreads) return (a[0] * b) + (a[1] * b);
  return b == 1 ? a : Expr();
}

Expr over_constant(const Expr& a, int64_t b) {
  const int64_t common = a.is(Op::Multiply) && a[1].is_constant() ? std::gcd(a[1]->value, b) : 1;
  if (common > 1) return (a[0] * (a[1]->value / common)) / (b / common);
  return b == 1 ? a : Expr();
}

// A simpler form where `b` is a constant, or null.
Expr with_constant(Op op, const Expr& a, int64_t b) {
  switch (op) {
    case Op::Subtract: return a + -b;
    case Op::Add: return plus_constant(a, b);
    case Op::Multiply: return times_constant(a, b);
    case Op::FloorDivide:
    case Op::DivideNatural: return over_constant(a, b);
    case Op::And:
    case Op::Or: return b == (op == Op::And ? 1 : 0) ? a : Expr();
    case Op::Equal:
      if (b == 0 && is_comparison(a->op)) return binary(opposite(a->op), a[0], a[1]);
      if (b == 0 && (a.is(Op::And) || a.is(Op::Or)) && is_comparison(a[0]->op) && is_comparison(a[1]->op))
        return binary(a.is(Op::And) ? Op::Or : Op::And, negated(a[0]), negated(a[1]));
      return b == 1 && a->range.within(kBool) ? a : Expr();
    case Op::NotEqual:
    case Op::Greater: return b == 0 && a->range.within(kBool) ? a : Expr();
    default: return {};
  }
}

// Brings the constants of a sum together, and turns the adding of a negation into a subtraction.
Expr regrouped(Op op, const Expr& a, const Expr& b) {
  const bool counts_down = b.is(Op::Subtract) && b[0].is_constant();
  if ((op == Op::And || op == Op::Or) && same(a, b)) return a;
  if (op == Op::Add && counts_down && b[0].is(0)) return a - b[1];
  // Only where no part can pass 2^53 on the way.
  const bool is_small =
      a->range.within({kExact.low / 4, kExact.high / 4}) && b->range.within({kExact.low / 4, kExact.high / 4});
  if (op == Op::Add && is_small && a.is(Op::Add) && a[1].is_constant() && !b.is_constant()) return (a[0] + b) + a[1];
  if (op != Op::Subtract || !a.is_constant()) return {};
  // Rounding up, which then most often divides no negative number.
  if (is_small && b.is(Op::FloorDivide) && b[1].is_constant() && b[0].is(Op::Subtract) && b[0][0].is_constant() &&
      hull(b[0]->range, b[1]->range).within({kExact.low / 4, kExact.high / 4}))
    return (((b[1] - 1) - b[0]) / b[1]) + a;
  if (counts_down) return b[1] + (a - b[0]);
  return b.is(Op::Add) && b[1].is_constant() ? (a - b[1]) - b[0] : Expr();
}

}  // namespace

Expr::Expr(int64_t constant) : Expr(ExprNode{.value = constant, .range = {constant, constant}}) {}
Expr::Expr(ExprNode node) : node_(std::make_shared<const ExprNode>(std::move(node))) {}

Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

Range intersect(Range a, Range b) {
  const Range both{std::max(a.low, b.low), std::min(a.high, b.high)};
  return both.low <= both.high ? both : b;
}

Op opposite(Op op) {
  // The table lists each comparison beside its opposite.
  const int first = static_cast<int>(Op::Equal);
  return static_cast<Op>(first + ((static_cast<int>(op) - first) ^ 1));
}

Op mirrored(Op op) {
  switch (op) {
    case Op::Less: return Op::Greater;
    case Op::Greater: return Op::Less;
    case Op::LessOrEqual: return Op::GreaterOrEqual;
    case Op::GreaterOrEqual: return Op::LessOrEqual;
    default: return op;
  }
}

Expr reg(int index, Range range) { return Expr({.op = Op::Register, .value = index, .range = range}); }

Expr address(Space space, int64_t offset, int array) {
  return Expr({.op = Op::Address, .space = space, .always_valid = true, .array = array, .value = offset});
}

Expr offset(const Expr& base, const Expr& words, bool always_valid) {
  ExprNode node = *base;
  if (words.is_constant()) {
    node.value += words->value;
  } else if (words.is(Op::Add) && words[1].is_constant()) {
    return offset(offset(base, words[0], always_valid), words[1]);
  } else {
    node.operands[0] = base[0] ? base[0] + words : words;
    node.always_valid = node.always_valid && always_valid;
  }
  return finish(std::move(node));
}

Expr load(const Expr& address, Range range) { return finish({.op = Op::Load, .range = range, .operands = {address}}); }

Expr narrow_key(const Expr& bag, const Expr& index, Range range) {
  return finish({.op = Op::NarrowKey, .range = range, .operands = {bag, index}});
}

Expr select(const Expr& condition, const Expr& yes, const Expr& no) {
  if (condition.is_constant()) return condition.is(0) ? no : yes;
  if (same(yes, no)) return yes;
  if (yes.is(Op::Select) && same(yes[2], no)) return select(condition & yes[0], yes[1], no);
  if (yes.is(Op::Or) && same(yes[1], no)) return (condition & yes[0]) | no;
  if (no.is(0) && yes->range.within(kBool)) return condition & yes;
  if (yes.is(1) && no->range.within(kBool)) return condition | no;
  if (yes.is(0) && no->range.within(kBool)) return negated(condition) & no;
  if (no.is(1) && yes->range.within(kBool)) return negated(condition) | yes;
  return finish({.op = Op::Select, .range = hull(yes->range, no->range), .operands = {condition, yes, no}});
}

Expr binary(Op op, const Expr& a, const Expr& b) {
  if (op == Op::Multiply || op == Op::MultiplyWide) {
    op = product_range(a->range, b->range).within(kExact) ? Op::Multiply : Op::MultiplyWide;
  }
  if (op == Op::FloorDivide || op == Op::DivideNatural) op = a->range.low >= 0 ? Op::DivideNatural : Op::FloorDivide;
  if (divides(op) && b->range.high <= 0) return 0;  // A check before it has failed.
  if (a.is_constant() && b.is_constant()) return evaluate(op, a->value, b->value);
  if (a.is_constant() && commutes(op)) return binary(mirrored(op), b, a);
  if (Expr simpler = b.is_constant() ? with_constant(op, a, b->value) : Expr()) return simpler;
  if (Expr simpler = regrouped(op, a, b)) return simpler;
  if ((op == Op::Min || op == Op::Max) && (a->range.high <= b->range.low || b->range.high <= a->range.low)) {
    return (op == Op::Min) == (a->range.high <= b->range.low) ? a : b;
  }
  return finish({.op = op, .range = range_of(op, a->range, b->range), .operands = {a, b}});
}

bool same(const Expr& a, const Expr& b) {
  if (!a || !b) return !a && !b;
  return a->op == b->op && a->value == b->value && a->space == b->space && a->array == b->array &&
         std::ranges::equal(a->operands, b->operands, same);
}

bool reads(const Expr& expr, int index) {
  bool found = false;
  visit(expr, [&](const Expr& part) { found = found || (part.is(Op::Register) && part->value == index); });
  return found;
}

bool is_speculable(const Expr& expr) {
  if (!expr) return true;
  if (expr.is(Op::Address) && !expr->always_valid) return false;
  if (expr.is(Op::NarrowKey) || expr.is(Op::Gcd) || (divides(expr->op) && !expr[1].is_constant())) return false;
  return std::ranges::all_of(expr->operands, is_speculable);
}

Expr with_operands(const Expr& expr, const std::array<Expr, 3>& operands) {
  switch (expr->op) {
    case Op::Address: {
      ExprNode base = *expr;
      base.operands = {};
      return offset(Expr(base), operands[0], true);
    }
    case Op::Load: return load(operands[0], expr->range);
    case Op::NarrowKey: return narrow_key(operands[0], operands[1], expr->range);
    case Op::Select: return select(operands[0], operands[1], operands[2]);
    default: return binary(expr->op, operands[0], operands[1]);
  }
}

Expr rewrite(const Expr& expr, Callback<Expr(const Expr&)> change) {
  std::array<Expr, 3> operands;
  bool changed = false;
  for (size_t i = 0; i < operands.size() && expr[i]; ++i) {
    operands[i] = rewrite(expr[i], change);
    changed = changed || &*operands[i] != &*expr[i];
  }
  return change(changed ? with_operands(expr, operands) : expr);
}

void visit(const Expr& expr, Callback<void(const Expr&)> see) {
  see(expr);
  for (const Expr& operand : expr->operands) {
    if (operand) visit(operand, see);
  }
}

}  // namespace spar::ir
