#include "agents/adviser.h"

#include <algorithm>
#include <chrono>
#include <future>

#include "agents/crew.h"

namespace spar::agents {

Adviser::Adviser(game::Game& game, game::Seats seats, const AdviserSettings& settings)
    : game_(game), seats_(std::move(seats)), settings_(settings) {}

const Bot* Adviser::bot_for(int player, Way way) {
  const auto [place, is_new] = bots_.try_emplace({player, way});
  if (!is_new) return place->second.get();

  game::Seats seats = seats_;
  seats[player] = {.kind = way == Way::Estimate ? game::Seat::Kind::Mcts : game::Seat::Kind::Optimal,
                   .name = way == Way::Estimate ? "mcts" : "optimal",
                   .policy = game_.rules->scenarios[game_.rules->scenario].policy,
                   .iterations = settings_.iterations};
  const BotSettings settings{
      settings_.backend,
      {.states = way == Way::Brief ? settings_.states / kBriefShare : settings_.states, .interrupted = &must_stop_},
      {},
      settings_.interrupted};
  // A game that cannot be solved can still be played, so the errors are not the game's.
  Diagnostics earlier = std::exchange(game_.diagnostics, {});
  must_stop_ = false;
  place->second = (way == Way::Estimate ? build_mcts : build_exact_judge)(game_, seats, player, settings);
  const Diagnostics errors = std::exchange(game_.diagnostics, std::move(earlier));
  if (!errors.empty()) refusal_ = errors.sorted().front();
  return place->second.get();
}

Judgement Adviser::ask(const Bot& bot, const History& history, const runtime::Run& real, double seconds) {
  Shadow shadow(bot.model(), history.seed, history.allowance, seats_, Scripts::Hosted);
  shadow.start(history.run);
  for (const int option : history.options) shadow.follow(option);
  if (std::optional<Diagnostic> error = shadow.disagreement(real)) return {.fault = std::move(error)};

  must_stop_ = false;
  const Stopwatch clock;
  std::future<Judgement> pending = std::async(std::launch::async, [&] {
    return bot.new_agent()->judge(shadow.situation(), thinking_seed(history.seed, history.run, real), true);
  });
  while (pending.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
    if ((seconds > 0 && clock.seconds() > seconds) || (settings_.interrupted != nullptr && *settings_.interrupted))
      must_stop_ = true;
  }
  return pending.get();
}

Judgement Adviser::advise(const History& history, const runtime::Run& real) {
  // After a failure, a brief try finds out whether the end is near, and nobody waits for a full one for a while.
  constexpr int kDecisionsBetweenFullTries = 10;
  const Way way = real.decisions() >= next_full_try_ ? Way::Exact : Way::Brief;
  if (const Bot* const judge = bot_for(real.player(), way)) {
    Judgement exact = ask(*judge, history, real, settings_.seconds / (way == Way::Brief ? kBriefShare : 1));
    if (exact.is_exact && !exact.fault) return exact;
    if (exact.fault && exact.fault->code == "internal") return exact;
    if (way == Way::Exact) next_full_try_ = real.decisions() + kDecisionsBetweenFullTries;
  }
  const Bot* const searcher = bot_for(real.player(), Way::Estimate);
  if (searcher == nullptr) return {.fault = refusal_};
  Judgement estimate = ask(*searcher, history, real, settings_.seconds);
  // A search would play an option that it is surer of, which beside the figures would look like a mistake.
  estimate.option = static_cast<int>(std::ranges::max_element(estimate.worths) - estimate.worths.begin());
  return estimate;
}

}  // namespace spar::agents
