// Hands out the runs of one round to threads.
#pragma once

#include <chrono>
#include <mutex>

#include "lab/batch.h"

namespace spar::lab {

// Whatever is handed out is finished, so the runs done are always the first ones.
class Dealer {
 public:
  // For the runs after those that `batch` has, up to `last`.
  Dealer(const BatchSettings& settings, Batch& batch, int64_t last)
      : settings_(settings), batch_(batch), next_(batch.totals.runs + 1), last_(last) {}

  // Calls `work` on each thread, and `wait` now and then on this one.
  void employ(Callback<void()> work, Callback<void()> wait);
  // Gives `play` shares of the runs, by their numbers, until it fails or there are none. A share grows until it takes
  // `time`.
  void deal(std::chrono::milliseconds time, Callback<bool(int64_t first, int64_t end)> play);
  int64_t dealt() const { return std::min(next_ - 1, last_); }
  // Stops the dealing. The batch keeps the fault of the earliest run.
  void report(Fault fault);

 private:
  const BatchSettings& settings_;
  Batch& batch_;
  std::atomic<int64_t> next_;
  int64_t last_;
  std::atomic<bool> has_faulted_ = false;
  std::mutex mutex_;
};

}  // namespace spar::lab
