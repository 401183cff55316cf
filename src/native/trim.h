// Keeps the cache within its size. It may hold the user's files too, so only what is named here is ever removed.
#pragma once

#include <filesystem>
#include <string>

namespace spar::native {

// Each takes a fingerprint.
std::string library_name(const std::string& key);
std::string build_prefix(const std::string& key);  // For a ScratchFolder.
std::string progress_name(const std::string& key, int shard, int shards);

// Empty unless SPAR_CACHE_SIZE is set to what is no size.
std::string cache_size_problem();

// Those that no living process has a Claim on.
void remove_abandoned_builds(const std::filesystem::path& folder);
// Removes those, and then the least recently used files that are past the size. A sweep's progress counts only once
// it is old, and stays while it is claimed.
void trim_cache(const std::filesystem::path& cache);

}  // namespace spar::native
