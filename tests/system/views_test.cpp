// Views and texts as a host gets them: true to the rules, alike on each back end, and with no effect on a game.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/korean.h"
#include "support/session.h"

namespace spar::testing {
namespace {

using runtime::Status;
using ::testing::HasSubstr;

lower::Plan for_people(int players = 1) {
  return {.seats = std::vector(players, lower::kHostSeat), .log = true, .pauses = true, .views = true, .advice = true};
}

constexpr std::string_view kTargets = R"(
entity Unit { hp: int }
state plain, soft, capped = spawn Unit(100)
number damage(value: int, to: Unit)
trait Soft on Unit { modify damage as to => floor(value * 1.5) }
trait Capped on Unit { modify damage as to => min(value, 1) }
metric hits

rule hit(to: Unit) -> int {
  let dealt = damage(10, to)
  to.hp -= dealt
  track hits += 1
  say "{dealt}"
  return dealt
}

scenario s {
  soft.Soft = 1
  capped.Capped = 1
  repeat 6 {
    choose player { strike(to in [plain, soft, capped]) => hit(to) }
    plain.hp += 1d6
  }
  end win
}

view {
  option strike => line("{damage(10, to)} {suppose(hit(to)) ?? -1} {suppose(luck()) ?? -1}")
}
rule luck() = 1d6
)";

TEST(ViewCases, APreviewIsTheRealHit) {
  const Built built(std::string(kTargets), for_people());
  Session session(built);
  for (int target = 0; const std::string damage : {"10", "15", "1"}) {
    const runtime::Screen screen = session.run.view(0).value_or(runtime::Screen{});
    EXPECT_EQ(screen.offers.at(target).preview.at(0).text, fmt::format("{0} {0} -1", damage));
    session.run.apply(target++);
    Names said;
    for (const runtime::Event& event : session.run.take_events()) {
      if (event.kind == ir::Site::Kind::Said) said.push_back(event.text);
    }
    EXPECT_EQ(said, Names{damage});
  }
}

TEST(ViewCases, LookingAndSavingDoNotMoveTheDice) {
  const Built built(std::string(kTargets), for_people());
  Session unbroken(built);
  Session looked_at(built);
  for (int turn = 0; unbroken.run.status() == Status::Choosing; ++turn) {
    const Words snapshot = copy_of(looked_at.run.block());
    looked_at.run.restore(snapshot);
    for (int look = 0; look < 100; ++look) ASSERT_TRUE(looked_at.run.view(0));
    ASSERT_EQ(copy_of(looked_at.run.block()), snapshot);
    unbroken.run.apply(turn % 3);
    looked_at.run.apply(turn % 3);
  }
  EXPECT_EQ(looked_at.log(), unbroken.log());
  EXPECT_EQ(looked_at.run.ledger(built.engine->image().schema.metrics[0].ledger), 6);
}

TEST(ViewCases, ATextFollowsItsCell) {
  const TemporaryFolder game(
      {{"rules.spar",
        "table Skill from \"skills.csv\" { power: int; about: text }\nscenario s { say Skill.a.about; end win }"},
       {"skills.csv", "id,power,about\na,50,Deals {power} damage\n"}});
  EXPECT_THAT(shell("spar play </dev/null " + game.path()).out, HasSubstr("Deals 50 damage"));
  EXPECT_THAT(shell("spar play </dev/null --set Skill.a.power=40 " + game.path()).out, HasSubstr("Deals 40 damage"));
  game.write("skills.csv", "id,power,about\na,40,Deals {power} damage\n");
  EXPECT_THAT(shell("spar play </dev/null " + game.path()).out, HasSubstr("Deals 40 damage"));
  game.write("skills.csv", "id,power,about\na,40,Deals {might} damage\n");
  const Outcome refused = shell("spar check " + game.path());
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err,
              AllOf(HasSubstr("nothing is called `might`"), HasSubstr("skills.csv:2:13  (row a, column about)")));
}

TEST(Views, AFaultInAViewLeavesTheGameAsItWas) {
  const Built built("state n: int\nscenario s { choose player { go => end win } }\nview { line(1 / n) }", for_people());
  Session session(built);
  EXPECT_FALSE(session.run.view(0));
  EXPECT_THAT(session.run.fault().message, HasSubstr("zero"));
  session.choose("go");
  EXPECT_EQ(session.run.outcome(), 0);
}

TEST(Views, HaveLimitsAsDoTexts) {
  const auto look = [](const std::string& view) {
    const Built built(R"(scenario s { choose player { go => end win } }
                         view nest(n: int) => if n > 0 => column => nest(n - 1)
                         text doubled(n: int) = if n == 0 then "가" else "{doubled(n - 1)}{doubled(n - 1)}"
                         view => )" +
                          view,
                      for_people());
    Session session(built);
    const std::optional<runtime::Screen> screen = session.run.view(0);
    return screen ? screen->widgets.at(0).text : session.run.fault().message;
  };
  EXPECT_EQ(look("nest(32)"), "");
  EXPECT_THAT(look("nest(33)"), HasSubstr("32 within one another"));
  EXPECT_EQ(look("repeat 99999 => line(1)"), "1");  // The option is one too.
  EXPECT_THAT(look("repeat 100000 => line(1)"), HasSubstr("limit of 100,000 widgets"));
  EXPECT_EQ(look("line(doubled(11))").size(), 3 * 2048);
  EXPECT_THAT(look("line(doubled(60))"), AllOf(::testing::EndsWith("가…"), ::testing::SizeIs(9999 + 3)));
}

