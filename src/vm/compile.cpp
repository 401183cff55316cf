// From the IR to bytecode.
#include <algorithm>
#include <span>

#include "vm/bytecode.h"
#include "vm/vm.h"

namespace spar::vm {
namespace {

using ir::Do;
using ir::Expr;
using ir::Op;
using ir::Statement;
using ir::Statements;

bool fits_word(int64_t value) { return value >= INT32_MIN && value <= INT32_MAX; }

// Both tables list the operations in one order, with two instructions for each.
Code value_code(Op op, bool with_number) { return static_cast<Code>((2 * static_cast<int>(op)) + (with_number ? 1 : 0)); }

Code jump_code(Op op, bool with_number) {
  return static_cast<Code>(static_cast<int>(Code::JumpEqual) + static_cast<int>(value_code(op, with_number)) - static_cast<int>(Code::Equal));
}

struct Compiled {
  std::vector<Instruction> code;  // A Call's `a` is still the number of a function.
  int registers = 0;
  int array_words = 0;
};

class Compiler {
 public:
  // `window` is how many registers the function turns out to use, past which it puts those of its calls.
  Compiler(const ir::Program& program, const ir::Function& function, int window)
      : program_(program),
        function_(function),
        window_(window),
        first_temporary_(kFirstRegister + std::max(static_cast<int>(function.registers.size()), function.results)),
        targets_(function.labels) {
    for (const int words : function.arrays) array_starts_.push_back(std::exchange(out_.array_words, out_.array_words + words));
    out_.registers = first_temporary_;
  }

  Compiled run() {
    statements(function_.body);
    emit({Code::Return});
    // Unlikely code goes last, and may set aside more of its own.
    for (size_t i = 0; i < set_aside_.size(); ++i) write_aside(set_aside_[i]);  // NOLINT(*-loop-convert)
    for (const int at : jumps_) out_.code[at].a = targets_[out_.code[at].a] - at;
    return std::move(out_);
  }

 private:
  struct Aside {
    const Statement* statement;
    int start;
    int back;
  };

  // r[index] + r[frame] + offset
  struct Address {
    int index = kZero;
    int frame = kZero;
    int64_t offset = 0;

    bool is_fixed() const { return index == kZero && frame == kZero; }
  };

  void emit(Instruction instruction) { out_.code.push_back(instruction); }
  void emit_jump(Instruction jump) {
    jumps_.push_back(static_cast<int>(out_.code.size()));
    emit(jump);
  }
  int new_label() {
    targets_.push_back(-1);
    return static_cast<int>(targets_.size()) - 1;
  }
  void place(int label) { targets_[label] = static_cast<int>(out_.code.size()); }
  int temporary() {
    out_.registers = std::max(out_.registers, next_temporary_ + 1);
    return next_temporary_++;
  }
  static int result_of(const Statement& statement) { return kFirstRegister + statement.results[0]; }

  int operand(const Expr& expr) {
    if (expr.is(Op::Register)) return kFirstRegister + static_cast<int>(expr->value);
    if (expr.is(0)) return kZero;
    const int result = temporary();
    compute(result, expr);
    return result;
  }

  Address address(const Expr& expr) {
    if (expr->space == ir::Space::Frame) return {expr[0] ? operand(expr[0]) : kZero, kArrays, array_starts_[expr->array] + expr->value};
    const int64_t offset = program_.start(expr->space) + expr->value;
    if (expr[0].is(Op::Add)) return {operand(expr[0][0]), operand(expr[0][1]), offset};
    return {expr[0] ? operand(expr[0]) : kZero, kZero, offset};
  }

  // With its two registers added into `index`.
  Address short_address(const Expr& expr) {
    const Address full = address(expr);
    if (full.index == kZero || full.frame == kZero) return {full.index + full.frame, kZero, full.offset};
    const int sum = temporary();
    emit({Code::Add, sum, full.index, full.frame});
    return {sum, kZero, full.offset};
  }

  int address_in_register(const Expr& expr) {
    const Address at = short_address(expr);
    const int result = temporary();
    emit({Code::AddNumber, result, at.index, 0, at.offset});
    return result;
  }

  // Writes `to` last, so that the expression may read it.
  void compute(int to, const Expr& expr) {
    const int first_free = next_temporary_;
    if (expr.is_constant()) {
      emit({Code::Constant, to, 0, 0, expr->value});
    } else if (expr.is(Op::Register)) {
      emit({Code::Move, to, operand(expr)});
    } else if (expr.is(Op::Load)) {
      const Address at = address(expr[0]);
      emit({at.is_fixed() ? Code::LoadAt : Code::Load, to, at.index, at.frame, at.offset});
    } else if (expr.is(Op::NarrowKey)) {
      const Address bag = short_address(expr[0]);
      emit({Code::NarrowKey, to, bag.index, operand(expr[1]), bag.offset});
    } else if (expr.is(Op::Select)) {
      emit({Code::Select, to, operand(expr[0]), operand(expr[1]), operand(expr[2])});
    } else if (expr[1].is_constant()) {
      emit({value_code(expr->op, true), to, operand(expr[0]), 0, expr[1]->value});
    } else if (expr.is(Op::Subtract) && expr[0].is_constant()) {
      emit({Code::SubtractFrom, to, operand(expr[1]), 0, expr[0]->value});
    } else {
      emit({value_code(expr->op, false), to, operand(expr[0]), operand(expr[1])});
    }
    next_temporary_ = first_free;
  }

