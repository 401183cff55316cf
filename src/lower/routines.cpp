// Arithmetic that is too long or too rare to write out at each use. It is IR, so no back end needs its own.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

struct Operand {
  Expr num;
  Expr den;
};

std::array<Operand, 2> two_fractions(ir::Builder& code) {
  std::array<Operand, 2> operands;
  for (Operand& operand : operands) {
    operand.num = code.parameter(ir::kExact);
    operand.den = code.parameter(kPositive);
  }
  return operands;
}

Operand reduced(ir::Builder& code, const Expr& num, const Expr& den) {
  const Expr common = code.pin(binary(ir::Op::Gcd, num, den), kPositive);
  return {code.pin(num / common), code.pin(den / common, kPositive)};
}

void fail_unless_exact(ir::Builder& code, const Expr& value) {
  code.when(negated(within(value, ir::kExact)), [&] { code.add(Do::Return, 0, {0, 0}); });
}

void return_fraction(ir::Builder& code, const Expr& num, const Expr& den) {
  const Exprs parts{code.pin(num), code.pin(den)};
  for (const Expr& part : parts) fail_unless_exact(code, part);
  code.add(Do::Return, 0, parts);
}

void write_multiply(ir::Builder& code) {
  const auto [given_a, given_b] = two_fractions(code);
  const Operand a = reduced(code, given_a.num, given_a.den);
  const Operand b = reduced(code, given_b.num, given_b.den);
  const Operand left = reduced(code, a.num, b.den);
  const Operand right = reduced(code, b.num, a.den);
  return_fraction(code, left.num * right.num, left.den * right.den);
}

// Over the least common denominator.
void write_add(ir::Builder& code) {
  const auto [given_a, given_b] = two_fractions(code);
  const Operand a = reduced(code, given_a.num, given_a.den);
  const Operand b = reduced(code, given_b.num, given_b.den);
  const Expr common = code.pin(binary(ir::Op::Gcd, a.den, b.den), kPositive);
  const Expr left = code.pin(a.num * (b.den / common));
  const Expr right = code.pin(b.num * (a.den / common));
  const Expr total = code.pin(left + right);
  for (const Expr& part : {left, right, total}) fail_unless_exact(code, part);
  const Operand sum = reduced(code, total, common);
  return_fraction(code, sum.num, (a.den / common) * ((b.den / common) * sum.den));
}

// By continued fractions, so that nothing is multiplied. Returns -1, 0 or 1.
void write_compare(ir::Builder& code) {
  const auto [given_a, given_b] = two_fractions(code);
  const Operand a{code.variable(ir::kExact, given_a.num), code.variable(kPositive, given_a.den)};
  const Operand b{code.variable(ir::kExact, given_b.num), code.variable(kPositive, given_b.den)};
  const auto order = [&](const Expr& left, const Expr& right) {
    code.add(Do::Return, 0, {(left > right) - (left < right)});
  };
  code.loop([&](int /*exit*/) {
    const Expr whole_a = code.pin(a.num / a.den);
    const Expr whole_b = code.pin(b.num / b.den);
    code.when(unequal(whole_a, whole_b), [&] { order(whole_a, whole_b); });
    const Expr rest_a = code.pin(a.num % a.den);
    const Expr rest_b = code.pin(b.num % b.den);
    code.when(equal(rest_a, 0) | equal(rest_b, 0), [&] { order(rest_a, rest_b); });
    // Turning both over reverses their order, and exchanging them puts it back.
    code.assign(b.num, a.den);
    code.assign(a.num, b.den);
    code.assign(a.den, rest_b);
    code.assign(b.den, rest_a);
  });
}

// Newton's method, from above.
void write_isqrt(ir::Builder& code) {
  const Expr value = code.parameter({0, ir::kExact.high});
  code.when(equal(value, 0), [&] { code.add(Do::Return, 0, {0}); });
  // The least power of two that is above the root, so that a few steps will do.
  Expr start = 1;
  for (const int bits : {16, 8, 4, 2, 1}) {
    const Expr raised = code.pin(min(start * (int64_t{1} << bits), int64_t{1} << 26));
    start = code.pin(select(raised * raised <= value, raised, start));
  }
  const Expr root = code.variable(kPositive, start * 2);
  code.loop([&](int /*exit*/) {
    const Expr next = code.pin((root + (value / root)) / 2);
    code.when(next >= root, [&] { code.add(Do::Return, 0, {root}); });
    code.assign(root, next);
  });
}

struct Definition {
  const char* name;
  void (*write)(ir::Builder&);
  std::vector<Range> results;
};

Definition definition_of(Routine routine) {
  const std::vector<Range> fraction{ir::kExact, {0, ir::kExact.high}};
  switch (routine) {
    case Routine::Add: return {"add_fractions", write_add, fraction};
    case Routine::Multiply: return {"multiply_fractions", write_multiply, fraction};
    case Routine::Compare: return {"compare_fractions", write_compare, {{-1, 1}}};
    default: return {"isqrt", write_isqrt, {{0, int64_t{1} << 27}}};
  }
}

}  // namespace

Exprs call_routine(Body& body, Routine routine, Exprs arguments) {
  const Definition definition = definition_of(routine);
  const int function = body.unit.routine_for(routine, 0, definition.name, static_cast<int>(definition.results.size()),
                                             [&](Body& own) { definition.write(own.code); });
  return body.code.call(function, std::move(arguments), definition.results);
}

}  // namespace spar::lower
