// Finds the smallest change to some numbers that brings a game's figures to their targets.
#pragma once

#include "game/edits.h"
#include "lab/band.h"
#include "lab/knob.h"
#include "lab/ranges.h"

namespace spar::lab {

struct Target {
  std::string text;
  FigureName figure;
  Band band;
  double tolerance = 0;  // How finely its figure must be known.
  size_t trial_setup = 0;

  // The search aims within this, which leaves room for the interval of the confirmation.
  Band aim() const { return {band.low + (tolerance / 4), band.high - (tolerance / 4)}; }
};

// A scenario with its policies, which targets may share.
struct TrialSetup {
  std::unique_ptr<Subject> subject;  // With no knob changed.
  std::vector<size_t> knobs;         // That it has.
  std::vector<size_t> targets;
};

struct Trial {
  Values values;
  double size = 0;
  std::vector<Estimate> figures;  // By target. Empty after an error.
  double miss = HUGE_VAL;         // How far from its aims, in tolerances.
  int64_t runs = 0;
  std::string error;

  bool is_met() const { return miss == 0; }
};

struct Tuning {
  enum class Status : uint8_t { Met, Unconfirmed, Unreached };

  std::vector<Knob> knobs;
  std::vector<Target> targets;
  std::vector<TrialSetup> setups;

  Status status = Status::Unreached;
  std::vector<Estimate> before;  // By target.
  std::vector<Trial> trials;
  Values best;
  std::vector<Judged> after;  // By target, from the fresh seed.
  uint64_t fresh_seed = 0;
  int64_t runs = 0;
  bool interrupted = false;
  double seconds = 0;

  // What sets a setup's knobs to these values.
  Names settings_for(const TrialSetup& setup, const Values& values) const;
};

struct TuneRequest {
  Setup setup;
  Names knobs;            // Each PATH or PATH=LOW..HIGH[:STEP].
  Names targets;          // Each FIGURE=VALUE and so on, as docs/tuning.md has it.
  double tolerance = 0;   // Of a rate, and as a share of any other target.
  int64_t most_runs = 0;  // For one trial or confirmation. 0 for the default.
};

// With its knobs, targets and setups.
Tuning plan_tuning(const TuneRequest& request, const Conditions& conditions);
// A part of that: each target, with the setup that it is played under.
void add_targets(Tuning& tuning, const TuneRequest& request, const Conditions& conditions);
void tune(Tuning& tuning, const TuneRequest& request, const Conditions& conditions);

struct Patch {
  std::vector<game::Revision> revisions;
  std::string problem;  // Why the files cannot take the best values. There are no revisions then.
};
// The revised files are known to load as the very game that was confirmed.
Patch patch_for(const Tuning& tuning);

}  // namespace spar::lab
