// The bytecode interpreter: ready at once, and needing no compiler.
#pragma once

#include <memory>

#include "runtime/backend.h"

namespace spar::vm {

// Also notes in the image how much room the VM needs in each run.
std::unique_ptr<runtime::Backend> compile(runtime::Image& image);

}  // namespace spar::vm
