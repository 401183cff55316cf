// `--shard` and `spar merge`, and the kept samples of the files that the lab stores.
#include "support/with_dice.h"

namespace spar::testing {
namespace {

class Shards : public WithDice {
 protected:
  // Into 1.json and so on.
  void split(const std::string& command, int count) const {
    for (int index = 1; index <= count; ++index)
      output(fmt::format("{0} --shard {1}/{2} --threads {1} --json >{1}.json", command, index, count));
  }

  // Less what may differ between two runs of one job.
  static Json figures_of(Json report) {
    for (const char* field : {"seconds", "threads", "backend", "native_runs"}) report.erase(field);
    if (report.contains("reports")) {
      for (Json& each : report["reports"]) each = figures_of(each);
    }
    return report;
  }

  void expect_whole(const std::string& command, int count) const {
    split(command, count);
    EXPECT_EQ(figures_of(report("spar merge $(ls -r [0-9].json)")), figures_of(report(command))) << command;
    output("rm [0-9].json");
  }
};

TEST_F(Shards, OfASimulationGiveItsWholeReport) {
  expect_whole("spar sim dice --runs 10001 --seed 5 --set bonus=3 --survival total", 3);
  expect_whole("spar sim dice --runs 2", 5);
  expect_whole("spar sim dice --runs 500 --policy steady,wild,mcts:10 --backend vm", 2);
  copy("games/deck", "deck");
  expect_whole("spar sim deck --runs 1000 --max-decisions 25 --backend vm", 4);
}

TEST_F(Shards, KeepMetricsThatTakeVeryManyValues) {
  write("wide/rules.spar",
        "metric big\nmetric small: decimal\nscenario s {\n let a = between(-1000000000, 1000000000)\n"
        "let b = between(1, 9999)\n track big = a\n track small = b * 0.0001\n end win }");
  expect_whole("spar sim wide --runs 50000", 3);
}

TEST_F(Shards, OfASweepGiveItsWholeReport) {
  const std::string command = "spar sweep dice --vary extra --vary aim=0.1..0.3 --metric 'average[d20]' --runs 500";
  expect_whole(command, 4);
  expect_whole("spar sweep dice --vary bonus=1,2 --precision 2%", 3);
  split(command, 2);
  EXPECT_EQ(output("spar merge 1.json 2.json --csv"), output(command + " --csv"));
}

TEST_F(Shards, AreRefusedIfMissingRepeatedOrMismatched) {
  for (const std::string command : {"spar sim dice --runs 300", "spar sweep dice --vary bonus=1..5 --runs 300"}) {
    split(command, 3);
    expect_error("spar merge 1.json 3.json", 1, "1 shard is missing: `2/3`");
    expect_error("cp 2.json again.json; spar merge [123].json again.json", 1, "2/3 is given twice");
    const auto differs = [&](const std::string& other, const std::string& words) {
      expect_error(other + " --json >other.json; spar merge 1.json 2.json other.json", 1, words);
    };
    differs(command + " --shard 3/3 --seed 2", "seed");
    differs(command + "0 --shard 3/3", "runs");
    differs(command + " --shard 3/3 --set need=2", "not shards of one job");
    differs(command + " --shard 3/3 --policy wild", "not shards of one job");
    differs(command + " --shard 3/4", "number of shards");
    differs("sed -i 's/-= 20%/-= 21%/' dice/rules.spar;" + command + " --shard 3/3", "not shards of one job");
    differs("sed -i 's/-= 21%/-= 20%/' dice/rules.spar;" + command, "is not a shard");
  }
}

TEST_F(Shards, MayComeFromCopiesOfTheGameInOtherPlaces) {
  output("mkdir far; cp -r dice far/copy; sed -i 's/$/\\r/' far/copy/*");
  output("spar sim dice --runs 99 --shard 1/2 --json >1.json; spar sim far/copy --runs 99 --shard 2/2 --json >2.json");
  EXPECT_EQ(report("spar merge 1.json 2.json")["digest"], report("spar sim dice --runs 99")["digest"]);
}

TEST_F(Shards, TellFilesOfOneNameApart) {
  write("two/rules.spar",
        "table A from \"a/t.csv\" { n: int }\ntable B from \"b/t.csv\" { n: int }\n"
        "scenario s { end if A.x.n > B.x.n then win else loss }");
  write("two/a/t.csv", "id,n\nx,1\n");
  write("two/b/t.csv", "id,n\nx,2\n");
  output("spar sim two --runs 9 --shard 1/2 --json >1.json; (cd two; mv a c; mv b a; mv c b)");
  output("spar sim two --runs 9 --shard 2/2 --json >2.json");
  expect_error("spar merge 1.json 2.json", 1, "the game's files differ");
}

TEST_F(Shards, OfASweepAreRefusedIfAFigureLeavesItsInterval) {
  split("spar sweep dice --vary bonus=1..2 --runs 100", 2);
  Json shard = json("2.json");
  shard["points"][0]["figures"]["win"]["value"] = 0.99;
  write("2.json", shard.dump());
  expect_error("spar merge 1.json 2.json", 1, "outside its interval");
}

TEST_F(Shards, AreRefusedIfDamaged) {
  split("spar sim dice --runs 300", 2);
  const auto refuses = [&](const std::string& pointer, const Json& value, const std::string& words) {
    Json shard = json("2.json");
    shard[Json::json_pointer(pointer)] = value;
    write("bad.json", shard.dump());
    expect_error("spar merge 1.json bad.json", 1, words);
  };
  refuses("/version", 2, "use a newer Spar");
  refuses("/shard/index", 3, "is damaged");
  refuses("/shard/batches", "none", "is damaged");
  refuses("/shard/batches/0/totals/outcomes/0/count", 1, "do not add up");
  refuses("/shard/batches/0/totals/run_hashes", "0000000000000000", "do not give its digest");
  expect_error("head -c 500 2.json >bad.json; spar merge 1.json bad.json", 1, "cut short");
  expect_error("spar merge 1.json none.json", 2, "there is no file");
}

TEST_F(Shards, AreNumberedFromOne) {
  for (const std::string shard : {"0/2", "3/2", "1", "1/0", "a/b", "1/100001"})
    expect_error("spar sim dice --json --shard " + shard, 2, "I from 1 to N");
  expect_error("spar sim dice --json --shard 1/2 --precision 1%", 2, "--precision");
}

}  // namespace
}  // namespace spar::testing
