#include "serve/describe.h"

#include <unordered_map>

#include "base/fingerprint.h"
#include "base/unicode.h"
#include "serve/cells.h"
#include "serve/lines.h"
#include "serve/refusal.h"

namespace spar::serve {
namespace {

using report::Json;

Json conflict_json(const Document& document) {
  const std::optional<Document::Clash> clash = document.clash();
  if (!clash) return {};
  return {{"diff", clash->theirs ? Json(changed_lines(clash->base, *clash->theirs)) : Json()}};
}

Json cell_of(const Edition& edition, Span span) {
  for (const Sheet& sheet : edition.sheets) {
    const auto [row, column] = sheet.locate(span);
    if (row >= 0)
      return {{"table", sheet.name}, {"row", row}, {"column", column >= 0 ? Json(sheet.columns[column].name) : Json()}};
  }
  return {};
}

Json place_json(Span span, const Sources& sources, const Disk& disk) {
  if (!span.known()) return {};
  const Position start = sources.position(span);
  const Position end = sources.position({span.file, span.end, span.end});
  return {{"file", disk.name_of(sources.name(span.file))},
          {"line", start.line},
          {"column", start.column},
          {"end_line", end.line},
          {"end_column", end.column}};
}

Json edited_cells(const Sheet& sheet, const Sheet& saved) {
  Json cells = Json::array();
  if (sheet.columns.empty() || saved.columns.empty()) return cells;
  const auto key_of = [](const Sheet& owner, size_t row) -> std::string_view {
    return owner.rows[row].entries[owner.key_column()].text;
  };
  std::unordered_map<std::string_view, size_t> by_key;
  for (size_t row = 0; row < saved.rows.size(); ++row) by_key.emplace(key_of(saved, row), row);
  std::vector<int> old_columns;
  old_columns.reserve(sheet.columns.size());
  for (const Sheet::Column& column : sheet.columns) old_columns.push_back(find_named(saved.columns, column.name));
  for (size_t row = 0; row < sheet.rows.size(); ++row) {
    const auto found = by_key.find(key_of(sheet, row));
    const bool has_stayed =
        sheet.rows.size() == saved.rows.size() && (found == by_key.end() || key_of(saved, row) == key_of(sheet, row));
    if (!has_stayed && found == by_key.end()) {
      cells.push_back({{"row", row}, {"column", nullptr}, {"saved", nullptr}});
      continue;
    }
    const Sheet::Row& old = saved.rows[has_stayed ? row : found->second];
    for (size_t column = 0; column < sheet.columns.size(); ++column) {
      const std::string_view was =
          old_columns[column] >= 0 ? old.entries[old_columns[column]].text : std::string_view();
      if (was != sheet.rows[row].entries[column].text)
        cells.push_back({{"row", row}, {"column", sheet.columns[column].name}, {"saved", was}});
    }
  }
  return cells;
}

Json columns_json(const Sheet& sheet, const CellChoices& choices) {
  const auto of_table = choices.find(sheet.name);
  Json columns = Json::array();
  for (const Sheet::Column& column : sheet.columns) {
    Json json{{"name", column.name}, {"numeric", column.holds == tables::Heading::Holds::Number}, {"choices", Names()}};
    if (of_table != choices.end() && of_table->second.contains(folded(column.name)))
      json["choices"] = of_table->second.at(folded(column.name));
    columns.push_back(std::move(json));
  }
  return columns;
}

}  // namespace

Json files_json(const Workspace& workspace) {
  Json files = Json::array();
  for (const auto& [path, document] : workspace.documents()) {
    if (document.is_gone()) continue;
    const Contents& file = document.file();
    files.push_back({{"name", workspace.disk().name_of(path)},
                     {"rules", tables::is_rules_file(path)},
                     {"editable", file.is_text},
                     {"encoding", file.is_text ? Json(file.storage.encoding) : Json()},
                     {"version", fingerprint(fingerprint(file.bytes) + document.text())},
                     {"diff", document.is_draft() ? Json(changed_lines(file.text, document.text())) : Json()},
                     {"conflict", conflict_json(document)}});
  }
  return files;
}

Json tables_json(const Workspace& workspace) {
  const Edition& edition = workspace.edited()->with_tables();
  Json tables = Json::array();
  for (const Sheet& sheet : edition.sheets) {
    tables.push_back({{"name", sheet.name},
                      {"file", workspace.disk().name_of(edition.game.sources.name(sheet.file))},
                      {"row_count", sheet.rows.size()},
                      {"column_names", names_of(sheet.columns)}});
  }
  return tables;
}

Json problems_json(const std::vector<Diagnostic>& diagnostics, const Sources& sources, const Disk& disk,
                   const Edition* edition) {
  Json problems = Json::array();
  for (const Diagnostic& each : diagnostics) {
    Json notes = Json::array();
    for (const Note& note : each.notes)
      notes.push_back({{"message", note.message}, {"place", place_json(note.span, sources, disk)}});
    problems.push_back({{"severity", each.is_warning ? "warning" : "error"},
                        {"code", each.code},
                        {"message", each.message},
                        {"help", each.help},
                        {"place", place_json(each.span, sources, disk)},
                        {"cell", edition != nullptr ? cell_of(*edition, each.span) : Json()},
                        {"notes", notes}});
  }
  return problems;
}

Json table_json(const Workspace& workspace, const std::string& name, const CellChoices& choices) {
  const Sheet* const sheet = workspace.edited()->sheet(name);
  if (sheet == nullptr) throw Refusal(kMissing, fmt::format("there is no table `{}`", excerpt_of(name)));
  Json rows = Json::array();
  for (const Sheet::Row& row : sheet->rows) {
    Json& texts = rows.emplace_back(Json::array());
    for (const Sheet::Entry& entry : row.entries) texts.push_back(with_line_feeds(entry.text));
  }
  const Sheet* const saved = workspace.saved()->sheet(name);
  return {{"name", name},
          {"workbook", sheet->form == Sheet::Form::Workbook},
          {"columns", columns_json(*sheet, choices)},
          {"key_column", sheet->columns.empty() ? "" : sheet->columns[sheet->key_column()].name},
          {"rows", std::move(rows)},
          {"edited", saved != nullptr && saved != sheet ? edited_cells(*sheet, *saved) : Json::array()}};
}

}  // namespace spar::serve
