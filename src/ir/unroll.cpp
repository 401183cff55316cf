// Writes out the passes of a short loop whose count is known, so that what depends on its counter becomes constant.
#include <algorithm>
#include <map>
#include <ranges>

#include "ir/passes.h"

namespace spar::ir {
namespace {

constexpr int64_t kMostPasses = 4;
constexpr int kLargestUnrolled = 420;  // In the units of size_of().

std::map<int64_t, int> reads_in(const Statements& statements) {
  std::map<int64_t, int> counts;
  visit_reads(statements, [&](int64_t index) { ++counts[index]; });
  return counts;
}

class Unroller {
 public:
  explicit Unroller(Function& function) : function_(function), assignments_(count_assignments(function)) {}

  // False if it has changed nothing. A loop round one that has changed waits for the next call.
  bool walk(Statements& statements) {
    bool has_changed = false;
    for (size_t at = 0; at < statements.size(); ++at) {
      Statement& statement = statements[at];
      const bool is_inner_changed = walk(statement.body);
      has_changed = walk(statement.otherwise) || is_inner_changed || has_changed;
      const int64_t passes = is_inner_changed ? 0 : passes_of(statement, std::span(statements).first(at));
      if (passes == 0) continue;
      unroll(statement, passes);
      has_changed = true;
    }
    return has_changed;
  }

 private:
  // Of a loop as Builder::count() writes it, which is worth unrolling. Otherwise 0.
  int64_t passes_of(const Statement& loop, std::span<const Statement> before) const {
    if (loop.kind != Do::Loop || loop.body.size() < 2 || before.empty()) return 0;
    const Statement& start = before.back();
    const Statement& test = loop.body.front();
    const Statement& step = loop.body.back();
    if (start.kind != Do::Assign || !start.args[0].is_constant() || step.kind != Do::Assign ||
        step.results != start.results || assignments_[start.results[0]] != 2 || !test.is_exit() ||
        test.body[0].number != loop.number)
      return 0;
    const Expr counter = reg(start.results[0], kWord);
    const Expr& condition = test.args[0];
    if (!condition.is(Op::GreaterOrEqual) || !same(condition[0], counter) || !condition[1].is_constant() ||
        !is_next(step.args[0], counter, loop.body))
      return 0;
    // Each copy of a stop would be another place for equal positions to wait at.
    bool may_stop = false;
    visit(loop.body,
          [&](const Statement& each) { may_stop = may_stop || each.kind == Do::Suspend || each.kind == Do::Call; });
    const int64_t passes = condition[1]->value - start.args[0]->value;
    return !may_stop && passes > 0 && passes <= kMostPasses && passes * size_of(loop.body) <= kLargestUnrolled ? passes
                                                                                                               : 0;
  }

  // A body that needs the next count leaves it in a register, which the step then reuses.
  bool is_next(const Expr& value, const Expr& counter, const Statements& body) const {
    const auto sets_it_to_next = [&](const Statement& each) {
      return each.kind == Do::Assign && each.results[0] == value->value && same(each.args[0], counter + 1);
    };
    return same(value, counter + 1) ||
           (value.is(Op::Register) && assignments_[value->value] == 1 && std::ranges::any_of(body, sets_it_to_next));
  }

  void unroll(Statement& loop, int64_t passes) {
    if (reads_.empty()) reads_ = reads_in(function_.body);
    const std::map<int64_t, int> inner_reads = reads_in(loop.body);
    const Statements pass(loop.body.begin() + 1, loop.body.end());
    loop = {.kind = Do::Block, .number = loop.number};
    for (; passes > 0; --passes) std::ranges::move(fresh_copy(pass, inner_reads), std::back_inserter(loop.body));
  }

  // With labels of its own, and registers too where nothing outside reads them.
  Statements fresh_copy(Statements pass, const std::map<int64_t, int>& inner_reads) {
    std::map<int, int> labels;
    std::map<int64_t, int> registers;
    std::map<int, int> settings;
    visit(pass, [&](const Statement& statement) {
      if (statement.kind == Do::Block || statement.kind == Do::Loop) labels[statement.number] = function_.labels++;
      for (const int result : statement.results) {
        const auto inside = inner_reads.find(result);
        const bool is_own = inside != inner_reads.end() && inside->second == reads_[result];
        if (is_own && ++settings[result] == assignments_[result])
          registers[result] = function_.add_register(function_.registers[result]);
      }
    });
    const auto renamed = [&](const Expr& part) {
      return part.is(Op::Register) && registers.contains(part->value) ? reg(registers[part->value], part->range) : part;
    };
    visit_mutable(pass, [&](Statement& statement) {
      const bool has_label = statement.kind == Do::Block || statement.kind == Do::Loop || statement.kind == Do::Break;
      if (has_label && labels.contains(statement.number)) statement.number = labels[statement.number];
      for (int& result : statement.results) result = registers.contains(result) ? registers[result] : result;
      for (Expr& arg : statement.args) arg = rewrite(arg, renamed);
    });
    return pass;
  }

  Function& function_;
  std::vector<int> assignments_;
  std::map<int64_t, int> reads_;
};

}  // namespace

bool unroll_loops(Function& function) { return Unroller(function).walk(function.body); }

}  // namespace spar::ir
