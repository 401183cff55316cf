#include "serve/desk.h"

#include "check/lints.h"
#include "report/catalogue.h"
#include "serve/cells.h"

namespace spar::serve {

using report::Json;

constexpr int kRoutesVersion = 1;

Workbench::Desk::Desk(const jobs::Order& order) : workspace(order.request.folder), order_(order) { publish(); }

void Workbench::Desk::learn_from(const game::Game& game) {
  const check::Game& rules = *game.rules;
  if (rules.scenario >= 0 && find_named(rules.scenarios, scenario()) < 0) {
    if (!scenario().empty()) order_.policies = order_.request.settings = {};
    order_.request.scenario = rules.scenarios[rules.scenario].name;
  }
  catalogue_ = Json::parse(report::catalogue_json(rules, game::folder_name(order_.request.folder)));
  parameters_ = parameter_list(game, workspace.saved()->game, scenario());
  choices_ = cell_choices(rules);
}

void Workbench::Desk::publish() {
  ++revision_;
  const game::Game& edited = workspace.edited()->game;
  const game::Game& saved = workspace.saved()->game;
  if (edited.rules) {
    learn_from(edited);
    std::optional<game::Request> before;
    if (saved.rules && saved.bytes != edited.bytes) {
      before = order_.request;
      before->drafts = saved.bytes;
    }
    balancer_.measure(revision_, sound_order(), before);
  } else {
    balancer_.stop();
  }
  board.post("revision", revision_);
}

void Workbench::Desk::refresh() {
  if (workspace.refresh()) publish();
}

void Workbench::Desk::focus(std::string scenario, Names policies, Names settings) {
  const check::Game* const rules = workspace.edited()->game.rules.get();
  if (rules != nullptr && find_named(rules->scenarios, scenario) < 0)
    throw Refusal(kMissing, fmt::format("no scenario is called `{}`", excerpt_of(scenario)));
  order_.request.scenario = std::move(scenario);
  order_.request.settings = std::move(settings);
  order_.policies = std::move(policies);
}

jobs::Order Workbench::Desk::sound_order() const {
  const game::Game& edited = workspace.edited()->game;
  if (!edited.rules) throw Refusal(kGameErrors, "mend the game's errors first");
  jobs::Order order = order_;
  order.request.drafts = edited.bytes;
  return order;
}

Json Workbench::Desk::table(const std::string& name) const {
  Json json = table_json(workspace, name, choices_);
  json["revision"] = revision_;
  return json;
}

Json Workbench::Desk::state() const {
  const Edition& edition = *workspace.edited();
  const game::Game& game = edition.game;
  std::vector<Diagnostic> problems = workspace.encoding_problems();
  std::ranges::move(game.rules ? lint(*game.rules) : game.diagnostics.sorted(), std::back_inserter(problems));
  return {{"version", kRoutesVersion},
          {"revision", revision_},
          {"name", game::folder_name(order_.request.folder)},
          {"sound", game.rules != nullptr},
          {"files", files_json(workspace)},
          {"tables", tables_json(workspace)},
          {"problems", problems_json(problems, game.sources, workspace.disk(), &edition)},
          {"catalogue", catalogue_},
          {"focus", {{"scenario", scenario()}, {"policies", order_.policies}, {"settings", order_.request.settings}}},
          {"parameters", parameters_},
          {"can_undo", workspace.history().can_go(History::Way::Undo)},
          {"can_redo", workspace.history().can_go(History::Way::Redo)}};
}

}  // namespace spar::serve
