// The Lua export: its interface, and programs that would pass the limits of Lua's compiler.
#include "support/lua.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "runtime/run.h"
#include "support/json.h"

namespace spar::testing {
namespace {

class Lua : public ::testing::Test {
 protected:
  void SetUp() override {
    if (kIsSanitized) GTEST_SKIP() << "the sanitizers see nothing of Lua";
  }

  // Gives the folder that it is in.
  std::string exported(const std::string& arguments) {
    const std::string folder = fmt::format("{}/{}", folder_.path(), ++exports_);
    const Outcome outcome = shell(fmt::format("spar export {} --to lua --out {}", arguments, folder));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return folder;
  }

  std::string output_of(const std::string& lua, const std::string& script, const std::string& folder) const {
    folder_.write("script.lua", script);
    const Outcome outcome = shell(fmt::format("cd {} && {} ../script.lua", folder, lua));
    EXPECT_EQ(outcome.status, 0) << lua << ": " << outcome.err;
    return outcome.out;
  }

 private:
  TemporaryFolder folder_;
  int exports_ = 0;
};

TEST_F(Lua, OffersItsInterfaceInASandbox) {
  const std::string modules = fmt::format("{}/shop.lua {}/shop.lua", exported("tests/lua/shop"),
                                          exported("tests/lua/shop --set Item.rope.price=2"));
  for (const std::string& lua : kLuas) {
    const Outcome outcome = shell(fmt::format("{} tests/lua/api.lua {}", lua, modules));
    EXPECT_EQ(outcome.status, 0) << lua << ":\n" << outcome.err;
  }
}

TEST_F(Lua, RunsTheExamples) {
  const std::string folder = exported("games/deck");
  const std::string page = read_file(kRoot / "docs/lua.md");
  const size_t start = page.find("```lua\n") + 7;
  const Json outcomes =
      sim("games/deck --scenario fight --set hero_hp=60 --set encounter=easy --policy greedy --seed 1 --runs 1 "
          "--backend vm")["outcomes"];
  const std::string outcome = outcomes["win"]["count"] == 1 ? "win" : "loss";
  for (const std::string& lua : kLuas) {
    EXPECT_THAT(output_of(lua, page.substr(start, page.find("```", start) - start), folder),
                ::testing::AnyOf("win\n", "loss\n"));
    const Outcome played = shell(fmt::format("{} examples/lua/fight.lua {}/deck.lua", lua, folder));
    EXPECT_THAT(played.out, ::testing::EndsWith(fmt::format(" HP left.\nLoaded again: {}\n", outcome))) << played.err;
  }
}

TEST_F(Lua, LoadsAndWritesTheStoredReplay) {
  const std::string folder = exported("tests/formats/replay-1 --set Weapon.Axe.power=5");
  const std::filesystem::path replay = kRoot / "tests/formats/replay-1.json";
  const std::string script =
      fmt::format("io.write(dofile('replay-1.lua').load(io.open('{}'):read('*a')):save())", replay.string());
  for (const std::string& lua : kLuas) EXPECT_EQ(output_of(lua, script, folder), read_file(replay)) << lua;
}

TEST_F(Lua, LoadsEveryKindOfLabel) {
  const std::string folder = exported("tests/formats/seed-1");
  const std::string script =
      fmt::format("io.write(dofile('seed-1.lua').load(io.open('{}'):read('*a')):results().decisions)",
                  (kRoot / "tests/formats/seed-1.json").string());
  for (const std::string& lua : kLuas) EXPECT_EQ(output_of(lua, script, folder), "22") << lua;
}

TEST_F(Lua, ShowsOffersOnlyToThePlayerWhoIsToChoose) {
  const std::string folder = exported("games/creatures");
  const std::string script =
      "local run = dofile('creatures.lua').start()\n"
      "io.write(#run:view('left').offers - run:option_count(), ' ', #run:view('right').offers)";
  for (const std::string& lua : kLuas) EXPECT_EQ(output_of(lua, script, folder), "0 0") << lua;
}

// The log, the tallies and the block, of a run in which the host takes each option in turn.
Names trace_of(const runtime::Image& image, const runtime::Backend& backend) {
  runtime::Run run(image, backend, 7);
  run.start(1);
  for (int turn = 0; run.status() == runtime::Status::Choosing; ++turn) run.apply(turn % run.option_count());
  EXPECT_EQ(run.status(), runtime::Status::Over) << run.fault().message;
  Names lines;
  for (const runtime::Event& event : run.take_events()) lines.push_back(event.subject + event.text);
  for (const int64_t tally : run.tallies()) lines.push_back(std::to_string(tally));
  for (const int32_t word : run.block()) lines.push_back(std::to_string(word));
  return lines;
}

void expect_alike_on_lua(const std::string& rules) {
  for (const bool optimise : {true, false}) {
    const Built built(rules, {.seats = {lower::kHostSeat}, .tallies = true, .log = true, .optimise = optimise});
    const runtime::Image& image = built.engine->image();
    const Names expected = trace_of(image, built.engine->backend());
    for (const std::string& lua : kLuas) EXPECT_EQ(trace_of(image, *on_lua(lua)(image)), expected) << lua;
  }
}

// `form` for each number from 1 to `count`.
std::string numbered(int count, const std::string& form, std::string_view separator = "\n") {
  Names parts(count);
  for (int i = 0; i < count; ++i) parts[i] = fmt::format(fmt::runtime(form), i + 1);
  return join(parts, separator);
}

TEST_F(Lua, RunsARuleTooLongToJumpOver) {
  expect_alike_on_lua(fmt::format(R"(
    state total: int
    rule long(n: int) -> int {{
      for pass in 1..4 {{
        {0}
        if pass == 1 => continue
        choose player {{ go => total += 1; stay => total += 2 }}
        if total mod 3 == n => return pass
        {0}
        if pass == 3 => break
      }}
      return 0
    }}
    scenario s {{ for n in 0..3 {{ let got = long(n); total += got }}; end win }})",
                                  numbered(1500, "total = (total * 7 + pass * {}) mod 10007")));
}

TEST_F(Lua, RunsDeeplyNestedRules) {
  expect_alike_on_lua(fmt::format(R"(
    state total: int
    scenario s {{
      repeat 3 {{
        {}
        choose player {{ go => break; stay => total += 5 }}
        {}
      }}
      end win
    }})",
                                  numbered(60, "total += {}; if total > 0 {{"), numbered(60, "total += {} }}")));
}

