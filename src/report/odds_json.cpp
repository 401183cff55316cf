// A distribution as JSON. It is written a value at a time, since a tree of a million would take a gigabyte.
#include <fmt/core.h>

#include <array>

#include "report/json.h"
#include "report/odds.h"

namespace spar::report {
namespace {

std::string limit_json(solve::Odds::Limit limit) {
  using Limit = solve::Odds::Limit;
  switch (limit) {
    case Limit::Negligible: return json_string("negligible");
    case Limit::Values: return json_string("values");
    case Limit::Memory: return json_string("memory");
    case Limit::Time: return json_string("time");
    case Limit::Interrupted: return json_string("interrupted");
    case Limit::None: break;
  }
  return "null";
}

}  // namespace

std::string odds_json(const std::string& expression, const solve::Odds& odds, const ir::Schema& schema) {
  const int shape = schema.entries.front().result_shape;
  std::string json = fmt::format("{{\n  \"expression\": {},\n  \"values\": [", json_string(expression));
  for (const solve::Odds::Value& value : odds.values) {
    std::vector<int64_t> words = value.words;
    words.resize(schema.shapes[shape].words);
    const bool is_entity = schema.shapes[shape].kind == ir::Shape::Kind::Entity && words[0] != 0;
    json += &value == odds.values.data() ? "\n    " : ",\n    ";
    json += fmt::format(R"({{"value": {}, "text": {}, "probability": "{}")",
                        is_entity ? json_string(value.text) : json_value(schema, shape, words.data()),
                        json_string(value.text), value.chance.text);
    if (odds.is_numeric)
      json += fmt::format(R"(, "at_most": "{}", "at_least": "{}")", value.at_most.text, value.at_least.text);
    json += "}";
  }
  json += odds.values.empty() ? "]" : "\n  ]";
  const auto add = [&](const char* name, const std::string& value) {
    json += fmt::format(",\n  \"{}\": {}", name, value);
  };
  const solve::Exact mean = odds.mean.value_or(solve::Exact{});
  const bool has_mean = odds.mean && odds.is_all_values();
  add("mean", has_mean ? fmt::format("{}", mean.rough) : "null");
  add("exact_mean", has_mean ? json_string(mean.text) : "null");
  add("sd", has_mean ? fmt::format("{}", odds.deviation) : "null");
  add("mean_of_values", odds.mean ? fmt::format("{}", mean.rough) : "null");
  Names ended;
  ended.reserve(odds.ended.size());
  for (const auto& [outcome, chance] : odds.ended)
    ended.push_back(json_string(outcome) + ": " + json_string(chance.text));
  add("ended", "{" + join(ended, ", ") + "}");
  add("endless", json_string(odds.endless.text));
  add("unresolved", json_string(odds.unresolved.text));
  add("stopped_by", limit_json(odds.limit));
  add("positions", std::to_string(odds.states));
  add("seconds", fmt::format("{:.3f}", odds.seconds));
  json += "\n}\n";
  return json;
}

}  // namespace spar::report
