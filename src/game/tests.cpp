#include "game/tests.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "base/unicode.h"
#include "runtime/run.h"

namespace spar::game {
namespace {

using SiteKind = ir::Site::Kind;

class TestRun {
 public:
  TestRun(const runtime::Image& image, const runtime::Backend& backend, int entry, const TestSettings& settings)
      : schema_(image.schema), entry_(schema_.entries[entry]), run_(image, backend, settings.seed, settings.allowance) {
    run_.start(1, entry);
  }

  TestResult finish() {
    read_events();
    while (run_.status() == runtime::Status::Choosing && choose()) read_events();
    if (run_.status() == runtime::Status::Faulted) failures_.push_back(run_.fault());
    if (run_.status() == runtime::Status::Over) check_loose_ends();
    return {entry_.name, entry_.span, std::move(failures_)};
  }

 private:
  void fail(std::string code, Span span, std::string message, std::string help = {}) {
    failures_.push_back({std::move(code), span, std::move(message), std::move(help)});
  }

  void read_events() {
    for (runtime::Event& event : run_.take_events()) {
      // An expectation in a loop is reported the first time that it fails.
      if (event.kind == SiteKind::Failed && failed_.insert(event.span).second)
        fail("expectation", event.span, "this expectation is not met", event.subject);
      reached_.insert(event.span);
      if (event.kind == SiteKind::ForcedChoice) choices_.push_back(std::move(event));
    }
  }

  bool choose() {
    const Names labels = run_.labels();
    const std::string on_offer = "on offer: " + quoted_list(labels, "and");
    if (choices_.empty()) {
      fail("forced-choice", run_.waiting_at(), "the rules ask for a choice, and the test has forced none", on_offer);
      failures_.back().notes.push_back({{}, "write `force choices \"...\"` first, or run the test `under` a policy"});
      return false;
    }
    const runtime::Event forced = std::move(choices_.front());
    choices_.pop_front();
    if (run_.apply(static_cast<int>(std::ranges::find(labels, forced.subject) - labels.begin()))) return true;
    fail("forced-choice", forced.span, fmt::format("`{}` is not an option", forced.subject), on_offer);
    return false;
  }

  void check_loose_ends() {
    if (!choices_.empty()) fail("forced-choice", choices_.front().span, "this forced choice was never asked for");
    if (const int unused = run_.ledger(schema_.forced_rolls) - run_.ledger(schema_.forced_rolls + 1); unused > 0) {
      fail("forced-roll", entry_.span, fmt::format("this test left {} unused", counted(unused, "forced roll")));
    }
    const std::string ending = run_.outcome() < 0
                                   ? "the test returned"
                                   : fmt::format("the game ended in `{}`", schema_.outcomes[run_.outcome()].name);
    const char* const help = "to look at a game that has ended, add `finally { expect outcome == ... }` after the test";
    const auto skipped = std::ranges::find_if(entry_.expectations, [&](Span span) { return !reached_.contains(span); });
    if (skipped != entry_.expectations.end()) {
      fail("expectation", *skipped, ending + " before this expectation", run_.outcome() < 0 ? "" : help);
    } else if (run_.outcome() >= 0 && !entry_.has_ending) {
      fail("expectation", entry_.span, ending + " during this test", help);
    }
  }

  const ir::Schema& schema_;
  const ir::Entry& entry_;
  runtime::Run run_;
  std::deque<runtime::Event> choices_;
  std::set<Span> reached_;
  std::set<Span> failed_;
  std::vector<Diagnostic> failures_;
};

}  // namespace

bool TestSettings::selects(const std::string& name) const {
  return lowercase(name).find(lowercase(filter)) != std::string::npos;
}

std::optional<std::vector<TestResult>> run_tests(Game& game, const TestSettings& settings) {
  // A policy is compiled into the rules, so there is a program for each.
  std::map<int, std::vector<int>> by_seat;
  for (int index = 0; const check::Entry& test : game.rules->tests) {
    if (settings.selects(test.name)) by_seat[test.policy == -1 ? lower::kHostSeat : test.policy].push_back(index);
    ++index;
  }
  std::vector<TestResult> results;
  for (const auto& [seat, tests] : by_seat) {
    const lower::Plan plan{.goal = lower::Plan::Goal::Tests,
                           .seats = std::vector(game.rules->player->high, seat),
                           .tests = tests,
                           .optimise = settings.optimise,
                           .dense_traits = settings.optimise};
    const std::unique_ptr<Engine> engine = Engine::build(game, plan, settings.backend);
    if (!engine) return std::nullopt;
    const auto made = settings.make_backend ? settings.make_backend(engine->image()) : nullptr;
    for (int entry = 0; entry < std::ssize(tests); ++entry)
      results.push_back(TestRun(engine->image(), made ? *made : engine->backend(), entry, settings).finish());
  }
  std::ranges::sort(results, {}, &TestResult::span);
  return results;
}

}  // namespace spar::game
