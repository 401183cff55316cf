// Turns a tuning's best values into changes to the game's files.
#include <fmt/core.h>

#include <algorithm>

#include "check/check.h"
#include "lab/tune.h"
#include "tables/encoding.h"

namespace spar::lab {
namespace {

bool is_same_value(const check::Constant& one, const check::Constant& other) {
  return one.number == other.number && std::ranges::equal(one.items, other.items, is_same_value);
}

bool has_same_cells(const check::Shape& one, const check::Shape& other) {
  return std::ranges::equal(one.fields, other.fields, [](const check::Field& left, const check::Field& right) {
    return std::ranges::equal(left.cells, right.cells, is_same_value);
  });
}

bool is_tuned_elsewhere(const Tuning& tuning, const TrialSetup& setup, const check::Param& param) {
  const auto is_in_it = [&](const Knob& knob) { return check::root_of_path(knob.path) == param.name; };
  const auto plays_it = [&](const TrialSetup& other) { return other.subject->rules().scenario == param.scenario; };
  return !plays_it(setup) && std::ranges::any_of(tuning.setups, plays_it) &&
         std::ranges::any_of(tuning.knobs, is_in_it);
}

bool loads_as_tuned(const Tuning& tuning, const TrialSetup& setup, const std::vector<game::Revision>& revisions) {
  game::Request revised = setup.subject->setup().request;
  for (const game::Revision& revision : revisions)
    revised.drafts[revision.file] = tables::encode(revision.after, revision.storage).value_or("");
  const game::Game written = game::load(revised);
  const game::Game tuned = game::load(setup.subject->setup().with(tuning.settings_for(setup, tuning.best)).request);
  const auto is_same_param = [&](const check::Param& one, const check::Param& other) {
    // A parameter with no stated type has that of its value.
    return one.type->kind == other.type->kind &&
           (is_same_value(one.value, other.value) || is_tuned_elsewhere(tuning, setup, one));
  };
  return written.rules && tuned.rules &&
         std::ranges::equal(written.rules->params, tuned.rules->params, is_same_param) &&
         std::ranges::equal(written.rules->tables, tuned.rules->tables, has_same_cells);
}

}  // namespace

Patch patch_for(const Tuning& tuning) {
  const game::Game& first = tuning.setups[0].subject->game();
  std::vector<game::Edit> edits;
  for (const TrialSetup& setup : tuning.setups) {
    const game::Game& game = setup.subject->game();
    for (const size_t index : setup.knobs) {
      const Knob& knob = tuning.knobs[index];
      if (tuning.best[index] == knob.origin) continue;
      const game::Place place = game::find_places(*game.rules, knob.path).places.at(0);
      std::optional<game::Edit> edit = game::edit_for(game, place, tuning.best[index]);
      if (const Span span = place.value->span; span.known() && game.sources.storage(span.file).is_sheet()) {
        return {.problem = fmt::format("`{}` is in a workbook, which Spar does not write: change {} by hand", knob.path,
                                       game.sources.where(span))};
      }
      if (!edit) {
        return {.problem = fmt::format("`{}` has no place of its own in the game's files: it comes from --set, a "
                                       "formula, a constant, a default, or a column that the file lacks",
                                       knob.path)};
      }
      // Each setup numbers its sources by itself.
      const auto same_file = std::ranges::find(first.files, game.sources.name(edit->span.file),
                                               [&](int file) { return first.sources.name(file); });
      if (same_file == first.files.end()) return {.problem = "the game's files changed while it was read"};
      edit->span.file = *same_file;
      edits.push_back(std::move(*edit));
    }
  }
  std::vector<game::Revision> revisions = game::revise(first.sources, std::move(edits));
  for (const TrialSetup& setup : tuning.setups) {
    if (!revisions.empty() && !loads_as_tuned(tuning, setup, revisions))
      return {.problem =
                  "the files would not give the tuned game, as where a row is short of cells, one value serves for "
                  "two, or a "
                  "decimal comma would part a list"};
  }
  return {std::move(revisions)};
}

}  // namespace spar::lab
