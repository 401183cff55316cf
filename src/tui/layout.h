// Draws widgets. Each function returns the rows that they need at the area's width, and stretches boxes to its height.
#pragma once

#include "tui/look.h"

namespace spar::tui {

// From top to bottom. Grids share the spare height.
int draw_stack(Area area, Widgets widgets, Look look);

// Consecutive cards, badges, stats or bars are laid out together, as one run. Any other widget is a run alone.
std::vector<Widgets> runs_of(Widgets widgets);
int draw_run(Area area, Widgets run, Look look);
bool holds_grid(Widgets widgets);
// Adds what `height` has to spare to the heights of the runs that hold a grid.
void stretch_grids(const std::vector<Widgets>& runs, int height, std::vector<int>& heights);
// How many to put on each line so that the lines are about as full, if at most `most` fit on one.
int balanced(int count, int most);

int draw_row(Area area, const runtime::Widget& row, Look look);
int draw_panel(Area area, const runtime::Widget& panel, Look look);
// A box's top line: its tag, its title, and its corner if that fits. Returns the gap that they leave.
Area draw_heading(Area area, const runtime::Widget& widget, Look look);
int draw_cards(Area area, Widgets cards, Look look);
int draw_grid(Area area, const runtime::Widget& grid, Look look);
int draw_text(Area area, std::string_view text, Pen pen);
int draw_badges(Area area, Widgets badges);
int draw_stats(Area area, Widgets stats);
int draw_bars(Area area, Widgets bars, Look look);

}  // namespace spar::tui
