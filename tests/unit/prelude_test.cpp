#include "ir/prelude.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <set>

#include "support/random.h"

namespace spar::testing {
namespace {

using Stream = std::array<int32_t, 4>;
using Bag = std::array<int32_t, 65>;

Stream stream_for(uint64_t run) {
  Stream stream;
  runtime::seed_stream(stream.data(), runtime::stream_key(1, 0), run);
  return stream;
}

// The outputs that the generator's reference code gives from this state.
TEST(Dice, IsXoshiro128StarStar) {
  Stream stream{1, 2, 3, 4};
  for (const uint32_t expected : {11520U, 0U, 5927040U, 70819200U, 2031721883U, 1637235492U})
    EXPECT_EQ(spar_next(stream.data()), expected);
}

// Without rejection, multiples of 3 would come up half of the time.
TEST(Dice, IsUnbiasedForLargeCounts) {
  Stream stream = stream_for(1);
  int multiples = 0;
  for (int i = 0; i < 30'000; ++i) multiples += spar_below(stream.data(), int64_t{3} << 30) % 3 == 0 ? 1 : 0;
  EXPECT_NEAR(multiples, 10'000, 330);
}

TEST(Dice, GivesOneResultForAFractionHoweverItIsWritten) {
  Random random(1);
  for (int i = 0; i < 20'000; ++i) {
    Stream plain = stream_for(i);
    Stream scaled = plain;
    // Half of the time the chance is next to the first word, where more words are needed.
    const int64_t den = i % 2 == 0 ? random.between(1, 1000) : INT32_MAX;
    const int64_t num = i % 2 == 0 ? random.between(-1, den + 1) : spar_next(Stream(plain).data()) / 2;
    const int64_t scale = random.between(1, 1 << 21);
    ASSERT_EQ(spar_chance(plain.data(), num, den), spar_chance(scaled.data(), num * scale, den * scale))
        << num << "/" << den;
    ASSERT_EQ(plain, scaled);
  }
}

TEST(Dice, HasIndependentStreamsOverConsecutiveSeeds) {
  std::array<int, 4> pairs{};
  for (uint64_t seed = 0; seed < 100'000; ++seed) {
    int pair = 0;
    for (const uint64_t number : {0, 1}) {
      Stream stream;
      runtime::seed_stream(stream.data(), runtime::stream_key(seed, number), 1);
      pair = 2 * pair + static_cast<int>(spar_below(stream.data(), 2));
    }
    ++pairs[pair];
  }
  for (const int count : pairs) EXPECT_NEAR(count, 25'000, 600);
}

Bag written_out(const std::multiset<int64_t, std::greater<>>& keys, int wide) {
  Bag bag{};
  for (const int64_t key : keys) spar_set_key(bag.data(), wide, bag[0]++, key);
  return bag;
}

// The plain code is what other processors run.
TEST(Bags, HaveTheSameBytesWhateverTheRoute) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const int wide = trial % 2;
    const int64_t largest = trial % 4 < 2 ? 5 : INT16_MAX;
    Bag bag{};
    Bag plain{};
    std::multiset<int64_t, std::greater<>> model;
    for (int step = 0; step < 300; ++step) {
      if (model.size() < 64 && (model.empty() || !random.one_in(3))) {
        const int64_t key = *model.insert(random.between(1, largest));
        spar_bag_add(bag.data(), wide, key);
        spar_plain_add(plain.data(), wide, key);
      } else {
        const int64_t key = model.extract(std::next(model.begin(), random.below(std::ssize(model)))).value();
        ASSERT_EQ(spar_bag_remove(bag.data(), wide, key) + spar_plain_remove(plain.data(), wide, key), 2);
      }
      ASSERT_EQ(bag, written_out(model, wide));
      ASSERT_EQ(plain, bag);
      const int64_t sought = random.between(1, largest);
      ASSERT_EQ(spar_bag_remove(Bag(bag).data(), wide, sought) != 0, model.contains(sought));
    }
  }
}

TEST(Bags, MoveEverything) {
  Random random(3);
  for (int trial = 0; trial < 500; ++trial) {
    const int wide = trial % 2;
    std::array<std::multiset<int64_t, std::greater<>>, 2> models;
    for (auto& model : models) {
      for (int count = random.one_in(4) ? 0 : random.below(33); count > 0; --count) model.insert(random.between(1, 20));
    }
    Bag to = written_out(models[0], wide);
    Bag from = written_out(models[1], wide);
    spar_bag_move(to.data(), wide, from.data());
    models[0].merge(models[1]);
    ASSERT_EQ(to, written_out(models[0], wide));
    ASSERT_EQ(from, Bag{});
  }
}

}  // namespace
}  // namespace spar::testing
