// What is no error, but is seldom meant.
#pragma once

#include "base/diagnostic.h"
#include "check/game.h"

namespace spar::check {

// As warnings, in the order of the files.
std::vector<Diagnostic> lint(const Game& game);
void lint_translations(const Game& game, Diagnostics& warnings);

}  // namespace spar::check
