// The `mcts` bot: how long it searches at each decision of a game.
#include <algorithm>
#include <map>
#include <numeric>

#include "agents/search.h"

namespace spar::agents {
namespace {

// A line that is cut for its length counts as this many iterations.
constexpr int kStallCost = 40;
// Each time that a game has come back to a position this often, its search there is halved.
constexpr int kRepeatsToHalve = 8;
constexpr int kFewestIterations = 16;

class MctsBot final : public Bot {
 public:
  MctsBot(std::unique_ptr<game::Engine> model, const game::Seats& seats, int player, int policy,
          const BotSettings& settings)
      : model_(std::move(model)),
        sides_(seats, player),
        seat_(seats[player]),
        policy_(policy),
        interrupted_(settings.budget.interrupted) {}

  const game::Engine& model() const override { return *model_; }
  std::unique_ptr<Agent> new_agent() const override { return std::make_unique<Thinker>(*this); }

 private:
  class Thinker final : public Agent {
   public:
    explicit Thinker(const MctsBot& bot) : bot_(bot), search_(bot.model(), bot.sides_, bot.policy_) {}

    void forget() override {
      search_.forget();
      taken_.clear();
      is_stalled_ = false;
    }

    Judgement judge(const Situation& situation, uint64_t seed, bool with_worths) override {
      if (situation.option_count == 1 && !with_worths) return {};
      const uint64_t hash = search_.look_at(situation);
      if (with_worths) return weigh_all(seed, situation.option_count);

      std::vector<int>& taken = taken_[hash];
      taken.resize(situation.option_count);
      const int repeats = std::reduce(taken.begin(), taken.end());
      const int most = bot_.seat_.iterations;
      // A search that has led back here must have a new chance to err.
      search_.begin(seed, repeats > 0, 0);
      Judgement judgement =
          think(std::max(most >> std::min(repeats / kRepeatsToHalve, 30), std::min(most, kFewestIterations)), true);
      if (!judgement.fault) ++taken[judgement.option = search_.option_to_play(taken)];
      return judgement;
    }

   private:
    Judgement weigh_all(uint64_t seed, int options) {
      const int iterations = std::max(bot_.seat_.iterations, options);
      search_.begin(seed, false, std::max(1, iterations / (2 * options)));
      Judgement judgement = think(iterations, false);
      if (judgement.fault) return judgement;
      judgement.option = search_.option_to_play({});
      judgement.worths = search_.worths();
      judgement.is_evaluated = bot_.model().image().schema.horizon > 0;
      return judgement;
    }

    Judgement think(int iterations, bool until_solved) {
      Judgement judgement;
      const bool was_stalled = std::exchange(is_stalled_, true);
      for (int left = iterations; left > 0; --left) {
        const Search::Line line = search_.iterate();
        if (line == Search::Line::Faulted) return {.fault = search_.fault()};
        ++judgement.iterations;
        is_stalled_ = is_stalled_ && line == Search::Line::Stalled;
        if (search_.is_full() || (until_solved && search_.is_solved()) || (was_stalled && is_stalled_)) break;
        if (bot_.interrupted_ != nullptr && *bot_.interrupted_) break;
        if (line == Search::Line::Stalled) left -= kStallCost;
      }
      return judgement;
    }

    const MctsBot& bot_;
    Search search_;
    std::map<uint64_t, std::vector<int>> taken_;  // In this game: how often each option of each situation.
    bool is_stalled_ = false;                     // No line of the last search came to an end.
  };

  std::unique_ptr<game::Engine> model_;
  Sides sides_;
  game::Seat seat_;
  int policy_;  // Of the rollouts, among the schema's, or -1.
  const std::atomic<bool>* interrupted_;
};

}  // namespace

std::unique_ptr<Bot> build_mcts(game::Game& game, const game::Seats& seats, int player, const BotSettings& settings) {
  const bool by_policy = seats[player].policy != check::kRandomPolicy;
  lower::Plan plan{.seats = std::vector<int>(seats.size()), .model = true, .search = true, .advice = by_policy};
  std::ranges::transform(seats, plan.seats.begin(), [&](const game::Seat& seat) {
    return seat.is_scripted() ? seat.policy : seats[player].policy;
  });
  std::unique_ptr<game::Engine> model = game::Engine::build(game, plan, settings.backend, settings.cancels_compiling);
  if (!model) return nullptr;
  const int policy =
      by_policy ? model->image().schema.policy_named(game.rules->policies[seats[player].policy].name) : -1;
  return std::make_unique<MctsBot>(std::move(model), seats, player, policy, settings);
}

}  // namespace spar::agents
