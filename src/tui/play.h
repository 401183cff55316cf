// The two ways to play a match in a terminal.
#pragma once

#include <cstdio>

#include "base/style.h"
#include "tui/captions.h"
#include "tui/match.h"

namespace spar::tui {

// Finished includes a match that has faulted. Left is by a key, or by the end of the input.
enum class Ending : uint8_t { Finished, Left, Interrupted };

// Whether the standard streams are a terminal that ncurses can drive.
bool has_full_screen();
// It needs that. The terminal is as it was when this returns or throws.
Ending play_full_screen(Match& match, const Captions& captions, bool in_colour);
// Numbered options, a line at a time.
Ending play_plain(Match& match, const Captions& captions, FILE* input, FILE* output, Style style);
// As play_plain() shows them.
std::string plain_text(const runtime::Screen& screen, Style style);
std::string plain_text(const LogEntry& entry, Style style);

}  // namespace spar::tui
