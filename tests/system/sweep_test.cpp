// `spar sweep`, and how it goes on after a kill.
#include "support/with_dice.h"

namespace spar::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Sweep : public WithDice {
 protected:
  Json values_of(const std::string& axis) const {
    return report("spar sweep dice --runs 1 --backend vm --vary " + axis)["axes"][0]["values"];
  }
};

TEST_F(Sweep, GoesOverARangeAListOrEveryRow) {
  EXPECT_EQ(values_of("bonus=-1..2"), Json({-1, 0, 1, 2}));
  EXPECT_EQ(values_of("bonus=0..25:10"), Json({0, 10, 20}));
  EXPECT_EQ(values_of("aim=0.1..0.3"), Json({0.1, 0.2, 0.3}));
  EXPECT_EQ(values_of("aim=10%..60%:25%"), Json({0.1, 0.35, 0.6}));
  EXPECT_EQ(values_of("Die.d6.sides=12,2"), Json({12, 2}));
  EXPECT_EQ(values_of("extra"), Json({"d4", "d6", "d20"}));
  EXPECT_EQ(values_of("'hand=[d4,d4],[d20]'"), Json::array({"[d4,d4]", "[d20]"}));
}

TEST_F(Sweep, TakesNoneForAnOptionalThatHoldsSomething) {
  write("dice/spare.spar", "param spare: Die? = d4");
  EXPECT_EQ(values_of("spare=-,d6"), Json::array({"-", "d6"}));
}

TEST_F(Sweep, PlaysAtEachPointWhatSimWouldPlay) {
  const Json points = report("spar sweep dice --vary extra --vary need=5,10 --policy wild --runs 3000")["points"];
  ASSERT_EQ(points.size(), 6U);
  for (const Json& point : points) {
    const Json alone = report(fmt::format("spar sim dice --policy wild --runs 3000 --set extra={} --set need={}",
                                          point["values"]["extra"].dump(), point["values"]["need"].dump()));
    EXPECT_EQ(point["digest"], alone["digest"]);
    EXPECT_EQ(point["figures"]["win"]["value"], alone["outcomes"]["win"]["rate"]);
    EXPECT_EQ(point["figures"]["win"]["low"], alone["outcomes"]["win"]["low"]);
  }
}

TEST_F(Sweep, SetsEveryPlaceThatAStarStandsFor) {
  const Json points = report("spar sweep dice --vary 'Die.*.sides=1,2' --metric total --runs 50")["points"];
  EXPECT_EQ(points[0]["figures"]["total"]["value"], 3);
}

TEST_F(Sweep, ShowsTwoAxesAsAMatrix) {
  const Names lines = lines_of(output("spar sweep dice --set bonus=50 --vary extra --vary need=3,99 --runs 100"));
  EXPECT_THAT(lines, ::testing::Contains(::testing::MatchesRegex(R"(extra \\ need +3 +99)")));
  EXPECT_THAT(lines, ::testing::Contains(::testing::MatchesRegex(R"(d20 +100[.0]*% +0[.0]*%)")));
}

TEST_F(Sweep, PlaysEachPointToAPrecision) {
  const Json points = report("spar sweep dice --vary bonus=0,49 --precision 1%")["points"];
  for (const Json& point : points)
    EXPECT_LE(point["figures"]["win"]["high"].get<double>() - point["figures"]["win"]["low"].get<double>(), 0.0201);
  EXPECT_GT(points[0]["runs"], points[1]["runs"]);
}

TEST_F(Sweep, HoldsASumOfOutcomesToItsPrecision) {
  write("many/rules.spar", R"(param n: int = 1
outcome a worth 1; outcome b worth 1; outcome c worth 1; outcome d worth 0; outcome e worth 0; outcome f worth 0
scenario s { end pick([a, b, c, d, e, f]) })");
  const Json win = report("spar sweep many --vary n=1,2 --precision 1%")["points"][0]["figures"]["win"];
  EXPECT_LE(win["high"].get<double>() - win["low"].get<double>(), 0.0201);
  EXPECT_THAT(output("spar sweep many --vary n=1,2 --precision 1% --runs 100"), HasSubstr("within 1% or of 100 runs"));
}

