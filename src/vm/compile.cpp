// From the IR's statements to bytecode.
#include <algorithm>
#include <ranges>
#include <span>

#include "ir/prelude/machine.h"
#include "vm/assembler.h"
#include "vm/vm.h"

namespace spar::vm {
namespace {

using ir::Do;
using ir::Expr;
using ir::Op;
using ir::Statement;
using Statements = std::span<const Statement>;

int result_of(const Statement& statement) { return kFirstRegister + statement.results[0]; }

// What `value` adds to the word at `address`, if it is that word and something more.
Expr change_to(const Expr& address, const Expr& value) {
  const auto is_word = [&](const Expr& part) { return part.is(Op::Load) && same(part[0], address); };
  if (value.is(Op::Add) && is_word(value[0])) return value[1];
  return value.is(Op::Subtract) && is_word(value[0]) ? -value[1] : Expr();
}

struct Compiled {
  std::vector<Instruction> code;
  int registers = 0;
  int array_words = 0;
};

class Compiler {
 public:
  // `window` is how many registers the function turns out to use, past which it puts those of its calls.
  Compiler(const ir::Program& program, const ir::Function& function, std::optional<int64_t> arrays_at, int window)
      : function_(function), window_(window), out_(program, function, arrays_at) {}

  Compiled run() {
    statements(function_.body);
    out_.emit({.code = Code::Return});
    // Unlikely code goes last, and may set aside more of its own.
    for (size_t i = 0; i < set_aside_.size(); ++i) write_aside(set_aside_[i]);  // NOLINT(*-loop-convert)
    return {out_.finish(), out_.registers(), out_.array_words()};
  }

 private:
  struct Aside {
    const Statement* statement;
    int start;
    int back;
  };

  int set_aside(const Statement& statement, int back = -1) {
    set_aside_.push_back({&statement, out_.new_label(), back});
    return set_aside_.back().start;
  }

  void write_aside(Aside aside) {
    out_.place(aside.start);
    out_.free_temporaries();
    if (aside.statement->kind == Do::Check) {
      report(aside.statement->number, std::span(aside.statement->args).subspan(1));
      out_.emit({.code = Code::Halt});
    } else {
      statements(aside.statement->body);
      out_.jump(aside.back);
    }
  }

  // Gives the first of the consecutive registers that hold them.
  int gather(std::span<const Expr> values) {
    int first = 0;
    for (const Expr& value : values) {
      const int to = out_.temporary();
      if (first == 0) first = to;
      out_.compute(to, value);
    }
    return first;
  }

  void move(int to, int from) { out_.emit({.code = Code::Sum, .a = to, .b = from}); }
  void report(int site, std::span<const Expr> values) {
    out_.emit({.code = Code::Report, .a = site, .b = gather(values)});
  }

  void check(const Statement& statement) {
    const Expr& value = statement.args[0];
    if (value->range.within(ir::kBool) && statement.range == ir::Range{1, 1}) {
      out_.jump_if(value, false, set_aside(statement));
    } else {
      out_.emit_jump(out_.range_test(value, statement.range, false), set_aside(statement));
    }
  }

  void branch(const Statement& statement) {
    const Expr& condition = statement.args[0];
    const int end = out_.new_label();
    if (statement.is_exit()) {
      out_.jump_if(condition, true, statement.body[0].number);
    } else if (statement.hint == ir::Hint::Unlikely) {
      out_.jump_if(condition, true, set_aside(statement, end));
      statements(statement.otherwise);
    } else {
      const int otherwise = out_.new_label();
      out_.jump_if(condition, false, otherwise);
      statements(statement.body);
      if (!statement.otherwise.empty() && (statement.body.empty() || !statement.body.back().leaves())) out_.jump(end);
      out_.place(otherwise);
      statements(statement.otherwise);
    }
    out_.place(end);
  }

