// Runs bytecode. A handler carries out up to three instructions and then tail-calls the next handler, which leaves a
// third of the indirect jumps. The build compiles this file with tail calls on, whatever its other flags.
#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "ir/prelude.h"
#include "vm/bytecode.h"

namespace spar::vm {
namespace {

template <ir::Op kOp>
[[gnu::always_inline]] inline int64_t apply(int64_t lhs, int64_t rhs) {
#define SPAR_CASE(name, code) \
  if constexpr (kOp == ir::Op::name) return static_cast<int64_t>(code);
  SPAR_BINARY(SPAR_CASE)
#undef SPAR_CASE
}

[[gnu::always_inline]] inline bool fits(int64_t value, const Instruction& i) {
  return static_cast<uint64_t>(value) - static_cast<uint64_t>(i.low) <= i.span;
}

// Carries out one instruction, and gives whether it jumps.
template <Code kCode>
// NOLINTNEXTLINE(readability-function-cognitive-complexity): it is one flat table.
[[gnu::always_inline]] inline bool execute(const Instruction& i, int64_t* r, int32_t* m, SparMachine* machine) {
  using enum Code;
  const auto here = [&] { return m + r[i.b] + i.k; };
  const auto operand = [&] { return r[i.c] + i.n; };
  const auto signed_operand = [&] { return (r[i.c] * i.sign) + i.n; };
  if constexpr (kCode == Constant) r[i.a] = r[i.b] = i.n;
  if constexpr (kCode == Sum) r[i.a] = r[i.b] + i.n;
  if constexpr (kCode == Load) r[i.a] = *here();
  if constexpr (kCode == Store) *here() = static_cast<int32_t>(operand());
  if constexpr (kCode == Branch) return fits(r[i.b] - r[i.c], i);
  if constexpr (kCode == BranchOnWord) return fits(*here() - r[i.c], i);
  if constexpr (kCode == Update) {
    int32_t* const word = here();
    const int64_t value = r[i.a] = *word + signed_operand();
    if (SPAR_UNLIKELY(!fits(value, i))) return true;
    *word = static_cast<int32_t>(value);
  }
  if constexpr (kCode == Tally) machine->tallies[(r[i.b] * i.sign) + i.k] += operand();
  if constexpr (kCode == Scale) r[i.a] = (r[i.b] * i.n) + r[i.c] + i.low;
  if constexpr (kCode == ScaledLoad) r[i.a] = m[(r[i.b] * i.n) + r[i.c] + i.k];
  if constexpr (kCode == Step) return fits(++r[i.b] - r[i.c], i);
  if constexpr (kCode == Test) r[i.a] = fits(r[i.b] - r[i.c], i) ? 1 : 0;
  if constexpr (kCode == Select) r[i.a] = spar_select(r[i.b], operand(), r[i.k] + i.low);
  if constexpr (kCode == NarrowKey) r[i.a] = i.n + (i.sign * spar_narrow_key(here(), r[i.c]));
  if constexpr (kCode == Below) r[i.a] = spar_below(here(), operand());
  if constexpr (kCode == BagAdd || kCode == WideAdd) spar_bag_add(here(), kCode == WideAdd ? 1 : 0, signed_operand());
  if constexpr (kCode == BagRemove || kCode == WideRemove)
    r[i.a] = spar_bag_remove(here(), kCode == WideRemove ? 1 : 0, signed_operand());
  if constexpr (kCode == Least) r[i.a] = spar_min(r[i.b], operand());
  if constexpr (kCode == Most) r[i.a] = spar_max(r[i.b], operand());
  if constexpr (kCode == Times) r[i.a] = r[i.b] * operand();
  if constexpr (kCode == Over) r[i.a] = spar_divide_natural(r[i.b], operand());
  if constexpr (kCode == BagMove) spar_bag_move(here(), i.a, m + operand());
  if constexpr (kCode == Chance) r[i.a] = spar_chance(here(), r[i.low], operand());
  if constexpr (kCode == Zero) std::memset(here(), 0, i.a * sizeof *m);
  if constexpr (kCode == Copy) std::memmove(here(), m + operand(), i.a * sizeof *m);
  if constexpr (kCode == Report) machine->report(machine->host, i.a, r + i.b);
  if constexpr (kCode >= Binary)
    r[i.a] = apply<static_cast<ir::Op>(static_cast<int>(kCode) - static_cast<int>(Binary))>(r[i.b], operand());
  return false;
}

template <Code kFirst, Code... kRest>
[[gnu::always_inline]] inline void run_from(const Instruction* at, int64_t* r, int32_t* m, SparMachine* machine) {
  if constexpr (kFirst == Code::Halt) return;
  if constexpr (kFirst == Code::Call) {
    int64_t* const callee = r + at->b;
    callee[kZero] = 0;
    callee[kArrays] = r[kArrays] + at->k;
    callee[kCaller] = reinterpret_cast<intptr_t>(at);
    r = callee;
  } else if constexpr (kFirst == Code::Return) {
    at = reinterpret_cast<const Instruction*>(r[kCaller]);  // NOLINT(performance-no-int-to-ptr)
    r -= at->b;
  }
  if (kFirst == Code::Call || execute<kFirst>(*at, r, m, machine)) {
    at = reinterpret_cast<const Instruction*>(reinterpret_cast<const char*>(at) + at->jump);
    at->handler(at, r, m, machine);
  } else if constexpr (sizeof...(kRest) > 0) {
    run_from<kRest...>(at + 1, r, m, machine);
  } else {
    at[1].handler(at + 1, r, m, machine);
  }
}

template <size_t... kCodes>
void handle(const Instruction* __restrict at, int64_t* r, int32_t* m, SparMachine* machine) {
  run_from<static_cast<Code>(kCodes)...>(at, r, m, machine);
}

// How many of the codes, from the first, may stand in a run of one, two or three.
constexpr size_t kInOnes = static_cast<size_t>(Code::Binary) + static_cast<size_t>(ir::Op::Constant);
constexpr size_t kInTwos = static_cast<size_t>(Code::Over) + 1;
constexpr size_t kInThrees = static_cast<size_t>(Code::NarrowKey) + 1;

template <size_t... kAt>
constexpr auto ones(std::index_sequence<kAt...> /*all*/) {
  return std::array<Handler, sizeof...(kAt)>{handle<kAt>...};
}

template <size_t... kAt>
constexpr auto twos(std::index_sequence<kAt...> /*all*/) {
  return std::array<Handler, sizeof...(kAt)>{handle<kAt / kInTwos, kAt % kInTwos>...};
}

template <size_t... kAt>
constexpr auto threes(std::index_sequence<kAt...> /*all*/) {
  return std::array<Handler, sizeof...(kAt)>{
      handle<kAt / kInThrees / kInThrees, kAt / kInThrees % kInThrees, kAt % kInThrees>...};
}

constexpr auto kOnes = ones(std::make_index_sequence<kInOnes>());
constexpr auto kTwos = twos(std::make_index_sequence<kInTwos * kInTwos>());
constexpr auto kThrees = threes(std::make_index_sequence<kInThrees * kInThrees * kInThrees>());

}  // namespace

// Every instruction starts a run of its own, so a jump may land anywhere.
void link(std::span<Instruction> code) {
  const auto code_at = [&](size_t at) { return at < code.size() ? static_cast<size_t>(code[at].code) : kInOnes; };
  for (size_t at = 0; at < code.size(); ++at) {
    code[at].jump *= sizeof(Instruction);
    const size_t first = code_at(at);
    const size_t second = code_at(at + 1);
    const size_t third = code_at(at + 2);
    if (std::max({first, second, third}) < kInThrees) {
      code[at].handler = kThrees[(((first * kInThrees) + second) * kInThrees) + third];
    } else {
      code[at].handler = std::max(first, second) < kInTwos ? kTwos[(first * kInTwos) + second] : kOnes[first];
    }
  }
}

}  // namespace spar::vm
