// The `mcts` bot: what it may know, what it does with chance, cycles and rivals, and that it plays well.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "agents/shadow.h"
#include "support/support.h"

namespace spar::testing {
namespace {

using game::BackendChoice;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// A bot in one seat, with its own model for the game.
class Searcher {
 public:
  Searcher(const game::Request& request, const Names& policies, int player = 0,
           BackendChoice backend = BackendChoice::Vm)
      : game_(game::load(request)) {
    if (game_.rules) seats_ = game::seats_for(game_, policies);
    if (!seats_.empty()) bot_ = agents::build_mcts(game_, seats_, player, {.backend = backend});
    if (!bot_) throw std::runtime_error(rendered(game_));
    agent_ = bot_->new_agent();
    start(1);
  }
  Searcher(const std::string& rules, const Names& policies, int player = 0, BackendChoice backend = BackendChoice::Vm)
      : Searcher(game::Request{TemporaryFolder({{"rules.spar", rules}}).path()}, policies, player, backend) {}

  void start(uint64_t seed, runtime::Allowance allowance = {}) {
    shadow_ = std::make_unique<agents::Shadow>(bot_->model(), seed, allowance, seats_);
    shadow_->start(0);
    agent_->forget();
  }
  const runtime::Run& run() const { return shadow_->run(); }
  void follow(int option) { shadow_->follow(option); }
  agents::Judgement judge(uint64_t seed = 1, bool with_worths = false) {
    return agent_->judge(shadow_->situation(), seed, with_worths);
  }
  std::string choice(uint64_t seed = 1) { return run().label(judge(seed).option); }

  // Gives the outcome's name.
  std::string play(uint64_t seed, runtime::Allowance allowance = {}) {
    for (start(seed, allowance); run().status() == runtime::Status::Choosing;)
      follow(judge((seed << 20) + run().decisions()).option);
    return bot_->model().image().schema.outcomes.at(run().outcome()).name;
  }
  int wins(int games) {
    int count = 0;
    for (int seed = 0; seed < games; ++seed) count += play(seed) == "win" ? 1 : 0;
    return count;
  }
  // How often each option is chosen at the start, over as many seeds of the bot's.
  std::map<std::string, int> openings(int seeds) {
    std::map<std::string, int> counts;
    for (int seed = 0; seed < seeds; ++seed) {
      start(1);
      ++counts[choice(seed)];
    }
    return counts;
  }

 private:
  game::Game game_;
  game::Seats seats_;
  std::unique_ptr<agents::Bot> bot_;
  std::unique_ptr<agents::Agent> agent_;
  std::unique_ptr<agents::Shadow> shadow_;
};

game::Request bundled_game(const std::string& name, const std::string& scenario = {}) {
  return {.folder = kRoot / "games" / name, .scenario = scenario};
}

TEST(Mcts, DoesNotSeeTheFuture) {
  const std::string rules = R"(
    stream hidden
    scenario main {
      choose player { call(face in 1..6) => end if face == (using hidden => 1d6) or face == 1d6 then win else loss }
    })";
  std::set<std::pair<int, std::vector<double>>> judgements;
  std::set<int> outcomes;
  for (const BackendChoice backend : {BackendChoice::Vm, BackendChoice::Native}) {
    Searcher searcher(rules, {"mcts:100"}, 0, backend);
    for (int seed = 0; seed < 20; ++seed) {
      searcher.start(seed);
      const agents::Judgement judgement = searcher.judge(7, true);
      judgements.emplace(judgement.option, judgement.worths);
      searcher.follow(judgement.option);
      outcomes.insert(searcher.run().outcome());
    }
  }
  EXPECT_EQ(judgements.size(), 1);
  EXPECT_EQ(outcomes.size(), 2);
}

TEST(Mcts, ThinksAlikeOnEveryBackEndAndAfterAnyEarlierGame) {
  const auto thoughts = [](BackendChoice backend, int earlier_games) {
    Searcher searcher(bundled_game("gauntlet", "duel"), {"mcts:100"}, 0, backend);
    searcher.wins(earlier_games);
    std::vector<std::vector<double>> worths;
    for (searcher.start(9); searcher.run().status() == runtime::Status::Choosing; searcher.follow(0))
      worths.push_back(searcher.judge(3, true).worths);
    return worths;
  };
  EXPECT_EQ(thoughts(BackendChoice::Vm, 0), thoughts(BackendChoice::Native, 2));
}

TEST(Mcts, GivesEachOptionsChanceUnderItsOwnLaterPlay) {
  Searcher searcher(R"(
    scenario main {
      choose player {
        fold => end loss
        flip => end if chance(30%) then win else loss
        look => {
          let door = 1d4
          choose player { open(which in 1..4) => end if which == door and chance(80%) then win else loss }
        }
      }
    })",
                    {"mcts:3000"});
  const agents::Judgement judgement = searcher.judge(1, true);
  EXPECT_THAT(judgement.worths, ElementsAre(0, DoubleNear(0.3, 0.06), DoubleNear(0.8, 0.06)));
  EXPECT_EQ(judgement.option, 2);
}

