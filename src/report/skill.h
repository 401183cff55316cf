// The balance reports of several policies, side by side.
#pragma once

#include "report/sim.h"

namespace spar::report {

struct SkillReport {
  int player = 0;                       // Whose policy varies.
  std::vector<Simulation> simulations;  // In the order asked for. One alone is a plain report.
  std::vector<ir::Outcome> outcomes;

  const std::string& name_of(const Simulation& simulation) const { return simulation.policies[player].second; }
  // Of the outcomes that are worth 1 to the player.
  lab::Estimate win_rate(const Simulation& simulation) const;
};

std::string skill_subject(const SkillReport& report);
// One sentence on how far apart the win rates are. Empty if fewer than two policies have runs, or nothing is a win.
std::string spread_text(const SkillReport& report);
// That, or for one simulation its plain report.
std::string simulations_text(const SkillReport& report, Style style);

}  // namespace spar::report
