// Finds the first syntax error in JSON. simdjson validates only what it is asked for, and cannot always say where.
#pragma once

#include "base/diagnostic.h"

namespace spar::tables {

// Also holds the file to the nesting limit.
bool check_json_syntax(const Sources& sources, int file, Diagnostics& diagnostics);

}  // namespace spar::tables
