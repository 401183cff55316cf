// spar sim
#include "jobs/sim.h"

#include "cli/interrupt.h"
#include "cli/output.h"

namespace spar::cli {

ExitStatus sim(const Options& options) {
  game::Game game = game::load(options.request);
  check_language(game, options);
  const jobs::Watch watch = terminal_watch(catch_first_interrupt());
  try {
    const jobs::Simulated simulated = jobs::simulate(game, options, watch);
    print(stdout, options.json ? jobs::simulated_json(simulated, game)
                               : report::simulations_text(simulated.report, style_for(stdout)));
    if (options.shard && !options.json) warn("`spar merge` needs the shard as --json");
    const ExitStatus status = simulated.is_cut_short ? kInterrupted : kDone;
    return options.html.empty() ? status : write_page(jobs::simulations_page(game, simulated, watch), options, status);
  } catch (const lab::Failure& failure) {
    const ExitStatus status = report_failure(failure, options);
    return failure.run == 0 && watch.is_interrupted() ? kInterrupted : status;
  }
}

}  // namespace spar::cli
