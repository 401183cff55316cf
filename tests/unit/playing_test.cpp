// Keys and lines, played against a made-up match.
#include <gmock/gmock.h>

#include "tui/controller.h"

namespace spar::tui {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// Each choice costs the rat 6 of its 18 health. A clock ticks `ticks_left` times before the first.
struct FakeMatch : Match {
  std::vector<int> chosen;
  int ticks_left = 0;
  int thoughts = 0;  // A bot's moves after each choice.
  int thoughts_left = 0;
  bool may_hint = true;
  int hints_given = 0;
  Hint advice{{0.25, 0.99999, 0.99999}, 1, true};
  bool secret = false;
  runtime::Screen shown = screen_after(0);
  std::vector<LogEntry> entries;

  static runtime::Screen screen_after(int64_t choices) {
    const runtime::Widget bar{.kind = WidgetKind::Bar, .gauge = {18 - 6 * choices, 0, 18}};
    runtime::Screen screen{{{.kind = WidgetKind::Panel, .text = "Rat", .subject = "Rat", .children = {bar}}}};
    if (choices == 3) return screen;
    const auto add = [&](const std::string& card, const std::string& foe) {
      screen.offers.push_back(
          {card + foe, "play", card, Tone::Plain, {{card, card}, {foe, foe}}, {{.text = "Ow\x1b"}}});
    };
    add("Hit", "Rat");
    add("Hit", "Bat");
    add("Kick", "Rat");
    return screen;
  }

  Turn turn() const override {
    if (ticks_left > 0) return Turn::Clock;
    if (thoughts_left > 0) return Turn::Policy;
    return chosen.size() < 3 ? Turn::Person : Turn::Over;
  }
  const runtime::Screen& screen() const override { return shown; }
  const std::vector<LogEntry>& log() const override { return entries; }
  std::string title() const override { return "fake"; }
  std::string chooser() const override { return secret ? "Red" : ""; }
  int people() const override { return secret ? 2 : 1; }
  bool is_secret() const override { return secret; }
  bool has_clock() const override { return ticks_left > 0; }
  LogEntry outcome() const override { return {"win"}; }
  void choose(int offer) override {
    chosen.push_back(offer);
    thoughts_left = thoughts;
    entries.push_back({"Blow " + std::to_string(chosen.size())});
    shown = screen_after(std::ssize(chosen));
  }
  void advance() override { --(ticks_left > 0 ? ticks_left : thoughts_left); }
  std::optional<runtime::Screen> foresee(int /*offer*/) override { return screen_after(std::ssize(chosen) + 1); }
  bool must_think() const override { return thoughts_left > 0; }
  bool allows_hints() const override { return may_hint; }
  Hint hint() override {
    ++hints_given;
    return advice;
  }
  bool allows_undo() const override { return true; }
  bool undo() override {
    if (chosen.empty()) return false;
    chosen.pop_back();
    entries.pop_back();
    shown = screen_after(std::ssize(chosen));
    return true;
  }
  std::optional<Working> explain(int back) const override {
    if (back >= std::ssize(entries)) return std::nullopt;
    return Working{"6", entries[entries.size() - 1 - back].text, {"base " + std::to_string(back)}};
  }
};

struct Playing : ::testing::Test {
  FakeMatch match;
  Captions captions{"en"};
  std::optional<Controller> started;
  Milliseconds now{};

  Controller& controller() { return started ? *started : started.emplace(match, captions); }

  std::string after(const std::u32string& keys) {
    for (const Key key : keys) controller().press(key);
    return controller().draw(80, 24).text();
  }

  void wait(int tenths) {
    for (; tenths > 0; --tenths) controller().update(now += Milliseconds{100});
  }

