// A folder in, a checked game out.
#pragma once

#include <memory>

#include "base/diagnostic.h"
#include "check/game.h"
#include "tables/cell.h"

namespace spar::game {

struct Request {
  std::string folder;
  Names overlays;
  std::string scenario;
  Names settings;
  std::string params;      // A JSON file.
  std::string expression;  // Becomes the last of the tests, whose last statement is a `let` of its value.
  const tables::Cell* recorded_params = nullptr;  // A replay's, which count where there is no file of them.
};

struct Game {
  Sources sources;
  Diagnostics diagnostics;
  std::unique_ptr<check::Game> rules;  // Null if there are errors.
  std::vector<int32_t> data;
};

// `sources` holds the file that any recorded parameters stand in.
Game load(const Request& request, Sources sources = {});

// Whether the diagnostics blame the request and not the game.
bool is_wrong_usage(const Diagnostics& diagnostics);
void report_wrong_usage(Game& game, std::string message, std::string help = {});

}  // namespace spar::game
