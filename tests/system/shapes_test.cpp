// Tables as designers keep them: each shape loads as it stands, or gets one message that says how to declare it.
#include "support/with_table.h"

namespace spar::testing {
namespace {

class Shapes : public WithTable {
 protected:
  void reads(const std::string& csv, const std::string& table, const std::string& condition) const {
    expect_read("t.csv", csv, table, condition);
  }
  void refuses(const std::string& csv, const std::string& table, const Names& words) const {
    expect_refused("t.csv", csv, table, words);
  }
};

TEST_F(Shapes, EncodingsAreDetected) {
  const std::string text = "id,name\r\na,검\r\nb,화염구 (HP가 똠 줄어드는 기술)\r\n";
  const Names names{"검", "화염구 (HP가 똠 줄어드는 기술)"};
  for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE"}) {
    EXPECT_EQ(names_in("t.csv", in_encoding(text, encoding, true)), names) << encoding;
    EXPECT_EQ(names_in("t.csv", in_encoding(text, encoding)), names) << encoding;
  }
  EXPECT_EQ(names_in("t.csv", in_encoding(text, "UTF-32LE", true)), names);
  EXPECT_EQ(names_in("t.csv", in_encoding(text, "CP949")), names);
  EXPECT_EQ(names_in("t.csv", in_encoding("name\n검\n", "CP949")), Names{"검"});
  EXPECT_EQ(names_in("t.json", in_encoding(R"([{"name": "검"}])", "CP949")), Names{"검"});
  EXPECT_EQ(names_in("t.csv", in_encoding("name\nÉpée – café\n", "CP1252")), Names{"Épée – café"});
  EXPECT_EQ(names_in("t.csv", "name\n\u1100\u1165\u11B7\n"), Names{"검"});
}

TEST_F(Shapes, AFileCannotBeReadInTwoEncodings) {
  refuses(in_encoding("name\nGröße\n", "CP1252"), R"(encoding "windows-1252" { name: text }
table U from "t.csv" encoding "windows-1251" { name: text })",
          {"is read in another encoding elsewhere"});
}

TEST_F(Shapes, AnEncodingThatCouldBeTwoThingsIsDeclared) {
  const std::string western = in_encoding("name\nGröße\n", "CP1252");
  refuses(western, "{ name: text }", {"t.csv:2:3", "in cp949", "`Größe` in windows-1252", "encoding \"cp949\""});
  EXPECT_EQ(names_in("t.csv", western, R"(encoding "windows-1252")"), Names{"Größe"});
  const std::string japanese = in_encoding("name\nひのきの棒\n", "CP932");
  refuses(japanese, "{ name: text }", {"`ひのきの棒` in shift-jis"});
  EXPECT_EQ(names_in("t.csv", japanese, R"(encoding "Shift_JIS")"), Names{"ひのきの棒"});
  EXPECT_EQ(names_in("t.csv", "name\nGröße\n", R"(encoding "windows-1252")"), Names{"Größe"}) << "saved anew";
  refuses("name\n화염구\xFF\n", "{ name: text }", {"is not UTF-8", "part of it is UTF-8"});
  refuses(in_encoding("name\na", "UTF-16LE", true) + "\n", "{ name: text }", {"stops being UTF-16LE"});
  refuses("name\na\n", R"(encoding "klingon" { name: text })", {"`encoding` takes `cp949`"});
}

TEST_F(Shapes, RulesMayBeSavedByAnyEditor) {
  write("\u1100\u1165\u11B7.csv", "id,체력\n검,3\n");
  const std::string rules = "table 무기 from “검.csv” { 체력: int }\r\ntest “무기” { expect 검.체력 == 3 }\r\n";
  for (const std::string& bytes : {in_encoding(rules, "UTF-8", true), in_encoding(rules, "UTF-16LE", true),
                                   in_encoding(rules, "CP949"), rules + "const \u1100\u1161 = 1\nconst b = 가\n"}) {
    write("rules.spar", bytes);
    EXPECT_THAT(output("spar test . --backend vm"), ::testing::HasSubstr("1 passed"));
  }
}

