// The running game as a host sees it: stops, options, snapshots and positions.
#include <gmock/gmock.h>

#include <algorithm>

#include "emit/c.h"
#include "ir/prelude.h"
#include "runtime/run.h"
#include "support/random.h"
#include "support/support.h"

namespace spar::testing {
namespace {

using game::BackendChoice;
using runtime::Status;
using Words = std::vector<int32_t>;
using ::testing::ElementsAre;

Words copy_of(std::span<const int32_t> words) { return {words.begin(), words.end()}; }

struct Session {
  explicit Session(const Built& built, uint64_t seed = 1) : run(built.engine->image(), built.engine->backend(), seed) {
    run.start(1);
  }

  Names labels() const {
    Names result;
    for (int option = 0; option < run.option_count(); ++option) result.push_back(run.label(option));
    return result;
  }

  void choose(const std::string& label) {
    const Names offered = labels();
    ASSERT_TRUE(run.apply(static_cast<int>(std::ranges::find(offered, label) - offered.begin()))) << label;
  }

  Names log() {
    Names lines;
    for (const runtime::Event& event : run.take_events()) lines.push_back(event.subject + event.text);
    return lines;
  }

  runtime::Run run;
};

const lower::Plan kHosted{.seats = {lower::kHostSeat}};

class Scenario : public ::testing::TestWithParam<int> {
 protected:
  static game::Request request() {
    const std::array<game::Request, 3> requests{{{kRoot / "games/deck", {}, "", {"encounter=pack"}},
                                                 {kRoot / "games/gauntlet"},
                                                 {kRoot / "games/gauntlet", {}, "duel"}}};
    return requests[GetParam()];
  }
};

TEST_P(Scenario, GoesOnAlikeFromASnapshotOnEitherBackEnd) {
  const lower::Plan plan{.seats = {lower::kHostSeat}, .log = true};
  const Built vm(request(), plan);
  const Built native(request(), plan, BackendChoice::Native);
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Session unbroken(vm, seed);
    Session restored(native, seed + 1);
    unbroken.log();
    restored.log();
    while (unbroken.run.status() == Status::Choosing) {
      ASSERT_TRUE(restored.run.restore(unbroken.run.block()));
      ASSERT_EQ(restored.labels(), unbroken.labels());
      ASSERT_EQ(copy_of(restored.run.block()), copy_of(unbroken.run.block()));
      const int option = random.below(unbroken.run.option_count());
      ASSERT_TRUE(unbroken.run.apply(option) && restored.run.apply(option));
      ASSERT_EQ(restored.log(), unbroken.log());
      ASSERT_EQ(copy_of(restored.run.block()), copy_of(unbroken.run.block()));
    }
    EXPECT_EQ(unbroken.run.status(), Status::Over);
  }
}

// The host rolls on the policy's stream here, as the compiled policy does.
TEST_P(Scenario, PlaysAlikeWhateverIsCompiledIn) {
  const Built hosted(request(), {.seats = {lower::kHostSeat}, .tallies = true});
  const Built compiled(request(), {.seats = {check::kRandomPolicy}, .tallies = true});
  const Built logged(request(), {.seats = {check::kRandomPolicy}, .log = true, .optimise = false});
  for (int seed = 0; seed < 50; ++seed) {
    Session host(hosted, seed);
    std::array<int32_t, 4> stream{};
    runtime::seed_stream(stream.data(), runtime::stream_key(seed, 1), 1);
    while (host.run.status() == Status::Choosing)
      host.run.apply(static_cast<int>(spar_below(stream.data(), host.run.option_count())));
    const Session policy(compiled, seed);
    EXPECT_EQ(copy_of(host.run.position().first(policy.run.position().size())), copy_of(policy.run.position()));
    EXPECT_EQ(copy_of(Session(logged, seed).run.position()), copy_of(policy.run.position()));
    EXPECT_TRUE(std::ranges::equal(host.run.tallies(), policy.run.tallies()));
  }
}

INSTANTIATE_TEST_SUITE_P(, Scenario, ::testing::Range(0, 3));

TEST(Machine, GivesEqualPositionsEqualBytes) {
  const Built built(R"(
    enum Gem { Ruby, Opal, Jade }
    state pouch: bag<Gem, 8>
    state queue: list<Gem, 8>
    rule take() -> Gem {
      choose player { take(gem in Gem) => return gem }
    }
    rule take_two() -> list<Gem, 2> {
      let gem = take()
      return [gem, gem]
    }
    scenario main {
      var count = 0
      var pair = [Ruby]
      loop {
        pair = take_two()
        let gem = pair[0]
        pouch.add(pair[1])
        queue.add(gem)
        queue.remove(gem)
        count += 1
        if count == 5 => end win
      }
    })",
                    kHosted);
  const auto after = [&](const Names& gems) {
    Session session(built);
    for (const std::string& gem : gems) session.choose("take(" + gem + ")");
    return copy_of(session.run.position());
  };
  EXPECT_EQ(after({"Ruby", "Jade", "Opal"}), after({"Opal", "Ruby", "Jade"}));
  EXPECT_NE(after({"Ruby", "Jade", "Opal"}), after({"Ruby", "Jade", "Jade"}));
}

