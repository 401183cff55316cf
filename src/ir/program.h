// The IR's statements and functions. Control flow is structured, and there is nothing in it about any game.
#pragma once

#include <numeric>
#include <string>
#include <vector>

#include "base/graph.h"
#include "base/source.h"
#include "ir/expr.h"

namespace spar::ir {

// Beside each kind: what `number` means, if anything; its arguments; and after the arrow, the registers that it sets.
enum class Do : uint8_t {
  Assign,  // value -> register
  Store,   // address, value
  Zero,    // words; address
  Copy,    // words; to, from
  Forget,  // address: the array there holds nothing that will be read again
  Tally,   // index, amount
  // Chance
  Below,   // stream, count -> result
  Chance,  // stream, numerator, denominator -> result
  // Bags, where `number` is 1 for wide keys
  BagAdd,     // bag, key
  BagRemove,  // bag, key -> whether it was there
  BagMove,    // to, from
  // The host
  Check,    // site; value, which must lie in `range`; up to two values for the site's message
  Report,   // site; values...
  Halt,     // Leaves every function at once.
  Suspend,  // Hands over to the host. make_resumable() replaces it, so no back end sees it.
  // Control
  If,      // condition
  Block,   // label
  Loop,    // label
  Break,   // label: goes to the end of that block or loop
  Call,    // function; arguments... -> results...
  Return,  // results...
};

enum class Hint : uint8_t { None, Unlikely, Erratic, KeepBranch };

struct Statement;
using Statements = std::vector<Statement>;

struct Statement {
  Do kind = Do::Halt;
  int number = 0;
  Exprs args;
  std::vector<int> results;
  Statements body;
  Statements otherwise;
  Range range;
  Hint hint = Hint::None;

  bool leaves() const { return kind == Do::Halt || kind == Do::Break || kind == Do::Return; }
  // `if condition { break }`
  bool is_exit() const { return kind == Do::If && otherwise.empty() && body.size() == 1 && body[0].kind == Do::Break; }
};

// A register that is set in one place only is set before any use, on every path.
struct Function {
  std::string name;
  Span span;
  int parameters = 0;  // The first registers.
  int results = 0;
  std::vector<Range> registers;
  std::vector<int> arrays;  // Their sizes, in words.
  int labels = 0;
  bool rare = false;    // Not worth inlining.
  bool is_hub = false;  // It may call any of many that do not really call each other, so they take no level of depth.
  bool takes_level = false;  // Each call of it counts towards the limit on depth.
  Statements body;

  int64_t array_words() const { return std::accumulate(arrays.begin(), arrays.end(), int64_t{0}); }
  int add_register(Range range) {
    registers.push_back(range);
    return static_cast<int>(registers.size()) - 1;
  }
};

struct Program {
  std::vector<Function> functions;
  std::vector<int> entries;  // The functions that a host can call, which take nothing and return nothing.
  std::array<int, static_cast<size_t>(Space::Data)> words{};
  int tallies = 0;

  int& size(Space space) { return words[static_cast<size_t>(space)]; }
  // Where a space before Data starts in the machine's memory. For Data, the size of that memory.
  int start(Space space) const;
};

// The words at fixed places, which rules and host both know.
namespace slot {
enum Position : uint8_t {
  kOutcome,  // 0 until the game ends.
  kDepth,
  kVariables,
};

enum Ledger : uint8_t {
  kSuspended,
  kAnswer,  // The host's, from 1. With none, a stop describes itself again.
  kStop,    // The site at which the rules wait.
  kPlayer,
  kOptionCount,
  kDecisions,
  kMaxDecisions,
  kPauses,
  kMaxPauses,
  kSteps,
  kStreams,  // Four words each: the rules' own, then one for each player's policy, then the named ones.
};
inline constexpr int kStreamWords = 4;
}  // namespace slot

// Calls `see` on every statement, outer ones first.
void visit(const Statements& statements, Callback<void(const Statement&)> see);
void visit_mutable(Statements& statements, Callback<void(Statement&)> see);
// A measure of the code that the statements will make.
int size_of(const Statements& statements);
// For each register, in how many places it is set.
std::vector<int> count_assignments(const Function& function);
// Sees the register of each read.
void visit_reads(const Statements& statements, Callback<void(int64_t)> see);
// For each register, in how many places it is read.
std::vector<int> count_reads(const Function& function);
Graph call_graph(const Program& program);
// The functions that hold a statement for which `test` is true, or that call such a function.
std::vector<bool> functions_that(const Program& program, Callback<bool(const Statement&)> test);
// For each of the `count` sites, whether any statement tells of it.
std::vector<bool> reported_sites(const Program& program, size_t count);
// The most that calls can take at once, where `frame` is what one call of a function takes.
int64_t deepest_stack(const Program& program, Callback<int64_t(int)> frame);

}  // namespace spar::ir