TEST_F(Shapes, TheDelimiterIsDetectedWhateverTheExtension) {
  const std::string table = "{ hp: int; tags: list<int> }";
  for (const char* file : {"t.csv", "t.tsv", "t.txt"}) {
    for (const char* text : {"id;hp;tags\na;3;2,4\n", "id\thp\ttags\na\t3\t2,4\n", "id|hp|tags\na|3|2,4\n",
                             "id,hp,tags\ra,3,2;4\r", "sep=:\r\nid:hp:tags\r\na:3:2,4"})
      expect_read(file, text, table, "a.hp == 3 and a.tags == [2, 4]");
  }
  expect_read("t.txt", R"([{"id": "a", "hp": 3}])", table, "a.hp == 3");
  reads("id:hp\na:3\n", R"(delimiter ":" { hp: int })", "a.hp == 3");
  refuses("a,b;c\nd,e;f\n", "{ ignore others }", {"more than one delimiter", "delimiter \";\""});
}

TEST_F(Shapes, TitlesAndPaddingAreLeftOut) {
  reads("Monsters v2,,,\n\n,by,the team,\n, ID , Max HP ,,\n,,,,\n,a,3,,scratch\n\n,b,4,,\n,ID,Max HP,,\n,,,,=SUM\n",
        "{ max_hp: int }", "T.count == 2 and b.max_hp == 4");
  reads("이름,체력\nid,hp\na,3\n", "{ hp: int }", "T.count == 1");
  reads("id,hp\na,3,\nb,4,\n", "{ hp: int }", "b.hp == 4");
  reads("name,hp,\na,3,to do\nb,4,\n", R"({ id from "name"; name: text; hp: int })", "b.hp == 4");
  reads("번호,체력\n7,3\n", R"({ id: int from "번호"; hp: int from "체력" })", "`7`.hp == 3 and `7`.id == 7");
  refuses("a,3\nid,hp\nz,4\n", "{ hp: int }", {"t.csv:1:1", "stands above its header", "header 2"});
  reads("a,3\nid,hp\nz,4\n", "header 2 { hp: int }", "T.count == 1");
  refuses("id,hp,\na,3,9\n", "{ hp: int; mp: int = 0 }", {"t.csv:2:5", "no header above it", "`mp`"});
  refuses("id,hp\na,3\nb,4\nTotal,7\n", "{ hp: int }", {"t.csv:4:1", "the sum of the others"});
  refuses("id,hp,HP\na,3,4\n", "{ hp: int }", {"`hp` and `HP` both stand for `hp`"});
  refuses("id,damge,x\na,3,4\n", "{ damage: int = 0; ignore others }", {"did you mean `damage`?"});
}

TEST_F(Shapes, AnUnquotedCommaSpoilsOnlyItsRow) {
  refuses("id,price,next\na,1,200,b\nb,5,a\n", "{ price: int; next: T }", {"t.csv:2:1", "this row has 4 cells"});
  refuses("id,price,sale\na,1,200,\nb,5,\n", "{ price: int; sale: int = 0 }", {"t.csv:2:1", "this row has 4 cells"});
}

