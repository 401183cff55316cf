// Text in aligned columns, in any script.
#pragma once

#include "base/style.h"
#include "base/words.h"

namespace spar::report {

class Columns {
 public:
  // `alignments` has an `l` or an `r` for each column. The last letter serves for any further ones.
  Columns(Names header, std::string alignments) : rows_{std::move(header)}, alignments_(std::move(alignments)) {}

  void add(Names row) { rows_.push_back(std::move(row)); }
  // Nothing, if there is only the header.
  std::string render(Style style) const;

 private:
  std::vector<Names> rows_;
  std::string alignments_;
};

// For a cell: a share, from 0 to 1, of so many characters.
std::string bar_of(double share, int width);

}  // namespace spar::report
