#include "survey/finds.h"

#include <algorithm>
#include <filesystem>
#include <unordered_map>
#include <utility>

#include "base/unicode.h"
#include "survey/naming.h"
#include "tables/encoding.h"
#include "tables/spelling.h"

namespace spar::survey {
namespace {

using tables::Cell;

Cells items_of(const Cell& list) {
  Cells cells(list.items.size());
  std::ranges::transform(list.items, cells.begin(), [](const Cell& item) { return &item; });
  return cells;
}

// The leading rows that have words in every column where the rest have numbers.
size_t count_notes(const Cell& table) {
  constexpr size_t kMostNotes = 3;
  const std::vector<Column> columns = columns_in(items_of(table));
  size_t notes = 0;
  for (; notes < kMostNotes && notes + 2 < table.items.size(); ++notes) {
    int words = 0;
    for (const Column& column : columns) {
      if (is_numeral(column.cells[notes])) return notes;
      const auto rest = std::span(column.cells).subspan(std::min(kMostNotes, column.cells.size() - 2));
      const bool holds_numbers =
          is_most(std::ranges::count_if(rest, is_numeral), std::ranges::count_if(rest, is_filled));
      if (!holds_numbers || !is_filled(column.cells[notes])) continue;
      const std::string& word = column.cells[notes]->content.text;
      words += !word.empty() && first_character(word).bytes > 1 ? 2 : 1;  // One word of ASCII is more often a typo.
    }
    if (words < 2) break;
  }
  return notes;
}

bool has_comma_mark(const std::vector<Column>& columns, char delimiter) {
  int64_t lead = 0;
  bool has_leading_zero = false;
  for (const Column& column : columns) {
    if (!std::ranges::all_of(column.cells, [](const Cell* cell) { return !is_filled(cell) || is_numeral(cell); }))
      continue;
    for (const Cell* cell : column.cells) {
      const tables::Readings readings = is_filled(cell) ? tables::readings_of(cell->content.text) : tables::Readings{};
      lead += (readings.with_comma ? 1 : 0) - (readings.with_point ? 1 : 0);
      has_leading_zero = has_leading_zero || (is_filled(cell) && cell->content.text.starts_with("0,"));
    }
  }
  return lead > 0 &&
         (delimiter == ';' || (delimiter != 0 && has_leading_zero));  // Elsewhere `2,4` is more often a list.
}

void take_ids(Find& find) {
  if (find.content->kind == Cell::Kind::Object) {
    for (const Cell& row : find.content->items) find.ids.push_back(row.key);
    return;
  }
  auto column = std::ranges::find(find.columns, "id", [](const Column& each) { return folded(each.header); });
  const bool is_called_id = column != find.columns.end();
  if (!is_called_id) column = find.columns.begin();
  if (column == find.columns.end()) return;
  Names ids;
  for (const Cell* cell : column->cells) {
    if (is_filled(cell) && cell->kind == Cell::Kind::Scalar) ids.push_back(composed(cell->content.text));
  }
  const auto distinct = std::ssize(std::unordered_set(ids.begin(), ids.end()));
  const std::string name = folded(column->header);
  const auto is_named = [&](std::string_view ending) { return name.ends_with(ending); };
  const bool sounds_like_id = std::ranges::any_of(
      std::initializer_list<std::string_view>{"id", "key", "code", "no", "index", "번호", "아이디", "코드"}, is_named);
  const bool is_id = is_called_id ? is_most(distinct, std::ssize(column->cells))
                                  : distinct == std::ssize(column->cells) && distinct > 0 &&
                                        std::ranges::none_of(ids, tables::looks_like_date) &&
                                        (sounds_like_id || std::ranges::none_of(column->cells, is_numeral));
  if (!is_id && !(is_called_id && column->cells.empty())) return;
  find.id_header = column->header;
  find.ids = std::move(ids);
  if (is_called_id || sounds_like_id) find.columns.erase(column);
}

// `turn1`, `turn2` and so on become one column.
void gather_lists(std::vector<Column>& columns) {
  std::map<std::string, std::map<int, size_t>> stems;
  std::set<std::string> plain;
  for (size_t index = 0; index < columns.size(); ++index) {
    const std::string name = folded(columns[index].header);
    plain.insert(name);
    if (const auto part = tables::numbered(name)) stems[part->stem][part->number] = index;
  }
  for (const auto& [stem, parts] : stems) {
    const int first = parts.begin()->first;
    if (parts.size() < 2 || first > 1 || parts.rbegin()->first - first + 1 != std::ssize(parts) || plain.contains(stem))
      continue;
    Column list{.is_list = true};
    const Cells* previous = nullptr;
    for (const auto& [number, index] : parts) {
      const Cells& cells = columns[index].cells;
      for (size_t row = 0; previous != nullptr && row < cells.size(); ++row)
        list.has_gaps = list.has_gaps || (is_filled(cells[row]) && !is_filled((*previous)[row]));
      list.cells.insert(list.cells.end(), cells.begin(), cells.end());
      previous = &cells;
      list.header = std::exchange(columns[index].header, "");
    }
    list.header.resize(list.header.find_last_not_of("0123456789[]_ -") + 1);
    columns[parts.begin()->second] = std::move(list);
  }
  std::erase_if(columns, [](const Column& column) { return column.header.empty(); });
}

// A heading or a footnote among the rows must not give every column a default. `check` then points at it.
Cells telling_rows(const Cell& table, bool is_grid) {
  Cells rows = items_of(table);
  const auto is_bare = [](const Cell* row) {
    return row->items.size() > 2 && std::ranges::count_if(items_of(*row), is_filled) == 1;
  };
  if (is_grid && std::ranges::count_if(rows, is_bare) * 2 < std::ssize(rows)) std::erase_if(rows, is_bare);
  return rows;
}

Find table_from(const Cell& content, const std::string& name, std::string origin, const Sources& sources) {
  Find find{singular(type_name(name)), std::move(origin), &content};
  const Storage& storage = sources.storage(content.span().file);
  find.columns = columns_in(telling_rows(content, storage.delimiter != 0 || storage.is_sheet()));
  find.has_decimal_comma = has_comma_mark(find.columns, storage.delimiter);
  if (find.has_decimal_comma) find.origin += R"( decimal ",")";
  take_ids(find);
  gather_lists(find.columns);
  const auto is_whole = [](const std::string& id) { return id.find_first_not_of("0123456789") == std::string::npos; };
  find.has_whole_ids = !find.ids.empty() && std::ranges::all_of(find.ids, is_whole);
  find.known_ids = {find.ids.begin(), find.ids.end()};
  return find;
}

bool holds_rows(const Cell& cell) {
  const auto is_row = [&](const Cell& row) {
    const auto is_plain = [](const Cell& part) { return part.kind == Cell::Kind::Scalar; };
    return row.key.starts_with('#') || (row.kind == Cell::Kind::Object &&
                                        (cell.kind == Cell::Kind::List || std::ranges::any_of(row.items, is_plain)));
  };
  return !cell.items.empty() && std::ranges::all_of(cell.items, is_row);
}

// Where rows of notes lead the table, sets `format.skip` and reads it again.
const Cell* without_notes(const Cell& table, const std::string& file, tables::Format& format, tables::Shelf& shelf) {
  const size_t notes = count_notes(table);
  if (notes == 0) return &table;
  // Rows of types and blank ones count too, and are out of sight here.
  const Span first = table.items[notes].span();
  for (int skip = static_cast<int>(notes);; ++skip) {
    format.skip = skip;
    const Cell* const rest = shelf.data(file, {}, format);
    if (rest == nullptr || rest->items.empty() || rest->items[0].span() >= first) return rest;
  }
}

struct Seeker {
  const std::string& origin;
  const Sources& sources;
  std::vector<Find>& finds;

