// A seed in, a game of many small rules out. It is aimed at what the optimiser concludes from a condition.
#pragma once

#include "random_games/grammar.h"
#include "support/support.h"

namespace spar::random_games {

// `grammar` is that of small_rules.txt.
testing::Files generate_small_rules(const Grammar& grammar, uint64_t seed);

}  // namespace spar::random_games
