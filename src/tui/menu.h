// Draws the entries of a choice's current step, with the highlighted one's preview beside them.
#pragma once

#include "tui/captions.h"
#include "tui/chooser.h"
#include "tui/look.h"

namespace spar::tui {

// Enough to list the entries one above another, and to show any of their previews.
int menu_rows_wanted(const Chooser& chooser, int width);
// The area's first row is a rule, which names the `person` if there is one. Returns how many entries stand in a row.
int draw_menu(Area area, const Chooser& chooser, const std::string& person, const Captions& captions);
// Ties the view's panels, cards and tokens to the entries.
Marks marks_of(const Chooser& chooser, const runtime::Screen& screen);

}  // namespace spar::tui
