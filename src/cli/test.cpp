// spar test
#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "cli/command.h"
#include "report/json.h"

namespace spar::cli {

ExitStatus test(const Options& options) {
  game::Game game = game::load(options.request);
  check_language(game, options);
  if (!game.rules) return fail(game, options);
  const auto results =
      game::run_tests(game, {options.backend.value_or(game::BackendChoice::Vm), static_cast<uint64_t>(options.seed),
                             options.allowance(), composed(options.filter)});
  if (results && results->empty() && !options.filter.empty()) {
    game::report_wrong_usage(game, fmt::format("no test has `{}` in its name", options.filter));
  }
  if (!results || !game.diagnostics.empty()) return fail(game, options);

  const Style style = style_for(stdout);
  for (const game::TestResult& result : *results) {
    if (!options.json)
      print(stdout, fmt::format("{}  {}\n", result.failures.empty() ? style.good("ok  ") : style.bad("FAIL"),
                                printable(result.name)));
    static_cast<void>(std::fflush(stdout));
    for (const Diagnostic& failure : result.failures)
      print(stderr, render(failure, game.sources, style_for(stderr)) + "\n");
  }
  const auto failed =
      std::ranges::count_if(*results, [](const game::TestResult& result) { return !result.failures.empty(); });
  print(stdout, options.json ? report::tests_json(*results, game.sources)
                             : fmt::format("{} passed, {} failed\n", std::ssize(*results) - failed, failed));
  return failed > 0 ? kGameFailed : kDone;
}

}  // namespace spar::cli
