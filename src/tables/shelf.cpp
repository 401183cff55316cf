#include "tables/shelf.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/unicode.h"
#include "tables/encoding.h"
#include "tables/json.h"
#include "tables/workbook.h"

namespace spar::tables {
namespace {

void report(const WorkbookError& error, const std::string& path, Span mention, Diagnostics& diagnostics) {
  diagnostics.error(error.is_limit ? "limit" : "bad-file", mention, path + " " + error.message, error.help);
}

bool has_ending(const std::string& path, std::initializer_list<std::u32string_view> endings) {
  return std::ranges::any_of(endings, [&](std::u32string_view ending) { return lowercase(path).ends_with(ending); });
}

// Unity keeps its data in `.txt` and `.bytes`, whatever it is.
bool is_json(const std::string& path, std::string_view text) {
  if (has_ending(path, {U".json", U".jsonc", U".json5"})) return true;
  const std::string_view start = trim(text.substr(0, 1000));
  const bool opens_list = start.starts_with('[') && trim(start.substr(1)).starts_with('{');
  return !has_ending(path, {U".csv", U".tsv"}) && (start.starts_with('{') || opens_list);
}

Names visible_sheets(const Workbook& workbook) {
  Names names;
  for (const Sheet& sheet : workbook.sheets) {
    if (!sheet.is_hidden) names.push_back(sheet.name);
  }
  return names;
}

const Sheet* find_sheet(const Workbook& workbook, const std::string& name) {
  auto found = std::ranges::find(workbook.sheets, name, &Sheet::name);
  const auto loosely = [](const std::string& text) { return lowercase(trim(text)); };
  if (found == workbook.sheets.end())
    found = std::ranges::find(workbook.sheets, loosely(name), [&](const Sheet& sheet) { return loosely(sheet.name); });
  return found == workbook.sheets.end() ? nullptr : &*found;
}

}  // namespace

Shelf::Item& Shelf::open(const Folder::File& file, Span mention, const Format& format) {
  const auto& [path, bytes] = file;
  Item& item = items_[path];
  if (std::exchange(item.is_open, true)) return item;
  try {
    if (is_workbook(bytes) || has_ending(path, {U".xlsx", U".xlsm"})) {
      item.workbook = std::make_shared<Workbook>(bytes);
      size_t size = 0;
      for (const std::string& string : item.workbook->strings) size += sizeof(std::string) + string.size();
      if (!count_bytes(size, mention)) item.workbook = nullptr;
    } else {
      item.text = folder_.add_text(file, &format.encoding);
      item.encoding = format.encoding;
    }
  } catch (const WorkbookError& error) {
    report(error, path, mention, diagnostics_);
  }
  return item;
}

const Cell* Shelf::data(const std::string& name, Span mention, const Format& format) {
  const Folder::File* const file = cells_left_ < 0 || bytes_left_ < 0 ? nullptr : folder_.find(name, mention);
  if (file == nullptr) return nullptr;
  Item& item = open(*file, mention, format);
  if (item.workbook) return from_workbook(file->first, item, mention, format);
  if (!item.text) return nullptr;
  if (!format.encoding.empty() && format.encoding != item.encoding &&
      decode(file->second, format.encoding, true).text != sources_.text(*item.text)) {
    diagnostics_.error("bad-file", mention, fmt::format("{} is read in another encoding elsewhere", file->first),
                       "give it the same `encoding` wherever it is named");
    return nullptr;
  }
  if (!format.sheet.empty()) {
    diagnostics_.error("bad-file", format.sheet_span, fmt::format("{} is no workbook, and has no sheets", file->first));
    return nullptr;
  }
  if (!is_json(name, sources_.text(*item.text))) {
    const std::optional<Grid> grid = read_delimited(sources_, *item.text, format, diagnostics_);
    return grid ? from_grid(*grid, mention, format) : nullptr;
  }
  const Notation notation = format.notation.value_or(Notation::LikelyPoint);
  const auto [entry, fresh] = item.json.try_emplace(notation);
  std::optional<Cell>& content = entry->second;
  sources_.storage(*item.text).has_decimal_comma = notation == Notation::Comma;
  if (fresh) content = read_json(sources_.whole(*item.text), notation, cells_left_, diagnostics_);
  return content ? &*content : nullptr;
}

const Cell* Shelf::from_workbook(const std::string& path, Item& item, Span mention, const Format& format) {
  const Names names = visible_sheets(*item.workbook);
  if (format.sheet.empty() && names.size() != 1) {
    diagnostics_.error("ambiguous", mention, fmt::format("{} has the sheets {}", path, quoted_list(names, "and")),
                       R"(name one after the file's name: `sheet "..."`)");
    return nullptr;
  }
  const Sheet* const sheet = find_sheet(*item.workbook, format.sheet.empty() ? names[0] : format.sheet);
  if (sheet == nullptr) {
    diagnostics_.error("unknown-name", format.sheet_span, fmt::format("{} has no sheet `{}`", path, format.sheet),
                       suggest_among(format.sheet, names));
    return nullptr;
  }
  const auto [entry, fresh] = item.sheets.try_emplace(sheet->name);
  std::optional<Grid>& grid = entry->second;
  try {
    if (fresh) grid = read_sheet(*item.workbook, *sheet, path, sources_);
  } catch (const WorkbookError& error) {
    report(error, path, mention, diagnostics_);
  }
  return grid ? from_grid(*grid, mention, format) : nullptr;
}

bool Shelf::count_bytes(size_t count, Span mention) {
  if (bytes_left_ < 0) return false;
  bytes_left_ -= static_cast<int64_t>(count);
  if (bytes_left_ < 0) {
    diagnostics_.error("limit", mention,
                       fmt::format("the tables are past the limit of {} MB in all", limits::kTableBytes >> 20),
                       "a file or a sheet counts for each table that reads it");
  }
  return bytes_left_ >= 0;
}

const Cell* Shelf::from_grid(const Grid& grid, Span mention, const Format& format) {
  if (!count_bytes(grid.text.size() + (grid.slots.size() * sizeof(Slot)), mention)) return nullptr;
  std::optional<Cell> table = table_of(grid, format, cells_left_, diagnostics_);
  if (!table) return nullptr;
  Storage& storage = sources_.storage(grid.file);
  storage.delimiter = grid.delimiter;
  storage.has_decimal_comma = table->notation == Notation::Comma || table->notation == Notation::LikelyComma;
  return &keep(std::move(*table));
}

std::optional<Names> Shelf::sheets(const std::string& name) {
  const Folder::File* const file = folder_.find(name, {});
  if (file == nullptr || bytes_left_ < 0 || !is_workbook(file->second)) return {};
  const Item& item = open(*file, {}, {});
  return item.workbook ? visible_sheets(*item.workbook) : Names();
}

std::optional<Cell> Shelf::json_in(const Cell& cell, bool is_trial) {
  if (cells_left_ < 0) return std::nullopt;
  Diagnostics unheard;
  return read_json(cell.content, cell.notation, cells_left_, is_trial ? unheard : diagnostics_);
}

bool Shelf::count_cells(int64_t count, Span span) {
  if (cells_left_ < 0) return false;
  cells_left_ -= count;
  if (cells_left_ < 0) report_too_many_cells(span, diagnostics_);
  return cells_left_ >= 0;
}

}  // namespace spar::tables
