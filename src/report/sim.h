// The balance report.
#pragma once

#include "base/style.h"
#include "lab/batch.h"
#include "lab/summary.h"

namespace spar::report {

struct Simulation {
  std::string game;
  std::string scenario;
  std::vector<std::pair<std::string, std::string>> policies;  // By player.
  Names overlays;
  Names settings;
  std::string params;
  std::string replay_command;  // To which a run's number is added.
  lab::BatchSettings asked;
  const lab::Batch& batch;
  lab::Summary summary;
  const Sources& sources;

  std::string replay(uint64_t run) const { return replay_command + " " + std::to_string(run); }
  // The one that it ended on.
  std::string backend() const { return batch.native_runs > 0 ? "native" : "vm"; }
};

inline constexpr int kMostBars = 20;

std::string sim_text(const Simulation& simulation, Style style);

// Parts of it, for the report on several policies.
std::string percent_text(double rate, int places);
std::string figure_text(std::optional<double> value);
// The game, and all that was asked of it.
std::string subject_text(const Simulation& simulation);
// Empty if it was not asked for.
std::string coverage_text(const Simulation& simulation, Style style);
// The warnings, each after `lead`.
std::string remarks_text(const Simulation& simulation, const std::string& lead, Style style);

// "the rule `heal` never ran"
std::string gap_text(const ir::Probe& gap, const Sources& sources);

}  // namespace spar::report
