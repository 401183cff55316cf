// What a back end provides, and the compiled game that it runs.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/program.h"
#include "ir/schema.h"

struct SparMachine;

namespace spar::runtime {

struct Image {
  ir::Program program;
  ir::Schema schema;
  std::vector<int32_t> data;
  // What the hungriest back end needs of a run: words after the data, and registers.
  int64_t spare_words = 0;
  int64_t registers = 0;
};

// Holds no state of a game, so one serves any number of runs and threads, and a run can change to another.
class Backend {
 public:
  virtual ~Backend() = default;
  virtual std::string_view name() const = 0;
  // The machine's data follows its memory directly, and the spare words follow the data.
  virtual void call(int entry, SparMachine& machine, int64_t* registers) const = 0;
};

}  // namespace spar::runtime
