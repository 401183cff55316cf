// The balance report, for a person.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.h"
#include "report/columns.h"
#include "report/sim.h"

namespace spar::report {
namespace {

constexpr size_t kMostRows = 50;

std::string share(int64_t part, int64_t whole) {
  return whole == 0 ? "-" : percent_text(static_cast<double>(part) / static_cast<double>(whole), 1);
}

std::string heading(const Simulation& simulation, Style style) {
  const lab::Batch& batch = simulation.batch;
  const bool switched = batch.native_runs > 0 && batch.native_runs < batch.totals.runs;
  return fmt::format("{}\n{} from seed {} in {:.2f} s ({}){}\n", style.bold(subject_text(simulation)),
                     counted(batch.totals.runs, "run"), simulation.seed, batch.seconds,
                     switched ? "vm, then native" : simulation.backend(),
                     simulation.part.empty() ? "" : ", as " + simulation.part);
}

Columns outcomes(const Simulation& simulation) {
  const int places = simulation.batch.totals.runs > 5'000'000 ? 3 : 2;
  Columns table({"outcome", "rate", "95% interval", "runs"}, "lr");
  for (const lab::OutcomeSummary& outcome : simulation.summary.outcomes) {
    if (&outcome == &simulation.summary.outcomes.back() && outcome.count == 0) continue;
    const lab::Estimate& rate = outcome.rate;
    table.add({outcome.name, percent_text(rate.value, places),
               percent_text(rate.low, places) + " to " + percent_text(rate.high, places), grouped(outcome.count)});
  }
  return table;
}

std::string sparkline(const std::vector<lab::Bar>& bars) {
  constexpr std::array kHeights{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const int64_t tallest = std::ranges::max(bars, {}, &lab::Bar::count).count;
  std::string line;
  for (const lab::Bar& bar : bars)
    line += bar.count == 0 ? " " : kHeights[((bar.count * std::ssize(kHeights)) - 1) / tallest];
  return line;
}

Columns metrics(const lab::Summary& summary) {
  Columns table({"metric", "mean", "sd", "min", "p5", "p50", "p95", "max", "histogram"}, "lrrrrrrrl");
  for (const auto& [name, scale, spread] : summary.metrics) {
    const auto exact = [unit = static_cast<int64_t>(scale)](int64_t stored) { return number_text(stored, unit); };
    const std::vector<lab::Bar> bars = spread.bars(kMostBars);
    const bool has_tail =
        bars.size() > 1 && bars.back().high - bars.back().low > bars.back().low - bars[bars.size() - 2].low;
    const std::string top = has_tail ? exact(bars.back().low) + "+" : exact(spread.max);
    table.add({name, figure_text(spread.mean / scale), figure_text(spread.sd / scale), exact(spread.min),
               exact(spread.percentile(5)), exact(spread.percentile(50)), exact(spread.percentile(95)),
               exact(spread.max), fmt::format("{} {} {}", exact(spread.min), sparkline(bars), top)});
  }
  for (const lab::RatioSummary& ratio : summary.ratios) table.add({ratio.name, figure_text(ratio.value)});
  return table;
}

std::string more_rows(size_t count) { return fmt::format("({} more in --json)", grouped(static_cast<int64_t>(count))); }

Columns options(const lab::Summary& summary, int64_t decisions) {
  Columns table({"option", "offered", "taken", "taken when offered"}, "lr");
  const auto add = [&](const std::string& name, const lab::OptionUse& use) {
    table.add({name, share(use.offered, decisions), share(use.taken, decisions), share(use.taken, use.offered)});
  };
  for (const lab::OptionUse& option : summary.options) {
    add(option.name, option);
    const size_t shown = std::min(option.by_argument.size(), kMostRows);
    for (const lab::OptionUse& use : std::span(option.by_argument).first(shown)) add("  " + use.name, use);
    if (shown < option.by_argument.size()) table.add({"  " + more_rows(option.by_argument.size() - shown)});
  }
  return table;
}

Columns keyed(const lab::KeyedTable& metrics) {
  Names header{metrics.key_name + ", per run"};
  header.insert(header.end(), metrics.columns.begin(), metrics.columns.end());
  Columns table(header, "lr");
  size_t shown = 0;
  for (const lab::KeyedTable::Row& row : metrics.rows) {
    if (metrics.rows.size() > kMostRows && (!row.used || shown == kMostRows)) continue;
    Names cells{row.key};
    for (const std::optional<double>& value : row.values) cells.push_back(figure_text(value));
    table.add(std::move(cells));
    ++shown;
  }
  if (shown < metrics.rows.size()) table.add({more_rows(metrics.rows.size() - shown)});
  return table;
}

}  // namespace

std::string percent_text(double rate, int places) { return fmt::format("{:.{}f}%", 100 * rate, places); }

std::string figure_text(std::optional<double> value) {
  if (!value) return "-";
  const bool is_tiny = *value != 0 && std::abs(*value) < 0.01;
  return is_tiny ? fmt::format("{:.2g}", *value) : fmt::format("{:.2f}", *value);
}

std::string changes_text(const Names& overlays, const std::string& params, const Names& settings) {
  std::string text;
  for (const std::string& overlay : overlays) text += ", overlay " + overlay;
  if (!params.empty()) text += ", parameters " + params;
  for (const std::string& setting : settings) text += ", " + setting;
  return text;
}

std::string subject_text(const lab::Heading& heading) {
  Names policies;
  for (const auto& [player, policy] : heading.policies)
    policies.push_back(heading.policies.size() == 1 ? policy : fmt::format("{}={}", player, policy));
  return printable(fmt::format("{}: scenario {}, policy {}", heading.game, heading.scenario, join(policies, ", ")) +
                   changes_text(heading.overlays, heading.params, heading.settings));
}

std::string survival_text(const Simulation& simulation, Style style) {
  const int index = find_named(simulation.summary.metrics, simulation.survival);
  if (index < 0) return "";
  const lab::MetricSummary& metric = simulation.summary.metrics[index];
  Columns table({metric.name + " at least", "of runs", "95% interval", ""}, "rrrl");
  for (const auto& [value, share] : metric.survival(kMostBars)) {
    table.add({number_text(value, static_cast<int64_t>(metric.scale)), percent_text(share.value, 2),
               percent_text(share.low, 2) + " to " + percent_text(share.high, 2), bar_of(share.value, 20)});
  }
  return table.render(style);
}

std::string coverage_text(const Simulation& simulation, Style style) {
  if (!simulation.summary.coverage) return "";
  const lab::Coverage& coverage = *simulation.summary.coverage;
  const Sources& sources = simulation.sources;
  Columns counts({"coverage", "reached", "of"}, "lr");
  for (const auto& [name, part] : {std::pair("rules", coverage.rules),
                                   {"branches", coverage.branches},
                                   {"options", coverage.options},
                                   {"rows", coverage.rows}})
    counts.add({name, grouped(part.reached), grouped(part.total)});
  Columns gaps({"not reached", ""}, "l");
  for (const ir::Probe& gap : coverage.gaps) gaps.add({sources.where(gap.span), gap_text(gap, sources)});
  return counts.render(style) + gaps.render(style);
}

std::string remarks_text(const Simulation& simulation, const std::string& lead, Style style) {
  const lab::Batch& batch = simulation.batch;
  const std::string mark = "\n" + style.warning("warning:") + " " + lead;
  std::string text;
  for (const lab::Warning& warning : simulation.summary.warnings) {
    text += fmt::format("{}{}. To see {}:\n  {}\n", mark, warning.message, warning.example_is,
                        printable(simulation.replay(warning.example)));
  }
  if (batch.interrupted) {
    text +=
        fmt::format("{}interrupted. This report is of the {} done by then.\n", mark, counted(batch.totals.runs, "run"));
  } else if (const double margin = lab::widest_margin(batch.totals);
             simulation.asked.precision > 0 && margin > simulation.asked.precision) {
    text += fmt::format("{}--runs ran out at a precision of {:.2g}%.\n", mark, 100 * margin);
  }
  return text;
}

std::string gap_text(const ir::Probe& gap, const Sources& sources) {
  const std::string code = excerpt_of(sources.text(gap.span));
  switch (gap.kind) {
    case ir::Probe::Kind::Rule: return fmt::format("`{}` never ran", gap.name);
    case ir::Probe::Kind::Branch: return fmt::format("the branch `{}` was never taken", code);
    case ir::Probe::Kind::Otherwise: return fmt::format("`{}` was never false", code);
    case ir::Probe::Kind::Loop: return fmt::format("the body of `{}` never ran", code);
    case ir::Probe::Kind::Option: return fmt::format("the option `{}` was never taken", gap.name);
    default: return fmt::format("the row `{}` never came up", gap.name);
  }
}

Names sim_summary(const Simulation& simulation) {
  const int64_t runs = simulation.batch.totals.runs;
  if (runs == 0) return {"No run was played."};
  Names rates;
  for (const lab::OutcomeSummary& outcome : simulation.summary.outcomes) {
    if (outcome.count == 0 && !rates.empty()) continue;
    rates.push_back(fmt::format("{} end in `{}`", percent_text(outcome.rate.value, 2), outcome.name));
  }
  Names sentences{fmt::format("Of {}, {}. Each rate is good to within {:.2g} points, at 95% confidence.",
                              counted(runs, "run"), join(rates, ", "),
                              100 * lab::widest_margin(simulation.batch.totals))};
  for (const lab::Warning& warning : simulation.summary.warnings)
    sentences.push_back("Beware: " + warning.message + ".");
  return sentences;
}

std::string sim_text(const Simulation& simulation, Style style) {
  const lab::Summary& summary = simulation.summary;
  std::string text = heading(simulation, style);
  if (simulation.batch.totals.runs > 0) {
    text += outcomes(simulation).render(style) + metrics(summary).render(style) + survival_text(simulation, style);
    text += options(summary, simulation.batch.totals.decisions).render(style);
    for (const lab::KeyedTable& table : summary.tables) text += keyed(table).render(style);
    text += coverage_text(simulation, style);
  }
  return text + remarks_text(simulation, "", style);
}

}  // namespace spar::report
