// Draws a panel: a box with a title, around a stack.
#include <algorithm>

#include "tui/layout.h"
#include "tui/lettering.h"

namespace spar::tui {
namespace {

using runtime::Widget;

constexpr int kNarrowestPadded = 18;
constexpr int kShortestTitle = 5;

// A corner is never clipped. Whether it fits does not depend on the tag of the moment, lest the panel's height change.
bool has_corner_on_top(const Widget& widget, int width) {
  const int room = width - 2;
  const int left = room - width_of(widget.detail) - 2;
  const int title = width_of(widget.text);
  if (left - (widget.subject.empty() ? 0 : kTagWidth) < std::min(title, kShortestTitle)) return false;
  return title <= left || width_of(widget.detail) <= room / 3;
}

// The badges that follow a fighter's bars come and go. They are given a place that is always there, so that the screen
// does not jump: a spare row if there is room, or else the bottom border.
int draw_contents(Area area, Area inside, Widgets children, Look look) {
  const auto bar = std::ranges::find(children, WidgetKind::Bar, &Widget::kind);
  if (bar == children.end() || holds_grid(children)) return draw_stack(inside, children, look);

  const auto first = std::find_if(bar, children.end(), [](const Widget& w) { return w.kind != WidgetKind::Bar; });
  const auto last = std::find_if(first, children.end(), [](const Widget& w) { return w.kind != WidgetKind::Badge; });
  const Widgets badges(first, last);
  if (look.density == Density::Roomy) return draw_stack(inside, children, look) + (badges.empty() ? 1 : 0);
  if (badges.empty() || draw_badges(Area::for_measuring(inside.width()), badges) > 1)
    return draw_stack(inside, children, look);
  draw_badges(area.rows(std::max(area.height() - 1, 0), 1).inset((area.width() - inside.width()) / 2, 0), badges);
  const int above = draw_stack(inside, {children.begin(), first}, look);
  return above + draw_stack(inside.rows(above, inside.height()), {last, children.end()}, look);
}

}  // namespace

Area draw_heading(Area area, const Widget& widget, Look look) {
  const int start = area.write(1, 0, look.tag(widget), bold(Tone::Accent));
  const std::string detail = has_corner_on_top(widget, area.width()) ? widget.detail : "";
  const int end = area.width() - 1 - (detail.empty() ? 0 : width_of(detail) + 2);
  if (!detail.empty()) area.write(end, 0, " " + detail + " ", {widget.tone});
  const std::string padding = width_of(widget.text) + 2 <= end - start ? " " : "";
  const std::string title = widget.text.empty() ? "" : padding + shortened(widget.text, end - start) + padding;
  const int after = area.write(start, 0, title, {widget.tone, widget.tone != Tone::Muted, look.is_highlighted(widget)});
  return area.part(after, 0, end - after, 1);
}

int draw_panel(Area area, const Widget& panel, Look look) {
  const bool stands_out = look.stands_out(panel);
  const bool is_bare = look.density == Density::Bare;
  const Pen pen{panel.tone == Tone::Plain && !stands_out ? Tone::Muted : panel.tone, stands_out};
  if (is_bare) {
    area.repeat(0, 0, area.width(), stands_out ? "━" : "─", pen);
  } else {
    area.box(stands_out ? Border::Heavy : Border::Square, pen);
  }
  look.note_place(panel, area);
  const Area gap = draw_heading(area, panel, look);
  const auto bar = std::ranges::find(panel.children, WidgetKind::Bar, &Widget::kind);
  const std::optional<Pop> pop = bar == panel.children.end() ? std::nullopt : look.pop(*bar);
  if (pop && width_of(pop->text) + 2 <= gap.width()) {
    gap.write_centred(0, " " + pop->text + " ", pop->pen);
    look.popped_above = &*bar;
  }
  const Area inside = is_bare ? area.rows(1, area.height()) : area.inset(area.width() < kNarrowestPadded ? 1 : 2, 1);
  // A corner that has moved inside takes the last rows, so that the bars of neighbours stay level.
  int rows = 0;
  if (!panel.detail.empty() && !has_corner_on_top(panel, area.width())) {
    rows = draw_text(Area::for_measuring(inside.width()), panel.detail, {});
    draw_text(inside.rows(std::max(inside.height() - rows, 0), rows), panel.detail, {panel.tone});
  }
  const Area above = inside.rows(0, inside.height() - rows);
  rows += is_bare ? draw_stack(above, panel.children, look) : draw_contents(area, above, panel.children, look);
  return rows + (is_bare ? 1 : 2);
}

}  // namespace spar::tui
