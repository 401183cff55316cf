// spar check
#include <fmt/core.h>

#include "base/unicode.h"
#include "cli/command.h"
#include "report/json.h"

namespace spar::cli {

ExitStatus check(const Options& options) {
  const game::Game game = game::load(options.request);
  if (!game.rules) return fail(game, options);
  if (options.json) {
    print(stdout, report::diagnostics_json({}, game.sources));
    return kDone;
  }
  int64_t rows = 0;
  for (const check::Shape& table : game.rules->tables) rows += std::ssize(table.members);
  print(stdout, fmt::format("{}: {} ({}, {} in {}, {})\n", printable(options.request.folder),
                            style_for(stdout).good("no errors"), counted(std::ssize(game.rules->scenarios), "scenario"),
                            counted(rows, "row"), counted(std::ssize(game.rules->tables), "table"),
                            counted(std::ssize(game.rules->tests), "test")));
  return kDone;
}

}  // namespace spar::cli
