// The VM's loop.
#include <array>
#include <cstring>

#include "ir/prelude.h"
#include "vm/bytecode.h"

// Each instruction jumps straight to the next one's code, which gives the processor a branch of its own to learn.
#pragma GCC diagnostic ignored "-Wpedantic"
#define SPAR_GO goto* kHandlers[static_cast<size_t>(at->code)]
#define SPAR_NEXT \
  ++at;           \
  SPAR_GO

namespace spar::vm {

// NOLINTNEXTLINE(readability-function-size, readability-function-cognitive-complexity): one flat table of handlers.
void interpret(const Instruction* code, int start, SparMachine& machine, int64_t* registers) {
#define SPAR_PLAIN(name) &&name,
#define SPAR_BOTH_FORMS(name, code) &&name, &&name##Number,
#define SPAR_BOTH_JUMPS(name, code) &&Jump##name, &&Jump##name##Number,
  static const std::array kHandlers{SPAR_BINARY(SPAR_BOTH_FORMS) SPAR_COMPARISONS(SPAR_BOTH_JUMPS) SPAR_INSTRUCTIONS(SPAR_PLAIN)};

  const Instruction* at = code + start;
  int64_t* r = registers;
  int32_t* const m = machine.memory;
  SPAR_GO;

#define SPAR_HANDLER(label, right, action) \
  label : {                                \
    const int64_t lhs = r[at->b];          \
    const int64_t rhs = (right);           \
    action;                                \
    SPAR_NEXT;                             \
  }
#define SPAR_VALUE(name, value)                                       \
  SPAR_HANDLER(name, r[at->c], r[at->a] = static_cast<int64_t>(value)) \
  SPAR_HANDLER(name##Number, at->n, r[at->a] = static_cast<int64_t>(value))
#define SPAR_JUMP_IF(condition) \
  if (condition) {              \
    at += at->a;                \
    SPAR_GO;                    \
  }
#define SPAR_JUMP(name, condition)                            \
  SPAR_HANDLER(Jump##name, r[at->c], SPAR_JUMP_IF(condition)) \
  SPAR_HANDLER(Jump##name##Number, at->n, SPAR_JUMP_IF(condition))
  SPAR_BINARY(SPAR_VALUE)
  SPAR_COMPARISONS(SPAR_JUMP)

Constant:
  r[at->a] = at->n;
  SPAR_NEXT;
Move:
  r[at->a] = r[at->b];
  SPAR_NEXT;
SubtractFrom:
  r[at->a] = at->n - r[at->b];
  SPAR_NEXT;
Select:
  r[at->a] = spar_select(r[at->b], r[at->c], r[at->n]);
  SPAR_NEXT;
Load:
  r[at->a] = m[r[at->b] + r[at->c] + at->n];
  SPAR_NEXT;
LoadAt:
  r[at->a] = m[at->n];
  SPAR_NEXT;
NarrowKey:
  r[at->a] = spar_narrow_key(m + r[at->b] + at->n, r[at->c]);
  SPAR_NEXT;
Store:
  m[r[at->b] + r[at->c] + at->n] = static_cast<int32_t>(r[at->a]);
  SPAR_NEXT;
StoreAt:
  m[at->n] = static_cast<int32_t>(r[at->a]);
  SPAR_NEXT;
StoreNumber:
  m[r[at->b] + r[at->c] + at->n] = at->a;
  SPAR_NEXT;
Zero:
  std::memset(m + r[at->b] + at->n, 0, at->a * sizeof *m);
  SPAR_NEXT;
Copy:
  std::memmove(m + r[at->b] + at->n, m + r[at->c], at->a * sizeof *m);
  SPAR_NEXT;
Tally:
  machine.tallies[r[at->b] + at->n] += r[at->c] + at->a;
  SPAR_NEXT;
Below:
  r[at->a] = spar_below(m + r[at->b] + at->n, r[at->c]);
  SPAR_NEXT;
Chance:
  r[at->a] = spar_chance(m + at->n, r[at->b], r[at->c]);
  SPAR_NEXT;
BagAdd:
  spar_bag_add(m + r[at->b] + at->n, at->a, r[at->c]);
  SPAR_NEXT;
BagRemove:
  r[at->a] = spar_bag_remove(m + r[at->b] + at->n, 0, r[at->c]);
  SPAR_NEXT;
WideRemove:
  r[at->a] = spar_bag_remove(m + r[at->b] + at->n, 1, r[at->c]);
  SPAR_NEXT;
BagMove:
  spar_bag_move(m + r[at->b] + at->n, at->a, m + r[at->c]);
  SPAR_NEXT;
Report:
  machine.report(machine.host, at->a, r + at->b);
  SPAR_NEXT;
Jump:
  at += at->a;
  SPAR_GO;
JumpOutside:
  SPAR_JUMP_IF(SPAR_UNLIKELY(static_cast<uint64_t>(r[at->b] - at->c) > static_cast<uint64_t>(at->n)))
  SPAR_NEXT;
Call:
  r[at->b + kZero] = 0;
  r[at->b + kArrays] = r[kArrays] + at->c;
  r[at->b + kCaller] = at - code;
  r += at->b;
  at += at->a;
  SPAR_GO;
Return:
  at = code + r[kCaller];
  r -= at->b;
  SPAR_NEXT;
Halt:
  return;
}

}  // namespace spar::vm