TEST(Machine, KeepsWhatTheOptionsDependOnInThePosition) {
  const Built built(R"(
    scenario main {
      var most = 0
      choose player { set(n in 1..2) => most = n }
      choose player { pick(n in 1..most) => end win }
    })",
                    kHosted);
  Session one(built);
  Session two(built);
  one.choose("set(1)");
  two.choose("set(2)");
  EXPECT_NE(copy_of(one.run.position()), copy_of(two.run.position()));
}

TEST(Machine, RefusesWhatIsNotOnOffer) {
  const Built built("scenario main { choose player { left => end win; right => end loss } }", kHosted);
  Session session(built);
  const Words before = copy_of(session.run.block());
  EXPECT_FALSE(session.run.apply(2) || session.run.apply(-1) || session.run.restore(Words(3)));
  EXPECT_EQ(copy_of(session.run.block()), before);
  EXPECT_THAT(session.labels(), ElementsAre("left", "right"));
  session.choose("right");
  EXPECT_EQ(session.run.outcome(), 1);
  EXPECT_FALSE(session.run.apply(0));
}

Fraction chance_to_win(runtime::Run& run) {
  if (run.status() != Status::Rolling) return {run.outcome() == 0 ? 1 : 0};
  const Words here = copy_of(run.block());
  Fraction total;
  for (int result = 0; result < run.option_count(); ++result) {
    const Fraction chance = run.chance(result);
    if (!run.apply(result)) continue;
    total = add(total, multiply(chance, chance_to_win(run)).value_or(Fraction{})).value_or(Fraction{});
    run.restore(here);
  }
  return total;
}

TEST(Machine, CanStopAtEachRollWithItsExactOdds) {
  const std::vector<std::pair<std::string, Fraction>> cases{
      {"count(n for n in 1..3 if chance(50%)) >= 2", {1, 2}},
      {"2d6 == 7", {1, 6}},
      {"shuffle([1, 2, 3]) == [3, 1, 2]", {1, 6}},
      {"between(0, 1, 0.25) > 0.5 or chance(1 / 3)", {3, 5}},
      {"weighted { 3 => pick([true, false]), 0 => true, 1 => chance(100%) }", {5, 8}},
  };
  for (const auto& [condition, expected] : cases) {
    for (const BackendChoice backend : {BackendChoice::Vm, BackendChoice::Native}) {
      const Built built("scenario main { end if " + condition + " then win else loss }",
                        {.seats = {lower::kHostSeat}, .chance_stops = true}, backend);
      Session session(built);
      EXPECT_EQ(chance_to_win(session.run), expected) << condition;
    }
  }
}

TEST(Machine, CompilesTheSameCodeForOtherValues) {
  const auto code = [](const Names& settings) {
    return emit::to_c(
        Built({kRoot / "games/deck", {}, "", settings}, {.seats = {0}, .tallies = true}).engine->image().program);
  };
  EXPECT_EQ(code({}), code({"hero_hp=5", "encounter=pack", "Card.Strike.damage=0", "Card.Guard.name=x",
                            "starterDeck=Rage", "Encounter.boss.members=snail|snail"}));
  EXPECT_NE(code({}), code({"Card.Strike.effect=heal(hero, 1)"}));
}

}  // namespace
}  // namespace spar::testing
