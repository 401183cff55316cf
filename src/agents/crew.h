// The bots in a game's seats, and one thread's use of them.
#pragma once

#include "agents/shadow.h"

namespace spar::agents {

// By player, and null where no bot sits. Threads may share them.
using Bots = std::vector<std::unique_ptr<const Bot>>;

// Empty if no seat has a bot, and after an error, which goes in the game's diagnostics.
Bots build_bots(game::Game& game, const game::Seats& seats, const BotSettings& settings);

// What a bot thinks with at the choice where `real` waits. It tells nothing of the rules' streams.
uint64_t thinking_seed(uint64_t seed, uint64_t number, const runtime::Run& real);

class Crew {
 public:
  // `interrupted` is the flag that the bots were built with.
  Crew(const Bots& bots, uint64_t seed, runtime::Allowance allowance, const game::Seats& seats, Scripts scripts,
       const std::atomic<bool>* interrupted = nullptr);

  bool plays_for(int player) const;

  void start(uint64_t number);
  // A bot learns as a game goes on. After this, its next choice depends on the position and the seed alone.
  void forget();
  // The choice of the bot for whom `real` waits. None after a fault, or if its thinking was cut short.
  std::optional<int> choose(const runtime::Run& real);
  // Call it before each option that the host applies to `real`, whoever chose it.
  void follow(const runtime::Run& real, int option);
  // Starts `real`, whose other seats are compiled in, and plays it until it ends or faults. False if it got to neither.
  bool play(runtime::Run& real, uint64_t number);

  // Of this game: what a bot met while looking ahead, or how its model lost step.
  const std::optional<Diagnostic>& fault() const { return fault_; }

 private:
  struct Member {
    int player = 0;
    std::string name;  // Of the player.
    std::unique_ptr<Agent> agent;
    std::unique_ptr<Shadow> shadow;
  };

  bool is_in_step(const runtime::Run& real);
  bool is_interrupted() const { return interrupted_ != nullptr && *interrupted_; }

  std::vector<Member> members_;
  uint64_t seed_;
  uint64_t number_ = 0;
  const std::atomic<bool>* interrupted_;
  std::optional<Diagnostic> fault_;
};

}  // namespace spar::agents
