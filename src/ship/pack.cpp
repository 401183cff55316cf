#include "ship/pack.h"

#include <fmt/core.h>

#include <set>

#include "base/unicode.h"
#include "base/widgets.h"
#include "emit/c.h"
#include "report/json.h"
#include "report/replay_file.h"
#include "runtime/seed.h"

namespace spar::ship {
namespace {

static_assert(SPARH_DEPTH == limits::kDepth && SPARH_NESTING == limits::kNesting && SPARH_SCALE == kDecimalScale);
static_assert(SPARH_CAPACITY == limits::kCapacity && SPARH_CAPACITY >= limits::kOptions);
static_assert(SPARH_TEXT_BYTES == limits::kTextBytes && SPARH_PARTICLE == static_cast<int>(Phrase::Kind::Particle));
static_assert(SPARH_WIDGETS == limits::kWidgets && SPARH_WIDGET_NESTING == limits::kWidgetNesting);
static_assert(SPARH_GRID == static_cast<int>(WidgetKind::Grid) && SPARH_BAR == static_cast<int>(WidgetKind::Bar) &&
              SPARH_TOKEN == static_cast<int>(WidgetKind::Token) &&
              SPARH_OFFER == static_cast<int>(WidgetKind::Offer) &&
              SPARH_ARGUMENT == static_cast<int>(WidgetKind::Argument));
static_assert(SPARH_REPLAY_VERSION == report::kReplayVersion &&
              SPARH_UNWRITTEN_DECISIONS == report::kUnwrittenLimits.decisions &&
              SPARH_UNWRITTEN_PAUSES == report::kUnwrittenLimits.pauses);

sparh_text pack_text(Pool& pool, const Dictionary& dictionary, const std::string& written) {
  const ParsedText own = parse_text(written);
  sparh_text text{pool.name(written), own.error.empty() ? static_cast<int32_t>(own.values.size()) : 0};
  if (text.placeholders == 0) return text;
  std::vector<sparh_list> wordings(pool.languages());
  for (int language = 0; language < pool.languages(); ++language) {
    const Wording* const translation = dictionary.find(written, language);
    wordings[language] = pool.list(translation != nullptr ? *translation : own.wording, [&](const Phrase& phrase) {
      const auto form = [&](size_t index) {
        return pool.string(index < phrase.forms.size() ? phrase.forms[index] : "");
      };
      return sparh_phrase{static_cast<int32_t>(phrase.kind), phrase.value, {form(0), form(1)}};
    });
  }
  text.wordings = pool.list(wordings).start;
  return text;
}

sparh_outcome pack_outcome(Pool& pool, const ir::Outcome& outcome, const Names& players) {
  Names worths(players.size());
  for (size_t player = 0; player < players.size(); ++player) {
    const Fraction& worth = outcome.worths[player];
    worths[player] = fmt::format("{}: {}", report::json_string(players[player]),
                                 static_cast<double>(worth.num) / static_cast<double>(worth.den));
  }
  return {pool.string(outcome.name), pool.string("{" + join(worths, ", ") + "}")};
}

// The runtime has no table of Unicode, and a Korean particle looks back past these.
std::vector<int32_t> symbols_in(std::string_view texts) {
  std::set<int32_t> symbols{U'…'};
  while (!texts.empty()) {
    const Character next = first_character(texts);
    if (next.bytes > 1 && !starts_name(next.code)) symbols.insert(static_cast<int32_t>(next.code));
    texts.remove_prefix(next.bytes);
  }
  return {symbols.begin(), symbols.end()};
}

int parameter_words(const Bundle& bundle) {
  int words = 0;
  for (const Scenario& scenario : bundle.scenarios) {
    const ir::Schema& schema = scenario.engine->image().schema;
    for (const ir::Reflection::Stored& parameter : schema.reflection.parameters)
      words = std::max(words, parameter.start + schema.shapes[parameter.shape].words);
  }
  return words;
}

// The head, the machine's memory, its data and spare words, two blocks, the history, scratch space and texts.
sparh_sizes lay_out_run(const Bundle& bundle, bool has_vm) {
  sparh_sizes sizes{.max_decisions = bundle.allowance.decisions,
                    .max_pauses = bundle.allowance.pauses,
                    .parameter_words = parameter_words(bundle),
                    .room = bundle.room,
                    .data_words = static_cast<int32_t>(bundle.data.size())};
  int memory = 0;
  int spare = 0;
  for (const game::Engine* engine : programs_of(bundle)) {
    memory = std::max(memory, engine->image().program.start(ir::Space::Data));
    if (has_vm) spare = std::max(spare, static_cast<int>(engine->image().spare_words));
    sizes.block_words = std::max(sizes.block_words, engine->image().program.start(ir::Space::Options));
  }
  const int largest_game = static_cast<int>(sizeof(sparh_progress) / 4) + sizes.parameter_words +
                           (sizes.data_words - sizes.room) + sizes.block_words + sizes.max_decisions;
  sizes.data_at = static_cast<int>(sizeof(sparh_head) / 4) + memory;
  sizes.blocks_at = sizes.data_at + sizes.data_words + spare;
  sizes.history_at = sizes.blocks_at + (2 * sizes.block_words);
  sizes.scratch_at = sizes.history_at + sizes.max_decisions;
  sizes.scratch_words = std::max(largest_game, SPARH_OFFER_ROOM / 4);
  sizes.texts_at = sizes.scratch_at + sizes.scratch_words;
  sizes.run_words = sizes.texts_at + (SPARH_TEXT_ROOM / 4);
  return sizes;
}

uint64_t fingerprint_of(const Bundle& bundle, Pool& pool) {
  const auto bytes_of = [](const std::vector<int32_t>& words) {
    return std::string_view(reinterpret_cast<const char*>(words.data()), 4 * words.size());
  };
  uint64_t hash = runtime::hash_text(pool.bytes(), runtime::hash_text(bytes_of(pool.words()), 0));
  for (const game::Engine* engine : programs_of(bundle))
    hash = runtime::hash_text(emit::c_functions(engine->image().program, {}), hash);
  return runtime::hash_text(bytes_of(bundle.data), runtime::hash_text(bytes_of(pool.numbers()), hash));
}

}  // namespace

std::vector<const game::Engine*> programs_of(const Bundle& bundle) {
  std::vector<const game::Engine*> programs(bundle.scenarios.size());
  std::ranges::transform(bundle.scenarios, programs.begin(), [](const Scenario& each) { return each.engine.get(); });
  if (bundle.preparation) programs.push_back(bundle.preparation.get());
  return programs;
}

Packed pack(const Bundle& bundle, bool has_vm) {
  const ir::Schema& schema = bundle.schema();
  Pool pool(schema.dictionary);
  std::vector<sparh_program> programs;
  programs.reserve(bundle.scenarios.size() + 1);
  for (const Scenario& scenario : bundle.scenarios)
    programs.push_back(pack_program(pool, bundle, scenario.engine->image(), &scenario));
  sparh_game game{
      .name = pool.string(bundle.name),
      .settings = pool.strings(bundle.settings),
      .overlays = pool.strings(bundle.overlays),
      .languages = pool.strings(schema.dictionary.languages),
      .players = pool.strings(schema.players),
      .tones = pool.strings({kToneNames.begin(), kToneNames.end()}),
      .no = pool.name("false"),
      .yes = pool.name("true"),
      .outcomes =
          pool.list(schema.outcomes, [&](const ir::Outcome& each) { return pack_outcome(pool, each, schema.players); }),
      .texts =
          pool.list(schema.texts, [&](const std::string& text) { return pack_text(pool, schema.dictionary, text); }),
      .lists = pool.list(bundle.lists, [](const auto& list) { return sparh_list{list.first, list.second}; }),
      .scenarios = static_cast<int32_t>(bundle.scenarios.size()),
      .usual_scenario = bundle.usual_scenario};
  if (bundle.preparation) {
    programs.push_back(pack_program(pool, bundle, bundle.preparation->image(), nullptr));
    game.preparations = pool.list(bundle.preparation->image().schema.preparations, [&](const ir::Preparation& step) {
      return sparh_preparation{step.entry, pool.string(step.table), pool.strings(step.rows)};
    });
  }
  game.programs = pool.list(programs);
  game.symbols = pool.numbers(symbols_in(pool.bytes()));
  std::memcpy(pool.words().data(), &game, sizeof game);
  sparh_sizes sizes = lay_out_run(bundle, has_vm);
  const uint64_t fingerprint = runtime::mix(fingerprint_of(bundle, pool) + sizes.max_decisions);
  std::memcpy(sizes.fingerprint, &fingerprint, sizeof fingerprint);
  std::memcpy(pool.numbers().data(), &sizes, sizeof sizes);
  return {std::move(pool.words()), std::move(pool.numbers()), std::move(pool.bytes()), sizes.run_words, fingerprint};
}

}  // namespace spar::ship
