#include "lab/subject.h"

#include <algorithm>
#include <future>

namespace spar::lab {

Subject::Subject(Setup setup, Conditions conditions)
    : setup_(std::move(setup)), conditions_(std::move(conditions)), game_(game::load(setup_.request)) {
  if (game_.rules) seats_ = game::seats_for(game_, setup_.policies);
  if (!game_.diagnostics.empty()) fail();
  setup_.request.drafts = game_.bytes;

  // The plan is that of a plain simulation, so the two share their native code and their digests.
  engine_ = game::Engine::build(game_, {.seats = game::compiled_seats(seats_), .tallies = true}, conditions_.backend,
                                conditions_.interrupted);
  agents::BotSettings thinking{conditions_.backend, conditions_.budget, {}, conditions_.interrupted};
  thinking.budget.interrupted = conditions_.interrupted;
  if (engine_) bots_ = agents::build_bots(game_, seats_, thinking);
  if (game_.diagnostics.empty()) return;
  if (conditions_.interrupted != nullptr && *conditions_.interrupted) throw Interruption();
  fail();
}

void Subject::fail(const std::optional<Fault>& fault) const {
  Failure failure;
  failure.diagnostics = game_.diagnostics;
  failure.sources = game_.sources;
  failure.setup = setup_;
  failure.seed = conditions_.seed;
  failure.run = fault ? fault->run : 0;
  if (fault) failure.diagnostics.add(fault->diagnostic);
  throw std::move(failure);
}

int64_t Subject::default_runs(int64_t usual) const {
  return std::ranges::count(seats_, game::Seat::Kind::Mcts, &game::Seat::kind) > 0 ? kDefaultSearchedRuns : usual;
}

Figure Subject::figure(const std::string& name) const {
  FoundFigure found = find_figure(schema(), name);
  if (!found.figure) refuse(found.problem, found.help);
  return std::move(*found.figure);
}

Sample Subject::play(const std::vector<Figure>& figures, int64_t skipped, int64_t runs) const {
  Readings readings(figures, skipped + 1, runs);
  const BatchSettings settings{.seed = conditions_.seed,
                               .runs = runs,
                               .threads = conditions_.threads,
                               .allowance = conditions_.allowance,
                               .interrupted = conditions_.interrupted,
                               .bots = &bots_,
                               .seats = seats_,
                               .skipped = skipped,
                               .readings = &readings};
  Batch batch = run_batch(*engine_, settings, [](int64_t /*done*/, int64_t /*planned*/) {});
  if (batch.fault) fail(batch.fault);
  if (batch.interrupted) throw Interruption();
  return {std::move(batch), std::move(readings)};
}

void for_each_variant(const Subject& base, size_t count, Callback<void(size_t, const Conditions&)> job) {
  constexpr size_t kMostLanes = 8;
  Conditions conditions = base.conditions();
  // A bot may take all the memory that solving is allowed.
  const size_t lanes = base.has_bots() ? 1 : std::min({count, static_cast<size_t>(conditions.threads), kMostLanes});
  if (lanes > 2) conditions.threads = 2 * conditions.threads / static_cast<int>(lanes);
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) job(index, conditions);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(lanes);
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace spar::lab
