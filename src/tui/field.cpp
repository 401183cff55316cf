// Draws a grid: a field, and the tokens that stand on it.
#include <algorithm>
#include <climits>
#include <functional>

#include "base/fraction.h"
#include "tui/layout.h"
#include "tui/lettering.h"

namespace spar::tui {
namespace {

using runtime::Gauge;
using runtime::Widget;

constexpr int kLeastRows = 5;
constexpr int kMostRuledRows = 12;
constexpr int kWidestMark = 4;
// Kept free at the right, so that a token at the far end has room for its gauge.
constexpr int kMargin = 3;

struct Place {
  int x = 0;
  int y = 0;
};

// Which cells are taken.
class Ground {
 public:
  Ground(int width, int height) : width_(width), height_(height), taken_(static_cast<size_t>(width) * height) {}

  // With a cell to spare at each side, so that neighbours can be told apart.
  bool is_free(Place place, int length) const {
    if (place.x < 0 || place.y < 0 || place.x + length > width_ || place.y >= height_) return false;
    for (int x = std::max(place.x - 1, 0); x < std::min(place.x + length + 1, width_); ++x) {
      if (taken_[place.y * width_ + x]) return false;
    }
    return true;
  }

  std::optional<Place> take_near(Place wanted, int length, int reach = INT_MAX) {
    std::optional<Place> best;
    if (is_free(wanted, length)) best = wanted;
    for (int cell = 0, least = best ? 0 : reach; least > 0 && cell < width_ * height_; ++cell) {
      const Place place{cell % width_, cell / width_};
      // A cell is twice as tall as it is wide.
      const int distance = std::abs(place.x - wanted.x) + 2 * std::abs(place.y - wanted.y);
      if (distance >= least || !is_free(place, length)) continue;
      least = distance;
      best = place;
    }
    return best ? take(*best, length) : best;
  }

  // In the same row, and less than `reach` aside.
  std::optional<Place> take_beside(Place wanted, int length, int reach) {
    for (int aside = 0; aside < std::max(reach, 1); ++aside) {
      for (const Place place : {Place{wanted.x + aside, wanted.y}, Place{wanted.x - aside, wanted.y}}) {
        if (is_free(place, length)) return take(place, length);
      }
    }
    return std::nullopt;
  }

 private:
  Place take(Place place, int length) {
    std::fill_n(taken_.begin() + place.y * width_ + place.x, length, true);
    return place;
  }

  int width_;
  int height_;
  std::vector<bool> taken_;
};

// Where the dots go along one side: at each whole coordinate, if those are `least` apart, and else by `spacing`.
std::vector<int> dots_along(const Gauge& side, int last, int least, int spacing) {
  const Int128 span = Int128{side.high} - side.low;
  if (span <= 0) return {last / 2};
  const int gaps = span <= last / least ? static_cast<int>(span) : last / spacing;
  std::vector<int> dots(std::max(gaps, 0) + 1);
  for (int i = 0; i <= gaps; ++i) dots[i] = scaled({i, 0, gaps}, last);
  return dots;
}

int position(int64_t value, const Gauge& side, int last) {
  return side.high > side.low ? scaled({value, side.low, side.high}, last) : last / 2;
}

std::string mark_of(const Widget& token) {
  if (!token.detail.empty()) return clipped(token.detail, kWidestMark);
  const std::vector<Glyph> glyphs = glyphs_of(token.text);
  return glyphs.empty() ? "●" : glyphs[0].text;
}

// For a token that lies beyond the edge at which it is drawn.
std::string_view arrow_to(const Widget& token, const Widget& grid) {
  if (token.x.value < grid.x.low) return "←";
  if (token.x.value > grid.x.high) return "→";
  if (token.y.value < grid.y.low) return "↑";
  return token.y.value > grid.y.high ? "↓" : "";
}

void draw_token(Area area, Place place, const Widget& token, std::string_view arrow, Look look) {
  constexpr std::array<std::string_view, 9> kLevels{"_", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  int x = area.write(place.x, place.y, look.tag(token), bold(Tone::Accent));
  look.note_place(token, area.rows(place.y, 1));
  x = area.write(x, place.y, arrow, {Tone::Warning});
  x = area.write(x, place.y, mark_of(token), {token.tone, token.tone != Tone::Muted, look.stands_out(token)});
  if (token.gauge.high > 0) area.write(x, place.y, kLevels[filled(token.gauge, 8)], {health_tone(token.gauge)});
}

void draw_field(Area area, const Widget& grid, Look look) {
  const Place last{std::max(area.width() - kMargin, 0), std::max(area.height() - 1, 0)};
  for (const int y : dots_along(grid.y, last.y, 1, 2)) {
    for (const int x : dots_along(grid.x, last.x, 2, 6)) area.repeat(x, y, 1, "·", kMuted);
  }
  Ground ground(area.width(), area.height());
  std::vector<std::pair<Place, Pop>> pops;
  const int half_a_cell = static_cast<int>(last.x / std::max<Int128>(Int128{grid.x.high} - grid.x.low, 1) / 2);
  const auto is_scenery = [&](const Widget* token) { return token->tone == Tone::Muted && look.tag(*token).empty(); };
  std::vector<const Widget*> tokens;
  for (const Widget& child : grid.children) {
    if (child.kind == WidgetKind::Token) tokens.push_back(&child);
  }
  std::ranges::stable_partition(tokens, std::not_fn(is_scenery));
  for (const Widget* each : tokens) {
    const Widget& token = *each;
    const std::string_view arrow = arrow_to(token, grid);
    const int tag = width_of(look.tag(token)) + width_of(arrow);
    const Place wanted{position(token.x.value, grid.x, last.x) - tag, position(token.y.value, grid.y, last.y)};
    const int length = tag + width_of(mark_of(token)) + (token.gauge.high > 0 ? 1 : 0);
    std::optional<Place> place = ground.take_beside(wanted, length, half_a_cell);
    if (!place && !is_scenery(each)) place = ground.take_near(wanted, length);
    if (!place) continue;
    draw_token(area, *place, token, arrow, look);
    if (const std::optional<Pop> pop = look.pop(token)) pops.emplace_back(Place{place->x + tag, place->y - 1}, *pop);
  }
  // These come last, so that they neither hide a token nor push one aside.
  for (const auto& [above, pop] : pops) {
    if (const auto place = ground.take_near(above, width_of(pop.text), 8))
      area.write(place->x, place->y, pop.text, pop.pen);
  }
}

}  // namespace

int draw_grid(Area area, const Widget& grid, Look look) {
  std::vector<Widget> notes;
  std::ranges::copy_if(grid.children, std::back_inserter(notes),
                       [](const Widget& child) { return child.kind != WidgetKind::Token; });
  const Area inside = area.inset(2, 1);
  const int note_rows = draw_stack(Area::for_measuring(inside.width()), notes, look);
  if (!area.is_measuring()) {
    area.box(Border::Square, {grid.tone == Tone::Plain ? Tone::Muted : grid.tone});
    draw_heading(area, grid, look);
    const Area field = inside.rows(0, inside.height() - note_rows);
    draw_field(field, grid, look);
    draw_stack(inside.rows(field.height(), note_rows), notes, look);
  }
  const Int128 rows = Int128{grid.y.high} - grid.y.low + 1;
  return 2 + (rows > kLeastRows && rows <= kMostRuledRows ? static_cast<int>(rows) : kLeastRows) + note_rows;
}

}  // namespace spar::tui
