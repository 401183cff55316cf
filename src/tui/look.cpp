#include "tui/look.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/fraction.h"

namespace spar::tui {

using runtime::Gauge;
using runtime::Widget;

void Look::note_place(const Widget& widget, Area area) const {
  if (highlighted_rows != nullptr && highlighted_rows->count == 0 && is_highlighted(widget))
    *highlighted_rows = {area.top(), area.height()};
}

bool Look::is_highlighted(const Widget& widget) const {
  return !widget.subject.empty() && widget.subject == marks->highlighted;
}

bool Look::stands_out(const Widget& widget) const {
  return is_highlighted(widget) || marks->taken.contains(widget.subject);
}

bool Look::is_dimmed(const Widget& card) const {
  return !marks->offered.empty() && !marks->offered.contains(card.subject);
}

std::string Look::tag(const Widget& widget) const {
  const auto digit = marks->digits.find(widget.subject);
  return (is_highlighted(widget) ? "▶" : "") + (digit == marks->digits.end() ? "" : fmt::format("[{}]", digit->second));
}

std::optional<Pop> Look::pop(const Widget& widget) const {
  const auto change = marks->pops.find(&widget);
  if (change == marks->pops.end() || &widget == popped_above) return std::nullopt;
  return Pop{fmt::format("{:+}", change->second), {change->second < 0 ? Tone::Danger : Tone::Good, true, true}};
}

int scaled(const Gauge& gauge, int steps) {
  if (gauge.high <= gauge.low) return 0;
  const Int128 span = Int128{gauge.high} - gauge.low;
  const Int128 part = Int128{std::clamp(gauge.value, gauge.low, gauge.high)} - gauge.low;
  return static_cast<int>((2 * part * steps + span) / (2 * span));
}

int filled(const Gauge& gauge, int steps) {
  const bool is_between = gauge.value > gauge.low && gauge.value < gauge.high;
  return is_between && steps > 1 ? std::clamp(scaled(gauge, steps), 1, steps - 1) : scaled(gauge, steps);
}

Tone health_tone(const Gauge& gauge) {
  const int percent = scaled(gauge, 100);
  if (percent > 50) return Tone::Good;
  return percent > 25 ? Tone::Warning : Tone::Danger;
}

}  // namespace spar::tui
