// What must hold for every scenario of every shipped game, under random play.
#include <set>

#include "ir/prelude.h"
#include "runtime/seed.h"
#include "support/random.h"
#include "support/session.h"
#include "syntax/parse.h"
#include "tables/folder.h"

namespace spar::testing {
namespace {

using game::BackendChoice;
using runtime::Status;
using SiteKind = ir::Site::Kind;

struct Case {
  game::Request request;
  int players = 1;
};

void PrintTo(const Case& each, std::ostream* out) { *out << each.request.scenario; }  // NOLINT(*-identifier-naming)

// Every test's process lists these, so the games are only parsed.
std::vector<Case> all_scenarios() {
  const std::set<std::filesystem::path> folders(std::filesystem::directory_iterator(kRoot / "games"), {});
  std::vector<Case> cases;
  for (const std::filesystem::path& folder : folders) {
    Sources sources;
    Diagnostics diagnostics;
    tables::Folder files({folder}, sources, diagnostics);
    syntax::Rules rules;
    for (const std::string& name : files.rule_files()) {
      if (const std::optional<int> file = files.open(name))
        syntax::parse_file(sources.whole(*file), rules, diagnostics);
    }
    if (!diagnostics.empty()) cases.push_back({{folder, {}, "unloadable"}});
    for (const syntax::Routine& scenario : rules.scenarios)
      cases.push_back({{folder, {}, scenario.name.text}, std::max(1, static_cast<int>(rules.players.size()))});
  }
  return cases;
}

bool is_waiting(const runtime::Run& run) { return run.status() == Status::Choosing || run.status() == Status::Paused; }
int any_option(const runtime::Run& run, Random& random) {
  return run.status() == Status::Paused ? 0 : random.below(run.option_count());
}
bool go_on(runtime::Run& run, int option) { return run.resume() || run.apply(option); }

class Scenario : public ::testing::TestWithParam<Case> {
 protected:
  static std::vector<int> seats(int seat) {
    return std::vector<int>(GetParam().players, seat);
  }  // NOLINT(*-braced-init-list)
  static lower::Plan hosted() { return {.seats = seats(lower::kHostSeat), .log = true, .pauses = true}; }
};

TEST_P(Scenario, GoesOnAlikeFromASnapshotOnEitherBackEnd) {
  const Built vm(GetParam().request, hosted());
  const Built native(GetParam().request, hosted(), BackendChoice::Native);
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Session unbroken(vm, seed);
    Session restored(native, seed + 1);
    unbroken.log();
    restored.log();
    while (is_waiting(unbroken.run)) {
      ASSERT_TRUE(restored.run.restore(unbroken.run.block()));
      ASSERT_EQ(restored.labels(), unbroken.labels());
      ASSERT_EQ(copy_of(restored.run.block()), copy_of(unbroken.run.block()));
      const int option = any_option(unbroken.run, random);
      ASSERT_TRUE(go_on(unbroken.run, option) && go_on(restored.run, option));
      ASSERT_EQ(restored.log(), unbroken.log());
      ASSERT_EQ(copy_of(restored.run.block()), copy_of(unbroken.run.block()));
    }
    EXPECT_EQ(unbroken.run.status(), Status::Over);
  }
}

// The host rolls on the policies' streams here, as the compiled policy does.
TEST_P(Scenario, PlaysAlikeWhateverIsCompiledIn) {
  const game::Request& request = GetParam().request;
  const Built hosted(request, {.seats = seats(lower::kHostSeat), .tallies = true});
  const Built compiled(request, {.seats = seats(check::kRandomPolicy), .tallies = true});
  const Built logged(request, {.seats = seats(check::kRandomPolicy), .log = true, .coverage = true, .optimise = false});
  for (int seed = 0; seed < 20; ++seed) {
    Session host(hosted, seed);
    std::vector<std::array<int32_t, 4>> streams(GetParam().players);
    for (size_t i = 0; i < streams.size(); ++i)
      runtime::seed_stream(streams[i].data(), runtime::stream_key(seed, i + 1), 1);
    while (host.run.status() == Status::Choosing)
      host.run.apply(static_cast<int>(spar_below(streams[host.run.player()].data(), host.run.option_count())));
    const Session policy(compiled, seed);
    EXPECT_EQ(copy_of(host.run.position().first(policy.run.position().size())), copy_of(policy.run.position()));
    EXPECT_EQ(copy_of(Session(logged, seed).run.position()), copy_of(policy.run.position()));
    EXPECT_TRUE(std::ranges::equal(host.run.tallies(), policy.run.tallies()));
  }
}

TEST_P(Scenario, LogsAlikeWithAllTraitsInSlots) {
  const Built dense(GetParam().request, {.seats = seats(check::kRandomPolicy), .log = true});
  const Built slotted(GetParam().request, {.seats = seats(check::kRandomPolicy), .log = true, .dense_traits = false});
  for (int seed = 0; seed < 5; ++seed) ASSERT_EQ(Session(dense, seed).log(), Session(slotted, seed).log());
}

// A few steps from some position, with other dice and other choices each time.
struct Route {
  Names log;
  // Where it has led, told from the log alone: the last value of all that changed, what came and went, what was
  // chosen in whatever order, and what is on offer.
  std::map<std::string, std::string> values;
  std::map<std::string, int> counts;
  Words position;

