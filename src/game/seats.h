// Who sits in each player's seat, from what `--policy` asks for.
#pragma once

#include "game/game.h"

namespace spar::game {

// Stands in place of a policy's name.
inline constexpr std::string_view kPerson = "person";

// For each player, the policy that `NAME` or `PLAYER=NAME` asks for, or the game's default. Empty after an error.
std::vector<int> seats_for(Game& game, const Names& policies);
// Likewise, with lower::kHostSeat for a person. Where several play, only `PLAYER=NAME` takes the first seat from one.
std::vector<int> seats_with_people(Game& game, const Names& policies);
std::string policy_name(const Game& game, int seat);

}  // namespace spar::game
