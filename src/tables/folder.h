// A game's folder with its overlays: the only place where a game's files are opened.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/words.h"
#include "tables/cell.h"

namespace spar::tables {

// Bytes to read in place of what is on disk, by the names that the files have among the sources.
using Drafts = std::map<std::string, std::string>;

struct Format;
// Is shown each table as its file has it, before any cell is checked.
using TableWatcher =
    std::function<void(const std::string& name, const Cell& rows, const Format& format, const Sources& sources)>;

bool is_rules_file(std::string_view path);

class Folder {
 public:
  using File = Drafts::value_type;  // Its path and its bytes.

  // `roots` is the game's folder, then its overlays. A later one hides an earlier one's file of the same name.
  // With `only_drafts`, nothing on disk counts.
  Folder(std::vector<std::string> roots, Sources& sources, Diagnostics& diagnostics, Drafts drafts = {},
         bool only_drafts = false)
      : roots_(std::move(roots)),
        sources_(sources),
        diagnostics_(diagnostics),
        drafts_(std::move(drafts)),
        only_drafts_(only_drafts) {}

  // The `.spar` files at the top of the folder and its overlays, sorted by name.
  Names rule_files() const;
  // `mention` is where the rules name it. Null after an error.
  const File* find(const std::string& name, Span mention);
  // Adds a file to the sources as text. `encoding` is what the rules declare, and null where they cannot.
  std::optional<int> add_text(const File& file, const std::string* encoding = nullptr);
  // Both of those.
  std::optional<int> open(const std::string& name);
  // A file that the user, and not the rules, has named. Null after an error.
  const Cell* outside_json(const std::string& path);
  // An overlay that replaces nothing is a mistake that would otherwise pass for "no effect".
  void report_unused_overlays();
  // All that came from disk or from the drafts.
  Drafts take_files() { return std::move(files_); }

 private:
  Names drafts_in(const std::string& directory) const;
  Names files_in(const std::string& directory) const;
  std::string name_on_disk(const std::string& root, const std::string& name) const;
  const File* read(const std::string& path, Span mention);

  std::vector<std::string> roots_;
  Sources& sources_;
  Diagnostics& diagnostics_;
  Drafts drafts_;
  bool only_drafts_;
  Drafts files_;
  std::optional<Cell> outside_;
  Names opened_;
};

}  // namespace spar::tables