  void note(const runtime::Event& event) {
    log.push_back(event.subject + event.text);
    const bool is_birth = event.subject.starts_with("spawn ") || event.subject.starts_with("remove ");
    if (event.kind == SiteKind::Added || event.kind == SiteKind::Removed) {
      counts[event.subject + " " + event.text] += event.kind == SiteKind::Added ? 1 : -1;
    } else if (event.kind == SiteKind::Chosen || (event.kind == SiteKind::Note && is_birth)) {
      ++counts[log.back()];
    } else if (const size_t arrow = event.text.rfind("→");
               event.kind == SiteKind::Note && (arrow != std::string::npos || event.text.starts_with(" = "))) {
      values[event.subject] = event.text.substr(arrow == std::string::npos ? 0 : arrow);
    }
  }
};

Route wander(Session& session, Words block, const ir::Schema& schema, Random& random) {
  const size_t first = session.run.position().size() + ir::slot::kStreams;
  for (size_t i = 0; i < ir::slot::kStreamWords * (1 + schema.players.size() + schema.streams.size()); ++i)
    block[first + i] = static_cast<int32_t>(random.between(1, INT32_MAX));
  session.run.restore(block);
  Route route;
  for (int step = 0; step < 2 && is_waiting(session.run); ++step) go_on(session.run, any_option(session.run, random));
  for (const runtime::Event& event : session.run.take_events()) route.note(event);
  // A pick that waits unseen is a part of the position and not of the log.
  if (!is_waiting(session.run) || (session.run.is_together() && session.run.player() > 0)) return {};
  std::erase_if(route.counts, [](const auto& entry) { return entry.second == 0; });
  route.values["on offer"] = join(session.labels(), " ");
  route.position = copy_of(session.run.position());
  return route;
}

TEST_P(Scenario, GivesTheSameBytesByTwoRoutes) {
  game::Request request = GetParam().request;
  // Ten units are shuffled into the same order too seldom.
  if (request.folder.ends_with("skirmish")) {
    for (const std::string squad : {"vanguard", "coven", "wildwood", "cutthroats", "battery", "tempest"})
      request.settings.push_back("Squad." + squad + ".back=");
  }
  const Built built(request, hosted());
  Random random(1);
  Session scout(built);
  scout.log();
  int meetings = 0;
  for (int seed = 0; seed < 50 && meetings < 200; ++seed) {
    for (Session game(built, seed); is_waiting(game.run); go_on(game.run, any_option(game.run, random))) {
      if (!random.one_in(4)) continue;
      game.log();
      std::map<std::pair<decltype(Route::values), decltype(Route::counts)>, Route> seen;
      for (int attempt = 0; attempt < 24; ++attempt) {
        const Route route = wander(scout, copy_of(game.run.block()), built.engine->image().schema, random);
        const Route& first = seen.emplace(std::pair(route.values, route.counts), route).first->second;
        meetings += first.log != route.log ? 1 : 0;
        ASSERT_EQ(first.position, route.position) << join(first.log, "\n") << "\n\nand\n\n" << join(route.log, "\n");
      }
    }
  }
  EXPECT_GE(meetings, 20);
}

INSTANTIATE_TEST_SUITE_P(, Scenario, ::testing::ValuesIn(all_scenarios()),
                         [](const ::testing::TestParamInfo<Case>& each) {
                           return std::filesystem::path(each.param.request.folder).filename().string() + "_" +
                                  each.param.request.scenario;
                         });

}  // namespace
}  // namespace spar::testing
