// A whole game, compiled for a host: what every export and libspar are made from.
#pragma once

#include "game/engine.h"
#include "runtime/run.h"

namespace spar::ship {

struct Scenario {
  std::string name;
  std::unique_ptr<game::Engine> engine;  // Its schema's `reflection` says where things lie.
  std::vector<int> usual_policies;       // For each player, among the schema's.
};

struct Bundle {
  std::string name;
  std::string folder;
  Names roots;                       // That, and then its overlays, as they were given.
  const game::Game* game = nullptr;  // It must outlive the bundle.
  Names settings;                    // Of cells. A replay may have no others.
  Names overlays;
  runtime::Allowance allowance;
  std::vector<Scenario> scenarios;
  int usual_scenario = 0;
  // Works out derived columns and tests requirements. Null if no parameter bears on those.
  std::unique_ptr<game::Engine> preparation;

  // The tables and parameters, then zeros from `room` on, for the lists and texts that a host gives.
  std::vector<int32_t> data;
  int room = 0;
  // Where each list of any length lies in the data, and its words. Equal lists must have one place.
  std::vector<std::pair<int, int>> lists;

  // For what all scenarios share: texts, players, outcomes, tables and events.
  const ir::Schema& schema() const { return scenarios[usual_scenario].engine->image().schema; }
  // "deck/fight.spar:14", or empty.
  std::string place_of(Span span) const;
  std::string file_of(Span span) const;
};

struct BundleRequest {
  std::string name;  // Empty for that of the folder.
  runtime::Allowance allowance;
  game::BackendChoice backend = game::BackendChoice::Vm;
  bool compact = false;  // As in lower::Plan.
};

// `game` came from `request`. Empty after an error, which goes in the game's diagnostics.
std::optional<Bundle> make_bundle(game::Game& game, const game::Request& request, const BundleRequest& asked);

// Of an entity's `id` or `traits`. A field of the game's own keeps its name.
std::string free_key(const ir::Reflection::Holder& holder, const std::string& name);

// {"name", "scenario", "players", "outcomes", "languages", "scenarios": {name: {"parameters", "policies", "rules",
// "most_options", "position_words"}}}
std::string about_json(const Bundle& bundle);

}  // namespace spar::ship
