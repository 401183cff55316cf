// Finds and runs other programs, such as the C compiler.
#pragma once

#include <filesystem>
#include <optional>

#include "base/callback.h"
#include "base/words.h"

namespace spar::native {

// On the PATH, unless the name has a slash.
std::optional<std::filesystem::path> find_program(const std::string& name);
// $SPAR_CC if it is set, or the first of cc, gcc and clang on the PATH.
std::optional<std::filesystem::path> find_compiler();

// Runs a program with `folder` for its temporary files and its output in `log`. Kills it, and all that it started,
// once `cancelled` is true. Gives whether it succeeded.
bool run_program(const Names& arguments, const std::filesystem::path& folder, const std::filesystem::path& log,
                 Callback<bool()> cancelled);

// From now on, a write of this thread's past `ulimit -f` fails, and does not kill the host. Other threads are as
// before.
void survive_file_size_limit();

}  // namespace spar::native
