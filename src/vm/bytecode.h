// The VM's instructions. `r` is the registers of the current call, and `m` the run's memory.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/expr.h"

struct SparMachine;

// Beside these, each of the IR's binary operations is an instruction, r[a] = r[b] op r[c], and one with n in place of
// r[c]. Each comparison is also a jump to a, in both forms.
#define SPAR_INSTRUCTIONS(X)                                                        \
  X(Constant)     /* r[a] = n */                                                    \
  X(Move)         /* r[a] = r[b] */                                                 \
  X(SubtractFrom) /* r[a] = n - r[b] */                                             \
  X(Select)       /* r[a] = r[b] ? r[c] : r[n] */                                   \
  X(Load)         /* r[a] = m[r[b] + r[c] + n] */                                   \
  X(LoadAt)       /* r[a] = m[n] */                                                 \
  X(NarrowKey)    /* r[a] = key r[c] of the bag at r[b] + n */                      \
  X(Store)        /* m[r[b] + r[c] + n] = r[a] */                                   \
  X(StoreAt)      /* m[n] = r[a] */                                                 \
  X(StoreNumber)  /* m[r[b] + r[c] + n] = a */                                      \
  X(Zero)         /* a words at r[b] + n */                                         \
  X(Copy)         /* a words to r[b] + n, from r[c] */                              \
  X(Tally)        /* tallies[r[b] + n] += r[c] + a */                               \
  X(Below)        /* r[a] = a roll below r[c], from the stream at r[b] + n */       \
  X(Chance)       /* r[a] = a roll on r[b] / r[c], from the stream at n */          \
  X(BagAdd)       /* key r[c], to the bag at r[b] + n; a is whether it is wide */   \
  X(BagRemove)    /* r[a] = whether key r[c] was in the narrow bag at r[b] + n */   \
  X(WideRemove)   /* the same for a wide bag */                                     \
  X(BagMove)      /* to r[b] + n, from r[c]; a is whether they are wide */          \
  X(Report)       /* site a, with the values from r[b] on */                        \
  X(Jump)         /* to a */                                                        \
  X(JumpOutside)  /* to a, unless r[b] - c is from 0 to n */                        \
  X(Call)         /* a, with registers from r[b] on and arrays c words further */   \
  X(Return)                                                                         \
  X(Halt)

namespace spar::vm {

enum class Code : uint8_t {
#define SPAR_PLAIN(name) name,
#define SPAR_BOTH_FORMS(name, code) name, name##Number,
#define SPAR_BOTH_JUMPS(name, code) Jump##name, Jump##name##Number,
  SPAR_BINARY(SPAR_BOTH_FORMS) SPAR_COMPARISONS(SPAR_BOTH_JUMPS) SPAR_INSTRUCTIONS(SPAR_PLAIN)
#undef SPAR_PLAIN
#undef SPAR_BOTH_FORMS
#undef SPAR_BOTH_JUMPS
};

struct Instruction {
  Code code = Code::Halt;
  int32_t a = 0;  // Where it is the target of a jump or a call, relative to this instruction.
  int32_t b = 0;
  int32_t c = 0;
  int64_t n = 0;
};

// The first registers of every call. Its parameters follow, and its results replace them.
inline constexpr int kZero = 0;
inline constexpr int kArrays = 1;  // Where its arrays start in memory.
inline constexpr int kCaller = 2;  // The instruction that called it.
inline constexpr int kFirstRegister = 3;

void interpret(const Instruction* code, int start, SparMachine& machine, int64_t* registers);

}  // namespace spar::vm
