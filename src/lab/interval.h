// How sure a rate is.
#pragma once

#include <cstdint>

namespace spar::lab {

// Of the normal distribution, for 95% on two sides.
inline constexpr double kZ95 = 1.959963984540054;

struct Rate {
  double value = 0;
  double low = 0;
  double high = 1;
};

// With Wilson's 95% interval, which stays honest near 0 and 1.
Rate rate_of(int64_t count, int64_t runs);

}  // namespace spar::lab
