// The limits on the size of rules, on errors, and on what commands are asked: just within, just past and far past.
#include <gmock/gmock.h>

#include <cstring>

#include "base/limits.h"
#include "support/generated.h"
#include "support/json.h"

namespace spar::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// The errors of `spar test`, which is all that it prints there.
std::string refusal_of(const Files& game) {
  const Outcome outcome = capped("test", game);
  EXPECT_EQ(outcome.status, outcome.err.empty() ? 0 : 1) << outcome.err.substr(0, 1000);
  return outcome.err;
}

std::string refusal_of(const std::string& rules) { return refusal_of(Files{{"rules.spar", rules}}); }

std::string enum_of(int members) { return "enum E {" + numbered(" e{0}\n", members) + "}\n"; }

TEST(RuleLimits, OnTokensHoldForAFileAndForACell) {
  constexpr int kAroundMembers = 4;
  EXPECT_EQ(refusal_of(enum_of(limits::kTokens - kAroundMembers)), "");
  EXPECT_THAT(refusal_of(enum_of(limits::kTokens - kAroundMembers + 1)), HasSubstr("limit of 250,000 tokens"));
  const std::string brackets(60'000'000, '(');  // NOLINT(bugprone-string-constructor)
  EXPECT_THAT(refusal_of(brackets), AllOf(HasSubstr("limit of 250,000 tokens"), Not(HasSubstr("errors"))));
  const auto game = [](int tokens) {
    return Files{{"rules.spar", "table T from \"t.csv\" { f: rule() }"}, {"t.csv", "f\n" + std::string(tokens, ';')}};
  };
  EXPECT_EQ(refusal_of(game(limits::kTokens)), "");
  EXPECT_THAT(refusal_of(game(limits::kTokens + 1)), HasSubstr("limit of 250,000 tokens"));
}

TEST(RuleLimits, OnTokensLeaveOutTheEndsOfLines) {
  EXPECT_EQ(refusal_of("test \"t\" { expect (1" + numbered("\r\n", 2 * limits::kTokens) + "== 1) }"), "");
}

TEST(RuleLimits, OnTokensCountWhatSeveralNamesShare) {
  for (const std::string kind : {"metric", "state"}) {
    const auto game = [&](int names) {
      return fmt::format("{} m{} = sum([{}])", kind, numbered(", m{0}", names), numbered("1, ", 1000));
    };
    EXPECT_EQ(refusal_of(game(100)), "") << kind;
    EXPECT_THAT(refusal_of(game(9000)), HasSubstr("limit of 250,000 tokens")) << kind;
  }
}

TEST(RuleLimits, OnTheLengthOfATokenHold) {
  for (const auto& [before, quote, letter] :
       {std::tuple("enum E { ", "", 'a'), {"enum E { ", "`", 'a'}, {"test \"t\" { let x = ", "\"", 'a'}}) {
    const auto game = [&](size_t bytes) {
      return fmt::format("{0}{1}{2}{1} }}", before, quote, std::string(bytes - (2 * std::strlen(quote)), letter));
    };
    EXPECT_EQ(refusal_of(game(limits::kTokenBytes)), "") << quote;
    EXPECT_THAT(refusal_of(game(limits::kTokenBytes + 1)), HasSubstr("limit of 100,000 bytes")) << quote;
  }
  EXPECT_THAT(refusal_of(std::string(limits::kTokenBytes + 1, '1')), HasSubstr("limit of 100,000 bytes"));
}

TEST(RuleLimits, OnNestingHoldForChainsThatStartWithChains) {
  const auto game = [](int chains) {
    return "rule f(n: int) = " + std::string(chains, '(') + "n" + numbered(numbered(" + n", 66) + ")", chains);
  };
  EXPECT_EQ(refusal_of(game(3)), "");
  EXPECT_THAT(refusal_of(game(4)), HasSubstr("nesting limit of 200"));
  EXPECT_THAT(refusal_of(game(100)), HasSubstr("nesting limit of 200"));
}

