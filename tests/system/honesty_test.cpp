// Over many seeds: intervals hold the exact figure as often as they say, and chance is seldom called an effect.
#include <gmock/gmock.h>

#include <boost/math/distributions/binomial.hpp>

#include "lab/band.h"
#include "lab/compare.h"
#include "lab/impact.h"
#include "lab/meter.h"
#include "support/solving.h"

namespace spar::testing {
namespace {

// `shift` moves the faces that win, and `burn` shifts the generator. Neither changes the odds.
constexpr auto kFairGame = R"(
  param shift: int = 1
  param burn: int = 1
  param faces: int = 8
  param a: int = 3
  param b: int = 3
  param c: int = 3
  metric score, tries
  metric yield = score per tries
  scenario fair {
    var waste = 0
    repeat burn + a + b + c => waste += between(1, 6)
    let face = between(1, 20)
    repeat between(1, 3) {
      track tries += 1
      if chance(10%) => track score += 10 else => track score += 1
    }
    end if face > shift and face <= shift + faces then win else loss
  }
  # Its mean is 1 either way.
  metric gold
  scenario mine(gamble: bool = false) {
    if not gamble => track gold = 1 else if chance(0.2%) => track gold = 500
    end win
  })";
constexpr double kFairWins = 0.4;
constexpr double kFairYield = 1.9;

lab::Conditions seeded(int seed) { return {.seed = static_cast<uint64_t>(seed), .backend = game::BackendChoice::Vm}; }

bool holds(const lab::Estimate& estimate, double exact) { return estimate.low <= exact && exact <= estimate.high; }

// A count of errors that a true rate of 5% falls below with this chance.
int errors_at(double chance, int trials) {
  return static_cast<int>(boost::math::quantile(boost::math::binomial(trials, 0.05), chance));
}

auto about_one_in_twenty(int trials) {
  return ::testing::AllOf(::testing::Ge(errors_at(0.005, trials)), ::testing::Le(errors_at(0.995, trials)));
}

auto at_most_one_in_twenty(int trials) { return ::testing::Le(errors_at(0.995, trials)); }

// Of the intervals of `trials` batches, each with runs of its own.
int misses_of(const lab::Subject& subject, const std::string& name, double exact, int trials, int64_t runs) {
  const lab::Figure figure = subject.figure(name);
  const lab::Sample sample = subject.play({figure}, 0, trials * runs);
  int misses = 0;
  for (int64_t first = 1; first <= trials * runs; first += runs) {
    lab::Pairs sums(figure.kind);
    for (int64_t run = first; run < first + runs; ++run)
      sums.add(run, sample.readings.at(run, 0), sample.readings.at(run, 0));
    misses += holds(sums.baseline(), exact) ? 0 : 1;
  }
  return misses;
}

double solved_wins(const lab::Setup& setup) {
  game::Game game = loaded(setup.request);
  const solve::Solution solution = solved(game, setup.policies);
  EXPECT_LT(solution.worth.high - solution.worth.low, 1e-6);
  return solution.worth.middle();
}

lab::Setup short_duel() {
  return {{.folder = kRoot / "games/gauntlet", .scenario = "duel", .settings = {"hero_hp=20", "monster_hp=18"}},
          {"attack"}};
}

class Honesty : public ::testing::Test {
 protected:
  lab::Setup fair(const Names& settings = {}) const { return {{.folder = folder_.path(), .settings = settings}}; }
  lab::Setup mine(const Names& settings) const {
    return {{.folder = folder_.path(), .scenario = "mine", .settings = settings}};
  }

  // On how many seeds any of these settings is said to change the figure.
  int alarms(const Names& settings, lab::CompareRequest request, int seeds) const {
    request.variants = {{"baseline", fair()}};
    for (const std::string& setting : settings) request.variants.push_back({setting, fair({setting})});
    int count = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
      const auto is_alarm = [](const lab::Comparison::Side& side) {
        return !side.changes.empty() && side.changes[0].difference.is_significant();
      };
      count += std::ranges::any_of(lab::compare(request, seeded(seed)).sides, is_alarm) ? 1 : 0;
    }
    return count;
  }

 private:
  TemporaryFolder folder_{{{"rules.spar", kFairGame}}};
};

TEST_F(Honesty, AWinRatesIntervalHoldsTheSolversFigure) {
  const lab::Subject duel(short_duel(), seeded(1));
  EXPECT_THAT(misses_of(duel, "win", solved_wins(short_duel()), 1000, 200), about_one_in_twenty(1000));
}

