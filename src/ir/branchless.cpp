// Works out both arms of a small `if` and selects the result. Dice make branches hard to predict.
#include <algorithm>

#include "ir/passes.h"

namespace spar::ir {
namespace {

constexpr int kLargestArms = 28;

bool is_cheap(const Statement& branch) {
  const auto is_harmless = [](const Statement& statement) {
    return statement.kind == Do::Assign && is_speculable(statement.args[0]);
  };
  return branch.kind == Do::If && branch.hint == Hint::None && std::ranges::all_of(branch.body, is_harmless) &&
         std::ranges::all_of(branch.otherwise, is_harmless) && size_of(branch.body) + size_of(branch.otherwise) <= kLargestArms;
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
      for (Statement& assignment : *arm) {
        const int index = assignment.results[0];
        const Expr old = reg(index, hull(function.registers[index], {0, 0}));
        Expr& value = assignment.args[0];
        if (assignments[index] > 1) value = arm == &statement.body ? select(condition, value, old) : select(condition, old, value);
        out.push_back(std::move(assignment));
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