  void jump_if(const Expr& condition, bool holds, int label) {
    if (condition.is(Op::And) || condition.is(Op::Or)) {
      const bool either_decides = condition.is(Op::Or) == holds;
      const int past = new_label();
      jump_if(condition[0], either_decides == holds, either_decides ? label : past);
      jump_if(condition[1], holds, label);
      place(past);
    } else if (condition.is(Op::Equal) && condition[1].is(0) && condition[0]->range.within(ir::kBool)) {
      jump_if(condition[0], !holds, label);
    } else if (!is_comparison(condition->op)) {
      emit_jump({holds ? Code::JumpNotEqualNumber : Code::JumpEqualNumber, label, operand(condition)});
    } else {
      const bool with_number = condition[1].is_constant();
      emit_jump({jump_code(holds ? condition->op : opposite(condition->op), with_number), label, operand(condition[0]),
                 with_number ? kZero : operand(condition[1]), condition[1]->value});
    }
  }

  int set_aside(const Statement& statement, int back) {
    set_aside_.push_back({&statement, new_label(), back});
    return set_aside_.back().start;
  }

  void write_aside(Aside aside) {
    place(aside.start);
    next_temporary_ = first_temporary_;
    if (aside.statement->kind == Do::Check) {
      report(aside.statement->number, std::span(aside.statement->args).subspan(1));
      emit({Code::Halt});
    } else {
      statements(aside.statement->body);
      emit_jump({Code::Jump, aside.back});
    }
  }

  // Gives the first of the consecutive registers that hold them.
  int gather(std::span<const Expr> values) {
    const int first = next_temporary_;
    for (const Expr& value : values) compute(temporary(), value);
    return first;
  }

  void report(int site, std::span<const Expr> values) { emit({Code::Report, site, gather(values)}); }

  void check(const Statement& statement) {
    const int failure = set_aside(statement, -1);
    const Expr& value = statement.args[0];
    const ir::Range range = statement.range;
    if (value->range.within(ir::kBool) || !fits_word(range.low)) {
      jump_if(within(value, range), false, failure);
    } else {
      emit_jump({Code::JumpOutside, failure, operand(value), static_cast<int32_t>(range.low), range.high - range.low});
    }
  }

  static bool is_exit(const Statement& statement) {
    return statement.kind == Do::If && statement.otherwise.empty() && statement.body.size() == 1 && statement.body[0].kind == Do::Break;
  }

  void branch(const Statement& statement) {
    const Expr& condition = statement.args[0];
    const int end = new_label();
    if (is_exit(statement)) {
      jump_if(condition, true, statement.body[0].number);
    } else if (statement.hint == ir::Hint::Unlikely) {
      jump_if(condition, true, set_aside(statement, end));
      statements(statement.otherwise);
    } else {
      const int otherwise = new_label();
      jump_if(condition, false, otherwise);
      statements(statement.body);
      if (!statement.otherwise.empty() && (statement.body.empty() || !statement.body.back().leaves())) emit_jump({Code::Jump, end});
      place(otherwise);
      statements(statement.otherwise);
    }
    place(end);
  }

  // A test at the top is repeated at the bottom, which saves a jump on each pass.
  void loop(const Statement& statement) {
    const std::span<const Statement> body = statement.body;
    const bool tested = !body.empty() && is_exit(body[0]) && body[0].body[0].number == statement.number;
    const int top = new_label();
    statements(body.first(tested ? 1 : 0));
    place(top);
    statements(body.subspan(tested ? 1 : 0));
    next_temporary_ = first_temporary_;
    tested ? jump_if(body[0].args[0], false, top) : emit_jump({Code::Jump, top});
    place(statement.number);
  }

  void store(const Expr& to, const Expr& value) {
    const Address at = address(to);
    if (value.is_constant()) {
      emit({Code::StoreNumber, static_cast<int32_t>(value->value), at.index, at.frame, at.offset});
    } else {
      emit({at.is_fixed() ? Code::StoreAt : Code::Store, operand(value), at.index, at.frame, at.offset});
    }
  }

