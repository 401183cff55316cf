#include "tui/changes.h"

#include <fmt/core.h>

namespace spar::tui {
namespace {

using runtime::Widget;

constexpr Milliseconds kPopTime{1200};

void gather(const std::vector<Widget>& widgets, const std::string& owner,
            std::map<std::string, std::vector<const Widget*>>& alike) {
  for (const Widget& widget : widgets) {
    std::string path = widget.subject.empty() ? owner : widget.subject;
    const bool is_bar = widget.kind == WidgetKind::Bar;
    if (is_bar || (widget.subject.empty() && !widget.text.empty())) path += "\n" + widget.text;
    if (is_bar || (widget.kind == WidgetKind::Token && widget.gauge.high > 0))
      alike[fmt::format("{}\n{} {}", path, is_bar, widget.gauge.high)].push_back(&widget);
    gather(widget.children, path, alike);
  }
}

// By a name that lasts from screen to screen. Lookalikes match by order, but only while there are as many of them.
std::map<std::string, const Widget*> gauges_of(const runtime::Screen& screen) {
  std::map<std::string, std::vector<const Widget*>> alike;
  gather(screen.widgets, "", alike);
  std::map<std::string, const Widget*> gauges;
  for (const auto& [name, widgets] : alike) {
    for (size_t i = 0; i < widgets.size(); ++i) gauges[fmt::format("{} {}/{}", name, i, widgets.size())] = widgets[i];
  }
  return gauges;
}

}  // namespace

Amounts values_in(const runtime::Screen& next, const runtime::Screen& now) {
  const auto later = gauges_of(next);
  Amounts values;
  for (const auto& [name, widget] : gauges_of(now)) {
    const auto twin = later.find(name);
    if (twin != later.end() && twin->second->gauge.value != widget->gauge.value)
      values[widget] = twin->second->gauge.value;
  }
  return values;
}

void Pops::observe(const runtime::Screen& screen, Milliseconds now) {
  std::map<std::string, Seen> seen;
  for (const auto& [name, widget] : gauges_of(screen)) {
    const int64_t value = widget->gauge.value;
    const auto before = seen_.find(name);
    Seen gauge = before == seen_.end() ? Seen{value} : before->second;
    if (gauge.value != value) gauge = {value, value - gauge.value, now + kPopTime};
    seen[name] = gauge;
  }
  seen_ = std::move(seen);
}

Amounts Pops::showing(const runtime::Screen& screen, Milliseconds now) const {
  Amounts changes;
  for (const auto& [name, widget] : gauges_of(screen)) {
    const auto gauge = seen_.find(name);
    if (gauge != seen_.end() && now < gauge->second.until) changes[widget] = gauge->second.change;
  }
  return changes;
}

}  // namespace spar::tui
