#include "capi/requests.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "base/unicode.h"
#include "check/check.h"
#include "report/stored.h"

namespace spar::capi {
namespace {

using jobs::Order;
using report::Json;

constexpr auto kParamsName = "<params>";  // In place of a file's.
constexpr auto kPackFormat = "spar-pack";
constexpr int kPackVersion = 1;

// The value of one field.
struct Given {
  std::string_view name;
  const Json& json;

  void require(bool condition, std::string_view wanted) const {
    if (!condition)
      lab::refuse(fmt::format("`{}` takes {}, not {}", name, wanted, excerpt_of(report::on_one_line(json))));
  }

  // 1e6 counts as whole.
  int64_t whole(int64_t low, int64_t high) const {
    const double value = json.is_number() ? json.get<double>() : NAN;
    require(value >= static_cast<double>(low) && value <= static_cast<double>(high) && value == std::floor(value),
            fmt::format("a whole number from {} to {}", grouped(low), grouped(high)));
    return static_cast<int64_t>(value);
  }

  double positive(double limit, std::string_view wanted) const {
    require(json.is_number() && json.get<double>() > 0 && json.get<double>() < limit, wanted);
    return json;
  }

  bool flag() const {
    require(json.is_boolean(), "true or false");
    return json;
  }

  std::string text() const {
    require(json.is_string(), "a text");
    return json;
  }

