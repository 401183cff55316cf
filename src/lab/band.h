// Whether a figure lies in a band, judged on its interval after as many runs as that takes.
#pragma once

#include "lab/meter.h"
#include "lab/subject.h"

namespace spar::lab {

struct Band {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  bool is_strict = false;  // Its edges lie outside it.

  // 0 within it. An unknown value is infinitely far.
  double distance(double value) const {
    return std::isnan(value) ? HUGE_VAL : std::fmax(0, std::fmax(low - value, value - high));
  }
};

struct Judged {
  enum class Verdict : uint8_t { Inside, Outside, Unsure };

  Verdict verdict = Verdict::Unsure;
  Estimate estimate = kUnknown;
  int64_t runs = 0;
};

// There is a band for each of the meter's figures. The chance that any verdict is wrong is at most `risk`.
std::vector<Judged> judge_bands(Meter& meter, const std::vector<Band>& bands, int64_t least_runs, int64_t most_runs,
                                double risk);

}  // namespace spar::lab
