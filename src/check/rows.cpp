// Finds a table's rows in its file, and names them.
#include <algorithm>

#include "base/unicode.h"
#include "check/cells.h"
#include "tables/spelling.h"

namespace spar::check {
namespace {

using tables::Cell;

// Names the rows of one table.
class Ids {
 public:
  Ids(Checker& checker, const syntax::Shape& written, const Cell& table)
      : checker_(checker), written_(written), table_(table) {
    const auto is_whole_id = [](const syntax::Field& field) {
      return field.name.text == "id" && (field.type.form == Form::TypeRange ? field.type[0] : field.type).text == "int";
    };
    are_numbers_ = std::ranges::any_of(written.fields, is_whole_id);
    are_given_ = std::ranges::any_of(table.items, [&](const Cell& row) { return id_cell(row) != nullptr; });
    if (written.id_header.present() && !are_given_ && table.kind == Cell::Kind::List && !table.items.empty())
      checker.fail("missing-value", table.span(), fmt::format("the column `{}` is missing", written.id_header.text));
  }

  // Its key in a JSON object, its `id`, or the cells of the table's key. Rows with none of them are numbered from 1.
  // Empty if it is left out, or after an error.
  std::optional<Term> of(const Cell& row, const tables::Format& format) const {
    if (table_.kind == Cell::Kind::Object)
      return given(Cell::scalar({row.key, row.key_span}, tables::Notation::LikelyPoint), format);
    if (!are_given_) return Term{.span = row.span(), .text = made_up(row)};
    const Cell* const id = id_cell(row);
    return given(id != nullptr ? *id : Cell{.content = {.span = row.span()}}, format);
  }

 private:
  const Cell* id_cell(const Cell& row) const {
    const auto found =
        std::ranges::find_if(row.items, [&](const Cell& cell) { return is_id_header(written_, cell.key); });
    return row.kind != Cell::Kind::Object || found == row.items.end() ? nullptr : &*found;
  }

  std::optional<Term> given(const Cell& id, const tables::Format& format) const {
    if (id.kind != Cell::Kind::Scalar) {
      checker_.fail("missing-value", id.span(), "this row has no id");
      return std::nullopt;
    }
    if ((id.mark != tables::Mark::Error && format.is_comment(id.content.text)) || is_spoilt(checker_, id, nullptr))
      return std::nullopt;
    const auto number = are_numbers_ ? tables::number_in(id.content.text, id.notation, true) : std::nullopt;
    return Term{.span = id.span(),
                .text = number && number->is_whole() ? std::to_string(number->num) : composed(id.content.text)};
  }

  std::string made_up(const Cell& row) const {
    Names parts;
    for (const Term& column : written_.key) {
      const auto field =
          std::ranges::find(written_.fields, column.text, [](const auto& each) { return each.name.text; });
      const std::string header =
          folded(header_of(field != written_.fields.end() ? field->reading.get() : nullptr, column.text));
      const auto cell = std::ranges::find(row.items, header, [](const Cell& each) { return folded(each.key); });
      if (cell != row.items.end()) parts.push_back(composed(cell->content.text));
    }
    if (!parts.empty() && parts.size() == written_.key.size()) return join(parts, "/");
    return std::to_string(&row - table_.items.data() + 1);
  }

  Checker& checker_;
  const syntax::Shape& written_;
  const Cell& table_;
  bool are_numbers_ = false;
  bool are_given_ = false;
};

}  // namespace

void find_rows(Checker& checker, int table) {
  std::vector<const Cell*>& rows = checker.rows.emplace_back();
  const syntax::Shape& written = checker.rules.tables[table];
  const tables::Format format = table_format(checker, table);
  const Cell* content = locate(checker, written.origin, format);
  Shape& shape = checker.game.tables[table];
  if (content != nullptr && content->kind != Cell::Kind::List && content->kind != Cell::Kind::Object) {
    checker.fail("bad-value", content->span(),
                 fmt::format("the table {} needs a list or an object of rows", shape.name));
    content = nullptr;
  }
  checker.unreadable.push_back(content == nullptr);
  if (content == nullptr) return;
  if (const auto& watcher = checker.request.table_watcher) watcher(shape.name, *content, format, checker.sources);
  shape.numbers.reserve(content->items.size());
  const Ids ids(checker, written, *content);
  for (const Cell& row : content->items) {
    const std::optional<Term> id = ids.of(row, format);
    if (!id) continue;
    add_member(checker, shape, *id);
    rows.push_back(&row);
  }
}

void check_keys(Checker& checker, int table) {
  const Shape& shape = checker.game.tables[table];
  if (shape.key.empty() || !checker.diagnostics.empty()) return;
  std::map<std::vector<int64_t>, size_t> seen;
  for (size_t row = 0; row < shape.members.size(); ++row) {
    std::vector<int64_t> key;
    key.reserve(shape.key.size());
    for (const int column : shape.key) key.push_back(shape.fields[column].cells[row].number);
    const auto [first, fresh] = seen.emplace(key, row);
    if (fresh) continue;
    checker.report_twice(shape.member_spans[first->second], shape.member_spans[row],
                         fmt::format("two rows of {} have the same key", shape.name));
  }
}

}  // namespace spar::check
