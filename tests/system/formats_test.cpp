// What earlier releases stored, and what they promised of a seed.
#include <regex>
#include <set>

#include "support/in_folder.h"

namespace spar::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class StoredSamples : public InFolder {
 protected:
  StoredSamples() { copy("tests/formats/lab-1", "."); }
};

TEST_F(StoredSamples, ShardsOfVersionOneMerge) {
  const Json simulated = report("spar merge sim-1.json sim-2.json");
  EXPECT_EQ(simulated["runs"], 101);
  const Json whole = report("spar sim game --runs 101");
  for (const char* field : {"digest", "outcomes", "metrics", "keyed", "ratios", "options"})
    EXPECT_EQ(simulated[field], whole[field]) << field;
  EXPECT_EQ(report("spar merge sweep-1.json sweep-2.json")["points"],
            report("spar sweep game --vary power=1..3 --runs 100")["points"]);
}

TEST_F(StoredSamples, AShardOfVersionOneMergesWithOneOfToday) {
  output("spar sim game --runs 101 --shard 2/2 --json >new.json");
  EXPECT_EQ(report("spar merge sim-1.json new.json")["digest"], report("spar sim game --runs 101")["digest"]);
}

TEST_F(StoredSamples, ASweepGoesOnFromProgressOfVersionOne) {
  const std::string command = "spar sweep game --vary power=1..3 --runs 100 --json";
  const Outcome resumed = run(command + " --progress progress.jsonl");
  EXPECT_THAT(resumed.err, HasSubstr("from 2 points"));
  EXPECT_EQ(Json::parse(resumed.out)["points"], Json::parse(output(command))["points"]);
}

TEST_F(StoredSamples, AShardThatAShellSavedAsUtf16Merges) {
  output("iconv -f UTF-8 -t UTF-16 sim-2.json >wide.json");
  EXPECT_EQ(report("spar merge sim-1.json wide.json")["runs"], 101);
}

TEST_F(StoredSamples, ProgressOfALaterVersionIsRefusedAndKept) {
  output(R"(sed -i '1s/"version":1/"version":2/' progress.jsonl)");
  const std::string before = text("progress.jsonl");
  expect_error("spar sweep game --vary power=1..3 --runs 100 --progress progress.jsonl", 2, "from a newer Spar");
  EXPECT_EQ(text("progress.jsonl"), before);
}

TEST_F(StoredSamples, ShardsOfAnotherEditionOfTheBotsDoNotMerge) {
  output("for i in 1 2; do spar sim game --policy mcts:5 --runs 4 --shard $i/2 --json >$i.json; done");
  EXPECT_EQ(report("spar merge 1.json 2.json")["runs"], 4);
  Json later = json("2.json");
  later["shard"]["terms"].at("bots") = "later";
  write("2.json", later.dump());
  expect_error("spar merge 1.json 2.json", 1, "they differ in bots");
}

TEST_F(StoredSamples, AFileOfTheFirstReleasesExportIsWrittenOver) {
  write("out/game.lua", "-- Made by `spar export`. To change it, change the rules and export again.\n");
  output("spar export game --to lua --out out");
  EXPECT_THAT(text("out/game.lua"), HasSubstr("function"));
}

// A game's own name that meets one of these gets a `_`. So an addition must give way to the game instead.
TEST_F(StoredSamples, TheCInterfaceTakesNoMoreNamesFromAGame) {
  const std::string header = read_file(kRoot / "src/ship/c/interface.h");
  const std::regex name(R"(\b(?:game|GAME)_(\w+))");
  std::set<std::string> names;
  for (std::sregex_iterator each(header.begin(), header.end(), name); each != std::sregex_iterator(); ++each)
    names.insert((*each)[1]);
  EXPECT_EQ(
      join({names.begin(), names.end()}, " "),
      "API BAD_ARGUMENT BAD_MOMENT BAD_REPLAY BAD_SNAPSHOT CHOOSING CHOSEN EMITTED FAULT INTERFACE_H LIMIT OK OVER "
      "PAUSED SAID STOP_AT_PAUSES UNSTARTED call_json choose choose_by choose_label error event events events_json "
      "label list_at load option_count options_json outcome player player_name position read_json read_number restore "
      "results_json resume row_words run save scenario set_language snapshot start status text_at view_json");
}

class StoredSeed : public InFolder {
 protected:
  StoredSeed() {
    copy("tests/formats/seed-1", "game");
    copy("tests/formats/seed-1.json", "left.json");
  }
};

TEST_F(StoredSeed, EveryKindOfRollGivesWhatItDid) {
  const Json merged = report("spar merge game/shard-1.json game/shard-2.json")["reports"];
  for (const std::string backend : {"vm", "native"}) {
    const Json today = report("spar sim game --runs 1000 --policy random,keen --survival rounds --backend " + backend);
    ASSERT_EQ(today["reports"].size(), 2);
    for (size_t policy = 0; policy < 2; ++policy) {
      for (const char* field : {"digest", "outcomes", "metrics", "options"})
        EXPECT_EQ(today["reports"][policy].at(field), merged[policy].at(field)) << backend << " " << field;
    }
  }
}

TEST_F(StoredSeed, EveryKindOfLabelStillFits) {
  EXPECT_THAT(output("spar replay game left.json --log"), AllOf(HasSubstr("630013"), HasSubstr("after 22 decisions")));
}

}  // namespace
}  // namespace spar::testing
