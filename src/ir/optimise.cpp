// Decides what to inline, and runs the passes in order.
#include <algorithm>
#include <utility>

#include "ir/passes.h"

namespace spar::ir {
namespace {

// In the units of size_of(). A C compiler's time grows faster than a function does, so callers are kept small.
constexpr int kAlwaysInlined = 12;
constexpr int kWorthCopying = 130;
constexpr int kLargestCaller = 1500;
constexpr int kMostCopied = 6000;
constexpr int kLargestArrays = 2048;

// Past these, most of the code is that of rows, of which a run comes to few, and a quick start matters more.
constexpr size_t kManyFunctions = 1000;
constexpr int kHugeFunction = 10'000;

// It stops at a later round that saves nothing, or in haste at any that saves little.
void clean(Function& function, bool in_haste) {
  constexpr int kRounds = 3;
  constexpr int kLittle = 10;  // One part in so many.
  int size = size_of(function.body);
  for (int round = 0; round < (size > kHugeFunction ? 1 : kRounds); ++round) {
    propagate(function);
    if (!in_haste && size <= kHugeFunction) {
      reuse_values(function);
      make_selections(function);
      drop_overwritten(function);
      if (round > 0) remove_flags(function);
    }
    tidy(function);
    const int before = std::exchange(size, size_of(function.body));
    if (in_haste ? before - size <= before / kLittle : round > 0 && before == size) return;
  }
}

// Also gives the registers that are left the lowest numbers, which keeps the VM's frames small.
void renumber(Function& function, const std::vector<int>& new_functions) {
  std::vector<int> numbers(function.registers.size(), -1);
  std::vector<Range> ranges;
  const auto renamed = [&](int64_t old) {
    if (numbers[old] < 0) {
      numbers[old] = static_cast<int>(ranges.size());
      ranges.push_back(function.registers[old]);
    }
    return numbers[old];
  };
  for (int parameter = 0; parameter < function.parameters; ++parameter) renamed(parameter);
  visit_mutable(function.body, [&](Statement& statement) {
    if (statement.kind == Do::Call) statement.number = new_functions[statement.number];
    for (int& result : statement.results) result = renamed(result);
    for (Expr& arg : statement.args) {
      arg = rewrite(
          arg, [&](const Expr& part) { return part.is(Op::Register) ? reg(renamed(part->value), part->range) : part; });
    }
  });
  function.registers = std::move(ranges);
}

void drop_unreached(Program& program) {
  const std::vector<bool> reached = reachable(call_graph(program), program.entries);
  std::vector<int> numbers(reached.size());
  std::vector<Function> kept;
  for (size_t index = 0; index < reached.size(); ++index) {
    numbers[index] = static_cast<int>(kept.size());
    if (reached[index]) kept.push_back(std::move(program.functions[index]));
  }
  for (Function& function : kept) renumber(function, numbers);
  for (int& entry : program.entries) entry = numbers[entry];
  program.functions = std::move(kept);
}

int nesting_of(const Statements& statements) {
  int deepest = 0;
  for (const Statement& statement : statements) {
    deepest = std::max({deepest, nesting_of(statement.body), nesting_of(statement.otherwise)});
  }
  return statements.empty() ? 0 : deepest + 1;
}

void add_likely_calls(const Statements& statements, std::vector<int>& callees) {
  for (const Statement& statement : statements) {
    if (statement.kind == Do::Call) callees.push_back(statement.number);
    if (statement.hint != Hint::Unlikely) add_likely_calls(statement.body, callees);
    add_likely_calls(statement.otherwise, callees);
  }
}

// For each function, whether a run can come to it by no unlikely branch.
std::vector<bool> likely_functions(const Program& program) {
  Graph graph;
  for (const Function& function : program.functions) add_likely_calls(function.body, graph.emplace_back());
  return reachable(graph, program.entries);
}

class Optimiser {
 public:
  Optimiser(Program& program, const Graph& graph, Aim aim)
      : program_(program),
        aim_(aim),
        is_likely_(likely_functions(program)),
        callers_(graph.size()),
        sizes_(graph.size(), INT32_MAX) {
    for (const std::vector<int>& callees : graph) {
      for (const int callee : callees) ++callers_[callee];
    }
  }

  // Its callees come first, unless they call it back.
  void improve(int index, bool recursive) {
    constexpr int kDeepestInlined = 40;
    Function& function = program_.functions[index];
    const bool in_haste = program_.functions.size() > kManyFunctions;
    clean(function, in_haste);
    const int own_size = size_of(function.body);
    int size = own_size;
    int& copied = is_likely_[index] ? copied_into_likely_ : copied_into_unlikely_;
    if (size <= kHugeFunction)
      inline_calls(function,
                   [&](const Statement& call) { return body_to_inline(function, size, copied, call.number); });
    // In a long chain of calls, each would otherwise keep a copy of many below it.
    for (const int callee : std::exchange(absorbed_, {})) program_.functions[callee] = {};
    if (size > own_size || (!in_haste && size <= kHugeFunction)) clean(function, in_haste);
    // Twice, for a loop within a loop.
    const bool may_grow = !in_haste && aim_ == Aim::Speed && size <= kHugeFunction;
    for (int round = 0; may_grow && round < 2 && unroll_loops(function); ++round) clean(function, in_haste);
    if (!recursive && !function.rare && nesting_of(function.body) < kDeepestInlined)
      sizes_[index] = size_of(function.body);
  }

 private:
  const Function* body_to_inline(const Function& caller, int& caller_size, int& copied, int index) {
    const Function& callee = program_.functions[index];
    const int added = sizes_[index];
    const bool is_copy = callers_[index] > 1 && added > kAlwaysInlined;
    if (added > kAlwaysInlined && added > kLargestCaller - caller_size) return nullptr;
    if (is_copy && (aim_ == Aim::Size || added > kWorthCopying || copied > kMostCopied)) return nullptr;
    if (!callee.arrays.empty() && caller.array_words() + callee.array_words() > kLargestArrays) return nullptr;
    caller_size += added;
    copied += is_copy ? added : 0;
    if (callers_[index] == 1) absorbed_.push_back(index);
    return &callee;
  }

  Program& program_;
  Aim aim_;
  std::vector<bool> is_likely_;
  std::vector<int> callers_;
  std::vector<int> sizes_;     // Of the functions that are ready to be inlined.
  std::vector<int> absorbed_;  // Inlined at their only call.
  // Apart, or handlers that may never run would use up what the others may copy.
  int copied_into_likely_ = 0;
  int copied_into_unlikely_ = 0;
};

}  // namespace

void optimise(Program& program, Aim aim) {
  const Graph graph = call_graph(program);
  Optimiser optimiser(program, graph, aim);
  for (const Component& component : components(graph)) {
    for (const int index : component.nodes) optimiser.improve(index, component.cyclic);
  }
  drop_unreached(program);
  for (Function& function : program.functions) share_frame(function);
}

}  // namespace spar::ir
