#include "tui/interruption.h"

namespace spar::tui {
namespace {

std::atomic<bool> interrupted = false;
int living = 0;

void note_interruption(int /*signal*/) { interrupted = true; }

}  // namespace

Interruption::Interruption() {
  if (living++ == 0) interrupted = false;
  struct sigaction action{};
  action.sa_handler = note_interruption;
  sigemptyset(&action.sa_mask);
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &action, &saved_[i]);
}

Interruption::~Interruption() {
  --living;
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &saved_[i], nullptr);
}

bool Interruption::has_come() { return interrupted; }

const std::atomic<bool>* Interruption::flag() { return &interrupted; }

}  // namespace spar::tui
