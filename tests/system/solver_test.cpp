// Exact chances: the known figures, cycles, endless games, and `spar solve` itself.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/json.h"
#include "support/solving.h"

namespace spar::testing {
namespace {

using ::testing::HasSubstr;

const std::string kGauntletDuel = "games/gauntlet --scenario duel";

Json solve_json(const std::string& arguments, int status = 0) {
  return json_of("spar solve --json --backend vm " + arguments, status);
}

// The figures are given to twelve places.
void expect_worth(const solve::Bounds& worth, double figure) {
  EXPECT_LT(worth.high - worth.low, 1e-9);
  EXPECT_LE(worth.low, figure + 5e-13);
  EXPECT_GE(worth.high, figure - 5e-13);
}

void expect_worth(const std::string& rules, double figure, const Names& policies = {}) {
  SCOPED_TRACE(rules);
  game::Game game = loaded(rules);
  expect_worth(solved(game, policies).worth, figure);
}

TEST(Solver, GivesTheExactFiguresOfTheDuel) {
  game::Game game = loaded({.folder = kRoot / "games/gauntlet", .scenario = "duel"});
  expect_worth(solved(game, {"attack"}).worth, 0.316417857769);
  expect_worth(solved(game, {"guard"}).worth, 0.476499520520);
  expect_worth(solved(game, {"random"}).worth, 0.180758810059);
  const solve::Solution best = solved(game);
  expect_worth(best.worth, 0.664514554492);
  const solve::Solution native = solved(game, {}, {}, game::BackendChoice::Native);
  EXPECT_TRUE(native.worth.low == best.worth.low && native.states == best.states);
}

TEST(Solver, GivesTheExactFiguresOfTheDeck) {
  const std::string deck = kRoot / "games/deck";
  game::Game easy = loaded({.folder = deck, .settings = {"hero_hp=8", "encounter=easy"}});
  expect_worth(solved(easy, {"greedy"}).worth, 0.599092970522);
  game::Game small = loaded({.folder = deck, .overlays = {deck + "/small"}, .settings = {"hero_hp=32"}});
  expect_worth(solved(small, {"greedy"}).worth, 0.051555555556);
  expect_worth(solved(small, {}, {}, game::BackendChoice::Native).worth, 0.482817460317);
}

TEST(Solver, BoundsTheBossEverMoreClosely) {
  game::Game game = loaded(game::Request{kRoot / "games/deck"});
  const double simulated = sim("games/deck --runs 4000 --backend vm")["outcomes"]["win"]["rate"];
  solve::Bounds last;
  for (const int states : {10'000, 30'000, 90'000}) {
    const solve::Solution solution = solved(game, {"greedy"}, {.states = states}, game::BackendChoice::Native);
    EXPECT_EQ(solution.shortage, solve::Shortage::States);
    EXPECT_TRUE(last.low < solution.worth.low && solution.worth.low < simulated) << solution.worth.low;
    EXPECT_TRUE(simulated < solution.worth.high && solution.worth.high <= last.high) << solution.worth.high;
    last = solution.worth;
  }
}

TEST(Solver, DoesNotCountAStallAsAWin) {
  const std::string waiting = R"(
    scenario main { loop { choose player { wait => {}; fight => end if chance(30%) then win else loss } } }
    policy idle { prefer wait })";
  expect_worth(waiting, 0.3);
  expect_worth(waiting, 0, {"idle"});
  expect_worth("scenario main { if chance(1 / 4) => end win\n loop => pause }", 0.25);
  expect_worth("players a, b\n scenario main { loop { choose b { wait => {}; give_up => end win } } }", 0);
}

TEST(Solver, FollowsAGamePastTheLimitOnDecisions) {
  expect_worth("scenario main { repeat 20000 { choose player { go => {} } }\n end win }", 1);
}

TEST(Solver, ClosesInOnSlowCyclesAndEndlessGames) {
  expect_worth("scenario main { loop { if chance(0.001) => end if 1d3 == 1 then win else loss } }", 1.0 / 3);
  expect_worth("scenario main { loop { if chance(1 / 1000000000) => end if 1d4 == 1 then win else loss } }", 0.25);
  // A walk with no top. The chance x of one step down, sooner or later, has x = down + up * x * x.
  expect_worth(R"(
    state coins: int = 3
    scenario main {
      while coins > 0 {
        if chance(1 / 10) => end loss
        coins += if chance(14 / 27) then -1 else 1
      }
      end win
    })",
               std::pow((1 - std::sqrt(1 - (4 * (0.9 * 13 / 27) * (0.9 * 14 / 27)))) / (2 * 0.9 * 13 / 27), 3));
}

TEST(Solver, TakesHugeWeightsAndLongDraws) {
  expect_worth("scenario main { end weighted { 1000000000 => win, 500000000 => loss } }", 2.0 / 3);
  expect_worth("scenario main { end if chance(1 / 1999999999 / 1001) then loss else win }",
               1 - (1 / 1999999999.0 / 1001));
  expect_worth(R"(
    state pile: bag<int in 0..1, 64>
    scenario main {
      repeat 60 => pile.add(0)
      pile.add(1)
      var found = 0
      repeat 40 => found += pile.draw()
      end if found == 1 then win else loss
    })",
               40.0 / 61);
}

const std::string kPennies = R"(
  players left, right
  enum Side { heads, tails }
  state shown: map<Player, Side?>
  scenario main {
    choose together who in [right, left] { show(side in Side) => shown[who] = side }
    end if shown[left] == shown[right] then win else loss
  }
  policy stubborn { prefer show if side == tails })";

