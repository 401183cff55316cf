// Writes a program as C99.
#pragma once

#include <string>

#include "ir/program.h"

namespace spar::emit {

// The one function that it exports: void spar_call(int entry, SparMachine* machine).
inline constexpr const char* kEntryPoint = "spar_call";

// Holds numbers only. No name or text of a game's ever becomes C.
std::string to_c(const ir::Program& program);

}  // namespace spar::emit
