// The limits that take a generated game to reach. The others are in tests/language/limits.
#include "base/limits.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/support.h"

namespace spar::testing {
namespace {

using ::testing::HasSubstr;

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += fmt::format(fmt::runtime(text), i, i + 1);
  return result;
}

// What `spar test` complains of.
std::string errors_in(const Files& files) {
  const Outcome outcome = shell("spar test " + TemporaryFolder(files).path());
  EXPECT_EQ(outcome.status, outcome.err.empty() ? 0 : 1) << outcome.err;
  return outcome.err;
}

std::string errors_in(const std::string& rules) { return errors_in(Files{{"rules.spar", rules}}); }

TEST(Limits, OnNestingHoldForEveryWayToNest) {
  const std::vector<std::tuple<std::string, std::string, std::string, std::string>> ways{
      {"expect 1 == ", "(", "n", ")"},
      {"expect 1 == ", "", "n", " * n"},
      {"expect ", "not not ", "n == 1", ""},
      {"", "if n == 1 {{ ", "expect true", " }}"},
      {"", "if n == 0 {{ }} else ", "{ expect true }", ""},
      {"", "repeat 1 => ", "expect true", ""},
      {"expect 1 == ", "abs(", "n", ")"},
      {"var x: ", "list<", "int", ", 1>"}};
  for (const auto& [before, opening, middle, closing] : ways) {
    const auto game = [&](int depth) {
      return fmt::format("param n: int = 1\ntest \"t\" {{ {}{}{}{} }}", before, repeated(opening, depth), middle,
                         repeated(closing, depth));
    };
    EXPECT_EQ(errors_in(game(60)), "") << opening << closing;
    EXPECT_THAT(errors_in(game(20'000)), HasSubstr("nesting limit of 200")) << opening << closing;
  }
}

TEST(Limits, OnNestingHoldForDeclarationsThatUseEachOther) {
  for (const auto& [link, last] : {std::pair("const c{0} = c{1} + 1\n", "const c{} = 0"),
                                   {"rule c{0}() = c{1}()\n", "rule c{}() = 0"},
                                   {"record R{0} {{ inner: R{1} }}\n", "record R{} {{ n: int }}"}}) {
    const auto game = [&](int depth) { return repeated(link, depth) + fmt::format(fmt::runtime(last), depth); };
    EXPECT_EQ(errors_in(game(50)), "") << link;
    EXPECT_THAT(errors_in(game(5000)), HasSubstr("nesting limit")) << link;
  }
}

TEST(Limits, LeaveALongChainOfCallsAlone) {
  EXPECT_EQ(errors_in(repeated("rule c{0}() -> int => c{1}() + 1\n", 3000) +
                      "rule c3000() = 0\ntest \"t\" { expect c0() == 3000 }"),
            "");
}

TEST(Limits, OnStepsStopCallsThatDouble) {
  const std::string chain =
      repeated("rule c{0}() {{ c{1}(); c{1}() }}\n", 80) + "state n: int\nrule c80() => n = 1 - n\n";
  EXPECT_EQ(errors_in(chain + "test \"t\" { c65(); expect n == 0 }"), "");
  EXPECT_THAT(errors_in(chain + "test \"t\" { c0() }"), HasSubstr("limit of 1,000,000 steps"));
}

TEST(Limits, OnNestingHoldForJson) {
  const auto game = [](int depth) {
    return Files{{"rules.spar", "param n: int from \"a.json\" at n"},
                 {"a.json", R"({"n": 1, "x": )" + repeated("[", depth) + repeated("]", depth) + "}"}};
  };
  EXPECT_EQ(errors_in(game(limits::kNesting - 1)), "");
  EXPECT_THAT(errors_in(game(limits::kNesting)), HasSubstr("nesting limit of 200"));
}

TEST(Limits, OnRowsHold) {
  const auto game = [](int rows) {
    return Files{{"rules.spar",
                  "table T from \"t.csv\" { n: int }\nstate b: bag<T, 4>\n"
                  "test \"t\" { b.add(T[200000]); b.add(T[2]); expect [t.n for t in b] == [1, 199999] }"},
                 {"t.csv", "n\n" + repeated("{0}\n", rows)}};
  };
  EXPECT_EQ(errors_in(game(limits::kRows)), "");
  EXPECT_THAT(errors_in(game(limits::kRows + 1)), HasSubstr("limit of 200,000 rows"));
}

TEST(Limits, OnFileSizeHold) {
  const auto game = [](int64_t bytes) { return "#" + std::string(bytes - 1, ' '); };
  EXPECT_EQ(errors_in(game(limits::kFileBytes)), "");
  EXPECT_THAT(errors_in(game(limits::kFileBytes + 1)), HasSubstr("file size limit of 64 MB"));
}

TEST(Limits, OnTableSizeHold) {
  const auto game = [](int rows) {
    return Files{{"rules.spar", "table T from \"t.csv\" { xs: list<int, 4095> }"},
                 {"t.csv", "xs\n" + repeated("1\n", rows)}};
  };
  EXPECT_EQ(errors_in(game(500)), "");
  EXPECT_THAT(errors_in(game(8192)), HasSubstr("table size limit"));
}

TEST(Limits, OnLocalsHold) {
  const auto game = [](int lists) {
    return "rule deep(n: int) -> int {\n" + repeated("var x{0}: list<int, 1000> = [n]\n", lists) +
           "if n == 0 then 0 else deep(n - 1) + x0[0] }\ntest \"t\" { expect deep(99) == 4950 }";
  };
  EXPECT_EQ(errors_in(game(1)), "");
  EXPECT_THAT(errors_in(game(20)), HasSubstr("local values pass the limit"));
}

TEST(Files, OutsideTheFolderCannotBeRead) {
  const TemporaryFolder outer({{"secret.csv", "id\nx\n"}, {"game/rules.spar", ""}});
  std::filesystem::create_symlink(outer.path() + "/secret.csv", outer.path() + "/game/link.csv");
  for (const std::string& name :
       {std::string("../secret.csv"), outer.path() + "/secret.csv", std::string("link.csv")}) {
    outer.write("game/rules.spar", "table T from \"" + name + "\" {}");
    EXPECT_THAT(shell("spar check " + outer.path() + "/game").err, HasSubstr("leads out of the game's folder")) << name;
  }
}

}  // namespace
}  // namespace spar::testing
