// Plays the solver's answer.
#include <fmt/core.h>

#include <algorithm>

#include "agents/bot.h"
#include "solve/solver.h"

namespace spar::agents {
namespace {

// Why a solution is not one to play by. Where the clock cut it short, it could differ from run to run.
std::optional<Diagnostic> flaw_of(const solve::Solution& solution) {
  using solve::Shortage;
  if (solution.fault) return solution.fault;
  if (solution.shortage == Shortage::Interrupted)
    return Diagnostic{"interrupted", {}, "interrupted while `optimal` was solving the game"};
  if (solution.worth.is_exact() && solution.shortage != Shortage::Time) return std::nullopt;
  std::string help = "`--policy mcts` plays a game of any size";
  if (solution.shortage == Shortage::Memory) help = "raise --max-memory, or use `--policy mcts`";
  if (solution.shortage == Shortage::Time) help = "raise --max-seconds, or use `--policy mcts`";
  return Diagnostic{
      "unsolved",
      {},
      fmt::format("`optimal` needs the game solved, and after {} its worth is known only to lie between {} and {}",
                  counted(solution.states, "position"), solve::percent_below(solution.worth.low, 2),
                  solve::percent_above(solution.worth.high, 2)),
      help};
}

class Optimal final : public Bot {
 public:
  Optimal(solve::Problem problem, const solve::Budget& budget) : problem_(std::move(problem)), budget_(budget) {}

  const game::Engine& model() const override { return *problem_.model; }
  std::unique_ptr<Agent> new_agent() const override { return std::make_unique<Reader>(*this); }

  solve::Solution solve_from_start(Callback<void(const solve::Solution&)> progress) {
    runtime::Run run(model().image(), model().backend(), 0);
    problem_.start(run);
    if (run.status() == runtime::Status::Faulted) return {.fault = run.fault()};
    from_start_ = std::make_unique<solve::Solver>(problem_, run);
    solve::Solution solution = from_start_->solve(budget_, progress);
    // What is solved later must not depend on the clock.
    budget_.seconds = 0;
    budget_.bytes -= from_start_->bytes();
    return solution;
  }

 private:
  // A solution skips what best play avoids, and what is very unlikely. Such a position is solved when it comes.
  class Reader final : public Agent {
   public:
    explicit Reader(const Optimal& bot) : bot_(bot), run_(bot.model().image(), bot.model().backend(), 0) {}

    void forget() override { own_.reset(); }

    Judgement judge(const Situation& situation, uint64_t /*seed*/, bool with_worths) override {
      if (situation.option_count == 1 && !with_worths) return {.is_exact = true};
      run_.use(bot_.model().backend());
      bot_.problem_.take_up(run_, situation.moment, situation.own_picks);
      for (const solve::Solver* solver : {own_.get(), bot_.from_start_.get()}) {
        if (solver == nullptr || with_worths) continue;
        if (const std::optional<int> best = solver->best_option(run_.position()))
          return {.option = *best, .is_exact = true};
      }
      return solve_here(with_worths);
    }

   private:
    Judgement solve_here(bool with_worths) {
      own_.reset();
      own_ = std::make_unique<solve::Solver>(bot_.problem_, run_);
      if (with_worths) own_->focus_on(run_);
      const solve::Solution solution = own_->solve(bot_.budget_, [](const solve::Solution& /*so_far*/) {});
      Judgement judgement{
          own_->best_option(), {}, solution.worth.is_exact(), with_worths ? solution.fault : flaw_of(solution)};
      for (const solve::OptionWorth& option : solution.options) {
        judgement.worths.push_back(option.worth.middle());
        judgement.is_exact = judgement.is_exact && option.worth.is_exact();
      }
      return judgement;
    }

    const Optimal& bot_;
    runtime::Run run_;
    std::unique_ptr<solve::Solver> own_;
  };

  solve::Problem problem_;
  solve::Budget budget_;
  std::unique_ptr<solve::Solver> from_start_;
};

std::unique_ptr<Optimal> unsolved(game::Game& game, const game::Seats& seats, int player, const BotSettings& settings) {
  std::optional<solve::Problem> problem =
      solve::pose(game, seats, player, settings.backend, settings.cancels_compiling);
  return problem ? std::make_unique<Optimal>(std::move(*problem), settings.budget) : nullptr;
}

}  // namespace

std::unique_ptr<Bot> build_optimal(game::Game& game, const game::Seats& seats, int player,
                                   const BotSettings& settings) {
  std::unique_ptr<Optimal> bot = unsolved(game, seats, player, settings);
  if (!bot) return nullptr;
  const solve::Solution solution = bot->solve_from_start([&](const solve::Solution& so_far) {
    if (settings.progress) settings.progress(so_far);
  });
  if (const std::optional<Diagnostic> flaw = flaw_of(solution)) game.diagnostics.add(*flaw);
  return game.diagnostics.empty() ? std::move(bot) : nullptr;
}

std::unique_ptr<Bot> build_exact_judge(game::Game& game, const game::Seats& seats, int player,
                                       const BotSettings& settings) {
  return unsolved(game, seats, player, settings);
}

}  // namespace spar::agents
