#include "base/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <sstream>

namespace spar {
namespace {

namespace fs = std::filesystem;

// It makes the file, and so never writes through a link that someone else has left there.
std::error_code write_new(const fs::path& path, const std::string& text, bool durably) {
  FILE* const file = std::fopen(path.c_str(), "wbx");
  if (file == nullptr) return last_error();
  const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0 &&
                          (!durably || fsync(fileno(file)) == 0);
  return std::fclose(file) == 0 && is_written ? std::error_code() : last_error();
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(text).str();
}

std::error_code replace_files(const std::vector<FileText>& files, bool durably) {
  std::error_code error;
  std::error_code ignored;
  std::vector<std::pair<fs::path, fs::path>> moves;
  for (const auto& [name, text] : files) {
    fs::path path = fs::weakly_canonical(name, ignored);
    if (ignored) path = name;
    const fs::path draft = path.parent_path() / fmt::format(".spar-{}-{}.tmp", getpid(), moves.size());
    moves.emplace_back(draft, path);
    fs::remove(draft, ignored);
    error = write_new(draft, text, durably);
    if (error) break;
    if (const fs::file_status old = fs::status(path, ignored); fs::exists(old))
      fs::permissions(draft, old.permissions(), ignored);
  }
  for (const auto& [draft, path] : moves) {
    if (!error) fs::rename(draft, path, error);
    if (error) fs::remove(draft, ignored);
  }
  return error;
}

std::error_code last_error() { return {errno, std::generic_category()}; }

ScratchFolder::ScratchFolder(const fs::path& parent, const std::string& prefix) {
  std::string name = parent / (prefix + "XXXXXX");
  if (mkdtemp(name.data()) != nullptr) path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code error;
  if (!path_.empty()) fs::remove_all(path_, error);
}

}  // namespace spar
