#include "tables/outline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/limits.h"
#include "base/unicode.h"
#include "tables/spelling.h"

namespace spar::tables {
namespace {

GridRows first_of(GridRows rows, size_t count) { return rows.first(std::min(count, rows.size())); }

// Of a row's cells in the columns that are declared as numbers.
struct Tally {
  int columns = 0;
  int numbers = 0;
  std::set<std::string_view> words;

  Tally(const Outline& outline, const GridRow& row) {
    for (size_t column = 0; column < outline.columns.size(); ++column) {
      if (!outline.columns[column].holds(Heading::Holds::Number)) continue;
      const std::string_view text = outline.grid.text_at(row, column);
      ++columns;
      if (is_number(text)) {
        ++numbers;
      } else if (!text.empty() && !is_dash(text) && !is_error_value(text) &&
                 text.find_first_of("0123456789") == std::string_view::npos) {
        words.insert(text);
      }
    }
  }

  // One word of ASCII is more often a typo than a label.
  bool are_labels() const {
    const auto is_ascii = [](char c) { return static_cast<signed char>(c) >= 0; };
    return numbers == 0 &&
           (words.size() > 1 || (columns == 1 && !words.empty() && !std::ranges::all_of(*words.begin(), is_ascii)));
  }
};

// Whether `title`, the header and the rows under it are in the order of this column.
bool is_sorted_in(const Outline& outline, const GridRow& title, size_t column) {
  const auto key = [&](const GridRow& row) { return lowercase(outline.grid.text_at(row, column).substr(0, 32)); };
  if (key(title).empty()) return false;
  std::vector<std::u32string> keys{key(title), key(outline.header)};
  std::ranges::transform(first_of(outline.under_header(), limits::kTitleRows), std::back_inserter(keys), key);
  return std::ranges::is_sorted(keys) || (keys.size() > 4 && std::ranges::is_sorted(keys, std::greater()));
}

bool is_like_the_rows(const Outline& outline, const GridRow& title) {
  constexpr size_t kMostColumns = 64;
  const Tally tally(outline, title);
  if (!tally.words.empty()) return false;
  for (size_t column = 0; tally.numbers == 0 && column < std::min(kMostColumns, outline.columns.size()); ++column) {
    const std::string_view text = outline.grid.text_at(title, column);
    const auto has_it = [&](const GridRow& row) { return outline.grid.text_at(row, column) == text; };
    if (!outline.columns[column].is_read() || text.empty() || text == outline.columns[column].name) continue;
    if (std::ranges::any_of(first_of(outline.under_header(), limits::kTitleRows), has_it) ||
        (outline.grid.filled(title) > 1 && is_sorted_in(outline, title, column)))
      return true;
  }
  return tally.numbers > 0;
}

enum class Types : uint8_t { No, Perhaps, Surely };

// A type's name is proof only where it could not be content: a row may well be called `short`.
Types holds_types(const Outline& outline, GridRows rows) {
  const Grid& grid = outline.grid;
  int types = 0;
  bool is_proved = false;
  for (size_t index = 0; index < outline.columns.size(); ++index) {
    const Column& column = outline.columns[index];
    const std::string_view text = grid.text_at(rows[0], index);
    if (is_number(text)) return Types::No;
    if (!names_a_type(text)) continue;
    ++types;
    const auto has_value = [&](const GridRow& row) {
      return is_number(grid.text_at(row, index)) || flag_in(grid.text_at(row, index));
    };
    is_proved = is_proved || column.holds(Heading::Holds::Number) || column.holds(Heading::Holds::Flag) ||
                text.find_first_of("<[") != std::string_view::npos ||
                (!column.holds(Heading::Holds::Text) && std::ranges::any_of(first_of(rows, 5), has_value));
  }
  if (types * 2 <= grid.filled(rows[0]) - (Tally(outline, rows[0]).words.empty() ? 0 : 1)) return Types::No;
  if (is_proved) return Types::Surely;
  return types > 1 && !outline.format.headings.empty() ? Types::Perhaps : Types::No;
}

struct Summary {
  bool is_mean = false;
  bool is_plain = false;  // No content has this name, whereas a difficulty may be `average` and a target `전체`.
};

std::optional<Summary> summary_called(std::string_view text) {
  constexpr size_t kLongest = 20;
  constexpr Summary kSum{.is_plain = true};
  constexpr Summary kMean{.is_mean = true, .is_plain = true};
  constexpr Summary kPerhapsMean{.is_mean = true};
  static const std::map<std::string, Summary> kNames{
      {"total", kSum},       {"totals", kSum},  {"subtotal", kSum}, {"grandtotal", kSum},
      {"합계", kSum},        {"총합계", kSum},  {"총계", kSum},     {"총합", kSum},
      {"소계", kSum},        {"sum", {}},       {"전체", {}},       {"계", {}},
      {"평균", kMean},       {"평균값", kMean}, {"avg", kMean},     {"average", kPerhapsMean},
      {"mean", kPerhapsMean}};
  text = text.substr(0, text.find_first_of(":("));
  if (text.size() > kLongest) return std::nullopt;
  const auto found = kNames.find(folded(composed(text.substr(text.starts_with('#') ? 1 : 0))));
  return found == kNames.end() ? std::nullopt : std::optional(found->second);
}

// The sums of each column over some rows.
struct Sums {
  std::vector<double> columns;
  int rows = 0;