  void search(const Cell& cell, const std::string& name, const std::string& path) const {
    const std::string place = path.empty() ? origin : origin + " at " + path;
    if (holds_rows(cell)) {
      finds.push_back(table_from(cell, name, place, sources));
    } else if (cell.kind == Cell::Kind::Object) {
      for (const Cell& part : cell.items) {
        if (!part.key.starts_with('#') && !part.key.empty() && part.key.find_first_of("`\r\n") == std::string::npos)
          search(part, part.key, (path.empty() ? "" : path + ".") + spelt(part.key));
      }
    } else if (cell.kind != Cell::Kind::Empty) {
      finds.push_back({column_name(name), place, &cell, false});
    }
  }
};

}  // namespace

bool is_numeral(const Cell* cell) { return cell != nullptr && tables::is_number(cell->content.text); }

bool is_filled(const Cell* cell) { return cell != nullptr && !says_none(*cell); }

std::vector<Column> columns_in(const Cells& objects) {
  std::vector<Column> columns;
  std::unordered_map<std::string, size_t> places;
  for (size_t row = 0; row < objects.size(); ++row) {
    for (const Cell& cell : objects[row]->items) {
      if (cell.key.starts_with('#') || cell.key.empty() || objects[row]->key.starts_with('#')) continue;
      // Keys that differ from row to row are no columns, and would take memory for every row.
      if (!places.contains(cell.key) && (columns.size() + 1) * objects.size() > limits::kCells) continue;
      const auto [place, fresh] = places.emplace(cell.key, columns.size());
      if (fresh) columns.push_back({cell.key, Cells(objects.size())});
      columns[place->second].cells[row] = &cell;
    }
  }
  return columns;
}

std::vector<Find> find_tables(const std::string& file, const std::string& encoding, tables::Shelf& shelf,
                              const Sources& sources) {
  std::vector<Find> finds;
  const std::optional<Names> sheets = shelf.sheets(file);
  for (const std::string& sheet : sheets.value_or(Names{""})) {
    tables::Format format{
        .sheet = sheet, .encoding = tables::encoding_named(encoding), .may_be_empty = sheets.has_value()};
    const Cell* content = sheet.starts_with('#') ? nullptr : shelf.data(file, {}, format);
    if (content == nullptr) continue;
    std::string origin = in_quotes(file) + (sheet.empty() ? "" : " sheet " + in_quotes(sheet));
    const Storage& storage = sources.storage(content->span().file);
    if (!encoding.empty() && storage.encoding == format.encoding) origin += " encoding " + in_quotes(encoding);
    const std::string name = sheet.empty() ? composed(std::filesystem::path(file).stem().string()) : sheet;
    if (storage.delimiter == 0 && !storage.is_sheet()) {
      Seeker{origin, sources, finds}.search(*content, name, "");
      continue;
    }
    if (content->items.empty()) {  // Every row may start with a colour such as `#ff0000`.
      format.comments = "";
      origin += " comments none";
      content = shelf.data(file, {}, format);
      if (content == nullptr) continue;
    }
    content = without_notes(*content, file, format, shelf);
    if (format.skip) origin += " skip " + std::to_string(*format.skip);
    if (content != nullptr && !content->items.empty()) finds.push_back(table_from(*content, name, origin, sources));
  }
  return finds;
}

}  // namespace spar::survey