TEST(Solver, OutlivesAFaultInThePolicyThatItTriesFirst) {
  expect_worth(R"(
    state n: int = 1
    rule score() -> int { return 10 mod n }
    scenario main {
      choose player { keep => {}; spend => n = 0 }
      choose player { a => {}; b => {} }
      choose player { c => {}; d => {} }
      end if chance(if n == 0 then 0.9 else 0.3) then win else loss
    }
    default policy p { prefer keep; prefer a if (suppose(score()) ?? 0) >= 0 })",
               0.9);
}

TEST(Solver, DoesNotSeeAPolicysHiddenPick) {
  expect_worth(kPennies, 0.5, {"right=random"});
  expect_worth(kPennies, 1, {"right=stubborn"});
  expect_worth(kPennies, 0, {"left=stubborn"});
}

TEST(SolveCommand, RefusesWhatItCannotSolve) {
  const auto refusal = [](const std::string& rules, const std::string& options) {
    const Outcome outcome =
        shell(fmt::format("spar solve {} {}", TemporaryFolder(Files{{"rules.spar", rules}}).path(), options));
    EXPECT_EQ(outcome.status, 2) << options;
    return outcome.err;
  };
  EXPECT_THAT(refusal(kPennies, ""), AllOf(HasSubstr("at the same time"), HasSubstr("--policy right=stubborn")));
  EXPECT_THAT(refusal(kPennies, "--policy mcts"), HasSubstr("`spar sim` measures"));
  EXPECT_THAT(refusal(kPennies, "--max-memory lots"), HasSubstr("as in 512M"));
  EXPECT_THAT(refusal(kPennies, "--max-seconds 0"), HasSubstr("above 0"));
  EXPECT_THAT(refusal(kPennies, "--policy random --max-decisions 5"), HasSubstr("no meaning here"));
  EXPECT_THAT(shell("spar odds games/blank 1d6 --seed 2").err, HasSubstr("no meaning here"));
  EXPECT_THAT(refusal(R"(
    players a, b
    outcome peace worth 1, 1
    outcome war worth 1, 0
    scenario main { choose b { agree => end peace; refuse => end war } })",
                      ""),
              HasSubstr("neither on one side nor opposed"));
}

TEST(SolveCommand, WeighsEachOptionAtTheStart) {
  const Json report = solve_json(kGauntletDuel);
  EXPECT_NEAR(report["low"], 0.664514554492, 1e-11);
  EXPECT_TRUE(report["exact"] == true && report["stopped_by"].is_null() && report["dealt_by"].is_null());
  ASSERT_EQ(report["options"].size(), 4);
  for (const Json& option : report["options"]) {
    EXPECT_EQ(option["best"], option["label"] == "guard");
    EXPECT_EQ(option["low"] == report["low"], option["label"] == "guard");
  }
  const Json by_policy = solve_json(kGauntletDuel + " --policy attack");
  EXPECT_NEAR(by_policy["options"][0]["low"], by_policy["low"], 1e-12);
  EXPECT_GT(by_policy["options"][1]["low"], by_policy["low"]);
}

TEST(SolveCommand, StartsFromTheEndOfAReplay) {
  const TemporaryFolder folder(Files{{"rules.spar", R"(
    scenario main {
      var need = between(5, 6)
      repeat 2 { choose player { train => need -= 1; gamble => end if 1d6 >= need then win else loss } }
      end loss
    })"}});
  const Json start = solve_json(folder.path());
  EXPECT_NEAR(start["low"], 5.0 / 12, 1e-12);
  EXPECT_EQ(start["dealt_by"]["seed"], 1);
  const std::string file = folder.path() + "/game.json";
  ASSERT_EQ(shell(fmt::format("echo 1 | spar play {} --plain --seed 1 --record {}", folder.path(), file)).status, 0);
  const Json later = solve_json(folder.path() + " --replay " + file);
  EXPECT_EQ(later["low"], start["options"][0]["low"]);
  EXPECT_EQ(later["options"][0]["high"], 0);
  EXPECT_EQ(later["options"][1]["best"], true);
}

TEST(SolveCommand, SaysWhenItStopsShort) {
  const Json report = solve_json("games/gauntlet --policy attack --max-memory 32M");
  EXPECT_TRUE(report["stopped_by"] == "memory" && report["exact"] == false);
  EXPECT_TRUE(report["low"] < 0.0111 && report["high"] > 0.0111);
  const TemporaryFolder vast(
      Files{{"rules.spar", "scenario main { end if between(1, 2000000000) > 5 then win else loss }"}});
  EXPECT_THAT(shell("spar solve --max-seconds 0.05 " + vast.path()).out,
              AllOf(HasSubstr("from 0.00% to 100.00%"), HasSubstr("limit on time")));
}

TEST(SolveCommand, HasItsWholeBudgetWhenALargerProgramStartsIt) {
  const Outcome outcome = shell(
      "ballast=$(head -c 200000000 /dev/zero | tr '\\0' x); "
      "exec spar solve games/blank --backend vm --set hero_hp=3 --set foe_hp=3 --max-memory 192M --json");
  EXPECT_THAT(outcome.out, HasSubstr(R"("exact": true)"));
}

TEST(SolveCommand, ReportsAFaultWithTheWayToIt) {
  const TemporaryFolder folder(Files{{"rules.spar", R"(
    state heat: int in 0..2
    scenario main { loop { choose player { stoke => heat += 1; stop => end if chance(50%) then win else loss } } })"}});
  const Outcome outcome = shell("spar solve " + folder.path());
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("by the choices stoke, stoke, stoke"));
}

}  // namespace
}  // namespace spar::testing
