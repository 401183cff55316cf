// The interface that exports and libspar share: its values, its errors and its files.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/hosting.h"
#include "support/random.h"

namespace spar::testing {
namespace {

using ::testing::HasSubstr;

class Interface : public ::testing::Test {
 protected:
  Interface() { start("{}"); }

  Json start(const std::string& params) { return hosted.ask({"start", "do", "1", "1", params, "0"}); }
  Json read(const std::string& path) { return hosted.ask({"read", path}); }
  Json saved() { return Json::parse(hosted.ask({"save"}).get<std::string>()); }
  Json everything() {
    return {read(""), read("Item"), saved(), hosted.ask({"options"}), hosted.ask({"events"}), hosted.ask({"results"})};
  }
  void expect_refusal(const Names& words, const std::string& error) {
    const Json before = everything();
    EXPECT_THAT(hosted.error_of(words), HasSubstr(error));
    EXPECT_EQ(everything(), before) << error;
  }
  std::string snapshot() {
    std::string bytes(spar_snapshot(hosted.run(), nullptr, 0), '\0');
    spar_snapshot(hosted.run(), bytes.data(), bytes.size());
    return bytes;
  }

  Hosted hosted{{kRoot / "tests/hosts/awkward"}};
};

TEST_F(Interface, GivesNamesAndTextsAsTheyAreWritten) {
  EXPECT_EQ(
      read("Item.a\"b"),
      Json::parse(R"({"id": "a\"b", "name": "\"Quoted\" */ ]] \\ ]=]", "about": "Costs {default}, or {worth} */ here",
    "default": 3, "while": 0.25, "next": "__proto__", "tags": ["int"], "worth": 6})"));
  EXPECT_EQ(read("Item.v1.2.next.about"), "역슬래시 \\ 와 \"따옴표\"");
  EXPECT_EQ(read("Item[back\\slash].name"), "?\?/");
  EXPECT_EQ(hosted.ask({"events"})[0]["text"], "*/ ]] \"quoted\" \\ ${x} </script> 한글");
  EXPECT_EQ(hosted.ask({"call", "Item.about", R"(["a\"b"])"}), "Costs 3, or 6 */ here");
}

TEST_F(Interface, TellsOfEventsOnceTheirHandlersHaveLetThemThrough) {
  hosted.ask({"language", "ko"});
  hosted.ask({"label", "break(칼, ]])"});
  const Json told = Json::parse(R"json([{"kind": "chosen", "player": "player", "label": "break(칼, ]])"},
    {"kind": "said", "text": "칼로 1번 \"*/ ]]\" 50% +12", "tone": "plain"},
    {"kind": "emitted", "name": "goto", "fields": {"who": "struct#2", "for": "칼", "share": 0.0001, "words": ["]]"], "note": "칼"}}])json");
  EXPECT_EQ(hosted.ask({"events"}), told);
  EXPECT_EQ(hosted.ask({"events"}), told);
  EXPECT_EQ(read("struct#2"), Json::parse(R"({"id": "struct#2", "this": 0, "item": "a\"b", "traits": {"static": 1}})"));
  start(R"({"return": 20})");
  std::set<Json> amounts;
  while (hosted.ask({"state"})["status"] == "choosing") {
    hosted.ask({"label", "\"pass\""});
    amounts.insert(hosted.ask({"events"}).back().value("fields", Json()));
  }
  EXPECT_EQ(amounts, (std::set<Json>{Json(), Json{{"amount", 101}}}));
}

TEST_F(Interface, LetsAListenerReadTheStateAsItWas) {
  struct Seen {
    spar_run* run;
    std::vector<int64_t> totals;
  } seen{hosted.run()};
  hosted.ask({"choose", "0"});
  const auto listener = [](void* user, const spar_event* /*event*/) {
    Seen& state = *static_cast<Seen*>(user);
    spar_read_number(state.run, "keeper.this", &state.totals.emplace_back());
    EXPECT_EQ(spar_choose(state.run, 0), SPAR_BAD_MOMENT);
  };
  EXPECT_EQ(spar_events(hosted.run(), listener, &seen), SPAR_OK);
  EXPECT_EQ(seen.totals, (std::vector<int64_t>{0, 6, 6}));
}

TEST_F(Interface, TakesParametersOfEveryTypeAndSavesThemForSparItself) {
  const Json given = Json::parse(R"({"markup": 3, "motto": "새 \"*/\" \\ \n 😀", "luck": 0.125, "return": 2, "limit": 4,
    "gifts": [{"item": "칼", "count": 3, "word": null}], "favourite": ["*/", "]]"],
    "coins": [{"side": "int", "shiny": false}, {"side": "nil", "shiny": true}],
    "weights": {"int": 1, "function": 2, "class": 3, "end": 4, "nil": 5, "*/": 6, "]]": 7, "검": 8, "Count": 9}})");
  ASSERT_EQ(start(given.dump(-1, ' ', true)), Json());
  EXPECT_EQ(saved()["parameters"], given);
  EXPECT_EQ(read("Item.칼.worth"), 36);
  EXPECT_EQ(read("purse"), given["coins"]);
  EXPECT_EQ(hosted.ask({"call", "is_tagged_so", R"(["__proto__"])"}), true);
  while (hosted.ask({"state"})["status"] == "choosing") hosted.ask({"policy", "random"});
  const TemporaryFolder folder(Files{{"saved.json", hosted.ask({"save"})}});
  const Json replayed = json_of("spar replay tests/hosts/awkward --json " + folder.path() + "/saved.json");
  for (const char* key : {"outcome", "decisions", "metrics", "result"})
    EXPECT_EQ(replayed[key], hosted.ask({"results"})[key]);
  start("{}");
  EXPECT_EQ(read("Item.칼.worth"), 24);
}

TEST_F(Interface, KeepsAMapsDefaultForAKeyThatIsLeftOutAsSparItselfDoes) {
  const std::string given =
      R"({"weights": {"nil": 7, "end": null}, "gifts": [{"item": "칼", "word": null}], "motto": ""})";
  ASSERT_EQ(start(given), Json());
  EXPECT_EQ(read("weights.nil"), 7);
  EXPECT_EQ(read("weights.end"), 1);
  EXPECT_EQ(read("weights.int"), 1);
  const TemporaryFolder folder(Files{{"given.json", given}});
  const std::string replay = folder.path() + "/replay.json";
  shell(fmt::format("spar play tests/hosts/awkward --params {}/given.json --record {} </dev/null", folder.path(),
                    replay));
  EXPECT_EQ(json_of("cat " + replay)["parameters"], saved()["parameters"]);
}

TEST_F(Interface, RefusesATextThatIsNotUtf8) {
  for (const std::string text : {"\xB0\xA1", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xEA\xB0"})
    EXPECT_EQ(spar_start(hosted.run(), "do", 1, 1, (R"({"motto": ")" + text + "\"}").c_str(), 0), SPAR_BAD_ARGUMENT);
}

TEST(HostedEntities, KeepTheirIdsWhenAnotherLeaves) {
  const TemporaryFolder folder(Files{{"kinds.csv", "id\nrat\nrat#2\n"}, {"rules.spar", R"(
table Kind from "kinds.csv" {}
entity Foe { kind: Kind; id: int; traits: int = 5 }
state foes: list<Foe, 3>
event falls(foe: Foe)
scenario main {
  for kind in [rat, rat, Kind["rat#2"]] => foes.add(spawn Foe(kind, foes.count))
  repeat 2 {
    choose player {
      kill(foe in foes) {
        emit falls(foe)
        remove foe
      }
    }
  }
  end win
})"}});
  Hosted hosted({folder.path()});
  hosted.ask({"start", "main", "1", "1", "{}", "0"});
  EXPECT_EQ(hosted.ask({"options"})[1]["label"], "kill(rat#2)");
  EXPECT_EQ(hosted.ask({"options"})[2]["label"], "kill(rat#2#1)");
  const Json second = Json::parse(R"({"id_": "Foe#2", "kind": "rat", "id": 1, "traits": 5, "traits_": {}})");
  EXPECT_EQ(hosted.ask({"read", "foes[1]"}), second);
  hosted.ask({"choose", "0"});
  EXPECT_EQ(hosted.ask({"events"})[1]["fields"]["foe"], "Foe#1");
  EXPECT_EQ(hosted.ask({"options"})[0]["arguments"]["foe"], "Foe#2");
  EXPECT_EQ(hosted.ask({"view"})["offers"][0]["arguments"][0]["subject"], "Foe#2");
  EXPECT_EQ(hosted.ask({"read", "Foe#2"}), second);
  EXPECT_EQ(hosted.ask({"read", "foes[0].id_"}), "Foe#2");
}

TEST_F(Interface, CallsPureRules) {
  EXPECT_EQ(hosted.ask({"call", "ratio", "[1]"}), 1.0 / 3);
  EXPECT_EQ(hosted.ask({"call", "ratio", R"({"b": -8, "a": 1})"}), -0.125);
  EXPECT_EQ(hosted.ask({"call", "priciest", "[]"}), Json::parse(R"(["__proto__", "칼"])"));
  EXPECT_EQ(hosted.ask({"call", "struct.doubled", R"(["keeper"])"}), 0);
  for (int i = 0; i < 30; ++i)
    EXPECT_EQ(hosted.ask({"call", "echo", Json{std::string(4000, 'x')}.dump()}), std::string(4000, 'x'));
  expect_refusal({"call", "ratio", "[1, 0]"}, "fault: awkward/rules.spar:");
  expect_refusal({"call", "ratio", "[1, 2, 3]"}, "an array of 2");
  expect_refusal({"call", "ratio", "[]"}, "`ratio` needs a value for `a`");
  expect_refusal({"call", "struct.doubled", R"(["struct#3"])"}, "the id of an entity");
}

TEST_F(Interface, RefusesBadParametersAndKeepsTheLastGame) {
  start(R"({"markup": 5, "motto": "kept", "favourite": ["nil"]})");
  hosted.ask({"choose", "3"});
  for (const auto& [params, error] : std::vector<std::pair<std::string, std::string>>{
           {R"({"markup": 0})", "`markup` cannot be `0`: it takes a whole number from 1 to"},
           {R"({"markup": 1.5})", "a whole number"},
           {R"({"markup": 1e99})", "a whole number"},
           {R"({"markup": 100})", "is worth 1200, which is too much, in Item `칼`"},
           {R"({"markup": 1, "markup": 2})", "`markup` is given twice"},
           {R"({"luck": 0.00001})", "four places at most, from 0 to 1"},
           {R"({"lukc": 1})", "no parameter is called `lukc`: there is `coins`, "},
           {R"({"favourite": ["int", "long"]})", "cannot be `long`: it takes a name from Keyword: there is `int`"},
           {R"({"gifts": [{"count": 2}]})", "`gifts` needs a value for `item`"},
           {R"({"gifts": [{"item": "칼", "colour": 2}]})", "no field is called `colour`"},
           {R"({"coins": [1, 2, 3, 4, 5, 6, 7]})", "a list of 6 items at most"},
           {R"({"motto": "\ud800"})", "must be JSON"},
           {Json{{"motto", std::string(100'000, 'x')}}.dump(), "limit: "},
           {std::string(300, '['), "must be JSON"},
           {"[]", "must be an object"}})
    expect_refusal({"start", "do", "1", "1", params, "0"}, error);
  expect_refusal({"start", "do", "-1", "1", "{}", "0"}, "`seed` must be a whole number from 0");
}

TEST_F(Interface, LeavesTheGameAsItWasAfterAnIllegalChoiceOrAFault) {
  expect_refusal({"choose", "11"}, "bad_argument: there is no option 11: they run from 0 to 10");
  expect_refusal({"label", "dance"}, "`dance` is not offered: the rules offer `break(a\"b, */)`");
  expect_refusal({"policy", "wise"}, "no policy is called `wise`: there is `random`");
  expect_refusal({"resume"}, "bad_moment: the game waits for a choice");
  expect_refusal({"read", "keeper.item.name"}, "`keeper.item` has no `name`");
  expect_refusal({"read", "purse[0]"}, "`purse` has no `[0]`");
  hosted.ask({"start", "faulty", "1", "1", R"({"markup": 1})", "0"});
  for (int i = 0; i < 500; ++i) hosted.ask({"choose", "0"});
  expect_refusal({"choose", "0"}, "fault: awkward/rules.spar:");
  hosted.ask({"label", "stop"});
  expect_refusal({"choose", "0"}, "bad_moment: the game is over");
}

TEST_F(Interface, RestoresOnlyItsOwnWholeSnapshots) {
  start(R"({"markup": 7, "motto": "then"})");
  hosted.ask({"choose", "2"});
  std::string bytes = snapshot();
  const Json then{read(""), read("Item"), saved()};
  hosted.ask({"start", "faulty", "1", "1", "{}", "0"});
  EXPECT_STREQ(spar_scenario(hosted.run()), "faulty");
  ASSERT_EQ(spar_restore(hosted.run(), bytes.data(), bytes.size()), SPAR_OK);
  EXPECT_STREQ(spar_scenario(hosted.run()), "do");
  EXPECT_EQ((Json{read(""), read("Item"), saved()}), then);
  const Hosted patched({.folder = kRoot / "tests/hosts/awkward", .settings = {"Item.칼.default=11"}});
  EXPECT_EQ(spar_restore(patched.run(), bytes.data(), bytes.size()), SPAR_BAD_SNAPSHOT);
  for (size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_EQ(spar_restore(hosted.run(), bytes.data(), at), SPAR_BAD_SNAPSHOT);
    bytes[at] ^= 1;
    EXPECT_EQ(spar_restore(hosted.run(), bytes.data(), bytes.size()), SPAR_BAD_SNAPSHOT);
    bytes[at] ^= 1;
  }
  EXPECT_EQ(snapshot(), bytes);
}

TEST_F(Interface, RefusesAReplayThatDoesNotFit) {
  hosted.ask({"choose", "0"});
  hosted.ask({"choose", "1"});
  const Json replay = saved();
  start(R"({"markup": 4})");
  for (const auto& [pointer, value, error] : std::vector<std::tuple<std::string, Json, std::string>>{
           {"/format", "other", "this is not a replay"},
           {"/version", 2, "a newer version"},
           {"/scenario", "gone", "no scenario is called `gone`"},
           {"/seed", "x", "`seed` must be"},
           {"/parameters/gone", 1, "no parameter is called `gone`"},
           {"/settings/0", "Item.칼.default=1", "the setting `Item.칼.default=1`"},
           {"/choices/1/label", "\x1b[2J", "no longer fits at choice 2: ` [2J` is not offered"},
           {"/choices/0/player", "other", "it is the turn of `player`"},
           {"/choices", 3, "no list of `choices`"},
           {"/outcome", "win", "it ended in `win`, and the game now goes on"}}) {
    Json changed = replay;
    changed[Json::json_pointer(pointer)] = value;
    EXPECT_THAT(hosted.error_of({"load", changed.dump(), "0"}), ::testing::StartsWith("bad_replay"));
    expect_refusal({"load", changed.dump(), "0"}, error);
  }
}

TEST_F(Interface, SurvivesDamagedInput) {
  start(R"({"gifts": [{"item": "칼"}], "coins": [{"side": "nil", "shiny": true}], "motto": "\u00e9\n"})");
  hosted.ask({"choose", "0"});
  const std::string replay = saved().dump(-1, ' ', true);
  const std::string marks = "\"\\[]{},:-.e0u \xE1";
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<char> damaged(replay.begin(),
                              replay.end() - (random.one_in(4) ? random.below(std::ssize(replay) - 1) : 0));
    damaged[random.below(std::ssize(damaged))] = marks[random.below(std::ssize(marks))];
    const std::string before = snapshot();
    if (spar_load(hosted.run(), damaged.data(), damaged.size(), 0) == SPAR_OK) continue;
    ++refused;
    ASSERT_EQ(snapshot(), before) << std::string_view(damaged.data(), damaged.size());
  }
  EXPECT_GT(refused, 2000);
}

TEST_F(Interface, WritesAsSnprintfDoesAndNeverHalfACharacter) {
  std::array<char, 8> text{};
  EXPECT_EQ(spar_label(hosted.run(), 4, nullptr, 0), std::ssize(std::string("break(칼, */)")));
  EXPECT_EQ(spar_label(hosted.run(), 4, text.data(), text.size()), 14);
  EXPECT_STREQ(text.data(), "break(");
}

TEST_F(Interface, ServesTheWholeTour) {
  tour(hosted);
  EXPECT_GT(hosted.script().size(), 100);
}

TEST(HostedReplays, LoadTheSampleOfVersion1AndWriteItAgain) {
  const std::string sample = read_file(kRoot / "tests/formats/replay-1.json");
  Hosted hosted({.folder = kRoot / "tests/formats/replay-1", .settings = {"Weapon.Axe.power=5"}});
  ASSERT_EQ(spar_load(hosted.run(), sample.data(), sample.size(), 0), SPAR_OK) << spar_error(hosted.run());
  EXPECT_EQ(hosted.ask({"save"}), sample);
}

TEST(HostedReplays, LoadEveryKindOfLabel) {
  const std::string sample = read_file(kRoot / "tests/formats/seed-1.json");
  Hosted hosted({.folder = kRoot / "tests/formats/seed-1"});
  ASSERT_EQ(spar_load(hosted.run(), sample.data(), sample.size(), 0), SPAR_OK) << spar_error(hosted.run());
  EXPECT_EQ(hosted.ask({"results"})["decisions"], 22);
}

TEST(HostedReplays, GoOnFromTheTerminalAndBack) {
  const TemporaryFolder folder;
  const std::string file = folder.path() + "/game.json";
  shell("printf '1\\n2\\n' | spar play games/deck --scenario fight --plain --seed 4 --record " + file);
  Hosted hosted({.folder = kRoot / "games/deck", .settings = {"Card.Strike.damage=7"}});
  ASSERT_EQ(hosted.ask({"load", Json::parse(read_file(file)).dump(), "0"}), Json());
  EXPECT_EQ(hosted.ask({"results"})["decisions"], 2);
  while (hosted.ask({"state"})["status"] == "choosing") hosted.ask({"policy", ""});
  folder.write("game.json", hosted.ask({"save"}));
  EXPECT_EQ(json_of("spar replay games/deck --json " + file)["metrics"], hosted.ask({"results"})["metrics"]);
}

TEST(HostedLimits, NameTheRulesThatGoRoundAndTheTextThatIsTooLong) {
  const TemporaryFolder folder(Files{{"rules.spar", R"(
    rule ping(n: int) -> int = pong(n) + 1
    rule pong(n: int) -> int = ping(n) + 1
    text long(n: int) = if n == 0 then "0123456789" else "{long(n - 1)}{long(n - 1)} {long(0)}"
    text many = [long(10) for i in 1..9]
    scenario main { loop => choose player { wait => pause } })"}});
  Hosted hosted({folder.path()}, {.allowance = {.decisions = 2}});
  hosted.ask({"start", "main", "1", "1", "{}", "0"});
  EXPECT_THAT(hosted.error_of({"call", "ping", "[1]"}), HasSubstr("depth limit of 100: ping → pong → ping"));
  EXPECT_THAT(hosted.ask({"call", "long", "[10]"}).get<std::string>(), ::testing::EndsWith("…"));
  EXPECT_THAT(hosted.error_of({"call", "many", "[]"}), HasSubstr("limit: the parts of one text"));
  for (int i = 0; i < 2; ++i) hosted.ask({"choose", "0"});
  EXPECT_EQ(hosted.ask({"state"})["outcome"], "unfinished");
}

}  // namespace
}  // namespace spar::testing
