// Widgets on a canvas.
#include <gmock/gmock.h>

#include "base/unicode.h"
#include "tui/layout.h"
#include "tui/lettering.h"
#include "tui/view_pane.h"

namespace spar::tui {
namespace {

using runtime::Widget;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::Pair;
using Kind = WidgetKind;

Widget fighter(const std::string& name, int64_t health) {
  return {
      .kind = Kind::Panel, .text = name, .subject = name, .children = {{.kind = Kind::Bar, .gauge = {health, 0, 50}}}};
}

Widget card(const std::string& name) {
  return {.kind = Kind::Card, .text = name, .detail = "2", .subject = name, .children = {{.text = "Deal 6."}}};
}

std::string drawn(const std::vector<Widget>& widgets, int width, const Marks& marks = {}) {
  Canvas canvas(width, draw_stack(Area::for_measuring(width), widgets, {&marks}));
  draw_stack(Area(canvas), widgets, {&marks});
  return "\n" + canvas.text();
}

std::string fitted(const std::vector<Widget>& widgets, int width, int height, int scroll = 0, const Marks& marks = {}) {
  ViewPane pane;
  Canvas canvas(width, pane.fit(widgets, {width, height, height}));
  pane.scroll(scroll);
  pane.draw(Area(canvas), widgets, marks, Captions("en"));
  return canvas.text();
}

TEST(Drawing, NeverSplitsACharacterOrPassesAControl) {
  Canvas canvas(5, 3);
  const Area area(canvas);
  area.write(0, 0, "가나다");
  area.write(0, 1, "가나");
  area.write(1, 1, "xy");
  area.write(0, 2, "q\u0301\x1b\xff\u1112\u1161\u11ab");
  EXPECT_EQ(canvas.text(), "가나\n xy\nq\u0301\uFFFD\uFFFD한\n");
  EXPECT_EQ(clipped("차지 블로우", 7), "차지 …");
  EXPECT_THAT(wrapped("차지 블로우\nabcdefgh i", 6), ElementsAre("차지", "블로우", "abcdef", "gh i"));
}

TEST(Drawing, MarksPanelsAndCards) {
  std::vector<Widget> widgets{{.kind = Kind::Row, .children = {fighter("영웅", 50), fighter("Rat", 25)}},
                              card("차지 블로우"),
                              card("Charged Blow")};
  widgets[0].children[0].children.push_back({.kind = Kind::Badge, .text = "Block 5"});
  const Marks marks{.highlighted = "차지 블로우",
                    .digits = {{"차지 블로우", '1'}},
                    .foreseen = {{widgets[0].children[1].children.data(), 10}},
                    .pops = {{widgets[0].children[0].children.data(), 4}}};
  EXPECT_EQ(drawn(widgets, 49, marks), R"(
┌ 영웅 ────── +4 ──────┐ ┌ Rat ─────────────────┐
│ ████████████   50/50 │ │ ██▒▒▒▒░░░░░░ 25 → 10 │
└─ Block 5 ────────────┘ └──────────────────────┘
┏▶[1]━━━━━━━ 2 ┓╭─────────── 2 ╮
┃ 차지 블로우  ┃│ Charged Blow │
┃ Deal 6.      ┃│ Deal 6.      │
┗━━━━━━━━━━━━━━┛╰──────────────╯
)");
}

TEST(Drawing, KeepsCornersWholeAndTheEndsOfTitles) {
  Widget hero = fighter("Hero", 50);
  hero.detail = "Energy 3";
  EXPECT_THAT(drawn({hero}, 15), HasSubstr("│Energy 3     │\n└"));
  EXPECT_THAT(drawn({fighter("Ancient Guardian of the Temple A", 50)}, 18), HasSubstr("┌Ancient G…mple A┐"));
  Widget dear = card("Nova");
  dear.detail = "12 mana";
  EXPECT_THAT(drawn({dear}, 11), HasSubstr("│12 mana"));
}

TEST(Drawing, DotsEachCellOfASmallGridAndMarksATokenBeyondIt) {
  Widget grid{.kind = Kind::Grid, .x = {0, 0, 5}, .y = {0, 0, 0}};
  EXPECT_THAT(drawn({grid}, 17),
              HasSubstr("│               │\n│ · · · · · ·   │\n│               │\n│               │\n└"));
  grid.children.push_back({.kind = Kind::Token, .text = "Ann", .x = {6}});
  EXPECT_THAT(drawn({grid}, 17), HasSubstr("→A"));
}

TEST(Drawing, AlignsStatsAndBars) {
  EXPECT_EQ(drawn({{Kind::Stat, Tone::Plain, "힘", "12"},
                   {Kind::Stat, Tone::Plain, "Speed", "3"},
                   {Kind::Stat, Tone::Plain, "Luck", "7"},
                   {.kind = Kind::Bar, .text = "HP", .gauge = {1, 0, 100}},
                   {.kind = Kind::Bar, .text = "마나", .gauge = {12, 0, 9}}},
                  20),
            R"(
힘   12   Speed 3
Luck 7
HP   █░░░░░░   1/100
마나 ███████    12/9
)");
}

TEST(Drawing, NudgesTokensApart) {
  Widget grid{.kind = Kind::Grid, .x = {0, 0, 100}, .y = {0, 0, 100}};
  for (const char* name : {"Ann", "기사", "Cy"})
    grid.children.push_back({.kind = Kind::Token, .text = name, .x = {500}});
  grid.children[0].gauge = {4, 0, 8};
  EXPECT_THAT(drawn({grid}, 24), AllOf(HasSubstr("A▄"), HasSubstr("기"), HasSubstr("C")));
}

TEST(Drawing, KeepsATokenInItsRowAndAboveTheScenery) {
  Widget grid{.kind = Kind::Grid, .x = {0, 0, 2}, .y = {0, 0, 5}};
  grid.children.push_back({.kind = Kind::Token, .tone = Tone::Muted, .text = "Forest", .x = {1}, .y = {4}});
  grid.children.push_back({.kind = Kind::Token, .text = "Mage", .x = {1}, .y = {4}});
  EXPECT_THAT(drawn({grid}, 27), HasSubstr("│ ·         M F       ·   │\n│ ·         ·         ·   │\n└"));
  EXPECT_THAT(drawn({grid}, 13), AllOf(HasSubstr("│ ·  M  ·   │"), Not(HasSubstr("F"))));
}

TEST(Drawing, GivesWayAsRoomRunsOut) {
  std::vector<Widget> widgets{{.kind = Kind::Row}};
  for (int i = 0; i < 9; ++i) widgets[0].children.push_back(fighter("Foe" + std::to_string(i), 40 + i));
  for (int i = 0; i < 10; ++i) widgets.push_back(card("Card" + std::to_string(i)));
  EXPECT_THAT(fitted(widgets, 80, 14), AllOf(HasSubstr("48/50"), HasSubstr("│ Card9")));
  EXPECT_THAT(fitted(widgets, 80, 11), AllOf(HasSubstr("┌ Foe8"), HasSubstr("Card9 (2) Deal 6.")));
  EXPECT_THAT(fitted(widgets, 80, 6), AllOf(HasSubstr("─ Foe8"), HasSubstr("Card9 (2)")));
  EXPECT_THAT(fitted(widgets, 80, 4),
              AllOf(HasSubstr("▼ 3 more: press ]"), Not(HasSubstr("▲")), Not(HasSubstr("Card9"))));
  EXPECT_THAT(fitted(widgets, 80, 4, 99), HasSubstr("Card9"));
  EXPECT_THAT(fitted(widgets, 80, 4, 0, {.highlighted = "Card9"}), AllOf(HasSubstr("▶ Card9"), HasSubstr("▲ 3 more")));
  for (Widget& foe : widgets[0].children) foe.children.emplace_back();
  EXPECT_THAT(fitted(widgets, 80, 4), HasSubstr("▼ 3 more"));
  for (int width = 0; width < 20; ++width) EXPECT_FALSE(find_invalid_utf8(drawn(widgets, width)));
}

TEST(Drawing, PopsFollowTheirOwnerAndFade) {
  const runtime::Screen before{{fighter("Rat", 50), fighter("Bat", 30)}};
  const runtime::Screen after{{fighter("Bat", 24), fighter("Cat", 9)}};
  Pops pops;
  pops.observe(before, Milliseconds{0});
  pops.observe(after, Milliseconds{10});
  EXPECT_THAT(pops.showing(after, Milliseconds{500}), ElementsAre(Pair(after.widgets[0].children.data(), -6)));
  EXPECT_THAT(pops.showing(after, Milliseconds{2000}), IsEmpty());
}

}  // namespace
}  // namespace spar::tui
