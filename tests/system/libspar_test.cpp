// libspar's games and batches, against what the commands give.
#include <spar.h>

#include <thread>

#include "support/in_folder.h"

namespace spar::testing {
namespace {

using ::testing::HasSubstr;

struct Reply {
  int32_t result = 0;
  Json json;
  std::string text;
};

template <class... Parameters, class... Arguments>
Reply reply_of(int32_t (*function)(Parameters...), Arguments... arguments) {
  spar_report* report = nullptr;
  const int32_t result = function(arguments..., &report);
  Reply reply{result, Json::parse(spar_report_json(report)), spar_report_text(report)};
  spar_report_free(report);
  return reply;
}

Json without_timing(Json report) {
  report.erase("seconds");
  return report;
}

class Libspar : public InFolder {
 protected:
  Libspar() { copy("games/blank", "game"); }
  ~Libspar() override { spar_close(game_); }

  std::string path(const std::string& name) const { return lines_of(output("pwd"))[0] + "/" + name; }
  spar_game* game() const { return game_; }

  Reply open(const Json& options = Json::object()) {
    spar_close(game_);
    return reply_of(spar_open, path("game").c_str(), options.dump().c_str(), &game_);
  }

  std::string digest() const {
    return reply_of(spar_sim, game_, R"({"runs": 300, "backend": "vm"})", nullptr).json.at("digest");
  }

 private:
  spar_game* game_ = nullptr;
};

TEST_F(Libspar, GivesWhatTheCommandsGive) {
  write("mod/moves.csv", "id,damage,accuracy\njab,3,100%\nswing,9,50%\n");
  ASSERT_EQ(open({{"overlays", {path("mod")}}, {"settings", {"hero_hp=12"}}, {"backend", "vm"}}).result, SPAR_OK);
  const auto expect_same = [&](auto function, const char* request, const std::string& command, const char* flags) {
    const Reply reply = reply_of(function, game(), request, nullptr);
    const std::string line =
        fmt::format("spar {} $PWD/game --overlay $PWD/mod --set hero_hp=12 --backend vm {}", command, flags);
    EXPECT_EQ(reply.result, SPAR_OK) << request;
    EXPECT_EQ(without_timing(reply.json), without_timing(report(line))) << request;
    EXPECT_EQ(lines_of(reply.text).back(), lines_of(output(line)).back()) << request;
  };
  expect_same(
      spar_sim, R"({"runs": 1e3, "seed": 7, "policies": ["random"], "coverage": true, "survival": "turns",
                            "max_decisions": 4, "threads": 1, "settings": ["foe_hp=9"], "scenario": null})",
      "sim",
      "--runs 1000 --seed 7 --policy random --coverage --survival turns --max-decisions 4 --threads 1 --set foe_hp=9");
  expect_same(spar_sim, R"({"precision": 0.02})", "sim", "--precision 2%");
  expect_same(spar_solve, nullptr, "solve", "");
  expect_same(spar_sweep, R"({"vary": ["foe_hp=10..12"], "runs": 200, "metric": "turns"})", "sweep",
              "--vary foe_hp=10..12 --runs 200 --metric turns");
}

TEST_F(Libspar, MergesItsShardsWithTheCommands) {
  open();
  const std::string ours =
      reply_of(spar_sim, game(), R"({"runs": 300, "shard": {"index": 2, "count": 2}})", nullptr).json.dump();
  const std::string theirs = output("spar sim game --runs 300 --shard 1/2 --json");
  const std::array shards{ours.c_str(), theirs.c_str(), "{"};
  EXPECT_EQ(reply_of(spar_merge, shards.data(), 2).json.at("digest"), digest());
  EXPECT_EQ(reply_of(spar_merge, shards.data(), 1).result, SPAR_BAD_SHARD);
  EXPECT_THAT(reply_of(spar_merge, shards.data(), 3).text, HasSubstr("shards[2] is not JSON"));
  EXPECT_EQ(reply_of(spar_merge, shards.data(), 0).result, SPAR_BAD_ARGUMENT);
}