TEST(RuleLimits, OnHowManyThingsAreDeclaredHold) {
  const std::vector<std::tuple<std::string, std::string, std::string, int, std::string>> kinds{
      {"", "const c{0} = 1\n", "", limits::kDeclarations, "10,000 constants"},
      {"", "state v{0}: int\n", "", limits::kDeclarations, "10,000 variables"},
      {"", "rule r{0}() = 1\n", "", limits::kDeclarations, "10,000 rules"},
      {"event e\n", "on e {{}}\n", "", limits::kDeclarations, "10,000 traits and lone handlers"},
      {"", "rule r{0}() => choose player {{ a{0} => {{}}; b{0} => {{}} }}\n", "", limits::kDeclarations / 2,
       "10,000 different options"},
      {"", "scenario s{0}(" + numbered("p{0}: int = 1, ", 100) + ") => end win\n", "", limits::kDeclarations / 100,
       "10,000 parameters"},
      {"", "scenario s{0} => end win\n", "", limits::kFewDeclarations, "256 scenarios"},
      {"", "entity E{0} {{ hp: int }}\n", "", limits::kFewDeclarations, "256 kinds of entity"},
      {"", "players p{0}\n", "", limits::kFewDeclarations, "256 players"},
      {"", "tag t{0}\n", "", limits::kFewDeclarations, "256 tags"},
      {"record R {", "f{0}: int\n", "}", limits::kFields, "4,096 fields"},
      {"trait T {", "state f{0}: int\n", "}", limits::kFields, "4,096 fields"},
      {"rule r(", "p{0}: int, ", ") {}", limits::kFields, "4,096 parameters"},
      {"rule r() {", "let v{0} = 1\n", "}", limits::kFields, "4,096 locals"},
      {"rule r() => choose player { go(", "a{0} in [1], ", ") => {} }", limits::kNesting, "200 arguments"},
      {"rule r(n: int) => say \"", "{{n + {0}}}", "\"", limits::kFewDeclarations, "256 placeholders"},
      {"enum E {", "e{0}\n", "}\nstate m: map<E, int>", limits::kCapacity, "4,096 keys"}};
  for (const auto& [before, each, after, most, limit] : kinds) {
    const auto game = [&](int count) { return fmt::format("{}{}{}", before, numbered(each, count), after); };
    EXPECT_EQ(refusal_of(game(most)), "") << limit;
    EXPECT_THAT(refusal_of(game(most + 1)), HasSubstr("limit of " + limit));
  }
}

TEST(RuleLimits, OnTheColumnsOfAKeyHold) {
  const auto game = [](int columns) {
    const std::string names = numbered("c{0}, ", columns - 1) + "last";
    const std::string zeros = numbered("0, ", columns - 1) + "0";
    return Files{{"rules.spar", fmt::format("table T from \"t.csv\" {{ key {0}; {0}: int = 0 }}\n"
                                            "test \"t\" {{ expect T[{1}] == only }}",
                                            names, zeros)},
                 {"t.csv", "id\nonly\n"}};
  };
  EXPECT_EQ(refusal_of(game(limits::kNesting)), "");
  EXPECT_THAT(refusal_of(game(limits::kNesting + 1)), HasSubstr("limit of 200 columns"));
}

