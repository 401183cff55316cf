#include "agents/rollouts.h"

#include <algorithm>
#include <cmath>

#include "runtime/seed.h"

namespace spar::agents {
namespace {

// The most that a loss scores for having moved the game's numbers far, and for having lasted long.
constexpr float kForDistance = 0.1F;
constexpr float kForLength = 0.1F;
constexpr float kLongGame = 200.0F;  // In decisions. It earns half of that.
constexpr float kLongestRewarded = 1000.0F;
constexpr float kLeastSpread = 1e-6F;
constexpr float kScoresRemembered = 1000.0F;

}  // namespace

Sides::Sides(const game::Seats& seats, int own_player) : of_player(seats.size(), -1) {
  for (int player = 0; player < std::ssize(seats); ++player) {
    if (seats[player].is_scripted() && player != own_player) continue;
    of_player[player] = static_cast<int>(players.size());
    players.push_back(player);
  }
  own = of_player[own_player];
}

Rollouts::Rollouts(const ir::Schema& schema, const Sides& sides, bool by_policy)
    : schema_(schema),
      sides_(sides),
      by_policy_(by_policy),

      origin_(schema.gauges.size()),
      gauge_units_(schema.gauges.size()),
      figures_(kFirstScore + sides.players.size()) {
  std::ranges::transform(schema.gauges, gauge_units_.begin(),
                         [](const ir::Gauge& gauge) { return 1 / static_cast<float>(gauge.scale); });
  forget();
}

void Rollouts::forget() {
  habits_.forget();
  count_ = 0;
  for (std::vector<float>* each : {&means_, &variances_, &surprises_}) each->assign(sides_.players.size(), 0);
  spreads_.assign(sides_.players.size(), 1);
}

void Rollouts::set_origin(const runtime::Run& run) {
  std::ranges::transform(schema_.gauges, origin_.begin(),
                         [&](const ir::Gauge& gauge) { return run.position()[gauge.word]; });
  usual_distance_ = 0;
}

void Rollouts::play(runtime::Run& run, uint64_t seed) {
  run.reseed(seed);
  if (by_policy_) {
    for (const int player : sides_.players) run.hand_over(player, true);
    run.go_on();
  }
  while (run.status() == runtime::Status::Choosing) {
    seed += runtime::kGoldenRatio;
    run.apply(habits_.pick(run, sides_.of_player[run.player()], runtime::mix(~seed)));
  }
}

float Rollouts::worth_to(const runtime::Run& run, int player) const {
  const auto whole = [&](int part) {
    const int word = schema_.evaluation + (4 * player) + (2 * part);
    return (run.ledger(word) * ir::kHalfScale) + run.ledger(word + 1);
  };
  const Fraction worth = schema_.horizon > 0 && is_cut(run) ? Fraction{whole(0), whole(1)}
                                                            : schema_.outcomes[run.outcome()].worths[player];
  return static_cast<float>(worth.num) / static_cast<float>(worth.den);
}

// Where wins are too rare to be found by luck, the losses that got furthest show the way to them.
float Rollouts::consolation(const runtime::Run& run) {
  if (is_cut(run) || schema_.horizon > 0) return 0;
  const int32_t* const position = run.position().data();
  float distance = 0;
  for (size_t i = 0; i < origin_.size(); ++i) {
    const int64_t change = int64_t{position[schema_.gauges[i].word]} - origin_[i];
    if (change != 0) distance += static_cast<float>(std::abs(change)) * gauge_units_[i];
  }
  if (usual_distance_ == 0) usual_distance_ = distance + 1;
  const float length = std::min(static_cast<float>(run.decisions()), kLongestRewarded);
  return (kForDistance * distance / (distance + usual_distance_)) + (kForLength * length / (length + kLongGame));
}

std::span<const float> Rollouts::figures_of(const runtime::Run& run) {
  count_ = std::min(count_ + 1, static_cast<int>(kScoresRemembered));
  const float rate = 1 / static_cast<float>(count_);
  const float bonus = consolation(run);
  for (int side = 0; side < std::ssize(sides_.players); ++side) {
    const float worth = worth_to(run, sides_.players[side]);
    const float score = worth + (bonus * (1 - worth));
    if (side == sides_.own) figures_[kOwnWorth] = worth;
    figures_[kFirstScore + side] = score;
    const float excess = score - means_[side];
    means_[side] += rate * excess;
    variances_[side] = (1 - rate) * (variances_[side] + (rate * excess * excess));
    spreads_[side] = std::max(std::sqrt(variances_[side]), kLeastSpread);
    surprises_[side] = count_ > 1 ? excess / spreads_[side] : 0;
  }
  habits_.learn(surprises_);
  return figures_;
}

}  // namespace spar::agents
