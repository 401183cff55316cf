// Works out the exact figures of a distribution from a graph of its rolls.
#pragma once

#include "solve/graph.h"
#include "solve/odds.h"
#include "solve/odds_results.h"

namespace spar::solve {

// What comes to a stop that is not entered is unresolved. It is empty if the purse runs out.
std::optional<Odds> figures_of(const Graph& graph, const Results& results, Callback<bool(NodeId)> enters, Purse& purse);

}  // namespace spar::solve
