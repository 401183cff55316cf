#include "tui/terminal.h"

#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <clocale>
#include <cwchar>

#include "base/unicode.h"
#include "tui/play.h"

// These come last, for their macros have common names.
#define NCURSES_NOMACROS
#include <curses.h>
#include <term.h>
#undef tone

namespace spar::tui {
namespace {

constexpr int kEscapeDelay = 25;  // Milliseconds.
constexpr Key kRedraw = 'L' - '@';

short pair_of(Tone tone) { return static_cast<short>(tone); }

bool start_colours() {
  if (!has_colors() || start_color() == ERR || use_default_colors() == ERR) return false;
  init_pair(pair_of(Tone::Accent), COLOR_CYAN, -1);
  init_pair(pair_of(Tone::Good), COLOR_GREEN, -1);
  init_pair(pair_of(Tone::Danger), COLOR_RED, -1);
  init_pair(pair_of(Tone::Warning), COLOR_YELLOW, -1);
  init_pair(pair_of(Tone::Info), COLORS >= 16 ? COLOR_BLUE + 8 : COLOR_BLUE, -1);
  init_pair(pair_of(Tone::Special), COLOR_MAGENTA, -1);
  return true;
}

attr_t attributes_of(Pen pen, bool in_colour) {
  // Plain blue is too dark on black, and with eight colours only bold brightens it.
  const bool is_bold = pen.bold || (in_colour && pen.tone == Tone::Info && COLORS < 16);
  return (is_bold ? A_BOLD : 0) | (pen.reverse ? A_REVERSE : 0) | (pen.tone == Tone::Muted ? A_DIM : 0);
}

// What the C library would give another width becomes a question mark, lest the rest of the row shift.
std::wstring wide_text(std::string_view glyph, int width) {
  std::wstring text;
  while (!glyph.empty() && text.size() < CCHARW_MAX) {
    const Character character = first_character(glyph);
    const auto code = static_cast<wchar_t>(character.code);
    if (text.empty() && wcwidth(code) != width) return {L"??", static_cast<size_t>(width)};
    if (text.empty() || wcwidth(code) == 0) text += code;
    glyph.remove_prefix(character.bytes);
  }
  return text;
}

std::optional<Key> function_key(wint_t code) {
  switch (code) {
    case KEY_UP: return key::kUp;
    case KEY_DOWN: return key::kDown;
    case KEY_LEFT: return key::kLeft;
    case KEY_RIGHT: return key::kRight;
    case KEY_PPAGE: return key::kPageUp;
    case KEY_NPAGE: return key::kPageDown;
    case KEY_HOME: return key::kHome;
    case KEY_END: return key::kEnd;
    case KEY_ENTER: return key::kEnter;
    case KEY_BACKSPACE: return key::kBackspace;
    default: return std::nullopt;
  }
}

// Swallows a sequence that ncurses does not know, whose digits would otherwise choose.
std::optional<Key> after_escape() {
  wtimeout(stdscr, 0);
  int next = wgetch(stdscr);
  if (next != '[' && next != 'O') {
    if (next != ERR) ungetch(next);
    return key::kEscape;
  }
  do {
    next = wgetch(stdscr);
  } while (next >= ' ' && next < '@');
  if (next >= 'A' && next <= 'D') return key::kUp + (next - 'A');
  return std::nullopt;
}

}  // namespace

Utf8Locale::Utf8Locale() : saved_(std::setlocale(LC_CTYPE, nullptr)) {
  for (const char* const name : {"", "C.UTF-8", "en_US.UTF-8"}) {
    if (std::setlocale(LC_CTYPE, name) != nullptr && is_in_force()) return;
  }
}

Utf8Locale::~Utf8Locale() { std::setlocale(LC_CTYPE, saved_.c_str()); }

bool Utf8Locale::is_in_force() { return std::string_view(nl_langinfo(CODESET)) == "UTF-8"; }

bool has_full_screen() {
  int error = 0;
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0 || setupterm(nullptr, STDOUT_FILENO, &error) != OK)
    return false;
  const bool moves_cursor = tigetstr("cup") != nullptr;
  del_curterm(cur_term);
  const Utf8Locale locale;
  return moves_cursor && Utf8Locale::is_in_force();
}

Terminal::Terminal(bool in_colour) : screen_(newterm(nullptr, stdout, stdin)) {
  if (!is_open()) return;
  cbreak();
  noecho();
  keypad(stdscr, true);
  curs_set(0);
  set_escdelay(kEscapeDelay);
  in_colour_ = in_colour && start_colours();
}

Terminal::~Terminal() {
  if (!is_open()) return;
  flushinp();
  endwin();
  delscreen(screen_);
}

std::pair<int, int> Terminal::size() {
  // ncurses would rather believe an exported LINES or COLUMNS than the window.
  winsize window{};
  const bool is_known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_col > 0;
  if (is_known && is_term_resized(window.ws_row, window.ws_col)) {
    resize_term(window.ws_row, window.ws_col);
    clearok(curscr, true);
  }
  return {getmaxx(stdscr), getmaxy(stdscr)};
}

void Terminal::show(const Canvas& canvas) const {
  werase(stdscr);
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) {
      const Cell& cell = canvas.at(x, y);
      if (cell.glyph.empty() || (cell.glyph == " " && cell.pen == Pen{})) continue;
      const bool is_wide = x + 1 < canvas.width() && canvas.at(x + 1, y).glyph.empty();
      const bool has_colour = in_colour_ && cell.pen.tone != Tone::Muted;
      wattr_set(stdscr, attributes_of(cell.pen, in_colour_), pair_of(has_colour ? cell.pen.tone : Tone::Plain),
                nullptr);
      mvwaddwstr(stdscr, y, x, wide_text(cell.glyph, is_wide ? 2 : 1).c_str());
    }
  }
  wrefresh(stdscr);
}

std::optional<Key> Terminal::read_key(std::chrono::milliseconds patience) {
  wtimeout(stdscr, static_cast<int>(patience.count()));
  wint_t code = 0;
  const int kind = wget_wch(stdscr, &code);
  if (kind == ERR) return std::nullopt;
  if (kind == KEY_CODE_YES) return function_key(code);
  switch (code) {
    case key::kEscape: return after_escape();
    case '\r': return key::kEnter;
    case '\b': return key::kBackspace;
    case kRedraw: clearok(curscr, true); return std::nullopt;
    default: return code;
  }
}

bool Terminal::has_hung_up() {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
}

}  // namespace spar::tui
