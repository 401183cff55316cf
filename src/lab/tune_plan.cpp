// Reads a tuning's knobs.
#include <fmt/core.h>

#include <algorithm>

#include "lab/tune.h"

namespace spar::lab {
namespace {

constexpr int kLeastSteps = 100;

// From half its value to half as much again.
std::string usual_range(const game::Place& place) {
  const int64_t value = place.value->number;
  const int64_t reach = std::max<int64_t>(std::abs(value) / 2, value == 0 ? place.scale() : 1);
  return fmt::format("{}..{}", number_text(std::max(value - reach, place.type->low), place.scale()),
                     number_text(std::min(value + reach, place.type->high), place.scale()));
}

void add_knob(Tuning& tuning, TrialSetup& setup, const game::Place& place, const std::optional<std::string>& range) {
  if (!place.is_number()) refuse(fmt::format("`{}` holds no number to tune", place.path));
  if (range && !is_range(*range))
    refuse(fmt::format("`{}` is no range", *range), fmt::format("write `{}=LOW..HIGH[:STEP]`", place.path));
  const size_t index = std::ranges::find(tuning.knobs, place.path, &Knob::path) - tuning.knobs.begin();
  if (std::ranges::count(setup.knobs, index) > 0) refuse(fmt::format("`{}` is varied twice", place.path));
  setup.knobs.push_back(index);
  refuse_if_set(*setup.subject, place.path);
  if (index == tuning.knobs.size()) {
    tuning.knobs.push_back({place.path, place.title, place.scale(), place.value->number,
                            grid_for(place, range.value_or(usual_range(place)), kLeastSteps)});
  } else if (tuning.knobs[index].origin != place.value->number || tuning.knobs[index].scale != place.scale()) {
    refuse(fmt::format("`{}` starts from different values under different targets", place.path));
  }
}

// A scenario's parameter is no knob for the targets of other scenarios.
void add_knobs(Tuning& tuning, const std::string& text) {
  bool is_found = false;
  for (TrialSetup& setup : tuning.setups) {
    const check::Game& rules = setup.subject->rules();
    const game::Found found = game::find_places(rules, text);
    for (const game::Place& place : found.places) {
      for (const game::Place& number : found.values ? std::vector{place} : numbers_in(rules, place)) {
        add_knob(tuning, setup, number, found.values);
        is_found = true;
      }
    }
  }
  if (is_found) return;
  places_for(tuning.setups[0].subject->rules(), text);
  refuse(fmt::format("`{}` holds no number to tune", text));
}

}  // namespace

Names Tuning::settings_for(const TrialSetup& setup, const Values& values) const {
  Names settings;
  for (const size_t index : setup.knobs) {
    const Knob& knob = knobs[index];
    if (values[index] != knob.origin) settings.push_back(setting_for(knob.path, knob.text(values[index])));
  }
  return settings;
}

Tuning plan_tuning(const TuneRequest& request, const Conditions& conditions) {
  Tuning tuning;
  add_targets(tuning, request, conditions);
  for (const std::string& text : request.knobs) add_knobs(tuning, text);
  if (tuning.knobs.size() > limits::kTunedNumbers) {
    refuse(fmt::format("{} are past the limit of {} to tune", counted(std::ssize(tuning.knobs), "number"),
                       limits::kTunedNumbers),
           "`spar impact` shows which matter");
  }
  return tuning;
}

}  // namespace spar::lab
