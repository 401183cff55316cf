// Makes one assignment of an `if` that only picks a register's value. That register is then set in one place, so its
// range is known and its value can move to its use.
#include <algorithm>
#include <utility>

#include "ir/passes.h"

namespace spar::ir {
namespace {

class Selector {
 public:
  explicit Selector(Function& function) : function_(function) {}

  void walk(Statements& statements) const {
    Statements out;
    out.reserve(statements.size());
    for (Statement& statement : statements) {
      walk(statement.body);
      walk(statement.otherwise);
      if (statement.kind != Do::If || !merge(statement, out)) out.push_back(std::move(statement));
    }
    statements = std::move(out);
  }

 private:
  // Arithmetic costs more than the branch that it would save.
  static bool is_cheap(const Expr& value) {
    if (value.is(Op::Register) || value.is_constant() || value.is(Op::Load)) return is_speculable(value);
    const bool is_logic = is_comparison(value->op) || value.is(Op::And) || value.is(Op::Or) || value.is(Op::Select);
    return is_logic && std::ranges::all_of(value->operands, [](const Expr& each) { return !each || is_cheap(each); });
  }

  // The ranges within an arm may hold only under its condition. This has the same value there, and ranges that always
  // hold.
  Expr lifted(const Expr& value) const {
    std::array<Expr, 3> operands;
    for (size_t i = 0; i < operands.size() && value[i]; ++i) operands[i] = lifted(value[i]);
    Expr wide = value;
    if (value.is(Op::Register)) {
      wide = reg(static_cast<int>(value->value), function_.registers[value->value]);
    } else if (value.is(Op::Load)) {
      wide = load(operands[0]);
    } else if (operands[0]) {
      wide = with_operands(value, operands);
    }
    // It may stand where a truth is needed.
    return value->range.within(kBool) && !wide->range.within(kBool) ? unequal(wide, 0) : wide;
  }

  // None of its values may depend on another of them.
  static bool is_simple(const Statements& arm) {
    constexpr int kLargestValue = 14;
    constexpr size_t kMostValues = 2;
    return !arm.empty() && arm.size() <= kMostValues && std::ranges::all_of(arm, [&](const Statement& each) {
      return each.kind == Do::Assign && each.args[0]->size <= kLargestValue && is_cheap(each.args[0]) &&
             (&each == arm.data() || (each.results != arm[0].results && !reads(each.args[0], arm[0].results[0])));
    });
  }

  bool merge(const Statement& branch, Statements& before) const {
    if (branch.hint == Hint::Unlikely || branch.hint == Hint::KeepBranch || !is_simple(branch.body)) return false;
    Expr condition = branch.args[0];
    if (is_simple(branch.otherwise) &&
        std::ranges::equal(branch.body, branch.otherwise, {}, &Statement::results, &Statement::results)) {
      const int held = function_.add_register(kBool);
      before.push_back({.kind = Do::Assign, .args = {std::exchange(condition, reg(held, kBool))}, .results = {held}});
      for (size_t i = 0; i < branch.body.size(); ++i) {
        before.push_back(branch.body[i]);
        before.back().args[0] = select(condition, lifted(branch.body[i].args[0]), lifted(branch.otherwise[i].args[0]));
      }
      return true;
    }
    if (!branch.otherwise.empty() || branch.body.size() > 1 || before.empty()) return false;
    const Statement& yes = branch.body[0];
    Statement& start = before.back();
    if (start.kind != Do::Assign || start.results != yes.results || !start.args[0].is_constant() ||
        reads(condition, yes.results[0]) || reads(yes.args[0], yes.results[0]))
      return false;
    start.args[0] = select(condition, lifted(yes.args[0]), start.args[0]);
    return true;
  }

  Function& function_;
};

}  // namespace

void make_selections(Function& function) { Selector(function).walk(function.body); }

}  // namespace spar::ir
