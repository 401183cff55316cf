// `spar tune`, and what it writes.
#include "support/with_dice.h"

namespace spar::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Tune : public WithDice {
 protected:
  Json tuned(const std::string& options, int status = 0) const { return report("spar tune dice " + options, status); }

  // Tunes `path` of a game whose one metric is `expression`, so that it comes to `value`.
  Outcome write_so_that(const std::string& declarations, const std::string& expression, const std::string& path,
                        const std::string& value) const {
    write("game/rules.spar",
          declarations + "\nmetric m: decimal\nscenario s { track m = " + expression + "; end win }");
    return run(fmt::format("spar tune game --vary '{}' --target m={} --tolerance 0.1 --runs 100 --write", path, value));
  }
};

TEST_F(Tune, FindsTheSmallestChangeAndConfirmsItOnAnotherSeed) {
  const Json result = tuned("--vary bonus=0..50 --vary flair --vary aim=0..1 --target win=70%");
  EXPECT_EQ(result["status"], "met");
  EXPECT_EQ(result["best"], Json({{"bonus", 10}, {"flair", 5}, {"aim", 0.6}}));
  const Json& target = result["targets"][0];
  EXPECT_NE(target["seed"], result["seed"]);
  EXPECT_GE(target["after"]["low"], 0.69);
  EXPECT_LE(target["after"]["high"], 0.71);
  const Json again = report(
      fmt::format("spar sim dice --set aim=0.6 --seed {} --runs {}", target["seed"].dump(), target["runs"].dump()));
  EXPECT_EQ(again["outcomes"]["win"]["rate"], target["after"]["value"]);
  EXPECT_THAT(result["diff"], HasSubstr("\n-param aim: decimal in 0..1 = 50%\n+param aim: decimal in 0..1 = 60%\n"));
  EXPECT_THAT(text("dice/rules.spar"), HasSubstr("= 50%"));
}

TEST_F(Tune, ChangesNothingThatAlreadyMeetsItsTarget) {
  const Json result = tuned("--vary bonus --target 'win>=50%' --write");
  EXPECT_EQ(result["best"]["bonus"], 10);
  EXPECT_EQ(result["diff"], "");
}

TEST_F(Tune, MeetsTargetsUnderTheirOwnPoliciesAndScenarios) {
  const Json result = tuned(
      "--vary bonus=0..50:5 --vary edge=0..1:0.1 --vary Die.d6.sides=1..20 --tolerance 2 --write "
      "--target 'win=50% under wild' --target 'win=30% for flip' --target total=9.8..10.2");
  EXPECT_EQ(result["best"], Json({{"bonus", 20}, {"edge", 0.6}, {"Die.d6.sides", 9}}));
  EXPECT_EQ(result["written"].size(), 2U);
  EXPECT_THAT(text("dice/rules.spar"), AllOf(HasSubstr("bonus: int = 20\n"), HasSubstr("edge: decimal = 0.60)")));
  EXPECT_THAT(text("dice/dice.csv"), HasSubstr("\nd6,9,1\n"));
}

TEST_F(Tune, ShowsTheNearestWhenTheRangesFallShortAndWritesNothing) {
  const std::string before = text("dice/rules.spar");
  const std::string options = "--vary bonus=0..15 --vary aim=0.4..0.6 --target win=90% --write";
  const Json result = tuned(options, 1);
  EXPECT_EQ(result["status"], "unreached");
  EXPECT_EQ(result["best"], Json({{"bonus", 15}, {"aim", 0.6}}));
  EXPECT_THAT(result["summary"], HasSubstr("cannot reach"));
  EXPECT_EQ(text("dice/rules.spar"), before);
}

TEST_F(Tune, FindsASmallChangeThatRoundingHides) {
  const Json result =
      report(fmt::format("spar tune '{}/games/gauntlet' --policy attack --vary max_attack_growth=1..4 "
                         "--vary defense_growth=0..1 --target win=40% --target 'unfinished<=0.1%' --tolerance 2",
                         kRoot.string()));
  EXPECT_EQ(result["best"], Json({{"max_attack_growth", 1.33}, {"defense_growth", 0.99}}));
}

TEST_F(Tune, DoesNotCallMetWhatTooFewRunsCannotConfirm) {
  EXPECT_EQ(tuned("--vary bonus=0..50:5 --target win=70% --runs 2000", 1)["status"], "unconfirmed");
}

