// Who sits in each player's seat, from what `--policy` asks for.
#pragma once

#include "game/game.h"

namespace spar::game {

// Stands in place of a policy's name.
inline constexpr std::string_view kPerson = "person";

struct Seat {
  enum class Kind : uint8_t { Scripted, Person, Optimal, Mcts };
  Kind kind = Kind::Scripted;
  std::string name;                   // As `--policy` would ask for it.
  int policy = check::kRandomPolicy;  // Of Mcts: what plays its rollouts.
  int iterations = 0;                 // Of Mcts: for each decision.

  bool is_scripted() const { return kind == Kind::Scripted; }
  bool is_bot() const { return kind == Kind::Optimal || kind == Kind::Mcts; }
};
using Seats = std::vector<Seat>;

// For each player, what `NAME` or `PLAYER=NAME` asks for, or the game's default. Empty after an error.
Seats seats_for(Game& game, const Names& policies);
// Likewise, with people. Where several play, only `PLAYER=NAME` takes the first seat from one.
Seats seats_with_people(Game& game, const Names& policies);
// Likewise, with best play in place of the game's default.
Seats seats_to_solve(Game& game, const Names& policies);

// For a lower::Plan: the host chooses for all who are not scripted.
std::vector<int> compiled_seats(const Seats& seats);

}  // namespace spar::game
