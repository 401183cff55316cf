// Exact numbers, as the compiler and the reports hold them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace spar {

__extension__ using Int128 = __int128;

// A `decimal` is stored as a whole number of these parts.
inline constexpr int64_t kDecimalScale = 10'000;

// Always in lowest terms, with a positive denominator, and both parts within limits::kExact.
struct Fraction {
  int64_t num = 0;
  int64_t den = 1;

  // Empty on a zero denominator, or if the lowest terms are too large.
  static std::optional<Fraction> reduce(Int128 num, Int128 den);
  // Reads "12", "-0.75", "75%" or "1e3".
  static std::optional<Fraction> parse(std::string_view text);

  bool is_whole() const { return den == 1; }
  bool is_decimal() const { return kDecimalScale % den == 0; }
  double to_double() const { return static_cast<double>(num) / static_cast<double>(den); }
  bool operator==(const Fraction&) const = default;
};

std::optional<Fraction> add(Fraction a, Fraction b);
std::optional<Fraction> subtract(Fraction a, Fraction b);
std::optional<Fraction> multiply(Fraction a, Fraction b);
std::optional<Fraction> divide(Fraction a, Fraction b);

// "3", "0.75" or "1/3". The parts need not be in lowest terms.
std::string number_text(int64_t num, int64_t den = 1);

}  // namespace spar
