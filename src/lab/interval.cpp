#include "lab/interval.h"

#include <cmath>

namespace spar::lab {

Rate rate_of(int64_t count, int64_t runs) {
  if (runs == 0) return {};
  const auto n = static_cast<double>(runs);
  const double rate = static_cast<double>(count) / n;
  const double pull = kZ95 * kZ95 / n;
  const double centre = (rate + (pull / 2)) / (1 + pull);
  const double half = kZ95 * std::sqrt((rate * (1 - rate) / n) + (pull / (4 * n))) / (1 + pull);
  return {rate, count == 0 ? 0 : centre - half, count == runs ? 1 : centre + half};
}

}  // namespace spar::lab