void gather(const std::vector<runtime::Widget>& widgets, std::string& text) {
  for (const runtime::Widget& widget : widgets) {
    text += widget.text + "\n" + widget.detail + "\n";
    gather(widget.children, text);
  }
}

std::string words_of(const runtime::Screen& screen) {
  std::string text;
  gather(screen.widgets, text);
  for (const runtime::Offer& offer : screen.offers) {
    text += offer.text + "\n";
    for (const runtime::Argument& argument : offer.arguments) text += argument.text + "\n";
    gather(offer.preview, text);
  }
  return text;
}

// Short capitals such as HP and PP are Korean too.
std::string first_english_word(const std::string& text) {
  constexpr std::string_view kSmall = "abcdefghijklmnopqrstuvwxyz";
  for (size_t at = text.find_first_of(kSmall); at != std::string::npos; at = text.find_first_of(kSmall, at + 1)) {
    if (text.find_first_not_of(kSmall, at) > at + 1) return text.substr(at > 10 ? at - 10 : 0, 30);
  }
  return {};
}

struct Playable {
  std::string game;
  std::string name;
  int players = 1;
};

void PrintTo(const Playable& scenario, std::ostream* out) { *out << scenario.name; }  // NOLINT(*-identifier-naming)

// Plays by the policy `adviser`, and gives all that is shown and said in one language.
std::string transcript(const Built& built, runtime::Run& run, uint64_t number, int adviser) {
  std::string text;
  for (run.start(number);; run.status() == Status::Paused ? run.resume() : run.apply(run.advise(adviser))) {
    for (const runtime::Event& event : run.take_events())
      text += event.kind == ir::Site::Kind::Said ? event.text + "\n" : "";
    if (run.status() == Status::Paused && run.pauses() % 10 != 0) continue;
    const std::optional<runtime::Screen> screen = run.view(run.player());
    if (!screen || run.status() == Status::Faulted)
      throw std::runtime_error(render(run.fault(), built.game.sources, {}));
    text += words_of(*screen);
    if (run.status() == Status::Over) return text;
  }
}

class Shipped : public ::testing::TestWithParam<Playable> {};

TEST_P(Shipped, IsShownWhollyInEachLanguageAndPlaysAsItSimulates) {
  const game::Request request{.folder = kRoot / "games" / GetParam().game, .scenario = GetParam().name};
  lower::Plan plan = for_people(GetParam().players);
  plan.log = false;
  const Built built(request, plan);
  const ir::Schema& schema = built.engine->image().schema;
  ASSERT_EQ(schema.dictionary.languages, (Names{"en", "ko"}));
  for (int adviser = 0; adviser < std::ssize(schema.policies); ++adviser) {
    const Built bare(
        request, {.seats = std::vector(GetParam().players, find_policy(*built.game.rules, schema.policies[adviser]))});
    runtime::Run simulated(bare.engine->image(), bare.engine->backend(), 1);
    runtime::Run played(built.engine->image(), built.engine->backend(), 1);
    for (uint64_t number = 1; number <= 4; ++number) {
      played.set_language(static_cast<int>(number % 2));
      const std::string text = transcript(built, played, number, adviser);
      EXPECT_EQ(korean::has_hangul(text), number % 2 == 1);
      EXPECT_EQ(number % 2 == 1 ? first_english_word(text) : "", "");
      EXPECT_EQ(text.find_first_of("{}_"), std::string::npos) << text.substr(text.find_first_of("{}_"), 30);
      simulated.start(number);
      EXPECT_EQ(std::pair(played.outcome(), played.decisions()), std::pair(simulated.outcome(), simulated.decisions()));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Shipped,
                         ::testing::Values(Playable{"deck", "fight"}, Playable{"deck", "campaign"},
                                           Playable{"gauntlet", "classic"}, Playable{"gauntlet", "duel"},
                                           Playable{"gauntlet", "adventure"}, Playable{"creatures", "teams", 2},
                                           Playable{"creatures", "duel", 2}, Playable{"skirmish", "battle", 2},
                                           Playable{"skirmish", "tour", 2}),
                         [](const auto& each) { return each.param.game + "_" + each.param.name; });

TEST(Views, AreAlikeOnEachBackEnd) {
  const game::Request request{.folder = kRoot / "games/deck", .settings = {"encounter=pack"}};
  lower::Plan plan = for_people();
  plan.log = false;
  Names transcripts;
  for (const game::BackendChoice backend : {game::BackendChoice::Vm, game::BackendChoice::Native}) {
    const Built built(request, plan, backend);
    runtime::Run run(built.engine->image(), built.engine->backend(), 1);
    transcripts.push_back(transcript(built, run, 1, 1));
  }
  EXPECT_THAT(transcripts[0], HasSubstr("Strike"));
  EXPECT_EQ(transcripts[0], transcripts[1]);
}

}  // namespace
}  // namespace spar::testing
