// Reads what is typed a line at a time.
#pragma once

#include <termios.h>

#include <cstdio>
#include <optional>
#include <string>

namespace spar::tui {

// Hides what is typed, if `input` is a terminal.
class NoEcho {
 public:
  explicit NoEcho(FILE* input) : file_(fileno(input)), is_terminal_(tcgetattr(file_, &saved_) == 0) {
    termios quiet = saved_;
    quiet.c_lflag &= ~static_cast<tcflag_t>(ECHO | ECHONL);
    if (is_terminal_) tcsetattr(file_, TCSANOW, &quiet);
  }
  ~NoEcho() {
    if (is_terminal_) tcsetattr(file_, TCSANOW, &saved_);
  }
  NoEcho(const NoEcho&) = delete;
  NoEcho& operator=(const NoEcho&) = delete;

 private:
  termios saved_{};
  int file_;
  bool is_terminal_;
};

// Trimmed. Empty at the end of the input, or on an interruption.
std::optional<std::string> read_line(FILE* input);

}  // namespace spar::tui