  std::string typed(std::string text, Ending expected) {
    std::string printed(1 << 14, '\0');
    FILE* const input = fmemopen(text.data(), text.size(), "r");
    FILE* const output = fmemopen(printed.data(), printed.size(), "w");
    EXPECT_EQ(play_plain(match, captions, input, output, {}), expected);
    printed.resize(std::ftell(output));
    std::fclose(input);
    std::fclose(output);
    return printed;
  }
};

TEST_F(Playing, ChoosesInStepsAndSkipsThoseWithOneValue) {
  EXPECT_THAT(after(U"x9"),
              AllOf(HasSubstr("▶ 1 Hit"), HasSubstr("2 Kick"), HasSubstr("Ow\uFFFD"), HasSubstr("18/18")));
  EXPECT_THAT(after(U"\n"), AllOf(HasSubstr("Choose › Hit"), HasSubstr("┏▶[1] Rat"), HasSubstr("18 → 12")));
  EXPECT_THAT(after({key::kEscape, key::kDown}), HasSubstr("▶ 2 Kick"));
  EXPECT_THAT(after(U" 12"), AllOf(HasSubstr(" -6 "), HasSubstr("  Blow 1\n▎ Blow 2")));
  EXPECT_THAT(match.chosen, ElementsAre(2, 1));
}

TEST_F(Playing, ExplainsUndoesAndQuits) {
  EXPECT_THAT(after(U"u"), HasSubstr("nothing to undo"));
  EXPECT_THAT(after(U"22ㄷ"), HasSubstr("base 0"));
  EXPECT_THAT(after({key::kLeft, key::kLeft}), HasSubstr("base 1"));
  EXPECT_THAT(after(U"\n2"), HasSubstr("Game over: win"));
  EXPECT_THAT(after(U"u"), AllOf(HasSubstr("6/18"), Not(HasSubstr("+6"))));
  after(U"qn");
  EXPECT_EQ(controller().ending(), std::nullopt);
  EXPECT_THAT(controller().draw(39, 24).text(), HasSubstr("too small"));
  after(U"");
  after(U"ㅂㅛ");
  EXPECT_EQ(controller().ending(), Ending::Left);
}

TEST_F(Playing, ShowsNothingOfASecretPick) {
  match.secret = true;
  const std::string before = after(U"");
  EXPECT_THAT(before, AllOf(HasSubstr("Red"), HasSubstr("2 Hit > Bat"), Not(HasSubstr("▶")), Not(HasSubstr("→"))));
  EXPECT_THAT(before, HasSubstr("3 Kick > Rat  Ow"));
  EXPECT_THAT(after({key::kDown}), HasSubstr("type its number"));
  EXPECT_EQ(after(U"x"), before);
  after(U"\n\n");
  EXPECT_THAT(match.chosen, ElementsAre(1, 0));
}

TEST_F(Playing, TakesASecretPickFromAnyPage) {
  match.secret = true;
  match.shown.offers.clear();
  for (char name = 'a'; name <= 'l'; ++name) match.shown.offers.push_back({{name}, {name}, {name}});
  EXPECT_THAT(after({key::kRight}), HasSubstr("12 l"));
  const std::string first_page = after({key::kLeft});
  EXPECT_THAT(first_page, HasSubstr("01 a"));
  EXPECT_THAT(after(U"\n0013"), HasSubstr("from 01 to 12"));
  EXPECT_EQ(after(U"1"), first_page);
  after(U"2");
  EXPECT_THAT(match.chosen, ElementsAre(11));
}

TEST_F(Playing, SaysThatItThinksAndThenShowsAHint) {
  EXPECT_THAT(after(U"ㅗ"), HasSubstr("Thinking…"));
  EXPECT_EQ(match.hints_given, 0);
  wait(1);
  EXPECT_THAT(after(U""), AllOf(HasSubstr("(exact)"), HasSubstr(">99.9%  ██████████  Hit > Bat  ← best"),
                                HasSubstr("Kick > Rat  ← best"), HasSubstr(" 25.0%  ███░░░░░░░  Hit > Rat    ")));
  match.advice.is_exact = false;
  after(U"hh");
  wait(1);
  EXPECT_THAT(after(U""), AllOf(HasSubstr("an estimate"), HasSubstr("~25%"), Not(HasSubstr("Kick > Rat  ← best"))));
  match.may_hint = false;
  EXPECT_THAT(after(U"hh"), HasSubstr("forbids hints"));
  EXPECT_EQ(match.hints_given, 2);
  EXPECT_THAT(match.chosen, IsEmpty());
}

TEST_F(Playing, DrawsBeforeABotThinksAndThenTakesTheNextKey) {
  match.thoughts = 2;
  EXPECT_THAT(after(U"2"), AllOf(HasSubstr("Blow 1"), HasSubstr("Thinking…")));
  wait(1);
  after(U"2");
  EXPECT_THAT(match.chosen, ElementsAre(2, 2));
}

TEST_F(Playing, WordsABuiltInOutcome) {
  captions = Captions("ko");
  EXPECT_THAT(after(U"222"), HasSubstr("게임 종료: 승리"));
}

TEST_F(Playing, PacesTheClockAndIgnoresKeysMeantForIt) {
  match.ticks_left = 21;
  wait(10);
  EXPECT_EQ(match.ticks_left, 11);
  EXPECT_THAT(after(U" .++"), HasSubstr("Paused · Speed x4"));
  wait(10);
  EXPECT_EQ(match.ticks_left, 10);
  after(U"p");
  wait(3);
  after(U"2");
  after(U"  2");
  EXPECT_THAT(match.chosen, IsEmpty());
  wait(10);
  after(U"2");
  EXPECT_THAT(match.chosen, ElementsAre(2));
}

TEST_F(Playing, TakesPlainLinesByNumberLabelOrText) {
  EXPECT_THAT(typed("hit\n 2 \r\ne\nu\nHitRat\nKICK\nhit > bat", Ending::Finished),
              AllOf(HasSubstr("Rat: 18/18\n  1. Hit > Rat - Ow\uFFFD\n"), HasSubstr("more than one"),
                    HasSubstr("Blow 1\n  base 0"), HasSubstr("Rat: 0/18\nGame over: win\n")));
  EXPECT_THAT(match.chosen, ElementsAre(0, 2, 1));
}

TEST_F(Playing, TakesPlainNumbersAsTheyAreTypedAndAnArgumentAlone) {
  EXPECT_THAT(typed("３\n1.\nrat\nbat\n", Ending::Finished), HasSubstr("more than one"));
  EXPECT_THAT(match.chosen, ElementsAre(2, 0, 1));
}

TEST_F(Playing, SurvivesAnyPlainInputAndItsEnd) {
  EXPECT_THAT(typed(std::string(100'000, '1') + "\n\xff" + '\0' + "\n0\n\n", Ending::Left), HasSubstr("from 1 to 3"));
  EXPECT_THAT(match.chosen, IsEmpty());
}

}  // namespace
}  // namespace spar::tui
