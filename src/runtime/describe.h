// Turns a program's numbers back into words.
#pragma once

#include "ir/schema.h"

namespace spar::runtime {

class Describer {
 public:
  // `position` is for naming entities. Each template takes the next of `values`.
  // With a `language`, names are as people see them.
  Describer(const ir::Schema& schema, const int32_t* position, const int64_t* values, int language = -1)
      : schema_(schema), position_(position), next_(values), language_(language) {}

  std::string fill(const ir::Template& pieces);

 private:
  std::string value(int shape, const int64_t* words) const;
  std::string record(const ir::Shape& form, const int64_t* words) const;
  std::string entity(const ir::Shape& shape, int64_t slot) const;
  std::string row_of(const ir::Shape& shape, int64_t slot) const;
  std::string name(const std::string& written) const;
  std::string member(const ir::Shape& shape, int64_t number) const;

  const ir::Schema& schema_;
  const int32_t* position_;
  const int64_t* next_;
  int language_;
};

}  // namespace spar::runtime
