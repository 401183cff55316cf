#include "cli/interrupt.h"

#include <csignal>

namespace spar::cli {

const std::atomic<bool>* catch_first_interrupt() {
  static std::atomic<bool> interrupted = false;  // A signal handler can reach nothing else.
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupted = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  return &interrupted;
}

}  // namespace spar::cli
