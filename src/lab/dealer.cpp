#include "lab/dealer.h"

#include <future>

#include "base/stopwatch.h"

namespace spar::lab {

void Dealer::employ(Callback<void()> work, Callback<void()> wait) {
  std::vector<std::future<void>> workers(std::min<int64_t>(settings_.threads, last_ - next_ + 1));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) {
    while (worker.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout) wait();
    worker.get();
  }
}

void Dealer::deal(std::chrono::milliseconds time, Callback<bool(int64_t, int64_t)> play) {
  for (int64_t size = 1; !has_faulted_ && (settings_.interrupted == nullptr || !*settings_.interrupted);) {
    const int64_t first = next_.fetch_add(size);
    const Stopwatch stopwatch;
    if (first > last_ || !play(settings_.skipped + first, settings_.skipped + std::min(first + size, last_ + 1))) break;
    size = std::chrono::duration<double>(stopwatch.seconds()) < time ? size * 2 : std::max<int64_t>(1, size / 2);
  }
}

void Dealer::report(Fault fault) {
  has_faulted_ = true;
  const std::scoped_lock lock(mutex_);
  if (!batch_.fault || fault.run < batch_.fault->run) batch_.fault = std::move(fault);
}

}  // namespace spar::lab
