#include "agents/habits.h"

#include <algorithm>

namespace spar::agents {
namespace {

constexpr float kLearningRate = 0.03F;
constexpr float kLargestSurprise = 8.0F;
// No option is ever ruled out.
constexpr float kHeaviestHabit = 3.0F;
constexpr size_t kMostOffersJudged = 1 << 16;
// Learning is slow work, and habits have mostly formed by then.
constexpr int kLinesAllJudged = 1000;
constexpr int kLaterLinesToOneJudged = 8;

}  // namespace

void Habits::forget() {
  weights_.fill(1);
  lines_ = 0;
}

void Habits::begin_line() {
  offer_count_ = 0;
  ++lines_;
  is_learning_ = lines_ < kLinesAllJudged || lines_ % kLaterLinesToOneJudged == 0;
}

int Habits::pick(const runtime::Run& run, int side, uint64_t roll) {
  const int count = run.option_count();
  if (count == 1) return 0;
  if (offer_count_ + count > offers_.size()) offers_.resize(offer_count_ + count);
  Offer* const offers = &offers_[offer_count_];
  if (is_learning_ && offer_count_ < kMostOffersJudged) offer_count_ += count;

  const int words = run.stop().stride;
  const int player = run.player();
  const int32_t* entry = run.option_at(0);
  float total = 0;
  for (int i = 0; i < count; ++i, entry += words) {
    const Key key = key_at(entry, words, player);
    offers[i] = {key, static_cast<uint16_t>(side), weights_[key]};
    total += weights_[key];
  }
  const float share = 1 / total;
  float left = share_of(roll) * total;
  int picked = 0;
  for (int i = 0; i < count; ++i) {
    left -= offers[i].credit;
    picked += left >= 0 ? 1 : 0;
    offers[i].credit *= -share;
  }
  picked = std::min(picked, count - 1);
  offers[picked].credit += 1;
  return picked;
}

void Habits::learn(std::span<const float> surprises) {
  for (const Offer& offer : std::span(offers_).first(offer_count_)) {
    const float step =
        kLearningRate * std::clamp(surprises[offer.side], -kLargestSurprise, kLargestSurprise) * offer.credit;
    float& weight = weights_[offer.key];
    weight = std::clamp(weight * (1 + step + (step * step / 2)), 1 / kHeaviestHabit, kHeaviestHabit);
  }
}

}  // namespace spar::agents