TEST_F(Tune, PlaysLongerTrialsOnceARareEventHasMisledIt) {
  write("rare/rules.spar",
        "param odds: decimal = 0.0005\nmetric loot\nscenario s { if chance(odds) => track loot = 1000\n end win }");
  const Json result = report("spar tune rare --vary odds=0..0.001 --target 'loot<=0.15' --seed 2 --runs 500000");
  EXPECT_EQ(result["best"]["odds"], 0.0001);
}

TEST_F(Tune, SaysWhichSettingsItsAnswerNeeds) {
  EXPECT_THAT(tuned("--set aim=0.6 --vary bonus=0..50:5 --target 'win = 75% .. 85% with hand=[d4, d6]'")["summary"],
              HasSubstr("holds with `aim=0.6`, which the diff leaves out"));
}

TEST_F(Tune, GoesRoundValuesThatFault) {
  write("odd/rules.spar", "param n: int = 6\nscenario s { end if chance(1 / n) then win else loss }");
  EXPECT_EQ(report("spar tune odd --vary n=0..9 --target win=50% --tolerance 3")["best"]["n"], 2);
}

TEST_F(Tune, LeavesEveryOtherByteOfACsvFile) {
  const auto table = [](const char* power, const char* odds) {
    return fmt::format("\uFEFFid,note,power,odds\r\n검,\"a, \"\"b\"\"\r\nc\", {} ,{}\r\n\r\naxe,7,7,7%", power, odds);
  };
  const std::string rules = "table T from \"t.csv\" { note: text; power: int; odds: decimal }";
  write("game/t.csv", table("7", "7.5%"));
  output("chmod 640 game/t.csv");
  EXPECT_EQ(write_so_that(rules, "T.검.power", "T.검.power=1..20", "12").status, 0);
  EXPECT_EQ(write_so_that(rules, "T.검.odds", "T.검.odds=0..1", "0.25").status, 0);
  EXPECT_EQ(text("game/t.csv"), table("12", "25.0%"));
  EXPECT_EQ(output("stat -c %a game/t.csv; ls -A game"), "640\nrules.spar\nt.csv\n");
}

TEST_F(Tune, LeavesEveryOtherByteOfAJsonFileAndAddsAMissingKey) {
  const std::string rules = "table T from \"t.json\" { hits: list<int>; power: int = 4 }";
  write("game/t.json", "[ {\"id\":\"a\",  \"hits\":[3,3 , 3]},\n\t{ \"id\": \"b\", \"hits\": [3], \"power\": 4 } ]");
  EXPECT_EQ(write_so_that(rules, "T.a.hits[1]", "T.a.hits[1]=1..20", "10").status, 0);
  EXPECT_EQ(write_so_that(rules, "T.a.power", "T.a.power=1..20", "9").status, 0);
  EXPECT_EQ(
      text("game/t.json"),
      "[ {\"power\": 9, \"id\":\"a\",  \"hits\":[3,10 , 3]},\n\t{ \"id\": \"b\", \"hits\": [3], \"power\": 4 } ]");
}

TEST_F(Tune, WritesIntoTheRules) {
  EXPECT_EQ(write_so_that("record R { a, b: int }\nparam r: R = R(a: 5,  b: -5) # 5", "r.b", "r.b=-9..9", "3").status,
            0);
  EXPECT_THAT(text("game/rules.spar"), HasSubstr("\nparam r: R = R(a: 5,  b: 3) # 5\n"));
}

TEST_F(Tune, DoesNotWriteOverAFormula) {
  const Outcome outcome = write_so_that("param a: int = 2 * 3 # why", "a", "a=0..9", "2");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("a formula"));
  EXPECT_THAT(text("game/rules.spar"), HasSubstr("= 2 * 3 # why"));
}

TEST_F(Tune, DoesNotWriteOverAFormulaInAFileNamedInCapitals) {
  write("game/MORE.SPAR", "param a: int = 2 * 3");
  EXPECT_EQ(write_so_that("", "a", "a=0..9", "2").status, 1);
  EXPECT_EQ(text("game/MORE.SPAR"), "param a: int = 2 * 3");
}

