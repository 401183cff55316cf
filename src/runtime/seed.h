// From a batch's seed and a run's number to the state of each random stream.
#pragma once

#include <cstdint>
#include <numeric>
#include <string_view>

#include "ir/schema.h"

namespace spar::runtime {

inline constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

// The output function of SplitMix64.
constexpr uint64_t mix(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

constexpr uint64_t hash_text(std::string_view text, uint64_t hash) {
  for (const char byte : text) hash = mix(hash + kGoldenRatio + static_cast<unsigned char>(byte));
  return mix(hash + text.size());
}

// By its name, so that declaring another stream changes none.
constexpr uint64_t named_stream(std::string_view name) { return hash_text(name, 0) | uint64_t{1} << 63; }

// In their order in the ledger. Stream 0 is the rules', and stream n the policy's of player n.
inline std::vector<uint64_t> stream_numbers(const ir::Schema& schema) {
  std::vector<uint64_t> numbers(1 + schema.players.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  std::ranges::transform(schema.streams, std::back_inserter(numbers), named_stream);
  return numbers;
}

constexpr uint64_t stream_key(uint64_t seed, uint64_t stream) {
  return mix(mix(seed + kGoldenRatio) + (stream * kGoldenRatio));
}

// The two halves are outputs of one bijection at different points, so they are never both zero.
inline void seed_stream(int32_t* words, uint64_t key, uint64_t run) {
  for (uint64_t half = 0; half < 2; ++half) {
    const uint64_t bits = mix(key + (((2 * run) + half) * kGoldenRatio));
    *words++ = static_cast<int32_t>(bits);
    *words++ = static_cast<int32_t>(bits >> 32);
  }
}

}  // namespace spar::runtime
