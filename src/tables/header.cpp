// Finds the row of a grid that names its columns.
#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "base/limits.h"
#include "base/unicode.h"
#include "tables/grid.h"
#include "tables/spelling.h"

namespace spar::tables {
namespace {

class Headings {
 public:
  explicit Headings(const Format& format) {
    for (const Heading& heading : format.headings) {
      exact_.emplace(heading.name, &heading);
      alike_.emplace(folded(heading.name), &heading);
    }
  }

  std::vector<const Heading*> of(const Grid& grid, const GridRow& row) const {
    std::vector<const Heading*> found(row.count);
    std::ranges::transform(grid.slots_of(row), found.begin(), [&](Slot slot) {
      constexpr size_t kLongestHeader = 1000;
      const bool may_match = !slot.is_empty() && !exact_.empty() && slot.end - slot.begin <= kLongestHeader;
      return may_match ? named(composed(grid.excerpt(slot).text)) : nullptr;
    });
    return found;
  }

 private:
  const Heading* named(const std::string& header) const {
    if (const auto found = exact_.find(header); found != exact_.end()) return found->second;
    const std::string name = folded(header);
    if (const auto found = alike_.find(name); found != alike_.end()) return found->second;
    const std::optional<Numbered> part = numbered(name);
    const auto list = part ? alike_.find(part->stem) : alike_.end();
    return list != alike_.end() && list->second->holds == Heading::Holds::List ? list->second : nullptr;
  }

  std::unordered_map<std::string, const Heading*> exact_;
  std::unordered_map<std::string, const Heading*> alike_;
};

int distinct(const std::vector<const Heading*>& headings) {
  std::set<const Heading*> all(headings.begin(), headings.end());
  all.erase(nullptr);
  return static_cast<int>(all.size());
}

// The first that is about as full as any, since titles are short and rows may have gaps.
size_t first_full_row(const Grid& grid, std::span<const GridRow> rows, const Format& format) {
  const auto fullness = [&](const GridRow& row) {
    return format.is_comment(grid.text_of(grid.leading(row))) && grid.filled(row) < grid.filled(rows.back())
               ? 0
               : grid.filled(row);
  };
  std::vector<int> counts(rows.size());
  std::ranges::transform(rows, counts.begin(), fullness);
  std::vector<int> sorted = counts;
  std::ranges::sort(sorted);
  const int usual = sorted[sorted.size() * 3 / 4];
  const auto is_full = [&](int count) { return count >= std::min(usual, 2) && count * 3 > usual * 2; };
  const auto holds_number = [&](Slot slot) { return is_number(grid.text_of(slot)); };
  const size_t first = std::ranges::find_if(counts, is_full) - counts.begin();
  // Names may be short of a row's cells, where those run on into columns that have none.
  if (first > 0 && first < rows.size() && counts[first - 1] > 1 &&
      std::ranges::any_of(grid.slots_of(rows[first]), holds_number) &&
      std::ranges::none_of(grid.slots_of(rows[first - 1]), holds_number))
    return first - 1;
  return first < rows.size() ? first : 0;
}

// A row that starts with `id` outranks a full one below it, and one above it that has numbers.
size_t likely_header(const Grid& grid, std::span<const GridRow> rows, const Format& format) {
  const size_t full = first_full_row(grid, rows, format);
  const auto starts_with_id = [&](const GridRow& row) {
    return grid.filled(row) > 1 && lowercase(grid.text_of(grid.leading(row)).substr(0, 3)) == U"id";
  };
  const auto holds_number = [&](Slot slot) { return is_number(grid.text_of(slot)); };
  const size_t named = std::ranges::find_if(rows, starts_with_id) - rows.begin();
  return named < full || (named < rows.size() && std::ranges::any_of(grid.slots_of(rows[full]), holds_number)) ? named
                                                                                                               : full;
}

}  // namespace

std::vector<const Heading*> headings_of(const Grid& grid, const GridRow& row, const Format& format) {
  return Headings(format).of(grid, row);
}

Header find_header(const Grid& grid, const Format& format) {
  const Headings headings(format);
  if (format.header) {
    const auto row = std::ranges::lower_bound(grid.rows, *format.header, {}, &GridRow::number);
    const size_t index = std::min<size_t>(row - grid.rows.begin(), grid.rows.size() - 1);
    return {index, distinct(headings.of(grid, grid.rows[index]))};
  }
  const auto rows = std::span(grid.rows).first(std::min<size_t>(grid.rows.size(), limits::kTitleRows + 1));
  Header best;
  std::tuple<int, bool, bool> best_fit;
  for (size_t index = 0; index < rows.size(); ++index) {
    const int matches = distinct(headings.of(grid, rows[index]));
    const std::tuple fit(matches, !format.is_comment(grid.text_of(grid.leading(rows[index]))),
                         grid.filled(rows[index]) > 1);
    if (matches == 0 || fit <= best_fit) continue;
    best = {index, matches};
    best_fit = fit;
  }
  return best.matches > 0 ? best : Header{likely_header(grid, rows, format)};
}

}  // namespace spar::tables
