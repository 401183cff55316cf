// Numbers the different ways in which working out an expression can finish.
#pragma once

#include <deque>
#include <map>

#include "runtime/run.h"

namespace spar::solve {

struct Result {
  enum class Kind : uint8_t { Value, Ended, Fault };
  Kind kind = Kind::Value;
  // A value's, with no zeros at the end; or an outcome; or the place of a fault.
  std::vector<int64_t> words;
  // A fault's code. Of a value that holds an entity, what it was called at the time, which tells apart two in one slot.
  std::string name;

  auto operator<=>(const Result&) const = default;
};

class Results {
 public:
  explicit Results(const ir::Schema& schema);

  // Of a run that is over or has faulted. Equal values get one number, from 0 up.
  uint32_t number_of(const runtime::Run& run);

  uint32_t size() const { return all_.size(); }
  int64_t bytes() const { return bytes_; }
  const Result& operator[](uint32_t number) const { return *all_[number]; }
  // The first found of each kind at each place, by number.
  const std::map<uint32_t, Diagnostic>& faults() const { return faults_; }

  const ir::Schema& schema() const { return schema_; }
  bool is_numeric() const;
  bool is_bool() const { return shape_.kind == ir::Shape::Kind::Bool; }
  // These take values. The first needs a number or a bool.
  Fraction number(const Result& value) const;
  std::string text(const Result& value) const;
  bool is_less(const Result& a, const Result& b) const;

 private:
  std::string describe(std::vector<int64_t> words, const int32_t* position) const;

  const ir::Schema& schema_;
  const ir::Shape& shape_;
  bool holds_entity_;
  std::map<Result, uint32_t> numbers_;
  std::deque<const Result*> all_;
  std::map<uint32_t, Diagnostic> faults_;
  int64_t bytes_ = 0;
};

// Whether the fault is one that anything endless must come to in time, since the machine is finite.
bool is_out_of_room(const Diagnostic& fault);

}  // namespace spar::solve
