// spar solve
#include "jobs/solve.h"

#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/recorded.h"
#include "report/json.h"

namespace spar::cli {

ExitStatus solve_game(const Options& options) {
  auto [game, recording] = open_recorded(options);
  try {
    const jobs::Solving solving = jobs::solve_game(game, recording, options, terminal_watch(catch_first_interrupt()));
    const report::Solved solved = solving.solved(options);
    print(stdout, options.json ? report::solution_json(solved) : report::solution_text(solved, style_for(stdout)));
    const ExitStatus status = solving.is_cut_short() ? kInterrupted : kDone;
    return options.html.empty() ? status : write_page(jobs::solution_page(game, solved), options, status);
  } catch (const lab::Failure& failure) {
    return report_failure(failure, options);
  }
}

}  // namespace spar::cli
