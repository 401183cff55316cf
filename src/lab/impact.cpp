#include "lab/impact.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/stopwatch.h"
#include "lab/meter.h"

namespace spar::lab {
namespace {

std::pair<bool, double> strength_of(const Nudge& nudge) {
  const Estimate& change = nudge.difference.change;
  return {nudge.difference.is_significant(), change.is_known() ? std::abs(change.value) : -1};
}

std::vector<Nudge*> nudges_to_play(std::vector<Lever>& levers) {
  std::vector<Nudge*> nudges;
  for (Lever& lever : levers) {
    if (lever.down && lever.down->skipped.empty()) nudges.push_back(&*lever.down);
    if (lever.up.skipped.empty()) nudges.push_back(&lever.up);
  }
  return nudges;
}

// Kept, so that every nudge can be paired with them.
std::vector<Readings> play_baseline(const Subject& base, const Figure& figure, Impact& impact) {
  std::vector<Readings> shares;
  Pairs sums(figure.kind);
  for (int64_t done = 0; done < impact.runs; done = shares.back().end() - 1) {
    shares.push_back(base.play({figure}, done, next_share(done, impact.runs)).readings);
    sums.add(shares.back(), shares.back(), 0);
  }
  impact.baseline = sums.baseline();
  return shares;
}

void play_nudge(Nudge& nudge, const Setup& base, const std::vector<Readings>& baseline, const Impact& impact,
                const Conditions& conditions) {
  try {
    const Subject subject(base.with({nudge.setting}), conditions);
    const Figure figure = subject.figure(impact.figure.name);
    Pairs pairs(figure.kind);
    for (const Readings& share : baseline)
      pairs.add(share, subject.play({figure}, share.first() - 1, share.end() - share.first()).readings, 0);
    nudge.difference = pairs.difference(impact.risk);
    nudge.skipped = nudge.difference.change.is_known() ? "" : "the ratio is over 0";
  } catch (const Failure& failure) {
    nudge.skipped = failure.reason();
  }
}

}  // namespace

const Nudge* Lever::strongest() const {
  const Nudge& stronger = down && strength_of(*down) > strength_of(up) ? *down : up;
  return stronger.skipped.empty() ? &stronger : nullptr;
}

double Lever::effect() const { return strongest() != nullptr ? std::abs(strongest()->difference.change.value) : 0; }

bool Lever::is_significant() const { return strongest() != nullptr && strongest()->difference.is_significant(); }

Impact measure_impact(const Subject& base, const ImpactRequest& request) {
  constexpr int64_t kUsualRuns = 20'000;
  if (request.runs > limits::kNudgeRuns)
    refuse(fmt::format("`impact` is limited to {} runs for each nudge", grouped(limits::kNudgeRuns)));
  const Stopwatch stopwatch;
  const Figure figure = base.figure(request.figure);
  Impact impact{base.heading(), figure, request.runs > 0 ? request.runs : base.default_runs(kUsualRuns)};
  std::vector<Lever> levers = find_levers(base.rules(), request);
  const std::vector<Nudge*> nudges = nudges_to_play(levers);
  impact.comparisons = std::ssize(nudges);
  impact.risk = kRisk / static_cast<double>(std::max<int64_t>(1, impact.comparisons));
  for (Nudge* nudge : nudges) nudge->skipped = "interrupted";
  try {
    const std::vector<Readings> baseline = play_baseline(base, figure, impact);
    for_each_variant(base, nudges.size(), [&](size_t index, const Conditions& conditions) {
      conditions.progress(fmt::format("nudge {} of {}", grouped(index + 1), grouped(impact.comparisons)));
      play_nudge(*nudges[index], base.setup(), baseline, impact, conditions);
    });
  } catch (const Interruption&) {
    impact.interrupted = true;
  }
  std::ranges::stable_sort(levers, std::greater(),
                           [](const Lever& lever) { return std::pair(lever.is_significant(), lever.effect()); });
  for (Lever& lever : levers) (lever.row.empty() ? impact.numbers : impact.rows).push_back(std::move(lever));
  impact.seconds = stopwatch.seconds();
  return impact;
}

}  // namespace spar::lab
