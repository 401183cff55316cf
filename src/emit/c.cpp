#include "emit/c.h"

#include <fmt/core.h>

#include <set>
#include <span>

#include "base/scoped.h"
#include "base/words.h"
#include "ir/passes.h"

namespace spar::emit {
namespace {

using ir::Do;
using ir::Expr;
using ir::Op;
using ir::Statement;

constexpr std::string_view kPrelude =
#include "prelude.inc"
    ;

constexpr size_t kMostPassed = 32;

std::string fill_operands(Op op, const std::string& lhs, const std::string& rhs) {
#define SPAR_TEXT(name, code) #code,
  constexpr std::array kTemplates{SPAR_BINARY(SPAR_TEXT)};
#undef SPAR_TEXT
  std::string text = kTemplates[static_cast<size_t>(op)];
  text.replace(text.find("rhs"), 3, rhs);
  return "(" + text.replace(text.find("lhs"), 3, lhs) + ")";
}

// Every function takes the machine and its memory, and returns whether it has halted.
std::string signature(const ir::Function& function, size_t index, const CStyle& style) {
  std::string text = fmt::format("{} int {}{}(SparMachine* m, int32_t* s, {} d", function.rare ? "SPAR_RARE" : "static",
                                 style.prefix, index, style.writes_data ? "int32_t*" : "const int32_t* restrict");
  for (int i = 0; i < function.parameters; ++i) text += fmt::format(", int64_t r{}", i);
  return text + (function.results > 0 ? ", int64_t* out)" : ")");
}

class FunctionWriter {
 public:
  FunctionWriter(const ir::Program& program, const CStyle& style, const std::vector<bool>& halting, std::string& out)
      : program_(program), style_(style), halting_(halting), out_(out) {}

  void write(const ir::Function& function, size_t index) {
    out_ += "\n" + signature(function, index, style_) + " {\n";
    for (size_t i = function.parameters; i < function.registers.size(); ++i) line(fmt::format("int64_t r{} = 0;", i));
    std::set<int> arrays;
    bool heeds_muting = false;
    visit(function.body, [&](const Statement& statement) {
      if (statement.kind == Do::Forget) arrays.insert(statement.args[0]->array);
      heeds_muting = heeds_muting || may_be_muted(statement);
    });
    if (heeds_muting) line("const int is_heard = !m->is_muted;");
    for (const int array : arrays) line(fmt::format("int32_t a{}[{}];", array, function.arrays[array]));
    statements(function.body);
    line("return 0;");
    out_ += "}\n";
  }

 private:
  void line(const std::string& text) { out_.append(2 * depth_, ' ').append(text).append("\n"); }

  std::string address(const Expr& at) const {
    std::string base = fmt::format("s + {}", at->space < ir::Space::Data ? program_.start(at->space) + at->value : 0);
    if (at->space == ir::Space::Data) base = fmt::format("d + {}", at->value);
    if (at->space == ir::Space::Frame) base = fmt::format("a{} + {}", at->array, at->value);
    return at[0] ? fmt::format("({} + {})", base, text(at[0])) : "(" + base + ")";
  }

  std::string text(const Expr& expr) const {
    switch (expr->op) {
      case Op::Constant: return fmt::format("{}LL", expr->value);
      case Op::Register: return fmt::format("r{}", expr->value);
      case Op::Address: return address(expr);
      case Op::Load: return "(int64_t)*" + address(expr[0]);
      case Op::NarrowKey: return fmt::format("spar_narrow_key({})", list(std::span(expr->operands).first(2)));
      case Op::Select: return fmt::format("spar_select({})", list(expr->operands));
      case Op::DivideNatural:
        // A processor divides short numbers sooner, and a constant divisor becomes one short multiplication.
        if (!style_.is_compact && hull(expr[0]->range, expr[1]->range).within({0, UINT32_MAX}))
          return fmt::format("(int64_t)((uint32_t){} / (uint32_t){})", text(expr[0]), text(expr[1]));
        [[fallthrough]];
      default: return binary(expr->op, text(expr[0]), text(expr[1]));
    }
  }

