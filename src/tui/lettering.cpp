#include "tui/lettering.h"

#include <algorithm>
#include <span>

#include "base/unicode.h"

namespace spar::tui {
namespace {

std::string text_of(std::span<const Glyph> glyphs) {
  std::string text;
  for (const Glyph& glyph : glyphs) text += glyph.text;
  return text;
}

size_t count_fitting(std::span<const Glyph> glyphs, int width) {
  size_t count = 0;
  for (; count < glyphs.size() && glyphs[count].columns <= width; ++count) width -= glyphs[count].columns;
  return count;
}

void wrap_paragraph(std::span<const Glyph> rest, int width, Names& lines) {
  do {
    size_t end = count_fitting(rest, width);
    if (end < rest.size()) {
      size_t space = end;
      while (space > 0 && rest[space].text != " ") --space;
      end = space > 0 ? space : std::max<size_t>(end, 1);
    }
    lines.push_back(text_of(rest.first(end)));
    while (end < rest.size() && rest[end].text == " ") ++end;
    rest = rest.subspan(end);
  } while (!rest.empty());
}

}  // namespace

std::vector<Glyph> glyphs_of(std::string_view text) {
  const std::string safe = composed(printable(text));
  std::vector<Glyph> glyphs;
  glyphs.reserve(safe.size());
  for (std::string_view rest = safe; !rest.empty();) {
    const std::string_view character = rest.substr(0, first_character(rest).bytes);
    const int columns = character.size() == 1 ? 1 : std::min(display_width(character), 2);
    if (columns > 0) {
      glyphs.push_back({std::string(character), columns});
    } else if (!glyphs.empty()) {
      glyphs.back().text += character;
    }
    rest.remove_prefix(character.size());
  }
  return glyphs;
}

int width_of(std::string_view text) {
  int width = 0;
  for (const Glyph& glyph : glyphs_of(text)) width += glyph.columns;
  return width;
}

std::string clipped(std::string_view text, int width) {
  const std::vector<Glyph> glyphs = glyphs_of(text);
  if (count_fitting(glyphs, width) == glyphs.size()) return text_of(glyphs);
  return width < 1 ? "" : text_of(std::span(glyphs).first(count_fitting(glyphs, width - 1))) + "…";
}

std::string shortened(std::string_view name, int width) {
  const std::vector<Glyph> glyphs = glyphs_of(name);
  if (width < 1 || count_fitting(glyphs, width) == glyphs.size()) return clipped(name, width);
  const std::vector<Glyph> backwards(glyphs.rbegin(), glyphs.rend());
  const std::string end =
      text_of(std::span(glyphs).last(count_fitting(backwards, (width - 1) / 3 + (width > 2 ? 1 : 0))));
  return clipped(name, width - width_of(end)) + end;
}

Names wrapped(std::string_view text, int width) {
  Names lines;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find('\n', begin), text.size());
    wrap_paragraph(glyphs_of(text.substr(begin, end - begin)), width, lines);
    begin = end + 1;
  }
  return lines;
}

}  // namespace spar::tui
