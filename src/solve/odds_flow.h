// Pours a chance of 1 into a graph of rolls at its root, and finds where it comes to rest.
#pragma once

#include <gmpxx.h>

#include <optional>

#include "solve/budget.h"
#include "solve/graph.h"

namespace spar::solve {

// Not in lowest terms. Chances that meet mostly have one denominator, and adding them then takes no division.
struct Unreduced {
  mpz_class num;
  mpz_class den;  // 0 if nothing has been added.

  bool is_zero() const { return num == 0; }
  mpq_class reduced() const;
};

template <class Chance>
struct Flow {
  std::vector<Chance> at;  // By node. Only those that are not entered keep any.
  Chance endless{};        // What goes round for ever.
  int64_t bytes = 0;
};

// Only expanded nodes may be entered. It is empty if the purse runs out.
std::optional<Flow<double>> rough_flow(const Graph& graph, Callback<bool(NodeId)> enters, Purse& purse);
std::optional<Flow<Unreduced>> exact_flow(const Graph& graph, Callback<bool(NodeId)> enters, Purse& purse);

}  // namespace spar::solve
