#include "serve/parameters.h"

#include "base/unicode.h"
#include "check/reads.h"
#include "lab/ranges.h"
#include "serve/cells.h"
#include "serve/refusal.h"

namespace spar::serve {
namespace {

using check::Kind;
using report::Json;

void gather_controls(const check::Game& rules, const std::vector<game::Place>& places,
                     std::vector<game::Place>& found) {
  constexpr size_t kMostControls = 200;
  for (const game::Place& place : places) {
    if (found.size() == kMostControls) return;
    if (place.is_number() || !choices_for(rules, place.type).empty()) found.push_back(place);
    if (place.type->is(Kind::Record)) gather_controls(rules, game::parts_of(rules, place), found);
  }
}

std::vector<game::Place> controls_of(const game::Game& game, const std::string& scenario) {
  std::vector<game::Place> found;
  const int index = game.rules ? find_named(game.rules->scenarios, scenario) : -1;
  if (index < 0) return found;
  const check::Reads reads(*game.rules, index);
  std::vector<game::Place> places = game::parameter_places(*game.rules, index);
  std::erase_if(places, [&](const game::Place& place) { return !reads.has_param(place.path); });
  gather_controls(*game.rules, places, found);
  return found;
}

Json number_control(const game::Game& game, const game::Place& place, const std::vector<game::Place>& saved) {
  const auto amount = [&](int64_t stored) { return report::exact(stored, place.scale()); };
  const auto old = std::ranges::find(saved, place.path, &game::Place::path);
  const bool was_alike = old != saved.end() && old->type->kind == place.type->kind;
  const bool has_place = game::edit_for(game, place, place.value->number).has_value();
  return {{"path", place.path},
          {"value", amount(place.value->number)},
          {"saved", amount((was_alike ? *old : place).value->number)},
          {"low", amount(place.type->low)},
          {"high", amount(place.type->high)},
          {"whole", place.scale() == 1},
          {"percent", has_place && game.sources.text(place.value->span).ends_with('%')},
          {"editable", has_place}};
}

}  // namespace

Json parameter_list(const game::Game& edited, const game::Game& saved, const std::string& scenario) {
  const std::vector<game::Place> old = controls_of(saved, scenario);
  Json list = Json::array();
  for (const game::Place& place : controls_of(edited, scenario)) {
    if (place.is_number()) {
      list.push_back(number_control(edited, place, old));
      continue;
    }
    const Names choices = choices_for(*edited.rules, place.type);
    const int64_t index = place.type->is(Kind::Bool) ? 1 - place.value->number : place.value->number - 1;
    list.push_back({{"path", place.path}, {"value", choices[index]}, {"choices", choices}});
  }
  return list;
}

void edit_parameter(Workspace& workspace, const std::string& scenario, const std::string& path,
                    const std::string& value, const std::string& gesture) {
  workspace.edit(gesture, [&](const EditionRef& base) {
    const Edition& edition = *base;
    if (!edition.game.rules) throw Refusal(kGameErrors, "mend the game's errors first");
    const std::vector<game::Place> places = controls_of(edition.game, scenario);
    const auto place = std::ranges::find(places, path, &game::Place::path);
    if (place == places.end() || !place->is_number())
      throw Refusal(kMissing, fmt::format("no parameter called `{}` is a number", excerpt_of(path)));
    const int64_t stored = lab::stored_for(*place, value);
    const std::optional<game::Edit> edit = game::edit_for(edition.game, *place, stored);
    if (!edit) throw Refusal(kReadOnly, fmt::format("`{}` has no place of its own in the game's files", path));
    return Workspace::Edit{stored == place->value->number ? Step() : game::revise(edition.game.sources, {*edit})};
  });
}

}  // namespace spar::serve
