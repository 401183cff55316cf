#include "lab/band.h"

#include <algorithm>

#include "lab/meter.h"

namespace spar::lab {
namespace {

Judged::Verdict verdict_on(const Estimate& estimate, const Band& band) {
  const double low = band.is_strict ? std::nextafter(band.low, HUGE_VAL) : band.low;
  const double high = band.is_strict ? std::nextafter(band.high, -HUGE_VAL) : band.high;
  if (estimate.low >= low && estimate.high <= high) return Judged::Verdict::Inside;
  return estimate.high < low || estimate.low > high ? Judged::Verdict::Outside : Judged::Verdict::Unsure;
}

}  // namespace

std::vector<Judged> judge_bands(Meter& meter, const std::vector<Band>& bands, int64_t least_runs, int64_t most_runs,
                                double risk) {
  std::vector<int64_t> looks = looks_up_to(most_runs);
  std::erase_if(looks, [&](int64_t look) { return look < std::min(least_runs, most_runs); });
  const double share = risk / static_cast<double>(looks.size() * bands.size());
  std::vector<Judged> results(bands.size());
  for (const int64_t look : looks) {
    if (std::ranges::count(results, Judged::Verdict::Unsure, &Judged::verdict) == 0) break;
    meter.play_to(look);
    for (size_t i = 0; i < bands.size(); ++i) {
      if (results[i].verdict != Judged::Verdict::Unsure || (look < most_runs && !meter.is_steady(i))) continue;
      const Estimate estimate = meter.estimate(i, share);
      results[i] = {verdict_on(estimate, bands[i]), estimate, look};
    }
  }
  return results;
}

}  // namespace spar::lab
