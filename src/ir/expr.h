// The IR's expressions: trees of whole-number arithmetic that change nothing and cannot fail.
// Each knows the range of its value, and is simplified as it is made.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/callback.h"

// Each operation on two numbers, once. The constant folder, the VM and the C writer all derive from this table.
#define SPAR_ARITHMETIC(X)                        \
  X(Add, lhs + rhs)                               \
  X(Subtract, lhs - rhs)                          \
  X(Multiply, lhs* rhs)                           \
  X(MultiplyWide, spar_multiply_wide(lhs, rhs))   \
  X(FloorDivide, spar_floor_divide(lhs, rhs))     \
  X(DivideNatural, spar_divide_natural(lhs, rhs)) \
  X(Modulo, spar_modulo(lhs, rhs))                \
  X(Min, spar_min(lhs, rhs))                      \
  X(Max, spar_max(lhs, rhs))                      \
  X(Gcd, spar_gcd(lhs, rhs))                      \
  X(And, lhs& rhs)                                \
  X(Or, lhs | rhs)
#define SPAR_COMPARISONS(X)     \
  X(Equal, lhs == rhs)          \
  X(NotEqual, lhs != rhs)       \
  X(Less, lhs < rhs)            \
  X(GreaterOrEqual, lhs >= rhs) \
  X(Greater, lhs > rhs)         \
  X(LessOrEqual, lhs <= rhs)
#define SPAR_BINARY(X) SPAR_ARITHMETIC(X) SPAR_COMPARISONS(X)

namespace spar::ir {

enum class Op : uint8_t {
#define SPAR_NAME(name, code) name,
  SPAR_BINARY(SPAR_NAME)
#undef SPAR_NAME
      Constant,  // value
  Register,      // value
  Address,       // space, array, value: the offset; [index]
  Load,          // address
  NarrowKey,     // the address of a bag, index
  Select,        // condition, yes, no
};

// Memory is 32-bit words. The spaces up to Transfer lie one after another, and the first three are the block.
enum class Space : uint8_t {
  Position,  // The game's state.
  Stack,     // The rest of the position: where the rules are waiting.
  Ledger,    // Generators, metrics and counters.
  Options,   // What is on offer at a stop.
  Transfer,  // Lists on their way into or out of a call.
  Data,      // Tables and parameters.
  Frame,     // A function's own arrays.
};

struct Range {
  int64_t low = 0;
  int64_t high = 0;

  bool within(Range other) const { return low >= other.low && high <= other.high; }
  bool operator==(const Range&) const = default;
};
inline constexpr Range kBool{0, 1};
inline constexpr Range kWord{INT32_MIN, INT32_MAX};
inline constexpr Range kExact{1 - (int64_t{1} << 53), (int64_t{1} << 53) - 1};

Range hull(Range a, Range b);
// If they do not meet, the code is never reached and either will do.
Range intersect(Range a, Range b);

struct ExprNode;

class Expr {
 public:
  Expr() = default;
  Expr(int64_t constant);
  explicit Expr(ExprNode node);

  explicit operator bool() const { return node_ != nullptr; }
  const ExprNode* operator->() const { return node_.get(); }
  const ExprNode& operator*() const { return *node_; }
  const Expr& operator[](size_t operand) const;
  bool is(Op op) const;
  bool is(int64_t constant) const;
  bool is_constant() const { return is(Op::Constant); }

 private:
  std::shared_ptr<const ExprNode> node_;
};
using Exprs = std::vector<Expr>;

struct ExprNode {
  Op op = Op::Constant;
  Space space = Space::Position;
  bool always_valid = false;  // Of an address: in bounds even where the code that uses it would not have run.
  int array = -1;
  int size = 1;  // Nodes in the tree.
  int64_t value = 0;
  Range range;
  std::array<Expr, 3> operands;
};

inline const Expr& Expr::operator[](size_t operand) const { return node_->operands[operand]; }
inline bool Expr::is(Op op) const { return node_ != nullptr && node_->op == op; }
inline bool Expr::is(int64_t constant) const { return is_constant() && node_->value == constant; }

Expr reg(int index, Range range);
Expr address(Space space, int64_t offset, int array = -1);
Expr offset(const Expr& base, const Expr& words, bool always_valid = false);
Expr load(const Expr& address, Range range = kWord);
Expr narrow_key(const Expr& bag, const Expr& index, Range range);
// The ranges of `yes` and `no` must hold whatever the condition is.
Expr select(const Expr& condition, const Expr& yes, const Expr& no);
Expr binary(Op op, const Expr& a, const Expr& b);

inline Expr operator+(const Expr& a, const Expr& b) { return binary(Op::Add, a, b); }
inline Expr operator-(const Expr& a, const Expr& b) { return binary(Op::Subtract, a, b); }
inline Expr operator-(const Expr& a) { return binary(Op::Subtract, 0, a); }
// Where the product may pass 2^53, it is held there, for the caller to check.
inline Expr operator*(const Expr& a, const Expr& b) { return binary(Op::MultiplyWide, a, b); }
// These two round down, and need a divisor above 0.
inline Expr operator/(const Expr& a, const Expr& b) { return binary(Op::FloorDivide, a, b); }
inline Expr operator%(const Expr& a, const Expr& b) { return binary(Op::Modulo, a, b); }
inline Expr operator&(const Expr& a, const Expr& b) { return binary(Op::And, a, b); }
inline Expr operator|(const Expr& a, const Expr& b) { return binary(Op::Or, a, b); }
inline Expr operator<(const Expr& a, const Expr& b) { return binary(Op::Less, a, b); }
inline Expr operator<=(const Expr& a, const Expr& b) { return binary(Op::LessOrEqual, a, b); }
inline Expr operator>(const Expr& a, const Expr& b) { return binary(Op::Greater, a, b); }
inline Expr operator>=(const Expr& a, const Expr& b) { return binary(Op::GreaterOrEqual, a, b); }
inline Expr equal(const Expr& a, const Expr& b) { return binary(Op::Equal, a, b); }
inline Expr unequal(const Expr& a, const Expr& b) { return binary(Op::NotEqual, a, b); }
inline Expr negated(const Expr& condition) { return equal(condition, 0); }
inline Expr min(const Expr& a, const Expr& b) { return binary(Op::Min, a, b); }
inline Expr max(const Expr& a, const Expr& b) { return binary(Op::Max, a, b); }
inline Expr within(const Expr& a, Range range) { return (a >= range.low) & (a <= range.high); }

inline bool is_binary(Op op) { return op < Op::Constant; }
inline bool is_comparison(Op op) { return op >= Op::Equal && op <= Op::LessOrEqual; }
// The comparison that holds when `op` does not.
Op opposite(Op op);
// The same comparison with its operands exchanged.
Op mirrored(Op op);

bool same(const Expr& a, const Expr& b);
// Whether it reads the register `index`.
bool reads(const Expr& expr, int index);
// Whether it may be worked out where the code around it would not have run.
bool is_speculable(const Expr& expr);
// The same operation on other operands.
Expr with_operands(const Expr& expr, const std::array<Expr, 3>& operands);
// Rebuilds a tree from the leaves up, giving `change` each node after its operands.
Expr rewrite(const Expr& expr, Callback<Expr(const Expr&)> change);
void visit(const Expr& expr, Callback<void(const Expr&)> see);

}  // namespace spar::ir
