// What the writers of JSON share. The library is slow to compile, so keep this out of headers that many include.
#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "lab/sweep.h"
#include "report/skill.h"

namespace spar::report {

using Json = nlohmann::ordered_json;

inline std::string finished(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}
inline std::string on_one_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

inline Json exact(int64_t num, int64_t den) {
  return num % den == 0 ? Json(num / den) : Json(static_cast<double>(num) / static_cast<double>(den));
}

// Of a number as number_text() writes it.
inline Json number_json(const std::string& text) {
  const Fraction value = Fraction::parse(text).value_or(Fraction{});
  return exact(value.num, value.den);
}

// An ordered object searches its keys on each insertion, which a table of many rows cannot afford.
inline void append(Json& object, const std::string& key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

inline std::string digest_text(uint64_t digest) { return fmt::format("{:016x}", digest); }

// The library writes what is not a finite number as null.
inline Json estimate_json(const lab::Estimate& estimate) {
  return {{"value", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

// In the order of lab::FigureKind.
inline constexpr std::array<std::string_view, 3> kFigureKinds{"rate", "mean", "ratio"};

inline Json figure_json(const lab::FigureName& figure) {
  return {{"name", figure.name}, {"kind", kFigureKinds[static_cast<size_t>(figure.kind)]}};
}

inline Json difference_json(const lab::Difference& difference) {
  return {{"difference", difference.change.value},
          {"low", difference.change.low},
          {"high", difference.change.high},
          {"significant", difference.is_significant()},
          {"changed_runs", difference.changed_runs}};
}

void add_position(Json& json, Span span, const Sources& sources);
Json diagnostic_list(const std::vector<Diagnostic>& diagnostics, const Sources& sources);
Json heading_json(const lab::Heading& heading);
Json survival_json(const lab::MetricSummary& metric);
Json simulation_json(const Simulation& simulation);
Json simulations_json(const SkillReport& report);
Json point_json(const lab::Sweep& sweep, size_t index);

}  // namespace spar::report
