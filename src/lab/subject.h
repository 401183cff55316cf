// One variant of a game, ready to be measured, and the conditions that all of an experiment's variants share.
#pragma once

#include <functional>

#include "lab/batch.h"
#include "lab/failure.h"
#include "lab/pairs.h"

namespace spar::lab {

struct Conditions {
  uint64_t seed = 1;
  int threads = 1;
  runtime::Allowance allowance;
  game::BackendChoice backend = game::BackendChoice::Auto;
  solve::Budget budget;  // For `optimal`.
  const std::atomic<bool>* interrupted = nullptr;
  std::function<void(const std::string&)> progress = [](const std::string&) {};  // Called from any thread.
};

struct Sample {
  Batch batch;
  Readings readings;
};

class Subject {
 public:
  Subject(Setup setup, Conditions conditions);
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;

  const game::Game& game() const { return game_; }
  const check::Game& rules() const { return *game_.rules; }
  const runtime::Image& image() const { return engine_->image(); }
  const ir::Schema& schema() const { return image().schema; }
  const Conditions& conditions() const { return conditions_; }
  // With its files as they were read.
  const Setup& setup() const { return setup_; }
  Heading heading() const { return heading_of(setup_.request, schema(), seats_, conditions_.seed); }
  bool has_bots() const { return !bots_.empty(); }
  // `usual`, unless a search makes each run slow.
  int64_t default_runs(int64_t usual) const;

  // It is wrong usage if there is none of that name.
  Figure figure(const std::string& name) const;
  // The `runs` after the first `skipped`.
  Sample play(const std::vector<Figure>& figures, int64_t skipped, int64_t runs) const;

 private:
  [[noreturn]] void fail(const std::optional<Fault>& fault = {}) const;

  Setup setup_;
  Conditions conditions_;
  game::Game game_;
  game::Seats seats_;
  std::unique_ptr<game::Engine> engine_;
  agents::Bots bots_;
};

// Where a search has a seat, the number of runs unless one is asked for.
inline constexpr int64_t kDefaultSearchedRuns = 1000;

// Calls `job` for each of `count` variants of `base`, with the conditions to play it under. A few go at once, since
// loading one takes one thread. The first exception stops the rest, and is thrown on.
void for_each_variant(const Subject& base, size_t count, Callback<void(size_t, const Conditions&)> job);

}  // namespace spar::lab
