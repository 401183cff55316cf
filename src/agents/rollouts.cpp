#include "agents/rollouts.h"

#include <algorithm>
#include <cmath>

#include "runtime/seed.h"

namespace spar::agents {
namespace {

// Where every line loses, the longer ones show the way. They gain at most this, and half of it after kLongGame.
constexpr float kSurvivalWorth = 1e-3F;
constexpr float kLongGame = 200.0F;
constexpr float kLeastSpread = 1e-6F;
constexpr float kResultsRemembered = 1000.0F;

}  // namespace

Sides::Sides(const game::Seats& seats, const ir::Schema& schema) : of_player(seats.size(), -1) {
  for (int player = 0; player < std::ssize(seats); ++player) {
    if (seats[player].is_scripted()) continue;
    of_player[player] = static_cast<int>(players.size());
    players.push_back(player);
  }
  for (const ir::Outcome& outcome : schema.outcomes) {
    std::ranges::transform(players, std::back_inserter(worths.emplace_back()), [&](int player) {
      return static_cast<float>(outcome.worths[player].num) / static_cast<float>(outcome.worths[player].den);
    });
  }
}

Rollouts::Rollouts(const ir::Schema& schema, const Sides& sides, bool by_policy)
    : sides_(sides), by_policy_(by_policy), habits_(schema) {
  forget();
}

void Rollouts::forget() {
  habits_.forget();
  count_ = 0;
  for (std::vector<float>* each : {&worths_, &means_, &variances_, &surprises_}) each->assign(sides_.players.size(), 0);
  spreads_.assign(sides_.players.size(), 1);
}

bool Rollouts::play(runtime::Run& run, uint64_t seed) {
  run.reseed(seed);
  if (by_policy_) {
    for (const int player : sides_.players) run.hand_over(player, true);
    run.go_on();
  }
  while (run.status() == runtime::Status::Choosing) {
    seed += runtime::kGoldenRatio;
    run.apply(habits_.pick(run, sides_.of_player[run.player()], static_cast<uint32_t>(runtime::mix(~seed))));
  }
  if (run.status() == runtime::Status::Faulted) return false;
  worths_of(run);
  habits_.learn(surprises_);
  return true;
}

std::span<const float> Rollouts::worths_of(const runtime::Run& run) {
  const auto length = static_cast<float>(run.decisions());
  const float survival = kSurvivalWorth * length / (length + kLongGame);
  count_ = std::min(count_ + 1, static_cast<int>(kResultsRemembered));
  const float rate = 1 / static_cast<float>(count_);
  for (size_t side = 0; side < worths_.size(); ++side) {
    const float worth = sides_.worths[run.outcome()][side];
    worths_[side] = worth + (survival * (1 - worth));
    const float excess = worths_[side] - means_[side];
    means_[side] += rate * excess;
    variances_[side] = (1 - rate) * (variances_[side] + (rate * excess * excess));
    spreads_[side] = std::max(std::sqrt(variances_[side]), kLeastSpread);
    surprises_[side] = count_ > 1 ? excess / spreads_[side] : 0;
  }
  return worths_;
}

}  // namespace spar::agents
