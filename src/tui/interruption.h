// Turns SIGINT, SIGQUIT, SIGTERM and SIGHUP into a flag, so that play can end in good order.
#pragma once

#include <array>
#include <atomic>
#include <csignal>

namespace spar::tui {

// While one lives, those signals also break a wait for input. One within another keeps the flag.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  static bool has_come();
  // For work that knows nothing of this class.
  static const std::atomic<bool>* flag();

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  std::array<struct sigaction, kSignals.size()> saved_{};
};

}  // namespace spar::tui
