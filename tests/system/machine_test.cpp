// The running game as a host sees it: stops, options, snapshots and positions.
#include <gmock/gmock.h>

#include "emit/c.h"
#include "support/session.h"

namespace spar::testing {
namespace {

using game::BackendChoice;
using runtime::Status;
using ::testing::ElementsAre;

const lower::Plan kHosted{.seats = {lower::kHostSeat}};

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

TEST(Machine, HidesPicksUntilAllAreIn) {
  const Built built(R"(
    players left, right
    state score: map<Player, int>
    scenario main {
      choose together who in Player { bid(n in 1..2 + score[left]) => score[who] = n }
      end if score[left] > score[right] then win else loss
    })",
                    {.seats = {lower::kHostSeat, lower::kHostSeat}, .log = true});
  Session session(built);
  session.choose("bid(2)");
  EXPECT_TRUE(session.run.is_together() && session.run.player() == 1);
  EXPECT_THAT(session.labels(), ElementsAre("bid(1)", "bid(2)"));
  EXPECT_THAT(session.log(), ElementsAre());
  session.choose("bid(1)");
  EXPECT_THAT(session.log(), ElementsAre("leftbid(2)", "score[left] 0 → 2", "rightbid(1)", "score[right] 0 → 1"));
  EXPECT_EQ(session.run.decisions(), 2);
}

TEST(Machine, PausesWithNoDecision) {
  const Built built("scenario main { repeat 2 => pause\n end win }", {.seats = {lower::kHostSeat}, .pauses = true});
  Session session(built);
  EXPECT_EQ(session.run.status(), Status::Paused);
  EXPECT_FALSE(session.run.apply(0));
  EXPECT_TRUE(session.run.resume() && session.run.resume());
  EXPECT_FALSE(session.run.resume());
  EXPECT_EQ(session.run.outcome(), 0);
  EXPECT_EQ(session.run.decisions(), 0);
}

TEST(Machine, KeepsNoTraceOfWhatWasRemovedOrLost) {
  const Built built(R"(
    entity Unit max 3 { hp: int }
    trait Mark on Unit { state note: int }
    trait Brand on Unit, one per Unit
    state boss: Unit
    scenario main {
      choose player { 
        plain => {}
        roundabout(n in 1..2) => {
          let visitor = spawn Unit(n)
          visitor.Mark = n
          boss.gain(Brand, n, from: visitor)
          boss.Mark = 1
          boss.Mark.note = n
          boss.lose(Mark)
          remove visitor
        }
      }
      spawn Unit(5)
      choose player { finish => end win }
    })",
                    kHosted);
  const auto after = [&](const std::string& label) {
    Session session(built);
    session.choose(label);
    return copy_of(session.run.position());
  };
  EXPECT_EQ(after("roundabout(1)"), after("plain"));
  EXPECT_EQ(after("roundabout(2)"), after("plain"));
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
