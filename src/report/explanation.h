// Why a number is what it is, as a tree for a designer to read.
#pragma once

#include "report/causes.h"

namespace spar::report {

struct Step {
  std::string_view kind;  // "input", "roll", "formula", "rounding", "call", "number", "modifier" or "condition"
  std::string name;
  std::string working;  // The rules' own formula, with the values put in.
  std::string value;
  std::string note;
  Span span;
  std::vector<Step> parts;
};

// With `arguments`, a call also shows how each of those came about.
Step explain(const Cause& cause, const Sources& sources, bool arguments);
std::string explanation_text(const Step& step, const Sources& sources, Style style);

}  // namespace spar::report
