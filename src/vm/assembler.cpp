#include "vm/assembler.h"

#include <algorithm>
#include <utility>

namespace spar::vm {

using ir::Expr;
using ir::Op;

namespace {

// Of left - right, for a comparison of the two.
ir::Range difference_when(Op comparison) {
  constexpr int64_t kFar = int64_t{1} << 62;
  switch (comparison) {
    case Op::Less: return {-kFar, -1};
    case Op::LessOrEqual: return {-kFar, 0};
    case Op::Greater: return {1, kFar};
    case Op::GreaterOrEqual: return {0, kFar};
    default: return {0, 0};
  }
}

bool is_scaled(const Expr& expr) { return expr.is(Op::Multiply) && expr[1].is_constant(); }

// Two parts that add up to `sum`, of which the first is scaled if either is.
std::pair<Expr, Expr> scaled_first(const Expr& sum) {
  if (!sum.is(Op::Add)) return {sum, 0};
  return is_scaled(sum[1]) ? std::pair(sum[1], sum[0]) : std::pair(sum[0], sum[1]);
}

}  // namespace

std::pair<Expr, int64_t> split_constant(const Expr& expr) {
  if (expr.is_constant()) return {0, expr->value};
  if (expr.is(Op::Add) && expr[1].is_constant()) return {expr[0], expr[1]->value};
  return {expr, 0};
}

Assembler::Assembler(const ir::Program& program, const ir::Function& function, std::optional<int64_t> arrays_at)
    : program_(program),
      arrays_at_(arrays_at),
      first_temporary_(kFirstRegister + std::max(static_cast<int>(function.registers.size()), function.results)),
      next_temporary_(first_temporary_),
      registers_(first_temporary_),
      targets_(function.labels) {
  for (const int words : function.arrays) array_starts_.push_back(std::exchange(array_words_, array_words_ + words));
}

void Assembler::emit_jump(Instruction instruction, int label) {
  // A count that goes up just before its test, with no label between the two.
  if (instruction.code == Code::Branch && last_target_ < std::ssize(code_) && instruction.b != kZero) {
    const Instruction& last = code_.back();
    if (last.code == Code::Sum && last.a == instruction.b && last.b == last.a && last.n == 1 &&
        instruction.c != last.a) {
      instruction.code = Code::Step;
      code_.pop_back();
    }
  }
  instruction.jump = label;
  jumps_.push_back(static_cast<int>(code_.size()));
  emit(instruction);
}

int Assembler::new_label() {
  targets_.push_back(-1);
  return static_cast<int>(targets_.size()) - 1;
}

std::vector<Instruction> Assembler::finish() {
  const auto always_jumps = [&](int at) { return code_[at].code == Code::Branch && code_[at].span == UINT64_MAX; };
  std::vector<int> landings;
  for (const int at : jumps_) {
    // A jump to a jump goes straight on. The count guards against an empty loop.
    int landing = targets_[code_[at].jump];
    for (int hops = 0; hops < 4 && always_jumps(landing); ++hops) landing = targets_[code_[landing].jump];
    landings.push_back(landing);
  }
  for (size_t i = 0; i < jumps_.size(); ++i) code_[jumps_[i]].jump = landings[i] - jumps_[i];
  return std::move(code_);
}

int Assembler::temporary() {
  registers_ = std::max(registers_, next_temporary_ + 1);
  return next_temporary_++;
}

int Assembler::in_register(const Expr& expr) {
  if (expr.is(Op::Register)) return kFirstRegister + static_cast<int>(expr->value);
  if (expr.is(0)) return kZero;
  const int result = temporary();
  compute(result, expr);
  return result;
}

// The word that it reads is at r[b] * n + r[c] + k.
Instruction Assembler::load(const Expr& address) {
  const bool is_in_frame = address->space == ir::Space::Frame;
  const int64_t start =
      is_in_frame ? arrays_at_.value_or(0) + array_starts_[address->array] : program_.start(address->space);
  Instruction parts{.code = Code::ScaledLoad, .k = static_cast<int32_t>(start + address->value), .n = 1};
  const Expr index = address[0] ? address[0] : Expr(0);
  if (is_in_frame && !arrays_at_) {
    parts.b = kArrays;
    parts.c = in_register(index);
  } else {
    const auto [first, second] = scaled_first(index);
    const bool scales = is_scaled(first);
    parts.b = in_register(scales ? first[0] : first);
    parts.c = in_register(second);
    if (scales) parts.n = first[1]->value;
  }
  if (parts.c == kZero && parts.n == 1) parts.code = Code::Load;
  return parts;
}

void Assembler::set_here(Instruction& instruction, const Expr& address) {
  const Instruction parts = load(address);
  instruction.k = parts.k;
  instruction.b = parts.code == Code::Load ? parts.b : temporary();
  if (parts.code != Code::Load)
    emit({.code = Code::Scale, .a = instruction.b, .b = parts.b, .c = parts.c, .n = parts.n});
}

void Assembler::set_operand_to_address(Instruction& instruction, const Expr& address) {
  Instruction parts;
  set_here(parts, address);
  instruction.c = parts.b;
  instruction.n = parts.k;
}

void Assembler::set_operand(Instruction& instruction, const Expr& value) {
  const auto [rest, constant] = split_constant(value);
  instruction.c = in_register(rest);
  instruction.n = constant;
}

void Assembler::set_signed_operand(Instruction& instruction, const Expr& value) {
  if (!value.is(Op::Subtract) || !value[0].is_constant()) {
    set_operand(instruction, value);
    return;
  }
  instruction.sign = -1;
  instruction.c = in_register(value[1]);
  instruction.n = value[0]->value;
}

// What lies outside a range is a range too, once numbers wrap round.
void Assembler::set_fits(Instruction& instruction, ir::Range range, bool inside) {
  const uint64_t span = static_cast<uint64_t>(range.high) - static_cast<uint64_t>(range.low);
  instruction.low = inside ? range.low : range.high + 1;
  instruction.span = inside ? span : ~span - 1;
}

Instruction Assembler::range_test(const Expr& value, ir::Range range, bool inside) {
  Instruction test{.code = value.is(Op::Load) ? Code::BranchOnWord : Code::Branch};
  if (value.is(Op::Load)) {
    set_here(test, value[0]);
  } else {
    test.b = in_register(value);
  }
  set_fits(test, range, inside);
  return test;
}

Instruction Assembler::comparison(const Expr& condition, bool holds, bool may_load) {
  const bool swapped = condition[1].is(Op::Load) && !condition[0].is(Op::Load);
  const Op op = swapped ? mirrored(condition->op) : condition->op;
  Expr left = condition[swapped ? 1 : 0];
  if (!may_load) left = ir::reg(in_register(left) - kFirstRegister, left->range);
  const auto [right, constant] = split_constant(condition[swapped ? 0 : 1]);
  const ir::Range range = difference_when(op);
  Instruction test = range_test(left, {range.low + constant, range.high + constant}, holds != (op == Op::NotEqual));
  test.c = in_register(right);
  return test;
}

void Assembler::jump_if(const Expr& condition, bool holds, int label) {
  if (condition.is(Op::And) || condition.is(Op::Or)) {
    const bool either_decides = condition.is(Op::Or) == holds;
    const int past = new_label();
    jump_if(condition[0], either_decides == holds, either_decides ? label : past);
    jump_if(condition[1], holds, label);
    place(past);
  } else if (condition.is(Op::Equal) && condition[1].is(0) && condition[0]->range.within(ir::kBool)) {
    jump_if(condition[0], !holds, label);
  } else {
    emit_jump(is_comparison(condition->op) ? comparison(condition, holds, true) : range_test(condition, {0, 0}, !holds),
              label);
  }
}

Instruction Assembler::arithmetic(const Expr& expr) {
  const auto [sum, constant] = split_constant(expr);
  const auto [first, second] = scaled_first(sum);
  if (is_scaled(first))
    return {.code = Code::Scale,
            .b = in_register(first[0]),
            .c = in_register(second),
            .n = first[1]->value,
            .low = constant};
  if (sum.is(Op::Subtract)) {
    const auto [left, ahead] = split_constant(sum[0]);
    return {.code = Code::Scale, .b = in_register(sum[1]), .c = in_register(left), .n = -1, .low = constant + ahead};
  }
  if (sum.is(Op::Add))
    return {.code = Code::Scale, .b = in_register(first), .c = in_register(second), .n = 1, .low = constant};
  if (!ir::is_binary(expr->op) || expr.is(Op::Add)) return {.code = Code::Sum, .b = in_register(sum), .n = constant};

  Instruction instruction{.code = binary_code(expr->op)};
  if (expr.is(Op::Min) || expr.is(Op::And)) instruction.code = Code::Least;
  if (expr.is(Op::Max) || expr.is(Op::Or)) instruction.code = Code::Most;
  if (expr.is(Op::Multiply)) instruction.code = Code::Times;
  if (expr.is(Op::DivideNatural)) instruction.code = Code::Over;
  instruction.b = in_register(expr[0]);
  set_operand(instruction, expr[1]);
  return instruction;
}

void Assembler::set_constant(int to, int64_t value) {
  Instruction* const last = last_target_ < std::ssize(code_) ? &code_.back() : nullptr;
  if (last != nullptr && last->code == Code::Constant && last->a == last->b && last->n == value) {
    last->b = to;
  } else {
    emit({.code = Code::Constant, .a = to, .b = to, .n = value});
  }
}

void Assembler::compute(int to, const Expr& expr) {
  if (expr.is_constant()) {
    set_constant(to, expr->value);
    return;
  }
  const int first_free = next_temporary_;
  const bool counts_down = expr.is(Op::Subtract) && expr[0].is_constant() && expr[1].is(Op::NarrowKey);
  Instruction instruction;
  if (expr.is(Op::Load)) {
    instruction = load(expr[0]);
  } else if (expr.is(Op::NarrowKey) || counts_down) {
    const Expr& key = counts_down ? expr[1] : expr;
    instruction = {.code = Code::NarrowKey,
                   .sign = counts_down ? int16_t{-1} : int16_t{1},
                   .c = in_register(key[1]),
                   .n = counts_down ? expr[0]->value : 0};
    set_here(instruction, key[0]);
  } else if (expr.is(Op::Select)) {
    const auto [no, constant] = split_constant(expr[2]);
    instruction = {.code = Code::Select, .b = in_register(expr[0]), .k = in_register(no), .low = constant};
    set_operand(instruction, expr[1]);
  } else if (is_comparison(expr->op)) {
    instruction = comparison(expr, true, false);
    instruction.code = Code::Test;
  } else {
    instruction = arithmetic(expr);
  }
  instruction.a = to;
  emit(instruction);
  next_temporary_ = first_free;
}

}  // namespace spar::vm
