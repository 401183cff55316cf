#include "tui/line_input.h"

#include "base/unicode.h"
#include "tui/interruption.h"

namespace spar::tui {

std::optional<std::string> read_line(FILE* input) {
  constexpr size_t kLongestLine = 4096;
  std::string line;
  int next = 0;
  while (!Interruption::has_come() && (next = std::fgetc(input)) != EOF && next != '\n') {
    if (line.size() < kLongestLine) line += static_cast<char>(next);
  }
  if (Interruption::has_come() || (next == EOF && line.empty())) return std::nullopt;
  line = printable(line);
  line.erase(line.find_last_not_of(' ') + 1);
  line.erase(0, line.find_first_not_of(' '));
  return line;
}

}  // namespace spar::tui
