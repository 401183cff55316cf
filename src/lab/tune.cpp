#include "lab/tune.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/stopwatch.h"
#include "lab/rig.h"
#include "lab/scout.h"

namespace spar::lab {
namespace {

double error_of(const Estimate& estimate) { return (estimate.high - estimate.low) / (2 * kZ95); }

std::pair<double, double> rank_of(const Trial& trial) { return {trial.miss, trial.size}; }

class Tuner {
 public:
  Tuner(Tuning& tuning, const TuneRequest& request, const Conditions& conditions)
      : tuning_(tuning),
        conditions_(conditions),
        scout_(std::make_unique<Scout>(tuning.knobs, tuning.targets)),
        most_runs_(request.most_runs) {
    constexpr int64_t kUsualMost = 2'000'000;
    constexpr int64_t kUsualLeast = 1000;
    if (most_runs_ == 0) {
      most_runs_ = kUsualMost;
      for (const TrialSetup& setup : tuning.setups) most_runs_ = setup.subject->default_runs(most_runs_);
    }
    least_runs_ = first_look(kUsualLeast);
  }

  void run() {
    if (is_fine_as_it_is()) return;
    try_each_knob();
    while (confirmations_ < kMostConfirmations) {
      explore();
      trim();
      if (!best().error.empty()) refuse("no values in these ranges give a game that runs", best().error);
      Trial& found = best().miss < 1 ? best() : nearest();
      if (confirm(found.values) || !found.is_met()) return;
      tuning_.status = Tuning::Status::Unconfirmed;
      doubt(found);
    }
  }

  Trial& best() { return *std::ranges::min_element(tuning_.trials, {}, rank_of); }

 private:
  static constexpr int kMostConfirmations = 3;
  static constexpr double kNearMiss = 1e-6;
  static constexpr int64_t kLeastShown = 16'000;  // Runs.

  int64_t first_look(int64_t usual) const { return std::clamp<int64_t>(most_runs_ / 8, 1, usual); }

  double miss_of(const std::vector<Estimate>& figures) const {
    double miss = 0;
    for (size_t i = 0; const Target& target : tuning_.targets)
      miss = std::hypot(miss, target.aim().distance(figures[i++].value) / target.tolerance);
    return std::min(miss, std::numeric_limits<double>::max());  // Still better than a trial that fails.
  }

  // It came out worse on fresh seeds than it had looked. If it was far out, trials have been too short to be believed.
  void doubt(Trial& found) {
    std::ranges::transform(tuning_.after, found.figures.begin(), &Judged::estimate);
    found.miss = std::max(kNearMiss, miss_of(found.figures));
    if (std::ranges::count(tuning_.after, Judged::Verdict::Outside, &Judged::verdict) == 0) return;
    least_runs_ = std::max(least_runs_, std::ranges::max(tuning_.after, {}, &Judged::runs).runs);
    scout_ = std::make_unique<Scout>(tuning_.knobs, tuning_.targets);
    for (Trial& trial : tuning_.trials) {
      if (&trial != &found && trial.is_met() && trial.runs < least_runs_) trial = play_until_clear(trial.values, false);
      scout_->learn(trial);
    }
  }

  template <class Test>
  bool for_all_targets(const std::vector<Estimate>& figures, const Test& test) const {
    for (size_t i = 0; i < figures.size(); ++i) {
      if (!test(tuning_.targets[i], figures[i])) return false;
    }
    return true;
  }

  bool is_fine_as_it_is() {
    const Values origin = tuning_.best;
    conditions_.progress("measuring the game as it is");
    std::vector<Estimate>& figures = tuning_.before;
    shown_runs_ = Rig(tuning_, origin, conditions_).measure(figures, first_look(kLeastShown), most_runs_, [&] {
      return for_all_targets(figures, [](const Target& target, const Estimate& figure) {
        return error_of(figure) <= std::max(target.tolerance / 4, target.band.distance(figure.value) / 400);
      });
    });
    const auto is_within = [](const Target& target, const Estimate& figure) {
      return target.band.distance(figure.value) == 0;
    };
    return origin == start_of(tuning_.knobs) && for_all_targets(figures, is_within) && confirm(origin);
  }

