// `spar export`, and the C that it writes, as a user would build it.
#include "support/in_folder.h"

namespace spar::testing {
namespace {

using ::testing::HasSubstr;

class Export : public InFolder {
 protected:
  Export() { copy("games/blank", "blank"); }
};

TEST_F(Export, NamesItsFilesAfterTheFolderAndWritesTheSameEachTime) {
  EXPECT_EQ(report("spar export blank/ --to c --out a/b")["files"], Json({"a/b/blank.c", "a/b/blank.h"}));
  output("cd blank && spar export . --to c --out ../again && spar export $PWD --to c --out ../again");
  EXPECT_EQ(text("again/blank.c"), text("a/b/blank.c"));
}

TEST_F(Export, RefusesWhatItCannotDoAndOverwritesNothingOfTheUsers) {
  expect_error("spar export blank --to cobol --out out", 2, "--to takes `c`");
  expect_error("spar export blank --to c", 2, "--out is required");
  write("out/blank.h", "mine");
  expect_error("spar export blank --to c --out out", 1, "out/blank.h is there already, and Spar did not make it");
  EXPECT_EQ(output("ls out; cat out/*"), "blank.h\nmine");
  expect_error("spar export blank --to c --out out/blank.h", 1, "cannot be written");
  write("empty/rules.spar", "state x: int");
  expect_error("spar export empty --to c --out out", 1, "no scenario");
  write("blank/broken.spar", "rule");
  expect_error("spar export blank --to c --out new", 1, "broken.spar");
  EXPECT_EQ(run("test -e new").status, 1);
}

TEST_F(Export, LinksTwoGamesIntoOneProgramWithNoGlobalsAndNoAllocation) {
  copy("tests/hosts/awkward", "awkward");
  copy("games/blank", "2 한글 \"게임\"");
  write("main.cpp", R"(
    #include <cstdio>
    #include "awkward.h"
    #include "second.h"
    static awkward_run first, copy;
    static n2_한글_게임_run second;
    static void hear(void*, const awkward_event* event) {
      if (event->kind != AWKWARD_EMITTED || event->number != AWKWARD_EVENT_GOTO) return;
      const auto* fields = reinterpret_cast<const awkward_goto_event*>(event->fields);
      std::printf("%d %d %d %s\n", fields->for_ == AWKWARD_ITEM_칼, int(fields->share), int(fields->words.items[0]),
                  awkward_text_at(&copy, fields->note));
    }
    int main() {
      awkward_item_row row;
      awkward_get_item(&first, AWKWARD_ITEM_A_B, &row);
      std::printf("%d %d %d %s\n", row.default_, row.while_, awkward_list_at(&first, row.tags)[1] == AWKWARD_KEYWORD_INT,
                  awkward_text_at(&first, row.name));
      awkward_start(&first, nullptr, 1, 1, nullptr, 0);
      n2_한글_게임_start(&second, nullptr, 1, 1, nullptr, 0);
      copy = first;
      if (n2_한글_게임_player(&second) != N2_한글_게임_PLAYER_COUNT || AWKWARD_TONE_PLAIN != 1) return 1;
      awkward_choose(&copy, 5);
      awkward_events(&copy, hear, nullptr);
      while (n2_한글_게임_choose_by(&second, nullptr) >= 0) {}
      int64_t totals[2];
      awkward_read_number(&first, "keeper.this", &totals[0]);
      awkward_read_number(&copy, "keeper.this", &totals[1]);
      std::printf("%d %d %s\n", int(totals[0]), int(totals[1]), n2_한글_게임_outcome(&second));
    })");
  output("spar export awkward --to c --out . && spar export 2* --to c --out . && mv 2*.h second.h");
  EXPECT_EQ(
      output("ccache gcc -std=c99 -Wall -Wextra -Wpedantic -Werror -c awkward.c 2*.c && g++ main.cpp *.o && ./a.out"),
      "3 2500 1 \"Quoted\" */ ]] \\ ]=]\n1 1 7 칼\n0 24 " + report("spar replay blank")["outcome"].get<std::string>() +
          "\n");
  EXPECT_EQ(output("nm -u awkward.o | awk '{print $2}' | grep -v '^_' | xargs"),
            "memcmp memcpy memmove memset strlen\n");
  EXPECT_EQ(output("nm awkward.o | awk '$2 ~ /^[bBdDC]$/ || ($2 ~ /^[TR]$/ && $3 !~ /^awkward_/)'"), "");
}

TEST_F(Export, RunsTheExample) {
  if (kIsSanitized) GTEST_SKIP() << "the export is the same under the sanitizers";
  const std::string played = output(fmt::format(
      "spar export {0}/games/deck --to c --out . && gcc -I. {0}/examples/c/fight.c deck.c && ./a.out", kRoot.string()));
  EXPECT_THAT(played, HasSubstr("Hero plays Strike."));
  EXPECT_THAT(played, ::testing::ContainsRegex("\nwin, with [0-9]+ damage in all. Strike deals 6.\n$"));
}

}  // namespace
}  // namespace spar::testing
