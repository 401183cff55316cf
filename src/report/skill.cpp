#include "report/skill.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "report/columns.h"

namespace spar::report {
namespace {

using Played = std::vector<const Simulation*>;

// An interruption may have left some with no run.
Played those_played(const SkillReport& report) {
  Played played;
  for (const Simulation& simulation : report.simulations) {
    if (simulation.batch.totals.runs > 0) played.push_back(&simulation);
  }
  return played;
}

std::string skill_heading(const SkillReport& report, Style style) {
  double seconds = 0;
  for (const Simulation& simulation : report.simulations) seconds += simulation.batch.seconds;
  const Simulation& first = report.simulations[0];
  return fmt::format("{}\nEach from seed {}, in {:.2f} s in all{}\n", style.bold(skill_subject(report)), first.seed,
                     seconds, first.part.empty() ? "" : ", as " + first.part);
}

Columns outcomes_by_policy(const SkillReport& report, const Played& played) {
  Columns table({"outcome", "policy", "rate", "95% interval", "of runs", ""}, "llrrrl");
  for (size_t i = 0; i < report.outcomes.size(); ++i) {
    const auto has_it = [&](const Simulation* simulation) { return simulation->summary.outcomes[i].count > 0; };
    if (i + 1 == report.outcomes.size() && std::ranges::none_of(played, has_it)) continue;
    for (const Simulation* simulation : played) {
      const lab::Estimate& rate = simulation->summary.outcomes[i].rate;
      table.add({simulation == played[0] ? report.outcomes[i].name : "", report.name_of(*simulation),
                 percent_text(rate.value, 2), percent_text(rate.low, 2) + " to " + percent_text(rate.high, 2),
                 grouped(simulation->batch.totals.runs), bar_of(rate.value, 20)});
    }
  }
  return table;
}

Columns means_by_policy(const SkillReport& report, const Played& played) {
  Names header{"metric, mean"};
  std::vector<Names> rows;
  for (const Simulation* simulation : played) {
    header.push_back(report.name_of(*simulation));
    size_t row = 0;
    const auto add = [&](const std::string& name, std::optional<double> value) {
      if (row == rows.size()) rows.push_back({name});
      rows[row++].push_back(figure_text(value));
    };
    for (const auto& [name, scale, spread] : simulation->summary.metrics) add(name, spread.mean / scale);
    for (const auto& [name, value] : simulation->summary.ratios) add(name, value);
  }
  Columns table(header, "lr");
  for (Names& row : rows) table.add(std::move(row));
  return table;
}

std::string skill_text(const SkillReport& report, Style style) {
  const Played played = those_played(report);
  std::string text = skill_heading(report, style) + outcomes_by_policy(report, played).render(style) +
                     means_by_policy(report, played).render(style);
  if (const std::string spread = spread_text(report); !spread.empty()) text += "\n" + printable(spread) + "\n";
  for (const Simulation& simulation : report.simulations) {
    const std::string name = printable(report.name_of(simulation));
    const std::string extras = survival_text(simulation, style) + coverage_text(simulation, style);
    if (simulation.batch.totals.runs > 0 && !extras.empty())
      text += fmt::format("\n{}{}", style.bold(fmt::format("With {}:", name)), extras);
    text += remarks_text(simulation, "with `" + name + "`, ", style);
  }
  return text;
}

}  // namespace

lab::Estimate SkillReport::win_rate(const Simulation& simulation) const {
  int64_t wins = 0;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i].worths[player] == Fraction{1}) wins += simulation.summary.outcomes[i].count;
  }
  return lab::rate_of(wins, simulation.batch.totals.runs);
}

std::string skill_subject(const SkillReport& report) {
  Names names;
  for (const Simulation& simulation : report.simulations) names.push_back(report.name_of(simulation));
  lab::Heading all = static_cast<const lab::Heading&>(report.simulations[0]);
  all.policies[report.player].second = join(names, " | ");
  return subject_text(all);
}

std::string spread_text(const SkillReport& report) {
  Played played = those_played(report);
  const auto is_win = [&](const ir::Outcome& outcome) { return outcome.worths[report.player] == Fraction{1}; };
  if (played.size() < 2 || std::ranges::none_of(report.outcomes, is_win)) return "";
  std::ranges::stable_sort(played, {}, [&](const Simulation* one) { return report.win_rate(*one).value; });

  Names alike;
  for (size_t low = 0; low < played.size(); ++low) {
    for (size_t high = low + 1; high < played.size(); ++high) {
      if (report.win_rate(*played[low]).high < report.win_rate(*played[high]).low) continue;
      alike.push_back(fmt::format("`{}` from `{}`", report.name_of(*played[low]), report.name_of(*played[high])));
    }
  }
  const auto& seats = played[0]->policies;
  const std::string subject = seats.size() == 1 ? "win rate" : "win rate of `" + seats[report.player].first + "`";
  if (alike.size() == played.size() * (played.size() - 1) / 2)
    return fmt::format("These runs cannot tell the policies apart: the intervals of the {} overlap.", subject);
  const double worst = report.win_rate(*played.front()).value;
  const double best = report.win_rate(*played.back()).value;
  return fmt::format("The {} spans {:.1f} points, from {} with `{}` to {} with `{}`{}.", subject, 100 * (best - worst),
                     percent_text(worst, 1), report.name_of(*played.front()), percent_text(best, 1),
                     report.name_of(*played.back()),
                     alike.empty() ? "" : "; the intervals cannot tell " + join(alike, ", nor "));
}

std::string simulations_text(const SkillReport& report, Style style) {
  return report.simulations.size() > 1 ? skill_text(report, style) : sim_text(report.simulations[0], style);
}

}  // namespace spar::report
