// Every setup of a tuning at some values, on one seed.
#pragma once

#include <deque>

#include "lab/meter.h"
#include "lab/tune.h"

namespace spar::lab {

class Rig {
 public:
  Rig(Tuning& tuning, const Values& values, const Conditions& conditions);
  ~Rig();
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  // Plays more and more, until `is_enough` for the figures of all targets. Gives the runs that took.
  int64_t measure(std::vector<Estimate>& figures, int64_t first, int64_t most, Callback<bool()> is_enough);
  std::vector<Judged> judge(int64_t least, int64_t most, double risk);

 private:
  bool is_steady() const;

  Tuning& tuning_;
  std::deque<Subject> subjects_;
  std::deque<Meter> meters_;
};

}  // namespace spar::lab
