// How work on a game is given up.
#pragma once

#include "lab/setup.h"

namespace spar::lab {

// Thrown where a game has errors, a request does not fit it, or a run faults.
struct Failure : std::exception {
  Diagnostics diagnostics;
  Sources sources;
  Setup setup;
  uint64_t seed = 0;
  uint64_t run = 0;  // That faulted, if one did.

  // On one line.
  std::string reason() const;
};
// Throws a Failure for wrong usage.
[[noreturn]] void refuse(std::string message, std::string help = {});

// Thrown by runs that were cut short. What was measured before them stands.
struct Interruption : std::exception {};

}  // namespace spar::lab
