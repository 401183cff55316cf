#include "lab/meter.h"

#include <algorithm>

namespace spar::lab {

int64_t next_share(int64_t done, int64_t last) {
  constexpr int64_t kLeast = 100;
  constexpr int64_t kMost = 1 << 17;
  return std::min(std::clamp(3 * done, kLeast, kMost), last - done);
}

Meter::Meter(const Subject& subject, std::vector<Figure> figures)
    : subject_(subject), figures_(std::move(figures)), batch_{Totals(subject.image())} {
  for (const Figure& figure : figures_) sums_.emplace_back(figure.kind);
}

void Meter::play_to(int64_t runs) {
  while (batch_.totals.runs < runs) {
    const Sample sample = subject_.play(figures_, batch_.totals.runs, next_share(batch_.totals.runs, runs));
    batch_.merge(sample.batch);
    for (size_t figure = 0; figure < sums_.size(); ++figure)
      sums_[figure].add(sample.readings, sample.readings, figure);
  }
}

}  // namespace spar::lab
