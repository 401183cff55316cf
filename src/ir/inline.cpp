// Puts a function's body in the place of a call.
#include <algorithm>

#include "ir/passes.h"

namespace spar::ir {
namespace {

class Inliner {
 public:
  Inliner(Function& caller, const Function& callee, const Statement& call)
      : caller_(caller),
        callee_(callee),
        call_(call),
        first_array_(static_cast<int>(caller.arrays.size())),
        first_label_(caller.labels),
        registers_(callee.registers.size(), -1) {}

  Statement run() {
    caller_.arrays.insert(caller_.arrays.end(), callee_.arrays.begin(), callee_.arrays.end());
    caller_.labels += callee_.labels + 1;
    Statement block{.kind = Do::Block, .number = exit_label()};
    for (int i = 0; i < callee_.parameters; ++i)
      block.body.push_back({.kind = Do::Assign, .args = {call_.args[i]}, .results = {moved(i)}});
    copy(callee_.body, block.body);
    return block;
  }

 private:
  int exit_label() const { return first_label_ + callee_.labels; }

  int moved(int64_t index) {
    if (registers_[index] < 0) registers_[index] = caller_.add_register(callee_.registers[index]);
    return registers_[index];
  }

  Expr moved(const Expr& expr) {
    return rewrite(expr, [&](const Expr& part) {
      if (part.is(Op::Register)) return reg(moved(part->value), part->range);
      if (!part.is(Op::Address) || part->space != Space::Frame) return part;
      ExprNode node = *part;
      node.array += first_array_;
      return Expr(node);
    });
  }

  void copy(const Statements& from, Statements& to) {
    for (const Statement& original : from) {
      Statement statement{
          .kind = original.kind, .number = original.number, .range = original.range, .hint = original.hint};
      for (const Expr& arg : original.args) statement.args.push_back(moved(arg));
      for (const int result : original.results) statement.results.push_back(moved(result));
      if (original.kind == Do::Block || original.kind == Do::Loop || original.kind == Do::Break)
        statement.number += first_label_;
      copy(original.body, statement.body);
      copy(original.otherwise, statement.otherwise);
      if (original.kind == Do::Return) {
        for (size_t i = 0; i < call_.results.size(); ++i) {
          to.push_back({.kind = Do::Assign, .args = {statement.args[i]}, .results = {call_.results[i]}});
        }
        statement = {.kind = Do::Break, .number = exit_label()};
      }
      to.push_back(std::move(statement));
    }
  }

  Function& caller_;
  const Function& callee_;
  const Statement& call_;
  int first_array_;
  int first_label_;
  std::vector<int> registers_;
};

void inline_within(Statements& statements, Function& caller, Callback<const Function*(const Statement&)> wanted) {
  for (Statement& statement : statements) {
    if (statement.kind != Do::Call) {
      if (statement.hint != Hint::Unlikely) inline_within(statement.body, caller, wanted);
      inline_within(statement.otherwise, caller, wanted);
    } else if (const Function* callee = wanted(statement)) {
      statement = Inliner(caller, *callee, statement).run();
    }
  }
}

}  // namespace

void inline_calls(Function& caller, Callback<const Function*(const Statement&)> wanted) {
  inline_within(caller.body, caller, wanted);
}

}  // namespace spar::ir
