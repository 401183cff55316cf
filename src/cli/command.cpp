#include "cli/command.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "base/unicode.h"
#include "cli/language.h"
#include "jobs/failure.h"
#include "report/json.h"

namespace spar::cli {
bool is_terminal(FILE* stream) {
  const char* const terminal = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

Style style_for(FILE* stream) {
  const char* const refused = std::getenv("NO_COLOR");
  return {is_terminal(stream) && (refused == nullptr || *refused == '\0')};
}

// main() looks for a failed write, once.
void print(FILE* stream, std::string_view text) { static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream)); }

void warn(const std::string& message) {
  print(stderr, render({.message = message, .is_warning = true}, {}, style_for(stderr)));
}

void clear_progress() {
  if (is_terminal(stderr)) print(stderr, "\r\x1b[K");
}

jobs::Watch terminal_watch(const std::atomic<bool>* interrupted) {
  jobs::Watch watch{.interrupted = interrupted, .slow_backend = note_slow_backend};
  if (is_terminal(stderr))
    watch.progress = [](const std::string& line) { print(stderr, "\r\x1b[K" + printable(line)); };
  return watch;
}

void show_diagnostics(const std::vector<Diagnostic>& diagnostics, std::string_view noun, const Sources& sources) {
  print(stderr, jobs::diagnostics_text(diagnostics, noun, sources, style_for(stderr)));
}

void check_language(game::Game& game, const Options& options) {
  if (game.rules) choose_language(game, options.language);
  if (!game.diagnostics.empty()) game.rules = nullptr;
}

ExitStatus fail(const game::Game& game, const Options& options) {
  return report_failure(jobs::failure_of(game), options);
}

ExitStatus report_failure(const lab::Failure& failure, const Options& options) {
  if (options.json) print(stdout, jobs::failure_json(failure, options));
  static_cast<void>(std::fflush(stdout));
  print(stderr, jobs::failure_text(failure, options, style_for(stderr)));
  return game::is_wrong_usage(failure.diagnostics) ? kWrongUsage : kGameFailed;
}

void note_slow_backend(const std::string& problem) {
  if (!problem.empty()) print(stderr, fmt::format("note: this ran on the VM, because {}\n", printable(problem)));
}

}  // namespace spar::cli
