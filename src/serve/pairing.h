// The runs of an edited game, set against those of the saved one.
#pragma once

#include <algorithm>

#include "lab/subject.h"
#include "report/json_parts.h"

namespace spar::serve {

// One game, and what each of its runs has given so far.
struct Side {
  static constexpr size_t kMostFigures = 12;  // Each takes 16 MB on each side.

  Side(const lab::Setup& setup, const lab::Conditions& conditions)
      : subject(setup, conditions), figures(lab::plain_figures(subject.schema())), totals(subject.image()) {
    figures.resize(std::min(figures.size(), kMostFigures));
  }

  void play_to(int64_t runs) {
    if (runs <= totals.runs) return;
    lab::Sample sample = subject.play(figures, totals.runs, runs - totals.runs);
    totals.merge(sample.batch.totals);
    shares.push_back(std::move(sample.readings));
  }

  const lab::Readings& share_with(int64_t number) const {
    return *std::ranges::upper_bound(shares, number, {}, &lab::Readings::end);
  }

  lab::Subject subject;
  std::vector<lab::Figure> figures;
  lab::Totals totals;
  std::vector<lab::Readings> shares;
};

// Each figure of the edited game, paired with the saved game's of the same name, or else with itself.
class Pairing {
 public:
  Pairing(Side& after, Side* before);

  int64_t runs() const { return runs_; }

  // Both sides have played that many.
  void extend_to(int64_t last);

  report::Json figures() const;

 private:
  Side& after_;
  Side* before_;
  std::vector<int> twins_;
  std::vector<lab::Pairs> pairs_;
  int64_t runs_ = 0;
};

// The first run of each outcome.
report::Json examples_of(const Side& side);

}  // namespace spar::serve
