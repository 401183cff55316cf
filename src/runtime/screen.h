// What a game's view shows at one stop, in one language. Its texts come from the game, and may hold any character.
#pragma once

#include <string>
#include <vector>

#include "base/widgets.h"

namespace spar::runtime {

// A number's place between two ends. It may lie outside them.
struct Gauge {
  int64_t value = 0;
  int64_t low = 0;
  int64_t high = 0;

  bool operator==(const Gauge&) const = default;
};

struct Widget {
  WidgetKind kind = WidgetKind::Line;
  Tone tone = Tone::Plain;
  std::string text;     // A title or a label. Empty where there is none.
  std::string detail;   // A panel's or a card's corner, a stat's value, a token's mark.
  std::string image;    // A file or an asset id.
  std::string subject;  // Equal for all that stand for one entity, row, member or record. Empty for any other.
  Gauge gauge;          // Of a bar, and of a token if its `high` is above 0.
  Gauge x, y;           // A grid has their ends, and its tokens their values. Up is toward a lower y.
  std::vector<Widget> children;

  bool operator==(const Widget&) const = default;
};

struct Argument {
  std::string text;
  std::string subject;

  bool operator==(const Argument&) const = default;
};

// An option, as a person sees it.
struct Offer {
  std::string label;  // As a replay holds it.
  std::string name;   // Of the option, as in the rules.
  std::string text;   // Names the option with its first argument.
  Tone tone = Tone::Plain;
  std::vector<Argument> arguments;  // One that is `none` has no text.
  std::vector<Widget> preview;

  bool operator==(const Offer&) const = default;
};

struct Screen {
  std::vector<Widget> widgets;  // From top to bottom.
  std::vector<Offer> offers;    // One for each option, at a choice.

  bool operator==(const Screen&) const = default;
};

}  // namespace spar::runtime
