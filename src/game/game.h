// A folder in, a checked game out.
#pragma once

#include <memory>

#include "base/diagnostic.h"
#include "check/game.h"

namespace spar::game {

struct Request {
  std::string folder;
  Names overlays;
  std::string scenario;
  Names settings;
  std::string params;      // A JSON file.
  std::string expression;  // Becomes the last of the tests, whose last statement is a `let` of its value.
};

struct Game {
  Sources sources;
  Diagnostics diagnostics;
  std::unique_ptr<check::Game> rules;  // Null if there are errors.
  std::vector<int32_t> data;
};

Game load(const Request& request);

// Whether the diagnostics blame the request and not the game.
bool is_wrong_usage(const Diagnostics& diagnostics);
void report_wrong_usage(Game& game, std::string message, std::string help = {});

// For each player, the policy that `NAME` or `PLAYER=NAME` asks for, or the game's default. Empty after an error.
std::vector<int> seats_for(Game& game, const Names& policies);
std::string policy_name(const Game& game, int seat);

}  // namespace spar::game
