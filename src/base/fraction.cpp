#include "base/fraction.h"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>
#include <utility>

#include "base/limits.h"

namespace spar {
namespace {

constexpr int kMostDigits = 30;

Int128 magnitude(Int128 value) { return value < 0 ? -value : value; }

Int128 power_of_ten(int exponent) {
  Int128 result = 1;
  while (exponent-- > 0) result *= 10;
  return result;
}

// Removes a trailing "e12" from `text`.
std::optional<int> take_exponent(std::string_view& text) {
  const size_t mark = text.find_first_of("eE");
  if (mark == std::string_view::npos) return 0;
  std::string_view digits = text.substr(mark + 1);
  if (digits.starts_with('+')) digits.remove_prefix(1);
  int8_t exponent = 0;
  const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), exponent);
  if (error != std::errc() || stop != digits.end()) return std::nullopt;
  text = text.substr(0, mark);
  return exponent;
}

}  // namespace

std::optional<Fraction> Fraction::reduce(Int128 num, Int128 den) {
  if (den == 0) return std::nullopt;
  Int128 divisor = magnitude(den);
  for (Int128 rest = magnitude(num); rest != 0;) divisor = std::exchange(rest, divisor % rest);
  if (den < 0) divisor = -divisor;
  num /= divisor;
  den /= divisor;
  if (magnitude(num) > limits::kExact || den > limits::kExact) return std::nullopt;
  return Fraction{static_cast<int64_t>(num), static_cast<int64_t>(den)};
}

std::optional<Fraction> Fraction::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  int places = text.ends_with('%') ? 2 : 0;
  if (places > 0) text.remove_suffix(1);
  const std::optional<int> exponent = take_exponent(text);
  if (!exponent) return std::nullopt;
  places -= *exponent;

  Int128 value = 0;
  int digits = 0;
  bool after_point = false;
  for (const char c : text) {
    if (c == '.' && !after_point) {
      after_point = true;
      continue;
    }
    if (c < '0' || c > '9' || ++digits > kMostDigits) return std::nullopt;
    value = value * 10 + (c - '0');
    if (after_point) ++places;
  }
  if (digits == 0 || places > kMostDigits || digits - places > kMostDigits) return std::nullopt;
  return reduce((negative ? -value : value) * power_of_ten(-places), power_of_ten(places));
}

std::optional<Fraction> add(Fraction a, Fraction b) {
  return Fraction::reduce(Int128{a.num} * b.den + Int128{b.num} * a.den, Int128{a.den} * b.den);
}

std::optional<Fraction> subtract(Fraction a, Fraction b) { return add(a, {-b.num, b.den}); }

std::optional<Fraction> multiply(Fraction a, Fraction b) {
  return Fraction::reduce(Int128{a.num} * b.num, Int128{a.den} * b.den);
}

std::optional<Fraction> divide(Fraction a, Fraction b) { return multiply(a, {b.den, b.num}); }

std::string number_text(int64_t num, int64_t den) {
  const Fraction value = Fraction::reduce(num, den).value_or(Fraction{num, den});
  if (value.is_whole()) return std::to_string(value.num);
  constexpr int64_t kScale = 100'000'000;
  if (value.den <= 0 || kScale % value.den != 0) return fmt::format("{}/{}", value.num, value.den);
  const int64_t size = std::abs(value.num);
  std::string text =
      fmt::format("{}{}.{:08}", value.num < 0 ? "-" : "", size / value.den, size % value.den * (kScale / value.den));
  text.erase(text.find_last_not_of('0') + 1);
  return text;
}

}  // namespace spar
