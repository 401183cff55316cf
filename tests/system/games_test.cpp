// The shipped games: their known figures, their twins, their own tests, and stored playthroughs.
#include "support/figures.h"
#include "support/random.h"

namespace spar::testing {
namespace {

TEST(Deck, GivesItsKnownFigures) {
  struct Row {
    const char* encounter;
    const char* policy;
    double win, win_rounding, turns, hp_left;
  };
  for (const Row& row : {Row{"easy", "random", 0.9999, 5e-5, 6.68, 59.20},
                         {"easy", "greedy", 1, 5e-5, 2.76, 74.04},
                         {"pack", "random", 0.0003, 5e-5, 5.68, 0},
                         {"pack", "greedy", 0.354, 5e-4, 7.54, 3.84},
                         {"boss", "random", 0.0045, 5e-5, 7.90, 0.05},
                         {"boss", "greedy", 0.557, 5e-4, 7.98, 10.88}}) {
    SCOPED_TRACE(fmt::format("{} {}", row.encounter, row.policy));
    const Json report = native_sim(fmt::format("games/deck --set encounter={} --policy {}", row.encounter, row.policy));
    expect_win(report, {row.win, row.win_rounding, 1e6});
    expect_mean(report, "turns", {row.turns, 0.005, 1e6});
    expect_mean(report, "hp_left", {row.hp_left, 0.005, 1e6});
  }
}

TEST(Deck, GivesItsExactChances) {
  expect_win(native_sim("games/deck --set encounter=easy --set hero_hp=8"), {0.599092970522});
  expect_win(native_sim("games/deck --overlay games/deck/small --set hero_hp=32"), {0.051555555556});
}

TEST(Deck, CountsEachCard) {
  const Json report = native_sim("games/deck");
  const Json& cards = report["keyed"]["Card"];
  EXPECT_EQ(cards.size(), 7);
  EXPECT_DOUBLE_EQ(cards["Guard"]["block_per_energy"], 5);
  EXPECT_DOUBLE_EQ(cards["ChargedBlow"]["energy"], 2 * cards["ChargedBlow"]["plays"].get<double>());
  EXPECT_TRUE(cards["Threaten"]["damage_per_energy"].is_null());
  const Json& play = report["options"]["play"];
  EXPECT_NEAR(play["by_argument"]["Strike"]["taken"], kRuns * cards["Strike"]["plays"].get<double>(), 0.01);
  EXPECT_EQ(play["taken"].get<int64_t>() + report["options"]["end_turn"]["taken"].get<int64_t>(), report["decisions"]);
  EXPECT_EQ(report["options"]["end_turn"]["offered"], report["decisions"]);
}

TEST(Deck, TakesACardWhoseEffectIsARule) {
  const auto with = [](const std::string& card) {
    const std::string cards = R"({"cards": {"Only": {"name": "x", "cost": 1, "kind": "Attack", )" + card +
                              R"(}}, "starterDeck": ["Only", "Only"]})";
    return native_sim("games/deck --set encounter=pack --overlay " + TemporaryFolder({{"cards.json", cards}}).path());
  };
  const Json twice = with(R"x("effect": "repeat 2 => attack(hero, target, 20)")x");
  EXPECT_EQ(twice["metrics"]["turns"]["max"], 2);
  EXPECT_EQ(twice["keyed"]["Card"]["Only"]["damage"], 34 + 96);
  const Json fatal = with(R"x("effect": "for enemy in enemies { enemy.hp -= 999 }; hurt(hero, 999)")x");
  EXPECT_EQ(fatal["outcomes"]["loss"]["rate"], 1);
}

TEST(Gauntlet, GivesItsKnownFigures) {
  for (const auto& [policy, win, turns, rounding] :
       {std::tuple("random", 0.0010, 28.1, 0.05), {"attack", 0.0111, 69, 0.5}, {"guard", 0.0050, 43.6, 0.05}}) {
    SCOPED_TRACE(policy);
    const Json report = native_sim(fmt::format("games/gauntlet --policy {}", policy));
    expect_win(report, {win, 5e-5, 2e6});
    expect_mean(report, "turns", {turns, rounding, 2e6});
  }
}

TEST(Gauntlet, GivesItsExactChancesInADuel) {
  for (const auto& [policy, win] :
       {std::pair("attack", 0.316417857769), {"guard", 0.476499520520}, {"random", 0.180758810059}}) {
    SCOPED_TRACE(policy);
    expect_win(native_sim(fmt::format("games/gauntlet --scenario duel --policy {}", policy)), {win});
  }
}

TEST(Gauntlet, EndsAStalemateAtTenThousandDecisions) {
  const Json report =
      sim("games/gauntlet --scenario duel --policy attack --set hero_defense=99 --set monster_defense=99 --runs 3");
  EXPECT_EQ(report["outcomes"]["unfinished"]["count"], 3);
  EXPECT_EQ(report["metrics"]["turns"]["mean"], 10'000);
  EXPECT_EQ(report["decisions"], 30'000);
}

TEST(Gauntlet, GivesEachClassAFairAdventure) {
  const game::Game game = game::load({kRoot / "games/gauntlet"});
  ASSERT_TRUE(game.rules);
  const Names& classes = game.rules->tables[find_named(game.rules->tables, "Class")].members;
  EXPECT_GE(classes.size(), 3);
  for (const std::string& name : classes) {
    const Json outcomes =
        sim("games/gauntlet --scenario adventure --backend native --runs 5000 --set class=" + name)["outcomes"];
    EXPECT_GT(outcomes["win"]["low"], 0.35) << name;
    EXPECT_LT(outcomes["win"]["high"], 0.65) << name;
    EXPECT_EQ(outcomes["unfinished"]["count"], 0) << name;
  }
}

TEST(Deck, HasACampaignThatRewardsSkill) {
  const auto win = [](const std::string& policy) {
    return sim("games/deck --scenario campaign --backend vm --runs 500 " + policy)["outcomes"]["win"];
  };
  EXPECT_GT(win("")["low"], 0.3);
  EXPECT_LT(win("--policy random")["high"], 0.1);
}

Json random_cards(Random& random) {
  constexpr std::array kKinds{"Attack", "Attack", "Attack", "Skill", "Skill", "Power"};
  Json content;
  const int count = static_cast<int>(random.between(3, 40));
  for (int i = 0; i < count; ++i) {
    const std::string kind = kKinds[i == 0 ? 0 : random.below(kKinds.size())];
    Json card{{"name", "card"}, {"kind", kind}, {"cost", random.between(i % 5 == 4 ? 0 : 1, 3)}};
    if (kind == "Attack" || random.one_in(6)) card["damage"] = random.between(3, 14);
    for (const char* field : {"block", "strength", "weak", "vuln"}) {
      if (random.one_in(4)) card[field] = random.between(1, 4);
    }
    if (kind == "Power") card.update({{"powerEffect", "strengthPerTurn"}, {"value", random.between(1, 2)}});
    content["cards"][fmt::format("c{:02}", i)] = card;
  }
  for (int64_t i = random.between(3, 60); i >= 0; --i)
    content["starterDeck"].push_back(fmt::format("c{:02}", i == 0 ? 0 : random.below(count)));
  return content;
}

Json random_enemies(Random& random) {
  Json content;
  const int64_t count = random.between(1, 4);
  for (int i = 0; i < count; ++i) {
    Json intents{{{"kind", "Attack"}, {"value", random.between(16, 26) / count}}};
    for (int more = random.below(4); more > 0; --more) {
      intents.push_back({{"kind", random.one_in(2) ? "Defend" : "Debuff"}, {"value", random.between(1, 4)}});
      if (intents.back()["kind"] == "Debuff") intents.back()["effect"] = random.one_in(2) ? "weak" : "vuln";
    }
    content["enemies"][std::to_string(i)] = {
        {"name", "enemy"}, {"maxHp", random.between(90, 220) / count}, {"intents", intents}};
    content["encounters"]["boss"].push_back(std::to_string(random.below(i + 1)));
  }
  return content;
}

class OtherContent : public ::testing::TestWithParam<int> {};

TEST_P(OtherContent, AgreesWithTheTwin) {
  Random random(GetParam());
  const TemporaryFolder overlay(
      {{"cards.json", random_cards(random).dump()}, {"enemies.json", random_enemies(random).dump()}});
  for (const char* policy : {"greedy", "random"}) {
    SCOPED_TRACE(policy);
    const double runs = 50'000;
    const Json twin =
        json_of(fmt::format("twin_deck {0}/cards.json {0}/enemies.json boss {1} {2} 45", overlay.path(), policy, runs));
    const Json report =
        native_sim(fmt::format("games/deck --overlay {} --policy {} --set hero_hp=45", overlay.path(), policy));
    expect_win(report, {twin["win"], 5e-7, runs});
    expect_mean(report, "turns", {twin["turns"], 5e-5, runs});
    expect_mean(report, "hp_left", {twin["hp_left"], 5e-5, runs});
  }
}

INSTANTIATE_TEST_SUITE_P(, OtherContent, ::testing::Range(0, 8));

TEST(Games, PassTheirOwnTestsOnBothBackEnds) {
  for (const char* game : {"games/deck", "games/deck --overlay games/deck/small", "games/gauntlet", "games/creatures",
                           "games/skirmish", "games/blank"}) {
    for (const char* backend : {"vm", "native"})
      EXPECT_GT(json_of(fmt::format("spar test --json {} --backend {}", game, backend))["passed"], 0);
    EXPECT_EQ(json_of(fmt::format("spar check --json {}", game))["diagnostics"], Json::array());
  }
}

// A change here is a change in what a seed gives. docs/architecture.md says when that is allowed.
TEST(Games, KeepTheirDigestsOnAnyBackEndAndThreads) {
  for (const auto& [game, digest] : {std::pair("games/deck", "ed44bf0ada1b924a"),
                                     {"games/deck --policy random --set encounter=pack", "940e2af947e5c4ed"},
                                     {"games/gauntlet", "7eff25eb759963e0"},
                                     {"games/gauntlet --scenario duel --policy guard", "d3d49a99bb557692"}}) {
    Json first;
    for (const char* how : {"vm --threads 1", "vm --threads 7", "auto", "native --threads 1", "native --threads 2",
                            "native --threads 7"}) {
      Json report = sim(fmt::format("{} --runs 5000 --backend {}", game, how));
      EXPECT_EQ(report["digest"], digest) << game << " " << how;
      for (const char* varying : {"backend", "native_runs", "threads", "seconds"}) report.erase(varying);
      if (first.is_null()) first = report;
      EXPECT_EQ(report, first);
    }
    EXPECT_NE(sim(fmt::format("{} --runs 5000 --seed 2", game))["digest"], digest);
  }
}

TEST(Games, KeepTheDigestsOfTheirLongerScenarios) {
  for (const auto& [game, digest] : {std::pair("games/deck --scenario campaign", "59f24a4eaa5deeb8"),
                                     {"games/gauntlet --scenario adventure", "4c435182e7eb1c11"},
                                     {"games/creatures", "9ac602bdf6eb8e18"},
                                     {"games/creatures --scenario duel --policy greedy", "e320f7d369ebfe5c"},
                                     {"games/skirmish", "f034a7ffb444c5f9"}}) {
    for (const char* how : {"vm --threads 3", "native --threads 1"})
      EXPECT_EQ(sim(fmt::format("{} --runs 100 --backend {}", game, how))["digest"], digest) << game << " " << how;
  }
}

// A tour is five battles, so it gets fewer runs.
TEST(Games, KeepTheDigestOfTheSkirmishTour) {
  for (const char* how : {"vm --threads 3", "native --threads 1"})
    EXPECT_EQ(sim(fmt::format("games/skirmish --scenario tour --runs 10 --backend {}", how))["digest"],
              "96041fb4f7b3ca3b");
}

TEST(Games, KeepTheirPlaythroughs) {
  for (const auto& [file, game] : {std::pair("deck_fight", "games/deck --set encounter=easy"),
                                   {"gauntlet_classic", "games/gauntlet"},
                                   {"gauntlet_duel", "games/gauntlet --scenario duel"},
                                   {"deck_campaign", "games/deck --scenario campaign --max-decisions 30"},
                                   {"gauntlet_adventure", "games/gauntlet --scenario adventure --max-decisions 12"},
                                   {"creatures_teams", "games/creatures --max-decisions 30"},
                                   {"creatures_duel", "games/creatures --scenario duel"},
                                   {"skirmish_battle", "games/skirmish --max-pauses 3"},
                                   {"skirmish_tour", "games/skirmish --scenario tour --max-pauses 1"}}) {
    for (const char* backend : {"vm", "native"}) {
      const Outcome compared =
          shell(fmt::format("spar replay {} --backend {} | diff tests/playthroughs/{}.txt -", game, backend, file));
      EXPECT_EQ(compared.status, 0) << game << "\n" << compared.out << compared.err;
    }
  }
}

}  // namespace
}  // namespace spar::testing
