// The choice of back end, and the cache of compiled games.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/json.h"

namespace spar::testing {
namespace {

using ::testing::HasSubstr;

class Native : public ::testing::Test {
 protected:
  // `compiler` is the body of a shell script that stands in for cc.
  std::string with(const std::string& compiler, const std::string& arguments) const {
    home_.write("cc", "#!/bin/sh\n" + compiler + "\n");
    return fmt::format("chmod +x {0}/cc; SPAR_CACHE_DIR={0}/cache SPAR_CC={0}/cc spar sim games/gauntlet --json {1}",
                       home_.path(), arguments);
  }
  Outcome in_home(const std::string& command) const { return shell("cd " + home_.path() + " && " + command); }

  static constexpr const char* kReal = "exec cc \"$@\"";
  static constexpr const char* kBroken = "echo out of order; exit 1";

 private:
  TemporaryFolder home_;
};

TEST_F(Native, IsCachedPrivatelyAndReusedForOtherValues) {
  EXPECT_EQ(json_of(with(kReal, "--runs 10 --backend native"))["backend"], "native");
  EXPECT_EQ(in_home("stat -c %a cache; ls cache | wc -l").out, "700\n1\n");
  EXPECT_EQ(json_of(with(kBroken, "--runs 10 --set Reward.hp.low=1"))["native_runs"], 10);
}

TEST_F(Native, TakesOverFromTheVmBetweenRuns) {
  // A slow compiler, and more runs each time until they outlast it.
  Json report;
  for (int64_t runs = 100'000; report["backend"] != "native" && runs < 1'000'000'000; runs *= 3) {
    in_home("rm -rf cache");
    report = json_of(with(fmt::format("sleep 0.2; {}", kReal), fmt::format("--runs {}", runs)));
  }
  EXPECT_GT(report["native_runs"], 0);
  EXPECT_LT(report["native_runs"], report["runs"]);
  EXPECT_EQ(json_of(with(kBroken, fmt::format("--runs {}", report["runs"].get<int64_t>())))["digest"],
            report["digest"]);
}

TEST_F(Native, IsNotWaitedForAndLeavesNothingBehind) {
  EXPECT_EQ(json_of(with("sleep 1000", "--runs 10"))["backend"], "vm");
  EXPECT_EQ(in_home("ls -A cache").out, "");
}

TEST_F(Native, ThatCannotBeHadIsAnErrorOnlyIfAskedFor) {
  const Outcome asked = shell(with(kBroken, "--backend native"));
  EXPECT_EQ(asked.status, 1);
  EXPECT_THAT(asked.err, HasSubstr("out of order"));
  EXPECT_EQ(json_of(with(kBroken, "--runs 1000"))["backend"], "vm");
  const Outcome without = shell("SPAR_CC=no-such-compiler spar sim games/gauntlet --scenario duel --runs 10");
  EXPECT_EQ(without.status, 0);
  EXPECT_EQ(without.err, "");
}

TEST_F(Native, ThatIsDamagedIsCompiledAgain) {
  const Json digest = json_of(with(kReal, "--runs 10 --backend native"))["digest"];
  in_home("truncate -s 5000 cache/*.so");
  EXPECT_EQ(json_of(with(kBroken, "--runs 10"))["backend"], "vm");
  EXPECT_EQ(json_of(with(kReal, "--runs 10 --backend native"))["digest"], digest);
  EXPECT_EQ(json_of(with(kBroken, "--runs 10"))["backend"], "native");
}

TEST_F(Native, IsNotLoadedFromAFolderThatOthersCanWrite) {
  json_of(with(kReal, "--runs 10 --backend native"));
  in_home("chmod 777 cache");
  EXPECT_EQ(json_of(with(kBroken, "--runs 10"))["backend"], "vm");
  EXPECT_EQ(json_of(with(kReal, "--runs 10 --backend native"))["backend"], "native");
}

TEST_F(Native, IsPlainC99ThatGivesTheSameResults) {
  const std::string strict =
      R"(for a; do [ "$a" = -w ] || set -- "$@" "$a"; shift; done; exec cc "$@" -DSPAR_PORTABLE -pedantic-errors)";
  for (const char* game : {"games/gauntlet", "games/deck"}) {
    std::string command = with(strict, "--runs 2000 --backend native");
    command.replace(command.find("games/gauntlet"), std::string_view("games/gauntlet").size(), game);
    EXPECT_EQ(json_of(command)["digest"], sim(fmt::format("{} --runs 2000 --backend vm", game))["digest"]);
  }
}

}  // namespace
}  // namespace spar::testing
