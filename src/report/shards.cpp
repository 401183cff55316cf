#include "report/shards.h"

#include <filesystem>

#include "base/files.h"
#include "report/stored.h"
#include "tables/encoding.h"

namespace spar::report {
namespace {

[[noreturn]] void reject_shards(std::string message, std::string help = {}) {
  lab::Failure failure;
  failure.diagnostics.error("shard", {}, std::move(message), std::move(help));
  throw std::move(failure);
}

struct ShardFile {
  std::string name;
  Json json;
  lab::Shard shard;
  lab::Terms terms;
};

// Blames the file for whatever `read` finds amiss in it.
template <class Read>
void reading(const std::string& name, const Read& read) {
  try {
    read();
  } catch (const Damage& damage) {
    reject_shards(fmt::format("{} is damaged: {}", name, damage.what()), "make that shard again");
  } catch (const Json::exception&) {
    reject_shards(name + " is damaged: a field is missing, or of the wrong kind", "make that shard again");
  }
}

constexpr auto kHowToMake = "`spar sim` and `spar sweep` print one, with --shard I/N and --json";

ShardFile open_shard(const std::string& name, const std::string& text) {
  // A shell may have saved it in an encoding of its own.
  ShardFile file{name, parse_stored(tables::decode(text, "", false).text)};
  if (file.json.is_discarded()) reject_shards(name + " is not JSON, or is cut short", kHowToMake);
  if (!file.json.contains("format") || file.json["format"] != kShardFormat)
    reject_shards(name + " is not a shard", kHowToMake);
  reading(name, [&] {
    if (const int64_t version = whole_number(file.json.at("version"), 1, INT32_MAX); version > kShardVersion) {
      reject_shards(
          fmt::format("{} is a shard of version {}, and this Spar reads up to {}", name, version, kShardVersion),
          "use a newer Spar");
    }
    const Json& shard = file.json.at("shard");
    file.shard.count = static_cast<int>(whole_number(shard.at("count"), 1, limits::kShards));
    file.shard.index = static_cast<int>(whole_number(shard.at("index"), 1, file.shard.count));
    file.terms = read_terms(shard.at("terms"));
    file.terms.emplace_back("the number of shards", std::to_string(file.shard.count));
    require(shard.at("of").is_string(), "it names no command");
  });
  return file;
}

// In the order of their indices.
std::vector<ShardFile> open_all_shards(const Names& names, Callback<std::string(size_t)> text_of) {
  std::map<int, ShardFile> found;
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string& name = names[i];
    ShardFile file = open_shard(name, text_of(i));  // NOLINT(misc-const-correctness): it is moved from.
    const ShardFile& first = found.empty() ? file : found.begin()->second;
    if (first.json.at("shard").at("of") != file.json.at("shard").at("of"))
      reject_shards(fmt::format("{} and {} are not shards of one job: only one is of a sweep", first.name, name));
    if (const std::string why = lab::disagreement(first.terms, file.terms); !why.empty())
      reject_shards(fmt::format("{} and {} are not shards of one job: {}", first.name, name, why));
    const lab::Shard shard = file.shard;
    if (const auto [earlier, fresh] = found.try_emplace(shard.index, std::move(file)); !fresh)
      reject_shards(fmt::format("shard {}/{} is given twice, as {} and {}", shard.index, shard.count,
                                earlier->second.name, name));
  }
  const int count = found.begin()->second.shard.count;
  Names missing;
  std::vector<ShardFile> files;
  for (int index = 1; index <= count; ++index) {
    found.contains(index) ? files.push_back(std::move(found.at(index)))
                          : missing.push_back(fmt::format("{}/{}", index, count));
  }
  if (!missing.empty())
    reject_shards(fmt::format("{} {} missing: {}", counted(std::ssize(missing), "shard"),
                              missing.size() == 1 ? "is" : "are", quoted_list(missing, "and")));
  return files;
}

[[noreturn]] void reject_unfinished(const ShardFile& file) {
  reject_shards(file.name + " holds only part of its shard, as after an interruption", "make that shard again");
}

lab::Sweep read_sweep_plan(const Json& json) {
  lab::Sweep sweep{.heading = read_heading(json),
                   .runs = whole_number(json.at("runs"), 1, limits::kRuns),
                   .precision = json.at("precision").is_null() ? 0 : json.at("precision").get<double>()};
  for (const Json& figure : json.at("figures")) {
    const auto* const kind = std::ranges::find(kFigureKinds, figure.at("kind").get<std::string>());
    require(kind != kFigureKinds.end(), "a figure is of no known kind");
    sweep.figures.push_back({figure.at("name"), static_cast<lab::FigureKind>(kind - kFigureKinds.begin())});
  }
  for (const Json& written : json.at("axes")) {
    lab::Axis& axis = sweep.axes.emplace_back(
        lab::Axis{.path = written.at("path"), .is_numeric = written.at("numeric"), .titles = written.at("titles")});
    for (const Json& value : written.at("values")) {
      require(!axis.is_numeric || std::abs(value.get<double>()) <= 0x1p31, "a value is out of its range");
      axis.values.push_back(axis.is_numeric
                                ? number_text(std::llround(value.get<double>() * kDecimalScale), kDecimalScale)
                                : value.get<std::string>());
    }
    require(!axis.values.empty() && axis.titles.size() == axis.values.size() && sweep.size() <= limits::kSweepPoints,
            "an axis has the wrong number of values");
  }
  require(!sweep.figures.empty() && !sweep.axes.empty(), "it has no figure, or no axis");
  return sweep;
}

lab::Sweep merge_sweeps(const std::vector<ShardFile>& files) {
  lab::Sweep whole;
  reading(files[0].name, [&] { whole = read_sweep_plan(files[0].json); });
  for (const ShardFile& file : files) {
    reading(file.name, [&] {
      const lab::Sweep part = read_sweep_plan(file.json);
      require(std::ranges::equal(part.axes, whole.axes, {}, &lab::Axis::values, &lab::Axis::values),
              "its axes differ from those of the first shard");
      const uint64_t digest_before = whole.digest();
      for (const Json& json : file.json.at("points")) {
        auto point = read_point(json, whole);
        require(file.shard.has_point(point.first) && whole.points.insert(std::move(point)).second,
                "a point is out of place");
      }
      require(whole.digest() - digest_before == read_digest(file.json.at("digest")),
              "its points do not give its digest");
      whole.seconds += file.json.at("seconds").get<double>();
    });
    for (size_t point = file.shard.index - 1; point < whole.size(); point += file.shard.count) {
      if (!whole.points.contains(point)) reject_unfinished(file);
    }
  }
  return whole;
}

// The totals of a game with no runs: equal for two that can be added up.
std::string outline_of(const StoredBatch& stored) {
  return on_one_line(totals_json(stored.image.schema, lab::Totals(stored.image)));
}

void merge_batches(const std::vector<ShardFile>& files, size_t index, Merged& merged) {
  static const Sources no_sources;
  std::shared_ptr<StoredBatch> whole;
  lab::BatchSettings asked;
  for (const ShardFile& file : files) {
    reading(file.name, [&] {
      const Json& json = file.json.at("shard").at("batches").at(index);
      std::unique_ptr<StoredBatch> part = read_totals(json.at("totals"));
      lab::Batch& batch = *part->batch;
      const int64_t runs = whole_number(json.at("whole_runs"), 1, limits::kRuns);
      require(!whole || (runs == asked.runs && outline_of(*part) == outline_of(*whole)),
              "it does not fit the first shard");
      if (batch.totals.runs != file.shard.runs_through(runs) - file.shard.runs_before(runs)) reject_unfinished(file);
      batch.native_runs = whole_number(json.at("native_runs"), 0, batch.totals.runs);
      batch.seconds = json.at("seconds");
      asked.runs = runs;
      asked.threads = std::max(asked.threads, static_cast<int>(whole_number(json.at("threads"), 1, INT32_MAX)));
      whole ? whole->batch->merge(batch) : void(whole = std::move(part));
    });
  }
  reading(files[0].name, [&] {
    const Json& json = files[0].json.at("shard").at("batches").at(index);
    const ir::Schema& schema = whole->image.schema;
    const lab::Heading heading = read_heading(json);
    asked.allowance = {static_cast<int>(whole_number(json.at("max_decisions"), 1, INT32_MAX)),
                       static_cast<int>(whole_number(json.at("max_pauses"), 1, INT32_MAX))};
    SkillReport& report = merged.simulations;
    const int64_t players = std::min(std::ssize(heading.policies), std::ssize(schema.outcomes[0].worths));
    report.player = static_cast<int>(whole_number(files[0].json.at("shard").at("player"), 0, players - 1));
    report.outcomes = schema.outcomes;
    const Simulation& added = report.simulations.emplace_back(
        Simulation{heading, json.at("replay"), asked, *whole->batch,
                   lab::summarise(schema, whole->batch->totals, asked.allowance), no_sources, json.at("survival")});
    const lab::Summary& first = report.simulations[0].summary;
    require(names_of(added.summary.outcomes) == names_of(first.outcomes), "its policies have different outcomes");
  });
  merged.kept.push_back(std::move(whole));
}

}  // namespace

