// A workspace as JSON. docs/routes.md describes the fields.
#pragma once

#include "serve/cells.h"
#include "serve/parameters.h"

namespace spar::serve {

report::Json files_json(const Workspace& workspace);
report::Json tables_json(const Workspace& workspace);
// With `edition`, a problem in a table has its row and column too. It must own the sources.
report::Json problems_json(const std::vector<Diagnostic>& diagnostics, const Sources& sources, const Disk& disk,
                           const Edition* edition = nullptr);
report::Json table_json(const Workspace& workspace, const std::string& name, const CellChoices& choices);

}  // namespace spar::serve