  std::string binary(Op op, const std::string& lhs, const std::string& rhs) const {
    if (style_.is_compact && (op == Op::Add || op == Op::Subtract || op == Op::Multiply))
      return "(int64_t)" + fill_operands(op, "(uint64_t)" + lhs, "(uint64_t)" + rhs);
    return (is_comparison(op) ? "(int64_t)" : "") + fill_operands(op, lhs, rhs);
  }

  std::string list(std::span<const Expr> exprs) const {
    Names parts;
    for (const Expr& expr : exprs) parts.push_back(text(expr));
    return join(parts, ", ");
  }

  void nested(const std::string& opening, const ir::Statements& body) {
    line(opening);
    const Scoped deeper(depth_, depth_ + 1);
    statements(body);
  }

  void check(const Statement& statement) {
    const ir::Exprs& args = statement.args;
    const ir::Range range = statement.range;
    std::string fails = fmt::format("(uint64_t)({} - {}LL) > {}ULL", text(args[0]), range.low, range.high - range.low);
    if (range == ir::kWord) fails = fmt::format("{0} != (int32_t){0}", text(args[0]));
    if (args[0]->range.low >= range.low) fails = text(args[0] > range.high);
    if (args[0]->range.high <= range.high) fails = text(args[0] < range.low);
    if (style_.is_compact && args.size() == 1) {
      line(fmt::format("if (SPAR_UNLIKELY({})) return spar_bare_fault(m, {});", fails, statement.number));
      return;
    }
    line(fmt::format("if (SPAR_UNLIKELY({})) return spar_fault(m, {}, {}, {});", fails, statement.number,
                     args.size() > 1 ? text(args[1]) : "0", args.size() > 2 ? text(args[2]) : "0"));
  }

  void call(const Statement& statement) {
    const bool has_results = !statement.results.empty();
    std::string code =
        fmt::format("{}{}(m, s, d{}{}{})", style_.prefix, statement.number, statement.args.empty() ? "" : ", ",
                    list(statement.args), has_results ? ", got" : "");
    code = halting_[statement.number] ? fmt::format("if (SPAR_UNLIKELY({})) return 1;", code) : code + ";";
    for (int i = 0; const int result : statement.results) code += fmt::format(" r{} = got[{}];", result, i++);
    line(has_results ? fmt::format("{{ int64_t got[{}]; {} }}", statement.results.size(), code) : code);
  }

  void branch(const Statement& statement) {
    const std::string condition = text(statement.args[0]);
    nested(
        statement.hint == ir::Hint::Unlikely ? "if (SPAR_UNLIKELY(" + condition + ")) {" : "if (" + condition + ") {",
        statement.body);
    if (!statement.otherwise.empty()) nested("} else {", statement.otherwise);
    line("}");
  }

  bool may_be_muted(const Statement& statement) const {
    return statement.kind == Do::Report && style_.is_compact && statement.args.size() <= kMostPassed &&
           !style_.faults.contains(statement.number);
  }

  // The statements that are one line of C.
  std::string simple(const Statement& statement) const {
    const ir::Exprs& args = statement.args;
    const int number = statement.number;
    switch (statement.kind) {
      case Do::Assign: return text(args[0]);
      case Do::Store: return fmt::format("*{} = (int32_t){}", text(args[0]), text(args[1]));
      case Do::Zero: return fmt::format("memset({}, 0, {})", text(args[0]), 4 * number);
      case Do::Copy:
        return fmt::format("{}({}, {})", may_overlap(args[0], args[1]) ? "memmove" : "memcpy", list(args), 4 * number);
      case Do::Tally: return fmt::format("m->tallies[{}] += {}", text(args[0]), text(args[1]));
      case Do::Below: return fmt::format("spar_below({})", list(args));
      case Do::Chance: return fmt::format("spar_chance({})", list(args));
      case Do::BagAdd: return fmt::format("spar_bag_add({}, {}, {})", text(args[0]), number, text(args[1]));
      case Do::BagRemove: return fmt::format("spar_bag_remove({}, {}, {})", text(args[0]), number, text(args[1]));
      case Do::BagMove: return fmt::format("spar_bag_move({}, {}, {})", text(args[0]), number, text(args[1]));
      case Do::Report:
        if (may_be_muted(statement))
          return fmt::format("if (is_heard) spar_report{}(m, {}{}{})", args.size(), number, args.empty() ? "" : ", ",
                             list(args));
        return fmt::format("m->report(m->host, {}, (const int64_t[]){{{}}})", number, args.empty() ? "0" : list(args));
      case Do::Break: return fmt::format("goto end{}", number);
      default: return "return 1";
    }
  }

