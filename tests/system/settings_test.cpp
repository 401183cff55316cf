// What `--set`, `--params` and `--policy` reach, in each command that takes them.
#include "support/in_folder.h"

namespace spar::testing {
namespace {

using ::testing::HasSubstr;

class GivenFlags : public InFolder {
 protected:
  GivenFlags()
      : InFolder({{"game/foes.csv", "id,hp\nRat,3\nOrc,9\n"}, {"game/rules.spar", R"(
table Foe from "foes.csv" { id: text; hp: int }
metric met
scenario one(foe: Foe = Rat) { track met = foe.hp; end win }
scenario two(foe: Foe = Orc) { track met = foe.hp; end win }
balance "two meets the orc" for two { expect met >= 8 }
rule ask() -> int => choose player { low => return 1; high => return 2 }
policy first { prefer low }
policy second { prefer high }
)"}}) {}
};

TEST_F(GivenFlags, AParameterOfTheSameNameInAnotherScenarioKeepsItsDefault) {
  write("params.json", R"({"foe": "Rat"})");
  for (const std::string given : {"--set foe=Rat", "--params params.json"})
    EXPECT_THAT(output("spar test game " + given), HasSubstr("two meets the orc"));
}

TEST_F(GivenFlags, ASettingMayHaveSpacesWhereItReplacesAMissingRow) {
  write("mod/foes.csv", "id,hp\nOrc,9\n");
  expect_error("spar check game --overlay mod", 1, "Rat");
  output("spar check game --overlay mod --set 'foe = Orc'");
  expect_error("spar compare game --set foe=Rat --set 'foe =Orc'", 2, "is set twice");
}

TEST_F(GivenFlags, AnIdCannotBeSet) { expect_error("spar check game --set Foe.Rat.id=Bat", 2, "`id` names the row"); }

TEST_F(GivenFlags, APolicyChoosesInAnExplainedExpression) {
  EXPECT_THAT(output("spar explain game 'ask()' --policy first"), HasSubstr("ask() = 1"));
  EXPECT_THAT(output("spar explain game 'ask()' --policy second"), HasSubstr("ask() = 2"));
  expect_error("spar explain game 'ask()' --policy third", 2, "third");
}

TEST_F(GivenFlags, SolveNamesItsFileOfParameters) {
  write("params.json", R"({"foe": "Orc"})");
  EXPECT_THAT(output("spar solve game --params params.json"), HasSubstr("parameters params.json"));
}

}  // namespace
}  // namespace spar::testing
