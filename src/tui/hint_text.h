// A hint in words, for the full screen and for plain mode.
#pragma once

#include "tui/captions.h"
#include "tui/match.h"

namespace spar::tui {

struct HintText {
  std::string lead;  // What the figures are, or why there are none.
  Names lines;       // One for each offer, the best first.
};

// In plain mode, each offer has the number that takes it in place of a bar.
HintText hint_text(const Hint& hint, const std::vector<runtime::Offer>& offers, const Captions& captions,
                   bool is_plain);

}  // namespace spar::tui
