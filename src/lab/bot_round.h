// Plays some of a batch's runs, where a bot has a seat.
#pragma once

#include "lab/batch.h"

namespace spar::lab {

// Adds the runs up to `last`. A game can take long, so an interruption drops the unfinished ones, and all after them.
void play_bot_round(const game::Engine& engine, const BatchSettings& settings, Batch& batch, int64_t last,
                    Callback<void(int64_t done)> progress);

}  // namespace spar::lab
