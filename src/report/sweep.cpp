// The report of `sweep`.
#include "base/unicode.h"
#include "report/columns.h"
#include "report/csv.h"
#include "report/experiments.h"
#include "report/json_parts.h"
#include "report/phrases.h"
#include "report/stored.h"

namespace spar::report {
namespace {

lab::Estimate figure_at(const lab::Sweep& sweep, size_t index, size_t figure = 0) {
  const auto point = sweep.points.find(index);
  return point == sweep.points.end() || !point->second.error.empty() ? lab::kUnknown : point->second.figures[figure];
}

double widest_of(const lab::Sweep& sweep, size_t figure = 0) {
  double widest = 0;
  for (const auto& [index, point] : sweep.points) widest = std::fmax(widest, figure_at(sweep, index, figure).margin());
  return widest;
}

// All but the outcomes that never came up.
std::vector<size_t> side_figures(const lab::Sweep& sweep) {
  std::vector<size_t> shown;
  for (size_t figure = 1; figure < sweep.figures.size(); ++figure) {
    const auto has_it = [&](const auto& entry) { return figure_at(sweep, entry.first, figure).value > 0; };
    if (!sweep.figures[figure].is_rate() || std::ranges::any_of(sweep.points, has_it)) shown.push_back(figure);
  }
  return shown;
}

Columns point_list(const lab::Sweep& sweep) {
  const std::vector<size_t> others = side_figures(sweep);
  const bool is_rate = sweep.figures[0].is_rate();
  std::vector<Scale> scales;
  scales.reserve(sweep.figures.size());
  for (const lab::FigureName& figure : sweep.figures) scales.emplace_back(figure, widest_of(sweep, scales.size()));
  Names header;
  std::string alignments;
  for (const lab::Axis& axis : sweep.axes) {
    header.push_back(axis.path);
    alignments += axis.is_numeric ? 'r' : 'l';
  }
  header.insert(header.end(), {sweep.figures[0].name, "95% interval"});
  for (const size_t figure : others) header.push_back(sweep.figures[figure].name);
  Columns table(header, alignments + std::string(2 + others.size(), 'r') + "l");
  for (const auto& [index, point] : sweep.points) {
    Names cells;
    for (const size_t value : sweep.coordinates(index)) cells.push_back(sweep.axes[cells.size()].values[value]);
    const lab::Estimate main = figure_at(sweep, index);
    cells.insert(cells.end(), {point.error.empty() ? scales[0].value(main.value) : "failed", scales[0].range(main)});
    for (const size_t figure : others) cells.push_back(scales[figure].value(figure_at(sweep, index, figure).value));
    if (is_rate && main.is_known()) cells.push_back(bar_of(main.value, 20));
    table.add(std::move(cells));
  }
  return table;
}

// Where a table meets itself, its rows are numbered, and the numbers head the columns.
Columns point_matrix(const lab::Sweep& sweep) {
  const lab::Axis& rows = sweep.axes[0];
  const lab::Axis& columns = sweep.axes[1];
  const bool is_numbered = !rows.is_numeric && rows.values == columns.values && join(rows.values, "  ").size() > 80;
  const Scale scale(sweep.figures[0], widest_of(sweep) * 3);
  Names header{rows.path + " \\ " + columns.path};
  for (const std::string& value : columns.values) header.push_back(is_numbered ? std::to_string(header.size()) : value);
  if (!columns.is_numeric) header.emplace_back("mean");
  Columns table(header, "lr");
  const auto width = static_cast<int>(std::to_string(rows.values.size()).size());
  for (size_t row = 0; row < rows.values.size(); ++row) {
    Names cells{(is_numbered ? fmt::format("{:>{}} ", row + 1, width) : "") + rows.values[row]};
    double sum = 0;
    for (size_t column = 0; column < columns.values.size(); ++column) {
      const double value = figure_at(sweep, (row * columns.values.size()) + column).value;
      cells.push_back(scale.value(value));
      sum += value;
    }
    if (!columns.is_numeric) cells.push_back(scale.value(sum / static_cast<double>(columns.values.size())));
    table.add(std::move(cells));
  }
  return table;
}

Json value_of(const lab::Axis& axis, size_t index) {
  return axis.is_numeric ? number_json(axis.values[index]) : Json(axis.values[index]);
}

}  // namespace

std::optional<std::pair<size_t, size_t>> extremes_of(const lab::Sweep& sweep) {
  std::optional<std::pair<size_t, size_t>> found;
  for (const auto& [index, point] : sweep.points) {
    const double value = figure_at(sweep, index).value;
    if (std::isnan(value)) continue;
    if (!found) found = {index, index};
    if (value < figure_at(sweep, found->first).value) found->first = index;
    if (value > figure_at(sweep, found->second).value) found->second = index;
  }
  return found;
}

Names sweep_summary(const lab::Sweep& sweep) {
  Names sentences;
  if (const auto extremes = extremes_of(sweep)) {
    const Scale scale(sweep.figures[0], widest_of(sweep));
    const auto at = [&](size_t index) {
      return fmt::format("{} at `{}`", scale.value(figure_at(sweep, index).value), sweep.name_of(index));
    };
    const auto [least, most] = *extremes;
    sentences.push_back(fmt::format("Over {}, {} {}.", counted(std::ssize(sweep.points), "point"),
                                    figure_phrase(sweep.figures[0]),
                                    least == most ? "stays at " + scale.value(figure_at(sweep, least).value)
                                                  : "goes from " + at(least) + " to " + at(most)));
    if (widest_of(sweep) > 0 && std::isfinite(widest_of(sweep)))
      sentences.push_back(fmt::format("Each is good to within {}, at 95% confidence.", scale.amount(widest_of(sweep))));
  }
  const auto has_failed = [](const auto& entry) { return !entry.second.error.empty(); };
  if (const auto first = std::ranges::find_if(sweep.points, has_failed); first != sweep.points.end()) {
    sentences.push_back(fmt::format("{} failed. At `{}`, {}.",
                                    counted(std::ranges::count_if(sweep.points, has_failed), "point"),
                                    sweep.name_of(first->first), first->second.error));
  }
  if (sweep.shard) sentences.push_back(fmt::format("This is shard {} of {}.", sweep.shard->index, sweep.shard->count));
  if (sweep.interrupted) sentences.emplace_back("It was interrupted. The same command goes on from here.");
  return sentences;
}

std::string sweep_text(const lab::Sweep& sweep, Style style) {
  constexpr size_t kMostColumns = 40;
  const bool is_matrix = sweep.axes.size() == 2 && sweep.axes[1].values.size() <= kMostColumns && !sweep.shard;
  const auto has_all_runs = [&](const auto& entry) { return entry.second.runs == sweep.runs; };
  std::string effort = sweep.precision > 0 ? fmt::format("to within {:g}%", 100 * sweep.precision) : "";
  if (effort.empty() || std::ranges::any_of(sweep.points, has_all_runs))
    effort += (effort.empty() ? "of " : " or of ") + counted(sweep.runs, "run");
  return fmt::format("{}\n{} {}, from seed {} in {:.2f} s\n", style.bold(subject_text(sweep.heading)),
                     counted(std::ssize(sweep.points), "point"), effort, sweep.heading.seed, sweep.seconds) +
         (is_matrix ? point_matrix(sweep) : point_list(sweep)).render(style) + paragraph(sweep_summary(sweep));
}

std::string sweep_csv(const lab::Sweep& sweep) {
  Names header;
  for (const lab::Axis& axis : sweep.axes) {
    header.push_back(axis.path);
    if (axis.titles != axis.values) header.push_back(axis.path + "_name");
  }
  for (const lab::FigureName& figure : sweep.figures)
    header.insert(header.end(), {figure.name, figure.name + "_low", figure.name + "_high"});
  header.insert(header.end(), {"runs", "error"});
  Csv csv(header);
  for (const auto& [index, point] : sweep.points) {
    for (const lab::Axis* axis = sweep.axes.data(); const size_t value : sweep.coordinates(index)) {
      csv.text(axis->values[value]);
      if (axis->titles != axis->values) csv.text(axis->titles[value]);
      ++axis;
    }
    for (size_t figure = 0; figure < sweep.figures.size(); ++figure) {
      const auto [value, low, high] = figure_at(sweep, index, figure);
      csv.number(value).number(low).number(high);
    }
    csv.text(std::to_string(point.runs)).text(point.error).end_row();
  }
  return csv.finish();
}

Json point_json(const lab::Sweep& sweep, size_t index) {
  const lab::Point& point = sweep.points.at(index);
  Json json{{"index", index},
            {"values", Json::object()},
            {"runs", point.runs},
            {"figures", Json::object()},
            {"digest", digest_text(point.digest)},
            {"error", text_or_null(point.error)}};
  for (size_t axis = 0; const size_t value : sweep.coordinates(index)) {
    json["values"][sweep.axes[axis].path] = value_of(sweep.axes[axis], value);
    ++axis;
  }
  for (size_t i = 0; i < point.figures.size(); ++i)
    json["figures"][sweep.figures[i].name] = estimate_json(point.figures[i]);
  return json;
}

std::string sweep_json(const lab::Sweep& sweep) {
  Json json = heading_json(sweep.heading);
  json.update({{"summary", join(sweep_summary(sweep), " ")},
               {"runs", sweep.runs},
               {"precision", sweep.precision > 0 ? Json(sweep.precision) : Json()},
               {"figure", figure_json(sweep.figures[0])},
               {"figures", Json::array()},
               {"axes", Json::array()},
               {"points", Json::array()},
               {"interrupted", sweep.interrupted},
               {"digest", digest_text(sweep.digest())},
               {"seconds", sweep.seconds}});
  for (const lab::FigureName& figure : sweep.figures) json["figures"].push_back(figure_json(figure));
  for (const lab::Axis& axis : sweep.axes) {
    Json values = Json::array();
    for (size_t i = 0; i < axis.values.size(); ++i) values.push_back(value_of(axis, i));
    json["axes"].push_back(
        {{"path", axis.path}, {"numeric", axis.is_numeric}, {"values", values}, {"titles", axis.titles}});
  }
  for (const auto& [index, point] : sweep.points) json["points"].push_back(point_json(sweep, index));
  if (sweep.shard) mark_as_shard(json, "sweep", *sweep.shard, sweep.terms);
  return finished(json);
}

}  // namespace spar::report
