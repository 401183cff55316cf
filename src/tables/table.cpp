// Makes a table of a grid: leaves out titles, notes, comments and padding, and refuses what could be either.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/limits.h"
#include "base/unicode.h"
#include "base/words.h"
#include "tables/outline.h"
#include "tables/spelling.h"

namespace spar::tables {
namespace {

using Holds = Heading::Holds;

class TableMaker {
 public:
  TableMaker(const Grid& grid, const Format& format, Diagnostics& diagnostics)
      : grid_(grid), format_(format), diagnostics_(diagnostics), header_(grid.rows[find_header(grid, format).row]) {}

  std::optional<Cell> make(int64_t& cells_left) {
    if (!read_header() || !check_titles(outline_, diagnostics_)) return std::nullopt;
    body_ = skip_notes(outline_, diagnostics_);
    std::vector<const GridRow*> rows;
    for (const GridRow& row : body_) {
      if (is_left_out(row)) continue;
      if (rows.size() == limits::kRows) {
        report_too_many_rows(first_span(row), diagnostics_);
        return std::nullopt;
      }
      if (cells_left -= named_; cells_left < 0) {
        report_too_many_cells(first_span(row), diagnostics_);
        return std::nullopt;
      }
      rows.push_back(&row);
    }
    if (rows.empty() && commented_row_ != nullptr) ask_of_comments(*commented_row_);
    drop_totals(outline_, rows, diagnostics_);
    Cell table{.kind = Cell::Kind::List, .content = {.span = first_span(header_)}};
    table.notation = notation_ = format_.notation ? *format_.notation : notation_of(rows);
    table.items.reserve(rows.size());
    for (const GridRow* row : rows) table.items.push_back(object_of(*row));
    return table;
  }

 private:
  Span first_span(const GridRow& row) const { return outline_.first_span(row); }

  bool read_header() {
    const size_t errors = diagnostics_.size();
    if (format_.header && *format_.header != header_.number) {
      diagnostics_.error("bad-file", first_span(header_),
                         fmt::format("the header is declared as row {}, which is empty", *format_.header));
      return false;
    }
    if (!format_.header && format_.headings.size() > 1 && grid_.rows.size() > limits::kTitleRows + 1 &&
        find_header(grid_, format_).matches == 0) {
      diagnostics_.error(
          "bad-file", first_span(header_),
          fmt::format("no row names the table's columns, within the limit of {} title rows", limits::kTitleRows),
          "name them as the rules do, or give their row after the file's name, as `header 60`");
      return false;
    }
    const std::vector<const Heading*> headings = headings_of(grid_, header_, format_);
    std::map<std::string, Span> seen;
    for (const Slot slot : grid_.slots_of(header_)) {
      const std::string name = slot.mark == Mark::Merged ? "" : composed(grid_.excerpt(slot).text);
      const Column& column = columns_.emplace_back(Column{name, grid_.span_of(slot), headings[columns_.size()]});
      if (slot.mark == Mark::Error || slot.mark == Mark::Uncalculated || is_error_value(name)) {
        diagnostics_.error("bad-cell", column.span, fmt::format("this header is `{}`, and not a name", name));
      } else if (const auto [first, fresh] = seen.emplace(name, column.span); !fresh && column.is_read()) {
        diagnostics_.error("duplicate", column.span, fmt::format("there are two columns called `{}`", name))
            .notes.push_back({first->second, "the first is here"});
      }
    }
    name_corner();
    named_ = std::ranges::count_if(columns_, &Column::is_read);
    std::set<std::string_view> present;  // By name, since one column may be both the id and a text.
    for (const Heading* heading : headings) {
      if (heading != nullptr) present.insert(heading->name);
    }
    for (const Heading& heading : format_.headings) {
      if (heading.holds != Holds::Id && !present.contains(heading.name)) absent_ = &heading;
    }
    return diagnostics_.size() == errors;
  }

  bool has_a_name_in_each_row(size_t column) const {
    std::set<std::string_view> seen;
    return std::ranges::all_of(outline_.under_header(), [&](const GridRow& row) {
      const std::string_view text = grid_.text_at(row, column);
      return !text.empty() && !is_number(text) && seen.insert(text).second;
    });
  }

  // A matrix is often drawn with nothing over its ids, and pandas writes any table so.
  void name_corner() {
    const auto id = std::ranges::find(format_.headings, Holds::Id, &Heading::holds);
    const auto first = std::ranges::find_if(columns_, [](const Column& column) { return !column.name.empty(); });
    if (id == format_.headings.end() || first == columns_.begin() ||
        std::ranges::count(columns_, &*id, &Column::heading) > 0 ||
        (!format_.is_matrix && !has_a_name_in_each_row(first - columns_.begin() - 1)))
      return;
    *(first - 1) = {id->name, (first - 1)->span, &*id};
  }

