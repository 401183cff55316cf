#include "report/json.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace spar::report {
namespace {

using Json = nlohmann::ordered_json;

std::string finished(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"; }

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json exact(int64_t num, int64_t den) {
  return num % den == 0 ? Json(num / den) : Json(static_cast<double>(num) / static_cast<double>(den));
}

// An ordered object searches its keys on each insertion, which a table of many rows cannot afford.
void append(Json& object, const std::string& key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

void add_position(Json& json, Span span, const Sources& sources) {
  const Position at = span.known() ? sources.position(span) : Position{};
  json["file"] = span.known() ? Json(sources.name(span.file)) : Json();
  json["line"] = span.known() ? Json(at.line) : Json();
  json["column"] = span.known() ? Json(at.column) : Json();
}

Json diagnostic_list(const std::vector<Diagnostic>& diagnostics, const Sources& sources) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    Json json{{"severity", diagnostic.is_warning ? "warning" : "error"}, {"code", diagnostic.code}};
    add_position(json, diagnostic.span, sources);
    json["message"] = diagnostic.message;
    json["help"] = diagnostic.help;
    json["cell"] = sources.label_at(diagnostic.span);
    json["notes"] = Json::array();
    for (const Note& note : diagnostic.notes) {
      Json entry{{"message", note.message}};
      add_position(entry, note.span, sources);
      json["notes"].push_back(std::move(entry));
    }
    list.push_back(std::move(json));
  }
  return list;
}

Json metric_json(const lab::MetricSummary& metric) {
  const lab::Spread& spread = metric.spread;
  const auto unit = static_cast<int64_t>(metric.scale);
  const double margin = spread.total > 0 ? lab::kZ95 * spread.sd / std::sqrt(static_cast<double>(spread.total)) : 0;
  Json json{{"mean", spread.mean / metric.scale},
            {"low", (spread.mean - margin) / metric.scale},
            {"high", (spread.mean + margin) / metric.scale},
            {"sd", spread.sd / metric.scale},
            {"min", exact(spread.min, unit)}};
  for (const int percent : {5, 25, 50, 75, 95})
    json[fmt::format("p{}", percent)] = exact(spread.percentile(percent), unit);
  json["max"] = exact(spread.max, unit);
  json["histogram"] = Json::array();
  for (const lab::Bar& bar : spread.bars(kMostBars)) {
    json["histogram"].push_back({{"low", exact(bar.low, unit)}, {"high", exact(bar.high, unit)}, {"count", bar.count}});
  }
  return json;
}

Json options_json(const std::vector<lab::OptionUse>& options) {
  Json json = Json::object();
  for (const lab::OptionUse& option : options) {
    Json use{{"offered", option.offered}, {"taken", option.taken}};
    if (!option.by_argument.empty()) use["by_argument"] = options_json(option.by_argument);
    append(json, option.name, std::move(use));
  }
  return json;
}

Json table_json(const lab::KeyedTable& table) {
  Json json = Json::object();
  for (const lab::KeyedTable::Row& row : table.rows) {
    Json cells = Json::object();
    for (size_t i = 0; i < row.values.size(); ++i) cells[table.columns[i]] = or_null(row.values[i]);
    append(json, row.key, std::move(cells));
  }
  return json;
}

Json coverage_json(const lab::Coverage& coverage, const Sources& sources) {
  constexpr std::array kKinds{"rule", "branch", "branch", "branch", "option", "row"};  // In the order of Probe::Kind.
  const auto counts = [](lab::Reached part) { return Json{{"reached", part.reached}, {"total", part.total}}; };
  Json json{{"rules", counts(coverage.rules)},
            {"branches", counts(coverage.branches)},
            {"options", counts(coverage.options)},
            {"rows", counts(coverage.rows)},
            {"unreached", Json::array()}};
  for (const ir::Probe& gap : coverage.gaps) {
    Json entry{
        {"kind", kKinds[static_cast<size_t>(gap.kind)]}, {"name", gap.name}, {"message", gap_text(gap, sources)}};
    add_position(entry, gap.span, sources);
    json["unreached"].push_back(std::move(entry));
  }
  return json;
}

// In the form that --params reads.
Json value_json(const ir::Schema& schema, int shape, const int64_t* words) {
  using Kind = ir::Shape::Kind;
  const ir::Shape& form = schema.shapes[shape];
  Json json = form.kind == Kind::Record ? Json::object() : Json::array();
  switch (form.kind) {
    case Kind::Bool: return words[0] != 0;
    case Kind::Decimal: return exact(words[0], kDecimalScale);
    case Kind::Fraction: return exact(words[0], words[1]);
    case Kind::Entity: return words[0] == 0 ? Json() : Json(words[0]);
    case Kind::Text: return schema.texts[words[0]];
    case Kind::Named: return words[0] == 0 ? Json() : Json(form.names[words[0] - 1]);
    case Kind::Flagged: return words[0] == 0 ? Json() : value_json(schema, form.parts[0], words + 1);
    case Kind::Record:
      for (const int part : form.parts)
        append(json, form.names[json.size()],
               value_json(schema, part, std::exchange(words, words + schema.shapes[part].words)));
      return json;
    case Kind::List:
      for (int64_t i = 0; i < words[0]; ++i)
        json.push_back(value_json(schema, form.parts[0], words + 1 + (i * schema.shapes[form.parts[0]].words)));
      return json;
    default: return words[0];
  }
}

Json step_json(const Step& step, const Sources& sources) {
  Json json{
      {"kind", step.kind}, {"name", step.name}, {"working", step.working}, {"value", step.value}, {"note", step.note}};
  add_position(json, step.span, sources);
  json["parts"] = Json::array();
  for (const Step& part : step.parts) json["parts"].push_back(step_json(part, sources));
  return json;
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string stopped_by(const solve::Solution& solution) {
  switch (solution.shortage) {
    case solve::Shortage::Memory: return "memory";
    case solve::Shortage::Time: return "time";
    case solve::Shortage::States: return "positions";
    case solve::Shortage::Interrupted: return "interrupted";
    case solve::Shortage::None: break;
  }
  return solution.worth.is_exact() ? "" : "cycles";
}

Json simulation_json(const Simulation& simulation) {
  const lab::Summary& summary = simulation.summary;
  const lab::Batch& batch = simulation.batch;
  Json json{{"game", simulation.game},          {"scenario", simulation.scenario},
            {"policies", Json::object()},       {"overlays", simulation.overlays},
            {"settings", simulation.settings},  {"runs", batch.totals.runs},
            {"seed", simulation.asked.seed},    {"backend", simulation.backend()},
            {"native_runs", batch.native_runs}, {"threads", simulation.asked.threads},
            {"interrupted", batch.interrupted}};
  json["params"] = text_or_null(simulation.params);
  for (const auto& [player, policy] : simulation.policies) json["policies"][player] = policy;
  for (const char* part : {"outcomes", "metrics", "ratios", "keyed"}) json[part] = Json::object();
  for (const auto& [name, count, rate, example] : summary.outcomes) {
    json["outcomes"][name] = {
        {"count", count}, {"rate", rate.value}, {"low", rate.low}, {"high", rate.high}, {"example", or_null(example)}};
  }
  for (const lab::MetricSummary& metric : summary.metrics) json["metrics"][metric.name] = metric_json(metric);
  for (const lab::RatioSummary& ratio : summary.ratios) json["ratios"][ratio.name] = or_null(ratio.value);
  for (const lab::KeyedTable& table : summary.tables) json["keyed"][table.key_name] = table_json(table);
  json["options"] = options_json(summary.options);
  json["warnings"] = Json::array();
  for (const lab::Warning& warning : summary.warnings) {
    json["warnings"].push_back({{"code", warning.code},
                                {"message", warning.message},
                                {"run", warning.example},
                                {"replay", simulation.replay(warning.example)}});
  }
  if (summary.coverage) json["coverage"] = coverage_json(*summary.coverage, simulation.sources);
  json["decisions"] = batch.totals.decisions;
  json["digest"] = fmt::format("{:016x}", batch.totals.digest());
  json["seconds"] = batch.seconds;
  return json;
}

}  // namespace

std::string json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_value(const ir::Schema& schema, int shape, const int64_t* words) {
  return value_json(schema, shape, words).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string explanation_json(const std::string& subject, const Step& step, const Sources& sources) {
  return finished({{"subject", subject}, {"value", step.value}, {"tree", step_json(step, sources)}});
}

std::string diagnostics_json(const std::vector<Diagnostic>& diagnostics, const Sources& sources) {
  return finished({{"diagnostics", diagnostic_list(diagnostics, sources)}});
}

std::string fault_json(const lab::Fault& fault, const std::string& replay_command, const Sources& sources) {
  return finished(
      {{"diagnostics", diagnostic_list({fault.diagnostic}, sources)}, {"run", fault.run}, {"replay", replay_command}});
}

std::string new_game_json(const std::string& folder, const std::string& model, const Names& files) {
  return finished({{"game", folder}, {"from", model}, {"files", files}});
}

std::string sim_json(const Simulation& simulation) { return finished(simulation_json(simulation)); }

std::string skill_json(const SkillReport& report) {
  Json json{{"player", report.simulations[0].policies[report.player].first},
            {"summary", spread_text(report)},
            {"reports", Json::array()}};
  for (const Simulation& simulation : report.simulations) {
    Json entry{{"policy", report.name_of(simulation)}};
    entry.update(simulation_json(simulation));
    json["reports"].push_back(std::move(entry));
  }
  return finished(json);
}

std::string solution_json(const Solved& solved) {
  const solve::Solution& solution = solved.solution;
  const game::Request& request = solved.request;
  const Names& players = solved.schema().players;
  Json json{{"game", request.folder},
            {"scenario", solved.schema().entries[0].name},
            {"policies", Json::object()},
            {"overlays", request.overlays},
            {"settings", request.settings},
            {"params", text_or_null(request.params)},
            {"replay", text_or_null(solved.replay)},
            {"player", players[solved.problem.subject]},
            {"low", solution.worth.low},
            {"high", solution.worth.high},
            {"exact", solution.worth.is_exact()},
            {"stopped_by", text_or_null(stopped_by(solution))},
            {"chooser", solution.chooser >= 0 ? Json(players[solution.chooser]) : Json()},
            {"dealt_by", nullptr},
            {"options", Json::array()},
            {"positions", solution.states},
            {"seconds", solution.seconds}};
  for (size_t player = 0; player < players.size(); ++player)
    json["policies"][players[player]] = solved.problem.seats[player].name;
  if (solved.dealt_by) json["dealt_by"] = {{"seed", solved.dealt_by->first}, {"run", solved.dealt_by->second}};
  for (const auto& [label, worth, is_best] : solution.options)
    json["options"].push_back({{"label", label}, {"low", worth.low}, {"high", worth.high}, {"best", is_best}});
  return finished(json);
}

std::string tests_json(const std::vector<game::TestResult>& results, const Sources& sources) {
  Json tests = Json::array();
  int64_t passed = 0;
  for (const game::TestResult& result : results) {
    Json test{{"name", result.name}, {"passed", result.failures.empty()}};
    add_position(test, result.span, sources);
    test["diagnostics"] = diagnostic_list(result.failures, sources);
    tests.push_back(std::move(test));
    passed += result.failures.empty() ? 1 : 0;
  }
  return finished({{"passed", passed}, {"failed", std::ssize(results) - passed}, {"tests", tests}});
}

std::string replay_json(const Replay& replay, const ir::Schema& schema, const Sources& sources) {
  Json json{{"seed", replay.seed},
            {"run", replay.run},
            {"outcome", replay.outcome.empty() ? Json() : Json(replay.outcome)},
            {"decisions", replay.decisions},
            {"metrics", Json::object()},
            {"result",
             replay.result.empty() ? Json() : value_json(schema, schema.entries[0].result_shape, replay.result.data())},
            {"diagnostics", diagnostic_list(replay.faults, sources)},
            {"log", Json::array()}};
  for (const auto& [name, value] : replay.metrics) json["metrics"][name] = exact(value.num, value.den);
  for (const LogLine& line : replay.log)
    json["log"].push_back({{"event", line.number}, {"depth", line.depth}, {"kind", line.kind}, {"text", line.text}});
  return finished(json);
}

}  // namespace spar::report