  // A test at the top is repeated at the bottom, which saves a jump on each pass.
  void loop(const Statement& statement) {
    const Statements body = statement.body;
    const bool tested = !body.empty() && body[0].is_exit() && body[0].body[0].number == statement.number;
    const int top = out_.new_label();
    statements(body.first(tested ? 1 : 0));
    out_.place(top);
    statements(body.subspan(tested ? 1 : 0));
    out_.free_temporaries();
    tested ? out_.jump_if(body[0].args[0], false, top) : out_.jump(top);
    out_.place(statement.number);
  }

  Instruction update(const Expr& address, const Expr& change, int result) {
    Instruction instruction{.code = Code::Update, .a = result};
    out_.set_here(instruction, address);
    out_.set_signed_operand(instruction, change);
    return instruction;
  }

  // `x += y` comes as a sum, its check and a store. Gives whether the statements start with those.
  bool checked_update(Statements list) {
    if (list.size() < 3 || list[0].kind != Do::Assign || list[1].kind != Do::Check || list[2].kind != Do::Store)
      return false;
    const Expr sum = ir::reg(list[0].results[0], {});
    const Expr change = change_to(list[2].args[0], list[0].args[0]);
    if (!change || !same(list[1].args[0], sum) || !same(list[2].args[1], sum) ||
        reads(list[2].args[0], list[0].results[0]))
      return false;
    Instruction instruction = update(list[2].args[0], change, result_of(list[0]));
    Assembler::set_fits(instruction, list[1].range, true);
    out_.emit_jump(instruction, set_aside(list[1]));
    return true;
  }

  void tally(const Expr& index, const Expr& amount) {
    const auto [rest, constant] = split_constant(index);
    const bool doubled = rest.is(Op::Multiply) && rest[1].is(2);
    Instruction instruction{.code = Code::Tally,
                            .sign = doubled ? int16_t{2} : int16_t{1},
                            .b = out_.in_register(doubled ? rest[0] : rest),
                            .k = static_cast<int32_t>(constant)};
    out_.set_operand(instruction, amount);
    out_.emit(instruction);
  }

  void call(const Statement& statement) {
    for (int to = window_ + kFirstRegister; const Expr& argument : statement.args) out_.compute(to++, argument);
    out_.emit({.code = Code::Call, .b = window_, .k = out_.array_words(), .jump = statement.number});
    for (int from = window_ + kFirstRegister; const int result : statement.results)
      move(kFirstRegister + result, from++);
  }

  void give_back(const ir::Exprs& results) {
    if (results.size() == 1) out_.compute(kFirstRegister, results[0]);
    const int first = results.size() > 1 ? gather(results) : 0;
    for (int i = 0; first > 0 && i < std::ssize(results); ++i) move(kFirstRegister + i, first + i);
    out_.emit({.code = Code::Return});
  }

  // The statements that work on memory, at the address that is their first argument.
  void on_memory(const Statement& statement) {
    const ir::Exprs& args = statement.args;
    if (const Expr change = statement.kind == Do::Store ? change_to(args[0], args[1]) : Expr()) {
      out_.emit(update(args[0], change, out_.temporary()));
      return;
    }
    const bool wide = statement.number != 0;
    Instruction instruction{.a = statement.results.empty() ? statement.number : result_of(statement)};
    out_.set_here(instruction, args[0]);
    switch (statement.kind) {
      case Do::Zero: instruction.code = Code::Zero; break;
      case Do::Store:
      case Do::Below:
        instruction.code = statement.kind == Do::Store ? Code::Store : Code::Below;
        out_.set_operand(instruction, args[1]);
        break;
      case Do::Copy:
      case Do::BagMove:
        instruction.code = statement.kind == Do::Copy ? Code::Copy : Code::BagMove;
        out_.set_operand_to_address(instruction, args[1]);
        break;
      case Do::BagAdd:
        instruction.code = wide ? Code::WideAdd : Code::BagAdd;
        out_.set_signed_operand(instruction, args[1]);
        break;
      case Do::BagRemove:
        instruction.code = wide ? Code::WideRemove : Code::BagRemove;
        out_.set_signed_operand(instruction, args[1]);
        break;
      default:
        instruction.code = Code::Chance;
        instruction.low = out_.in_register(args[1]);
        out_.set_operand(instruction, args[2]);
    }
    out_.emit(instruction);
  }

