// What the solver finds.
#pragma once

#include <optional>

#include "base/diagnostic.h"
#include "solve/budget.h"

namespace spar::solve {

struct Bounds {
  // Bounds this close count as the answer.
  static constexpr double kExact = 1e-9;

  double low = 0;
  double high = 1;

  bool is_exact() const { return high - low < kExact; }
  double middle() const { return (low + high) / 2; }
};

struct OptionWorth {
  std::string label;
  Bounds worth;
  bool is_best = false;  // For whoever chooses, it is proven to be as good as any other.
};

// Every worth is the subject's.
struct Solution {
  Bounds worth;
  int chooser = -1;  // At the focus.
  std::vector<OptionWorth> options;
  int64_t states = 0;
  double seconds = 0;
  Shortage shortage = Shortage::None;
  std::optional<Diagnostic> fault;  // Of the rules, somewhere that play can reach. The rest then means nothing.
};

// As "66.45%", rounded outwards, so that a bound stays one.
std::string percent_below(double low, int places);
std::string percent_above(double high, int places);

}  // namespace spar::solve
