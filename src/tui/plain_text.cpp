#include "tui/plain_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "tui/play.h"

namespace spar::tui {
namespace {

using runtime::Widget;

constexpr int kLineWidth = 100;

std::string joined(Names parts, std::string_view separator) {
  std::erase(parts, "");
  return join(parts, separator);
}

std::string gauge_text(const runtime::Gauge& gauge) { return fmt::format("{}/{}", gauge.value, gauge.high); }

// Without its children.
std::string own_words(const Widget& widget) {
  switch (widget.kind) {
    case WidgetKind::Bar: return joined({widget.text, gauge_text(widget.gauge)}, " ");
    case WidgetKind::Badge: return widget.text.empty() ? "" : "[" + widget.text + "]";
    case WidgetKind::Stat: return joined({widget.text, widget.detail}, " ");
    case WidgetKind::Token:
      return joined(
          {widget.text.empty() ? widget.detail : widget.text, fmt::format("({}, {})", widget.x.value, widget.y.value),
           widget.gauge.high > 0 ? gauge_text(widget.gauge) : ""},
          " ");
    default: return joined({widget.text, widget.detail.empty() ? "" : "(" + widget.detail + ")"}, " ");
  }
}

std::string one_line(const Widget& widget, Style style) {
  return joined({toned(own_words(widget), widget.tone, style), plain_text(widget.children, style)}, ": ");
}

bool holds_others(const Widget& widget) { return widget.kind <= WidgetKind::Grid; }

void add_lines(const std::vector<Widget>& widgets, const std::string& indent, Style style, std::string& out);

void add_lines(const Widget& widget, const std::string& indent, Style style, std::string& out) {
  const bool only_arranges = widget.kind == WidgetKind::Row || widget.kind == WidgetKind::Column;
  const bool fits = !only_arranges && std::ranges::none_of(widget.children, holds_others) &&
                    display_width(indent + one_line(widget, {})) <= kLineWidth;
  const std::string line = fits ? one_line(widget, style) : toned(own_words(widget), widget.tone, style);
  if (!line.empty()) out += indent + line + "\n";
  if (!fits) add_lines(widget.children, line.empty() ? indent : indent + "  ", style, out);
}

void add_lines(const std::vector<Widget>& widgets, const std::string& indent, Style style, std::string& out) {
  for (size_t i = 0; i < widgets.size();) {
    const WidgetKind kind = widgets[i].kind;
    if (kind != WidgetKind::Badge && kind != WidgetKind::Stat) {
      add_lines(widgets[i++], indent, style, out);
      continue;
    }
    std::vector<Widget> run;
    while (i < widgets.size() && widgets[i].kind == kind) run.push_back(widgets[i++]);
    out += indent + plain_text(run, style) + "\n";
  }
}

}  // namespace

std::string toned(std::string_view text, Tone tone, Style style) {
  constexpr std::array<std::string_view, kToneNames.size()> kCodes{"", "2", "36", "32", "31", "33", "94", "35"};
  if (!style.colour || tone == Tone::Plain || text.empty()) return printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<size_t>(tone)], printable(text));
}

std::string plain_text(const std::vector<Widget>& widgets, Style style) {
  std::string text;
  bool ends_sentence = false;
  for (const Widget& widget : widgets) {
    const std::string part = one_line(widget, style);
    if (part.empty()) continue;
    if (!text.empty()) text += widget.kind == WidgetKind::Badge || ends_sentence ? " " : ", ";
    ends_sentence =
        part.ends_with('.') || part.ends_with('!') || part.ends_with(".\x1b[0m") || part.ends_with("!\x1b[0m");
    text += part;
  }
  return text;
}

std::string full_name(const runtime::Offer& offer) {
  Names later;
  for (size_t i = 1; i < offer.arguments.size(); ++i) later.push_back(offer.arguments[i].text);
  return joined({offer.text, joined(later, ", ")}, " > ");
}

std::string plain_text(const runtime::Screen& screen, Style style) {
  std::string text;
  add_lines(screen.widgets, "", style, text);
  int number = 0;
  for (const runtime::Offer& offer : screen.offers) {
    const std::string line =
        joined({toned(full_name(offer), offer.tone, style), plain_text(offer.preview, style)}, " - ");
    text += fmt::format("  {}. {}\n", ++number, line);
  }
  return text;
}

std::string plain_text(const LogEntry& entry, Style style) { return toned(entry.text, entry.tone, style) + "\n"; }

}  // namespace spar::tui