// There are 2^40 orders of the steps, and some 800 positions.
TEST(Mcts, SharesPositionsBetweenLines) {
  Searcher searcher(R"(
    state x: int
    scenario main {
      repeat 40 => choose player { up => x += 1; down => x -= 1 }
      end if x == 32 then win else loss
    })",
                    {"mcts:3000"});
  EXPECT_NEAR(searcher.judge(1, true).worths[0], 1, 1e-3);
}

constexpr auto kRockPaperScissors = R"(
  players left, right
  outcome win worth 1
  outcome loss worth 0
  outcome draw worth 0.5
  enum Hand { Rock, Paper, Scissors }
  state shown: map<Player, Hand?>
  rule beats(a: Hand?, b: Hand?) = a == Rock and b == Scissors or a == Paper and b == Rock or a == Scissors and b == Paper
  scenario main {
    choose together who in Player { show(hand in Hand) => shown[who] = hand }
    if shown[left] == shown[right] => end draw
    end if beats(shown[left], shown[right]) then win else loss
  }
  policy stubborn { prefer show })";

TEST(Mcts, DoesNotSeeAHiddenPick) {
  Searcher searcher(kRockPaperScissors, {"mcts:2000"}, 1);
  std::set<std::vector<double>> worths;
  for (int hidden = 0; hidden < 3; ++hidden) {
    searcher.start(1);
    searcher.follow(hidden);
    worths.insert(searcher.judge(5, true).worths);
  }
  ASSERT_EQ(worths.size(), 1);
  EXPECT_THAT(*worths.begin(), ::testing::Each(DoubleNear(0.5, 0.15)));
}

TEST(Mcts, MixesItsPicksAgainstAThinkerAndExploitsAScript) {
  Searcher rival(kRockPaperScissors, {"mcts:500"});
  const std::map<std::string, int> counts = rival.openings(90);
  EXPECT_EQ(counts.size(), 3);
  for (const auto& [label, count] : counts) EXPECT_NEAR(count, 30, 14) << label;
  // A rival that saw the pick would leave the first player nothing.
  EXPECT_THAT(rival.judge(1, true).worths, ::testing::Each(::testing::Gt(0.3)));

  Searcher script(kRockPaperScissors, {"left=mcts:500", "right=stubborn"});
  EXPECT_THAT(script.openings(10), ElementsAre(std::pair("show(Paper)", 10)));
}

// The bold pick wins against three replies of four, and a rival makes the fourth.
TEST(Mcts, TakesTheSafePickWhereARivalCanPunishTheBoldOne) {
  const std::string rules = R"(
    players left, right
    outcome win worth 1
    outcome loss worth 0
    outcome draw worth 0.5
    state picks: map<Player, int>
    scenario main {
      choose together who in Player { name(n in 1..4) if who == right or n <= 2 => picks[who] = n }
      if picks[left] == 2 and picks[right] == 4 => end draw
      if picks[left] == 2 => end if chance(60%) then win else loss
      end if picks[right] == 4 then loss else win
    })";
  EXPECT_GE(Searcher(rules, {"mcts:1000"}).openings(20)["name(2)"], 18);
  EXPECT_EQ(Searcher(rules, {"left=mcts:1000", "right=random"}).openings(20)["name(1)"], 20);
}

TEST(Mcts, BuildsOnItsOwnEarlierPick) {
  Searcher searcher(R"(
    state total: int
    scenario main {
      choose together who in [player, player] { add(n in 1..5) => total += n }
      end if total == 6 then win else loss
    }
    evaluation after 1 decision = 0)",
                    {"mcts:200"});
  for (int first = 0; first < 5; ++first) {
    searcher.start(1);
    searcher.follow(first);
    EXPECT_EQ(searcher.judge().option, 4 - first);
  }
}

TEST(Mcts, SearchesEachPlayerForTheirOwnWorth) {
  Searcher searcher(R"(
    players a, b, c
    outcome shared worth 0.6, 0.6, 0
    outcome greedy worth 1, 0, 0.2
    outcome spite worth 0, 0, 1
    scenario main {
      choose a {
        trust_c => choose c { help => end greedy; refuse => end spite }
        trust_b => choose b { help => end shared; refuse => end spite }
      }
    })",
                    {"mcts:100"});
  EXPECT_THAT(searcher.judge(1, true).worths, ElementsAre(0, DoubleNear(0.6, 1e-3)));
}

TEST(Mcts, DoesNotGoRoundInCircles) {
  Searcher searcher(R"(
    state room: int
    scenario main {
      loop => choose player {
        wait => {}
        wander => room = 1d3 - 1
        walk => room = (room + 1) mod 3
        leap if room == 2 => end if chance(40%) then win else loss
      }
    })",
                    {"mcts:200"});
  for (int seed = 0; seed < 5; ++seed) EXPECT_NE(searcher.play(seed, {.decisions = 100}), "unfinished");
}

