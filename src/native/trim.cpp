#include "native/trim.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/sizes.h"
#include "base/words.h"
#include "native/claim.h"

namespace spar::native {
namespace {

namespace fs = std::filesystem;

// In a pattern, `#` is a fingerprint, `9` a number, and `?` a letter or a digit.
constexpr std::string_view kLibraryPattern = "spar-#.so";
constexpr std::string_view kBuildPattern = "spar-build-#-??????";
constexpr std::string_view kProgressPattern = "sweep-#-9-9.jsonl";

// How many of the first characters of `name` the symbol stands for. 0 if it does not fit.
size_t matched_length(std::string_view name, char symbol) {
  const auto run_of = [&](const char* characters) { return std::min(name.find_first_not_of(characters), name.size()); };
  if (symbol == '#') return run_of("0123456789abcdef") == kFingerprintLength ? kFingerprintLength : 0;
  if (symbol == '9') return run_of("0123456789");
  if (symbol == '?') return !name.empty() && std::isalnum(static_cast<unsigned char>(name[0])) != 0 ? 1 : 0;
  return name.starts_with(symbol) ? 1 : 0;
}

bool fits_pattern(std::string_view name, std::string_view pattern) {
  for (const char symbol : pattern) {
    const size_t length = matched_length(name, symbol);
    if (length == 0) return false;
    name.remove_prefix(length);
  }
  return name.empty();
}

struct CacheEntry {
  fs::path path;
  int64_t bytes = 0;
  fs::file_time_type used;
};

// Links, and the files of other users, are never Spar's.
std::vector<CacheEntry> own_entries(const fs::path& folder, std::string_view pattern, mode_t type) {
  std::vector<CacheEntry> entries;
  std::error_code error;
  std::error_code ignored;
  for (fs::directory_iterator next(folder, error); !error && next != fs::directory_iterator(); next.increment(error)) {
    const fs::path& path = next->path();
    struct stat facts{};
    if (fits_pattern(path.filename().string(), pattern) && lstat(path.c_str(), &facts) == 0 &&
        (facts.st_mode & S_IFMT) == type && facts.st_uid == geteuid())
      entries.push_back({path, facts.st_size, fs::last_write_time(path, ignored)});
  }
  return entries;
}

std::string given_cache_size() {
  const char* const value = std::getenv("SPAR_CACHE_SIZE");
  return value != nullptr ? value : "";
}

std::optional<int64_t> cache_size() {
  const std::string given = given_cache_size();
  if (given.empty()) return limits::kDefaultCacheBytes;
  const std::optional<double> bytes = bytes_in(given);
  return bytes && *bytes <= limits::kCacheBytes ? std::optional(static_cast<int64_t>(*bytes)) : std::nullopt;
}

}  // namespace

std::string library_name(const std::string& key) { return fmt::format("spar-{}.so", key); }

std::string build_prefix(const std::string& key) { return fmt::format("spar-build-{}-", key); }

std::string progress_name(const std::string& key, int shard, int shards) {
  return fmt::format("sweep-{}-{}-{}.jsonl", key, shard, shards);
}

std::string cache_size_problem() {
  if (cache_size()) return "";
  return fmt::format("SPAR_CACHE_SIZE takes from 0 to 1T, as in 512M or 4G, not `{}`", excerpt_of(given_cache_size()));
}

void remove_abandoned_builds(const fs::path& folder) {
  const fs::file_time_type just_now = fs::file_time_type::clock::now() - std::chrono::minutes(1);
  for (const CacheEntry& build : own_entries(folder, kBuildPattern, S_IFDIR)) {
    std::error_code error;
    const bool awaits_its_claim = build.used > just_now && fs::is_empty(build.path, error);
    if (!awaits_its_claim) remove_unless_claimed(build.path);
  }
}

void trim_cache(const fs::path& cache) {
  remove_abandoned_builds(cache);
  const std::optional<int64_t> size = cache_size();
  if (!size) return;
  std::vector<CacheEntry> entries = own_entries(cache, kProgressPattern, S_IFREG);
  const fs::file_time_type recently = fs::file_time_type::clock::now() - std::chrono::days(limits::kSweepProgressDays);
  std::erase_if(entries, [&](const CacheEntry& progress) { return progress.used > recently; });
  std::ranges::move(own_entries(cache, kLibraryPattern, S_IFREG), std::back_inserter(entries));
  std::ranges::sort(entries, std::greater(), &CacheEntry::used);
  int64_t total = 0;
  for (const CacheEntry& entry : entries) {
    total += entry.bytes;
    if (total > *size) remove_unless_claimed(entry.path);
  }
}

}  // namespace spar::native
