// Works out what each function may do. game.h has what other layers ask of that.
#pragma once

#include "check/game.h"

namespace spar::check {

// Sets each function's `effects` and `recursive`, and the order of derived columns.
void summarise_effects(Game& game);
// Without its children.
Effects own_effects(const Game& game, const Node& node);
// What a supposed call does is undone, but its arguments are worked out in earnest.
const std::vector<Node>& acting_parts(const Node& node);
std::vector<int> callees(const Game& game, const Function& function);

}  // namespace spar::check
