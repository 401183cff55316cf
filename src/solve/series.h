// Takes a series of rolls, such as a hand's draws, as one. The positions within it are many and seldom shared, so
// they are merged here and then dropped.
#pragma once

#include <unordered_map>

#include "runtime/run.h"

namespace spar::solve {

class Series {
 public:
  struct Result {
    uint32_t to = 0;
    uint64_t weight = 0;
  };

  // From `run`'s stop. `apply` takes the run on by a result of its roll, or says that it cannot, which ends this with
  // false. `arrive` gives a number to where the run stands.
  bool unfold(runtime::Run& run, Callback<bool(int)> apply, Callback<uint32_t()> arrive);
  // Each number once. The weights add up to less than 2^63.
  const std::vector<Result>& results() const { return results_; }

 private:
  struct Partial {
    runtime::Moment moment;
    uint64_t weight = 0;
    uint64_t total = 0;  // Of its roll's weights.
  };
  // Its partials are kept when it is cleared, to be filled again with no allocation.
  struct Layer {
    std::vector<Partial> partials;
    size_t count = 0;
    int64_t ways_on = 0;
  };

  void keep(const runtime::Run& run, uint64_t weight);
  bool has_room(const runtime::Run& run) const;
  uint64_t common_total(uint64_t whole) const;
  void merge_results();

  Layer layer_;
  Layer next_;
  std::unordered_map<uint64_t, size_t> places_;  // In `next_`, by hash.
  std::vector<Result> results_;
};

}  // namespace spar::solve
