// The commands that help a designer to understand a game: explain, coverage and warnings.
#include <gmock/gmock.h>

#include "support/json.h"

namespace spar::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Each line of a tree, as "kind: name = working = value (note)".
void flatten(const Json& step, Names& lines) {
  Names terms;
  for (const char* part : {"name", "working", "value"}) {
    if (!step[part].get<std::string>().empty()) terms.push_back(step[part]);
  }
  const std::string note = step["note"];
  lines.push_back(step["kind"].get<std::string>() + ": " + join(terms, " = ") +
                  (note.empty() ? "" : " (" + note + ")"));
  for (const Json& part : step["parts"]) flatten(part, lines);
}

Names explained(const std::string& arguments) {
  Names lines;
  flatten(json_of("spar explain --json " + arguments)["tree"], lines);
  return lines;
}

TEST(Explain, ShowsEachModifierAndRounding) {
  const std::string command =
      "games/deck 'let foe = dummy(); hero.Strength = 2; hero.Weak = 1; foe.Vulnerable = 1; attack_damage(10, hero, "
      "foe)'";
  EXPECT_THAT(explained(command), ElementsAre("number: attack_damage(10, hero, Fighter#2) = 13", "input: base = 10",
                                              "modifier: Strength = max(0, 10 + 2) = 12", "input: hero.Strength = 2",
                                              "modifier: Weak = floor(12 * 0.75) = 9",
                                              "modifier: Vulnerable = floor(9 * 1.5) = 13 (rounded down from 13.5)"));
  EXPECT_EQ(explained(command + " --backend native"), explained(command));
  EXPECT_THAT(shell("spar explain " + command).out,
              HasSubstr("├ Weak: floor(12 * 0.75) = 9  (games/deck/combat.spar:"));
}

const Files kRaid{{"rules.spar", R"(
  state hp: int = 100
  number damage(value: int)
  event hurt(amount: int) => hp -= amount
  trait Charm from "charms.csv" { bonus: int; boost: modify damage }
  trait Shield { before hurt => amount -= stacks }
  table Sword from "swords.csv" { power: int }
  rule swing(sword: Sword) -> int {
    var total = sword.power + between(4, 4)
    if chance(100%) => total *= 2
    return damage(total)
  }
  scenario main {
    game.gain(fang)
    Shield = 1
    emit hurt(swing(blade))
    end win
  })"},
                  {"charms.csv", "id,bonus,boost\nfang,3,if value > 0 then value + bonus else 0\n"},
                  {"swords.csv", "id,power\nblade,6\n"}};

TEST(Explain, FollowsAnEventBackToItsRowsAndRolls) {
  const TemporaryFolder game(kRaid);
  int event = 0;
  const Json replay = json_of("spar replay --json " + game.path());
  for (const Json& line : replay["log"]) {
    if (line["text"] == "hp 100 → 78") event = line["event"];
  }
  EXPECT_THAT(shell("spar explain " + game.path()).out, ::testing::ContainsRegex(std::to_string(event) + " +hp 100"));
  const Names lines = explained(game.path() + " --event " + std::to_string(event));
  EXPECT_EQ(lines[0], "formula: hp = 100 - 22 = 78");
  EXPECT_THAT(lines, ::testing::IsSupersetOf({"formula: amount = 23 - 1 = 22 (by Shield before hurt)",
                                              "modifier: fang = 20 + 3 = 23", "input: Charm.fang.bonus = 3",
                                              "input: Sword.blade.power = 6", "roll: rolled between(4, 4) = 4",
                                              "condition: if chance(100%) = rolled chance(100%) = true"}));
}

TEST(Explain, ShowsBuiltInsAsTheyWereWritten) {
  EXPECT_THAT(explained("games/blank 'let x = 17; floor(x, 5)'"),
              ElementsAre("formula: floor(17, 5) = 15", "input: x = 17"));
  EXPECT_THAT(explained("games/blank 'force rolls 4; match 1d6 { 1..3 => 5; else => 7 }'"),
              ElementsAre("input: 7", "condition: match 1d6 = rolled 1d6 = 4"));
  EXPECT_THAT(explained("games/blank 'force rolls 4; var xs = [1, 2]; xs[1] = 1d6; sum(xs)'"),
              ::testing::Contains("roll: xs[1] = rolled 1d6 = 4"));
  EXPECT_EQ(explained("games/creatures voltail.max_hp")[0], "formula: Species.voltail.max_hp = 85 + 50 + 10 = 145");
}

