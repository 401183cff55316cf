// The VM's instructions. Going from one to the next costs more than what most of them do, so they are few and wide.
#pragma once

#include <cstdint>
#include <span>

#include "ir/expr.h"

struct SparMachine;

namespace spar::vm {

// `r` is the registers of the current call, and `m` the run's memory. `here` is the address r[b] + k, and `operand`
// is r[c] + n. A value "fits" if value - low, as an unsigned number, is at most `span`: every comparison is one such
// test. The commonest come first, since the interpreter has code for runs of those.
enum class Code : uint8_t {
  Constant,      // r[a] = r[b] = n
  Sum,           // r[a] = r[b] + n
  Load,          // r[a] = m[here]
  Store,         // m[here] = operand
  Branch,        // Jumps if r[b] - r[c] fits.
  BranchOnWord,  // Jumps if m[here] - r[c] fits.
  Update,        // r[a] = m[here] + r[c] * sign + n. Stores that there if it fits, and jumps if not.
  Tally,         // tallies[r[b] * scale + k] += operand
  Scale,         // r[a] = r[b] * n + r[c] + low
  ScaledLoad,    // r[a] = m[r[b] * n + r[c] + k]
  Step,          // r[b] += 1, and then as Branch
  NarrowKey,     // r[a] = n + sign * key r[c] of the bag here
  Test,          // r[a] = whether r[b] - r[c] fits
  Select,        // r[a] = r[b] ? operand : r[k] + low
  Below,         // r[a] = a roll below operand, from the stream here
  BagAdd,        // Adds the key r[c] * sign + n to the narrow bag here.
  BagRemove,     // r[a] = whether that key was there to remove
  Least,         // r[a] = the lesser of r[b] and operand
  Most,          // r[a] = the greater
  Times,         // r[a] = r[b] * operand
  Over,          // r[a] = r[b] / operand, neither being below 0
  WideAdd,       // As BagAdd, for a wide bag.
  WideRemove,    //
  BagMove,       // To here, from r[c]. `a` is whether they are wide.
  Chance,        // r[a] = a roll on r[low] / operand, from the stream here
  Zero,          // `a` words here
  Copy,          // `a` words to here, from operand
  Report,        // Site a, with the values from r[b] on.
  Call,          // Jumps, with the registers from r[b] on and arrays k words further.
  Return,
  Halt,
  Binary,  // And one more for each of the IR's operations, in order: r[a] = r[b] op operand
};

inline Code binary_code(ir::Op op) { return static_cast<Code>(static_cast<int>(Code::Binary) + static_cast<int>(op)); }

struct Instruction;
using Handler = void (*)(const Instruction* at, int64_t* r, int32_t* m, SparMachine* machine);

struct Instruction {
  Handler handler = nullptr;
  Code code = Code::Halt;
  int16_t sign = 1;  // Or a scale.
  int32_t a = 0;
  int32_t b = 0;
  int32_t c = 0;
  int32_t k = 0;
  int32_t jump = 0;  // How many instructions further on; once linked, how many bytes.
  int64_t n = 0;
  int64_t low = 0;
  uint64_t span = UINT64_MAX;
};

// The first registers of every call. Its parameters follow, and its results replace them.
inline constexpr int kZero = 0;
inline constexpr int kArrays = 1;  // Where its arrays start in memory, in a program with recursion.
inline constexpr int kCaller = 2;  // The instruction that called it.
inline constexpr int kFirstRegister = 3;

// Gives each instruction its handler. Calling that runs the program from there.
void link(std::span<Instruction> code);

}  // namespace spar::vm
