#include <gmock/gmock.h>

#include "base/diagnostic.h"
#include "base/fraction.h"
#include "base/graph.h"
#include "base/unicode.h"
#include "base/words.h"

namespace spar {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

TEST(Fraction, ReadsNumbersExactly) {
  EXPECT_EQ(Fraction::parse("0.70"), (Fraction{7, 10}));
  EXPECT_EQ(Fraction::parse("-12.5%"), (Fraction{-1, 8}));
  EXPECT_EQ(Fraction::parse("1.5e3"), (Fraction{1500}));
  EXPECT_EQ(Fraction::parse("25E-2"), (Fraction{1, 4}));
  EXPECT_EQ(Fraction::parse("9007199254740991"), (Fraction{9007199254740991}));
  for (const char* wrong : {"", "-", ".", "1.2.3", "1,200", "1e", "1e99", "e3", "9007199254740992", "5%%", "0x10"}) {
    EXPECT_EQ(Fraction::parse(wrong), std::nullopt) << wrong;
  }
}

TEST(Fraction, PrintsAsADecimalWhereThatIsExact) {
  EXPECT_EQ(number_text(6, 3), "2");
  EXPECT_EQ(number_text(-5, 100), "-0.05");
  EXPECT_EQ(number_text(2, 6), "1/3");
}

TEST(Words, SuggestsOnlyWhatIsClose) {
  const Names names{"AreaDamage", "AreaHeal", "hp", "공격력"};
  EXPECT_EQ(did_you_mean("AreaDamge", names), "did you mean `AreaDamage`?");
  EXPECT_EQ(did_you_mean("AraeHeal", names), "did you mean `AreaHeal`?");
  EXPECT_EQ(did_you_mean("HP", names), "did you mean `hp`?");
  EXPECT_EQ(did_you_mean("공걱력", names), "did you mean `공격력`?");
  EXPECT_EQ(did_you_mean("mp", names), "");
  EXPECT_EQ(did_you_mean("Knockback", names), "");
}

TEST(Words, GroupsDigits) {
  EXPECT_EQ(grouped(999), "999");
  EXPECT_EQ(grouped(-123456), "-123,456");
  EXPECT_EQ(counted(1000, "run"), "1,000 runs");
}

TEST(Unicode, KeepsControlCharactersFromTheTerminal) {
  EXPECT_EQ(printable("a\x1b[2J\t\xc2\x9b\xff한"), "a\uFFFD[2J \uFFFD\uFFFD한");
}

TEST(Diagnostic, PointsAtWideCharactersAndNamesTheCell) {
  Sources sources;
  const int file = sources.add("skills.csv", "id,type\r\n화염,AreaDamge\r\n");
  const Span span{file, 16, 25};
  sources.label(span, "row 화염, column type");
  EXPECT_EQ(
      render({"unknown-name", span, "no effect is called `AreaDamge`", "did you mean `AreaDamage`?"}, sources, {}),
      "error: no effect is called `AreaDamge`\n"
      "  --> skills.csv:2:4  (row 화염, column type)\n"
      "   |\n"
      " 2 | 화염,AreaDamge\n"
      "   |      ^^^^^^^^^ did you mean `AreaDamage`?\n");
}

TEST(Graph, PutsCalleesFirstAndFindsCycles) {
  const std::vector<Component> found = components({{1}, {2}, {1, 3}, {}});
  ASSERT_EQ(found.size(), 3);
  EXPECT_THAT(found[0].nodes, ElementsAre(3));
  EXPECT_THAT(found[1].nodes, UnorderedElementsAre(1, 2));
  EXPECT_TRUE(found[1].cyclic);
  EXPECT_FALSE(found[2].cyclic);
}

}  // namespace
}  // namespace spar
