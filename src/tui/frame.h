// Shares the terminal among the title, the view, the log, the menu and the help line.
#pragma once

#include "tui/chooser.h"
#include "tui/log_pane.h"
#include "tui/view_pane.h"

namespace spar::tui {

struct KeyHint {
  std::string keys;
  std::string action;
};

// What a frame shows, besides what the match does.
struct Scene {
  const Chooser* chooser = nullptr;
  Marks marks;
  size_t first_new_entry = 0;
  std::string status;  // At the right of the title.
  std::string notice;  // In place of the hints.
  std::vector<KeyHint> hints;
};

class Frame {
 public:
  static constexpr int kLeastWidth = 40;
  static constexpr int kLeastHeight = 14;

  Frame(const Match& match, const Captions& captions) : match_(match), captions_(captions) {}

  // False if the canvas is too small, and shows only that.
  bool draw(Canvas& canvas, const Scene& scene);
  // Lets go of the room that it has kept for what it showed before.
  void start_afresh();

  ViewPane& view() { return view_; }
  LogPane& log() { return log_; }
  int entries_across() const { return entries_across_; }

 private:
  void draw_title(Area area, const Scene& scene) const;
  void draw_body(Area area, const Scene& scene);
  void draw_outcome(Area area) const;

  const Match& match_;
  const Captions& captions_;
  ViewPane view_;
  LogPane log_;
  std::pair<int, int> size_;
  int menu_rows_ = 0;  // The most that a menu has wanted, so that it stays in one place.
  int entries_across_ = 1;
};

}  // namespace spar::tui
