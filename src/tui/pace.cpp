#include "tui/pace.h"

#include <algorithm>

namespace spar::tui {
namespace {

// After a longer gap, as when the program was suspended, the match does not rush to catch up.
constexpr Pace::Milliseconds kLongestGap{250};

}  // namespace

void Pace::change_speed(int doublings) {
  half_speeds_ = std::clamp(doublings > 0 ? half_speeds_ << doublings : half_speeds_ >> -doublings, 1, 32);
}

std::string Pace::speed_text() const { return half_speeds_ == 1 ? "x1/2" : "x" + std::to_string(half_speeds_ / 2); }

void Pace::pass_time(Milliseconds now, bool is_running) {
  saved_ = is_running && !is_paused_ ? saved_ + std::min(now - last_, kLongestGap) * half_speeds_ : Milliseconds{};
  last_ = now;
}

bool Pace::take_step(Milliseconds length) {
  if (saved_ < 2 * length) return false;
  saved_ -= 2 * length;
  return true;
}

Pace::Milliseconds Pace::time_until_step(Milliseconds length) const { return (2 * length - saved_) / half_speeds_; }

}  // namespace spar::tui
