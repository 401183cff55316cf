// Compares a simulation with figures that are known.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>

#include "support/json.h"

namespace spar::testing {

inline constexpr double kRuns = 200'000;
inline constexpr double kSigmas = 4;

inline Json native_sim(const std::string& arguments) {
  return sim(fmt::format("--backend native --runs {} {}", kRuns, arguments));
}

// A figure as it was written down: from `runs` runs, or exact, and rounded to within `rounding`.
struct Known {
  double value = 0;
  double rounding = 0;
  double runs = INFINITY;
};

inline void expect_close(double measured, double sd, Known known) {
  EXPECT_NEAR(measured, known.value, kSigmas * sd * std::sqrt(1 / kRuns + 1 / known.runs) + known.rounding);
}

inline void expect_win(const Json& report, Known known) {
  const double rate = report["outcomes"]["win"]["rate"];
  const double either = (rate + known.value) / 2;
  expect_close(rate, std::sqrt(either * (1 - either)), known);
}

inline void expect_mean(const Json& report, const std::string& metric, Known known) {
  SCOPED_TRACE(metric);
  expect_close(report["metrics"][metric]["mean"], report["metrics"][metric]["sd"], known);
}

}  // namespace spar::testing
