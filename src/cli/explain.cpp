// spar explain
#include <fmt/core.h>

#include "base/unicode.h"
#include "cli/recorded.h"
#include "report/json.h"

namespace spar::cli {
namespace {

std::string run_name(const Options& options) {
  return options.replay.empty() ? fmt::format("run {}", options.run) : options.replay;
}

ExitStatus show(const std::string& subject, const report::Step& step, const game::Game& game, const Options& options) {
  if (options.json) {
    print(stdout, report::explanation_json(subject, step, game.sources));
  } else {
    if (options.event > 0)
      print(stdout, printable(fmt::format("Event {} of {}: {}", options.event, run_name(options), subject)) + "\n\n");
    print(stdout, report::explanation_text(step, game.sources, style_for(stdout)));
  }
  return kDone;
}

ExitStatus explain_expression(game::Game& game, const Options& options) {
  std::optional<lower::Plan> plan = game::expression_plan(game, options.policies);
  if (!plan) return fail(game, options);
  plan->log = plan->explain = true;
  const std::unique_ptr<game::Engine> engine =
      game::Engine::build(game, *plan, options.backend.value_or(game::BackendChoice::Vm));
  if (!engine) return fail(game, options);
  report::CauseTracker causes;
  const auto listen = [&](const runtime::Event& event) { causes.add(event); };
  runtime::Run run(engine->image(), engine->backend(), options.seed, options.allowance());
  run.listen(listen);
  run.start(options.run);
  const ir::Schema& schema = engine->image().schema;
  if (run.status() == runtime::Status::Faulted) {
    game.diagnostics.add(run.fault());
  } else if (run.outcome() >= 0) {
    game.diagnostics.error(
        "ended", {},
        fmt::format("the game ended in `{}` before the expression had a value", schema.outcomes[run.outcome()].name));
  } else if (run.ledger(schema.forced_rolls) > run.ledger(schema.forced_rolls + 1)) {
    game::report_wrong_usage(game, "the expression left a forced roll unused");
  } else if (!causes.last_step()) {
    game::report_wrong_usage(game, "the expression returned before it had a value");
  }
  if (!game.diagnostics.empty()) return fail(game, options);
  const report::Cause& step = *causes.last_step();
  return show(std::string(game.sources.text(step.span)), report::explain(step, game.sources, false), game, options);
}

ExitStatus explain_event(game::Game& game, const game::Recording& recording, const Options& options) {
  const jobs::Seating seating = build_recorded(game, options, {.log = true, .explain = options.event > 0});
  if (!seating.engine) return fail(game, options);
  const Style style = style_for(stdout);
  report::LogLine wanted;
  int64_t events = 0;
  const auto see = [&](const report::LogLine& line) {
    if (++events == options.event) wanted = line;
    if (options.event == 0) print(stdout, style.dim(fmt::format("{:>5}  ", line.number)) + log_text(line, style));
  };
  report::LogWriter writer(see);
  report::CauseTracker causes;
  const auto listen = [&](const runtime::Event& event) {
    if (!causes.add(event)) writer.add(event, causes.current());
  };
  runtime::Run run(seating.engine->image(), seating.engine->backend(), recording.seed, recording.allowance);
  run.listen(listen);
  const std::optional<Diagnostic> misfit = jobs::play_recorded(seating, recording, run);
  writer.finish();
  // An event before the place where a replay stops fitting may be just what shows why.
  if (misfit && (options.event == 0 || options.event > events)) {
    game.diagnostics.add(*misfit);
    return fail(game, options);
  }
  if (misfit) warn(misfit->message);
  if (options.event == 0) {
    static_cast<void>(std::fflush(stdout));
    print(stderr, "To see why one of these came about, add --event and its number.\n");
    return kDone;
  }
  if (options.event > events) {
    game::report_wrong_usage(game, fmt::format("{} has {}", run_name(options), counted(events, "event")),
                             "leave out --event to list them");
    return fail(game, options);
  }
  const bool has_working = wanted.cause && wanted.kind != "choice";
  return show(wanted.text,
              has_working ? report::explain(*wanted.cause, game.sources, true)
                          : report::Step{"input", wanted.text, "", "", "with no number behind it", wanted.span},
              game, options);
}

}  // namespace

ExitStatus explain(const Options& options) {
  auto [game, recording] = open_recorded(options);
  const bool has_expression = !options.request.expression.empty();
  if (has_expression && options.event > 0) game::report_wrong_usage(game, "give an expression or --event, not both");
  if (has_expression && !options.replay.empty())
    game::report_wrong_usage(game, "give an expression or --replay, not both");
  if (!has_expression && options.event == 0 && options.json)
    game::report_wrong_usage(game, "give an expression or --event", "`spar replay --json` lists a run's events");
  if (!game.diagnostics.empty()) return fail(game, options);
  return has_expression ? explain_expression(game, options) : explain_event(game, recording, options);
}

}  // namespace spar::cli
