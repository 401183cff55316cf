#include "lab/knob.h"

#include <cmath>

namespace spar::lab {

int64_t Knob::snapped(double value) const {
  const double within = std::clamp(value, static_cast<double>(grid.low), static_cast<double>(grid.high));
  const int64_t steps = std::llround((within - static_cast<double>(grid.low)) / static_cast<double>(grid.step));
  const int64_t nearest = grid.low + (steps * grid.step);
  const bool is_origin_nearer =
      std::abs(within - static_cast<double>(origin)) <= std::abs(within - static_cast<double>(nearest));
  return origin >= grid.low && origin <= grid.high && is_origin_nearer ? origin : nearest;
}

double Knob::change(int64_t value) const {
  return static_cast<double>(std::abs(value - origin)) /
         (origin != 0 ? static_cast<double>(std::abs(origin)) : width());
}

double size_of(const std::vector<Knob>& knobs, const Values& values) {
  double sum = 0;
  for (size_t i = 0; i < knobs.size(); ++i) sum += knobs[i].change(values[i]);
  return sum;
}

Values start_of(const std::vector<Knob>& knobs) {
  Values values(knobs.size());
  std::ranges::transform(knobs, values.begin(), &Knob::start);
  return values;
}

}  // namespace spar::lab
