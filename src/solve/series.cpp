#include "solve/series.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <numeric>

namespace spar::solve {
namespace {

bool rolls_again_at(const runtime::Run& run, const ir::Site* site) {
  return run.status() == runtime::Status::Rolling && &run.stop() == site && run.decisions() == 0 && run.pauses() == 0;
}

}  // namespace

// A partial result that it has no room for becomes a result, so the limits here change no chance.
bool Series::unfold(runtime::Run& run, Callback<bool(int)> apply, Callback<uint32_t()> arrive) {
  constexpr int kLongest = 12;
  const ir::Site* const site = &run.stop();
  results_.clear();
  next_.count = 0;
  places_.clear();
  keep(run, 1);
  uint64_t whole = 1;
  for (int length = 0; next_.count > 0; ++length) {
    std::swap(layer_, next_);
    next_.count = 0;
    next_.ways_on = 0;
    places_.clear();
    const uint64_t scale = length < kLongest ? common_total(whole) : 0;
    whole *= scale;
    for (Result& result : results_) result.weight *= std::max<uint64_t>(scale, 1);
    for (const Partial& partial : std::span(layer_.partials).first(layer_.count)) {
      run.load(partial.moment);
      if (scale == 0) results_.push_back({arrive(), partial.weight});
      for (int result = 0, count = scale > 0 ? run.option_count() : 0; result < count; ++result) {
        const uint64_t weight = partial.weight * (scale / partial.total) * run.weight(result);
        if (weight == 0) continue;
        if (!apply(result)) return false;
        const bool goes_on = rolls_again_at(run, site) && has_room(run);
        goes_on ? keep(run, weight) : results_.push_back({arrive(), weight});
        run.load(partial.moment);
      }
    }
  }
  merge_results();
  return true;
}

bool Series::has_room(const runtime::Run& run) const {
  constexpr size_t kMostWords = size_t{1} << 18;
  constexpr int64_t kMostWaysOn = 1 << 13;
  return next_.count * run.block().size() < kMostWords && next_.ways_on + run.option_count() < kMostWaysOn;
}

void Series::keep(const runtime::Run& run, uint64_t weight) {
  const std::span<const int32_t> position = run.position();
  const auto [place, is_new] = places_.try_emplace(XXH3_64bits(position.data(), position.size_bytes()), next_.count);
  if (!is_new && std::equal(position.begin(), position.end(), next_.partials[place->second].moment.words.begin())) {
    next_.partials[place->second].weight += weight;
    return;
  }
  if (next_.count == next_.partials.size()) next_.partials.emplace_back();
  Partial& partial = next_.partials[next_.count++];
  run.save(partial.moment);
  partial.weight = weight;
  partial.total = 0;
  for (int result = 0; result < run.option_count(); ++result) partial.total += run.weight(result);
  next_.ways_on += run.option_count();
}

// What every weight must be multiplied by for the layer's rolls to come out whole. 0 if that is too much.
uint64_t Series::common_total(uint64_t whole) const {
  uint64_t common = 1;
  for (const Partial& partial : std::span(layer_.partials).first(layer_.count)) {
    const uint64_t more = partial.total / std::gcd(common, partial.total);
    if (more > INT64_MAX / whole / common) return 0;
    common *= more;
  }
  return common;
}

void Series::merge_results() {
  std::ranges::sort(results_, {}, &Result::to);
  size_t kept = 0;
  for (const Result& result : results_) {
    if (kept > 0 && results_[kept - 1].to == result.to) {
      results_[kept - 1].weight += result.weight;
    } else {
      results_[kept++] = result;
    }
  }
  results_.resize(kept);
  uint64_t common = 0;
  for (const Result& result : results_) common = std::gcd(common, result.weight);
  for (Result& result : results_) result.weight /= std::max<uint64_t>(common, 1);
}

}  // namespace spar::solve
