// Which variant of a game is asked for, and how a report names it.
#pragma once

#include "game/game.h"
#include "game/seats.h"
#include "ir/schema.h"

namespace spar::lab {

struct Setup {
  game::Request request;
  Names policies;

  Setup with(const Names& settings) const;
};

// What a report says was asked.
struct Heading {
  std::string game;
  std::string scenario;
  std::vector<std::pair<std::string, std::string>> policies;  // By player.
  Names overlays;
  Names settings;
  std::string params;
  uint64_t seed = 1;
};
Heading heading_of(const game::Request& request, const ir::Schema& schema, const game::Seats& seats, uint64_t seed);

}  // namespace spar::lab
