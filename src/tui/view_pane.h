// Fits a game's view into the rows that it may have, and keeps its parts still from one frame to the next.
#pragma once

#include "tui/captions.h"
#include "tui/look.h"

namespace spar::tui {

class ViewPane {
 public:
  struct Room {
    int width = 0;
    int ample = 0;  // The rows that it may take merely to look better.
    int most = 0;
    bool is_moving = false;  // The view changes by itself, so it must not flicker between densities.
  };

  // Returns the rows that it needs, at most `room.most`.
  int fit(Widgets widgets, Room room);
  // The widgets are those last fitted.
  void draw(Area area, Widgets widgets, const Marks& marks, const Captions& captions);
  void scroll(int by) { scroll_ += by; }

 private:
  int measure(Widgets widgets, int width);
  void follow(const std::string& subject, Rows rows, int shown);
  int steady(Widgets widgets, int most);

  Density density_ = Density::Roomy;
  std::vector<int> heights_;  // Of each run.
  // The height that each box has had, by its kind and its place among those of that kind.
  std::map<std::pair<WidgetKind, int>, int> earlier_heights_;
  int earlier_total_ = 0;
  int scroll_ = 0;
  // What it last scrolled to. It does so only once, so that the player can scroll away.
  std::pair<std::string, Rows> followed_;
};

}  // namespace spar::tui
