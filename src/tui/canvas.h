// A picture in character cells, and the rectangles through which it is drawn on.
#pragma once

#include <string>
#include <vector>

#include "base/widgets.h"

namespace spar::tui {

struct Pen {
  Tone tone = Tone::Plain;
  bool bold = false;
  bool reverse = false;

  bool operator==(const Pen&) const = default;
};

inline constexpr Pen kMuted{Tone::Muted};
constexpr Pen bold(Tone tone = Tone::Plain) { return {.tone = tone, .bold = tone != Tone::Muted}; }
constexpr Pen chip(Tone tone = Tone::Plain) { return {.tone = tone, .reverse = true}; }

struct Cell {
  std::string glyph = " ";  // A character and its combining marks. Empty in the right half of a wide one.
  Pen pen;
};

class Canvas {
 public:
  Canvas(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  const Cell& at(int x, int y) const { return cells_[y * width_ + x]; }
  // Blanks what is left of any wide character that it covers.
  void put(int x, int y, Cell cell, int columns);
  // Its rows, each without trailing spaces.
  std::string text() const;

 private:
  int width_;
  int height_;
  std::vector<Cell> cells_;
};

enum class Border : uint8_t { Square, Round, Heavy };

// Places are relative to it, and nothing is drawn outside it.
class Area {
 public:
  explicit Area(Canvas& canvas) : canvas_(&canvas), width_(canvas.width()), height_(canvas.height()) {}
  // It has no canvas and no height, so the code that draws can also measure.
  static Area for_measuring(int width) { return Area(width); }

  bool is_measuring() const { return canvas_ == nullptr; }
  int width() const { return width_; }
  int height() const { return height_; }
  int top() const { return y_; }  // On the canvas.
  Area part(int x, int y, int width, int height) const;
  Area rows(int y, int height) const { return part(0, y, width_, height); }
  Area inset(int x, int y) const { return part(x, y, width_ - 2 * x, height_ - 2 * y); }

  // Any text is safe. Returns the column after it.
  int write(int x, int y, std::string_view text, Pen pen = {}) const;
  void write_right(int end, int y, std::string_view text, Pen pen = {}) const;
  void write_centred(int y, std::string_view text, Pen pen = {}) const;
  // `glyph` is one column wide.
  void repeat(int x, int y, int count, std::string_view glyph, Pen pen = {}) const;
  void clear(Pen pen = {}) const;
  void box(Border border, Pen pen) const;
  // Shows `source` from its row `first` on.
  void copy(const Canvas& source, int first) const;

 private:
  explicit Area(int width) : width_(width) {}
  void put(int x, int y, Cell cell, int columns) const;

  Canvas* canvas_ = nullptr;
  int x_ = 0;
  int y_ = 0;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace spar::tui
