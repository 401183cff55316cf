#include "native/cache.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "base/files.h"
#include "base/fingerprint.h"

namespace spar::native {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::path wanted_folder() {
  if (fs::path chosen = from_environment("SPAR_CACHE_DIR"); !chosen.empty()) return chosen;
  if (const fs::path caches = from_environment("XDG_CACHE_HOME"); caches.is_absolute()) return caches / "spar";
  const fs::path home = from_environment("HOME");
  return home.is_absolute() ? home / ".cache" / "spar" : "";
}

// Each is private from its first moment, whatever the umask.
void make_private_folders(const fs::path& folder) {
  fs::path so_far;
  for (const fs::path& part : folder) mkdir((so_far /= part).c_str(), S_IRWXU);
}

bool is_only_ours(const fs::path& path, mode_t type) {
  struct stat facts{};
  return lstat(path.c_str(), &facts) == 0 && (facts.st_mode & S_IFMT) == type && facts.st_uid == geteuid() &&
         (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

// Whether anyone at all could move it away, and put a folder of their own in its place.
bool is_exposed(fs::path folder) {
  while (folder.has_relative_path()) {
    folder = folder.parent_path();
    struct stat facts{};
    if (stat(folder.c_str(), &facts) != 0 || (facts.st_mode & (S_IWOTH | S_ISVTX)) == S_IWOTH) return true;
  }
  return false;
}

std::string seal_of(const fs::path& library, std::string_view bytes) {
  return fingerprint(library.filename().string() + fingerprint(bytes));
}

}  // namespace

std::optional<fs::path> cache_folder() {
  std::error_code error;
  const fs::path wanted = wanted_folder();
  make_private_folders(wanted);
  const fs::path folder = fs::canonical(wanted, error);
  return !error && is_only_ours(folder, S_IFDIR) && !is_exposed(folder) ? std::optional(folder) : std::nullopt;
}

bool seal(const fs::path& library) {
  std::error_code error;
  fs::permissions(library, fs::perms::owner_read | fs::perms::owner_write, error);
  if (error) return false;
  const std::string mark = seal_of(library, read_file(library));
  std::ofstream file(library, std::ios::binary | std::ios::app);
  return static_cast<bool>(file << mark << std::flush);
}

bool is_sealed(const fs::path& library) {
  if (!is_only_ours(library, S_IFREG)) return false;
  const std::string bytes = read_file(library);
  return bytes.size() > kFingerprintLength &&
         bytes.ends_with(seal_of(library, std::string_view(bytes).substr(0, bytes.size() - kFingerprintLength)));
}

}  // namespace spar::native
