#include "lab/rig.h"

#include <algorithm>

#include "lab/meter.h"

namespace spar::lab {

Rig::Rig(Tuning& tuning, const Values& values, const Conditions& conditions) : tuning_(tuning) {
  for (const TrialSetup& setup : tuning.setups) {
    const Subject& subject =
        subjects_.emplace_back(setup.subject->setup().with(tuning.settings_for(setup, values)), conditions);
    std::vector<Figure> figures;
    figures.reserve(setup.targets.size());
    for (const size_t target : setup.targets) figures.push_back(subject.figure(tuning.targets[target].figure.name));
    meters_.emplace_back(subject, std::move(figures));
  }
}

Rig::~Rig() {
  for (const Meter& meter : meters_) tuning_.runs += meter.runs();
}

int64_t Rig::measure(std::vector<Estimate>& figures, int64_t first, int64_t most, Callback<bool()> is_enough) {
  figures.assign(tuning_.targets.size(), kUnknown);
  for (int64_t runs = std::min(first, most);; runs = std::min(2 * runs, most)) {
    for (size_t setup = 0; setup < meters_.size(); ++setup) {
      meters_[setup].play_to(runs);
      for (size_t figure = 0; const size_t target : tuning_.setups[setup].targets)
        figures[target] = meters_[setup].estimate(figure++);
    }
    if (runs == most || (is_steady() && is_enough())) return runs;
  }
}

std::vector<Judged> Rig::judge(int64_t least, int64_t most, double risk) {
  std::vector<Judged> results(tuning_.targets.size());
  for (size_t setup = 0; setup < meters_.size(); ++setup) {
    const std::vector<size_t>& targets = tuning_.setups[setup].targets;
    std::vector<Band> bands(targets.size());
    std::ranges::transform(targets, bands.begin(), [&](size_t target) { return tuning_.targets[target].band; });
    const double share = risk * static_cast<double>(targets.size()) / static_cast<double>(results.size());
    for (size_t figure = 0; const Judged& judged : judge_bands(meters_[setup], bands, least, most, share))
      results[targets[figure++]] = judged;
  }
  return results;
}

// A constant passes here, since only a confirmation can afford to look for a rare event in it.
bool Rig::is_steady() const {
  for (size_t setup = 0; setup < meters_.size(); ++setup) {
    for (size_t figure = 0; figure < tuning_.setups[setup].targets.size(); ++figure) {
      if (!meters_[setup].is_steady(figure) && !meters_[setup].is_constant(figure)) return false;
    }
  }
  return true;
}

}  // namespace spar::lab
