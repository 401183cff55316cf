// How bars and tokens differ between two screens, and the pops that show it for a moment.
#pragma once

#include <chrono>
#include <map>

#include "runtime/screen.h"

namespace spar::tui {

using Milliseconds = std::chrono::milliseconds;
// A number for some of a screen's bars and tokens.
using Amounts = std::map<const runtime::Widget*, int64_t>;

// For each gauge of `now` that has another value in `next`: that value.
Amounts values_in(const runtime::Screen& next, const runtime::Screen& now);

class Pops {
 public:
  // Pops whatever has changed since the screen that it last saw.
  void observe(const runtime::Screen& screen, Milliseconds now);
  // The changes that still show. `screen` is the last one observed.
  Amounts showing(const runtime::Screen& screen, Milliseconds now) const;

 private:
  struct Seen {
    int64_t value = 0;
    int64_t change = 0;
    Milliseconds until{};
  };
  std::map<std::string, Seen> seen_;
};

}  // namespace spar::tui
