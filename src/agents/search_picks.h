// Which option of a node a search tries next, and which it plays in the end.
#pragma once

#include "agents/habits.h"
#include "agents/search_graph.h"

namespace spar::agents {

// Each needs a node that has been visited. `spread` is the standard deviation of one score of its side, and `roll` is
// a random number, for use where another side picks at the same time.
int option_to_try(const SearchGraph& graph, int node, const Habits& habits, float spread, uint64_t roll);
int mixed_option(const SearchGraph& graph, int node, uint64_t roll);
// `taken` is as for Search::option_to_play().
int surest_option(const SearchGraph& graph, int node, float spread, std::span<const int> taken);

}  // namespace spar::agents
