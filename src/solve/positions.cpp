#include "solve/positions.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <utility>

// A key is the length of the rest, and then for each word that differs: the gap since the last, and the difference.
namespace spar::solve {
namespace {

constexpr size_t kLongestNumber = 5;
constexpr uint32_t kMoreFollows = 0x80;

char* put_number(char* out, uint32_t number) {
  for (; number >= kMoreFollows; number >>= 7) *out++ = static_cast<char>(number | kMoreFollows);
  *out++ = static_cast<char>(number);
  return out;
}

uint32_t take_number(const char*& in) {
  uint32_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*in++);
    number |= (byte % kMoreFollows) << shift;
    if (byte < kMoreFollows) return number;
  }
}

std::string_view key_at(const char* kept) {
  const uint32_t length = take_number(kept);
  return {kept, length};
}

// Small numbers of either sign become small.
uint32_t fold_sign(uint32_t number) { return (number << 1) ^ (0 - (number >> 31)); }
uint32_t unfold_sign(uint32_t number) { return (number >> 1) ^ (0 - (number & 1)); }

}  // namespace

Positions::Positions(std::span<const int32_t> typical) : typical_(typical.begin(), typical.end()) {}

int64_t Positions::bytes() const { return keys_.bytes() + other_bytes_; }

std::string_view Positions::encode(std::span<const int32_t> position, std::string& room) const {
  constexpr size_t kStride = 8;  // Most of a position is unused room.
  room.resize(2 * kLongestNumber * position.size());
  char* out = room.data();
  const int32_t* const typical = typical_.data();
  for (size_t first = 0, last_changed = 0; first < position.size(); first += kStride) {
    const size_t end = std::min(first + kStride, position.size());
    if (end - first == kStride && std::memcmp(&position[first], typical + first, kStride * sizeof(int32_t)) == 0)
      continue;
    for (size_t at = first; at < end; ++at) {
      if (position[at] == typical[at]) continue;
      out = put_number(out, at - std::exchange(last_changed, at));
      out = put_number(out, fold_sign(static_cast<uint32_t>(position[at]) - static_cast<uint32_t>(typical[at])));
    }
  }
  return {room.data(), out};
}

void Positions::get(uint32_t number, std::vector<int32_t>& position) const {
  position = typical_;
  const std::string_view key = key_at(keys_[number]);
  size_t at = 0;
  for (const char* in = key.begin(); in != key.end();) {
    at += take_number(in);
    position[at] = static_cast<int32_t>(static_cast<uint32_t>(position[at]) + unfold_sign(take_number(in)));
  }
}

// The slot that holds the key, or the empty one where it belongs.
size_t Positions::slot_of(const Shard& shard, uint32_t hash, std::string_view key) const {
  const size_t mask = shard.slots.size() - 1;
  for (size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = shard.slots[at];
    if (slot.number == kAbsent || (slot.hash == hash && key_at(keys_[slot.number]) == key)) return at;
  }
}

uint32_t Positions::find(std::span<const int32_t> position) const {
  std::string room;
  const std::string_view key = encode(position, room);
  const uint64_t hash = XXH3_64bits(key.data(), key.size());
  const Shard& shard = shards_[(hash >> 32) % kShards];
  return shard.slots[slot_of(shard, static_cast<uint32_t>(hash), key)].number;
}

uint32_t Positions::add(std::span<const int32_t> position) {
  const std::string_view key = encode(position, room_);
  const uint64_t hash = XXH3_64bits(key.data(), key.size());
  Shard& shard = shards_[(hash >> 32) % kShards];
  Slot& slot = shard.slots[slot_of(shard, static_cast<uint32_t>(hash), key)];
  if (slot.number != kAbsent) return slot.number;
  slot = {static_cast<uint32_t>(hash), size()};
  keys_.push_back(keep(key));
  if (++shard.used * 4 > shard.slots.size() * 3) grow(shard);
  return size() - 1;
}

const char* Positions::keep(std::string_view key) {
  constexpr size_t kChunk = size_t{64} << 10;
  std::array<char, kLongestNumber> length{};
  const size_t needed = length.size() + key.size();
  if (chunks_.empty() || chunks_.back().capacity() - chunks_.back().size() < needed) {
    chunks_.emplace_back().reserve(std::max(kChunk, needed));
    other_bytes_ += static_cast<int64_t>(chunks_.back().capacity());
  }
  std::string& chunk = chunks_.back();
  const size_t start = chunk.size();
  chunk.append(length.data(), put_number(length.data(), key.size())).append(key);
  return &chunk[start];
}

void Positions::grow(Shard& shard) {
  const std::vector<Slot> old = std::exchange(shard.slots, std::vector<Slot>(2 * shard.slots.size()));
  other_bytes_ += static_cast<int64_t>(old.size() * sizeof(Slot));
  const size_t mask = shard.slots.size() - 1;
  for (const Slot& slot : old) {
    if (slot.number == kAbsent) continue;
    size_t at = slot.hash & mask;
    while (shard.slots[at].number != kAbsent) at = (at + 1) & mask;
    shard.slots[at] = slot;
  }
}

}  // namespace spar::solve
