#include "lab/batch.h"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "base/stopwatch.h"
#include "lab/bot_round.h"
#include "lab/dealer.h"
#include "lab/interval.h"

namespace spar::lab {
namespace {

class Round {
 public:
  Round(const game::Engine& engine, const BatchSettings& settings, Batch& batch, int64_t last)
      : engine_(engine), settings_(settings), batch_(batch), dealer_(settings, batch, last) {}

  void play(Callback<void(int64_t)> progress) {
    dealer_.employ([this] { work(); }, [&] { progress(dealer_.dealt()); });
  }

 private:
  void work() {
    // Cheap to hand out, and quick to stop after.
    constexpr std::chrono::milliseconds kShareTime(2);
    runtime::Run run(engine_.image(), engine_.backend(), settings_.seed, settings_.allowance);
    Totals totals(engine_.image());
    int64_t native_runs = 0;
    dealer_.deal(kShareTime, [&](int64_t first, int64_t end) {
      const runtime::Backend& backend = engine_.backend();
      run.use(backend);
      if (!play_share(run, first, end, totals)) return false;
      if (backend.name() == "native") native_runs += end - first;
      return true;
    });
    totals.add_tallies(run.tallies());
    const std::scoped_lock lock(mutex_);
    batch_.totals.merge(totals);
    batch_.native_runs += native_runs;
  }

  bool play_share(runtime::Run& run, uint64_t first, uint64_t end, Totals& totals) {
    Readings* const readings = settings_.readings;
    for (uint64_t number = first; number < end; ++number) {
      if (readings != nullptr) readings->before(number, run);
      run.start(number);
      if (run.status() == runtime::Status::Faulted) {
        dealer_.report({number, run.fault()});
        return false;
      }
      totals.add(number, run);
      if (readings != nullptr) readings->after(number, run);
    }
    return true;
  }

  const game::Engine& engine_;
  const BatchSettings& settings_;
  Batch& batch_;
  Dealer dealer_;
  std::mutex mutex_;
};

// From the results alone, so that where a batch stops does not depend on its threads.
int64_t runs_needed(int64_t done, double margin, const BatchSettings& settings) {
  constexpr int64_t kStep = 1000;
  if (settings.precision == 0) return settings.runs;
  if (done == 0) return std::min(kStep, settings.runs);
  const double excess = margin / settings.precision;
  if (excess <= 1) return done;
  const double estimate = std::min(static_cast<double>(done) * excess * excess, static_cast<double>(settings.runs));
  return std::min(((static_cast<int64_t>(estimate) / kStep) + 1) * kStep, settings.runs);
}

}  // namespace

void Batch::merge(const Batch& more) {
  totals.merge(more.totals);
  native_runs += more.native_runs;
  seconds += more.seconds;
}

// An early estimate is rough, so it is approached in stages.
int64_t next_look(int64_t done, double margin, const BatchSettings& settings) {
  const int64_t needed = runs_needed(done, margin, settings);
  return settings.precision > 0 && done > 0 ? std::min(needed, 4 * done) : needed;
}

double widest_margin(const Totals& totals) {
  double widest = 0;
  for (const Totals::Outcome& outcome : totals.outcomes)
    widest = std::max(widest, rate_of(outcome.count, totals.runs).margin());
  return widest;
}

Batch run_batch(const game::Engine& engine, const BatchSettings& settings, Progress progress) {
  Batch batch{Totals(engine.image())};
  const Stopwatch stopwatch;
  while (!batch.fault && !batch.interrupted) {
    const double margin = widest_margin(batch.totals);
    const int64_t planned = runs_needed(batch.totals.runs, margin, settings);
    const int64_t last = next_look(batch.totals.runs, margin, settings);
    if (last <= batch.totals.runs) break;
    const auto tell = [&](int64_t so_far) { progress(so_far, planned); };
    if (settings.bots == nullptr || settings.bots->empty()) {
      Round(engine, settings, batch, last).play(tell);
    } else {
      play_bot_round(engine, settings, batch, last, tell);
    }
    batch.interrupted = !batch.fault && batch.totals.runs < last;
  }
  batch.seconds = stopwatch.seconds();
  return batch;
}

int available_threads() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace spar::lab
