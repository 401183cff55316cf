// A distribution as a table with bars, short enough to read.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/unicode.h"
#include "report/columns.h"
#include "report/odds.h"

namespace spar::report {
namespace {

using solve::Exact;
using solve::Odds;
using OddsValues = std::span<const Odds::Value>;

constexpr size_t kMostOddsRows = 40;
constexpr size_t kLongestFraction = 21;

struct OddsRow {
  std::string label;
  Exact chance;  // Of several values, it has no text.
  const Exact* at_most = nullptr;
  const Exact* at_least = nullptr;
};

// Only what is certain shows as 100%, and only what is impossible as 0%.
std::string percent_of(const Exact& chance) {
  const double percent = 100 * chance.rough;
  if (chance.is_zero() || chance.text == "1") return fmt::format("{}%", percent);
  if (percent >= 99.995) return ">99.99%";
  if (percent < 1e-300) return "<1e-300%";
  return percent < 0.0095 ? fmt::format("{:.1e}%", percent) : fmt::format("{:.2f}%", percent);
}

OddsRow row_of(OddsValues values) {
  const Odds::Value& first = values.front();
  if (values.size() == 1) return {excerpt_of(first.text), first.chance, &first.at_most, &first.at_least};
  OddsRow row{first.text + ".." + values.back().text, {""}, &values.back().at_most, &first.at_least};
  for (const Odds::Value& value : values) row.chance.rough += value.chance.rough;
  if (row.at_most->text == "1" && row.at_least->text == "1") row.chance = *row.at_most;
  return row;
}

// Each thin tail is one row. What lies between goes in rows of equally many values, but a peak stands alone.
std::vector<OddsRow> grouped_rows(OddsValues values) {
  constexpr double kTail = 0.0005;
  constexpr double kPeak = 0.1;
  const double total = values.back().at_most.rough;
  const double tail = kTail * total;
  size_t first = 0;
  size_t end = values.size();
  if (values.size() > kMostOddsRows) {
    while (first + 1 < end && values[first].at_most.rough < tail) ++first;
    while (end - 1 > first && values[end - 1].at_least.rough < tail) --end;
  }
  const size_t room = values.size() > kMostOddsRows ? kMostOddsRows - 2 : kMostOddsRows;
  size_t step = 1;
  for (size_t power = 1; step * room < end - first; power *= 10) {
    for (const size_t factor : {2, 5, 10}) step = step * room < end - first ? power * factor : step;
  }
  // Where the rows that the tails would add to take in no more than any other, there is no call for tails.
  if (first < step && values.size() - end < step && step * kMostOddsRows >= values.size()) {
    first = 0;
    end = values.size();
  }
  std::vector<OddsRow> rows;
  if (first > 0) rows.push_back(row_of(values.first(first)));
  const auto stands_out = [&](const Odds::Value& value) { return value.chance.rough >= kPeak * total; };
  while (first < end) {
    const OddsValues group = values.subspan(first, std::min(step, values.size() - first));
    const size_t count = std::max<size_t>(1, std::ranges::find_if(group, stands_out) - group.begin());
    rows.push_back(row_of(group.first(count)));
    first += count;
  }
  if (first < values.size()) rows.push_back(row_of(values.subspan(first)));
  return rows;
}

// The likeliest, in their own order, and then the rest as one.
std::vector<OddsRow> likeliest_rows(OddsValues values) {
  std::vector<const Odds::Value*> order(values.size());
  std::ranges::transform(values, order.begin(), [](const Odds::Value& value) { return &value; });
  std::ranges::stable_sort(order, std::greater(), [](const Odds::Value* value) { return value->chance.rough; });
  const size_t shown = values.size() > kMostOddsRows ? kMostOddsRows - 1 : values.size();
  std::ranges::sort(std::span(order).first(shown));
  std::vector<OddsRow> rows;
  rows.reserve(shown + 1);
  for (const Odds::Value* value : std::span(order).first(shown)) rows.push_back(row_of({value, 1}));
  if (shown == values.size()) return rows;
  rows.push_back({fmt::format("({} more)", grouped(static_cast<int64_t>(values.size() - shown))), {""}});
  for (const Odds::Value* value : std::span(order).subspan(shown)) rows.back().chance.rough += value->chance.rough;
  return rows;
}

std::string chart_of(std::vector<OddsRow> rows, const Odds& odds, Style style) {
  for (const Odds::Ended& ended : odds.ended) rows.push_back({"(ends in " + ended.outcome + ")", ended.chance});
  if (!odds.endless.is_zero()) rows.push_back({"(never ends)", odds.endless});
  if (!odds.unresolved.is_zero()) rows.push_back({"(unresolved)", odds.unresolved});
  const auto is_readable = [](const OddsRow& row) {
    return !row.chance.text.empty() && row.chance.text.size() <= kLongestFraction;
  };
  const bool has_fractions = 2 * std::ranges::count_if(rows, is_readable) >= std::ssize(rows);
  const bool has_sums = odds.is_numeric && !odds.values.empty();
  double tallest = 0;
  for (const OddsRow& row : rows) tallest = std::max(tallest, row.chance.rough);

  Names header{"value", "chance"};
  if (has_fractions) header.emplace_back("exactly");
  if (has_sums) header.insert(header.end(), {"at most", "at least"});
  Columns table(header, (has_sums ? "r" : "l") + std::string(header.size() - 1, 'r') + "l");
  for (const OddsRow& row : rows) {
    Names cells{row.label, percent_of(row.chance)};
    if (has_fractions) cells.push_back(is_readable(row) ? row.chance.text : "");
    for (const Exact* sum : {row.at_most, row.at_least}) {
      if (has_sums) cells.push_back(sum != nullptr ? percent_of(*sum) : "");
    }
    cells.push_back(bar_of(row.chance.rough / tallest, 24));
    table.add(std::move(cells));
  }
  return table.render(style);
}

std::string mean_line(const Odds& odds) {
  if (!odds.mean || !odds.is_numeric) return {};
  const Exact& mean = *odds.mean;
  const bool is_whole = mean.text.find('/') == std::string::npos;
  std::string figure = is_whole ? mean.text : fmt::format("{:.10g}", mean.rough);
  if (!is_whole && mean.text.size() <= kLongestFraction) figure += " (" + mean.text + ")";
  return fmt::format("{}mean {}, standard deviation {:.4g}\n",
                     odds.is_all_values() ? "" : "among the values listed: ", figure, odds.deviation);
}

}  // namespace

std::string chance_text(const Exact& chance) {
  return chance.text.size() > kLongestFraction ? percent_of(chance)
                                               : fmt::format("{} ({})", chance.text, percent_of(chance));
}

std::string odds_text(const std::string& expression, const Odds& odds, Style style) {
  constexpr size_t kLongestHeading = 116;
  const bool is_grouped = odds.is_numeric && !odds.values.empty();
  std::string text = style.bold(printable(excerpt_of(expression, kLongestHeading))) + "\n" + mean_line(odds);
  text += chart_of(is_grouped ? grouped_rows(odds.values) : likeliest_rows(odds.values), odds, style);
  if (odds.values.size() > kMostOddsRows)
    text += style.dim(fmt::format("\n--json lists all {}, exactly.", counted(std::ssize(odds.values), "value"))) + "\n";
  return text;
}

}  // namespace spar::report
