// What the commands share: their options, and how they print and fail.
#pragma once

#include <cstdio>
#include <optional>

#include "base/limits.h"
#include "game/engine.h"

namespace spar::cli {

enum ExitStatus : uint8_t { kDone = 0, kGameFailed = 1, kWrongUsage = 2, kInterrupted = 130 };

inline constexpr int64_t kMostRuns = 1'000'000'000'000;

struct Options {
  std::string program;  // As the user called it.
  game::Request request;
  Names policies;
  int64_t seed = 1;
  std::optional<game::BackendChoice> backend;
  int64_t max_decisions = limits::kDefaultDecisions;
  bool json = false;

  int64_t runs = 0;
  int64_t threads = 0;
  double precision = 0;
  int64_t run = 1;
  std::string filter;
};

ExitStatus check(const Options& options);
ExitStatus test(const Options& options);
ExitStatus sim(const Options& options);
ExitStatus replay(const Options& options);

// Colour follows the terminal and NO_COLOR.
Style style_for(FILE* stream);
bool is_terminal(FILE* stream);
void print(FILE* stream, std::string_view text);
// Shows the game's diagnostics.
ExitStatus fail(const game::Game& game, const Options& options);
// The game's scenario, with a policy in each seat. Null after an error.
std::unique_ptr<game::Engine> build_scenario(game::Game& game, const Options& options, lower::Plan& plan,
                                             game::BackendChoice usual, const std::atomic<bool>* interrupted = nullptr);
// The command that shows a run of the same game, up to the run's number.
std::string replay_command(const Options& options);

}  // namespace spar::cli