TEST_F(Honesty, TheIntervalsOfMeansAndRatiosHoldTheirExactFigures) {
  const lab::Subject subject(fair(), seeded(1));
  EXPECT_THAT(misses_of(subject, "score", 2 * kFairYield, 600, 500), about_one_in_twenty(600));
  EXPECT_THAT(misses_of(subject, "yield", kFairYield, 600, 500), about_one_in_twenty(600));
}

TEST_F(Honesty, ADifferencesIntervalHoldsTheSolversDifference) {
  constexpr int kSeeds = 800;
  constexpr int64_t kRunsEach = 300;
  const lab::Setup stronger = short_duel().with({"hero_attack=7"});
  const double exact = solved_wins(stronger) - solved_wins(short_duel());
  const lab::Subject before(short_duel(), seeded(1));
  const lab::Subject after(stronger, seeded(1));
  int misses = 0;
  for (int64_t skipped = 0; skipped < kSeeds * kRunsEach; skipped += kRunsEach) {
    lab::Pairs pairs(lab::FigureKind::Rate);
    pairs.add(before.play({before.figure("win")}, skipped, kRunsEach).readings,
              after.play({after.figure("win")}, skipped, kRunsEach).readings, 0);
    misses += holds(pairs.difference().change, exact) ? 0 : 1;
  }
  EXPECT_THAT(misses, about_one_in_twenty(kSeeds));
}

TEST_F(Honesty, CompareSeldomSeesAnEffectWhereThereIsNone) {
  EXPECT_THAT(alarms({"shift=2"}, {.figure = "win", .runs = 500}, 400), about_one_in_twenty(400));
  for (const std::string figure : {"win", "score", "yield"})
    EXPECT_THAT(alarms({"burn=2"}, {.figure = figure, .runs = 300}, 300), about_one_in_twenty(300)) << figure;
}

TEST_F(Honesty, CompareAllowsForSeveralVariants) {
  const Names idle{"burn=2", "burn=3", "burn=4", "burn=5", "shift=2", "shift=9"};
  EXPECT_THAT(alarms(idle, {.figure = "win", .runs = 200}, 200), at_most_one_in_twenty(200));
}

TEST_F(Honesty, CompareKeepsItsErrorRateWhenItPlaysUntilSure) {
  EXPECT_THAT(alarms({"burn=2"}, {.figure = "win", .runs = 2000, .until_sure = true}, 300), at_most_one_in_twenty(300));
  EXPECT_EQ(alarms({"faces=9"}, {.figure = "win", .runs = 2000, .until_sure = true}, 20), 20);
}

TEST_F(Honesty, ImpactAllowsForItsManyComparisons) {
  constexpr int kSeeds = 150;
  const lab::ImpactRequest request{.paths = {"shift", "burn", "a", "b", "c"}, .figure = "win", .runs = 200};
  int seeds_with_alarms = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const lab::Impact impact = lab::measure_impact(lab::Subject(fair(), seeded(seed)), request);
    ASSERT_EQ(impact.comparisons, 10);
    seeds_with_alarms += std::ranges::any_of(impact.numbers, &lab::Lever::is_significant) ? 1 : 0;
  }
  EXPECT_THAT(seeds_with_alarms, at_most_one_in_twenty(kSeeds));
}

TEST_F(Honesty, AFigureOnTheEdgeOfItsBandSeldomGetsAVerdict) {
  constexpr int kSeeds = 300;
  int verdicts = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const lab::Subject subject(fair(), seeded(seed));
    lab::Meter meter(subject, {subject.figure("win")});
    const lab::Judged judged = lab::judge_bands(meter, {{.low = kFairWins + 1e-9}}, 0, 2000, lab::kRisk)[0];
    verdicts += judged.verdict == lab::Judged::Verdict::Unsure ? 0 : 1;
  }
  EXPECT_THAT(verdicts, at_most_one_in_twenty(kSeeds));
}

TEST_F(Honesty, ARareEventThatIsMissingSoFarSettlesNothing) {
  constexpr int kSeeds = 60;
  constexpr int64_t kMost = 16'000;
  const lab::CompareRequest request{{{"baseline", mine({})}, {"gamble", mine({"gamble=true"})}}, "gold", kMost, true};
  int alarms = 0;
  int passes = 0;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    alarms += lab::compare(request, seeded(seed)).sides[1].changes[0].difference.is_significant() ? 1 : 0;
    const lab::Subject subject(mine({"gamble=true"}), seeded(seed));
    lab::Meter meter(subject, {subject.figure("gold")});
    const lab::Judged judged = lab::judge_bands(meter, {{.high = 0.2}}, 0, kMost, lab::kRisk)[0];
    passes += judged.verdict == lab::Judged::Verdict::Inside ? 1 : 0;
  }
  EXPECT_LE(alarms, kSeeds / 20);
  EXPECT_EQ(passes, 0);
}

}  // namespace
}  // namespace spar::testing