std::string sim_shard_json(const SkillReport& report, const SimShard& part) {
  Json json = simulations_json(report);
  mark_as_shard(json, "sim", part.shard, part.terms);
  json["shard"]["player"] = report.player;
  for (size_t i = 0; i < report.simulations.size(); ++i) {
    const Simulation& simulation = report.simulations[i];
    Json batch = heading_json(simulation);
    batch.update({{"whole_runs", part.whole_runs[i]},
                  {"max_decisions", simulation.asked.allowance.decisions},
                  {"max_pauses", simulation.asked.allowance.pauses},
                  {"replay", simulation.replay_command},
                  {"survival", simulation.survival},
                  {"threads", simulation.asked.threads},
                  {"native_runs", simulation.batch.native_runs},
                  {"seconds", simulation.batch.seconds},
                  {"totals", totals_json(*part.schemas[i], simulation.batch.totals)}});
    json["shard"]["batches"].push_back(std::move(batch));
  }
  return finished(json);
}

Merged merge_shards(const Names& paths) {
  return merge_shards(paths, [&](size_t index) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(paths[index], error))
      lab::refuse("there is no file " + paths[index], kHowToMake);
    return read_file(paths[index]);
  });
}

Merged merge_shards(const Names& names, Callback<std::string(size_t)> text_of) {
  const std::vector<ShardFile> files = open_all_shards(names, text_of);
  const Json& first = files[0].json.at("shard");
  Merged merged;
  if (first.at("of") == "sweep") {
    merged.sweep = merge_sweeps(files);
    return merged;
  }
  reading(files[0].name, [&] { require(first.at("of") == "sim" && !first.at("batches").empty(), "it holds no runs"); });
  for (size_t index = 0; index < first.at("batches").size(); ++index) merge_batches(files, index, merged);
  return merged;
}

}  // namespace spar::report
