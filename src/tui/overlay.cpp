#include "tui/overlay.h"

#include <algorithm>

#include "tui/lettering.h"

namespace spar::tui {

void Overlay::draw(Area area) {
  int width = std::max(width_of(title) + 4, width_of(lead));
  for (const std::string& line : lines) width = std::max(width, width_of(line));
  width = std::min(width, area.width() - 4);

  Names rows = lead.empty() ? Names{} : wrapped(lead, width);
  const int lead_rows = static_cast<int>(rows.size());
  if (lead_rows > 0 && !lines.empty()) rows.emplace_back();
  for (const std::string& line : lines) {
    // Indentation shows what belongs to what, so a wrapped line keeps it.
    const size_t indent = std::min({line.find_first_not_of(' '), line.size(), static_cast<size_t>(width / 2)});
    for (const std::string& part : wrapped(line.substr(indent), width - static_cast<int>(indent)))
      rows.push_back(std::string(indent, ' ') + part);
  }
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
