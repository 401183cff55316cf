// Plays a subject's runs in order, and keeps what they add up to.
#pragma once

#include "lab/subject.h"

namespace spar::lab {

// How many to play at once on the way to `last`. It starts small, so that an interruption loses little.
int64_t next_share(int64_t done, int64_t last);

class Meter {
 public:
  Meter(const Subject& subject, std::vector<Figure> figures);

  void play_to(int64_t runs);
  const Batch& batch() const { return batch_; }
  int64_t runs() const { return batch_.totals.runs; }
  Estimate estimate(size_t figure, double risk = kRisk) const { return sums_[figure].baseline(risk); }
  bool is_steady(size_t figure) const { return sums_[figure].is_baseline_steady(); }
  bool is_constant(size_t figure) const { return sums_[figure].is_baseline_constant(); }

 private:
  const Subject& subject_;
  std::vector<Figure> figures_;
  Batch batch_;
  std::vector<Pairs> sums_;  // Each run is paired with itself.
};

}  // namespace spar::lab
