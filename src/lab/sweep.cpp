#include "lab/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "base/limits.h"
#include "base/stopwatch.h"
#include "base/unicode.h"
#include "lab/meter.h"
#include "lab/ranges.h"
#include "runtime/seed.h"

namespace spar::lab {
namespace {

using check::Kind;

void refuse_if_too_many(int64_t points) {
  if (points > limits::kSweepPoints)
    refuse(fmt::format("this sweep is past the limit of {} points", grouped(limits::kSweepPoints)),
           "take larger steps");
}

Names every_value(const check::Game& rules, const game::Place& place) {
  const check::TypeRef type = place.type != nullptr ? place.type->required() : nullptr;
  if (type != nullptr && type->is_named()) return rules.shape(type).members;
  if (type != nullptr && type->is(Kind::Bool)) return {"false", "true"};
  refuse(fmt::format("`{}` needs values to go through", place.path),
         type != nullptr && type->is_collection()
             ? fmt::format("write `{}=[A,B],[A,C]`", place.path)
             : fmt::format("write `{0}=LOW..HIGH[:STEP]` or `{0}=A,B,C`", place.path));
}

Names listed_values(const std::string& list) {
  Names values = split_outside_brackets(list, ',');
  for (std::string& value : values) value = std::string(trim(value));
  if (std::ranges::count(values, "") > 0)
    refuse(fmt::format("the list `{}` has an empty value", list), "write `-` for none");
  return values;
}

Names range_values(const game::Place& place, const std::string& range) {
  const Grid grid = grid_for(place, range, 2);
  refuse_if_too_many(grid.count());
  Names values;
  for (int64_t value = grid.low; value <= grid.high; value += grid.step)
    values.push_back(number_text(value, place.scale()));
  return values;
}

// Numbers and names are checked here, so that a typo does not show only hours into a sweep.
void add_value(Axis& axis, const check::Game& rules, const game::Place& place, std::string value) {
  const check::TypeRef type = place.type != nullptr ? place.type->required() : nullptr;
  std::string title;
  if (type == nullptr || (place.is_optional && value == "-")) {
    axis.is_numeric = false;
  } else if (type->is_number()) {
    value = number_text(stored_for(place, value), place.scale());
  } else if (type->is_named()) {
    const check::Shape& shape = rules.shape(type);
    const auto found = shape.numbers.find(value);
    if (found == shape.numbers.end())
      refuse(fmt::format("no {} is called `{}`", shape.name, value), suggest_among(value, shape.members));
    title = game::title_of(rules, shape, found->second - 1);
  }
  axis.titles.push_back(title.empty() ? value : title);
  axis.values.push_back(std::move(value));
}

Axis read_axis(const check::Game& rules, const std::string& text) {
  const game::Found found = places_for(rules, text);
  const game::Place& first = found.places[0];
  Axis axis{found.places.size() == 1 ? first.path : text.substr(0, text.find('='))};
  for (const game::Place& place : found.places) {
    if (!place.is_settable()) refuse(fmt::format("`{}` is no parameter or cell", place.path), "go on to a column");
    axis.places.push_back(place.path);
  }
  axis.is_numeric = first.type != nullptr && first.type->required()->is_number();
  Names values;
  if (!found.values || *found.values == "*") {
    values = every_value(rules, first);
  } else {
    const bool may_be_range = first.type != nullptr && !first.type->required()->is(Kind::Text);
    values =
        may_be_range && is_range(*found.values) ? range_values(first, *found.values) : listed_values(*found.values);
  }
  for (std::string& value : values) add_value(axis, rules, first, std::move(value));
  if (std::set(axis.values.begin(), axis.values.end()).size() < axis.values.size())
    refuse(fmt::format("--vary {} has a value twice", text));
  if (axis.values.empty()) refuse(fmt::format("`{}` has no values to go through", axis.path));
  return axis;
}

Point play_point(const Subject& base, const Sweep& sweep, size_t index, const Conditions& conditions) {
  try {
    const Subject subject(base.setup().with(sweep.settings_at(index)), conditions);
    std::vector<Figure> figures;
    figures.reserve(sweep.figures.size());
    for (const FigureName& figure : sweep.figures) figures.push_back(subject.figure(figure.name));
    Meter meter(subject, figures);
    const BatchSettings goal{.runs = sweep.runs, .precision = sweep.precision};
    for (int64_t due = next_look(0, 0, goal); due > meter.runs();) {
      meter.play_to(due);
      // The figure may be a sum of outcomes, and so less sure than any of them.
      due = next_look(due, std::max(widest_margin(meter.batch().totals), meter.estimate(0).margin()), goal);
    }
    Point point{.runs = meter.runs(), .digest = meter.batch().totals.digest()};
    for (size_t figure = 0; figure < figures.size(); ++figure) point.figures.push_back(meter.estimate(figure));
    return point;
  } catch (const Failure& failure) {
    return {.error = failure.reason()};
  }
}

}  // namespace

size_t Sweep::size() const {
  size_t count = 1;
  for (const Axis& axis : axes) count *= axis.values.size();
  return count;
}

bool Sweep::has_failed_point() const {
  return std::ranges::any_of(points, [](const auto& entry) { return !entry.second.error.empty(); });
}

std::vector<size_t> Sweep::coordinates(size_t point) const {
  std::vector<size_t> places(axes.size());
  for (size_t axis = axes.size(); axis-- > 0; point /= axes[axis].values.size())
    places[axis] = point % axes[axis].values.size();
  return places;
}

Names Sweep::settings_at(size_t point) const {
  const std::vector<size_t> at = coordinates(point);
  Names settings;
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    for (const std::string& path : axes[axis].places)
      settings.push_back(setting_for(path, axes[axis].values[at[axis]]));
  }
  return settings;
}

