#include "lab/scout.h"

#include <algorithm>
#include <numbers>

#include "runtime/seed.h"

namespace spar::lab {
namespace {

// A scale on which a figure is nearer to a straight line: log odds for a rate, and for the rest one that shrinks what
// is far from the target.
double straightened(const Target& target, double value) {
  constexpr double kRarest = 2e-4;
  constexpr double kStraightWithin = 20;  // Tolerances.
  if (std::isinf(value)) return value;
  if (target.figure.is_rate()) return std::log((std::max(0.0, value) + kRarest) / (std::max(0.0, 1 - value) + kRarest));
  const double edge = std::isinf(target.band.low) ? target.band.high : target.band.low;
  return std::asinh((value - edge) / (kStraightWithin * target.tolerance));
}

double normal_below(double deviations) { return std::erfc(-deviations / std::numbers::sqrt2) / 2; }

Vector as_vector(const Values& values) { return {values.begin(), values.end()}; }

// Empty if there are too many.
std::vector<Values> every_combination(const std::vector<Knob>& knobs) {
  constexpr size_t kMost = 3000;
  std::vector<Values> all{{}};
  for (const Knob& knob : knobs) {
    if (all.size() * knob.grid.count() > kMost) return {};
    std::set<int64_t> choices{knob.start()};
    for (int64_t value = knob.grid.low; value <= knob.grid.high; value += knob.grid.step) choices.insert(value);
    for (const Values& start : std::exchange(all, {})) {
      for (const int64_t value : choices) all.emplace_back(start).push_back(value);
    }
  }
  return all;
}

}  // namespace

Scout::Scout(const std::vector<Knob>& knobs, const std::vector<Target>& targets)
    : knobs_(knobs), targets_(targets), surfaces_(targets.size(), Surface(knobs.size())) {}

double Scout::roll() {
  return std::ldexp(static_cast<double>(runtime::mix(++rolls_ * runtime::kGoldenRatio) >> 11), -53);
}

Vector Scout::coordinates(const Vector& values) const {
  Vector point(values.size());
  for (size_t i = 0; i < point.size(); ++i) {
    const Knob& knob = knobs_[i];
    point[i] = (values[i] - static_cast<double>(std::clamp(knob.origin, knob.grid.low, knob.grid.high))) / knob.width();
  }
  return point;
}

void Scout::learn(const Trial& trial) {
  tried_.insert(trial.values);
  const auto is_usable = [](const Estimate& figure) { return std::isfinite(figure.high - figure.low); };
  if (trial.figures.empty() || !std::ranges::all_of(trial.figures, is_usable)) {
    failed_.push_back(trial.values);
    return;
  }
  usable_.push_back(trial.values);
  for (size_t i = 0; i < targets_.size(); ++i) {
    const auto [value, low, high] = trial.figures[i];
    const double error = (straightened(targets_[i], high) - straightened(targets_[i], low)) / (2 * kZ95);
    surfaces_[i].add(coordinates(as_vector(trial.values)), straightened(targets_[i], value), error);
  }
}

Scout::Promise Scout::promise_of(const Values& values) const {
  constexpr double kLuck = 1.5;       // Deviations.
  constexpr double kOfFailing = 0.1;  // What is left of a chance, nearer to values that failed than to any that ran.
  const Vector point = coordinates(as_vector(values));
  Promise promise;
  for (size_t i = 0; i < targets_.size(); ++i) {
    const Band aim{straightened(targets_[i], targets_[i].aim().low), straightened(targets_[i], targets_[i].aim().high)};
    const double mean = surfaces_[i].mean(point);
    const double doubt = surfaces_[i].doubt(point);
    promise.chance *= normal_below((aim.high - mean) / doubt) - normal_below((aim.low - mean) / doubt);
    promise.miss += std::pow(std::max(0.0, aim.distance(mean) - (kLuck * doubt)), 2);
  }
  const auto distance_to = [&](const std::vector<Values>& others) {
    double least = HUGE_VAL;
    for (const Values& other : others) {
      double sum = 0;
      for (size_t i = 0; i < other.size(); ++i)
        sum += static_cast<double>(std::abs(other[i] - values[i])) / knobs_[i].width();
      least = std::min(least, sum);
    }
    return least;
  };
  if (!failed_.empty() && distance_to(failed_) < distance_to(usable_))
    promise = {promise.chance * kOfFailing, HUGE_VAL};
  return promise;
}

Vector Scout::shaken(const Values& from) {
  Vector values = as_vector(from);
  const double reach = std::pow(0.01, roll());
  for (size_t count = 1 + pick(roll() < 0.2 ? 2 * values.size() : 2); count > 0; --count) {
    const size_t index = pick(values.size());
    const Knob& knob = knobs_[index];
    const double way = roll();
    if (way < 0.3) {
      values[index] = static_cast<double>(knob.origin);
    } else if (way < 0.4) {
      values[index] = static_cast<double>(roll() < 0.5 ? knob.grid.low : knob.grid.high);
    } else {
      values[index] += ((2 * roll()) - 1) * std::max(reach * knob.width(), 1.5 * static_cast<double>(knob.grid.step));
    }
    values[index] = static_cast<double>(knob.snapped(values[index]));
  }
  return values;
}

// One step of Gauss and Newton's method, the shortest that would do.
void Scout::step_towards(const Vector& goals, const std::vector<size_t>& free, Vector& values) const {
  constexpr double kProbe = 1e-3;
  constexpr double kDamping = 1e-3;
  const Vector point = coordinates(values);
  std::vector<Vector> slopes(goals.size());
  std::vector<Vector> products(goals.size());
  Vector shortfalls(goals.size());
  for (size_t target = 0; target < goals.size(); ++target) {
    const double here = surfaces_[target].mean(point);
    const bool is_open = std::isinf(targets_[target].band.high - targets_[target].band.low);
    const bool is_past = is_open && (here > goals[target]) == std::isinf(targets_[target].band.high);
    shortfalls[target] = is_past && goals.size() > 1 ? 0 : goals[target] - here;
    for (const size_t knob : free) {
      Vector beside = point;
      beside[knob] += kProbe;
      slopes[target].push_back(shortfalls[target] == 0 ? 0 : (surfaces_[target].mean(beside) - here) / kProbe);
    }
    for (size_t other = 0; other <= target; ++other) products[target].push_back(dot(slopes[target], slopes[other]));
    products[target].back() += kDamping;
  }
  const Vector pulls = Cholesky(std::move(products)).solve(shortfalls);
  for (size_t i = 0; i < free.size(); ++i) {
    const Knob& knob = knobs_[free[i]];
    double& value = values[free[i]];
    for (size_t target = 0; target < goals.size(); ++target) value += pulls[target] * slopes[target][i] * knob.width();
    value = std::clamp(value, static_cast<double>(knob.grid.low), static_cast<double>(knob.grid.high));
  }
}

// Moves a few knobs to where the surfaces meet the aims. The coarsest is rounded first, and the rest make up for it.
Values Scout::steered(Vector values) {
  Vector goals;
  for (const Target& target : targets_) {
    const Band aim = target.aim();
    const double depth = roll() * std::min(aim.high - aim.low, 2 * target.tolerance);
    const bool is_from_low = std::isinf(aim.high) || (!std::isinf(aim.low) && roll() < 0.5);
    const double goal = is_from_low ? aim.low + depth : aim.high - depth;
    goals.push_back(std::isinf(goal) ? 0 : straightened(target, goal));
  }
  std::set<size_t> chosen;
  for (size_t count = targets_.size() + pick(3); count > 0; --count) chosen.insert(pick(knobs_.size()));
  std::vector<size_t> free(chosen.begin(), chosen.end());
  std::ranges::stable_sort(free, std::greater(), [&](size_t knob) { return knobs_[knob].grid.count(); });
  for (; !free.empty(); free.pop_back()) {
    step_towards(goals, free, values);
    step_towards(goals, free, values);
    values[free.back()] = static_cast<double>(knobs_[free.back()].snapped(values[free.back()]));
  }
  return {values.begin(), values.end()};
}

std::set<Values> Scout::candidates(const Trial& best) {
  constexpr int kDraws = 400;
  const std::vector<Values> all = every_combination(knobs_);
  std::set<Values> found(all.begin(), all.end());
  const Values unchanged = start_of(knobs_);
  for (int draw = 0; all.empty() && draw < kDraws; ++draw) {
    const double way = roll();
    const Values& other = way < 0.8 || usable_.empty() ? unchanged : usable_[pick(usable_.size())];
    const Vector start = shaken(way < 0.6 ? best.values : other);
    found.emplace(start.begin(), start.end());
    found.insert(steered(start));
  }
  return found;
}

std::optional<Values> Scout::propose(const Trial& best) {
  constexpr double kLeastGain = 0.001;  // Expected, as a share of the best change.
  constexpr double kFairChance = 0.02;
  for (Surface& surface : surfaces_) surface.fit();
  std::optional<Values> chosen;
  std::tuple<double, double, double> highest{-HUGE_VAL, 0, 0};
  for (const Values& values : candidates(best)) {
    const double size = size_of(knobs_, values);
    if (tried_.contains(values) || (best.is_met() && size >= best.size)) continue;
    const auto [chance, miss] = promise_of(values);
    const double gain = best.is_met() ? chance * (1 - (size / best.size)) : chance / (size + kLeastGain);
    const bool is_likely = best.is_met() ? gain >= kLeastGain : chance >= kFairChance;
    const std::tuple<double, double, double> worth{is_likely ? gain : 0, -miss, chance};
    if (worth > highest && (is_likely || !best.is_met())) {
      highest = worth;
      chosen = values;
    }
  }
  return chosen;
}

}  // namespace spar::lab
