#include "tui/hint_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tui/plain_text.h"

namespace spar::tui {
namespace {

// Closer than this, a solver's worths are equal.
constexpr double kSameWorth = 1e-8;

// Rounding must not pass a risk off as a certainty.
std::string chance_text(double worth, bool is_exact) {
  if (!is_exact) return fmt::format("~{:.0f}%", 100 * worth);
  if (worth > kSameWorth && worth < 0.001) return "<0.1%";
  if (worth < 1 - kSameWorth && worth > 0.999) return ">99.9%";
  return fmt::format("{:.1f}%", 100 * worth);
}

std::string chance_bar(double worth) {
  constexpr int kCells = 10;
  std::string bar;
  for (int cell = 0; cell < kCells; ++cell) bar += cell < std::lround(worth * kCells) ? "█" : "░";
  return bar;
}

}  // namespace

HintText hint_text(const Hint& hint, const std::vector<runtime::Offer>& offers, const Captions& captions,
                   bool is_plain) {
  if (hint.worths.empty()) return {captions("There is no hint: looking ahead met an error."), {hint.problem}};
  HintText text{hint.is_exact ? captions("Chance to win with best play (exact)")
                              : captions("Chance to win (an estimate, by search)")};
  if (hint.is_evaluated) text.lead = captions("Worth by the game's own measure (an estimate, by search)");
  const auto is_best = [&](int offer) {
    return offer == hint.best || (hint.is_exact && hint.worths[offer] > hint.worths[hint.best] - kSameWorth);
  };
  std::vector<int> order(hint.worths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int offer) { return is_best(offer) ? 2 : hint.worths[offer]; });
  for (const int offer : order) {
    const double worth = hint.worths[offer];
    text.lines.push_back(fmt::format("{:>6}  {} {}{}", chance_text(worth, hint.is_exact),
                                     is_plain ? fmt::format("{}.", offer + 1) : chance_bar(worth) + " ",
                                     full_name(offers[offer]), is_best(offer) ? "  ← " + captions("best") : ""));
  }
  if (hint.has_part_wins)
    text.lines.insert(text.lines.end(), {"", captions("An outcome worth part of a win counts as that part.")});
  return text;
}

}  // namespace spar::tui
