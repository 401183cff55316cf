// What the grid can offer in a cell, beyond its text.
#pragma once

#include "report/json_parts.h"
#include "serve/edition.h"

namespace spar::serve {

// The names that a value of `type` can be. None if they are too many to list.
Names choices_for(const check::Game& rules, check::TypeRef type);

// What a cell may name, by table and by folded header. A long list is left out.
using CellChoices = std::map<std::string, std::map<std::string, Names>>;
CellChoices cell_choices(const check::Game& rules);

// The `path` and the `value` of a cell that holds a number.
report::Json number_in_cell(const Edition& edition, const std::string& table, size_t row, const std::string& column);

}  // namespace spar::serve
