// Finds what `impact` can nudge.
#include <fmt/core.h>

#include <algorithm>

#include "check/reads.h"
#include "lab/impact.h"
#include "lab/ranges.h"

namespace spar::lab {
namespace {

bool is_list_of_rows(const game::Place& place) {
  return place.type != nullptr && place.type->is_collection() && place.type->element->is_named();
}

// As JSON, if an id holds what would be taken for a list's own marks.
std::string list_text(Names ids) {
  const auto has_mark = [](const std::string& id) { return id.find_first_of("|,;[]\"") != std::string::npos; };
  if (std::ranges::none_of(ids, has_mark)) return "[" + join(ids, "|") + "]";
  for (std::string& id : ids) id = fmt::format("{:?}", id);
  return "[" + join(ids, ",") + "]";
}

class LeverFinder {
 public:
  LeverFinder(const check::Game& rules, NudgeSize size) : rules_(rules), size_(size) {}

  void add_what_is_read() {
    const check::Reads reads(rules_, rules_.scenario);
    for (const game::Place& top : game::top_places(rules_)) {
      if (top.table < 0 && reads.has_param(top.path)) add(top);
      if (top.table < 0) continue;
      for (const game::Place& number : numbers_in(rules_, top)) {
        if (reads.has_column(number.table, number.column)) add(number);
      }
    }
  }

  // False if it has nothing to nudge.
  bool add(const game::Place& place) {
    if (is_list_of_rows(place)) {
      if (seen_.insert(place.path).second) add_rows(place);
      return true;
    }
    const std::vector<game::Place> numbers = numbers_in(rules_, place);
    for (const game::Place& number : numbers) {
      if (seen_.insert(number.path).second) add_number(number);
    }
    return !numbers.empty();
  }

  std::vector<Lever> take() { return std::move(levers_); }

 private:
  static Nudge nudge_to(const game::Place& place, int64_t stored) {
    const std::string value = number_text(stored, place.scale());
    const bool fits = stored >= place.type->low && stored <= place.type->high;
    return {.setting = setting_for(place.path, value),
            .value = value,
            .skipped = fits ? "" : value + " " + check::range_complaint(place.type)};
  }

  void add_number(const game::Place& place) {
    constexpr int64_t kStepsInOne = 100;  // Of a decimal that is 0.
    const int64_t value = place.value->number;
    const auto whole = static_cast<double>(size_.is_share ? std::abs(value) : place.scale());
    const int64_t least = value == 0 && size_.is_share ? place.scale() / kStepsInOne : 1;
    const int64_t asked = std::llround(whole * size_.amount.to_double());
    const int64_t step = std::max({asked, least, int64_t{1}});
    levers_.push_back({place.path, "", place.title, number_text(value, place.scale()), nudge_to(place, value - step),
                       nudge_to(place, value + step)});
  }

  void add_rows(const game::Place& list) {
    const check::Shape& table = rules_.shape(list.type->element);
    Names held;
    for (const check::Constant& item : list.value->items) held.push_back(table.members[item.number - 1]);
    const auto setting = [&](const Names& items) { return setting_for(list.path, list_text(items)); };
    for (int row = 0; row < std::ssize(table.members); ++row) {
      const std::string& id = table.members[row];
      const int64_t copies = std::ranges::count(held, id);
      Lever& lever =
          levers_.emplace_back(Lever{list.path, id, game::title_of(rules_, table, row), std::to_string(copies)});
      // Beside its last copy, so that the rest keep their order.
      Names items = held;
      const auto after_last = std::ranges::find(items.rbegin(), items.rend(), id).base();
      const auto added = items.insert(copies > 0 ? after_last : items.end(), id);
      lever.up = {setting(items), std::to_string(copies + 1)};
      if (copies == 0) continue;
      items.erase(added - 1, added + 1);
      lever.down = {setting(items), std::to_string(copies - 1)};
    }
  }

  const check::Game& rules_;
  NudgeSize size_;
  std::set<std::string> seen_;
  std::vector<Lever> levers_;
};

}  // namespace

std::vector<Lever> find_levers(const check::Game& rules, const ImpactRequest& request) {
  LeverFinder finder(rules, request.size);
  if (request.paths.empty()) finder.add_what_is_read();
  for (const std::string& path : request.paths) {
    const game::Found found = places_for(rules, path);
    if (found.values)
      refuse(fmt::format("--vary {}: `impact` takes a path alone", path), "--by says how far each number is nudged");
    bool has_any = false;
    for (const game::Place& place : found.places) {
      // A `*` passes over what is 0, as a whole table does.
      const bool is_idle = found.places.size() > 1 && place.is_number() && place.value->number == 0;
      has_any = (!is_idle && finder.add(place)) || has_any;
    }
    if (!has_any) refuse(fmt::format("`{}` holds no number above or below 0, and is no list of rows", path));
  }
  std::vector<Lever> levers = finder.take();
  if (levers.empty())
    refuse("this scenario reads no number of a table or a parameter", "make a number in the rules a `param`");
  if (2 * levers.size() > limits::kNudges)
    refuse(fmt::format("this is past the limit of {} nudges", grouped(limits::kNudges)), "choose fewer with --vary");
  return levers;
}

}  // namespace spar::lab
