// The exact distribution of an expression's value.
#pragma once

#include <optional>

#include "game/engine.h"
#include "solve/budget.h"

namespace spar::solve {

// A fraction of any size.
struct Exact {
  std::string text = "0";  // "3" or "-7/2", in lowest terms.
  double rough = 0;        // 0 also for what is too small to be a double.

  bool is_zero() const { return text == "0"; }
};

// The chances of `values`, `ended`, `endless` and `unresolved` add up to 1, unless there is a fault.
struct Odds {
  // What may be left unresolved, of an expression with no end of stops.
  static constexpr double kNegligible = 1e-12;
  static constexpr int kMostValues = 1'000'000;

  enum class Limit : uint8_t { None, Negligible, Values, Memory, Time, Interrupted };

  struct Value {
    std::vector<int64_t> words;  // In the shape of the entry's result, less any zeros at the end.
    std::string text;
    Exact chance;
    Exact at_most;  // Of numbers only, and among `values` only.
    Exact at_least;
  };
  struct Ended {
    std::string outcome;
    Exact chance;
  };
  struct Fault {
    Diagnostic diagnostic;
    Exact chance;  // Of any fault of its kind at its place. A lower bound, if something is unresolved.
  };

  bool is_numeric = false;
  std::vector<Value> values;  // Ascending.
  std::vector<Ended> ended;   // The game ends before the expression has a value.
  Exact endless;              // The rules go round for ever.
  Exact unresolved;
  Limit limit = Limit::None;   // Why something is unresolved.
  std::optional<Fault> fault;  // The likeliest.

  // Of numbers, and of bools as 0 and 1, given that the result is one of `values`.
  std::optional<Exact> mean;
  double deviation = 0;
  int64_t states = 0;
  double seconds = 0;

  bool is_all_values() const { return ended.empty() && endless.is_zero() && unresolved.is_zero(); }
};

// Compiles the expression that the game was loaded with, for odds_of(). Null after an error.
// `policies` are as `--policy` gives them, and whoever has none picks at random.
std::unique_ptr<game::Engine> build_for_odds(game::Game& game, const Names& policies, game::BackendChoice backend,
                                             const std::atomic<bool>* interrupted = nullptr);

Odds odds_of(const game::Engine& engine, const Budget& budget);

}  // namespace spar::solve
