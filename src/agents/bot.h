// A player that thinks by looking ahead in a model of the game, which is a program of its own.
#pragma once

#include <functional>

#include "game/engine.h"
#include "game/seats.h"
#include "runtime/run.h"
#include "solve/solution.h"

namespace spar::agents {

// All that a player may know at a choice. It holds no future roll, and no hidden pick of another's.
struct Situation {
  runtime::Moment moment;      // Of the model: at this choice, or at the first pick of its `choose together`.
  std::vector<int> own_picks;  // That the player has made since.
  int option_count = 0;
};

struct Judgement {
  int option = 0;
  std::vector<double> worths;  // Of each option to the player, from 0 to 1. Empty unless they are asked for.
  bool is_exact = false;
  std::optional<Diagnostic> fault;  // That the rules had in some line that was tried. The rest then means nothing.
  int iterations = 0;               // That a search spent.
  bool is_evaluated = false;        // The worths are by the rules' evaluation.
};

// One thread's use of a bot.
class Agent {
 public:
  virtual ~Agent() = default;
  // Before each game. What it judges next then depends on nothing that it has seen before.
  virtual void forget() = 0;
  virtual Judgement judge(const Situation& situation, uint64_t seed, bool with_worths) = 0;
};

// Plays one seat. It takes the scripted seats as part of the game, and looks for the best moves of all the others.
class Bot {
 public:
  virtual ~Bot() = default;
  virtual const game::Engine& model() const = 0;
  // Any thread may call it. The bot must outlive the agent.
  virtual std::unique_ptr<Agent> new_agent() const = 0;
};

struct BotSettings {
  game::BackendChoice backend = game::BackendChoice::Auto;
  solve::Budget budget;  // Of a solver. A search heeds only its `interrupted`, and then answers with what it has.
  std::function<void(const solve::Solution&)> progress;  // While build_optimal() solves. It may be empty.
  const std::atomic<bool>* cancels_compiling = nullptr;
};

// Each is null after an error, which goes in the game's diagnostics.
std::unique_ptr<Bot> build_mcts(game::Game& game, const game::Seats& seats, int player, const BotSettings& settings);
// It solves the game from its start, and it is an error if the budget does not reach.
std::unique_ptr<Bot> build_optimal(game::Game& game, const game::Seats& seats, int player, const BotSettings& settings);
// It solves each situation as it comes, with the whole budget. If that does not reach, its judgement is not exact.
std::unique_ptr<Bot> build_exact_judge(game::Game& game, const game::Seats& seats, int player,
                                       const BotSettings& settings);

}  // namespace spar::agents
