// What reading tables works out once, and not for every row.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "base/source.h"
#include "check/type.h"
#include "tables/spelling.h"

namespace spar::check {

// The field that a header or a key stands for.
struct Match {
  int field = -1;
  int number = -1;  // Among a list's numbered columns.
  bool is_id = false;
};

struct Lookups {
  static constexpr int kSeveral = -1;

  struct Headers {
    std::unordered_map<std::string, Match> known;
    std::unordered_map<std::string, int> alike;  // Fields by their folded names.
  };
  std::map<TypeRef, Headers> headers;
  std::map<TypeRef, std::unordered_map<std::string, int>> members;  // By their loose spellings.
  // A header is at fault for all its rows, and is reported once. Each has the suggestion that was made.
  std::map<std::pair<Span, std::string>, std::string> told;

  struct Flags {
    tables::Flags seen;
    Span first_cross;
  };
  Flags flags;  // Those with no declared mark, in the column that is being read.
};

}  // namespace spar::check
