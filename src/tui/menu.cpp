#include "tui/menu.h"

#include <fmt/core.h>

#include <algorithm>

#include "tui/layout.h"
#include "tui/lettering.h"
#include "tui/plain_text.h"

namespace spar::tui {
namespace {

using runtime::Widget;

// For the pointer and the digit before an entry, and a space after it.
constexpr int kEntryMargin = 6;
constexpr int kNarrowestPreview = 28;
constexpr int kShortestPreview = 10;
constexpr int kNarrowestList = 24;
constexpr int kEntriesMeasured = 20;

const std::vector<Widget>& preview_of(const Chooser& chooser, const Entry& entry) {
  return chooser.offers()[entry.offers[0]].preview;
}

int draw_widgets(Area area, Widgets widgets) {
  const Marks none;
  return draw_stack(area, widgets, {&none, Density::Bare});
}

void draw_preview(Area area, Widgets preview) {
  for (int y = 0; y < area.height(); ++y) area.write(0, y, "│", kMuted);
  const Area inside = area.part(2, 0, area.width() - 3, area.height());
  if (draw_widgets(inside, preview) > area.height()) area.write_right(area.width(), area.height() - 1, "…", kMuted);
}

void draw_entry(Area area, const Chooser& chooser, int index, const Captions& captions) {
  const Entry& entry = chooser.entries()[index];
  const bool is_highlighted = &entry == chooser.highlighted();
  if (is_highlighted) area.write(0, 0, "▶", bold(Tone::Accent));
  area.write_right(3, 0, chooser.number_of(index), {Tone::Accent});
  const std::string text =
      shortened(entry.text.empty() ? captions("None") : entry.text, area.width() - kEntryMargin + 1);
  area.write(3, 0, " " + text + " ", {entry.tone, is_highlighted, is_highlighted});
}

std::string heading_of(const Chooser& chooser, const std::string& person, const Captions& captions) {
  if (chooser.is_secret()) return captions("{who}: choose by number, in secret", {{person}});
  Names parts{person.empty() ? captions("Choose") : captions("{who}: choose", {{person}})};
  for (const Entry& entry : chooser.taken()) parts.push_back(entry.text.empty() ? captions("None") : entry.text);
  return join(parts, " › ");
}

bool offers_a_card(Widgets widgets, const std::set<std::string>& offered) {
  return std::ranges::any_of(widgets, [&](const Widget& widget) {
    return (widget.kind == WidgetKind::Card && offered.contains(widget.subject)) ||
           offers_a_card(widget.children, offered);
  });
}

}  // namespace

int menu_rows_wanted(const Chooser& chooser, int width) {
  int rows = static_cast<int>(chooser.entries().size());
  if (chooser.is_secret() || rows > kEntriesMeasured) return rows;
  for (const Entry& entry : chooser.entries())
    rows = std::max(rows, draw_widgets(Area::for_measuring(width / 2), preview_of(chooser, entry)));
  return rows;
}

int draw_menu(Area area, const Chooser& chooser, const std::string& person, const Captions& captions) {
  area.repeat(0, 0, area.width(), "─", kMuted);
  area.write(1, 0, " " + clipped(heading_of(chooser, person, captions), area.width() - 4) + " ", bold(Tone::Accent));
  const std::vector<Entry>& entries = chooser.entries();
  const int total = static_cast<int>(entries.size());
  const int count = chooser.is_secret() ? std::min(total - chooser.first_on_page(), Chooser::kDigits) : total;
  const int rows = area.height() - 1;
  if (count == 0 || rows < 1) return 1;

  int widest = 0;
  for (const Entry& entry : entries) widest = std::max(widest, std::max(width_of(entry.text), 4) + kEntryMargin);
  const bool has_preview = !chooser.is_secret() && std::ranges::any_of(entries, [&](const Entry& entry) {
    return !preview_of(chooser, entry).empty();
  });
  const int room = area.width() - (has_preview ? std::min(kNarrowestPreview, area.width() / 2) : 0);
  // A secret menu never scrolls, as that would show where the cursor is.
  const int needed = (count + rows - 1) / rows;
  const int across = chooser.is_secret() ? needed : std::clamp(room / widest, 1, needed);
  const int width =
      chooser.is_secret() ? room / across : std::min(std::max(widest, across == 1 ? kNarrowestList : 0), room / across);
  const int hidden_rows = std::max((count + across - 1) / across - rows, 0);
  const int first = chooser.first_on_page() + std::clamp(chooser.cursor() / across - rows / 2, 0, hidden_rows) * across;
  const int shown = std::min({total - first, rows * across, count});
  for (int i = 0; i < shown; ++i) {
    const Area line = area.part(i % across * width, 1 + i / across, width, 1);
    draw_entry(line, chooser, first + i, captions);
    // With no highlight, every entry has as much of its preview as fits beside it.
    if (chooser.is_secret() && width - widest >= kShortestPreview)
      line.write(widest, 0, clipped(plain_text(preview_of(chooser, entries[first + i]), {}), width - widest), kMuted);
  }
  if (shown < total) {
    const std::string range = fmt::format(" {}{}-{}/{}{} ", first > 0 ? "▲ " : "", first + 1, first + shown, total,
                                          first + shown < total ? " ▼" : "");
    area.write_right(area.width() - 1, 0, range, {Tone::Warning});
  }
  if (const Entry* const entry = chooser.highlighted(); has_preview && entry != nullptr)
    draw_preview(area.part(across * width, 1, area.width(), rows), preview_of(chooser, *entry));
  return chooser.is_secret() ? 1 : across;
}

Marks marks_of(const Chooser& chooser, const runtime::Screen& screen) {
  Marks marks;
  for (int i = 0; i < std::ssize(chooser.entries()); ++i) {
    if (const std::optional<char> digit = chooser.digit_of(i))
      marks.digits.emplace(chooser.entries()[i].subject, *digit);
  }
  if (const Entry* const entry = chooser.highlighted()) {
    marks.highlighted = entry->subject;
    // Several entries may name one subject.
    marks.digits.erase(entry->subject);
    if (const std::optional<char> digit = chooser.digit_of(chooser.cursor())) marks.digits[entry->subject] = *digit;
  }
  for (const Entry& entry : chooser.taken()) marks.taken.insert(entry.subject);
  for (const runtime::Offer& offer : chooser.offers()) {
    for (const runtime::Argument& argument : offer.arguments) marks.offered.insert(argument.subject);
  }
  marks.digits.erase("");
  marks.taken.erase("");
  marks.offered.erase("");
  if (!offers_a_card(screen.widgets, marks.offered)) marks.offered.clear();
  return marks;
}

}  // namespace spar::tui