  void add(const std::vector<double>& values) {
    columns.resize(values.size());
    std::ranges::transform(columns, values, columns.begin(), std::plus());
    ++rows;
  }

  bool give(Summary summary, const std::vector<double>& values) const {
    for (size_t column = 0; rows > 1 && column < values.size(); ++column) {
      const double expected = columns[column] / (summary.is_mean ? rows : 1);
      const double rounding = summary.is_mean ? std::min(0.5, std::abs(expected) / 10) : 1e-6;
      if (values[column] != 0 && std::abs(values[column] - expected) <= rounding) return true;
    }
    return false;
  }
};

std::vector<double> values_in(const Outline& outline, const GridRow& row) {
  std::vector<double> values(outline.columns.size());
  for (size_t column = 0; column < std::min<size_t>(values.size(), row.count); ++column) {
    const std::string_view text = outline.grid.text_at(row, column);
    const Readings readings = readings_of(text.substr(0, text.find(" (")));
    values[column] = readings.with_point.value_or(readings.with_comma.value_or(Fraction{})).to_double();
  }
  return values;
}

}  // namespace

bool check_titles(const Outline& outline, Diagnostics& diagnostics) {
  constexpr int kMostFullTitles = 3;
  const Grid& grid = outline.grid;
  const int most_of_header = (grid.filled(outline.header) * 2 / 3) + 1;
  int least = most_of_header;
  for (const GridRow& row : first_of(outline.under_header(), limits::kTitleRows))
    least = std::min(least, std::max(2, grid.filled(row)));
  int full = 0;
  for (const GridRow& row : outline.format.header ? GridRows() : outline.titles()) {
    if (outline.starts_as_comment(row) || grid.filled(row) < least) continue;
    const bool is_full = grid.filled(row) >= std::max(2, most_of_header);
    if (!is_like_the_rows(outline, row) && (!is_full || ++full <= kMostFullTitles)) continue;
    diagnostics
        .error("ambiguous", outline.first_span(row), "this looks like a row of the table, but stands above its header",
               fmt::format("move it, or leave it out with `header {}` after the file's name", outline.header.number))
        .notes.push_back({outline.first_span(outline.header), "the header is here"});
    return false;
  }
  return true;
}

GridRows skip_notes(const Outline& outline, Diagnostics& diagnostics) {
  constexpr size_t kMostNotes = 3;
  GridRows body = outline.under_header();
  const auto depth = [&](const GridRow& row) { return row.number - outline.header.number; };
  if (outline.format.skip) return {std::ranges::upper_bound(body, *outline.format.skip, {}, depth), body.end()};
  for (size_t row = 0; row < std::min(kMostNotes, body.size()); ++row) {
    const Types types = holds_types(outline, body.subspan(row));
    if (types == Types::Perhaps && !outline.starts_as_comment(body[row])) {
      diagnostics.error("ambiguous", outline.first_span(body[row]),
                        "this row could name the types of the columns, or be content",
                        fmt::format("after the file's name, put `skip {}` to leave it out, or `skip 0` to keep it",
                                    depth(body[row])));
    }
    if (types != Types::No) {
      body = body.subspan(row + 1);
      break;
    }
    if (Tally(outline, body[row]).words.empty() && !outline.starts_as_comment(body[row])) break;
  }
  for (; !body.empty() && !outline.starts_as_comment(body[0]) && Tally(outline, body[0]).are_labels();
       body = body.subspan(1)) {
    diagnostics.error(
        "ambiguous", outline.first_span(body[0]), "this row has words in all its columns of numbers",
        fmt::format("if it holds notes, start it with `#`, or put `skip {}` after the file's name", depth(body[0])));
  }
  return body;
}

void drop_totals(const Outline& outline, std::vector<const GridRow*>& rows, Diagnostics& diagnostics) {
  const auto summary_of = [&](const GridRow* row) {
    return summary_called(outline.grid.text_of(outline.grid.leading(*row)));
  };
  if (std::ranges::none_of(rows, [&](const GridRow* row) { return summary_of(row).has_value(); })) return;
  // At the foot the name is enough, since a formula may round, skip blanks, or count rows that are left out here.
  const auto foot =
      std::ranges::find_if(rows.rbegin(), rows.rend(), [&](const GridRow* row) { return !summary_of(row); });
  Sums all;
  Sums group;
  std::vector<const GridRow*> kept;
  for (const GridRow* row : rows) {
    const std::vector<double> values = values_in(outline, *row);
    const std::optional<Summary> summary = summary_of(row);
    const bool is_in_foot = foot != rows.rend() && row > *foot && std::ranges::count(values, 0) < std::ssize(values);
    if (!summary ||
        !((summary->is_plain && is_in_foot) || all.give(*summary, values) || group.give(*summary, values))) {
      all.add(values);
      group.add(values);
      kept.push_back(row);
      continue;
    }
    diagnostics.error("ambiguous", outline.first_span(*row),
                      fmt::format("this row looks like the {} of the others", summary->is_mean ? "mean" : "sum"),
                      "leave it out with a `#` in its first column, or move it to the top if it is a row like them");
    group = {};
  }
  rows = std::move(kept);
}

}  // namespace spar::tables
