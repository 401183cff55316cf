// Which language to show, from --lang or the locale.
#pragma once

#include "game/game.h"

namespace spar::cli {

struct Language {
  std::string code;  // For the interface.
  int of_game = 0;   // Among the game's own: its first, if it lacks this one.
};

// `asked` may be empty. It is wrong usage if neither the game, which must have rules, nor the interface has it.
Language choose_language(game::Game& game, const std::string& asked);

}  // namespace spar::cli
