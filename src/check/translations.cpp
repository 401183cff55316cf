// Reads the tables that give each text and name in other languages.
#include <algorithm>

#include "base/unicode.h"
#include "check/cells.h"
#include "check/presentation.h"

namespace spar::check {
namespace {

using tables::Cell;

constexpr std::string_view kKey = "text";

bool is_key(const Cell& cell) { return folded(cell.key) == kKey; }

std::optional<Wording> read_wording(Checker& checker, const Cell& cell, const ParsedText& original) {
  if (cell.kind == Cell::Kind::Empty || is_spoilt(checker, cell, checker.types.text)) return std::nullopt;
  if (cell.kind != Cell::Kind::Scalar) {
    checker.fail("bad-value", cell.span(), "a translation is one text");
    return std::nullopt;
  }
  ParsedText parsed = parse_text(composed(cell.content.text), original.values);
  const Names known = names_of(original.values);
  if (!parsed.error.empty()) {
    checker.fail("bad-text", cell.span(), parsed.error, parsed.help);
  } else if (parsed.values.size() > known.size()) {
    const std::string& name = parsed.values[known.size()].name;
    checker.fail("unknown-name", cell.span(), fmt::format("the original has no placeholder `{}`", name),
                 known.empty() ? "it has none at all" : suggest_among(name, known));
  }
  return std::move(parsed.wording);
}

// Its key in a JSON object, or its `text`.
Term key_of(const Cell& table, const Cell& row) {
  if (table.kind == Cell::Kind::Object) return {.span = row.key_span, .text = composed(row.key)};
  const auto cell = std::ranges::find_if(row.items, is_key);
  if (cell == row.items.end()) return {.span = row.span()};
  return {.span = cell->span(), .text = composed(cell->content.text)};
}

bool is_comment(const Term& key, const Cell& row) {
  const auto is_blank = [](const Cell& cell) { return cell.kind == Cell::Kind::Empty || is_key(cell); };
  return key.text.starts_with('#') && std::ranges::all_of(row.items, is_blank);
}

void read_row(Checker& checker, const Term& key, const Cell& row) {
  Game& game = checker.game;
  const Names& languages = game.dictionary.languages;
  const auto [first, fresh] = game.translated.emplace(key.text, key.span);
  if (!fresh) checker.report_duplicate("translations", key, first->second);
  const ParsedText original = parse_text(key.text);
  if (!original.error.empty()) {
    checker.fail("bad-text", key.span, original.error, original.help);
    return;
  }
  std::vector<std::optional<Wording>>& wordings = game.dictionary.entries[key.text];
  wordings.resize(languages.size());
  for (const Cell& cell : row.items) {
    const auto language = std::ranges::find(languages, folded(cell.key), folded);
    if (language != languages.end()) {
      wordings[language - languages.begin()] = read_wording(checker, cell, original);
    } else if (!is_key(cell) && !cell.key.starts_with('#')) {
      checker.fail("unknown-column", cell.key_span, fmt::format("the game has no language `{}`", cell.key),
                   "add it after `languages`, or start its name with `#` to leave it out");
    }
  }
}

void read_table(Checker& checker, const Cell& table) {
  const std::string help = "each row has a `text` as it is written, and a column for each language";
  if (table.kind == Cell::Kind::Scalar)
    checker.fail("bad-value", table.span(), "expected a table of translations", help);
  for (const Cell& row : table.items) {
    const Term key = key_of(table, row);
    if (is_comment(key, row)) continue;
    const bool has_column = table.kind == Cell::Kind::Object || std::ranges::any_of(row.items, is_key);
    if (row.kind == Cell::Kind::Object && !key.text.empty()) {
      read_row(checker, key, row);
      continue;
    }
    if (!has_column && !row.items.empty()) {
      checker.fail("missing-value", row.items[0].key_span, "a table of translations needs a column called `text`",
                   help);
      return;
    }
    checker.fail("missing-value", key.span, "this is not the translation of a text", help);
  }
}

}  // namespace

void load_translations(Checker& checker) {
  const std::vector<syntax::Languages>& declared = checker.rules.languages;
  if (declared.empty()) return;
  if (declared.size() > 1) {
    checker.report_twice(declared[0].codes[0].span, declared[1].codes[0].span, "the game has named its languages",
                         "one `languages` can name several files");
  }
  for (const Term& code : declared[0].codes) {
    const auto first = std::ranges::find(declared[0].codes, code.text, &Term::text);
    if (&*first != &code) checker.report_duplicate("languages", code, first->span);
    checker.game.dictionary.languages.push_back(code.text);
  }
  for (const syntax::Origin& origin : declared[0].origins) {
    tables::Format format = format_of(checker, origin);
    format.is_of_texts = true;
    format.headings.push_back({std::string(kKey), tables::Heading::Holds::Text});
    for (const Term& code : declared[0].codes) format.headings.push_back({code.text, tables::Heading::Holds::Text});
    const Cell* const table = locate(checker, origin, format);
    if (table == nullptr) continue;
    if (const auto& watcher = checker.request.table_watcher) watcher(origin.file.text, *table, format, checker.sources);
    read_table(checker, *table);
  }
}

}  // namespace spar::check
