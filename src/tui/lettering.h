// Fits any text into terminal columns. All that comes out is printable.
#pragma once

#include "base/words.h"

namespace spar::tui {

// A character with its combining marks.
struct Glyph {
  std::string text;
  int columns = 1;
};

std::vector<Glyph> glyphs_of(std::string_view text);
int width_of(std::string_view text);
// Ends in an ellipsis if it was too wide.
std::string clipped(std::string_view text, int width);
// As clipped(), but the ellipsis is in the middle, since names that are alike often differ at the end.
std::string shortened(std::string_view name, int width);
// Breaks at line breaks, then at spaces, and inside a word only if it must. Gives at least one line.
Names wrapped(std::string_view text, int width);

}  // namespace spar::tui
