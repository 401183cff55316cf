#include "tui/captions.h"

#include "tables/cell.h"

namespace spar::tui {
namespace {

constexpr std::string_view kCaptions =
#include "captions.inc"
    ;

}  // namespace

Captions::Captions(std::string_view language) {
  Sources sources;
  Diagnostics diagnostics;
  const int file = sources.add("captions.csv", std::string(kCaptions));
  for (const tables::Cell& row : tables::read_csv(sources, file, ',', diagnostics).value_or(tables::Cell{}).items) {
    const std::string& english = row.items[0].content.text;
    for (const tables::Cell& cell : row.items) {
      if (cell.key == language)
        dictionary_.entries[english] = {parse_text(cell.content.text, parse_text(english).values).wording};
    }
  }
}

std::string Captions::operator()(const std::string& english, std::initializer_list<Shown> values) const {
  return dictionary_.text(english, 0, values);
}

std::string Captions::game_over(const std::string& outcome) const {
  const bool is_built_in = outcome == "win" || outcome == "loss" || outcome == "unfinished";
  return (*this)("Game over: {outcome}", {{is_built_in ? (*this)(outcome) : outcome}});
}

}  // namespace spar::tui