TEST_F(Libspar, KeepsItsRulesUntilAReloadSucceeds) {
  open();
  const std::string before = digest();
  write("game/moves.csv", "id,damage,accuracy\njab,3,100%\nswing,9,50%\n");
  write("game/more.spar", "rule idle() = nothing\n");
  EXPECT_EQ(digest(), before);
  const Reply failed = reply_of(spar_reload, game());
  EXPECT_EQ(failed.result, SPAR_BAD_GAME);
  EXPECT_EQ(failed.json, report("spar check $PWD/game", 1));
  EXPECT_EQ(digest(), before);

  write("game/more.spar", "rule idle() = 1\n");
  const Reply mended = reply_of(spar_reload, game());
  EXPECT_EQ(mended.result, SPAR_OK);
  EXPECT_THAT(mended.text, HasSubstr("warning"));
  EXPECT_EQ(mended.json, report("spar check $PWD/game"));
  EXPECT_EQ(report("spar sim game --runs 300").at("digest"), digest());
  EXPECT_NE(digest(), before);
}

TEST_F(Libspar, ARunOutlivesItsRulesAndItsGame) {
  open();
  spar_run* const old = spar_run_new(game());
  write("game/moves.csv", "id,damage,accuracy\njab,5,100%\nswing,9,50%\n");
  ASSERT_EQ(spar_reload(game(), nullptr), SPAR_OK);
  spar_run* const fresh = spar_run_new(game());
  EXPECT_EQ(reply_of(spar_about, game()).json.at("scenarios").at("fight").at("most_options"), 2);
  open();
  for (const auto& [run, expected] : {std::pair(old, 22), std::pair(fresh, 19)}) {
    int64_t hp = 0;
    EXPECT_EQ(spar_start(run, nullptr, 1, 1, nullptr, 0), SPAR_OK);
    EXPECT_EQ(spar_choose_label(run, "use(jab)"), 0);
    EXPECT_EQ(spar_read_number(run, "foe.hp", &hp), SPAR_OK);
    EXPECT_EQ(hp, expected);
    spar_run_free(run);
  }
  EXPECT_EQ(spar_run_new(nullptr), nullptr);
  spar_run_free(nullptr);
}

TEST_F(Libspar, APackOfVersionOneOpens) {
  Json pack = Json::parse(read_file(kRoot / "tests/formats/pack-1/pack.json"));
  pack["later"] = true;
  spar_game* stored = nullptr;
  ASSERT_EQ(reply_of(spar_open, "game", pack.dump().c_str(), &stored).result, SPAR_OK);
  EXPECT_EQ(reply_of(spar_sim, stored, R"({"runs": 300})", nullptr).json.at("digest"),
            json_of("spar sim tests/formats/lab-1/game --set power=3 --runs 300 --json").at("digest"));
  spar_close(stored);
  pack["version"] = 2;
  EXPECT_THAT(open(pack).text, HasSubstr("from a newer Spar"));
}

TEST_F(Libspar, APackOpensWithoutItsFolder) {
  write("game/mod/moves.csv", "id,damage,accuracy\njab,3,100%\nswing,9,50%\n");
  write("game/mod/more.spar", "metric spare\n");
  open({{"overlays", {path("game/./mod/")}}, {"settings", {"foe_hp=30"}}, {"max_decisions", 6}});
  const std::string before = digest();
  const Json pack = reply_of(spar_pack, game()).json;
  run("rm -r game");
  ASSERT_EQ(open(pack).result, SPAR_OK);
  EXPECT_EQ(digest(), before);
  EXPECT_EQ(reply_of(spar_reload, game()).result, SPAR_BAD_MOMENT);

  write("game/moves.csv", "id,damage,accuracy\nswing,9,50%\n");
  const Reply partial = open({{"files", {{path("game/rules.spar"), read_file(kRoot / "games/blank/rules.spar")}}}});
  EXPECT_THAT(partial.text, HasSubstr("there is no file `moves.csv`"));
  EXPECT_EQ(game(), nullptr);
}