  // A trial ends as soon as it is clear whether it meets the aims. While none has, misses are measured more closely.
  bool is_clear(const std::vector<Estimate>& figures, bool has_met) const {
    constexpr double kClear = 2.5;  // Standard errors.
    const auto may_meet = [&](const Target& target, const Estimate& figure) {
      return !figure.is_known() ||
             target.aim().distance(figure.value) <= (has_met ? kClear : 2 * kClear) * error_of(figure);
    };
    const auto is_settled = [](const Target& target, const Estimate& figure) {
      const double depth = std::min(figure.value - target.aim().low, target.aim().high - figure.value);
      return error_of(figure) <= std::max(target.tolerance / 10, depth / kClear);
    };
    return !for_all_targets(figures, may_meet) || for_all_targets(figures, is_settled);
  }

  Trial play(const Values& values, int64_t most, Callback<bool(const std::vector<Estimate>&)> is_enough) {
    Trial trial{values, size_of(tuning_.knobs, values)};
    try {
      trial.runs = Rig(tuning_, values, conditions_).measure(trial.figures, least_runs_, most, [&] {
        return is_enough(trial.figures);
      });
      trial.miss = miss_of(trial.figures);
    } catch (const Failure& failure) {
      trial = {.values = values, .size = trial.size, .error = failure.reason()};
    }
    return trial;
  }

  Trial play_until_clear(const Values& values, bool has_met) {
    return play(values, most_runs_, [&](const auto& figures) { return is_clear(figures, has_met); });
  }

  Trial& try_values(const Values& values) {
    std::vector<Trial>& trials = tuning_.trials;
    if (const auto known = std::ranges::find(trials, values, &Trial::values); known != trials.end()) return *known;
    const bool has_met = !trials.empty() && best().is_met();
    conditions_.progress(
        fmt::format("trial {}: {}", trials.size() + 1,
                    has_met ? fmt::format("met by a change of {:.1f}%, and looking for less", 100 * best().size)
                            : "looking for values that meet the targets"));
    trials.push_back(play_until_clear(values, has_met));
    scout_->learn(trials.back());
    return trials.back();
  }

  // Clear misses stop early, so their order is partly luck. The best few are played again, on the same runs, beside the
  // best with each of its changes taken to the end of its range.
  Trial& nearest() {
    constexpr size_t kRivals = 4;
    constexpr double kNoise = 0.75;  // Tolerances.
    std::vector<Trial> ranked = tuning_.trials;
    std::ranges::stable_sort(ranked, {}, rank_of);
    ranked.resize(std::min(ranked.size(), kRivals));
    Values stretched = start_of(tuning_.knobs);
    for (size_t i = 0; i < stretched.size(); ++i) {
      const Grid& grid = tuning_.knobs[i].grid;
      if (ranked[0].values[i] != stretched[i]) stretched[i] = ranked[0].values[i] < stretched[i] ? grid.low : grid.high;
    }
    if (std::ranges::count(ranked, stretched, &Trial::values) == 0) ranked.push_back(try_values(stretched));
    conditions_.progress("choosing the nearest");
    for (Trial& rival : ranked) {
      if (rival.error.empty() && rival.runs != shown_runs_)
        rival = try_values(rival.values) = play(rival.values, shown_runs_, [](const auto&) { return false; });
    }
    const Trial closest = std::ranges::min(ranked, {}, rank_of);
    // A gain within the noise is no reason to change anything.
    const bool is_idle = start_of(tuning_.knobs) == tuning_.best && miss_of(tuning_.before) < closest.miss + kNoise;
    return try_values(is_idle ? start_of(tuning_.knobs) : closest.values);
  }

  // At both its ends, and then all at once at the ends that help.
  void try_each_knob() {
    const Values start = start_of(tuning_.knobs);
    const double start_miss = try_values(start).miss;
    Values corner = start;
    for (size_t i = 0; i < start.size(); ++i) {
      double least = start_miss;
      for (const int64_t end : {tuning_.knobs[i].grid.low, tuning_.knobs[i].grid.high}) {
        Values values = start;
        values[i] = end;
        if (const double miss = try_values(values).miss; miss < least)
          std::tie(least, corner[i]) = std::pair(miss, end);
      }
    }
    try_values(corner);
  }

