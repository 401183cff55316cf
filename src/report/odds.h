// The distribution of an expression, for a person and for a program.
#pragma once

#include "base/style.h"
#include "solve/odds.h"

namespace spar::report {

std::string odds_text(const std::string& expression, const solve::Odds& odds, Style style);
std::string odds_json(const std::string& expression, const solve::Odds& odds, const ir::Schema& schema);

// "1/6 (16.67%)", less a fraction that is too long to read.
std::string chance_text(const solve::Exact& chance);

}  // namespace spar::report
