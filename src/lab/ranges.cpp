#include "lab/ranges.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "lab/subject.h"

namespace spar::lab {
namespace {

int64_t in_stored_units(const game::Place& place, const std::string& text) {
  const std::optional<Fraction> value = Fraction::parse(trim(text));
  const std::optional<Fraction> stored = value ? multiply(*value, {place.scale()}) : std::nullopt;
  if (!stored) refuse(fmt::format("`{}` needs a number, and `{}` is none", place.path, text), "write LOW..HIGH[:STEP]");
  if (!stored->is_whole() || (place.scale() == 1 && text.ends_with('%'))) {
    refuse(fmt::format("`{}` is {}, and cannot take `{}`", place.path, check::with_article(place.type), text),
           place.scale() == 1 ? "write whole numbers" : "a decimal has four places at most");
  }
  return stored->num;
}

void add_numbers(const check::Game& rules, const game::Place& place, std::vector<game::Place>& numbers) {
  if (place.is_number() && place.value->number != 0) numbers.push_back(place);
  for (const game::Place& part : game::parts_of(rules, place)) add_numbers(rules, part, numbers);
}

}  // namespace

game::Found places_for(const check::Game& rules, const std::string& text) {
  game::Found found = game::find_places(rules, text);
  if (found.places.empty()) refuse(fmt::format("--vary {}: {}", text, found.problem), found.help);
  return found;
}

void refuse_if_set(const Subject& subject, const std::string& varied) {
  for (const std::string& setting : subject.setup().request.settings) {
    for (const game::Place& place : game::find_places(subject.rules(), setting).places) {
      if (place.path == varied)
        refuse(fmt::format("`{}` is varied, so it cannot also be set by `{}`", varied, setting));
    }
  }
}

Names split_outside_brackets(const std::string& text, char separator) {
  Names parts{""};
  int depth = 0;
  for (const char letter : text) {
    if (letter == '[' || letter == '(') ++depth;
    if (letter == ']' || letter == ')') --depth;
    letter == separator&& depth <= 0 ? parts.emplace_back() : parts.back() += letter;
  }
  return parts;
}

bool is_range(const std::string& values) {
  return values.find("..") != std::string::npos && values.find(',') == std::string::npos;
}

int64_t stored_for(const game::Place& place, const std::string& text) {
  const int64_t stored = in_stored_units(place, text);
  const check::TypeRef type = place.type->required();
  if (stored < type->low || stored > type->high)
    refuse(fmt::format("`{}` cannot be {}: that {}", place.path, text, check::range_complaint(type)));
  return stored;
}

Grid grid_for(const game::Place& place, const std::string& range, int least_steps) {
  if (place.type == nullptr || !place.type->required()->is_number())
    refuse(fmt::format("`{}` is no number, so it has no range", place.path));
  const size_t dots = range.find("..");
  const size_t colon = range.find(':', dots);
  Grid grid{stored_for(place, range.substr(0, dots)), stored_for(place, range.substr(dots + 2, colon - dots - 2))};
  if (grid.low > grid.high) refuse(fmt::format("the range `{}` is empty", range), "its low end comes first");
  if (colon != std::string::npos) {
    grid.step = in_stored_units(place, range.substr(colon + 1));
    if (grid.step <= 0) refuse(fmt::format("the step in `{}` must be above 0", range));
  } else {
    grid.step = place.scale();
    while (grid.step > 1 && (grid.low % grid.step != 0 || grid.high % grid.step != 0 || grid.count() <= least_steps))
      grid.step /= 10;
  }
  grid.high = grid.low + ((grid.count() - 1) * grid.step);
  return grid;
}

std::vector<game::Place> numbers_in(const check::Game& rules, const game::Place& place) {
  if (place.is_number()) return {place};
  std::vector<game::Place> numbers;
  add_numbers(rules, place, numbers);
  return numbers;
}

std::string setting_for(const std::string& path, const std::string& value) { return path + "=" + value; }

}  // namespace spar::lab
