// Exact arithmetic. Fractions run unreduced, as plain integer code; only where that would pass 2^53 is one reduced.
#include <numeric>

#include "lower/lowering.h"

namespace spar::lower {
namespace {

using check::Comparison;
using check::Rounding;

int overflow_site(Body& body, Span span) {
  return body.fault_site("overflow", span, "this overflows", "a value on its way, in lowest terms, stays below 2^53");
}

int64_t usual_denominator(const Number& number) { return number.den.is_constant() ? number.den->value : number.usual; }

Expr all_exact(const Exprs& parts) {
  Expr fits = 1;
  for (const Expr& part : parts) fits = fits & within(part, ir::kExact);
  return fits;
}

// `plain`, unless one of `parts` is too large; then what `routine` makes of the operands.
Number plain_or_reduced(Body& body, const Number& plain, Exprs parts, Routine routine, const Number& a, const Number& b,
                        Span span) {
  ir::Builder& code = body.code;
  if (a.den.is(1) && b.den.is(1)) return {code.check(plain.num, ir::kExact, overflow_site(body, span))};
  parts.insert(parts.end(), {plain.num, plain.den});
  const Expr fits = all_exact(parts);
  if (fits.is(1)) return plain;
  const Expr num = code.variable(hull(ir::kExact, plain.num->range), plain.num);
  const Expr den = code.variable(hull(kPositive, plain.den->range), plain.den);
  code.when(
      negated(fits),
      [&] {
        const Exprs reduced = call_routine(body, routine, {a.num, a.den, b.num, b.den});
        code.assign(den, code.check(reduced[1], kPositive, overflow_site(body, span)));
        code.assign(num, reduced[0]);
      },
      ir::Hint::Unlikely);
  const bool natural = a.num->range.low >= 0 && b.num->range.low >= 0;
  return {code.pin(num, {natural ? 0 : ir::kExact.low, ir::kExact.high}), code.pin(den, kPositive),
          usual_denominator(plain)};
}

// Takes a common factor out of two constants.
void cancel(Expr& a, Expr& b) {
  if (!a.is_constant() || !b.is_constant()) return;
  const int64_t common = std::gcd(a->value, b->value);
  a = a->value / common;
  b = b->value / common;
}

Expr divide_down(Body& body, const Expr& num, const Number& by) {
  if (by.den.is_constant() || by.usual <= 0) return body.code.pin(num / by.den);
  // Dividing by a constant is several times faster.
  const Expr quotient = body.code.variable(hull((num / by.den)->range, (num / by.usual)->range), num / by.usual);
  body.code.when(unequal(by.den, by.usual), [&] { body.code.assign(quotient, num / by.den); }, ir::Hint::Unlikely);
  return body.code.pin(quotient);
}

Number negative(Body& body, const Number& number) { return {body.code.pin(-number.num), number.den, number.usual}; }

Number extreme(Body& body, bool least, const Number& a, const Number& b) {
  if (a.den.is_constant() && b.den.is_constant()) {
    const int64_t common = std::gcd(a.den->value, b.den->value);
    const Expr left = a.num * (b.den->value / common);
    const Expr right = b.num * (a.den->value / common);
    const Expr den = a.den * (b.den->value / common);
    if (all_exact({left, right, den}).is(1)) return {body.code.pin(least ? min(left, right) : max(left, right)), den};
  }
  return choose_number(body, compare(body, least ? Comparison::Less : Comparison::Greater, a, b), a, b);
}

Number clamp(Body& body, const Number& value, const Number& low, const Number& high, Span span) {
  const auto shown = [&](const Number& end) {
    return end.den.is(1) ? scalar(body.game.types.wide_integer, end.num) : Value{body.game.types.fraction, end};
  };
  require(body, compare(body, Comparison::LessOrEqual, low, high), {1, 1},
          {.span = span, .code = "out-of-range", .help = "the lower end comes first"},
          message(body, "cannot clamp between ", shown(low), " and ", shown(high)));
  return extreme(body, true, extreme(body, false, value, low), high);
}

Expr modulo(Body& body, const Expr& a, const Expr& b, Span span) {
  const ir::Site fault{.span = span, .code = "division-by-zero"};
  const Expr divisor = require(
      body, b, kPositive, fault,
      message(body, "`mod` needs a divisor above 0, and this one is ", scalar(body.game.types.wide_integer, b)));
  return body.code.pin(a % divisor);
}

Expr square_root(Body& body, const Expr& a, Span span) {
  const Message text = message(body, scalar(body.game.types.wide_integer, a), " has no square root");
  return call_routine(body, Routine::Isqrt,
                      {require(body, a, {0, ir::kExact.high}, {.span = span, .code = "out-of-range"}, text)})[0];
}

}  // namespace

Number add(Body& body, const Number& a, const Number& b, Span span) {
  ir::Builder& code = body.code;
  Expr for_a = b.den;
  Expr for_b = a.den;
  cancel(for_a, for_b);
  if (same(a.den, b.den)) for_a = for_b = 1;
  const Expr left = code.pin(a.num * for_a);
  const Expr right = code.pin(b.num * for_b);
  const Number plain{code.pin(left + right), code.pin(a.den * for_a)};
  return plain_or_reduced(body, plain, {left, right}, Routine::Add, a, b, span);
}

Number multiply(Body& body, const Number& a, const Number& b, Span span) {
  Number left = a;
  Number right = b;
  cancel(left.num, right.den);
  cancel(right.num, left.den);
  const Expr usual = Expr(usual_denominator(left)) * usual_denominator(right);
  const Number plain{body.code.pin(left.num * right.num), body.code.pin(left.den * right.den), usual->value};
  return plain_or_reduced(body, plain, {}, Routine::Multiply, left, right, span);
}

Number divide(Body& body, const Number& a, const Number& b, Span span) {
  ir::Builder& code = body.code;
  const Expr size =
      code.check(max(b.num, -b.num), kPositive, body.fault_site("division-by-zero", span, "this divides by zero"));
  return multiply(body, a, {code.pin(select(b.num < 0, -b.den, b.den)), code.pin(size, kPositive)}, span);
}

Expr compare(Body& body, Comparison comparison, const Number& a, const Number& b) {
  constexpr std::array kOps{ir::Op::Equal,   ir::Op::NotEqual,      ir::Op::Less, ir::Op::LessOrEqual,
                            ir::Op::Greater, ir::Op::GreaterOrEqual};  // In the order of Comparison.
  ir::Builder& code = body.code;
  const ir::Op op = kOps[static_cast<size_t>(comparison)];
  Expr for_a = b.den;
  Expr for_b = a.den;
  cancel(for_a, for_b);
  const Expr left = code.pin(a.num * for_a);
  const Expr right = code.pin(b.num * for_b);
  const Expr fits = all_exact({left, right});
  if (fits.is(1)) return binary(op, left, right);
  const Expr result = code.variable(ir::kBool, binary(op, left, right));
  code.when(
      negated(fits),
      [&] {
        code.assign(result, binary(op, call_routine(body, Routine::Compare, {a.num, a.den, b.num, b.den})[0], 0));
      },
      ir::Hint::Unlikely);
  return code.pin(result);
}

Expr round(Body& body, Rounding rounding, const Number& value) {
  ir::Builder& code = body.code;
  if (value.den.is(1)) return value.num;
  switch (rounding) {
    case Rounding::Down: return divide_down(body, value.num, value);
    case Rounding::Up: return code.pin(-round(body, Rounding::Down, negative(body, value)));
    case Rounding::HalfDown: return code.pin(-round(body, Rounding::HalfUp, negative(body, value)));
    case Rounding::TowardZero: {
      const Expr size = divide_down(body, code.pin(max(value.num, -value.num), {0, ir::kExact.high}), value);
      return code.pin(select(value.num < 0, -size, size));
    }
    default: {
      const Expr raised = value.num + (value.den / 2);
      if (raised->range.within(ir::kExact)) return divide_down(body, code.pin(raised), value);
      const Expr rest = code.pin(value.num % value.den);
      return code.pin(divide_down(body, value.num, value) + (rest >= value.den - rest), ir::kExact);
    }
  }
}

Number choose_number(Body& body, const Expr& condition, const Number& yes, const Number& no) {
  const Expr chosen = body.code.pin(condition);
  return {body.code.pin(select(chosen, yes.num, no.num)), body.code.pin(select(chosen, yes.den, no.den))};
}

Number lower_arithmetic(Body& body, const Node& node) {
  const Number a = number(body, node[0]);
  const Number b = node.kids.size() > 1 ? number(body, node[1]) : Number{};
  switch (node.op) {
    case Op::Add: return add(body, a, b, node.span);
    case Op::Subtract: return add(body, a, {-b.num, b.den, b.usual}, node.span);
    case Op::Multiply: return multiply(body, a, b, node.span);
    case Op::Divide: return divide(body, a, b, node.span);
    case Op::Modulo: return {modulo(body, a.num, b.num, node.span)};
    case Op::Min:
    case Op::Max: return extreme(body, node.op == Op::Min, a, b);
    case Op::Clamp: return clamp(body, a, b, number(body, node[2]), node.span);
    case Op::Abs: return {body.code.pin(max(a.num, -a.num), {0, ir::kExact.high}), a.den, a.usual};
    case Op::Power: return power(body, a, b, node.span);
    case Op::Isqrt: return {square_root(body, a.num, node.span)};
    default: return {round(body, static_cast<Rounding>(node.index), a)};
  }
}

}  // namespace spar::lower
