#include "tui/log_pane.h"

#include <algorithm>

#include "tui/lettering.h"

namespace spar::tui {

void LogPane::draw(Area area, const std::vector<LogEntry>& log, size_t first_new, const Captions& captions) {
  struct Line {
    std::string text;
    size_t entry = 0;
  };
  const int rows = area.height() - 1;
  page_ = std::max(rows - 1, 1);
  back_ = std::max(back_, 0);
  if (back_ == 0 || end_ > log.size()) end_ = log.size();

  std::vector<Line> lines;  // The latest first, and one more than fits.
  for (size_t entry = end_; entry > 0 && std::ssize(lines) <= back_ + rows; --entry) {
    const Names parts = wrapped(log[entry - 1].text, area.width() - 2);
    for (size_t i = parts.size(); i > 0; --i) lines.push_back({parts[i - 1], entry - 1});
  }
  const int count = static_cast<int>(lines.size());
  const int shown = std::min(rows, count);
  back_ = std::min(back_, count - shown);
  for (int y = 0; y < shown; ++y) {
    const Line& line = lines[back_ + shown - 1 - y];
    const bool is_new = line.entry >= first_new;
    if (is_new) area.write(0, 1 + y, "▎", {Tone::Accent});
    area.write(2, 1 + y, line.text, is_new ? Pen{log[line.entry].tone} : kMuted);
  }

  area.repeat(0, 0, area.width(), "─", kMuted);
  area.write(1, 0, " " + captions("Log") + " ", kMuted);
  const bool has_earlier = back_ + shown < count;
  const bool hides_news = has_earlier && lines[back_ + shown].entry >= first_new;
  const std::string keys = std::string(has_earlier ? " ▲ PgUp " : "") + (back_ > 0 ? " ▼ PgDn " : "");
  area.write_right(area.width() - 1, 0, keys, hides_news || back_ > 0 ? Pen{Tone::Warning} : kMuted);
}

}  // namespace spar::tui
