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
// In fewer rows a view would be roomy only now and then, and so would jump.
constexpr int kLeastRoomy = 28;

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
  const bool has_menu = menu_rows_ > 0 && turn != Turn::Over;
  const int usual_menu = std::clamp((height + 2) / 6, 2, 6);
  const auto menu_height = [&](int rows) { return 1 + std::min(menu_rows_, std::max(rows, 2)); };
  int foot = turn == Turn::Over ? kOutcomeHeight : 0;
  if (has_menu) foot = menu_height(usual_menu - 1);
  const Widgets widgets = match_.screen().widgets;
  int view = view_.fit(widgets, {.width = area.width(),
                                 .ample = height < kLeastRoomy ? 0 : height - foot - kAmpleLog,
                                 .most = height - foot - kLeastLog,
                                 .is_moving = match_.has_clock() && turn != Turn::Person});
  // What the view leaves goes to the menu's usual rows, then to the log, then to the rest of the menu.
  const int left = height - view - 1;
  if (has_menu) foot = menu_height(std::max(std::min(left - kLeastLog, usual_menu), left - kAmpleLog));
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
  inside.write_centred(0, captions_.game_over(outcome.text), banner);
}

}  // namespace spar::tui