  void ask_of_comments(const GridRow& row) {
    if (format_.comments || format_.headings.empty() || std::exchange(has_asked_of_comments_, true)) return;
    diagnostics_.error("ambiguous", first_span(row), "this `#` could leave the row out, or be part of its text",
                       R"(put `comments "#"` or `comments none` after the file's name)");
  }

  bool is_commented_out(const GridRow& row) {
    const Slot lead = grid_.leading(row);
    if (lead.mark == Mark::Error || !format_.is_comment(grid_.text_of(lead))) return false;
    const std::span<const Slot> slots = grid_.slots_of(row);
    const size_t index = std::ranges::find(slots, false, &Slot::is_empty) - slots.begin();
    const auto first = std::ranges::find_if(columns_, &Column::is_read);
    if (index > static_cast<size_t>(first - columns_.begin()) || index >= columns_.size()) return false;
    if (grid_.filled(row) == 1 && named_ > 1) return true;
    if (format_.is_of_texts) return false;
    const Column& column = columns_[index];
    if (column.name.starts_with('#')) return grid_.text_of(lead) == format_.comments.value_or("#");
    // A column that is too narrow shows `###`, and is copied so.
    const bool is_too_narrow = column.holds(Holds::Number) && grid_.text_of(lead).size() > 2 &&
                               grid_.text_of(lead).find_first_not_of('#') == std::string_view::npos;
    if (column.holds(Holds::Text) || column.holds(Holds::List) || is_too_narrow ||
        (column.heading == nullptr && column.is_read()))
      ask_of_comments(row);
    if (commented_row_ == nullptr) commented_row_ = &row;
    return true;
  }

  bool is_left_out(const GridRow& row) {
    if (is_commented_out(row)) return true;
    bool is_blank = row.width <= header_.width || grid_.delimiter == 0;
    bool is_header = named_ > 1;
    for (size_t column = 0; column < columns_.size() && (is_blank || is_header); ++column) {
      if (!columns_[column].is_read()) continue;
      is_blank = is_blank && grid_.text_at(row, column).empty();
      is_header = is_header && grid_.text_at(row, column) == grid_.text_at(header_, column);
    }
    return (is_blank && named_ > 0) || is_header;
  }

  // By the numbers that have one reading only.
  Notation notation_of(const std::vector<const GridRow*>& rows) const {
    int64_t points = 0;
    int64_t commas = 0;
    for (size_t column = 0; column < columns_.size(); ++column) {
      if (!columns_[column].holds(Holds::Number)) continue;
      for (const GridRow* row : rows) {
        const Slot slot = grid_.slot_at(*row, column);
        if (slot.mark != Mark::None || grid_.text_of(slot).find_first_of(".,") == std::string_view::npos) continue;
        const Readings readings = readings_of(grid_.text_of(slot));
        points += readings.with_point && !readings.with_comma ? 1 : 0;
        commas += readings.with_comma && !readings.with_point ? 1 : 0;
      }
    }
    if (commas > points) return Notation::LikelyComma;
    if (points > 0) return Notation::Point;
    return grid_.delimiter == ';' ? Notation::Unknown : Notation::LikelyPoint;
  }

  Cell cell_of(Slot slot) const {
    const bool is_typed = slot.mark == Mark::Number || slot.mark == Mark::Rounded;
    Cell cell = Cell::scalar(grid_.excerpt(slot), is_typed ? Notation::Point : notation_);
    cell.mark = slot.mark;
    if (slot.mark != Mark::Rounded) return cell;
    const Excerpt both = cell.content;  // `1.3 (1.25)`
    const size_t space = both.text.find(' ');
    Cell stored = Cell::scalar(both.slice(space + 2, both.text.size() - 1), Notation::Point);
    if (format_.numbers == Format::Numbers::Stored) return stored;
    cell.content = both.slice(0, space);
    if (format_.numbers == Format::Numbers::Shown) cell.mark = Mark::Number;
    if (cell.mark == Mark::Rounded) cell.items.push_back(std::move(stored));
    return cell;
  }

  // An unquoted delimiter pushes every later cell along, and only the count gives it away.
  bool check_width(const GridRow& row) {
    const size_t last = static_cast<size_t>(header_.width) - 1;
    const std::span<const Slot> slots = grid_.slots_of(row);
    if (grid_.delimiter == 0 || row.width <= header_.width ||
        std::ranges::all_of(slots.subspan(std::min(last, slots.size())), &Slot::is_empty) ||
        (is_padded() && std::ranges::all_of(slots.subspan(std::min(last + 1, slots.size())), &Slot::is_empty)))
      return true;
    diagnostics_.error("bad-file", first_span(row).through(grid_.span_of(slots.back())),
                       fmt::format("this row has {}, and the header has {}", counted(row.width, "cell"), header_.width),
                       fmt::format("a cell that holds {} needs double quotes around it",
                                   grid_.delimiter == ',' ? "a comma" : "the delimiter"));
    return false;
  }

  // Some programs end every row with a delimiter, but not the header.
  bool is_padded() {
    const auto ends_in_nothing = [&](const GridRow& row) {
      return row.width == body_[0].width && grid_.slot_at(row, header_.width).is_empty();
    };
    if (!is_padded_) is_padded_ = body_.size() > 1 && std::ranges::all_of(body_, ends_in_nothing);
    return *is_padded_;
  }

  // Scratch work beside a table is left out, unless it may be a column that has lost its name.
  void check_unnamed(const GridRow& row) {
    for (size_t column = 0; column < row.count && absent_ != nullptr; ++column) {
      const Slot slot = grid_.slot_at(row, column);
      if (slot.is_empty() || (column < columns_.size() && !columns_[column].name.empty())) continue;
      diagnostics_.error(
          "ambiguous", grid_.span_of(slot),
          fmt::format("this cell has no header above it, and the file has no column `{}`", absent_->name),
          "name its column, with a `#` first to leave it out");
      absent_ = nullptr;
    }
  }

  // Whether `1,200` may have been taken for two cells.
  bool has_split_number(const GridRow& row) const {
    const auto is_split = [&](Slot left, Slot right) {
      return !left.is_empty() && right.begin == left.end + 1 &&
             readings_of(grid_.text.substr(left.begin, right.end - left.begin)).with_point;
    };
    return grid_.delimiter == ',' &&
           std::ranges::adjacent_find(grid_.slots_of(row), is_split) != grid_.slots_of(row).end();
  }

  // What stands just after a column that is read may belong to it.
  void check_overflow(const GridRow& row) {
    for (size_t index = 1; index < std::min<size_t>(row.count, columns_.size() + 1) && !has_overflow_; ++index) {
      const Column& left = columns_[index - 1];
      const Slot slot = grid_.slot_at(row, index);
      if (slot.is_empty() || !left.is_read() || (index < columns_.size() && !columns_[index].name.empty())) continue;
      const bool is_shared = left.holds(Holds::List) || grid_.slot_at(header_, index).mark == Mark::Merged;
      has_overflow_ = is_shared || has_split_number(row);
      if (!has_overflow_) continue;
      diagnostics_.error(
          "ambiguous", grid_.span_of(slot),
          fmt::format("this cell has no header of its own, and may belong to `{}`", left.name),
          is_shared
              ? fmt::format("number the columns of a list, as `{0}1` and `{0}2`, or leave this one out with `#` "
                            "as its header",
                            left.name)
              : "put double quotes around a number that has a comma, or leave this column out with `#` as its header");
    }
  }

  Cell object_of(const GridRow& row) {
    Cell object{.kind = Cell::Kind::Object,
                .content = {.span = first_span(row).through(grid_.span_of(grid_.slots_of(row).back()))}};
    if (check_width(row)) {
      check_overflow(row);
      if (!has_overflow_) check_unnamed(row);
    } else {
      object.mark = Mark::Broken;
    }
    object.items.reserve(named_);
    for (size_t column = 0; column < columns_.size(); ++column) {
      if (!columns_[column].is_read()) continue;
      Cell& cell = object.items.emplace_back(cell_of(grid_.slot_at(row, column)));
      cell.key = columns_[column].name;
      cell.key_span = columns_[column].span;
    }
    return object;
  }

  const Grid& grid_;
  const Format& format_;
  Diagnostics& diagnostics_;
  const GridRow& header_;
  Outline outline_{grid_, format_, header_};
  std::vector<Column>& columns_ = outline_.columns;
  GridRows body_;
  int64_t named_ = 0;
  const Heading* absent_ = nullptr;
  Notation notation_ = Notation::Plain;
  std::optional<bool> is_padded_;
  const GridRow* commented_row_ = nullptr;  // The first.
  bool has_asked_of_comments_ = false;
  bool has_overflow_ = false;
};

}  // namespace

std::optional<Cell> table_of(const Grid& grid, const Format& format, int64_t& cells_left, Diagnostics& diagnostics) {
  if (!grid.rows.empty()) return TableMaker(grid, format, diagnostics).make(cells_left);
  if (format.may_be_empty) return std::nullopt;
  diagnostics.error("bad-file", {grid.file, 0, 0}, grid.delimiter == 0 ? "this sheet is empty" : "this file is empty",
                    "its first row should name the columns");
  return std::nullopt;
}

}  // namespace spar::tables
