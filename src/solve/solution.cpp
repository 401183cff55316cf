#include "solve/solution.h"

#include <fmt/core.h>

#include <cmath>

namespace spar::solve {

std::string percent_below(double low, int places) {
  const double scale = std::pow(10, places);
  return fmt::format("{:.{}f}%", std::floor(low * 100 * scale) / scale, places);
}

std::string percent_above(double high, int places) {
  const double scale = std::pow(10, places);
  return fmt::format("{:.{}f}%", std::ceil(high * 100 * scale) / scale, places);
}

}  // namespace spar::solve