TEST_F(Shapes, RowsOfTypesAndComments) {
  const std::string table = "{ hp, mp: int }";
  reads("id,hp,mp\nstring,int,int\na,3,4\n", table, "T.count == 1");
  reads("id,hp,mp\n이름,체력,마나\nstring,int,float\na,3,4\n", table, "T.count == 1");
  reads("id,hp,#old,mp\n# what,it,all,means, really\na,3,x,4\n#b,1,y,2\n", table, "T.count == 1 and a.mp == 4");
  refuses("id,hp,mp\n이름,체력,마나\na,3,4\n", table, {"t.csv:2:1", "skip 1"});
  reads("id,hp,mp\n이름,체력,마나\na,3,4\n", "skip 1 " + table, "T.count == 1");
  reads("hp,mp\n#1,2\n3,4\n", table, "T.count == 1 and `1`.hp == 3");
  reads("id,hp,mp\n//b,1,2\n#1,3,4\n", R"(comments "//" )" + table, "T.count == 1 and `#1`.hp == 3");
  refuses("tint,hp\n#ff0000,2\n", "{ tint: text; hp: int }", {"t.csv:2:1", "comments none"});
  reads("tint,hp\n#ff0000,2\n", "comments none { tint: text; hp: int }", "T.count == 1");
}

TEST_F(Shapes, Numbers) {
  const std::string table = "{ n: int; d: decimal }";
  reads("id;n;d\na;1.200;1,5\nb;2,0;12,5%\nc;-3;1,125\n", table,
        "a.n == 1200 and a.d == 1.5 and b.n == 2 and b.d == 0.125 and c.d == 1.125");
  reads("id,n,d\na,\"1,200\",15%\nb,2.0,0.69999999999999996\nc,−３,\"1,200.5\"\n", table,
        "a.n == 1200 and a.d == 0.15 and b.n == 2 and b.d == 0.7 and c.n == -3 and c.d == 1200.5");
  refuses("id;n;d\na;1,200;1\n", table, {"t.csv:2:3", "`1,200` could be 1200 or 1.2", "decimal \",\""});
  refuses("id,n,d\na,1,\"1,200\"\n", table, {"could be 1200 or 1.2"});
  refuses("id,n,d\na,1.000,1\n", table, {"could be 1 or 1000"});
  refuses("id;n;d\na;1;1,5\nb;1;1.125\n", table, {"t.csv:3:5", "could be 1.125 or 1125"});
  refuses("id;n;d\na;1;1,5\nb;1;2,5\nc;1;3.5\n", table, {"t.csv:4:5", "the decimal mark here is a comma"});
  refuses("id,n,d\na,\"12,00,0\",1\n", table, {"expected an int"});
  reads("id;n;d\na;1,200;1,200\n", R"(decimal "." )" + table, "a.n == 1200 and a.d == 1200");
  reads("id;n;d\na;1.200;1,200\n", R"(decimal "," )" + table, "a.n == 1200 and a.d == 1.2");
  expect_read("t.json", R"({"a": {"n": "1,200", "d": 1.125}})", table, "a.n == 1200 and a.d == 1.125");
}

TEST_F(Shapes, FlagsNoneAndLetterCase) {
  reads("id,on\na,X\nb,Y\nc,TRUE\nd,\ne,n\nf,-\n", "{ on: bool = false }",
        "[t.on for t in T] == [true, true, true, false, false, false]");
  refuses("id,on\na,O\nb,X\n", "{ on: bool }", {"t.csv:3:3", "`X` could mean yes or no", "marked \"O\""});
  refuses("id,on\na,X\nb,X\n", "{ on: bool }", {"`X` could mean yes or no"});
  reads("id,on\na,○\nb,X\nc,\n", R"({ on: bool marked "O" })", "a.on and not b.on and not c.on");
  reads("id,k,next\na,enemy near,-\nb,SELF,A\n", "{ k: K; next: T? }\nenum K { Self, EnemyNear }",
        "a.k == EnemyNear and b.k == Self and a.next == none and b.next == a");
  refuses("id,next\nab,AB\naB,ab\n", "{ next: T }", {"no T is called `AB`"});
}

TEST_F(Shapes, ACrossIsYesOnlyWhereSomethingElseIsNo) {
  for (const std::string yes : {"✓", "Y", "1", "TRUE"}) {
    const std::string csv = "id,on\na," + yes + "\nb,X\n";
    refuses(csv, "{ on: bool }", {"t.csv:3:3", "marked \"" + yes + "\""});
    reads(csv, "{ on: bool marked \"" + yes + "\" }", "a.on and not b.on");
  }
  reads("id,on\na,N\nb,Y\n", R"({ on: bool marked "N" })", "a.on and not b.on");
  for (const char* csv : {"id,on\na,O|X\n", "id,on1,on2\na,O,X\n"}) {
    refuses(csv, "{ on: list<bool> }", {"`X` could mean yes or no"});
    reads(csv, R"({ on: list<bool> marked "O" })", "a.on == [true, false]");
  }
  const std::string matrix = "id,a,b\na,O,X\nb,,O\n";
  refuses(matrix, "{ matrix on: map<T, bool?> }", {"t.csv:2:5", "`X` could mean yes or no"});
  reads(matrix, R"({ matrix on: map<T, bool> marked "O" })", "a.on[a] and not a.on[b] and not b.on[a]");
}

TEST_F(Shapes, NoRowIsLostToAGuess) {
  const std::string names = "id,name\nshort,Short\nb,Bow\n";
  refuses(names, "{ name: text }", {"t.csv:2:1", "`skip 1`", "`skip 0`"});
  reads(names, "skip 0 { name: text }", "T.count == 2");
  reads("id,name\nint,string\n7,Bow\n", "{ name: text }", "T.count == 1");
  refuses("id,hp\n이름,체력\na,3\n", "{ hp: int }", {"t.csv:2:1", "skip 1"});

  const Names above{"t.csv:1:1", "stands above its header"};
  refuses("axe,Axe\nid,name\nmace,Mace\n", "{ name: text }", above);
  refuses("z,Fire\nid,kind\nb,Fire\nm,Ice\n", "{ kind: text }", above);
  refuses("a,3,,\nid,hp,mp,xp\nz,4,,\n", "{ hp: int; mp, xp: int = 0 }", above);
  reads("번호,이름\nid,name\naxe,Axe\n", "{ name: text }", "T.count == 1");

  refuses("id,hp\n#001,3\n#002,4\n", "{ hp: int }", {"t.csv:2:1", "comments none"});
  refuses("hp,id\n####,a\n3,b\n", "{ hp: int }", {"t.csv:2:1", "comments none"});
  refuses("tags,hp\n#a|#b,3\nc,4\n", "{ tags: list<text>; hp: int }", {"t.csv:2:1", "comments none"});
  for (const std::string error : {"#BEZUG!", "#NV", "Err:502"})
    refuses("id,hp\n" + error + ",1\nb,2\n", "{ hp: int }", {"the error `" + error + "`"});
}

TEST_F(Shapes, NoRowIsGainedFromASummary) {
  refuses("id,hp\na,3\nb,4\n소계,7\nc,1\n", "{ hp: int }", {"t.csv:4:1", "the sum of the others"});
  refuses("id,hp\na,3\nb,4\n#합계,7\n평균:,3.5\n", "{ hp: int }", {"t.csv:5:1", "the mean of the others"});
  reads("id,hp\na,3\nb,4\nmean,9\n전체,2\n\x1A", "{ hp: int }", "T.count == 4");
  refuses("id,hp\na,10\n#b,30\nc,20\n총 합계(3종),60\n", "{ hp: int }", {"t.csv:5:1", "the sum of the others"});
  const std::string table = "{ no: int?; name: text; hp: int }";
  refuses("no,name,hp\n1,a,10\n2,b,30\n,#합계,40\n", table, {"t.csv:4:2", "in its first column"});
  reads("no,name,hp\n1,a,10\n2,b,30\n#,합계,40\n", table, "T.count == 2");
}

TEST_F(Shapes, ACellThatOverflowsItsColumnIsAskedAbout) {
  refuses("id,hp,atk,\na,1,200,5\n", "{ hp, atk: int }", {"t.csv:2:9", "double quotes"});
  refuses("id,drop,,\na,1,2,3\nb,4,5,\n", "{ drop: list<int> }", {"t.csv:2:5", "`drop1` and `drop2`"});
  reads("id,drop,#,\na,1,2,3\n", "{ drop: list<int> }", "a.drop == [1]");
}

TEST_F(Shapes, ACommaInAListOfNumbersMayBeInANumber) {
  const std::string grouped = "id,n\na,\"1,000, 2,500\"\n";
  refuses(grouped, "{ n: list<int> }", {"t.csv:2:4", "split \", \""});
  reads(grouped, R"({ n: list<int> split ", " })", "a.n == [1000, 2500]");
  refuses("id,n\na,\"[1,000]\"\n", "{ n: list<int> }", {"could part two items"});
  refuses("id;n\na;0,5, 1,5\n", R"(decimal "," { n: list<decimal> })", {"could part two items"});
  reads("id;n\na;0,5, 1,5\n", R"(decimal "," { n: list<decimal> split ", " })", "a.n == [0.5, 1.5]");
  reads("id,n\na,\"1,2, 3\"\nb,\"[100,200]\"\n", "{ n: list<int> }", "a.n == [1, 2, 3] and b.n == [100, 200]");
}

TEST_F(Shapes, ListsInACell) {
  reads("id,n,to\na,\"[1, 2]\",a|b\nb,\"2,4\",a/b\nc,7,\"a\nb\"\n", "{ n: list<int>; to: list<T> }",
        "a.n == [1, 2] and b.n == [2, 4] and c.n == [7] and all(t.to == [a, b] for t in T)");
  reads("id,n\na,\"[[1, 2], [3]]\"\nb,\"1,2|3\"\n", "{ n: list<list<int>> }", "a.n[0] == [1, 2] and b.n == a.n");
  refuses("id,n\na,\"100,200\"\n", "{ n: list<int> }", {"could be one number, or a list", "split \",\""});
  reads("id,n\na,\"100,200\"\n", R"({ n: list<int> split "," })", "a.n == [100, 200]");
  reads("id,n\na,\"100,200\"\n", R"({ n: list<int> split "|" })", "a.n == [100200]");
  reads("id;n\na;1,5|2,5\n", "{ n: list<decimal> }", "a.n == [1.5, 2.5]");
  refuses("id;n\na;1,5\n", "{ n: list<decimal> }", {"could be one number, or a list"});
}

TEST_F(Shapes, JsonInACell) {
  const std::string table = "{ d: list<D> }\nrecord D { to: T; n: int = 1 }";
  reads("id,d\na,\"[{\"\"to\"\": \"\"a\"\", \"\"n\"\": 2}, {“to”: “a”},]\"\n", table,
        "a.d[0].n == 2 and a.d[1].n == 1");
  refuses("id,d\na,\"[{\"\"to\"\": \"\"z\"\"}]\"\n", table, {"t.csv:2:16", "no T is called `z`"});
  refuses("id,d\na,\"[{\"\"to\"\" 1}]\"\n", table, {"t.csv:2:", "not valid JSON"});
}

TEST_F(Shapes, NumberedColumns) {
  const std::string table = R"({ turns: list<int> from "turn" })";
  reads("id,Turn 2,turn1,turn_3\na,5,4,\nb,,-,\n", table, "a.turns == [4, 5] and b.turns.count == 0");
  expect_read("t.json", R"({"a": {"turn0": 4, "turn1": 5}})", table, "a.turns == [4, 5]");
  refuses("id,turn1,turn2\na,,5\n", table, {"t.csv:2:3", "`turn1` is empty, and `turn2` is not"});
  reads("id,turn1,turn2\na,,5\n", "{ turn: list<int?> }", "a.turn[0] == none and a.turn[1] == 5");
  refuses("id,turn1,turn3\na,4,5\nb,4,5\n", table, {"no column before `turn3`"});
}

TEST_F(Shapes, JoinedTables) {
  write("drops.csv", "id,gold\n1001,5\n1005.0,6\n1001,7\n");
  const std::string drops = "\ntable Drop from \"drops.csv\" { owner: T from \"id\"; gold: int }";
  reads("id\n1001\n1005\n1009\n", "{ id: int; drops: list<Drop> by owner }" + drops,
        "[d.gold for d in `1001`.drops] == [5, 7] and `1005`.drops.count == 1 and `1009`.drops.count == 0");
  refuses("id\n1001\n", "{ drops: list<Drop> by owner }" + drops, {"drops.csv:3:1", "no T is called `1005.0`"});
  refuses("id\n1001\n1005\n", "{ drop: Drop by owner }" + drops, {"two rows of Drop are for `1001`", "drops.csv:2:1"});
  refuses("id\n1001\n1005\n", "{ drops: list<Drop> by gold }" + drops, {"Drop has no column `gold: T`"});

  write("stats.csv", "id,hp\na,3\n");
  const std::string stats = "\ntable Stats from \"stats.csv\" { hp: int }";
  refuses("id\na\nb\n", "{ stats: Stats by id }" + stats, {"t.csv:3:1", "no row of Stats is for `b`"});
  reads("id\na\nb\n", "{ stats: Stats? by id }" + stats, "T.a.stats?.hp == 3 and b.stats == none");
}

TEST_F(Shapes, RangesAndWhatSpreadsheetsMakeOfThem) {
  const std::string range = "{ d: R }\nrecord R { min, max: int }";
  reads("id,d\na,3-5\nb,-2~-1\nc,4\n", range, "a.d == R(3, 5) and b.d == R(-2, -1) and c.d == R(4, 4)");
  for (const char* date : {"5-Mar", "03월 05일", "2024-03-05", "3/5/2024"}) {
    for (const char* table : {range.c_str(), "{ d: int }", "{ d: list<int> }", "{ d: rule() -> int }", "{ d: T }"})
      refuses(fmt::format("id,d\na,{}\n", date), table, {"t.csv:2:3", "holds a date"});
  }
  refuses("id\n1-Jan\n", "{ ignore others }", {"holds a date"});
  refuses("id,d\na,3-5\n", "{ d: rule() -> int }", {"`3-5` could be a range", "between(3, 5)"});
}

TEST_F(Shapes, AnErrorValueIsNoComment) {
  refuses("id,hp\n#REF!,1\n", "{ hp: int }", {"t.csv:2:1", "the error `#REF!`"});
  refuses("id,#REF!\na,1\n", "{ hp: int = 0 }", {"t.csv:1:4", "`#REF!`"});
  for (const char* table : {"{ x: int }", "{ x: text }", "{ x: rule() = {} }", "{ x: T? }"})
    refuses("id,x\na,#N/A\n", table, {"t.csv:2:3", "the error `#N/A`"});
  expect_refused("t.json", R"({"#REF!": {"hp": 1}})", "{ hp: int }", {"the error `#REF!`"});
}

TEST_F(Shapes, BracesMayBeVerbatim) {
  const std::string csv = "id,about\na,Deals {0}\n";
  refuses(csv, "{ about: text }", {"text verbatim"});
  declare("t.csv", csv, "{ about: text verbatim }\noutcome done worth 1\nscenario s { say a.about; end done }");
  EXPECT_THAT(output("spar play . --plain </dev/null"), ::testing::HasSubstr("Deals {0}\n"));
}

TEST_F(Shapes, AMatrixWithABareCorner) {
  reads(",Fire,water\nfire,1,0.5\nwater,2,1\n", "{ matrix x: map<T, decimal> }", "water.x[fire] == 2");
  reads(",hp\nslime,1\norc,2\n", "{ hp: int }", "orc.hp == 2");
}

TEST_F(Shapes, JsonWithCommentsAndTrailingCommas) {
  expect_read("t.json", "// units\n{\n  \"a\": { /* was 2, */ \"HP\": 3, \"n\": [1, 2,], }, // \"b\": {}\n}\n",
              "{ hp: int; n: list<int> }", "T.count == 1 and a.hp == 3 and a.n == [1, 2]");
  EXPECT_EQ(names_in("t.json", R"([{"name": "a // b, ] \" /* c"}])"), Names{R"(a // b, ] " /* c)"});
  expect_refused("t.json", "[,]", "{ hp: int }", {"not valid JSON"});
  expect_refused("t.json", "[] /* a", "{ hp: int }", {"t.json:1:4", "not closed"});
}

TEST_F(Shapes, FiftyWrongCellsGiveFiftyErrors) {
  const Names wrong{"x,Hit,a,", "1,Hti,a,",     "1,Hit,zz,",   "1,Hit,a,nope()", "100,Hit,a,",
                    ",Hit,a,",  "#REF!,Hit,a,", "1,Hit,a,1 +", "5-Mar,Hit,a,",   "1,200,Hit,a,x"};
  std::string csv = "id,n,k,to,do\na,1,Hit,a,\n";
  for (int row = 0; row < 50; ++row) csv += fmt::format("r{},{}\n", row, wrong[row % wrong.size()]);
  declare("t.csv", csv, "{ n: int in 0..9; k: K; to: T; do: rule() = {}; twice = n * 2 }\nenum K { Hit }",
          "r9.twice > 0");
  const Json errors = report("spar check .", 1)["diagnostics"];
  ASSERT_EQ(errors.size(), 50) << errors.dump(1);
  for (int row = 0; row < 50; ++row) EXPECT_EQ(errors[row]["line"], row + 3);
}

TEST_F(Shapes, TuneKeepsAFilesEncodingAndDecimalComma) {
  const auto file = [](const char* chance) {
    return in_encoding(fmt::format("확률표;\r\nid;p\r\n가;{}\r\n", chance), "CP949");
  };
  write("t.csv", file("0,20"));
  write("rules.spar", R"(table T from "t.csv" { p: decimal }
outcome win worth 1
outcome loss worth 0
scenario s { if chance(가.p) { end win }; end loss })");
  output("spar tune . --vary T.가.p=0.2..0.8:0.3 --target win=50% --tolerance 5 --write --backend vm");
  EXPECT_EQ(text("t.csv"), file("0,50"));
}

}  // namespace
}  // namespace spar::testing