TEST(Explain, NamesWhatEditedOrCancelledAnEvent) {
  const TemporaryFolder game(Files{{"rules.spar", R"(
    event strike
    trait Rage
    trait Calm { before strike => cancel }
    before game.gained if trait == Rage => amount *= 2
    scenario main { game.gain(Rage, between(3, 3)); Calm = 1; emit strike; end win })"}});
  std::map<std::string, Names> trees;
  const Json log = json_of("spar replay --json " + game.path())["log"];
  for (const Json& line : log) trees[line["text"]] = explained(game.path() + " --event " + line["event"].dump());
  EXPECT_THAT(trees["Rage 0 → 6"],
              ElementsAre("formula: Rage = 0 gaining 6 = 6", "roll: amount = rolled between(3, 3) = 3",
                          "formula: amount = 3 * 2 = 6 (by before game.gained)"));
  EXPECT_THAT(trees["emit strike"], ElementsAre("call: strike() = false (cancelled by Calm before strike)"));
}

TEST(Explain, TakesEveryEventOfARun) {
  const TemporaryFolder game(kRaid);
  const Json log = json_of("spar replay --json " + game.path())["log"];
  for (const Json& line : log)
    EXPECT_EQ(json_of("spar explain --json " + game.path() + " --event " + line["event"].dump())["subject"],
              line["text"]);
  EXPECT_EQ(shell("spar explain " + game.path() + " --event " + std::to_string(log.size() + 1)).status, 2);
}

TEST(Explain, SaysWhatIsWrongWithAnExpression) {
  for (const auto& [expression, status, text] : {std::tuple("'hero.hpp'", 2, "did you mean `hp`?"),
                                                 {"'1 +'", 2, "expected a value"},
                                                 {"'draw(1)'", 2, "gives no value"},
                                                 {"'force rolls 3; 1'", 2, "forced roll unused"},
                                                 {"1 --event 2", 2, "not both"},
                                                 {"'1 / hero.hp'", 1, "divides by zero"}}) {
    const Outcome outcome = shell(std::string("spar explain games/deck ") + expression);
    EXPECT_EQ(outcome.status, status) << expression;
    EXPECT_THAT(outcome.err, HasSubstr(text));
  }
}

TEST(Explain, CutsAChainThatIsTooLongToShow) {
  const TemporaryFolder game(
      Files{{"rules.spar", "rule total() -> int {\n var n = 0\n repeat 100000 => n += 1\n n\n}"}});
  const Json report = json_of("spar explain --json " + game.path() + " 'total()'");
  EXPECT_EQ(report["value"], "100000");
  EXPECT_LT(report.dump().size(), 100'000);
}

TEST(Coverage, ListsWhatNoRunReachedOnceAndChangesNoResult) {
  const TemporaryFolder game(Files{{"rules.spar", R"(state hp: int = 5
    rule rage() { if hp > 3 => hp += 1 }
    rule dead() => hp = 0
    rule elsewhere() => hp = 1
    scenario main {
      choose player { rest => hp += 1d2
        berserk if hp > 9 => rage() }
      match hp { 6, 7 => end win
        else => end loss }
    }
    scenario other { elsewhere(); end win })"}});
  const std::string command = game.path() + " --runs 100 --backend vm";
  const Json report = sim(command + " --coverage");
  Names gaps;
  for (const Json& gap : report["coverage"]["unreached"])
    gaps.push_back(gap["line"].dump() + " " + gap["message"].get<std::string>());
  EXPECT_THAT(gaps, ElementsAre("2 `rage` never ran", "3 `dead` never ran", "7 the option `berserk` was never taken",
                                "9 the branch `end loss` was never taken"));
  EXPECT_EQ(report["coverage"]["branches"], Json({{"reached", 1}, {"total", 4}}));
  EXPECT_EQ(report["digest"], sim(command)["digest"]);
  EXPECT_THAT(shell("spar sim --coverage " + command).out,
              ::testing::ContainsRegex("rules.spar:2:10 +`rage` never ran"));
}

TEST(Warnings, LeaveTheExitStatusAtZero) {
  const TemporaryFolder game(Files{{"rules.spar", "rule idle() = 1\nscenario main { end win }"}});
  const Outcome outcome = shell("spar check " + game.path());
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("warning: nothing uses the rule `idle`"));
  EXPECT_THAT(outcome.out, HasSubstr("no errors, 1 warning"));
  EXPECT_EQ(json_of("spar check --json " + game.path())["diagnostics"][0]["severity"], "warning");
}

}  // namespace
}  // namespace spar::testing
