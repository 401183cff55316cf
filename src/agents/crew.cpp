#include "agents/crew.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/seed.h"

namespace spar::agents {
namespace {

Diagnostic met_in_thought(Diagnostic fault, const std::string& thinker) {
  fault.notes.push_back({{}, thinker + " met this while looking ahead, in a line of play that the rules allow"});
  return fault;
}

}  // namespace

Bots build_bots(game::Game& game, const game::Seats& seats, const BotSettings& settings) {
  if (std::ranges::none_of(seats, &game::Seat::is_bot)) return {};
  Bots bots(seats.size());
  BotSettings each = settings;
  each.budget.bytes /= std::max<int64_t>(1, std::ranges::count(seats, game::Seat::Kind::Optimal, &game::Seat::kind));
  for (int player = 0; player < std::ssize(seats); ++player) {
    if (!seats[player].is_bot()) continue;
    const auto build = seats[player].kind == game::Seat::Kind::Mcts ? build_mcts : build_optimal;
    bots[player] = build(game, seats, player, each);
    if (!bots[player]) return {};
  }
  return bots;
}

uint64_t thinking_seed(uint64_t seed, uint64_t number, const runtime::Run& real) {
  // Above the players' streams, and below the named ones.
  constexpr uint64_t kFirstStream = uint64_t{1} << 62;
  const uint64_t key = runtime::stream_key(seed, kFirstStream + real.player());
  return runtime::stream_key(runtime::stream_key(key, number), real.decisions());
}

Crew::Crew(const Bots& bots, uint64_t seed, runtime::Allowance allowance, const game::Seats& seats, Scripts scripts,
           const std::atomic<bool>* interrupted)
    : seed_(seed), interrupted_(interrupted) {
  for (int player = 0; player < std::ssize(bots); ++player) {
    if (!bots[player]) continue;
    const game::Engine& model = bots[player]->model();
    members_.push_back({player, model.image().schema.players[player], bots[player]->new_agent(),
                        std::make_unique<Shadow>(model, seed, allowance, seats, scripts)});
  }
}

bool Crew::plays_for(int player) const { return std::ranges::count(members_, player, &Member::player) > 0; }

void Crew::start(uint64_t number) {
  number_ = number;
  fault_.reset();
  forget();
  for (const Member& member : members_) member.shadow->start(number);
}

void Crew::forget() {
  for (const Member& member : members_) member.agent->forget();
}

bool Crew::is_in_step(const runtime::Run& real) {
  for (const Member& member : members_) {
    if (!fault_) fault_ = member.shadow->disagreement(real);
  }
  return !fault_;
}

std::optional<int> Crew::choose(const runtime::Run& real) {
  if (!is_in_step(real) || is_interrupted()) return std::nullopt;
  if (real.option_count() == 1) return 0;
  const Member& member = *std::ranges::find(members_, real.player(), &Member::player);
  const Judgement judgement =
      member.agent->judge(member.shadow->situation(), thinking_seed(seed_, number_, real), false);
  if (is_interrupted()) return std::nullopt;
  if (judgement.fault) {
    fault_ = met_in_thought(*judgement.fault, fmt::format("the bot that plays `{}`", member.name));
  } else if (judgement.option < 0 || judgement.option >= real.option_count()) {
    fault_ = internal_error(real, "a bot chose an option that is not offered");
  }
  return fault_ ? std::nullopt : std::optional(judgement.option);
}

void Crew::follow(const runtime::Run& real, int option) {
  if (!is_in_step(real)) return;
  for (const Member& member : members_) member.shadow->follow(option);
}

bool Crew::play(runtime::Run& real, uint64_t number) {
  start(number);
  real.start(number);
  while (real.status() == runtime::Status::Choosing) {
    const std::optional<int> option = choose(real);
    if (!option) return false;
    follow(real, *option);
    real.apply(*option);
  }
  return real.status() == runtime::Status::Faulted || is_in_step(real);
}

}  // namespace spar::agents