std::string Sweep::name_of(size_t point) const {
  Names parts;
  for (const size_t value : coordinates(point))
    parts.push_back(setting_for(axes[parts.size()].path, axes[parts.size()].values[value]));
  return join(parts, ", ");
}

uint64_t Sweep::digest() const {
  uint64_t sum = 0;
  for (const auto& [index, point] : points)
    sum += runtime::mix(runtime::mix(index + runtime::kGoldenRatio) + point.digest);
  return sum;
}

Sweep plan_sweep(const Subject& base, const SweepRequest& request) {
  constexpr int64_t kUsualRuns = 10'000;
  Sweep sweep{.heading = base.heading(), .shard = request.shard, .precision = request.precision};
  const int64_t usual = request.precision > 0 ? limits::kRuns : base.default_runs(kUsualRuns);
  sweep.runs = request.runs > 0 ? request.runs : usual;
  sweep.figures.push_back(base.figure(request.figure));
  if (request.precision > 0 && !sweep.figures[0].is_rate())
    refuse(fmt::format("--precision is for a rate, and `{}` is none", sweep.figures[0].name), "give --runs");
  for (const Figure& figure : plain_figures(base.schema())) {
    if (figure.name != sweep.figures[0].name) sweep.figures.push_back(figure);
  }
  std::set<std::string> varied;
  Names spelt;
  for (const std::string& text : request.axes) {
    const Axis& axis = sweep.axes.emplace_back(read_axis(base.rules(), text));
    refuse_if_too_many(static_cast<int64_t>(sweep.size()));
    for (const std::string& path : axis.places) {
      if (!varied.insert(path).second) refuse(fmt::format("`{}` is varied twice", path));
      refuse_if_set(base, path);
    }
    spelt.push_back(setting_for(axis.path, join(axis.values, ",")));
  }
  sweep.terms = terms_of(base.game(), sweep.heading, base.conditions().allowance);
  sweep.terms.insert(sweep.terms.end(), {{"vary", join(spelt, " ")},
                                         {"metric", sweep.figures[0].name},
                                         {"runs", std::to_string(sweep.runs)},
                                         {"precision", fmt::format("{}", sweep.precision)}});
  return sweep;
}

void run_sweep(const Subject& base, Sweep& sweep, Callback<void(size_t point)> keep) {
  const Stopwatch stopwatch;
  std::vector<size_t> due;
  for (size_t point = 0; point < sweep.size(); ++point) {
    if (sweep.is_due(point) && !sweep.points.contains(point)) due.push_back(point);
  }
  const size_t all = due.size() + sweep.points.size();
  std::mutex mutex;
  try {
    for_each_variant(base, due.size(), [&](size_t index, const Conditions& conditions) {
      Point point = play_point(base, sweep, due[index], conditions);
      const std::scoped_lock lock(mutex);
      sweep.points[due[index]] = std::move(point);
      keep(due[index]);
      conditions.progress(fmt::format("{} of {} points", grouped(std::ssize(sweep.points)), grouped(all)));
    });
  } catch (const Interruption&) {
    sweep.interrupted = true;
  }
  sweep.seconds = stopwatch.seconds();
}

}  // namespace spar::lab