TEST(RuleLimits, OnTermsHoldHoweverTheRulesGrow) {
  const std::string thousand = "const c = [" + numbered("1, ", 999) + "]\n";
  const std::string map = enum_of(1000) + "record R { m: map<E, int> }\n";
  const std::vector<std::pair<std::string, std::string>> ways{
      {thousand, "rule r{0}() = c\n"},
      {thousand + "rule f(xs: list<int, 999> = c) = 1\n", "rule r{0}() = f()\n"},
      {map, "rule r{0}() = R()\n"},
      {map, "rule r{0}() = R(1)\n"}};
  for (const auto& [start, use] : ways) {
    EXPECT_EQ(refusal_of(start + numbered(use, 3900)), "") << use;
    EXPECT_THAT(refusal_of(start + numbered(use, 4000)), HasSubstr("limit of 4,000,000 terms")) << use;
  }
  EXPECT_THAT(refusal_of(enum_of(4096) + numbered("rule r{0}(m: map<E, int in 0..{0}>) {{}}\n", 9000)),
              HasSubstr("limit of 4,000,000 terms"));
  EXPECT_THAT(refusal_of(Files{{"rules.spar", "state n: int\ntable T from \"t.csv\" { f: rule() }"},
                               {"t.csv", "f\n" + numbered("n = n" + numbered("+n", 100) + "\n", 30'000)}}),
              HasSubstr("limit of 4,000,000 terms"));
}

TEST(RuleLimits, OnStateSizeStopWhatDoubles) {
  for (const auto& [start, step] : {std::pair("record R0 { n: int }\n", "record R{1} {{ a, b: R{0} }}\n"),
                                    {"const c0 = [1]\n", "const c{1} = [c{0}, c{0}]\n"}}) {
    EXPECT_EQ(refusal_of(start + numbered(step, 16)), "");
    EXPECT_THAT(refusal_of(start + numbered(step, 60)), HasSubstr("state size limit of 262,144 numbers"));
  }
}

TEST(RuleLimits, OnTableSizeHoldBeforeDefaultsFillTheCells) {
  EXPECT_THAT(refusal_of(Files{{"rules.spar", enum_of(4096) + "table T from \"t.csv\" { m: map<E, int> = 1 }"},
                               {"t.csv", "id\n" + numbered("r{0}\n", 10'000)}}),
              HasSubstr("table size limit of 33,554,432 numbers"));
}

TEST(RuleLimits, OnEntitiesInLocalsHold) {
  const auto game = [](int depth) {
    const std::string hold =
        "rule hold{0}() -> int {{\n let units: list<U, 4096> = [kept for i in 1..count]\n"
        " hold{1}() + units.count\n}}\n";
    return fmt::format(R"(entity U max 2 {{ hp: int }}
      state kept, lost: U
      const count = {}
      {}
      rule hold5() -> int {{ remove lost; 0 }}
      test "t" {{ expect hold0() > 0 }})",
                       depth, numbered(hold, 5));
  };
  EXPECT_EQ(capped("test", {{"rules.spar", game(3276)}}).status, 0);
  EXPECT_THAT(capped("test", {{"rules.spar", game(3277)}}).err, HasSubstr("limit of 16,384 entities"));
}

TEST(RuleLimits, OnTheTokensOfAllFilesHold) {
  const auto game = [](int files) {
    Files all;
    for (int file = 0; file < files; ++file)
      all.insert(all.end(),
                 {fmt::format("r{}.spar", file), fmt::format("rule r{}() {{\n{}}}", file, std::string(240'000, ';'))});
    return all;
  };
  EXPECT_EQ(capped("check", game(4)).status, 0);
  EXPECT_THAT(capped("check", game(40)).err, HasSubstr("limit of 1,000,000 tokens in all"));
}

Json errors_of(const Files& game) {
  const Outcome outcome = capped("check", game, "--json");
  EXPECT_EQ(outcome.status, 1);
  return Json::parse(outcome.out)["diagnostics"];
}

TEST(RuleLimits, OnErrorsHoldAndTheLastMessageSaysSo) {
  for (const char* line : {"$\n", "rule\n", "rule r{0}() = nothing\n"}) {
    const Json all = errors_of({{"rules.spar", numbered(line, limits::kErrors)}});
    EXPECT_EQ(all.size(), limits::kErrors) << line;
    EXPECT_NE(all.back()["code"], "too-many-errors") << line;
    for (const int count : {limits::kErrors + 1, 9000}) {
      const Json some = errors_of({{"rules.spar", numbered(line, count)}});
      EXPECT_EQ(some.size(), limits::kErrors + 1) << line;
      EXPECT_EQ(some.back()["code"], "too-many-errors") << line;
    }
  }
  EXPECT_THAT(refusal_of(numbered("$\n", 3'000'000)), HasSubstr("stopped at the limit of 1,000 errors"));
}

TEST(RuleLimits, OnErrorsLeaveOutRepeatsAndWarnings) {
  const Files game{{"rules.spar", "table T from \"t.csv\" { n, missing: int }"},
                   {"t.csv", "n\n" + numbered("{0}\n", 5000) + "many\n"}};
  EXPECT_EQ(errors_of(game).size(), 2);
  EXPECT_THAT(capped("check", {{"rules.spar", numbered("rule r{0}() = 1\n", 2000)}}).out, HasSubstr("2,000 warnings"));
}

TEST(CommandLimits, HoldOnBothSides) {
  const Files game{
      {"rules.spar", "param n: int = 1\nscenario s { choose player { go => {} }; if n > 0 => end win; end loss }"}};
  const TemporaryFolder out;
  const std::vector<std::tuple<std::string, std::string, int64_t>> limited{
      {"sim", "--runs 1 --policy mcts:", limits::kIterations},
      {"sim", "--precision 50% --runs ", limits::kRuns},
      {"sim", "--runs 100000 --shard 1/", limits::kShards},
      {"sim", "--runs 1 --threads ", limits::kThreads},
      {"export", "--to c --out " + out.path() + " --max-decisions ", limits::kHostDecisions}};
  for (const auto& [command, flags, most] : limited) {
    const TemporaryFolder folder(game);
    const auto with = [&](int64_t value) {
      return shell(fmt::format("spar {} {} {}{}", command, folder.path(), flags, value));
    };
    EXPECT_EQ(with(most).status, 0) << flags;
    const Outcome past = with(most + 1);
    EXPECT_EQ(past.status, 2) << flags;
    EXPECT_THAT(past.err, HasSubstr(grouped(most)));
  }
  EXPECT_THAT(capped("impact", game, "--runs 50000001").err, HasSubstr("limited to 50,000,000 runs"));
}

}  // namespace
}  // namespace spar::testing
