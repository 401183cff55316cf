#include "report/columns.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/unicode.h"

namespace spar::report {

std::string Columns::render(Style style) const {
  if (rows_.size() < 2) return {};
  std::vector<int> widths;
  for (const Names& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(printable(row[i])));
  }
  std::string text = "\n";
  for (const Names& row : rows_) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      const std::string padding(widths[i] - display_width(cell), ' ');
      const bool left = alignments_[std::min(i, alignments_.size() - 1)] == 'l';
      line.append(i == 0 ? "" : "  ").append(left ? cell : padding).append(left ? padding : cell);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += (&row == rows_.data() ? style.bold(line) : line) + "\n";
  }
  return text;
}

std::string bar_of(double share, int width) {
  constexpr std::array kEighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<size_t>(std::lround(share * width * kEighths.size()));
  std::string bar;
  for (size_t full = 0; full < eighths / kEighths.size(); ++full) bar += "█";
  return bar + kEighths[eighths % kEighths.size()];
}

}  // namespace spar::report
