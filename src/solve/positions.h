// Gives equal positions one number. It keeps each whole, so that no two can be mistaken for one another.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "solve/paged.h"

namespace spar::solve {

class Positions {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  // Each is kept as its differences from `typical`.
  explicit Positions(std::span<const int32_t> typical);

  uint32_t size() const { return keys_.size(); }
  int64_t bytes() const;

  // Numbers count up from 0.
  uint32_t add(std::span<const int32_t> position);
  // Any number of threads may call it at once.
  uint32_t find(std::span<const int32_t> position) const;
  void get(uint32_t number, std::vector<int32_t>& position) const;

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t number = kAbsent;
  };
  // Each grows by itself, so that growing takes little room.
  struct Shard {
    std::vector<Slot> slots{4};
    size_t used = 0;
  };
  static constexpr size_t kShards = 64;

  std::string_view encode(std::span<const int32_t> position, std::string& room) const;
  size_t slot_of(const Shard& shard, uint32_t hash, std::string_view key) const;
  const char* keep(std::string_view key);
  void grow(Shard& shard);

  std::vector<int32_t> typical_;
  std::array<Shard, kShards> shards_;
  Paged<const char*> keys_;
  std::vector<std::string> chunks_;
  std::string room_;
  int64_t other_bytes_ = 0;
};

}  // namespace spar::solve