  void tally(const Expr& index, const Expr& amount) {
    const bool shifted = index.is(Op::Add) && index[1].is_constant();
    const Expr base = shifted ? index[1] : (index.is_constant() ? index : Expr(0));
    const int32_t fixed = amount.is_constant() ? static_cast<int32_t>(amount->value) : 0;
    emit({Code::Tally, fixed, operand(index - base), amount.is_constant() ? kZero : operand(amount), base->value});
  }

  void call(const Statement& statement) {
    for (int to = window_ + kFirstRegister; const Expr& argument : statement.args) compute(to++, argument);
    emit({Code::Call, statement.number, window_, out_.array_words});
    for (int from = window_ + kFirstRegister; const int result : statement.results) emit({Code::Move, kFirstRegister + result, from++});
  }

  void give_back(const ir::Exprs& results) {
    if (results.size() == 1) compute(kFirstRegister, results[0]);
    const int first = results.size() > 1 ? gather(results) : 0;
    for (int i = 0; first > 0 && i < std::ssize(results); ++i) emit({Code::Move, kFirstRegister + i, first + i});
    emit({Code::Return});
  }

  // The statements that work on a stretch of memory, which is their first argument.
  void on_memory(const Statement& statement) {
    const ir::Exprs& args = statement.args;
    const Address at = short_address(args[0]);
    const auto put = [&](Code code, int a, int c) { emit({code, a, at.index, c, at.offset}); };
    switch (statement.kind) {
      case Do::Zero: put(Code::Zero, statement.number, 0); break;
      case Do::Copy: put(Code::Copy, statement.number, address_in_register(args[1])); break;
      case Do::Below: put(Code::Below, result_of(statement), operand(args[1])); break;
      case Do::BagAdd: put(Code::BagAdd, statement.number, operand(args[1])); break;
      case Do::BagRemove: put(statement.number != 0 ? Code::WideRemove : Code::BagRemove, result_of(statement), operand(args[1])); break;
      case Do::BagMove: put(Code::BagMove, statement.number, address_in_register(args[1])); break;
      default: emit({Code::Chance, result_of(statement), operand(args[1]), operand(args[2]), at.offset});
    }
  }

  void statements(std::span<const Statement> list) {
    for (const Statement& statement : list) {
      next_temporary_ = first_temporary_;
      const ir::Exprs& args = statement.args;
      switch (statement.kind) {
        case Do::Assign: compute(result_of(statement), args[0]); break;
        case Do::Store: store(args[0], args[1]); break;
        case Do::Forget: break;
        case Do::Tally: tally(args[0], args[1]); break;
        case Do::Check: check(statement); break;
        case Do::Report: report(statement.number, args); break;
        case Do::Halt: emit({Code::Halt}); break;
        case Do::If: branch(statement); break;
        case Do::Loop: loop(statement); break;
        case Do::Break: emit_jump({Code::Jump, statement.number}); break;
        case Do::Call: call(statement); break;
        case Do::Return: give_back(args); break;
        case Do::Block:
          statements(statement.body);
          place(statement.number);
          break;
        default: on_memory(statement);
      }
    }
  }

  const ir::Program& program_;
  const ir::Function& function_;
  int window_;
  int first_temporary_;
  int next_temporary_ = 0;
  std::vector<int> array_starts_;
  std::vector<int> targets_;  // By label.
  std::vector<int> jumps_;
  std::vector<Aside> set_aside_;
  Compiled out_;
};

class Vm final : public runtime::Backend {
 public:
  explicit Vm(runtime::Image& image) : arrays_start_(image.program.start(ir::Space::Data) + std::ssize(image.data)) {
    const ir::Program& program = image.program;
    for (const int entry : program.entries) code_.insert(code_.end(), {{Code::Call, entry, kFirstRegister}, {Code::Halt}});
    std::vector<Compiled> functions;
    std::vector<int> starts;
    for (const ir::Function& function : program.functions) {
      functions.push_back(Compiler(program, function, Compiler(program, function, 0).run().registers).run());
      starts.push_back(static_cast<int>(code_.size()));
      code_.insert(code_.end(), functions.back().code.begin(), functions.back().code.end());
    }
    for (int at = 0; at < std::ssize(code_); ++at) {
      if (code_[at].code == Code::Call) code_[at].a = starts[code_[at].a] - at;
    }
    image.spare_words = deepest_stack(program, [&](int index) { return int64_t{functions[index].array_words}; });
    image.registers = kFirstRegister + deepest_stack(program, [&](int index) { return int64_t{functions[index].registers}; });
  }

  std::string_view name() const override { return "vm"; }

  void call(int entry, SparMachine& machine, int64_t* registers) const override {
    registers[kArrays] = arrays_start_;
    interpret(code_.data(), 2 * entry, machine, registers);
  }

 private:
  std::vector<Instruction> code_;
  int64_t arrays_start_;
};

}  // namespace

std::unique_ptr<runtime::Backend> compile(runtime::Image& image) { return std::make_unique<Vm>(image); }

}  // namespace spar::vm
