#include "ir/program.h"

#include <algorithm>
#include <numeric>

#include "base/limits.h"

namespace spar::ir {

int Program::start(Space space) const {
  return std::accumulate(words.begin(), words.begin() + static_cast<int>(space), 0);
}

void visit(const Statements& statements, Callback<void(const Statement&)> see) {
  for (const Statement& statement : statements) {
    see(statement);
    visit(statement.body, see);
    visit(statement.otherwise, see);
  }
}

void visit_mutable(Statements& statements, Callback<void(Statement&)> see) {
  for (Statement& statement : statements) {
    see(statement);
    visit_mutable(statement.body, see);
    visit_mutable(statement.otherwise, see);
  }
}

int size_of(const Statements& statements) {
  int size = 0;
  visit(statements, [&](const Statement& statement) {
    ++size;
    for (const Expr& arg : statement.args) size += arg->size / 2;
  });
  return size;
}

std::vector<int> count_assignments(const Function& function) {
  std::vector<int> counts(function.registers.size());
  std::fill_n(counts.begin(), function.parameters, 1);
  visit(function.body, [&](const Statement& statement) {
    for (const int result : statement.results) ++counts[result];
  });
  return counts;
}

void visit_reads(const Statements& statements, Callback<void(int64_t)> see) {
  visit(statements, [&](const Statement& statement) {
    for (const Expr& arg : statement.args) {
      visit(arg, [&](const Expr& part) {
        if (part.is(Op::Register)) see(part->value);
      });
    }
  });
}

std::vector<int> count_reads(const Function& function) {
  std::vector<int> counts(function.registers.size());
  visit_reads(function.body, [&](int64_t index) { ++counts[index]; });
  return counts;
}

Graph call_graph(const Program& program) {
  Graph graph;
  for (const Function& function : program.functions) {
    std::vector<int>& callees = graph.emplace_back();
    visit(function.body, [&](const Statement& statement) {
      if (statement.kind == Do::Call) callees.push_back(statement.number);
    });
  }
  return graph;
}

std::vector<bool> functions_that(const Program& program, Callback<bool(const Statement&)> test) {
  Graph callers(program.functions.size());
  std::vector<int> roots;
  for (int index = 0; index < std::ssize(program.functions); ++index) {
    visit(program.functions[index].body, [&](const Statement& statement) {
      if (statement.kind == Do::Call) callers[statement.number].push_back(index);
      if (test(statement)) roots.push_back(index);
    });
  }
  return reachable(callers, roots);
}

int64_t deepest_stack(const Program& program, Callback<int64_t(int)> frame) {
  // The longest level of depth: a handler, `gained` with its agenda and its body, and `lost` with its agenda.
  constexpr size_t kCallsInLevel = 6;
  const Graph graph = call_graph(program);
  std::vector<int64_t> depths(graph.size());
  for (const Component& component : components(graph)) {
    std::vector<int64_t> frames;
    int64_t below = 0;
    int64_t hub = 0;
    int64_t levelless = 0;
    for (const int function : component.nodes) {
      frames.push_back(frame(function));
      if (program.functions[function].is_hub) hub += frames.back();
      if (!program.functions[function].takes_level) levelless += frames.back();
      for (const int callee : graph[function]) below = std::max(below, depths[callee]);
    }
    // Any other function that takes no level can be running only once, and so can the call that is too deep.
    int64_t own = levelless + (hub * std::ssize(frames));
    std::ranges::sort(frames, std::greater());
    frames.resize(kCallsInLevel);
    own = component.cyclic
              ? own + frames[0] + (limits::kDepth * std::accumulate(frames.begin(), frames.end(), int64_t{0}))
              : frames[0];
    for (const int function : component.nodes) depths[function] = below + own;
  }
  return depths.empty() ? 0 : std::ranges::max(depths);
}

std::vector<bool> reported_sites(const Program& program, size_t count) {
  std::vector<bool> is_reported(count);
  for (const Function& function : program.functions) {
    visit(function.body, [&](const Statement& statement) {
      if (statement.kind == Do::Check || statement.kind == Do::Report) is_reported[statement.number] = true;
    });
  }
  return is_reported;
}

}  // namespace spar::ir
