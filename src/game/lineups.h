// The seatings that a `--policy` with a list of names asks to compare.
#pragma once

#include "game/game.h"

namespace spar::game {

struct Lineup {
  std::string name;  // From the list.
  Names policies;    // What `--policy` would be given for this one alone.
};

struct Lineups {
  int player = 0;  // Whose policy varies: the first, unless the list names another.
  std::vector<Lineup> all;
};

// It has none if there is no list, or after an error. Every name is checked.
Lineups lineups_for(Game& game, const Names& policies);

}  // namespace spar::game
