// Keys, as code points. Those that type no character lie past the end of Unicode.
#pragma once

namespace spar::tui {

using Key = char32_t;

namespace key {

inline constexpr Key kEnter = '\n';
inline constexpr Key kEscape = 0x1B;
inline constexpr Key kBackspace = 0x7F;
inline constexpr Key kUp = 0x110000;
inline constexpr Key kDown = kUp + 1;
inline constexpr Key kRight = kUp + 2;
inline constexpr Key kLeft = kUp + 3;
inline constexpr Key kPageUp = kUp + 4;
inline constexpr Key kPageDown = kUp + 5;
inline constexpr Key kHome = kUp + 6;
inline constexpr Key kEnd = kUp + 7;

}  // namespace key

}  // namespace spar::tui
