// A game's parameters as JSON, in the form that --params reads.
#pragma once

#include <map>

#include "check/game.h"

namespace spar::report {

// The value of each that the scenario can read, by name.
std::map<std::string, std::string> parameters_json(const check::Game& rules);

}  // namespace spar::report