TEST_F(Lua, RunsRulesWithMoreValuesThanLuaHasLocals) {
  expect_alike_on_lua(fmt::format(R"(
    state total: int
    rule weigh(depth: int, {}) -> int = if depth == 0 then {} else weigh(depth - 1, {}) - a1
    scenario s {{
      {}
      total = weigh(2, {})
      total += {}
      end win
    }})",
                                  numbered(40, "a{}: int", ", "), numbered(40, "a{0} * {0}", " + "),
                                  numbered(40, "a{0} + {0}", ", "), numbered(260, "let v{0} = between(1, {0} + 1)"),
                                  numbered(40, "v{}", ", "), numbered(260, "v{}", "\ntotal += ")));
}

// Three words in ten are redrawn for the first roll, and the chances are near the limits of a double.
TEST_F(Lua, RollsAsCDoesAtTheExtremes) {
  expect_alike_on_lua(R"(
    param big: int = 2147483647
    state rolled, hits, rest: int
    scenario s {
      repeat 300 {
        rolled = between(1, 1500000000)
        rolled = between(-big, -1)
        if chance(big * 2097151 / (big * 4194303 + 1)) => hits += 1
        if chance(1 / (big * 4194303)) or chance(rest mod 3 / 2) => hits += 1000
        rest = (rolled * 4194303 mod (big * 4194301)) mod 1000003
      }
      end win
    })");
}

}  // namespace
}  // namespace spar::testing