  void explore() {
    constexpr double kProgress = 0.98;  // What is left of a miss, at most, by a trial that counts as nearer.
    const size_t knobs = tuning_.knobs.size();
    const size_t patience = 15 + (4 * std::min<size_t>(knobs * tuning_.targets.size(), 16));
    const size_t most_trials = tuning_.trials.size() + (4 * patience);
    for (size_t idle = 0; idle < patience && tuning_.trials.size() < most_trials; ++idle) {
      const Trial so_far = best();
      std::optional<Values> values = scout_->propose(so_far);
      if (!values) values = scout_->propose(so_far);  // Its draws differ each time.
      if (!values) return;
      const Trial& trial = try_values(*values);
      if (so_far.is_met() ? trial.is_met() : trial.miss < kProgress * so_far.miss) idle = 0;
    }
  }

  // The surfaces are only guesses, so each change is also taken back: whole, and by a step.
  void trim() {
    const Values start = start_of(tuning_.knobs);
    for (Values from; from != best().values;) {
      from = best().values;
      for (size_t i = 0; i < start.size(); ++i) {
        const Knob& knob = tuning_.knobs[i];
        const int64_t apart = start[i] - from[i];
        const int64_t step = std::clamp(apart, -knob.grid.step, knob.grid.step);
        for (const int64_t value : {start[i], knob.snapped(static_cast<double>(from[i] + step))}) {
          Values values = from;
          values[i] = value;
          if (from == best().values) try_values(values);
        }
      }
    }
  }

  bool confirm(const Values& values) {
    using Verdict = Judged::Verdict;
    Conditions fresh = conditions_;
    fresh.seed = (conditions_.seed + ++confirmations_) % (limits::kExact + 1);
    conditions_.progress("confirming on fresh seeds");
    int64_t least = shown_runs_;
    Rig rig(tuning_, values, fresh);
    // Enough for a figure worth showing, even where fewer would decide.
    const auto known = std::ranges::find(tuning_.trials, values, &Trial::values);
    for (size_t i = 0; known != tuning_.trials.end() && i < known->figures.size(); ++i) {
      const double excess = error_of(known->figures[i]) / (tuning_.targets[i].tolerance / 4);
      const double needed =
          std::fmin(static_cast<double>(known->runs) * excess * excess, static_cast<double>(most_runs_));
      if (known->miss < 1) least = std::max(least, static_cast<int64_t>(needed));
    }
    tuning_.after = rig.judge(least, most_runs_, kRisk / kMostConfirmations);
    tuning_.fresh_seed = fresh.seed;
    tuning_.best = values;
    const auto count = [&](Verdict verdict) { return std::ranges::count(tuning_.after, verdict, &Judged::verdict); };
    const Tuning::Status unproven =
        count(Verdict::Outside) > 0 ? Tuning::Status::Unreached : Tuning::Status::Unconfirmed;
    tuning_.status = count(Verdict::Inside) == std::ssize(tuning_.after) ? Tuning::Status::Met : unproven;
    return tuning_.status == Tuning::Status::Met;
  }

  Tuning& tuning_;
  const Conditions& conditions_;
  std::unique_ptr<Scout> scout_;
  int64_t most_runs_;
  int64_t least_runs_ = 0;
  int64_t shown_runs_ = 0;
  int confirmations_ = 0;
};

}  // namespace

void tune(Tuning& tuning, const TuneRequest& request, const Conditions& conditions) {
  const Stopwatch stopwatch;
  for (const Knob& knob : tuning.knobs) tuning.best.push_back(knob.origin);
  Tuner tuner(tuning, request, conditions);
  try {
    tuner.run();
  } catch (const Interruption&) {
    tuning.interrupted = true;
    tuning.status = Tuning::Status::Unconfirmed;
    tuning.before.resize(tuning.targets.size(), kUnknown);
    tuning.after.assign(tuning.targets.size(), {});
    tuning.fresh_seed = conditions.seed;
    if (!tuning.trials.empty() && tuner.best().error.empty()) {
      const Trial& best = tuner.best();
      tuning.best = best.values;
      for (size_t i = 0; i < tuning.after.size(); ++i)
        tuning.after[i] = {.estimate = best.figures[i], .runs = best.runs};
    }
  }
  tuning.seconds = stopwatch.seconds();
}

}  // namespace spar::lab
