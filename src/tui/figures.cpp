// Draws the widgets that hold no others: lines, badges, stats and bars.
#include <fmt/core.h>

#include <algorithm>

#include "tui/layout.h"
#include "tui/lettering.h"

namespace spar::tui {
namespace {

using runtime::Gauge;
using runtime::Widget;

constexpr int kStatGap = 3;
constexpr int kShortestGauge = 4;
constexpr int kAmpleGauge = 12;

struct StatColumn {
  int label = 0;
  int value = 0;

  int width() const { return label + (label > 0 ? 1 : 0) + value; }
};

std::vector<StatColumn> columns_of(Widgets stats, int count) {
  std::vector<StatColumn> columns(count);
  for (size_t i = 0; i < stats.size(); ++i) {
    StatColumn& column = columns[i % count];
    column = {std::max(column.label, width_of(stats[i].text)), std::max(column.value, width_of(stats[i].detail))};
  }
  return columns;
}

int width_of_all(const std::vector<StatColumn>& columns) {
  int width = -kStatGap;
  for (const StatColumn& column : columns) width += column.width() + kStatGap;
  return width;
}

// For stats too wide to align: each value follows its label, and wraps.
int draw_long_stats(Area area, Widgets stats) {
  int y = 0;
  for (const Widget& stat : stats) {
    int x = stat.text.empty() ? 0 : area.write(0, y, clipped(stat.text, area.width()), kMuted) + 1;
    if (x > area.width() / 2 && x + width_of(stat.detail) > area.width()) {
      x = 1;
      ++y;
    }
    y += draw_text(area.part(x, y, area.width(), area.height()), stat.detail, bold(stat.tone));
  }
  return y;
}

// The part between `value` and `next` is a ghost.
void draw_gauge(Area area, const Widget& bar, int64_t next, Look look) {
  const int now = filled(bar.gauge, area.width());
  const int then = filled({next, bar.gauge.low, bar.gauge.high}, area.width());
  const bool falls = next < bar.gauge.value;
  area.repeat(0, 0, area.width(), "░", kMuted);
  area.repeat(0, 0, now, "█", {bar.tone == Tone::Plain ? health_tone(bar.gauge) : bar.tone});
  if (next != bar.gauge.value) {
    const int length = std::max(std::abs(now - then), 1);
    area.repeat(falls ? now - length : now, 0, length, "▒", {falls ? Tone::Danger : Tone::Good});
  }
  if (const std::optional<Pop> pop = look.pop(bar)) {
    const bool has_room = width_of(pop->text) + 2 <= area.width();
    area.write_centred(0, has_room ? " " + pop->text + " " : pop->text, pop->pen);
  }
}

int number_width(const Gauge& gauge) {
  const int high = static_cast<int>(std::to_string(gauge.high).size());
  return std::max(static_cast<int>(std::to_string(gauge.value).size()), high) + 1 + high;
}

}  // namespace

int draw_text(Area area, std::string_view text, Pen pen) {
  int y = 0;
  for (const std::string& line : wrapped(text, area.width())) area.write(0, y++, line, pen);
  return y;
}

int draw_badges(Area area, Widgets badges) {
  int padded_width = -1;
  for (const Widget& badge : badges) padded_width += width_of(badge.text) + 3;
  const std::string padding = padded_width <= area.width() ? " " : "";
  int x = 0;
  int y = 0;
  for (const Widget& badge : badges) {
    if (badge.text.empty()) continue;
    const std::string text = clipped(fmt::format("{0}{1}{0}", padding, badge.text), area.width());
    if (x > 0 && x + width_of(text) > area.width()) {
      x = 0;
      ++y;
    }
    x = area.write(x, y, text, chip(badge.tone)) + 1;
  }
  return y + 1;
}

int draw_stats(Area area, Widgets stats) {
  const int count = static_cast<int>(stats.size());
  int across = std::min(count, area.width() / kStatGap + 1);
  while (across > 0 && width_of_all(columns_of(stats, across)) > area.width()) --across;
  if (across == 0) return draw_long_stats(area, stats);
  if (const int even = balanced(count, across); width_of_all(columns_of(stats, even)) <= area.width()) across = even;
  const std::vector<StatColumn> columns = columns_of(stats, across);
  for (int i = 0, x = 0; i < count; ++i) {
    const StatColumn& column = columns[i % across];
    if (i % across == 0) x = 0;
    area.write(x, i / across, stats[i].text, kMuted);
    area.write(x + column.width() - column.value, i / across, stats[i].detail, bold(stats[i].tone));
    x += column.width() + kStatGap;
  }
  return (count + across - 1) / across;
}

int draw_bars(Area area, Widgets bars, Look look) {
  int labels = 0;
  int numbers = 0;
  for (const Widget& bar : bars) {
    if (!bar.text.empty()) labels = std::max(labels, width_of(bar.text) + 1);
    numbers = std::max(numbers, number_width(bar.gauge));
  }
  const int room = area.width() - labels - numbers - 1;
  // A foreseen value has spaces around its arrow where the gauge can spare them for good.
  if (room >= kAmpleGauge + 2) numbers += 2;
  int y = 0;
  for (const Widget& bar : bars) {
    const auto foreseen = look.marks->foreseen.find(&bar);
    const int64_t value = bar.gauge.value;
    const int64_t next = foreseen == look.marks->foreseen.end() ? value : foreseen->second;
    std::string number =
        next == value ? fmt::format("{}/{}", value, bar.gauge.high) : fmt::format("{} → {}", value, next);
    if (width_of(number) > numbers) std::erase(number, ' ');
    const int before_number = area.width() - std::max(numbers, width_of(number)) - 1;
    const bool takes_two_rows = room < kShortestGauge;
    area.write(0, y, clipped(bar.text, before_number), kMuted);
    draw_gauge(takes_two_rows ? area.rows(y + 1, 1) : area.part(labels, y, before_number - labels, 1), bar, next, look);
    const Tone change = next < value ? Tone::Danger : Tone::Good;
    area.write_right(area.width(), y, number, bold(next == value ? Tone::Plain : change));
    y += takes_two_rows ? 2 : 1;
  }
  return y;
}

}  // namespace spar::tui
