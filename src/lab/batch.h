// Plays many runs on many threads.
#pragma once

#include <optional>

#include "agents/crew.h"
#include "game/engine.h"
#include "lab/figure.h"
#include "lab/totals.h"

namespace spar::lab {

struct BatchSettings {
  uint64_t seed = 1;
  int64_t runs = 0;      // With a precision, the most to play.
  double precision = 0;  // Stop once every outcome's interval is within this on either side.
  int threads = 1;
  runtime::Allowance allowance;
  const std::atomic<bool>* interrupted = nullptr;
  const agents::Bots* bots = nullptr;  // For the engine's host seats. They heed the same `interrupted`.
  game::Seats seats;                   // Needed with bots.
  int64_t skipped = 0;                 // The runs before its first.
  Readings* readings = nullptr;        // With room for all its runs.
};

struct Fault {
  uint64_t run = 0;
  Diagnostic diagnostic;
};

// Always of the first totals.runs of its runs, however it stopped.
struct Batch {
  Totals totals;
  int64_t native_runs = 0;
  double seconds = 0;
  bool interrupted = false;
  std::optional<Fault> fault;  // Of the first run that has one. The totals then mean nothing.

  void merge(const Batch& more);
};

// How many runs are done, and how many there will be as far as is known.
using Progress = Callback<void(int64_t done, int64_t planned)>;

// `progress` is called now and then, on the calling thread.
Batch run_batch(const game::Engine& engine, const BatchSettings& settings, Progress progress);

// How many runs to have played by the next look at the precision. No more than were, if that is reached.
int64_t next_look(int64_t done, double margin, const BatchSettings& settings);

// The furthest that any outcome's interval reaches from its rate.
double widest_margin(const Totals& totals);

// All the cores that this process may use.
int available_threads();

}  // namespace spar::lab
