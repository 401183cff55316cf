// How people and spreadsheets write numbers, flags, dates, errors and headers.
#pragma once

#include <optional>

#include "base/fraction.h"
#include "tables/cell.h"

namespace spar::tables {

// To the 15 digits that a spreadsheet shows, so that 0.69999999999999996 is 0.7. Empty if it is no number.
std::optional<double> without_noise(std::string_view text);
// With no exponent.
std::string digits_of(double value);

// A number may have two readings, as `1,200` has.
struct Readings {
  std::optional<Fraction> with_point;
  std::optional<Fraction> with_comma;

  bool any() const { return with_point || with_comma; }
  bool differ() const { return with_point && with_comma && with_point != with_comma; }
};
Readings readings_of(std::string_view text);
inline bool is_number(std::string_view text) { return readings_of(text).any(); }
// Empty if it is no number, or if nothing tells which of two it is.
std::optional<Fraction> number_in(std::string_view text, Notation notation, bool is_whole);

// `X` counts as true here.
std::optional<bool> flag_in(std::string_view text);
bool is_cross(std::string_view text);
// A circle or a tick, beside which a cross may say no.
bool is_circle(std::string_view text);

// The cells of one column. In much of the world a cross ticks a box, and in Korea and Japan it says no.
struct Flags {
  int crosses = 0;
  int noes = 0;
  std::string yes;  // A circle if there is one, or else any other way in which it is said.

  void add(std::string_view text);
  // Crosses say yes only where something else says no.
  bool are_doubtful() const {
    return crosses > 0 &&
           (is_circle(yes) || yes == "예" || yes == "참" || (noes == 0 && (crosses > 1 || !yes.empty())));
  }
};

// `2024-03-05`, `3/5/2024`, `5-Mar` or `3월 5일`
bool looks_like_date(std::string_view text);
// `#REF!` and its like, which would otherwise pass for comments.
bool is_error_value(std::string_view text);
// `int`, `string`, `List<int>` and their like.
bool names_a_type(std::string_view text);

// `turn1` or `turn[1]`, once folded.
struct Numbered {
  std::string stem;
  int number = 0;
};
std::optional<Numbered> numbered(std::string_view header);

}  // namespace spar::tables
