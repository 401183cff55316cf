// Reads files, and writes them so that a failure, or a kill, leaves each one whole.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace spar {

// A new private folder, removed with all that is in it when this goes. Its path is empty if it could not be made.
class ScratchFolder {
 public:
  // Six letters or digits end its name.
  explicit ScratchFolder(const std::filesystem::path& parent, const std::string& prefix = "spar-build-");
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Empty if it cannot be read.
std::string read_file(const std::filesystem::path& path);

// What `errno` holds.
std::error_code last_error();

struct FileText {
  std::filesystem::path path;
  std::string text;
};

// A file keeps its permissions, and a link keeps pointing to it. No file is replaced until all the texts are written
// beside them. `durably` also waits for the disk, as a user's own files deserve.
std::error_code replace_files(const std::vector<FileText>& files, bool durably = false);

}  // namespace spar
