// A game played as a host would play it.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "runtime/run.h"
#include "support/support.h"

namespace spar::testing {

using Words = std::vector<int32_t>;

inline Words copy_of(std::span<const int32_t> words) { return {words.begin(), words.end()}; }

struct Session {
  explicit Session(const Built& built, uint64_t seed = 1) : run(built.engine->image(), built.engine->backend(), seed) {
    run.start(1);
  }

  Names labels() const {
    Names result;
    for (int option = 0; option < run.option_count(); ++option) result.push_back(run.label(option));
    return result;
  }

  void choose(const std::string& label) {
    const Names offered = labels();
    ASSERT_TRUE(run.apply(static_cast<int>(std::ranges::find(offered, label) - offered.begin()))) << label;
  }

  Names log() {
    Names lines;
    for (const runtime::Event& event : run.take_events()) lines.push_back(event.subject + event.text);
    return lines;
  }

  runtime::Run run;
};

// Of a game that stops at each roll, and has no choices.
inline Fraction chance_to_win(runtime::Run& run) {
  if (run.status() != runtime::Status::Rolling) return {run.outcome() == 0 ? 1 : 0};
  const Words here = copy_of(run.block());
  int64_t weights = 0;
  for (int result = 0; result < run.option_count(); ++result) weights += run.weight(result);
  Fraction total;
  for (int result = 0; result < run.option_count(); ++result) {
    const Fraction chance = Fraction::reduce(run.weight(result), weights).value_or(Fraction{});
    if (!run.apply(result)) continue;
    total = add(total, multiply(chance, chance_to_win(run)).value_or(Fraction{})).value_or(Fraction{});
    run.restore(here);
  }
  return total;
}

}  // namespace spar::testing