  void statement(const Statement& statement) {
    const ir::Exprs& args = statement.args;
    switch (statement.kind) {
      case Do::Assign: out_.compute(result_of(statement), args[0]); break;
      case Do::Forget: break;
      case Do::Tally: tally(args[0], args[1]); break;
      case Do::Check: check(statement); break;
      case Do::Report: report(statement.number, args); break;
      case Do::Halt: out_.emit({.code = Code::Halt}); break;
      case Do::If: branch(statement); break;
      case Do::Loop: loop(statement); break;
      case Do::Break: out_.jump(statement.number); break;
      case Do::Call: call(statement); break;
      case Do::Return: give_back(args); break;
      case Do::Block:
        statements(statement.body);
        out_.place(statement.number);
        break;
      default: on_memory(statement);
    }
  }

  void statements(Statements list) {
    while (!list.empty()) {
      out_.free_temporaries();
      const bool fused = checked_update(list);
      if (!fused) statement(list[0]);
      list = list.subspan(fused ? 3 : 1);
    }
  }

  const ir::Function& function_;
  int window_;
  Assembler out_;
  std::vector<Aside> set_aside_;
};

// Where each function's arrays start: past those of all its callers. With recursion they have no one place.
std::vector<std::optional<int64_t>> place_arrays(const ir::Program& program, int64_t start) {
  const Graph graph = call_graph(program);
  const std::vector<Component> callees_first = components(graph);
  if (std::ranges::any_of(callees_first, &Component::cyclic)) return std::vector<std::optional<int64_t>>(graph.size());
  std::vector<int64_t> starts(graph.size(), start);
  for (const Component& component : std::views::reverse(callees_first)) {
    const int caller = component.nodes[0];
    const int64_t end = starts[caller] + program.functions[caller].array_words();
    for (const int callee : graph[caller]) starts[callee] = std::max(starts[callee], end);
  }
  return {starts.begin(), starts.end()};
}

class Vm final : public runtime::Backend {
 public:
  explicit Vm(runtime::Image& image) : arrays_start_(image.program.start(ir::Space::Data) + std::ssize(image.data)) {
    const ir::Program& program = image.program;
    for (const int entry : program.entries)
      code_.insert(code_.end(), {{.code = Code::Call, .b = kFirstRegister, .jump = entry}, {.code = Code::Halt}});
    std::vector<Compiled> functions;
    std::vector<int> starts;
    const std::vector<std::optional<int64_t>> arrays = place_arrays(program, arrays_start_);
    for (const ir::Function& function : program.functions) {
      const auto compiled = [&](int window) {
        return Compiler(program, function, arrays[functions.size()], window).run();
      };
      functions.push_back(compiled(compiled(0).registers));
      starts.push_back(static_cast<int>(code_.size()));
      code_.insert(code_.end(), functions.back().code.begin(), functions.back().code.end());
    }
    for (int at = 0; at < std::ssize(code_); ++at) {
      if (code_[at].code == Code::Call) code_[at].jump = starts[code_[at].jump] - at;
    }
    link(code_);
    image.spare_words = deepest_stack(program, [&](int index) { return int64_t{functions[index].array_words}; });
    image.registers =
        kFirstRegister + deepest_stack(program, [&](int index) { return int64_t{functions[index].registers}; });
  }

  std::string_view name() const override { return "vm"; }

  void call(int entry, SparMachine& machine, int64_t* registers) const override {
    registers[kArrays] = arrays_start_;
    const Instruction& start = code_[2 * static_cast<size_t>(entry)];
    start.handler(&start, registers, machine.memory, &machine);
  }

 private:
  std::vector<Instruction> code_;
  int64_t arrays_start_;
};

}  // namespace

std::unique_ptr<runtime::Backend> compile(runtime::Image& image) { return std::make_unique<Vm>(image); }

}  // namespace spar::vm
