// The real terminal, through ncurses.
#pragma once

#include <chrono>
#include <optional>

#include "tui/canvas.h"
#include "tui/keys.h"

struct screen;

namespace spar::tui {

// Makes ncurses write UTF-8, even if the user's locale is C or is not installed.
class Utf8Locale {
 public:
  Utf8Locale();
  ~Utf8Locale();
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

  static bool is_in_force();

 private:
  std::string saved_;
};

// Has the whole screen for as long as it lives.
class Terminal {
 public:
  explicit Terminal(bool in_colour);
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  bool is_open() const { return screen_ != nullptr; }
  // The width and the height, as they are now.
  static std::pair<int, int> size();
  void show(const Canvas& canvas) const;
  // Empty if the time passes, the window changes its size, or the key is of no use.
  static std::optional<Key> read_key(std::chrono::milliseconds patience);
  static bool has_hung_up();

 private:
  Utf8Locale locale_;
  ::screen* screen_ = nullptr;
  bool in_colour_ = false;
};

}  // namespace spar::tui
