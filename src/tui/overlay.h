// A box of text that lies over the rest of the screen.
#pragma once

#include "base/words.h"
#include "tui/canvas.h"

namespace spar::tui {

struct Overlay {
  std::string title;
  std::string lead;  // A first line that stands out, if any.
  Names lines;
  int scroll = 0;

  // In the middle of the area. It keeps `scroll` within the text.
  void draw(Area area);
};

}  // namespace spar::tui
