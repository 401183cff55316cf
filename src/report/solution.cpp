#include "report/solution.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/unicode.h"
#include "report/columns.h"
#include "report/sim.h"

namespace spar::report {
namespace {

using solve::Bounds;
using solve::Shortage;

// With enough places to tell the bounds apart.
std::string bounds_text(const Bounds& bounds, int exact_places) {
  constexpr int kFewestPlaces = 2;
  if (bounds.low == bounds.high && (bounds.low == 0 || bounds.low == 1)) return bounds.low == 0 ? "0%" : "100%";
  if (bounds.is_exact()) return fmt::format("{:.{}f}%", 100 * bounds.middle(), exact_places);
  const int places =
      std::max(kFewestPlaces, 1 - static_cast<int>(std::floor(std::log10(100 * (bounds.high - bounds.low)))));
  return solve::percent_below(bounds.low, places) + " to " + solve::percent_above(bounds.high, places);
}

// Solid as far as is sure, and shaded as far as may be.
std::string bounds_bar(const Bounds& bounds) {
  constexpr int kWidth = 20;
  std::string bar;
  for (int cell = 0; cell < kWidth; ++cell) {
    const double middle = (cell + 0.5) / kWidth;
    if (middle < bounds.high) bar += middle < bounds.low || bounds.is_exact() ? "█" : "░";
  }
  return bar;
}

std::string what_is_measured(const Solved& solved) {
  return solved.problem.seats.size() == 1
             ? "chance to win"
             : fmt::format("chance of a win for {}", printable(solved.schema().players[0]));
}

std::string worth_text(const Solved& solved, Style style) {
  constexpr int kExactPlaces = 7;
  const Bounds& worth = solved.solution.worth;
  return fmt::format("The {} is {}{}.", what_is_measured(solved), worth.is_exact() ? "" : "from ",
                     style.bold(bounds_text(worth, kExactPlaces)));
}

std::string partial_outcomes(const ir::Schema& schema) {
  Names parts;
  for (const ir::Outcome& outcome : schema.outcomes) {
    const Fraction worth = outcome.worths[0];
    if (!worth.is_whole()) parts.push_back(fmt::format("`{}` as {}", outcome.name, number_text(worth.num, worth.den)));
  }
  return parts.empty() ? "" : printable(fmt::format("This counts {} of a win.", join(parts, ", ")));
}

std::string options_text(const Solved& solved, Style style) {
  const solve::Solution& solution = solved.solution;
  if (solution.options.empty()) return "";
  const game::Seat& seat = solved.problem.seats[solution.chooser];
  std::string text = solved.dealt_by ? fmt::format("At the first choice of seed {}, run {}", solved.dealt_by->first,
                                                   solved.dealt_by->second)
                                     : "At this choice";
  if (solved.problem.seats.size() > 1) text += ", which is for " + printable(solved.schema().players[solution.chooser]);
  if (seat.is_scripted()) text += ", with " + seat.name + " playing on after it";
  Columns table({"option", what_is_measured(solved), "", ""}, "lrl");
  for (const solve::OptionWorth& option : solution.options)
    table.add({option.label, bounds_text(option.worth, 4), option.is_best ? "best" : "", bounds_bar(option.worth)});
  return "\n" + printable(text) + ":\n" + table.render(style);
}

std::string why_it_stopped(const solve::Solution& solution) {
  const auto is_exact = [](const solve::OptionWorth& option) { return option.worth.is_exact(); };
  if (solution.worth.is_exact() && std::ranges::all_of(solution.options, is_exact)) return "";
  switch (solution.shortage) {
    case Shortage::Memory: return "It stopped at the limit on memory. More --max-memory narrows the bounds.";
    case Shortage::Time: return "It stopped at the limit on time. More --max-seconds narrows the bounds.";
    case Shortage::Interrupted: return "It was interrupted.";
    case Shortage::States: return "It stopped at the limit on positions.";
    default:
      return solution.worth.is_exact() ? "" : "Play can go round so many times here that the bounds close no further.";
  }
}

}  // namespace

std::string solved_heading(const Solved& solved) {
  const game::Seats& seats = solved.problem.seats;
  Names plays;
  for (size_t player = 0; player < seats.size(); ++player) {
    const std::string how = seats[player].is_scripted() ? "policy " + seats[player].name : "best play";
    plays.push_back(seats.size() == 1 ? how : fmt::format("{} by {}", solved.schema().players[player], how));
  }
  std::string what =
      fmt::format("{}: scenario {}, {}", solved.request.folder, solved.schema().entries[0].name, join(plays, ", "));
  what += changes_text(solved.request.overlays, solved.request.params, solved.request.settings);
  return printable(what + (solved.replay.empty() ? "" : ", from the end of " + solved.replay));
}

Names solution_summary(const Solved& solved) {
  Names sentences{worth_text(solved, {}), partial_outcomes(solved.schema()), why_it_stopped(solved.solution)};
  std::erase(sentences, "");
  return sentences;
}

std::string solution_text(const Solved& solved, Style style) {
  const solve::Solution& solution = solved.solution;
  std::string text = fmt::format("{}\n{} in {:.2f} s\n\n", style.bold(solved_heading(solved)),
                                 counted(solution.states, "position"), solution.seconds);
  text += worth_text(solved, style) + "\n";
  if (!solved.replay.empty() && solution.options.empty()) text += "No choice is left in this game.\n";
  if (const std::string parts = partial_outcomes(solved.schema()); !parts.empty()) text += parts + "\n";
  text += options_text(solved, style);
  const std::string why = why_it_stopped(solution);
  return why.empty() ? text : text + "\n" + style.warning(why) + "\n";
}

}  // namespace spar::report
