// The user's store of compiled games.
#pragma once

#include <filesystem>
#include <optional>

namespace spar::native {

// Makes the folder if need be. Empty if there is none that only this user can write to, since its files are run.
std::optional<std::filesystem::path> cache_folder();

// Makes a library private, and ends it with a fingerprint of its bytes and its name, since a wrong one could crash.
bool seal(const std::filesystem::path& library);
// Whether it is as `seal` left it, and nobody else could have written it.
bool is_sealed(const std::filesystem::path& library);

}  // namespace spar::native