TEST_F(Sweep, KeepsTheOtherPointsWhenOneFaults) {
  write("odd/rules.spar", "param n: int = 1\nscenario s { end if between(1, 6) / n > 2 then win else loss }");
  const Json points = report("spar sweep odd --vary n=0..2 --runs 100", 1)["points"];
  EXPECT_THAT(points[0]["error"], HasSubstr("zero"));
  EXPECT_EQ(points[1]["error"], nullptr);
  EXPECT_EQ(points[2]["runs"], 100);
}

TEST_F(Sweep, RefusesBadAxesBeforeItPlays) {
  const auto refuses = [&](const std::string& axes, const std::string& words) {
    expect_error("spar sweep dice --vary " + axes, 2, words);
  };
  refuses("bonos=1..2", "`bonus`");
  refuses("bonus", "needs values");
  refuses("bonus=3..1", "is empty");
  refuses("bonus=1..3:0", "must be above 0");
  refuses("bonus=1..2:0.5", "whole numbers");
  refuses("bonus=1,,2", "empty value");
  refuses("bonus=1,1", "a value twice");
  refuses("aim=0..2", "cannot be 2");
  refuses("extra=d4,d7", "no Die is called `d7`");
  refuses("extra=1..2", "has no range");
  refuses("bonus=1,2 --vary bonus=3,4", "varied twice");
  refuses("bonus=1..1000 --vary need=1..101", "limit of 100,000 points");
}

TEST_F(Sweep, WritesNamesAsTextInCsv) {
  copy("web/test/game", "awkward");
  const std::string csv = output("spar sweep awkward --vary 선공 --runs 10 --csv");
  EXPECT_THAT(csv, AllOf(::testing::StartsWith("\uFEFF선공,"), HasSubstr("\n'=1+1,"), Not(HasSubstr(",=")),
                         HasSubstr("\n<script>alert(1)</script>,")));
  EXPECT_THAT(output("spar impact awkward --vary 덱 --runs 10 --csv"),
              AllOf(HasSubstr(",'=1+1,"), Not(HasSubstr(",="))));
  EXPECT_THAT(output("spar sweep dice --vary bonus=-5,5 --runs 10 --csv"), HasSubstr("\n-5,"));
}

TEST_F(Sweep, GoesOnAfterAKill) {
  const std::string command = "spar sweep dice --vary bonus=1..40 --runs 20000 --backend vm --threads 1 --json";
  const Outcome killed = run(fmt::format(R"sh(export SPAR_CACHE_DIR=$PWD/cache
      {0} & until (($(cat cache/*.jsonl 2>/dev/null | wc -l) > 2)); do kill -0 $! || exit 1; sleep 0.002; done
      kill -9 $!; wait; {0} && ls cache >left)sh",
                                         command));
  ASSERT_EQ(killed.status, 0) << killed.err;
  EXPECT_THAT(killed.err, HasSubstr("that an earlier run finished"));
  EXPECT_EQ(Json::parse(killed.out)["points"], Json::parse(output(command))["points"]);
  EXPECT_THAT(text("left"), Not(HasSubstr("sweep")));
}

TEST_F(Sweep, PlaysAgainOnlyWhatItsProgressLacks) {
  const std::string command = "spar sweep dice --vary bonus=1..4 --runs 100 --threads 1 --progress kept.jsonl --json";
  const Json whole = Json::parse(output(command));
  output("head -c -30 kept.jsonl >cut && mv cut kept.jsonl");
  const Outcome again = run(command);
  EXPECT_THAT(again.err, HasSubstr("from 3 points"));
  EXPECT_EQ(Json::parse(again.out)["points"], whole["points"]);
  EXPECT_THAT(run(command).err, HasSubstr("from 4 points"));
}

TEST_F(Sweep, LeavesAloneAFileThatIsNotItsProgress) {
  const std::string command = "spar sweep dice --vary bonus=1..4 --runs 100 --progress ";
  output(command + "kept.jsonl");
  const std::string kept = text("kept.jsonl");
  expect_error(command + "kept.jsonl --seed 2", 2, "is of another sweep");
  expect_error("sed -i s/d6,6/d6,8/ dice/dice.csv;" + command + "kept.jsonl", 2, "is of another sweep");
  EXPECT_EQ(text("kept.jsonl"), kept);
  write("notes.txt", "mine");
  expect_error(command + "notes.txt", 2, "not a sweep's progress");
  EXPECT_EQ(text("notes.txt"), "mine");
}

}  // namespace
}  // namespace spar::testing
