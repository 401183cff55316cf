// The balance report.
#pragma once

#include "base/style.h"
#include "lab/subject.h"
#include "lab/summary.h"

namespace spar::report {

struct Simulation : lab::Heading {
  std::string replay_command;  // To which a run's number is added.
  lab::BatchSettings asked;
  const lab::Batch& batch;
  lab::Summary summary;
  const Sources& sources;
  std::string survival;  // The metric whose curve was asked for, if any.
  std::string part;      // "shard 1 of 4", if it is one.

  std::string replay(uint64_t run) const { return replay_command + " " + std::to_string(run); }
  // The one that it ended on.
  std::string backend() const { return batch.native_runs > 0 ? "native" : "vm"; }
};

inline constexpr int kMostBars = 20;

std::string sim_text(const Simulation& simulation, Style style);
// In a few sentences.
Names sim_summary(const Simulation& simulation);

// Parts of it, for the report on several policies.
std::string percent_text(double rate, int places);
std::string figure_text(std::optional<double> value);
// What follows the scenario and its policies in a heading.
std::string changes_text(const Names& overlays, const std::string& params, const Names& settings);
// The game, and all that was asked of it.
std::string subject_text(const lab::Heading& heading);
// Empty if it was not asked for.
std::string survival_text(const Simulation& simulation, Style style);
// Empty if it was not asked for.
std::string coverage_text(const Simulation& simulation, Style style);
// The warnings, each after `lead`.
std::string remarks_text(const Simulation& simulation, const std::string& lead, Style style);

// "the rule `heal` never ran"
std::string gap_text(const ir::Probe& gap, const Sources& sources);

}  // namespace spar::report
