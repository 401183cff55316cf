// spar compare
#include <fmt/core.h>

#include <set>
#include <span>

#include "base/unicode.h"
#include "cli/experiment.h"
#include "cli/output.h"
#include "jobs/sim.h"
#include "report/experiments.h"

namespace spar::cli {
namespace {

lab::Variant changed_variant(const lab::Setup& baseline, const game::Request& change) {
  if (change.settings.empty() && change.overlays.empty())
    lab::refuse("--or needs a --set or an --overlay on each side");
  std::set<std::string> paths;
  for (const std::string& setting : change.settings) {
    const std::string path = setting.substr(0, setting.rfind('='));
    if (setting.substr(path.size()).starts_with("=+"))
      lab::refuse(fmt::format("`{}` would set it to that, and not add it", setting), "give the new value, with no `+`");
    if (!paths.insert(composed(trim(path))).second)
      lab::refuse(fmt::format("`{}` is set twice in one variant", path), "put --or between two variants");
  }
  Names words = change.overlays;
  words.insert(words.end(), change.settings.begin(), change.settings.end());
  lab::Variant variant{join(words, " "), baseline.with(change.settings)};
  Names& overlays = variant.setup.request.overlays;
  overlays.insert(overlays.end(), change.overlays.begin(), change.overlays.end());
  return variant;
}

std::vector<lab::Variant> variants_asked(const lab::Setup& baseline, const Options& options) {
  std::vector<lab::Variant> variants{{"baseline", baseline}};
  for (const std::string& folder : options.paths) variants.emplace_back(folder, baseline).setup.request.folder = folder;
  std::span changes(options.changes);
  if (!options.paths.empty() && !changes.empty()) {
    if (!changes[0].settings.empty() || !changes[0].overlays.empty())
      lab::refuse("--set and --overlay do not change another folder",
                  "put --or before them for one more variant, or use --base to change every side");
    changes = changes.subspan(1);
  }
  for (const game::Request& change : changes) variants.push_back(changed_variant(baseline, change));
  if (variants.size() == 1)
    lab::refuse("there is nothing to compare the game with",
                "give --set PATH=VALUE, --overlay DIR, or another folder. For policies, use `spar sim --policy A,B`");
  return variants;
}

report::Simulation report_on(const lab::Comparison::Side& side, const Options& options) {
  const lab::Subject& subject = *side.subject;
  return {subject.heading(),
          jobs::replay_command(jobs::order_for(options, subject.setup(), options.seed)),
          {.threads = options.thread_count(), .allowance = options.allowance()},
          side.batch,
          lab::summarise(subject.schema(), side.batch.totals, options.allowance()),
          subject.game().sources,
          options.survival};
}

}  // namespace

ExitStatus compare(const Options& options) {
  return Experiment::run(options, [&](Experiment& experiment) {
    const std::vector<lab::Variant> variants = variants_asked(experiment.setup(), options);
    if (options.has("--survival")) {
      const lab::Subject baseline(experiment.setup(), experiment.conditions());
      if (const auto misfit = jobs::survival_misfit(baseline.schema(), options))
        lab::refuse(misfit->message, misfit->help);
    }
    const lab::Comparison comparison = lab::compare(
        {variants, options.figure, options.runs, options.until_sure, options.precision}, experiment.conditions());
    clear_progress();
    report::Compared compared{comparison};
    for (const lab::Comparison::Side& side : comparison.sides) compared.sides.push_back(report_on(side, options));
    print(stdout, options.json ? report::compare_json(compared) : report::compare_text(compared, style_for(stdout)));
    const ExitStatus status = comparison.interrupted ? kInterrupted : kDone;
    return options.html.empty() ? status : write_page(jobs::comparison_page(compared, options), options, status);
  });
}

}  // namespace spar::cli
