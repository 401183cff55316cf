// Writes the bytecode for the expressions of one function, and keeps its labels and temporary registers.
#pragma once

#include <optional>
#include <vector>

#include "ir/program.h"
#include "vm/bytecode.h"

namespace spar::vm {

class Assembler {
 public:
  // `arrays_at` is where its arrays start in memory, if that is the same on every call.
  Assembler(const ir::Program& program, const ir::Function& function, std::optional<int64_t> arrays_at);

  void emit(const Instruction& instruction) { code_.push_back(instruction); }
  void emit_jump(Instruction instruction, int label);
  void jump(int label) { emit_jump({.code = Code::Branch}, label); }
  void jump_if(const ir::Expr& condition, bool holds, int label);
  // The function's own labels keep their numbers.
  int new_label();
  void place(int label) { targets_[label] = last_target_ = static_cast<int>(code_.size()); }

  // Writes `to` last, so that the expression may read it.
  void compute(int to, const ir::Expr& expr);
  int in_register(const ir::Expr& expr);
  int temporary();
  void free_temporaries() { next_temporary_ = first_temporary_; }

  // Each of these fills in a part of an instruction, as bytecode.h names them.
  void set_here(Instruction& instruction, const ir::Expr& address);
  void set_operand(Instruction& instruction, const ir::Expr& value);
  void set_signed_operand(Instruction& instruction, const ir::Expr& value);
  void set_operand_to_address(Instruction& instruction, const ir::Expr& address);
  static void set_fits(Instruction& instruction, ir::Range range, bool inside);
  // A Branch or a BranchOnWord on whether `value` is inside `range`.
  Instruction range_test(const ir::Expr& value, ir::Range range, bool inside);

  // A Call's `jump` is left as the number of its function.
  std::vector<Instruction> finish();
  int registers() const { return registers_; }
  int array_words() const { return array_words_; }

 private:
  Instruction comparison(const ir::Expr& condition, bool holds, bool may_load);
  Instruction arithmetic(const ir::Expr& expr);
  Instruction load(const ir::Expr& address);
  void set_constant(int to, int64_t value);

  const ir::Program& program_;
  std::optional<int64_t> arrays_at_;
  int first_temporary_;
  int next_temporary_;
  int registers_;
  int array_words_ = 0;
  int last_target_ = 0;
  std::vector<int> array_starts_;
  std::vector<int> targets_;  // By label.
  std::vector<int> jumps_;
  std::vector<Instruction> code_;
};

// `expr` as a rest and a constant that add up to it.
std::pair<ir::Expr, int64_t> split_constant(const ir::Expr& expr);

}  // namespace spar::vm
