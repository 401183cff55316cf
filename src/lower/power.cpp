// `pow`, in whole numbers alone. For a base of a / b and an exponent of p / q, the result in ten-thousandths is the
// greatest n for which ((n - 1/2) / 10000)^q <= (a / b)^p. Multiplied out, both sides are products of whole powers,
// and each is kept as its 48 leading binary digits and a scale.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

constexpr int64_t kHalfDigits = int64_t{1} << 24;
constexpr int64_t kDigits = kHalfDigits * kHalfDigits;
constexpr Range kLeading{kDigits / 2, kDigits - 1};
constexpr Range kScales{-(int64_t{1} << 45), int64_t{1} << 45};

constexpr int64_t kLargestResult = int64_t{1} << 45;  // In ten-thousandths.

// digits × 2^(scale - 48)
struct Scaled {
  Expr digits;
  Expr scale;
};

Scaled call_scaled(Body& body, int routine, Exprs arguments) {
  const Exprs parts = body.code.call(routine, std::move(arguments), std::array{kLeading, kScales});
  return {parts[0], parts[1]};
}

void write_product(Body& body) {
  ir::Builder& code = body.code;
  const Scaled a{code.parameter(kLeading), code.parameter(kScales)};
  const Scaled b{code.parameter(kLeading), code.parameter(kScales)};
  const auto high = [&](const Scaled& number) { return code.pin(number.digits / kHalfDigits); };
  const auto low = [&](const Scaled& number) { return code.pin(number.digits % kHalfDigits); };
  const Expr middle = code.pin((high(a) * low(b)) + (low(a) * high(b)) + (low(a) * low(b) / kHalfDigits));
  const Expr doubled = code.pin((high(a) * high(b) * 2) + (middle / (kHalfDigits / 2)));
  const Expr is_long = code.pin(doubled >= kDigits);
  code.add(Do::Return, 0, {select(is_long, doubled / 2, doubled), a.scale + b.scale + is_long - 1});
}

Scaled product(Body& body, const Scaled& a, const Scaled& b) {
  return call_scaled(body, body.unit.routine_for(Routine::ScaledProduct, 0, "scaled_product", 2, write_product),
                     {a.digits, a.scale, b.digits, b.scale});
}

void assign(ir::Builder& code, const Scaled& variable, const Scaled& value) {
  code.assign(variable.digits, value.digits);
  code.assign(variable.scale, value.scale);
}

// By squaring.
void write_whole_power(Body& body) {
  ir::Builder& code = body.code;
  const Expr base = code.parameter(kPositive);
  const Expr exponent = code.parameter({0, ir::kExact.high});
  const Expr left = code.variable(exponent->range, exponent);
  const Scaled square{code.variable(kPositive, base), code.variable(kScales, 48)};
  code.loop([&](int done) {
    code.leave_if(within(square.digits, kLeading), done);
    const Expr is_long = code.pin(square.digits >= kDigits);
    assign(code, square, {select(is_long, square.digits / 2, square.digits * 2), square.scale + (is_long * 2) - 1});
  });
  const Scaled result{code.variable(kLeading, kLeading.low), code.variable(kScales, 1)};
  code.loop([&](int done) {
    code.when(equal(left % 2, 1), [&] { assign(code, result, product(body, result, square)); });
    code.assign(left, left / 2);
    code.leave_if(equal(left, 0), done);
    assign(code, square, product(body, square, square));
  });
  code.add(Do::Return, 0, {result.digits, result.scale});
}

Scaled whole_power(Body& body, const Expr& base, const Expr& exponent) {
  return call_scaled(body, body.unit.routine_for(Routine::ScaledPower, 0, "scaled_power", 2, write_whole_power),
                     {base, exponent});
}

Number fraction_parameter(ir::Builder& code, Range numerators) {
  const Expr num = code.parameter(numerators);
  const Expr den = code.parameter(kPositive);
  return {num, den};
}

void write_power(Body& body) {
  ir::Builder& code = body.code;
  std::array<Number, 2> given{fraction_parameter(code, kPositive), fraction_parameter(code, {0, ir::kExact.high})};
  for (Number& number : given) {
    const Expr common = code.pin(binary(ir::Op::Gcd, number.num, number.den), kPositive);
    number = {code.pin(number.num / common), code.pin(number.den / common)};
  }
  const Number& base = given[0];
  const Number& exponent = given[1];
  const Scaled above = whole_power(body, base.num, exponent.num);
  const Scaled bound = product(body, above, whole_power(body, 2 * kDecimalScale, exponent.den));
  const Scaled below = whole_power(body, base.den, exponent.num);
  const Expr result = code.variable({0, 2 * kLargestResult}, 0);
  const Expr step = code.variable({0, kLargestResult}, kLargestResult);
  code.loop([&](int done) {
    code.leave_if(equal(step, 0), done);
    const Scaled tried = product(body, below, whole_power(body, ((result + step) * 2) - 1, exponent.den));
    code.when((tried.scale < bound.scale) | (equal(tried.scale, bound.scale) & (tried.digits <= bound.digits)),
              [&] { code.assign(result, result + step); });
    code.assign(step, step / 2);
  });
  code.add(Do::Return, 0, {result});
}

}  // namespace

Number power(Body& body, const Number& base, const Number& exponent, Span span) {
  ir::Builder& code = body.code;
  const TypeRef fraction = body.game.types.fraction;
  const Expr inverts = code.pin(exponent.num < 0);
  require(body, code.pin(base.num >= inverts), {1, 1},
          {.span = span, .code = "out-of-range", .help = "the base is 0 or more, and above 0 for an exponent below 0"},
          message(body, "cannot raise ", Value{fraction, base}, " to the power ", Value{fraction, exponent}));
  const Expr result = code.variable({0, 2 * kLargestResult}, equal(exponent.num, 0) * kDecimalScale);
  code.when(base.num > 0, [&] {
    const Exprs arguments{select(inverts, base.den, base.num), select(inverts, base.num, base.den),
                          max(exponent.num, -exponent.num), exponent.den};
    code.assign(result, code.call(body.unit.routine_for(Routine::Power, 0, "power", 1, write_power), arguments,
                                  std::array{result->range})[0]);
  });
  return {code.check(result, {0, kLargestResult - 1},
                     body.fault_site("overflow", span, "this overflows", "a power stays below 3,500,000,000")),
          kDecimalScale};
}

}  // namespace spar::lower
