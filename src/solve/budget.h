// How much a search may use.
#pragma once

#include <atomic>
#include <cstdint>

#include "base/limits.h"
#include "base/stopwatch.h"

namespace spar::solve {

// Why a search stopped short.
enum class Shortage : uint8_t { None, Memory, Time, States, Interrupted };

struct Budget {
  int64_t bytes = limits::kDefaultSolverBytes;  // For the search alone.
  double seconds = 0;                           // 0 for no limit, so that the result does not depend on the machine.
  int64_t states = INT32_MAX;
  const std::atomic<bool>* interrupted = nullptr;
};

// A budget from the time that it is opened.
class Purse {
 public:
  explicit Purse(const Budget& budget) : budget_(budget) {}

  double seconds() const { return stopwatch_.seconds(); }
  Shortage shortage() const { return shortage_; }
  // Time runs out this much sooner, to leave room for what must follow.
  void set_aside(double seconds) { set_aside_ = seconds; }

  // Cheap enough to ask at every step.
  bool is_out_of_time() {
    constexpr int kStepsBetweenLooks = 64;
    if (++steps_ % kStepsBetweenLooks == 0) look_at_clock();
    return shortage_ == Shortage::Time || shortage_ == Shortage::Interrupted;
  }

  bool can_hold(int64_t states, int64_t bytes) {
    if (shortage_ == Shortage::None && bytes > budget_.bytes) shortage_ = Shortage::Memory;
    if (shortage_ == Shortage::None && states > budget_.states) shortage_ = Shortage::States;
    return !is_out_of_time() && shortage_ == Shortage::None;
  }

 private:
  void look_at_clock() {
    if (budget_.seconds > 0 && seconds() + set_aside_ > budget_.seconds) shortage_ = Shortage::Time;
    if (budget_.interrupted != nullptr && *budget_.interrupted) shortage_ = Shortage::Interrupted;
  }

  Budget budget_;
  Stopwatch stopwatch_;
  Shortage shortage_ = Shortage::None;
  double set_aside_ = 0;
  uint32_t steps_ = 0;
};

}  // namespace spar::solve
