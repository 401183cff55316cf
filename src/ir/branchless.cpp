// Works out both arms of a small `if` and selects the result. Dice make branches hard to predict.
#include <algorithm>

#include "ir/passes.h"

namespace spar::ir {
namespace {

constexpr int kLargestArms = 28;
constexpr int kLargestErraticArms = 80;

bool is_cheap(const Statement& branch) {
  if (branch.kind != Do::If || branch.hint == Hint::Unlikely || branch.hint == Hint::KeepBranch) return false;
  const bool is_erratic = branch.hint == Hint::Erratic;
  // Lowering puts a tally in an erratic branch only with an index that is valid outside it too.
  const auto is_harmless = [&](const Statement& statement) {
    return (statement.kind == Do::Assign || (statement.kind == Do::Tally && is_erratic)) &&
           std::ranges::all_of(statement.args, is_speculable);
  };
  return std::ranges::all_of(branch.body, is_harmless) && std::ranges::all_of(branch.otherwise, is_harmless) &&
         size_of(branch.body) + size_of(branch.otherwise) <= (is_erratic ? kLargestErraticArms : kLargestArms);
}

// What a statement's last argument must be for it to do nothing. Null if it may just as well run.
Expr idle_value(const Statement& statement, const Function& function, const std::vector<int>& assignments) {
  if (statement.kind == Do::Tally) return 0;
  const int index = statement.results[0];
  return assignments[index] > 1 ? reg(index, hull(function.registers[index], {0, 0})) : Expr();
}

void flatten(Statements& statements, Function& function, std::vector<int>& assignments) {
  Statements out;
  for (Statement& statement : statements) {
    flatten(statement.body, function, assignments);
    flatten(statement.otherwise, function, assignments);
    if (!is_cheap(statement)) {
      out.push_back(std::move(statement));
      continue;
    }
    const Expr condition = reg(function.add_register(kBool), kBool);
    assignments.push_back(1);
    out.push_back({.kind = Do::Assign, .args = statement.args, .results = {static_cast<int>(condition->value)}});
    for (Statements* arm : {&statement.body, &statement.otherwise}) {
      for (Statement& inner : *arm) {
        if (const Expr idle = idle_value(inner, function, assignments)) {
          inner.args.back() = select(arm == &statement.body ? condition : negated(condition), inner.args.back(), idle);
        }
        out.push_back(std::move(inner));
      }
    }
  }
  statements = std::move(out);
}

}  // namespace

void remove_branches(Function& function) {
  std::vector<int> assignments = count_assignments(function);
  flatten(function.body, function, assignments);
}

}  // namespace spar::ir