  Names texts() const {
    require(json.is_array() && std::ranges::all_of(json, &Json::is_string), "a list of texts");
    return json;
  }
};

void read_backend(Order& order, const Given& given) {
  const auto* const found = std::ranges::find(game::kBackendNames, given.text());
  given.require(found != game::kBackendNames.end(), R"("auto", "vm" or "native")");
  order.backend = static_cast<game::BackendChoice>(found - game::kBackendNames.begin());
}

void read_shard(Order& order, const Given& given) {
  given.require(given.json.size() == 2 && given.json.contains("index") && given.json.contains("count"),
                R"(an object such as {"index": 1, "count": 4})");
  const int64_t count = Given{"count", given.json["count"]}.whole(1, limits::kShards);
  order.shard = {static_cast<int>(Given{"index", given.json["index"]}.whole(1, count)), static_cast<int>(count)};
}

// They outrank what the game was opened with, though a setting otherwise comes after parameters.
void read_params(Order& order, const Given& given) {
  given.require(given.json.is_object(), "an object of parameters by name");
  order.request.params = kParamsName;
  order.request.drafts[kParamsName] = report::on_one_line(given.json);
  std::erase_if(order.request.settings,
                [&](const std::string& setting) { return given.json.contains(check::root_of_path(setting)); });
}

void read_settings(Order& order, const Given& given) {
  std::ranges::copy(given.texts(), std::back_inserter(order.request.settings));
}

// JSON holds only UTF-8, so a workbook, or a text in another encoding, is `{"hex": "504b..."}`.
Json file_json(const std::string& bytes) {
  if (!find_invalid_utf8(bytes)) return bytes;
  std::string hex;
  for (const unsigned char byte : bytes) fmt::format_to(std::back_inserter(hex), "{:02x}", byte);
  return {{"hex", hex}};
}

std::optional<std::string> file_bytes(const Json& file) {
  if (file.is_string()) return file.get<std::string>();
  if (!file.is_object() || !file.contains("hex") || !file["hex"].is_string()) return std::nullopt;
  std::string bytes;
  for (std::string_view hex = file["hex"].get_ref<const std::string&>(); !hex.empty(); hex.remove_prefix(2)) {
    uint8_t byte = 0;
    if (hex.size() < 2 || std::from_chars(hex.begin(), hex.begin() + 2, byte, 16).ptr != hex.begin() + 2) return {};
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

void read_files(Order& order, const Given& given) {
  const char* const wanted = R"(an object of texts, or of {"hex": bytes}, by path)";
  given.require(given.json.is_object(), wanted);
  order.request.only_drafts = true;
  for (const auto& [path, file] : given.json.items()) {
    std::optional<std::string> bytes = file_bytes(file);
    given.require(bytes.has_value(), wanted);
    order.request.drafts[std::filesystem::path(path).lexically_normal()] = std::move(bytes).value_or("");
  }
}

struct Field {
  std::string_view name;
  int calls;
  void (*read)(Order&, const Given&);
};

constexpr int kBatches = kSim | kSolve | kSweep;
constexpr int kManyRuns = kSim | kSweep;

// They are read in this order.
constexpr auto kFields = std::to_array<Field>({
    {"files", kOpen, read_files},
    {"overlays", kOpen, [](Order& order, const Given& given) { order.request.overlays = given.texts(); }},
    {"scenario", kOpen | kBatches, [](Order& order, const Given& given) { order.request.scenario = given.text(); }},
    {"params", kBatches, read_params},
    {"settings", kOpen | kBatches, read_settings},
    {"backend", kOpen | kBatches, read_backend},
    {"max_decisions", kOpen | kManyRuns,
     [](Order& order, const Given& given) { order.max_decisions = given.whole(1, INT32_MAX - 1); }},
    {"max_pauses", kOpen | kManyRuns,
     [](Order& order, const Given& given) { order.max_pauses = given.whole(1, INT32_MAX - 1); }},
    {"policies", kBatches, [](Order& order, const Given& given) { order.policies = given.texts(); }},
    {"seed", kBatches, [](Order& order, const Given& given) { order.seed = given.whole(0, limits::kExact); }},
    {"max_memory", kBatches,
     [](Order& order, const Given& given) {
       order.max_memory = given.whole(limits::kLeastSolverBytes, limits::kSolverBytes);
     }},
    {"max_seconds", kBatches,
     [](Order& order, const Given& given) { order.max_seconds = given.positive(INFINITY, "a number above 0"); }},
    {"run", kSolve, [](Order& order, const Given& given) { order.run = given.whole(1, limits::kRuns); }},
    {"runs", kManyRuns, [](Order& order, const Given& given) { order.runs = given.whole(1, limits::kRuns); }},
    {"threads", kManyRuns, [](Order& order, const Given& given) { order.threads = given.whole(1, limits::kThreads); }},
    {"precision", kManyRuns,
     [](Order& order, const Given& given) { order.precision = given.positive(1, "a share such as 0.001"); }},
    {"shard", kManyRuns, read_shard},
    {"coverage", kSim, [](Order& order, const Given& given) { order.coverage = given.flag(); }},
    {"survival", kSim, [](Order& order, const Given& given) { order.survival = composed(given.text()); }},
    {"vary", kSweep, [](Order& order, const Given& given) { order.varied = given.texts(); }},
    {"metric", kSweep, [](Order& order, const Given& given) { order.figure = given.text(); }},
});

void refuse_unknown_fields(Call call, const Json& request) {
  Names known;
  for (const Field& field : kFields) {
    if ((field.calls & call) != 0) known.emplace_back(field.name);
  }
  for (const auto& [name, value] : request.items()) {
    if (std::ranges::count(known, name) == 0)
      lab::refuse(fmt::format("there is no option `{}` here", excerpt_of(name)), suggest_among(name, known));
  }
}

void check_pack(const Json& pack) {
  Given{"format", pack["format"]}.require(pack["format"] == kPackFormat, report::on_one_line(kPackFormat));
  if (Given{"version", pack.value("version", Json())}.whole(1, INT32_MAX) > kPackVersion)
    lab::refuse("this pack is from a newer Spar", "upgrade this one");
}

std::string flag_for(std::string_view name) {
  std::string flag = fmt::format("--{}", name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

}  // namespace

Order read_request(Call call, const char* json, Order order) {
  const Json request = json != nullptr ? report::parse_stored(json) : Json::object();
  if (!request.is_object())
    lab::refuse(request.is_discarded() ? "the options are not JSON" : "the options are not a JSON object",
                R"(write `{"name": value}`)");
  // A pack is stored data, whose unknown fields are passed over.
  call == kOpen&& request.contains("format") ? check_pack(request) : refuse_unknown_fields(call, request);
  order.given.clear();
  for (const Field& field : kFields) {
    const auto found = request.find(field.name);
    if ((field.calls & call) == 0 || found == request.end() || found->is_null()) continue;
    field.read(order, {field.name, *found});
    if (*found != false) order.given.insert(flag_for(field.name));
  }
  if (call == kSweep && order.varied.empty())
    lab::refuse("a sweep needs something to vary", R"(write `"vary": ["PATH=LOW..HIGH"]`)");
  return order;
}

std::string options_json(const Order& opened) {
  const game::Request& request = opened.request;
  Json files = Json::object();
  for (const auto& [path, bytes] : request.drafts) files[path] = file_json(bytes);
  return report::finished(
      {{"format", kPackFormat},
       {"version", kPackVersion},
       {"overlays", request.overlays},
       {"scenario", report::text_or_null(request.scenario)},
       {"settings", request.settings},
       {"backend", opened.backend ? Json(game::kBackendNames[static_cast<size_t>(*opened.backend)]) : Json()},
       {"max_decisions", opened.max_decisions},
       {"max_pauses", opened.max_pauses},
       {"files", files}});
}

}  // namespace spar::capi