TEST(Mcts, KeepsTryingWhereFailureCostsNothing) {
  Searcher searcher(R"(
    scenario main {
      loop => choose player {
        settle => end if chance(50%) then win else loss
        retry => if chance(20%) => end win
      }
    })",
                    {"mcts:2000"});
  EXPECT_EQ(searcher.choice(), "retry");
}

// With a full search at each decision, this would take hours.
TEST(Mcts, NeverTakesAnOptionThatChangesNothing) {
  Searcher searcher(R"(
    state coins: int = 3
    scenario main {
      while coins in 1..9 {
        choose player {
          wait => {}
          drift => if chance(50%) => {}
          bet(n in 1..min(coins, 10 - coins)) => coins += if chance(40%) then n else -n
        }
      }
      end if coins == 10 then win else loss
    })",
                    {"mcts:300"});
  for (const auto& [option, count] : searcher.openings(20)) EXPECT_THAT(option, HasSubstr("bet"));
}

TEST(Mcts, SpendsLittleOnAStalemate) {
  Searcher searcher(R"(
    state turn: int
    scenario main { loop => choose player { push => turn += 1d2; pull => turn += 2 } })",
                    {"mcts:5000"});
  int iterations = 0;
  for (searcher.start(1, {.decisions = 100}); searcher.run().status() == runtime::Status::Choosing;) {
    const agents::Judgement judgement = searcher.judge(searcher.run().decisions());
    iterations += judgement.iterations;
    searcher.follow(judgement.option);
  }
  EXPECT_EQ(searcher.run().decisions(), 100);
  EXPECT_LT(iterations, 1000);
}

TEST(Mcts, ReportsAFaultInALineThatItTried) {
  Searcher searcher(R"(
    state n: int
    scenario main {
      repeat 3 => choose player { add(step in 0..1) => n += step }
      end if 1 / (3 - n) > 2 then win else loss
    })",
                    {"mcts:100"});
  EXPECT_THAT(searcher.judge().fault.value_or(Diagnostic{}).message, HasSubstr("zero"));
}

TEST(Mcts, DoesNotThinkAboutItsOnlyOption) {
  Searcher searcher("state n: int\nscenario main { choose player { go => n = floor(1 / n) }; end win }", {"mcts"});
  EXPECT_FALSE(searcher.judge().fault);
  EXPECT_TRUE(searcher.judge(1, true).fault);
}

// Only the policy can find the way through the long corridor.
TEST(Mcts, RollsOutByAPolicyIfAsked) {
  const std::string rules = R"(
    state secret: int
    scenario main {
      choose player { gamble => end if chance(50%) then win else loss; enter => {} }
      repeat 30 {
        secret = 1d6
        choose player { say(n in 1..6) => if n != secret => end loss }
      }
      end win
    }
    policy knowing { prefer say if n == secret })";
  EXPECT_EQ(Searcher(rules, {"mcts:4"}).judge(1, true).worths[1], 0);
  EXPECT_GT(Searcher(rules, {"mcts:2:knowing"}).judge(1, true).worths[1], 0.99);
}

// The policy alone wins 5%, and best play 80%. All the luck comes last, as after a draft.
TEST(Mcts, LeavesItsRolloutsPolicyOnlyOnEvidence) {
  const std::string rules = R"(
    state slips: int
    scenario main {
      choose player { stumble => slips += 25; stand => {} }
      repeat 25 => choose player { step(n in 0..5) => slips += min(n, 1) }
      end if chance(max(0, 80 - 3 * slips) / 100) then win else loss
    }
    policy clumsy { prefer stumble; prefer step if n == 0 })";
  Searcher searcher(rules, {"mcts:60:clumsy"});
  EXPECT_GE(searcher.wins(100), 65);
}

TEST(Mcts, CutsItsLinesAtTheEvaluation) {
  const auto worths = [](const std::string& evaluation, BackendChoice backend = BackendChoice::Vm) {
    return Searcher(R"(
      players left, right
      state gold: map<Player, int>
      scenario main(goal: int = 10) {
        loop => choose right { dig => gold[right] += 1; idle => {} }
      }
      evaluation for main )" +
                        evaluation,
                    {"mcts:200"}, 1, backend)
        .judge(1, true);
  };
  for (const BackendChoice backend : {BackendChoice::Vm, BackendChoice::Native}) {
    EXPECT_THAT(worths("after 3 decisions = gold[me] / goal", backend).worths,
                ElementsAre(DoubleNear(0.3, 0.02), DoubleNear(0.2, 0.02)));
  }
  EXPECT_EQ(worths("after 3 decisions = 1 - gold[me] / goal").option, 1);
  EXPECT_THAT(worths("after 3 decisions = gold[me] / 2").fault.value_or(Diagnostic{}).message,
              HasSubstr("an evaluation is from 0 to 1, and this one came to 1.5"));
}

// `random` wins 0.45% of these, and `greedy` 56%.
TEST(Mcts, WinsAFightThatChanceAlmostNeverWins) {
  EXPECT_GE(Searcher(bundled_game("deck"), {"mcts:150"}, 0, BackendChoice::Native).wins(20), 16);
}

}  // namespace
}  // namespace spar::testing
