// `spar impact`.
#include "support/with_dice.h"

namespace spar::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Impact : public WithDice {
 protected:
  static Names all_of(const Json& levers, const std::string& field) {
    Names names;
    for (const Json& lever : levers) names.push_back(lever[field]);
    return names;
  }
};

TEST_F(Impact, RanksWhatTheScenarioReadsByItsEffect) {
  const Json impact = report("spar impact dice --runs 5000");
  const Json& numbers = impact["numbers"];
  EXPECT_THAT(all_of(numbers, "path"),
              ElementsAre("aim", "bonus", "need", "flair", "Die.d4.sides", "Die.d6.sides", "Die.d20.sides"));
  EXPECT_TRUE(holds(numbers[0]["up"], 0.05));
  EXPECT_TRUE(holds(numbers[0]["down"], -0.05));
  EXPECT_TRUE(holds(numbers[1]["up"], 0.01));
  for (size_t i = 0; i < numbers.size(); ++i) EXPECT_EQ(numbers[i]["significant"], i < 2) << i;
  EXPECT_DOUBLE_EQ(impact["confidence"], 1 - (0.05 / impact["comparisons"].get<double>()));
}

TEST_F(Impact, AddsAndRemovesACopyOfEachRow) {
  const Json rows = report("spar impact dice --vary hand --metric total --runs 3000")["rows"];
  EXPECT_THAT(all_of(rows, "row"), ElementsAre("d20", "d6", "d4"));
  EXPECT_TRUE(holds(rows[0]["add"], 10.5));
  EXPECT_EQ(rows[0]["remove"], nullptr);
  EXPECT_TRUE(holds(rows[1]["add"], 3.5));
  EXPECT_TRUE(holds(rows[1]["remove"], -3.5));
}

TEST_F(Impact, AddsARowWhoseIdLooksLikeAList) {
  write("odd/cards.csv", "id,power\np,1\nq,1\np|q,7\n");
  write("odd/rules.spar", R"(table Card from "cards.csv" { power: int }
param deck: list<Card> = [p]
metric total = sum(card.power for card in deck)
scenario s { end win })");
  const Json best = report("spar impact odd --vary deck --metric total --runs 10")["rows"][0];
  EXPECT_EQ(best["row"], "p|q");
  EXPECT_TRUE(holds(best["add"], 7));
}

TEST_F(Impact, NudgesWhatOnlyAnEvaluationReads) {
  write("deep/rules.spar", R"(param hope: decimal = 0.5
scenario s { repeat 3 => choose player { a => {}; b => {} }; end win }
evaluation after 1 decisions = hope)");
  EXPECT_THAT(all_of(report("spar impact deep --policy mcts:5 --runs 10")["numbers"], "path"), ElementsAre("hope"));
}

TEST_F(Impact, TakesTablesRowsAndCellsAndASize) {
  const auto paths = [&](const std::string& path) {
    return all_of(report("spar impact dice --runs 10 --vary " + path)["numbers"], "path");
  };
  EXPECT_EQ(paths("Die").size(), 6U);
  EXPECT_THAT(paths("Die.d6"), ElementsAre("Die.d6.sides", "Die.d6.weight"));
  EXPECT_THAT(paths("'Die.*.weight' --vary unread"),
              ElementsAre("Die.d4.weight", "Die.d6.weight", "Die.d20.weight", "unread"));
  EXPECT_EQ(report("spar impact dice --runs 10 --vary bonus --by 50%")["numbers"][0]["up"]["value"], 15);
  EXPECT_EQ(report("spar impact dice --runs 10 --vary bonus --by 3")["numbers"][0]["down"]["value"], 7);
}

TEST_F(Impact, SkipsANudgeThatTheGameCannotTake) {
  const Json impact = report("spar impact dice --runs 10 --set aim=1 --set hand=d4,d4,d4,d4 --vary aim --vary hand");
  EXPECT_THAT(impact["numbers"][0]["up"]["skipped"], HasSubstr("1.1"));
  EXPECT_EQ(impact["numbers"][0]["down"]["skipped"], nullptr);
  for (const Json& row : impact["rows"]) EXPECT_THAT(row["add"]["skipped"], HasSubstr("4"));
}

TEST_F(Impact, RefusesWhatDoesNotFit) {
  expect_error("spar impact dice --vary Dye", 2, "`Die`");
  expect_error("spar impact dice --vary extra", 2, "holds no number");
  expect_error("spar impact dice --vary bonus=1..2", 2, "a path alone");
  expect_error("spar impact dice --by 0", 2, "--by takes");
  expect_error("spar impact dice --runs 50000001", 2, "50,000,000");
}

}  // namespace
}  // namespace spar::testing
