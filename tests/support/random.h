// Seeded numbers for property tests: the same on every run and every standard library.
#pragma once

#include <cstdint>

#include "runtime/seed.h"

namespace spar::testing {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(runtime::mix(seed)) {}

  int64_t between(int64_t low, int64_t high) {
    state_ += runtime::kGoldenRatio;
    return low + static_cast<int64_t>(runtime::mix(state_) % static_cast<uint64_t>(high - low + 1));
  }
  int below(int64_t count) { return static_cast<int>(between(0, count - 1)); }
  bool one_in(int count) { return below(count) == 0; }
  // Of any size up to 2^bits, small ones as often as large.
  int64_t sized(int bits) {
    const int64_t most = (int64_t{1} << between(1, bits)) - 1;
    return between(-most, most);
  }

 private:
  uint64_t state_;
};

}  // namespace spar::testing
