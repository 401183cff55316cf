// When the next tick is due, in a match that runs by itself.
#pragma once

#include <chrono>
#include <string>

namespace spar::tui {

class Pace {
 public:
  using Milliseconds = std::chrono::milliseconds;

  bool is_paused() const { return is_paused_; }
  void pause(bool is_paused) { is_paused_ = is_paused; }
  // Doubles or halves it, from x1/2 to x16.
  void change_speed(int doublings);
  std::string speed_text() const;

  // Time counts toward the next step only if the match `is_running`.
  void pass_time(Milliseconds now, bool is_running);
  // Whether a step that lasts `length` at normal speed is due. If so, it counts as made.
  bool take_step(Milliseconds length);
  Milliseconds time_until_step(Milliseconds length) const;

 private:
  bool is_paused_ = false;
  int half_speeds_ = 2;
  Milliseconds last_{};
  Milliseconds saved_{};  // In the game's time, doubled.
};

}  // namespace spar::tui
