#include "tui/frame.h"

#include <algorithm>
#include <utility>

#include "tui/layout.h"
#include "tui/lettering.h"
#include "tui/menu.h"

namespace spar::tui {
namespace {

// These heights include a pane's rule.
constexpr int kLeastLog = 3;
constexpr int kAmpleLog = 6;
constexpr int kOutcomeHeight = 3;

// The last two hints lead to all the others, so those before them give way.
void draw_hints(Area area, std::vector<KeyHint> hints) {
  const auto draw = [&](Area line) {
    int x = -1;
    for (const KeyHint& hint : hints)
      x = line.write(line.write(x + 2, 0, hint.keys, {Tone::Accent}) + 1, 0, hint.action, kMuted);
    return x;
  };
  while (hints.size() > 2 && draw(Area::for_measuring(0)) > area.width()) hints.erase(hints.end() - 3);
  draw(area);
}

}  // namespace

void Frame::start_afresh() {
  view_ = {};
  menu_rows_ = 0;
}

bool Frame::draw(Canvas& canvas, const Scene& scene) {
  const Area area(canvas);
  if (area.width() < kLeastWidth || area.height() < kLeastHeight) {
    const Shown least{std::to_string(kLeastWidth) + "x" + std::to_string(kLeastHeight)};
    draw_text(area, captions_("The window is too small. It must be at least {size}.", {least}), {Tone::Warning});
    return false;
  }
  if (const std::pair size{area.width(), area.height()}; std::exchange(size_, size) != size) start_afresh();
  draw_title(area.rows(0, 1), scene);
  draw_body(area.inset(0, 1), scene);
  const Area help = area.rows(area.height() - 1, 1);
  if (scene.notice.empty()) {
    draw_hints(help, scene.hints);
  } else {
    help.write(1, 0, clipped(scene.notice, help.width() - 1), bold(Tone::Warning));
  }
  return true;
}

void Frame::draw_title(Area area, const Scene& scene) const {
  const std::string status = clipped(scene.status, area.width() * 2 / 3);
  area.clear(chip());
  area.write(1, 0, clipped(match_.title(), area.width() - width_of(status) - 4), {.bold = true, .reverse = true});
  area.write_right(area.width() - 1, 0, status, chip());
}

void Frame::draw_body(Area area, const Scene& scene) {
  const Turn turn = match_.turn();
  const int height = area.height();
  if (turn == Turn::Person)
    menu_rows_ = std::max(menu_rows_, std::min(menu_rows_wanted(*scene.chooser, area.width()), height / 3));
  // The menu is sure of a few rows, and gets the rest that it wants from what the view leaves.
  int foot = menu_rows_ == 0 ? 0 : 1 + std::min(menu_rows_, std::clamp((height + 2) / 6, 2, 6));
  if (turn == Turn::Over) foot = kOutcomeHeight;
  const Widgets widgets = match_.screen().widgets;
  int view =
      view_.fit(widgets, {area.width(), height - foot - kAmpleLog, height - foot - kLeastLog, match_.has_clock()});
  if (menu_rows_ > 0 && turn != Turn::Over) foot = std::clamp(height - view - kAmpleLog, foot, 1 + menu_rows_);
  if (holds_grid(widgets)) view = std::max(view, height - foot - std::max(height / 4, kLeastLog));
  if (turn != Turn::Person && turn != Turn::Over) foot = 0;

  view_.draw(area.rows(0, view), widgets, scene.marks, captions_);
  log_.draw(area.rows(view, height - view - foot), match_.log(), scene.first_new_entry, captions_);
  const Area bottom = area.rows(height - foot, foot);
  if (turn == Turn::Person) entries_across_ = draw_menu(bottom, *scene.chooser, match_.chooser(), captions_);
  if (turn == Turn::Over) draw_outcome(bottom);
}

void Frame::draw_outcome(Area area) const {
  const LogEntry outcome = match_.outcome();
  const Area inside = area.inset(1, 1);
  const Pen banner{outcome.tone, true, true};
  area.box(Border::Heavy, bold(outcome.tone));
  inside.clear(banner);
  inside.write_centred(0, captions_("Game over: {outcome}", {{outcome.text}}), banner);
}

}  // namespace spar::tui
