// Lets a long command finish tidily after Ctrl-C.
#pragma once

#include <atomic>

namespace spar::cli {

// Gives what the first Ctrl-C will set. A second ends the program as usual.
const std::atomic<bool>* catch_first_interrupt();

}  // namespace spar::cli
