// What the commands share: their options, and how they print and fail.
#pragma once

#include <cstdio>

#include "jobs/order.h"
#include "lab/impact.h"

namespace spar::cli {

enum ExitStatus : uint8_t { kDone = 0, kGameFailed = 1, kWrongUsage = 2, kInterrupted = 130 };

struct Options : jobs::Order {
  Names arguments;
  bool json = false;
  std::string language;

  std::string filter;
  int64_t event = 0;
  std::string model = "blank";  // What `new` starts from.
  std::string record;
  bool plain = false;
  bool log = false;

  std::string html;
  std::string junit;
  bool csv = false;
  Names paths;                         // The folders to compare with, the shards to merge, or the files to import.
  std::vector<game::Request> changes;  // Of each variant to compare: only its overlays and settings.
  bool until_sure = false;
  std::string progress;
  lab::NudgeSize nudge;
  Names targets;
  double tolerance = 0.01;
  bool write = false;

  std::string target;  // Of an export.
  std::string out;
  std::string encoding;
  int64_t port = 0;
};

ExitStatus check(const Options& options);
ExitStatus test(const Options& options);
ExitStatus sim(const Options& options);
ExitStatus play(const Options& options);
ExitStatus replay(const Options& options);
ExitStatus retell(const Options& options);
ExitStatus explain(const Options& options);
ExitStatus solve_game(const Options& options);
ExitStatus odds(const Options& options);
ExitStatus create(const Options& options);
// The games that it can copy.
Names model_names();
ExitStatus compare(const Options& options);
ExitStatus sweep(const Options& options);
ExitStatus impact(const Options& options);
ExitStatus tune(const Options& options);
ExitStatus merge(const Options& options);
ExitStatus export_game(const Options& options);
ExitStatus import_tables(const Options& options);
ExitStatus serve_game(const Options& options);

// Colour follows the terminal and NO_COLOR.
Style style_for(FILE* stream);
bool is_terminal(FILE* stream);
void print(FILE* stream, std::string_view text);
void warn(const std::string& message);
// Wipes a line of progress from a terminal.
void clear_progress();
// Shows progress, if standard error is a terminal.
jobs::Watch terminal_watch(const std::atomic<bool>* interrupted = nullptr);
void show_diagnostics(const std::vector<Diagnostic>& diagnostics, std::string_view noun, const Sources& sources);
// A --lang that nothing has is refused even by a command that shows no texts. There are no rules after an error.
void check_language(game::Game& game, const Options& options);
// Shows the game's diagnostics.
ExitStatus fail(const game::Game& game, const Options& options);
// Shows it, with the command that replays a run that faulted.
ExitStatus report_failure(const lab::Failure& failure, const Options& options);
// Says why a command ran on the VM, if there is a problem.
void note_slow_backend(const std::string& problem);

}  // namespace spar::cli
