// What decides how a widget is drawn, besides the widget: the room there is, and what the player is doing.
#pragma once

#include <optional>
#include <set>
#include <span>

#include "tui/canvas.h"
#include "tui/changes.h"

namespace spar::tui {

using Widgets = std::span<const runtime::Widget>;

// Each takes fewer rows than the one before.
enum class Density : uint8_t { Roomy, Boxed, ListedCards, Bare };

// The strings are subjects, and the empty one is in no collection.
struct Marks {
  std::string highlighted;
  std::set<std::string> taken;  // In earlier steps of this choice.
  std::map<std::string, char> digits;
  std::set<std::string> offered;  // Empty unless a card is among them.
  Amounts foreseen;
  Amounts pops;
};

struct Pop {
  std::string text;
  Pen pen;
};

// Of a canvas.
struct Rows {
  int first = 0;
  int count = 0;

  bool operator==(const Rows&) const = default;
};

// The most that Look::tag() takes.
inline constexpr int kTagWidth = 4;

struct Look {
  const Marks* marks = nullptr;
  Density density = Density::Boxed;
  const runtime::Widget* popped_above = nullptr;  // A bar whose pop its panel shows.
  Rows* highlighted_rows = nullptr;               // Receives those of the first highlighted widget.

  void note_place(const runtime::Widget& widget, Area area) const;
  bool is_highlighted(const runtime::Widget& widget) const;
  // Highlighted, or taken in an earlier step.
  bool stands_out(const runtime::Widget& widget) const;
  bool is_dimmed(const runtime::Widget& card) const;
  // "▶[1]", "[2]" or nothing.
  std::string tag(const runtime::Widget& widget) const;
  std::optional<Pop> pop(const runtime::Widget& widget) const;
};

// Where the gauge's value lies, from 0 to `steps`.
int scaled(const runtime::Gauge& gauge, int steps);
// As scaled(), but it is empty or full only if the gauge really is.
int filled(const runtime::Gauge& gauge, int steps);
// From good to danger, as it empties.
Tone health_tone(const runtime::Gauge& gauge);

}  // namespace spar::tui
