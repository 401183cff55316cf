// spar sim
#include <fmt/core.h>

#include "base/unicode.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "game/seats.h"
#include "report/json.h"

namespace spar::cli {
namespace {

constexpr int64_t kDefaultRuns = 1'000'000;

lab::Batch run_with_progress(const game::Engine& engine, const lab::BatchSettings& settings) {
  const bool shown = is_terminal(stderr);
  lab::Batch batch = lab::run_batch(engine, settings, [&](int64_t done, int64_t planned) {
    if (!shown) return;
    print(stderr, fmt::format("\r\x1b[K{:3.0f}%  {} of {} ({}); Ctrl-C reports on these",
                              100 * static_cast<double>(done) / static_cast<double>(planned), grouped(done),
                              counted(planned, "run"), engine.backend().name()));
  });
  if (shown) print(stderr, "\r\x1b[K");
  return batch;
}

ExitStatus report_fault(const lab::Fault& fault, const game::Game& game, const Options& options) {
  const std::string command = fmt::format("{} {}", replay_command(options), fault.run);
  if (options.json) print(stdout, report::fault_json(fault, command, game.sources));
  print(stderr, render(fault.diagnostic, game.sources, style_for(stderr)));
  print(stderr, fmt::format("This happened in run {}. To see how:\n  {}\n", fault.run, printable(command)));
  return kGameFailed;
}

}  // namespace

ExitStatus sim(const Options& options) {
  game::Game game = game::load(options.request);
  check_language(game, options);
  const std::atomic<bool>* const interrupted = catch_first_interrupt();
  lower::Plan plan{.tallies = true, .coverage = options.coverage};
  const std::unique_ptr<game::Engine> engine =
      build_scenario(game, options, plan, game::BackendChoice::Auto, interrupted);
  if (!engine) return fail(game, options);

  const int64_t usual_runs = options.precision > 0 ? kMostRuns : kDefaultRuns;
  const lab::BatchSettings settings{
      .seed = static_cast<uint64_t>(options.seed),
      .runs = options.runs > 0 ? options.runs : usual_runs,
      .precision = options.precision,
      .threads = options.threads > 0 ? static_cast<int>(options.threads) : lab::available_threads(),
      .allowance = options.allowance(),
      .interrupted = interrupted};
  const lab::Batch batch = run_with_progress(*engine, settings);
  if (const std::string& problem = engine->finish_compiling(); !problem.empty()) {
    print(stderr, fmt::format("note: this ran on the VM, because {}\n", printable(problem)));
  }
  if (batch.fault) return report_fault(*batch.fault, game, options);

  const ir::Schema& schema = engine->image().schema;
  report::Simulation simulation{options.request.folder,
                                schema.entries[0].name,
                                {},
                                options.request.overlays,
                                options.request.settings,
                                options.request.params,
                                replay_command(options),
                                settings,
                                batch,
                                lab::summarise(schema, batch.totals, settings.allowance),
                                game.sources};
  for (const game::Seat& seat : game::seats_for(game, options.policies))
    simulation.policies.emplace_back(schema.players[simulation.policies.size()], seat.name);
  print(stdout, options.json ? report::sim_json(simulation) : report::sim_text(simulation, style_for(stdout)));
  return batch.interrupted ? kInterrupted : kDone;
}

}  // namespace spar::cli
