#include "ship/c_export.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emit/c.h"
#include "ship/identifiers.h"
#include "ship/pack.h"
#include "ship/targets.h"

namespace spar::ship {
namespace {

constexpr std::string_view kInterface =
#include "c_interface.inc"
    ;
constexpr std::string_view kRuntime =
#include "c_runtime.inc"
    ;
constexpr std::string_view kQuietWarnings =
#include "c_quiet.inc"
    ;
constexpr std::string_view kEmbedding =
#include "c_embedded.inc"
    ;

std::string mark_in_c() { return fmt::format("/* {} */\n", kExportMark); }

bool is_in_name(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

// Numbers only, so that no text of a game's can become C.
template <class Number>
std::string array_of(std::string_view declaration, std::span<const Number> numbers) {
  constexpr size_t kWidth = 110;
  std::string text = fmt::format("\nstatic const {}[] = {{\n", declaration);
  for (size_t line = text.size(); const Number number : numbers) {
    text += number == INT32_MIN ? "INT32_MIN" : std::to_string(number);
    text += ',';
    if (text.size() - line > kWidth) line = text.append("\n").size();
  }
  return text + "0};\n";
}

std::string header_of(const Bundle& bundle, const std::string& prefix, int run_words) {
  const std::string storage = fmt::format(R"(/* It is large: make it static, or take it from calloc. */
struct game_run {{
  union {{
    int32_t words[{}];
    int64_t aligned;
    char bytes;
  }} storage;
}};
GAME_API size_t game_run_size(void);
/* Of the rules and tables. A snapshot fits only an export with the same. */
GAME_API uint64_t game_fingerprint(void);

)",
                                          run_words);
  std::string header = with_prefix(kInterface, prefix);
  const size_t end = header.rfind("#ifdef __cplusplus");
  const std::string own = with_prefix(storage, prefix);
  return mark_in_c() + header.insert(end, own + c_declarations(bundle, prefix, header + own));
}

std::set<int64_t> fault_sites(const ir::Schema& schema) {
  std::set<int64_t> faults;
  for (int64_t number = 0; const ir::Site& site : schema.sites) {
    if (site.kind == ir::Site::Kind::Fault) faults.insert(number);
    ++number;
  }
  return faults;
}

std::string programs_in_c(const Bundle& bundle) {
  std::string functions;
  std::string calls;
  for (int index = 0; const game::Engine* engine : programs_of(bundle)) {
    const std::string name = fmt::format("sparh_program{}", index);
    functions += emit::c_functions(engine->image().program, {.prefix = fmt::format("p{}f", index),
                                                             .entry_point = "static void " + name,
                                                             .writes_data = engine == bundle.preparation.get(),
                                                             .is_compact = true,
                                                             .faults = fault_sites(engine->image().schema)});
    calls += fmt::format("  if (program == {}) {}(entry, machine);\n", index++, name);
  }
  return fmt::format(
      "{}\nstatic void sparh_call_program(void* context, int32_t program, int32_t entry, SparMachine* machine) "
      "{{\n{}}}\n",
      functions, calls);
}

// A quote or a backslash cannot stand in an #include.
bool can_be_included(std::string_view name) { return name.find_first_of("\"\\?\n") == std::string_view::npos; }

}  // namespace

std::string with_prefix(std::string_view text, const std::string& prefix) {
  const std::string upper = upper_case(prefix);
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view next = text.substr(at, 5);
    if ((next == "game_" || next == "GAME_") && (at == 0 || !is_in_name(text[at - 1]))) {
      result += next[0] == 'g' ? prefix : upper;
      at += 4;
    }
    result += text[at];
  }
  return result;
}

CExport c_export(const Bundle& bundle) {
  const Packed packed = pack(bundle, false);
  const std::string name = snake_case(bundle.name);
  CExport result{.prefix = name == "spar" || name == "sparh" ? name + "_game" : name,
                 .fingerprint = packed.fingerprint};
  result.header = header_of(bundle, result.prefix, packed.run_words);
  const std::vector<int> bytes(reinterpret_cast<const unsigned char*>(packed.strings.data()),
                               reinterpret_cast<const unsigned char*>(packed.strings.data()) + packed.strings.size());
  const bool is_narrow = std::ranges::all_of(packed.pool, [](int32_t cell) { return std::in_range<int16_t>(cell); });
  result.source = join(
      {mark_in_c(), can_be_included(bundle.name) ? fmt::format("#include \"{}.h\"\n\n", bundle.name) : result.header,
       is_narrow ? "#define SPARH_CELL int16_t\n" : "", emit::compact_prelude(), with_prefix(kRuntime, result.prefix),
       array_of<int32_t>("sparh_cell sparh_pool", packed.pool),
       array_of<int32_t>("int32_t sparh_numbers", packed.numbers), array_of<int>("unsigned char sparh_strings", bytes),
       array_of<int32_t>("int32_t sparh_data", std::span(bundle.data).first(bundle.room)), std::string(kQuietWarnings),
       programs_in_c(bundle), with_prefix(kEmbedding, result.prefix)},
      "");
  return result;
}

}  // namespace spar::ship
