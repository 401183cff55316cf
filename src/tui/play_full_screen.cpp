// Play on the whole of a terminal.
#include "tui/play.h"

namespace spar::tui {

bool has_full_screen() { return false; }

Ending play_full_screen(Match& match, const Captions& captions, bool in_colour) {
  return play_plain(match, captions, stdin, stdout, {in_colour});
}

}  // namespace spar::tui
