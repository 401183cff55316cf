// Draws a run of cards: as boxes side by side, or as a list where there is no room for those.
#include <algorithm>

#include "tui/layout.h"
#include "tui/lettering.h"
#include "tui/plain_text.h"

namespace spar::tui {
namespace {

using runtime::Widget;

constexpr int kNarrowestCard = 11;
constexpr int kNarrowestPaddedCard = 16;
constexpr int kWidestCard = 24;
constexpr int kRoomyHeight = 7;
constexpr int kListedWidth = 38;

Widget muted(Widget widget) {
  widget.tone = Tone::Muted;
  for (Widget& child : widget.children) child = muted(std::move(child));
  return widget;
}

int draw_face(Area area, const Widget& card, Look look) {
  const bool stands_out = look.stands_out(card);
  area.box(stands_out ? Border::Heavy : Border::Round, {card.tone, stands_out});
  area.write(1, 0, look.tag(card), bold(Tone::Accent));
  const Pen corner = card.tone == Tone::Muted ? kMuted : chip(card.tone);
  const bool is_on_top = width_of(card.detail) + 4 + (card.subject.empty() ? 0 : kTagWidth) <= area.width();
  if (!card.detail.empty() && is_on_top) area.write_right(area.width() - 1, 0, " " + card.detail + " ", corner);
  const Area inside = area.inset(area.width() < kNarrowestPaddedCard ? 1 : 2, 1);
  int y = draw_text(inside, card.text, {card.tone, card.tone != Tone::Muted, look.is_highlighted(card)});
  if (!card.detail.empty() && !is_on_top) y += draw_text(inside.rows(y, inside.height()), card.detail, corner);
  if (look.density == Density::Roomy) ++y;
  return 2 + y + draw_stack(inside.rows(y, inside.height()), card.children, look);
}

int draw_card(Area area, const Widget& card, Look look) {
  look.note_place(card, area);
  return look.is_dimmed(card) ? draw_face(area, muted(card), look) : draw_face(area, card, look);
}

int longest_word(Widgets widgets) {
  int longest = 0;
  for (const Widget& widget : widgets) {
    int length = 0;
    for (const Glyph& glyph : glyphs_of(widget.text)) {
      length = glyph.text == " " ? 0 : length + glyph.columns;
      longest = std::max(longest, length);
    }
    longest = std::max(longest, longest_word(widget.children));
  }
  return longest;
}

int draw_boxed(Area area, Widgets cards, Look look) {
  const int count = static_cast<int>(cards.size());
  const int narrowest = std::clamp(longest_word(cards) + 2, kNarrowestCard, kNarrowestPaddedCard);
  const int across = balanced(count, area.width() / narrowest);
  // Room for five is kept, so that the cards of a usual hand stay as wide while it is played.
  const int width = std::min({area.width() / across, std::max(area.width() / 5, kNarrowestPaddedCard), kWidestCard});
  const int lone_width = count == 1 && area.width() < 2 * kWidestCard ? area.width() : width;
  int y = 0;
  for (int first = 0; first < count; first += across) {
    const Widgets line = cards.subspan(first, std::min(across, count - first));
    int height = look.density == Density::Roomy ? kRoomyHeight : 0;
    for (const Widget& card : line) height = std::max(height, draw_card(Area::for_measuring(lone_width), card, look));
    if (across == count) height = std::max(height, area.height());
    for (int i = 0; i < std::ssize(line) && !area.is_measuring(); ++i)
      draw_card(area.part(i * width, y, lone_width, height), line[i], look);
    y += height;
  }
  return y;
}

std::string listed_corner(const Widget& card) { return card.detail.empty() ? "" : " (" + card.detail + ")"; }

int draw_listed(Area area, Widgets cards, Look look) {
  const int count = static_cast<int>(cards.size());
  int name_width = 0;
  for (const Widget& card : cards) name_width = std::max(name_width, width_of(card.text + listed_corner(card)));
  const bool has_body = look.density != Density::Bare;
  const int across = std::max(1, area.width() / (has_body ? kListedWidth : kTagWidth + name_width + 2));
  const int width = area.width() / across;
  for (int i = 0; i < count && !area.is_measuring(); ++i) {
    const Widget& card = cards[i];
    const Area line = area.part(i % across * width, i / across, width - 1, 1);
    const bool is_dimmed = look.is_dimmed(card);
    const std::string corner = listed_corner(card);
    look.note_place(card, line);
    line.write_right(kTagWidth, 0, look.tag(card), bold(Tone::Accent));
    line.write(kTagWidth + 1, 0, shortened(card.text, line.width() - kTagWidth - 1 - width_of(corner)) + corner,
               is_dimmed ? kMuted : Pen{card.tone, true, look.stands_out(card)});
    const int x = kTagWidth + name_width + 2;
    if (has_body)
      line.write(x, 0, clipped(plain_text(card.children, {}), line.width() - x), is_dimmed ? kMuted : Pen{});
  }
  return (count + across - 1) / across;
}

}  // namespace

int draw_cards(Area area, Widgets cards, Look look) {
  return look.density >= Density::ListedCards ? draw_listed(area, cards, look) : draw_boxed(area, cards, look);
}

}  // namespace spar::tui
