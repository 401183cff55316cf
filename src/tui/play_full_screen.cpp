// Joins the controller to the terminal and to real time.
#include "tui/controller.h"
#include "tui/interruption.h"
#include "tui/terminal.h"

namespace spar::tui {

Ending play_full_screen(Match& match, const Captions& captions, bool in_colour) {
  // This comes first, or ncurses would install handlers that exit.
  const Interruption interruption;
  const Terminal terminal(in_colour);
  if (!terminal.is_open()) return play_plain(match, captions, stdin, stdout, {in_colour});

  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  Controller controller(match, captions);
  std::optional<Key> key;
  while (!Interruption::has_come()) {
    controller.update(std::chrono::duration_cast<Milliseconds>(Clock::now() - start));
    if (key && !controller.ending()) controller.press(*key);
    if (const std::optional<Ending> ending = controller.ending()) return *ending;
    if (Terminal::has_hung_up()) return Interruption::has_come() ? Ending::Interrupted : Ending::Left;
    // Keys that are waiting go first: they were typed before the next picture could be seen.
    key = Terminal::read_key({});
    if (key) continue;
    const auto [width, height] = Terminal::size();
    terminal.show(controller.draw(width, height));
    key = Terminal::read_key(controller.idle_time());
  }
  return Ending::Interrupted;
}

}  // namespace spar::tui
