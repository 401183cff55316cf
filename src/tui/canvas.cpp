#include "tui/canvas.h"

#include <algorithm>

#include "tui/lettering.h"

namespace spar::tui {

Canvas::Canvas(int width, int height)
    : width_(std::max(width, 0)), height_(std::max(height, 0)), cells_(static_cast<size_t>(width_) * height_) {}

void Canvas::put(int x, int y, Cell cell, int columns) {
  if (x < 0 || y < 0 || x + columns > width_ || y >= height_) return;
  Cell* const row = &cells_[y * width_];
  if (row[x].glyph.empty()) row[x - 1].glyph = " ";
  if (x + columns < width_ && row[x + columns].glyph.empty()) row[x + columns].glyph = " ";
  if (columns == 2) row[x + 1] = {"", cell.pen};
  row[x] = std::move(cell);
}

std::string Canvas::text() const {
  std::string text;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) text += at(x, y).glyph;
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

Area Area::part(int x, int y, int width, int height) const {
  Area part = *this;
  part.x_ += x;
  part.y_ += y;
  part.width_ = std::max(0, std::min(width, width_ - x));
  part.height_ = std::max(0, std::min(height, height_ - y));
  return part;
}

void Area::put(int x, int y, Cell cell, int columns) const {
  if (x >= 0 && y >= 0 && x + columns <= width_ && y < height_) canvas_->put(x_ + x, y_ + y, std::move(cell), columns);
}

int Area::write(int x, int y, std::string_view text, Pen pen) const {
  for (Glyph& glyph : glyphs_of(text)) {
    put(x, y, {std::move(glyph.text), pen}, glyph.columns);
    x += glyph.columns;
  }
  return x;
}

void Area::write_right(int end, int y, std::string_view text, Pen pen) const {
  write(end - width_of(text), y, text, pen);
}

void Area::write_centred(int y, std::string_view text, Pen pen) const {
  const std::string shown = clipped(text, width_);
  write((width_ - width_of(shown)) / 2, y, shown, pen);
}

void Area::repeat(int x, int y, int count, std::string_view glyph, Pen pen) const {
  for (int i = 0; i < count && y < height_; ++i) put(x + i, y, {std::string(glyph), pen}, 1);
}

void Area::clear(Pen pen) const {
  for (int y = 0; y < height_; ++y) repeat(0, y, width_, " ", pen);
}

void Area::box(Border border, Pen pen) const {
  struct Strokes {
    std::string_view across, down, top_left, top_right, bottom_left, bottom_right;
  };
  constexpr std::array<Strokes, 3> kStrokes{
      {{"─", "│", "┌", "┐", "└", "┘"}, {"─", "│", "╭", "╮", "╰", "╯"}, {"━", "┃", "┏", "┓", "┗", "┛"}}};
  const Strokes& strokes = kStrokes[static_cast<size_t>(border)];
  const auto draw_row = [&](int y, std::string_view left, std::string_view right) {
    repeat(0, y, 1, left, pen);
    repeat(width_ - 1, y, 1, right, pen);
  };
  for (int y = 1; y < height_ - 1; ++y) draw_row(y, strokes.down, strokes.down);
  for (const int y : {0, height_ - 1}) repeat(1, y, width_ - 2, strokes.across, pen);
  draw_row(0, strokes.top_left, strokes.top_right);
  draw_row(height_ - 1, strokes.bottom_left, strokes.bottom_right);
}

void Area::copy(const Canvas& source, int first) const {
  for (int y = 0; y < std::min(height_, source.height() - first); ++y) {
    for (int x = 0; x < source.width(); ++x) {
      const Cell& cell = source.at(x, first + y);
      const bool is_wide = x + 1 < source.width() && source.at(x + 1, first + y).glyph.empty();
      if (!cell.glyph.empty()) put(x, y, cell, is_wide ? 2 : 1);
    }
  }
}

}  // namespace spar::tui
