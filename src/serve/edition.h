// A game as some files' bytes make it, with its tables as grids. It never changes.
#pragma once

#include "game/game.h"
#include "serve/sheet.h"

namespace spar::serve {

struct Edition {
  game::Game game;
  std::vector<Sheet> sheets;
  // Rules that cannot be parsed name no tables. The sheets are then read by the last that could, and point into this.
  std::shared_ptr<const Edition> stand_in;

  const Edition& with_tables() const { return stand_in ? *stand_in : *this; }
  // Null if there is none.
  const Sheet* sheet(const std::string& name) const;
};
using EditionRef = std::shared_ptr<const Edition>;

// `bytes` stand in for the files on disk. `earlier` may be null.
EditionRef load_edition(const std::string& folder, const tables::Drafts& bytes, const Edition* earlier);

}  // namespace spar::serve
