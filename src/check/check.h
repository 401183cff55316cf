// Rules and tables in, a checked game out.
#pragma once

#include <memory>

#include "check/game.h"
#include "syntax/tree.h"
#include "tables/folder.h"

namespace spar::check {

struct Request {
  std::string scenario;  // Empty for the game's default.
  Names settings;        // PATH=VALUE
  std::string params;    // A JSON file, or empty.
  // An object that stands in for that file. Its errors are not wrong usage.
  const tables::Cell* recorded_params = nullptr;
  int balance = -1;  // A balance test, whose scenario and parameters come after all of the above.
  tables::TableWatcher table_watcher;
};

// The code of every diagnostic that blames the request and not the game.
inline constexpr std::string_view kUsageError = "usage";

// The parameter or table at which a path, or a setting PATH=VALUE, starts.
std::string root_of_path(std::string_view path);

// Null if there are errors.
std::unique_ptr<Game> check_game(const syntax::Rules& rules, const Request& request, tables::Folder& folder,
                                 Sources& sources, Diagnostics& diagnostics);

}  // namespace spar::check
