#include "jobs/pages.h"

#include <fmt/core.h>

#include "jobs/seating.h"
#include "report/json.h"

namespace spar::jobs {

report::Example example_of(std::string title, const Order& order, uint64_t run) {
  report::Example example{std::move(title), fmt::format("{} {}", replay_command(order), run)};
  game::Game game = game::load(order.request);
  Order on_vm = order;
  on_vm.backend = game::BackendChoice::Vm;
  const Seating seating = seat_policies(game, on_vm, {.log = true}, game::BackendChoice::Vm, {});
  if (!seating.engine) return example;
  const auto write = [&](const report::LogLine& line) { example.add(line); };
  report::LogWriter writer(write);
  const auto listen = [&](const runtime::Event& event) { writer.add(event); };
  game::Recording recording = order.recording();
  recording.run = run;
  runtime::Run played(seating.engine->image(), seating.engine->backend(), recording.seed, recording.allowance);
  played.listen(listen);
  play_recorded(seating, recording, played);
  writer.finish();
  if (played.status() == runtime::Status::Over)
    example.outcome = seating.engine->image().schema.outcomes[played.outcome()].name;
  return example;
}

report::Page simulations_page(const report::SkillReport& report) {
  const bool is_list = report.simulations.size() > 1;
  report::Page page{
      .kind = is_list ? "policies" : "sim",
      .title = report::skill_subject(report),
      .summary = is_list ? Names{report::spread_text(report)} : report::sim_summary(report.simulations[0]),
      .report = report::sim_json(report)};
  std::erase(page.summary, "");
  for (const report::Simulation& simulation : report.simulations)
    page.curves.emplace_back(is_list ? report.name_of(simulation) : "", &simulation);
  return page;
}

report::Page sweep_page(const lab::Sweep& sweep) {
  return {"sweep", report::subject_text(sweep.heading), report::sweep_summary(sweep), report::sweep_json(sweep)};
}

report::Page sweep_page(const lab::Subject& base, const lab::Sweep& sweep, const Order& order) {
  report::Page page = sweep_page(sweep);
  page.rules = &base.rules();
  const auto extremes = report::extremes_of(sweep);
  if (!extremes || sweep.interrupted) return page;
  for (const size_t point : std::set{extremes->first, extremes->second}) {
    const Order there = order_for(order, base.setup().with(sweep.settings_at(point)), order.seed);
    page.examples.push_back(example_of("Run 1, " + sweep.name_of(point), there, 1));
  }
  return page;
}

report::Page impact_page(const lab::Subject& base, const lab::Impact& impact, const Order& order) {
  report::Page page{.kind = "impact",
                    .title = report::subject_text(impact.heading),
                    .summary = report::impact_summary(impact),
                    .report = report::impact_json(impact),
                    .rules = &base.rules()};
  const lab::Nudge* const nudge = (impact.numbers.empty() ? impact.rows : impact.numbers)[0].strongest();
  const int64_t run = nudge != nullptr && !impact.interrupted ? nudge->difference.first_changed : 0;
  if (run == 0) return page;
  page.examples = {
      example_of(fmt::format("Run {}, as the game is", run), order_for(order, base.setup(), order.seed), run),
      example_of(fmt::format("Run {}, {}", run, nudge->setting),
                 order_for(order, base.setup().with({nudge->setting}), order.seed), run)};
  return page;
}

report::Page tuning_page(const report::Tuned& tuned, const Order& order) {
  const lab::Tuning& tuning = tuned.tuning;
  report::Page page{.kind = "tune",
                    .title = report::tune_title(tuned),
                    .summary = report::tune_summary(tuned),
                    .report = report::tune_json(tuned),
                    .rules = &tuning.setups[0].subject->rules()};
  for (const lab::TrialSetup& setup : tuning.setups) {
    if (tuning.interrupted) break;
    const lab::Setup best = setup.subject->setup().with(tuning.settings_for(setup, tuning.best));
    page.examples.push_back(example_of("Run 1 as tuned, for " + tuning.targets[setup.targets[0]].text,
                                       order_for(order, best, tuning.fresh_seed), 1));
  }
  return page;
}

report::Page simulations_page(const game::Game& game, const Simulated& simulated, const Watch& watch) {
  report::Page page = simulations_page(simulated.report);
  page.rules = game.rules.get();
  for (size_t i = 0; i < simulated.trials.size() && !watch.is_interrupted(); ++i) {
    const Trial& trial = simulated.trials[i];
    Order order = trial.order;
    order.request.drafts = game.bytes;
    const std::string with = trial.name.empty() ? "" : ", with " + trial.name;
    for (const lab::OutcomeSummary& outcome : simulated.report.simulations[i].summary.outcomes) {
      if (outcome.example)
        page.examples.push_back(example_of(fmt::format("Run {}{}", *outcome.example, with), order, *outcome.example));
    }
  }
  return page;
}

report::Page comparison_page(const report::Compared& compared, const Order& order) {
  const std::vector<lab::Comparison::Side>& sides = compared.comparison.sides;
  report::Page page{.kind = "compare",
                    .title = report::subject_text(compared.sides[0]),
                    .summary = report::compare_summary(compared),
                    .report = report::compare_json(compared),
                    .rules = &sides[0].subject->rules()};
  for (const lab::Comparison::Side& side : sides) {
    page.curves.emplace_back(side.name, &compared.sides[page.curves.size()]);
    const int64_t run = side.changes.empty() ? 0 : side.changes[0].difference.first_changed;
    if (run == 0 || compared.comparison.interrupted) continue;
    for (const lab::Comparison::Side* shown : {sides.data(), &side}) {
      page.examples.push_back(example_of(fmt::format("Run {}, {}", run, shown->name),
                                         order_for(order, shown->subject->setup(), order.seed), run));
    }
  }
  return page;
}

report::Page solution_page(const game::Game& game, const report::Solved& solved) {
  return {.kind = "solve",
          .title = report::solved_heading(solved),
          .summary = report::solution_summary(solved),
          .report = report::solution_json(solved),
          .rules = game.rules.get()};
}

}  // namespace spar::jobs
