// Stacks and rows: the widgets that only arrange others.
#include "tui/layout.h"

#include <algorithm>
#include <numeric>

#include "tui/lettering.h"

namespace spar::tui {
namespace {

using runtime::Widget;

constexpr int kNarrowestBox = 15;
constexpr int kNarrowestGrid = 24;

bool forms_runs(WidgetKind kind) {
  return kind == WidgetKind::Card || kind == WidgetKind::Badge || kind == WidgetKind::Stat || kind == WidgetKind::Bar;
}

int sum(const std::vector<int>& numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0); }

// A row inside a row gives up its children, so that all share the width and wrap together.
void gather_cells(const Widget& row, std::vector<Widgets>& cells) {
  for (const Widgets run : runs_of(row.children)) {
    if (run[0].kind == WidgetKind::Row) {
      gather_cells(run[0], cells);
    } else if (run[0].kind == WidgetKind::Card || run[0].kind == WidgetKind::Badge) {
      cells.push_back(run);
    } else if (run[0].kind != WidgetKind::Column || !run[0].children.empty()) {
      for (const Widget& child : run) cells.emplace_back(&child, 1);
    }
  }
}

int usable_width(const Widget& widget) {
  int inside = 0;
  for (const Widget& child : widget.children)
    inside = widget.kind == WidgetKind::Row ? inside + usable_width(child) + 1 : std::max(inside, usable_width(child));
  switch (widget.kind) {
    case WidgetKind::Row:
    case WidgetKind::Column: return inside;
    case WidgetKind::Panel: return std::max(inside, kNarrowestBox);
    case WidgetKind::Grid: return kNarrowestGrid;
    case WidgetKind::Card:
    case WidgetKind::Bar: return kNarrowestBox;
    default: return std::min(width_of(widget.text) + width_of(widget.detail) + 2, kNarrowestBox);
  }
}

int usable_width(Widgets run) {
  int width = 0;
  for (const Widget& widget : run) width += usable_width(widget);
  return width;
}

// Beside a grid, the others get only enough to read well.
std::vector<int> share_width(std::span<const Widgets> cells, int width, int gap) {
  const int count = static_cast<int>(cells.size());
  const int grids = static_cast<int>(std::ranges::count_if(cells, holds_grid));
  std::vector<int> widths(count);
  std::ranges::transform(cells, widths.begin(), [&](Widgets cell) { return std::min(usable_width(cell), width); });
  const int beside_grid = std::clamp(width / 4 + 2, kNarrowestBox, 32);
  for (int spare = width - gap * (count - 1) - sum(widths); spare > 0; --spare) {
    int narrowest = -1;
    for (int i = 0; i < count; ++i) {
      const bool may_grow = grids == 0 || widths[i] < beside_grid || holds_grid(cells[i]);
      if (may_grow && (narrowest < 0 || widths[i] < widths[narrowest])) narrowest = i;
    }
    ++widths[narrowest];
  }
  return widths;
}

int draw_side_by_side(Area area, std::span<const Widgets> cells, Look look) {
  const std::vector<int> widths = share_width(cells, area.width(), 1);
  int height = 0;
  int x = 0;
  for (size_t i = 0; i < cells.size(); x += widths[i++] + 1)
    height = std::max(height, draw_run(area.part(x, 0, widths[i], area.height()), cells[i], look));
  return height;
}

std::vector<std::span<const Widgets>> wrap_cells(std::span<const Widgets> cells, int width) {
  const auto count_fitting = [&] {
    int count = 0;
    for (int used = -1; count < std::ssize(cells); ++count) {
      used += usable_width(cells[count]) + 1;
      if (used > width) break;
    }
    return count;
  };
  std::vector<std::span<const Widgets>> lines;
  while (!cells.empty()) {
    lines.push_back(cells.first(balanced(static_cast<int>(cells.size()), count_fitting())));
    cells = cells.subspan(lines.back().size());
  }
  return lines;
}

}  // namespace

std::vector<Widgets> runs_of(Widgets widgets) {
  std::vector<Widgets> runs;
  while (!widgets.empty()) {
    size_t count = 1;
    while (forms_runs(widgets[0].kind) && count < widgets.size() && widgets[count].kind == widgets[0].kind) ++count;
    runs.push_back(widgets.first(count));
    widgets = widgets.subspan(count);
  }
  return runs;
}

bool holds_grid(Widgets widgets) {
  return std::ranges::any_of(
      widgets, [](const Widget& widget) { return widget.kind == WidgetKind::Grid || holds_grid(widget.children); });
}

int balanced(int count, int most) {
  const int lines = (count + std::max(most, 1) - 1) / std::max(most, 1);
  return (count + lines - 1) / lines;
}

void stretch_grids(const std::vector<Widgets>& runs, int height, std::vector<int>& heights) {
  auto grids = std::ranges::count_if(runs, holds_grid);
  for (size_t i = 0; i < runs.size(); ++i) {
    if (holds_grid(runs[i])) heights[i] += static_cast<int>(std::max(height - sum(heights), 0) / grids--);
  }
}

int draw_run(Area area, Widgets run, Look look) {
  const Widget& first = run[0];
  switch (first.kind) {
    case WidgetKind::Row: return draw_row(area, first, look);
    case WidgetKind::Column: return draw_stack(area, first.children, look);
    case WidgetKind::Panel: return draw_panel(area, first, look);
    case WidgetKind::Card: return draw_cards(area, run, look);
    case WidgetKind::Grid: return draw_grid(area, first, look);
    case WidgetKind::Badge: return draw_badges(area, run);
    case WidgetKind::Stat: return draw_stats(area, run);
    case WidgetKind::Bar: return draw_bars(area, run, look);
    default: return first.text.empty() && look.density == Density::Bare ? 0 : draw_text(area, first.text, {first.tone});
  }
}

int draw_stack(Area area, Widgets widgets, Look look) {
  const std::vector<Widgets> runs = runs_of(widgets);
  std::vector<int> heights(runs.size());
  std::ranges::transform(runs, heights.begin(),
                         [&](Widgets run) { return draw_run(Area::for_measuring(area.width()), run, look); });
  const int needed = sum(heights);
  if (area.is_measuring()) return needed;
  stretch_grids(runs, area.height(), heights);
  int y = 0;
  for (size_t i = 0; i < runs.size(); y += heights[i++]) draw_run(area.rows(y, heights[i]), runs[i], look);
  return needed;
}

int draw_row(Area area, const Widget& row, Look look) {
  std::vector<Widgets> cells;
  gather_cells(row, cells);
  const auto lines = wrap_cells(cells, area.width());
  std::vector<int> heights(lines.size());
  std::ranges::transform(lines, heights.begin(),
                         [&](auto line) { return draw_side_by_side(Area::for_measuring(area.width()), line, look); });
  const int needed = sum(heights);
  if (area.is_measuring() || lines.empty()) return needed;
  const auto with_grid = std::ranges::find_if(lines, [](auto line) { return std::ranges::any_of(line, holds_grid); });
  heights[with_grid == lines.end() ? 0 : with_grid - lines.begin()] += std::max(area.height() - needed, 0);
  int y = 0;
  for (size_t i = 0; i < lines.size(); y += heights[i++]) draw_side_by_side(area.rows(y, heights[i]), lines[i], look);
  return needed;
}

}  // namespace spar::tui
