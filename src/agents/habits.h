// How a search plays its rollouts where it is given no policy: at random, but more and more as it has won.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/run.h"

namespace spar::agents {

// From 0 up to but not including 1.
inline float share_of(uint64_t roll) { return static_cast<float>(static_cast<int>(roll >> 40)) * 0x1p-24F; }

// A weight for each player, option and first argument, which follows the gradient of that player's results.
class Habits {
 public:
  using Key = uint16_t;

  Habits() { forget(); }

  void forget();
  void begin_line();
  static Key key_of(const runtime::Run& run, int option) {
    return key_at(run.option_at(option), run.stop().stride, run.player());
  }
  float weight(Key key) const { return weights_[key]; }

  // An option at the run's choice, drawn by weight. `side` is whose results will judge it.
  int pick(const runtime::Run& run, int side, uint64_t roll);
  // Judges the picks of the line. A surprise is how much better a side did than usual, in deviations.
  void learn(std::span<const float> surprises);

 private:
  static constexpr int kKeyBits = 12;

  // One option of one pick.
  struct Offer {
    Key key = 0;
    uint16_t side = 0;
    float credit = 0;  // 1 if it was taken, less the chance that it had.
  };

  static Key key_at(const int32_t* offer, int words, int player) {
    const auto argument = static_cast<uint32_t>(words > 1 ? offer[1] : 0);
    const uint32_t place = (argument * 1021) + (static_cast<uint32_t>(offer[0]) * 67) + static_cast<uint32_t>(player);
    return static_cast<Key>((place * 0x9e3779b1) >> (32 - kKeyBits));
  }

  std::array<float, 1 << kKeyBits> weights_{};
  std::vector<Offer> offers_;
  size_t offer_count_ = 0;
  int64_t lines_ = 0;
  bool is_learning_ = true;
};

}  // namespace spar::agents