TEST_F(Tune, WritesNothingThatWouldChangeAnotherNumberToo) {
  write("game/p.json", R"({"n": 5})");
  const Outcome outcome =
      write_so_that("param a: int from \"p.json\" at n\nparam b: int from \"p.json\" at n", "a - b", "a=0..9", "2");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("one value serves for two"));
  EXPECT_EQ(text("game/p.json"), R"({"n": 5})");
}

TEST_F(Tune, WritesThroughALinkAndIntoAnOverlay) {
  output("mkdir patch; cp dice/dice.csv patch/real.csv; ln -s real.csv patch/dice.csv");
  const std::string before = text("dice/dice.csv");
  tuned("--overlay patch --vary Die.d6.sides=1..20 --target total=9.8..10.2 --write");
  EXPECT_EQ(text("dice/dice.csv"), before);
  EXPECT_THAT(text("patch/real.csv"), HasSubstr("\nd6,9,1\n"));
  output("test -L patch/dice.csv");
}

TEST_F(Tune, PrintsADiffThatPatchApplies) {
  write("change.diff", tuned("--vary Die.d6.sides=1..20 --target total=9.8..10.2")["diff"]);
  output("patch -p0 <change.diff");
  EXPECT_THAT(text("dice/dice.csv"), HasSubstr("\nd6,9,1\n"));
}

TEST_F(Tune, PrintsADiffThatPatchAppliesToTabsAndWindowsLines) {
  write("my game/rules.spar", "table T from \"t.tsv\" { n: int }\nscenario s { end if T.a.n > 5 then win else loss }");
  write("my game/t.tsv", "id\tn\r\na\t3\r\n");
  output("spar tune 'my game' --vary T.a.n=1..9 --target 'win>=90%' | patch -p0 --binary");
  EXPECT_EQ(text("my game/t.tsv"), "id\tn\r\na\t6\r\n");
}

TEST_F(Tune, OffersNoChangeThatOnlyStirsTheDice) {
  write("idle/rules.spar",
        "param n: int = 9\nscenario s { var waste = 0\n repeat n => waste += 1d6\n"
        "end if chance(50%) then win else loss }");
  EXPECT_EQ(report("spar tune idle --vary n=1..20 --target win=70% --tolerance 3", 1)["best"]["n"], 9);
}

TEST_F(Tune, CompilesOnce) {
  write("cc", "#!/bin/sh\ncase \"$*\" in *-shared*) echo >>compiles ;; esac\nexec cc \"$@\"\n");
  output(
      "chmod +x cc; SPAR_CC=$PWD/cc SPAR_CACHE_DIR=$PWD/cache spar tune dice --backend native "
      "--vary bonus=0..50 --vary Die.d6.sides --target win=70% --tolerance 3");
  EXPECT_EQ(text("compiles"), "\n");
}

TEST_F(Tune, RefusesWhatDoesNotFit) {
  const auto refuses = [&](const std::string& options, const std::string& words) {
    expect_error("spar tune dice " + options, 2, words);
  };
  refuses("--vary bonus --target win", "has no value");
  refuses("--vary bonus --target win=70", "from 0% to 100%");
  refuses("--vary bonus --target wun=70%", "`win`");
  refuses("--vary bonus --target total=9..8", "has no width");
  refuses("--vary bonus --target 'loss<=0%'", "leave it some room");
  refuses("--vary bonus --target 'win=7 0%'", "is no number");
  refuses("--vary bonus --target 'win=70% under wild please'", "`wild please`");
  refuses("--vary bonus --target 'win=70% with bonus=10'", "`bonus` is varied");
  refuses("--vary bonus --target 'win=70% under'", "stops after `under`");
  refuses("--vary bonus --target 'win=70% under wilde'", "`wild`");
  refuses("--vary bonus=1,2 --target win=70%", "is no range");
  refuses("--vary extra --target win=70%", "holds no number");
  refuses("--vary bonus --vary bonus --target win=70%", "varied twice");
  refuses("--vary bonus --target win=70% --tolerance 0", "--tolerance takes");
  write("wide/rules.spar", "param xs: list<int, 40> = [" + join(Names(33, "5"), ", ") + "]\nscenario s { end win }");
  expect_error("spar tune wide --vary xs --target win=70%", 2, "limit of 32");
}

}  // namespace
}  // namespace spar::testing
