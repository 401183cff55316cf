// Fills the columns that hold another table's rows: `drops: list<Drop> by owner`.
#include <algorithm>

#include "check/cells.h"

namespace spar::check {
namespace {

// For each row of `table`, the rows of `other` that name it, from 1. Empty after an error.
std::optional<std::vector<std::vector<int>>> partners(Checker& checker, const Shape& table, const Shape& other,
                                                      const Term& by) {
  std::vector<std::vector<int>> found(table.members.size());
  if (by.text == "id") {
    for (size_t row = 0; row < other.members.size(); ++row) {
      const Excerpt id{other.members[row], other.member_spans[row]};
      const int owner = static_cast<int>(read_cell(checker, tables::Cell::scalar(id), table.type).number);
      if (owner > 0) found[owner - 1].push_back(static_cast<int>(row) + 1);
    }
    return found;
  }
  const int index = find_named(other.fields, by.text);
  const Field* const link = index >= 0 ? &other.fields[index] : nullptr;
  if (link == nullptr || link->function >= 0 || link->is_joined() || link->type->required() != table.type) {
    if (link != nullptr && link->type != nullptr && link->type->is(Kind::Error)) return std::nullopt;
    checker.fail("wrong-type", by.span, fmt::format("{} has no column `{}: {}`", other.name, by.text, table.name),
                 link == nullptr ? suggest_among(by.text, names_of(other.fields)) : "");
    return std::nullopt;
  }
  for (int row = 1; const Constant& cell : link->cells) {
    const int64_t owner = stored_in(cell);
    if (owner > 0) found[owner - 1].push_back(row);
    ++row;
  }
  return found;
}

void join_column(Checker& checker, const Shape& table, Field& column, bool is_sound) {
  const Term& by = column.reading->join;
  if (column.type->is(Kind::Error)) return;
  const TypeRef rows = column.type->is(Kind::List) ? column.type->element : column.type->required();
  if (column.is_rule || !rows->is(Kind::Row) || column.fallback.present()) {
    checker.fail("wrong-type", by.span,
                 "a joined column is a row of another table, or a list of them, with no default");
    return;
  }
  const Shape& other = checker.game.shape(rows);
  const auto found = partners(checker, table, other, by);
  const int capacity = column.type->capacity > 0 ? column.type->capacity : limits::kCapacity;
  for (size_t row = 0; found && row < found->size(); ++row) {
    const std::vector<int>& joined = (*found)[row];
    Constant& cell = column.cells[row];
    const std::string& id = table.members[row];
    if (!column.type->is(Kind::List) && joined.size() > 1) {
      checker.report_twice(other.member_spans[joined[0] - 1], other.member_spans[joined[1] - 1],
                           fmt::format("two rows of {} are for `{}`", other.name, id));
    } else if (std::ssize(joined) > capacity) {
      checker.fail(
          "limit", table.member_spans[row],
          fmt::format("`{}` has {} rows of {}, and its capacity is {}", id, joined.size(), other.name, capacity));
    } else if (column.type != rows) {
      for (const int partner : joined) cell.items.push_back({partner});
    } else if (!joined.empty()) {
      cell.number = joined[0];
    } else if (is_sound) {  // Or else its row may be one that could not be read.
      checker.fail("missing-value", table.member_spans[row], fmt::format("no row of {} is for `{}`", other.name, id),
                   fmt::format("add one, or declare `{}: {}?`", column.name, other.name));
    }
  }
}

}  // namespace

void join_tables(Checker& checker) {
  const bool is_sound = checker.diagnostics.empty();
  for (Shape& table : checker.game.tables) {
    for (Field& column : table.fields) {
      if (column.is_joined()) join_column(checker, table, column, is_sound);
    }
  }
}

}  // namespace spar::check
