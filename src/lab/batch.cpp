#include "lab/batch.h"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>
#include <mutex>

#include "lab/bot_round.h"
#include "lab/interval.h"

namespace spar::lab {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// Hands out the runs of one round. Whatever is handed out is finished, so the runs done are always the first ones.
class Round {
 public:
  Round(const game::Engine& engine, const BatchSettings& settings, Batch& batch, int64_t last)
      : engine_(engine), settings_(settings), batch_(batch), next_(batch.totals.runs + 1), last_(last) {}

  void play(Progress progress, int64_t planned) {
    std::vector<std::future<void>> workers(std::min<int64_t>(settings_.threads, last_ - next_ + 1));
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, [this] { work(); });
    for (std::future<void>& worker : workers) {
      while (worker.wait_for(100ms) == std::future_status::timeout) progress(std::min(next_ - 1, last_), planned);
      worker.get();
    }
  }

 private:
  bool must_stop() const { return faulted_ || (settings_.interrupted != nullptr && *settings_.interrupted); }

  void work() {
    runtime::Run run(engine_.image(), engine_.backend(), settings_.seed, settings_.allowance);
    Totals totals(engine_.image());
    int64_t native_runs = 0;
    // A share grows until it takes a few milliseconds: cheap to hand out, and quick to stop after.
    for (int64_t share = 1; !must_stop();) {
      const int64_t first = next_.fetch_add(share);
      if (first > last_) break;
      const int64_t end = std::min(first + share, last_ + 1);
      const runtime::Backend& backend = engine_.backend();
      run.use(backend);
      const Clock::time_point start = Clock::now();
      if (!play_share(run, first, end, totals)) break;
      if (backend.name() == "native") native_runs += end - first;
      share = Clock::now() - start < 2ms ? share * 2 : std::max<int64_t>(1, share / 2);
    }
    totals.add_tallies(run.tallies());
    const std::scoped_lock lock(mutex_);
    batch_.totals.merge(totals);
    batch_.native_runs += native_runs;
  }

  bool play_share(runtime::Run& run, uint64_t first, uint64_t end, Totals& totals) {
    Readings* const readings = settings_.readings;
    for (uint64_t number = settings_.skipped + first; number < settings_.skipped + end; ++number) {
      if (readings != nullptr) readings->before(number, run);
      run.start(number);
      if (run.status() == runtime::Status::Faulted) {
        faulted_ = true;
        const std::scoped_lock lock(mutex_);
        if (!batch_.fault || number < batch_.fault->run) batch_.fault = {number, run.fault()};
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
  std::atomic<int64_t> next_;
  int64_t last_;
  std::atomic<bool> faulted_ = false;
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
  const Clock::time_point start = Clock::now();
  while (!batch.fault && !batch.interrupted) {
    const double margin = widest_margin(batch.totals);
    const int64_t planned = runs_needed(batch.totals.runs, margin, settings);
    const int64_t last = next_look(batch.totals.runs, margin, settings);
    if (last <= batch.totals.runs) break;
    if (settings.bots == nullptr || settings.bots->empty()) {
      Round(engine, settings, batch, last).play(progress, planned);
    } else {
      play_bot_round(engine, settings, batch, last, [&](int64_t so_far) { progress(so_far, planned); });
    }
    batch.interrupted = !batch.fault && batch.totals.runs < last;
  }
  batch.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  return batch;
}

int available_threads() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace spar::lab
