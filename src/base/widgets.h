// The terms in which a view describes a screen.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spar {

// A colour, by its role.
enum class Tone : uint8_t { Plain, Muted, Accent, Good, Danger, Warning, Info, Special };
inline constexpr std::array<std::string_view, 8> kToneNames{"plain",  "muted",   "accent", "good",
                                                            "danger", "warning", "info",   "special"};

enum class WidgetKind : uint8_t {
  Row,
  Column,
  Panel,
  Card,
  Grid,
  Line,
  Badge,
  Stat,
  Bar,
  Token,
  // These describe an option, and never stand on a screen.
  Offer,
  Argument,
};
inline constexpr std::array<std::string_view, 12> kWidgetNames{
    "row", "column", "panel", "card", "grid", "line", "badge", "stat", "bar", "token", "offer", "argument"};

}  // namespace spar
