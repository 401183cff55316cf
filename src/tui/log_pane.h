// Draws the end of the log, or an earlier page of it.
#pragma once

#include "tui/canvas.h"
#include "tui/captions.h"
#include "tui/match.h"

namespace spar::tui {

class LogPane {
 public:
  // The area's first row is a rule. The entries from `first_new` on stand out.
  void draw(Area area, const std::vector<LogEntry>& log, size_t first_new, const Captions& captions);
  void turn_back(int pages) { back_ += pages * page_; }
  void show_end() { back_ = 0; }

 private:
  size_t end_ = 0;  // It stays put while an earlier page shows, so that new entries do not move that page.
  int back_ = 0;    // In lines, from `end_`.
  int page_ = 1;
};

}  // namespace spar::tui
