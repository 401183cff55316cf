// Spells names and texts in C#.
#pragma once

#include <map>

#include "base/words.h"

namespace spar::ship {

// No character of `text` can end the literal, or its line.
std::string csharp_literal(std::string_view text);

// The identifiers of one scope. None is a member of `object`, or a name that the written code needs to see.
class CsharpScope {
 public:
  explicit CsharpScope(const Names& taken = {});

  // In PascalCase. The second of one spelling gets `_` after it, and the third `_2`.
  std::string claim(std::string_view name, std::string_view suffix = {});

 private:
  std::map<std::string, int> uses_;
};

}  // namespace spar::ship
