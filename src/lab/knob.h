// The numbers that a tuning may change.
#pragma once

#include <algorithm>

#include "lab/ranges.h"

namespace spar::lab {

// One for each knob, in stored units.
using Values = std::vector<int64_t>;

struct Knob {
  std::string path;
  std::string title;
  int64_t scale = 1;
  int64_t origin = 0;
  Grid grid;

  std::string text(int64_t value) const { return number_text(value, scale); }
  double width() const { return static_cast<double>(std::max(grid.high - grid.low, grid.step)); }
  // The nearest value that it may take. Its origin is one, if that is in its range.
  int64_t snapped(double value) const;
  int64_t start() const { return snapped(static_cast<double>(origin)); }
  // As a share of its origin, or of its range if that is 0.
  double change(int64_t value) const;
};

// The sum of the knobs' changes.
double size_of(const std::vector<Knob>& knobs, const Values& values);

// As near to their origins as they may be.
Values start_of(const std::vector<Knob>& knobs);

}  // namespace spar::lab