  static bool may_overlap(const Expr& a, const Expr& b) { return a->space == b->space && a->array == b->array; }

  void statements(const ir::Statements& list) {
    for (const Statement& statement : list) {
      switch (statement.kind) {
        case Do::Forget: break;
        case Do::Check: check(statement); break;
        case Do::Call: call(statement); break;
        case Do::If: branch(statement); break;
        case Do::Block:
        case Do::Loop:
          nested(statement.kind == Do::Loop ? "for (;;) {" : "{", statement.body);
          line(fmt::format("}} end{}:;", statement.number));
          break;
        case Do::Return:
          for (int i = 0; const Expr& result : statement.args) line(fmt::format("out[{}] = {};", i++, text(result)));
          line("return 0;");
          break;
        default:
          line((statement.results.empty() ? "" : fmt::format("r{} = ", statement.results[0])) + simple(statement) +
               ";");
      }
    }
  }

  const ir::Program& program_;
  const CStyle& style_;
  const std::vector<bool>& halting_;
  std::string& out_;
  size_t depth_ = 1;
};

}  // namespace

std::string compact_prelude() {
  std::string text = fmt::format(
      "{}\nSPAR_RARE int spar_bare_fault(SparMachine* m, int32_t site) {{ return spar_fault(m, site, 0, 0); }}\n",
      kPrelude);
  std::string parameters;
  Names values{"0"};
  for (size_t count = 0; count <= kMostPassed; ++count) {
    text += fmt::format(
        "SPAR_APART void spar_report{}(SparMachine* m, int32_t site{}) {{\n"
        "  m->report(m->host, site, (const int64_t[]){{{}}});\n}}\n",
        count, parameters, join(values, ", "));
    values.resize(count);
    parameters += fmt::format(", int64_t {}", values.emplace_back(fmt::format("v{}", count)));
  }
  return text;
}

std::string c_functions(const ir::Program& program, const CStyle& style, Callback<bool()> cancelled) {
  const std::vector<bool> halting = functions_that(
      program, [](const Statement& statement) { return statement.kind == Do::Halt || statement.kind == Do::Check; });
  std::string out;
  for (size_t index = 0; index < program.functions.size(); ++index)
    out += signature(program.functions[index], index, style) + ";\n";
  for (size_t index = 0; index < program.functions.size() && !cancelled(); ++index) {
    ir::Function function = program.functions[index];
    if (!style.is_compact) remove_branches(function);
    FunctionWriter(program, style, halting, out).write(function, index);
  }
  out += fmt::format("\n{}(int entry, SparMachine* m) {{\n", style.entry_point);
  for (int entry = 0; const int function : program.entries) {
    out += fmt::format("  if (entry == {}) {}{}(m, m->memory, {}m->data);\n", entry++, style.prefix, function,
                       style.writes_data ? "(int32_t*)" : "");
  }
  return out + "}\n";
}

std::string to_c(const ir::Program& program, Callback<bool()> cancelled) {
  return std::string(kPrelude) + "\n" + c_functions(program, {"f", fmt::format("void {}", kEntryPoint)}, cancelled);
}

}  // namespace spar::emit
