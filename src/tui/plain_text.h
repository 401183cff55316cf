// Widgets and offers as short lines of words, for pipes and screen readers.
#pragma once

#include "base/style.h"
#include "base/words.h"
#include "runtime/screen.h"

namespace spar::tui {

// Printable, on one line, and in the tone's colour.
std::string toned(std::string_view text, Tone tone, Style style);
// On one line.
std::string plain_text(const std::vector<runtime::Widget>& widgets, Style style);
// The offer's text and its later arguments: what a person may type to take it.
std::string full_name(const runtime::Offer& offer);

}  // namespace spar::tui
