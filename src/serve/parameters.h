// What the controls for parameters can offer, and the edit that a slider makes.
#pragma once

#include "report/json_parts.h"
#include "serve/workspace.h"

namespace spar::serve {

// Those that the scenario reads and that are numbers, flags or names, and such fields of its records. `saved` has their
// values without the drafts.
report::Json parameter_list(const game::Game& edited, const game::Game& saved, const std::string& scenario);

// Writes a number in the draft of the file that gives the parameter its value.
void edit_parameter(Workspace& workspace, const std::string& scenario, const std::string& path,
                    const std::string& value, const std::string& gesture);

}  // namespace spar::serve
