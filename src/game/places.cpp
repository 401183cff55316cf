#include "game/places.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"

namespace spar::game {
namespace {

using check::Kind;

Place holding(Place place, check::TypeRef type, const check::Constant& value) {
  place.is_optional = type->is(Kind::Optional);
  const bool is_unwrapped = place.is_optional && !value.items.empty();
  place.type = is_unwrapped ? type->element : type;
  place.value = is_unwrapped ? value.items.data() : &value;
  return place;
}

Place step_into(Place place, const std::string& step) {
  place.path += step;
  return place;
}

std::vector<Place> cells_in(const check::Shape& table, const Place& row) {
  std::vector<Place> cells;
  for (int index = 0; index < std::ssize(table.fields); ++index) {
    const check::Field& column = table.fields[index];
    if (!is_settable(table, column)) continue;
    Place cell = step_into(row, "." + column.name);
    cell.column = index;
    cells.push_back(column.is_rule ? cell : holding(cell, column.type, column.cells[row.row]));
  }
  return cells;
}

bool is_whole_step(std::string_view text, std::string_view step) {
  return text.starts_with(step) &&
         (text.size() == step.size() || std::string_view(".[=").find(text[step.size()]) != std::string::npos);
}

class PathWalk {
 public:
  explicit PathWalk(const check::Game& rules) : rules_(rules) {}

  Found walk(std::string_view text) {
    take_step("", top_places(rules_), text);
    if (!found_.places.empty()) found_.problem = found_.help = "";
    return std::move(found_);
  }

 private:
  void arrive(const Place& place, std::string_view rest) {
    if (!rest.empty() && !rest.starts_with('=')) {
      take_step(place.path, parts_of(rules_, place), rest);
      return;
    }
    found_.places.push_back(place);
    if (!rest.empty()) found_.values = trim(rest.substr(1));
  }

  // An id may hold `.` or `=` itself, so the longest that fits is meant.
  void take_step(const std::string& from, const std::vector<Place>& parts, std::string_view rest) {
    const Place* longest = nullptr;
    for (const Place& part : parts) {
      if (is_whole_step(rest, std::string_view(part.path).substr(from.size())) &&
          (longest == nullptr || part.path.size() > longest->path.size()))
        longest = &part;
    }
    const std::string_view wildcard = rest.starts_with('[') ? "[*]" : ".*";
    if (longest != nullptr) {
      arrive(*longest, rest.substr(longest->path.size() - from.size()));
    } else if (is_whole_step(rest, wildcard) && !parts.empty()) {
      for (const Place& part : parts) arrive(part, rest.substr(wildcard.size()));
    } else if (found_.problem.empty()) {
      explain_miss(from, parts, rest);
    }
  }

  void explain_miss(const std::string& from, const std::vector<Place>& parts, std::string_view rest) {
    const auto bare = [](std::string_view step) { return std::string(step.substr(step.starts_with('.') ? 1 : 0)); };
    const std::string name = bare(rest.substr(0, rest.find_first_of(".[=", 1)));
    Names known;
    for (const Place& part : parts) known.push_back(bare(std::string_view(part.path).substr(from.size())));
    found_.problem = from.empty() ? fmt::format("no parameter or table here is called `{}`", name)
                                  : fmt::format("`{}` has no `{}` that can be set", from, name);
    found_.help = known.empty() ? "" : suggest_among(name, known);
    if (const int param = from.empty() ? find_named(rules_.params, name) : -1; param >= 0)
      found_.help = "it belongs to `--scenario " + rules_.scenarios[rules_.params[param].scenario].name + "`";
  }

  const check::Game& rules_;
  Found found_;
};

}  // namespace

std::string title_of(const check::Game& rules, const check::Shape& shape, int row) {
  const check::Field* const column = check::title_column(shape);
  return column != nullptr ? rules.texts[check::stored_in(column->cells[row])] : "";
}

std::vector<Place> parameter_places(const check::Game& rules, int scenario) {
  std::vector<Place> places;
  for (const check::Param& param : rules.params) {
    if (is_for(param, scenario)) places.push_back(holding({param.name}, param.type, param.value));
  }
  return places;
}

std::vector<Place> top_places(const check::Game& rules) {
  std::vector<Place> places = parameter_places(rules, rules.scenario);
  for (int index = 0; index < std::ssize(rules.tables); ++index) {
    if (rules.tables[index].rows != check::Shape::Rows::Traits)
      places.push_back({.path = rules.tables[index].name, .table = index});
  }
  return places;
}

std::vector<Place> parts_of(const check::Game& rules, const Place& place) {
  std::vector<Place> parts;
  if (place.table >= 0 && place.column < 0) {
    const check::Shape& table = rules.tables[place.table];
    if (place.row >= 0) return cells_in(table, place);
    for (int row = 0; row < std::ssize(table.members); ++row) {
      parts.push_back({.path = place.path + "." + table.members[row],
                       .title = title_of(rules, table, row),
                       .table = place.table,
                       .row = row});
    }
  } else if (place.type != nullptr && place.type->is(Kind::Record)) {
    for (size_t i = 0; i < place.type->fields.size(); ++i) {
      parts.push_back(holding(step_into(place, "." + rules.shape(place.type).fields[i].name), place.type->fields[i],
                              place.value->items[i]));
    }
  } else if (place.type != nullptr && place.type->is(Kind::List)) {
    for (const check::Constant& item : place.value->items)
      parts.push_back(holding(step_into(place, fmt::format("[{}]", parts.size())), place.type->element, item));
  }
  return parts;
}

Found find_places(const check::Game& rules, const std::string& text) { return PathWalk(rules).walk(composed(text)); }

}  // namespace spar::game
