// Full-screen play without the terminal: keys and time go in, and pictures come out.
#pragma once

#include "tui/dialog.h"
#include "tui/pace.h"
#include "tui/play.h"

namespace spar::tui {

class Controller {
 public:
  Controller(Match& match, const Captions& captions);

  // Makes the moves of policies and of the clock that are due. `now` counts from the start of play.
  void update(Milliseconds now);
  // At the time of the last update.
  void press(Key key);
  Canvas draw(int width, int height);

  // How long there is nothing to do, if no key comes.
  Milliseconds idle_time() const;
  std::optional<Ending> ending() const;

 private:
  // Slow work waits for the next update, so that a picture can first say so.
  enum class Chore : uint8_t { None, Reply, Hint };

  bool is_running() const;
  Milliseconds step_length() const;
  void advance();
  // After anything that changes the match.
  void catch_up();
  void forget_the_past();

  void press_to_choose(Key key);
  void press_on_pages(Key key);
  void press_to_pace(Key key);
  bool is_accidental(Key key);
  void choose(int offer);
  void let_policies_reply(bool may_think);
  void ask_for_hint();
  void undo();
  void notify(const std::string& english, std::initializer_list<Shown> values = {});

  Amounts foreseen();
  std::string status() const;
  std::vector<KeyHint> hints() const;

  Match& match_;
  const Captions& captions_;
  Frame frame_;
  Chooser chooser_;
  Pace pace_;
  Pops pops_;
  std::optional<Dialog> dialog_;
  std::map<int, std::optional<runtime::Screen>> futures_;  // By offer.
  Chore chore_ = Chore::None;
  Milliseconds now_{};
  std::string notice_;
  Milliseconds notice_until_{};
  size_t first_new_entry_ = 0;
  size_t entries_before_choice_ = 0;
  bool has_ticked_ = false;
  bool has_left_ = false;
  bool is_visible_ = true;  // The window is large enough.

  // What tells a key meant for the clock from one meant for the choice that has stopped it.
  bool is_stop_unseen_ = false;
  Milliseconds wary_until_{};
  Milliseconds drumming_until_{};
};

}  // namespace spar::tui