TEST_F(Libspar, ParametersOutrankWhatItWasOpenedWith) {
  open({{"settings", {"hero_hp=5", "foe_hp=9"}}});
  EXPECT_EQ(reply_of(spar_sim, game(), R"({"runs": 300, "params": {"hero_hp": 8}})", nullptr).json.at("digest"),
            report("spar sim game --runs 300 --set hero_hp=8 --set foe_hp=9").at("digest"));
}

TEST_F(Libspar, RefusesBadRequests) {
  open();
  for (const auto& [request, words] : Files{{"{", "not JSON"},
                                            {std::string(100'000, '['), "not JSON"},
                                            {"[]", "not a JSON object"},
                                            {R"({"rusn": 1})", "did you mean `runs`"},
                                            {R"({"vary": []})", "no option `vary`"},
                                            {R"({"runs": 1.5})", "`runs` takes a whole number"},
                                            {R"({"seed": 9007199254740993})", "`seed` takes"},
                                            {R"({"policies": "random"})", "a list of texts"},
                                            {R"({"policies": ["rondom"]})", "did you mean `random`"},
                                            {R"({"backend": "jit"})", "\"native\""},
                                            {R"({"params": {"hero_hp": 0}})", "<params>:1"},
                                            {R"({"shard": {"index": 3, "count": 2}})", "from 1 to 2"},
                                            {R"({"shard": {"index": 1, "count": 2}, "coverage": true})", "coverage"}}) {
    const Reply reply = reply_of(spar_sim, game(), request.c_str(), nullptr);
    EXPECT_EQ(reply.result, SPAR_BAD_ARGUMENT) << words;
    EXPECT_THAT(reply.text, HasSubstr(words));
    EXPECT_EQ(reply.json.at("diagnostics").size(), 1) << words;
  }
  EXPECT_THAT(reply_of(spar_sim, nullptr, nullptr, nullptr).text, HasSubstr("`game` is null"));
  EXPECT_EQ(spar_open(nullptr, nullptr, nullptr, nullptr), SPAR_BAD_ARGUMENT);
  EXPECT_EQ(spar_sim(game(), R"({"runs": 1})", nullptr, nullptr), SPAR_OK);
}

TEST_F(Libspar, ReportsFaults) {
  write("game/more.spar", "scenario risky(n: int = 3) { hero.hp = floor(6 / between(0, n))\n end win }\n");
  open({{"scenario", "risky"}, {"backend", "vm"}});
  const Reply fault = reply_of(spar_sim, game(), nullptr, nullptr);
  EXPECT_EQ(fault.result, SPAR_FAULT);
  EXPECT_EQ(fault.json, report("spar sim $PWD/game --scenario risky", 1));
  const Reply sweep = reply_of(spar_sweep, game(), R"({"vary": ["n=1,2"]})", nullptr);
  EXPECT_EQ(sweep.result, SPAR_INCOMPLETE);
  EXPECT_THAT(sweep.json.at("points")[1].at("error").get<std::string>(), HasSubstr("faults"));
}

TEST_F(Libspar, AnotherThreadCanReloadAndCancel) {
  open({{"backend", "vm"}});
  const std::string before = digest();
  spar_job* const job = spar_job_new();
  Reply endless;
  std::jthread player([&] { endless = reply_of(spar_sim, game(), R"({"runs": 1e12, "threads": 1})", job); });
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(spar_reload(game(), nullptr), SPAR_OK);
    EXPECT_EQ(digest(), before);
  }
  spar_job_cancel(job);
  player.join();
  EXPECT_EQ(endless.result, SPAR_INCOMPLETE);
  EXPECT_EQ(endless.json.at("interrupted"), true);

  EXPECT_EQ(reply_of(spar_sweep, game(), R"({"vary": ["foe_hp=1..9"]})", job).json.at("interrupted"), true);
  EXPECT_EQ(reply_of(spar_solve, game(), nullptr, job).json.at("stopped_by"), "interrupted");
  EXPECT_EQ(reply_of(spar_sim, game(), R"({"policies": ["optimal"]})", job).result, SPAR_CANCELLED);
  spar_job_free(job);
}

}  // namespace
}  // namespace spar::testing
