// Runs the tests that a game's rules declare.
#pragma once

#include <functional>
#include <optional>

#include "game/engine.h"
#include "runtime/run.h"

namespace spar::game {

struct TestResult {
  std::string name;
  Span span;
  std::vector<Diagnostic> failures;
};

struct TestSettings {
  BackendChoice backend = BackendChoice::Vm;
  uint64_t seed = 1;
  runtime::Allowance allowance;
  std::string filter;  // Only the tests whose names hold this.
  // These two are for testing Spar itself. The second makes a back end to use in place of `backend`.
  bool optimise = true;
  std::function<std::unique_ptr<runtime::Backend>(const runtime::Image&)> make_backend;

  bool selects(const std::string& name) const;
};

// In the order of their declaration. Empty after an error, which goes in the game's diagnostics.
std::optional<std::vector<TestResult>> run_tests(Game& game, const TestSettings& settings);

}  // namespace spar::game
