#include "ship/lua_schema.h"

#include <nlohmann/json.hpp>
#include <numeric>

#include "base/unicode.h"
#include "report/replay_file.h"
#include "runtime/seed.h"

namespace spar::ship {
namespace {

using LuaJson = nlohmann::json;

std::string lua_dump(const LuaJson& json) { return json.dump(-1, ' ', false, LuaJson::error_handler_t::replace); }

// A list of what `convert` makes of each thing.
template <class Things, class Convert>
LuaJson lua_list(const Things& things, Convert convert) {
  LuaJson list = LuaJson::array();
  for (const auto& thing : things) list.push_back(convert(thing));
  return list;
}

// False for none, which is what Lua tests most easily.
LuaJson lua_place(int64_t index, int start = 0) { return index < 0 ? LuaJson(false) : LuaJson(start + index + 1); }
LuaJson lua_word(const std::optional<int64_t>& word) { return word ? LuaJson(*word) : LuaJson(false); }

LuaJson lua_template(const ir::Template& pieces) {
  return lua_list(pieces, [](const ir::Piece& piece) {
    LuaJson json{{"text", piece.text}};
    if (piece.shape >= 0) json["shape"] = piece.shape + 1;
    if (piece.hides_none) json["hides_none"] = true;
    return json;
  });
}

LuaJson lua_shape(const ir::Shape& shape) {
  constexpr std::array kKinds{"int",    "bool",   "decimal", "fraction", "text", "named",
                              "entity", "record", "flagged", "list",     "bag",  "placed"};
  LuaJson json{{"kind", kKinds[static_cast<size_t>(shape.kind)]},
               {"name", shape.name},
               {"words", shape.words},
               {"capacity", shape.capacity},
               {"low", shape.low},
               {"high", shape.high},
               {"names", shape.names},
               {"parts", lua_list(shape.parts, [](int part) { return part + 1; })}};
  if (!shape.titles.empty()) json["titles"] = shape.titles;
  if (!shape.defaults.empty()) json["defaults"] = lua_list(shape.defaults, lua_word);
  if (shape.kind == ir::Shape::Kind::Record)
    json.update({{"is_map", shape.is_map}, {"fallbacks", lua_list(shape.fallbacks, lua_word)}});
  if (shape.kind != ir::Shape::Kind::Entity) return json;
  json["holders"] = lua_list(
      shape.holders, [](const auto& holder) { return LuaJson{{"name", holder.first}, {"start", holder.second + 1}}; });
  json["kinds"] = lua_list(
      shape.kinds, [](const auto& kind) { return LuaJson{{"start", kind.first + 1}, {"shape", kind.second + 1}}; });
  return json;
}

LuaJson lua_site(const Bundle& bundle, const ir::Site& site) {
  using Kind = ir::Site::Kind;
  const LuaJson subject = lua_place(site.subject.empty() ? -1 : site.subject[0].shape);
  switch (site.kind) {
    case Kind::Fault:
      if (site.code == "depth") return {{"place", bundle.place_of(site.span)}, {"rule", site.subject[0].text}};
      return {{"place", bundle.place_of(site.span)}, {"text", lua_template(site.text)}};
    case Kind::Choice: return {{"kind", "choice"}, {"stride", site.stride}};
    case Kind::Pause: return {{"kind", "pause"}};
    case Kind::Chosen: return {{"kind", "chosen"}, {"text", lua_template(site.text)}};
    case Kind::Emitted: return {{"kind", "emitted"}, {"shape", subject}};
    case Kind::Answered: return {{"kind", "answered"}};
    case Kind::Shown: return {{"kind", "shown"}, {"shape", site.number + 1}};
    case Kind::Worded: return {{"kind", "worded"}, {"number", site.number}};
    case Kind::Listed: return {{"kind", "listed"}, {"code", site.code}};
    case Kind::Said: return {{"kind", "said"}};
    case Kind::Drawing: return {{"kind", "drawing"}, {"widget", kWidgetNames[site.number]}, {"shape", subject}};
    case Kind::Drawn: return {{"kind", "drawn"}};
    default: return LuaJson::object();
  }
}

// Most faults have been proved impossible, and are left out. A rule's level of depth stays, for the chain to name it.
LuaJson lua_sites(const Bundle& bundle, const runtime::Image& image) {
  const std::vector<bool> is_reported = reported_sites(image.program, image.schema.sites.size());
  size_t index = 0;
  return lua_list(image.schema.sites, [&](const ir::Site& site) {
    const bool is_needed = is_reported[index++] || site.kind != ir::Site::Kind::Fault || site.code == "depth";
    return is_needed ? lua_site(bundle, site) : LuaJson(false);
  });
}

LuaJson lua_ledger(const ir::Schema& schema, int ledger) {
  namespace slot = ir::slot;
  const std::initializer_list<std::pair<const char*, int>> words{{"suspended", slot::kSuspended},
                                                                 {"answer", slot::kAnswer},
                                                                 {"stop", slot::kStop},
                                                                 {"player", slot::kPlayer},
                                                                 {"option_count", slot::kOptionCount},
                                                                 {"decisions", slot::kDecisions},
                                                                 {"max_decisions", slot::kMaxDecisions},
                                                                 {"max_pauses", slot::kMaxPauses},
                                                                 {"steps", slot::kSteps},
                                                                 {"streams", slot::kStreams},
                                                                 {"chain", schema.chain},
                                                                 {"advice", schema.advice},
                                                                 {"stride", schema.stride},
                                                                 {"supposing", schema.supposing}};
  LuaJson json;
  for (const auto& [name, word] : words) json[name] = lua_place(word, ledger);
  return json;
}

// The high and low words of each one's number.
LuaJson lua_streams(const ir::Schema& schema) {
  return lua_list(runtime::stream_numbers(schema),
                  [](uint64_t stream) { return LuaJson{stream >> 32, stream & UINT32_MAX}; });
}

// Those with one value for each run.
LuaJson lua_metrics(const ir::Schema& schema, int ledger) {
  LuaJson list = LuaJson::array();
  for (const ir::Metric& metric : schema.metrics) {
    const bool is_ratio = metric.denominator >= 0;
    const ir::Metric& value = is_ratio ? schema.metrics[metric.numerator] : metric;
    const ir::Metric divisor = is_ratio ? schema.metrics[metric.denominator] : ir::Metric{};
    if (value.ledger < 0 || (is_ratio && divisor.ledger < 0)) continue;
    list.push_back({{"name", metric.name},
                    {"start", lua_place(value.ledger, ledger)},
                    {"scale", value.scale},
                    {"divisor", lua_place(divisor.ledger, ledger)},
                    {"divisor_scale", divisor.scale}});
  }
  return list;
}

LuaJson lua_stored(const std::vector<ir::Reflection::Stored>& fields) {
  return lua_list(fields, [](const ir::Reflection::Stored& field) {
    return LuaJson{{"name", field.name}, {"shape", field.shape + 1}, {"start", field.start + 1}};
  });
}

LuaJson lua_holder(const ir::Schema& schema, const ir::Reflection::Holder& holder) {
  const auto dense = [](const auto& trait) { return LuaJson{{"trait", trait.first}, {"start", trait.second + 1}}; };
  return {{"shape", lua_place(holder.entity)},
          {"fields", lua_stored(holder.fields)},
          {"roster", lua_place(holder.roster)},
          {"is_listed", holder.is_listed},
          {"traits", holder.traits < 0 ? Names() : schema.shapes[holder.traits].names},
          {"dense", lua_list(holder.dense, dense)},
          {"slots", lua_place(holder.slots)},
          {"slot_capacity", holder.slot_capacity},
          {"slot_words", holder.slot_words}};
}

LuaJson lua_reflection(const ir::Schema& schema) {
  const ir::Reflection& reflection = schema.reflection;
  const auto table = [](const ir::Reflection::Table& each) {
    return LuaJson{{"shape", each.rows + 1}, {"columns", lua_stored(each.columns)}};
  };
  const auto rule = [](const ir::Reflection::Rule& each) {
    return LuaJson{{"name", each.name},
                   {"entry", each.entry + 1},
                   {"shape", each.arguments + 1},
                   {"result", each.result < 0 ? LuaJson(false) : LuaJson{{"shape", each.result + 1}}},
                   {"answers_in_memory", each.answers_in_memory}};
  };
  size_t index = 0;
  const auto option = [&](const ir::Option& each) {
    return LuaJson{
        {"name", each.name}, {"label", lua_template(each.label)}, {"shape", reflection.options[index++] + 1}};
  };
  return {{"variables", lua_stored(reflection.variables)},
          {"parameters", lua_stored(reflection.parameters)},
          {"parameter_names", names_of(reflection.parameters)},
          {"tables", lua_list(reflection.tables, table)},
          {"holders", lua_list(reflection.holders, [&](const auto& holder) { return lua_holder(schema, holder); })},
          {"rules", lua_list(reflection.rules, rule)},
          {"rule_names", names_of(reflection.rules)},
          {"options", lua_list(schema.options, option)},
          {"state_words", reflection.state_words}};
}

LuaJson lua_dictionary(const Dictionary& dictionary) {
  constexpr std::array kKinds{"words", "value", "percent", "signed", "plural", "particle"};
  const auto phrase = [&](const Phrase& each) {
    LuaJson json{{"kind", kKinds[static_cast<size_t>(each.kind)]}};
    if (!each.forms.empty()) json["forms"] = each.forms;
    if (each.value >= 0) json["value"] = each.value + 1;
    return json;
  };
  LuaJson json = LuaJson::object();
  for (const auto& [written, wordings] : dictionary.entries) {
    json[written] = lua_list(
        wordings, [&](const std::optional<Wording>& each) { return each ? lua_list(*each, phrase) : LuaJson(false); });
  }
  return json;
}

// Lua knows no Unicode, so it is told which characters a Korean particle looks past.
LuaJson lua_symbols(std::string_view text) {
  LuaJson symbols = LuaJson::object();
  while (!text.empty()) {
    const Character character = first_character(text);
    if (character.bytes > 1 && !starts_name(character.code)) symbols[text.substr(0, character.bytes)] = true;
    text.remove_prefix(character.bytes);
  }
  return symbols;
}

}  // namespace

std::string lua_schema(const Bundle& bundle, const runtime::Image& image, const std::vector<int>& usual_policies) {
  const ir::Schema& schema = image.schema;
  const int ledger = image.program.start(ir::Space::Ledger);
  LuaJson json{{"block_words", image.program.start(ir::Space::Options)},
               {"at", lua_ledger(schema, ledger)},
               {"shapes", lua_list(schema.shapes, lua_shape)},
               {"sites", lua_sites(bundle, image)}};
  if (usual_policies.empty()) {
    json["preparations"] = lua_list(schema.preparations, [](const ir::Preparation& step) {
      return LuaJson{{"entry", step.entry + 1}, {"table", step.table}, {"rows", step.rows}};
    });
    return lua_dump(json);
  }
  const ir::Entry& entry = schema.entries[0];
  json.update(lua_reflection(schema));
  json.update({{"set_up", schema.set_up + 1},
               {"start", entry.start + 1},
               {"finish", entry.finish + 1},
               {"view", schema.view + 1},
               {"streams", lua_streams(schema)},
               {"metrics", lua_metrics(schema, ledger)},
               {"policies", schema.policies},
               {"usual_policies", lua_list(usual_policies, [](int policy) { return policy + 1; })}});
  if (entry.result >= 0) json["result"] = {{"start", ledger + entry.result + 1}, {"shape", entry.result_shape + 1}};
  return lua_dump(json);
}

std::string lua_bundle(const Bundle& bundle, std::string_view programs, const std::string& fingerprint) {
  const ir::Schema& schema = bundle.schema();
  const auto outcome = [](const ir::Outcome& each) {
    const auto worth = [](Fraction value) { return LuaJson{value.num, value.den}; };
    return LuaJson{{"name", each.name}, {"worths", lua_list(each.worths, worth)}};
  };
  LuaJson json{{"name", bundle.name},
               {"fingerprint", fingerprint},
               {"settings", bundle.settings},
               {"overlays", bundle.overlays},
               {"max_decisions", bundle.allowance.decisions},
               {"max_pauses", bundle.allowance.pauses},
               {"scenarios", names_of(bundle.scenarios)},
               {"usual_scenario", bundle.usual_scenario + 1},
               {"players", schema.players},
               {"outcomes", lua_list(schema.outcomes, outcome)},
               {"tones", kToneNames},
               {"languages", schema.dictionary.languages},
               {"texts", schema.texts},
               {"dictionary", lua_dictionary(schema.dictionary)},
               {"room", bundle.room},
               {"room_words", std::ssize(bundle.data) - bundle.room},
               {"lists", bundle.lists},
               {"replays",
                {{"format", report::kReplayFormat},
                 {"version", report::kReplayVersion},
                 {"max_decisions", report::kUnwrittenLimits.decisions},
                 {"max_pauses", report::kUnwrittenLimits.pauses}}},
               {"limits",
                {{"depth", limits::kDepth},
                 {"capacity", limits::kCapacity},
                 {"text_bytes", limits::kTextBytes},
                 {"widgets", limits::kWidgets},
                 {"widget_nesting", limits::kWidgetNesting}}}};
  json["symbols"] = lua_symbols(lua_dump(json).append(programs).append("…"));
  return lua_dump(json);
}

}  // namespace spar::ship
