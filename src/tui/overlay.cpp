#include "tui/overlay.h"

#include <algorithm>

#include "base/unicode.h"
#include "tui/lettering.h"

namespace spar::tui {
namespace {

// The branches of a tree show what belongs to what, so they go on down the side of a wrapped line.
void add_rows(std::string_view line, int width, Names& rows) {
  std::string margin;
  std::string below;
  while (!line.empty() && width_of(margin) < width / 2) {
    const std::string_view next = line.substr(0, first_character(line).bytes);
    if (next != " " && next != "│" && next != "├" && next != "└") break;
    margin += next;
    below += next == "│" || next == "├" ? "│" : " ";
    line.remove_prefix(next.size());
  }
  const int hang = width_of(margin) + width_of(line) > width ? 2 : 0;
  for (const std::string& part : wrapped(line, width - width_of(margin) - hang)) {
    rows.push_back(margin + part);
    margin = below + std::string(hang, ' ');
  }
}

}  // namespace

void Overlay::draw(Area area) {
  int width = std::max(width_of(title) + 4, width_of(lead));
  for (const std::string& line : lines) width = std::max(width, width_of(line));
  width = std::min(width, area.width() - 4);

  Names rows = lead.empty() ? Names{} : wrapped(lead, width);
  const int lead_rows = static_cast<int>(rows.size());
  if (lead_rows > 0 && !lines.empty()) rows.emplace_back();
  for (const std::string& line : lines) add_rows(line, width, rows);
  const int count = static_cast<int>(rows.size());
  const int shown = std::min(count, area.height() - 2);
  scroll = std::clamp(scroll, 0, count - shown);

  const Area box = area.part((area.width() - width - 4) / 2, (area.height() - shown - 2) / 2, width + 4, shown + 2);
  box.clear();
  box.box(Border::Heavy, {Tone::Accent});
  box.write(2, 0, " " + clipped(title, width - 2) + " ", bold(Tone::Accent));
  for (int y = 0; y < shown; ++y) box.write(2, 1 + y, rows[scroll + y], scroll + y < lead_rows ? bold() : Pen{});
  if (scroll > 0) box.write_right(box.width() - 1, 0, " ▲ ", {Tone::Warning});
  if (scroll + shown < count) box.write_right(box.width() - 1, shown + 1, " ▼ ", {Tone::Warning});
}

}  // namespace spar::tui
