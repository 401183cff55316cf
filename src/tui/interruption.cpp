#include "tui/interruption.h"

namespace spar::tui {
namespace {

volatile std::sig_atomic_t interrupted = 0;
int living = 0;

void note_interruption(int /*signal*/) { interrupted = 1; }

}  // namespace

Interruption::Interruption() {
  if (living++ == 0) interrupted = 0;
  struct sigaction action{};
  action.sa_handler = note_interruption;
  sigemptyset(&action.sa_mask);
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &action, &saved_[i]);
}

Interruption::~Interruption() {
  --living;
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &saved_[i], nullptr);
}

bool Interruption::has_come() { return interrupted != 0; }

}  // namespace spar::tui
