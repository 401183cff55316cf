// spar import
#include "support/with_table.h"

namespace spar::testing {
namespace {

class Import : public InFolder {
 protected:
  // It must also check.
  void expect_lines(const std::string& files, const Names& lines) const {
    output("rm -f tables.spar; spar import --out tables.spar " + files);
    const std::string rules = text("tables.spar");
    for (const std::string& line : lines) EXPECT_THAT(rules, ::testing::HasSubstr(line + "\n"));
    EXPECT_THAT(output("spar check ."), ::testing::HasSubstr("no errors")) << rules;
  }
};

TEST_F(Import, NamesATableInTheSingular) {
  for (const std::string file : {"heroes", "foes", "zombies", "abilities", "axes", "boxes"})
    write(file + ".csv", "id,n\n" + file + "1,1\n");
  expect_lines("*.csv", {R"(table Hero from "heroes.csv" {)", R"(table Foe from "foes.csv" {)",
                         R"(table Zombie from "zombies.csv" {)", R"(table Ability from "abilities.csv" {)",
                         R"(table Axe from "axes.csv" {)", R"(table Box from "boxes.csv" {)"});
}

TEST_F(Import, GuessesTypesEnumsReferencesAndDefaults) {
  write("data/items.csv", R"(Items of act 1
ID,Name,Slot,Max HP,rate,Bonus (%),upgrade,boss,tags,damage,turn1,turn2,#memo
sword,Sword,Hand,10,0.5,,blade,X,1|2,3-5,1,2,old
blade,Blade,hand,"1,200",1,5,-,,3,4,1,,
cloak,Cloak,Body,30,15%,,,X,,1~2,3,4,
mail,Mail,Body,40,2,7,,,4|5,2-9,,,
)");
  write("drops.tsv", "item\tgold\nsword\t1\nsword\t2\nmail\t3\n");
  expect_lines(
      "data/items.csv drops.tsv",
      {"enum Slot { Hand, Body }", "table Item from \"data/items.csv\" {", "name: text", "slot: Slot", "max_hp: int",
       "rate: decimal", "bonus: int = 0 from \"Bonus (%)\"", "upgrade: Item?", "boss: bool marked \"X\"",
       "tags: list<int>", "damage: Range", "turn: list<int>", "item: Item", "drop_rows: list<Drop> by item"});
}

TEST_F(Import, ReadsAKoreanSheetWithNotes) {
  write("몬스터.csv",
        in_encoding("번호;속성;체력;배율;보스\n고유 번호;원소;최대치;곱하는 값;여부\nint;enum;int;float;bool\n"
                    "1001;불;10;1,5;O\n1002;불;20;2;X\n1005;물;30;0,5;X\n1009;물;40;1;X\n",
                    "CP949"));
  expect_lines("몬스터.csv", {"enum 속성 { 불, 물 }", R"(table 몬스터 from "몬스터.csv" skip 2 decimal "," {)",
                              R"(id: int from "번호")", "배율: decimal", R"(보스: bool marked "O")"});
  write("몬스터.csv", "id,hp,mp\n이름,체력,마나\na,1,2\nb,1,2\nc,1,2\n");
  expect_lines("몬스터.csv", {R"(table 몬스터 from "몬스터.csv" skip 1 {)", "hp: int"});
}

TEST_F(Import, DeclaresTheBundledTables) {
  copy("games/deck/cards.json", "cards.json");
  copy("games/deck/enemies.json", "enemies.json");
  for (const std::string name : {"moves.csv", "species.csv", "types.csv", "texts.csv"})
    copy("games/creatures/" + name, name);
  copy("tests/data/formats/skills.xlsx", "skills.xlsx");
  expect_lines("*.json *.csv *.xlsx", {R"(table Card from "cards.json" at cards {)", "intents: list<Intent>",
                                       R"(languages en, ko from "texts.csv")", R"(about: text = "" verbatim)",
                                       R"(table Skill from "skills.xlsx" sheet "Skills" {)", "명중: decimal"});
  EXPECT_THAT(text("tables.spar"), ::testing::HasSubstr("matrix values: map<Type, decimal"));
}

TEST_F(Import, ATypoIsShownAndDoesNotChangeTheType) {
  write("t.csv", "id,hp\na,1\nb,2\nc,1O\nd,4\ne,5\n");
  const Json result = report("spar import t.csv");
  EXPECT_THAT(result["rules"].get<std::string>(), ::testing::HasSubstr("hp: int\n"));
  ASSERT_EQ(result["diagnostics"].size(), 1);
  EXPECT_EQ(result["diagnostics"][0]["line"], 4);
  EXPECT_EQ(output("spar import t.csv"), result["rules"].get<std::string>());
}

TEST_F(Import, IsNotMisledByWhatOnlyLooksAlike) {
  write("a.csv", "tint,boss,chance\n#ff0000,Y,1/2\n#00ff00,X,1/3\n");
  write("b.tsv", "text\thp\tmp\nslime\t0,5\t1\nbat\t1,5\t2\n");
  expect_lines("a.csv b.tsv", {R"(table A from "a.csv" comments none {)", R"(boss: bool marked "Y")", "chance: text",
                               R"(table B from "b.tsv" decimal "," {)", "hp: decimal"});
}

TEST_F(Import, FindsTheHeaderAndWhatACrossMeans) {
  write("a.csv", "id,flies,boss,\nbat,O,X,to do\norc,X,X,\nimp,X,X,\n");
  write("b.csv", "id,cost,hp\nstring,string,int\n아이디,비용,체력\na,1,1\nb,X,2\nc,0,3\n");
  expect_lines("a.csv b.csv",
               {R"(boss: bool marked "O")", R"(table B from "b.csv" skip 2 {)", "cost: text", "hp: int"});
}

TEST_F(Import, AsksWhetherIdsWithCommasAreOneNumber) {
  write("t.csv", "id,drops,gold\na,\"101,102\",\"120,000\"\nb,105,\"250,500\"\n");
  const Json result = report("spar import t.csv");
  EXPECT_THAT(result["rules"].get<std::string>(), ::testing::HasSubstr("drops: list<int>\n  gold: int\n"));
  ASSERT_EQ(result["diagnostics"].size(), 1);
  EXPECT_EQ(result["diagnostics"][0]["code"], "ambiguous");
}

TEST_F(Import, AHeadingAmongTheRowsIsShownAndMakesNoDefaults) {
  write("t.csv", "id,hp,mp\na,1,2\nBosses,,\nb,2,3\n");
  const Json result = report("spar import t.csv");
  EXPECT_THAT(result["rules"].get<std::string>(), ::testing::HasSubstr("hp: int\n"));
  ASSERT_FALSE(result["diagnostics"].empty());
  EXPECT_EQ(result["diagnostics"][0]["line"], 3);
}

TEST_F(Import, ReplacesNothingAndSaysWhatIsWrong) {
  write("t.csv", in_encoding("id,name\na,Größe\n", "CP1252"));
  write("rules.spar", "# mine");
  expect_error("spar import t.csv --out rules.spar", 2, "is there already");
  EXPECT_EQ(text("rules.spar"), "# mine");
  expect_error("spar import t.csv --out t.csv", 2, "does not end in .spar");
  expect_error("spar import nope.csv", 2, "there is no file nope.csv");
  expect_error("spar import t.csv --out new.spar", 1, "--encoding");
  expect_error("spar import t.csv --encoding cp499", 2, "did you mean `cp949`?");
  expect_error("mkdir game; spar import t.csv --out game/new.spar", 1, "leads out of the game's folder");
  EXPECT_EQ(run("ls new.spar game/new.spar").out, "");
  expect_lines("t.csv --encoding windows-1252", {R"(table T from "t.csv" encoding "windows-1252" {)"});
}

}  // namespace
}  // namespace spar::testing
