// What `spar export --to` can make.
#pragma once

#include <span>

#include "base/files.h"
#include "ship/bundle.h"

namespace spar::ship {

struct Target {
  std::string_view name;
  // The files, by their names in the folder. What goes wrong goes in the diagnostics, as do warnings.
  std::vector<FileText> (*make)(const Bundle& bundle, Diagnostics& diagnostics);
  bool is_compiled = true;  // By a compiler that inlines as it sees fit.
};

std::span<const Target> targets();

// Every exported file says this near its start, in a comment or a section, so that it may be written over.
// Files that earlier releases wrote are known by its first sentence, which must stay as it is.
inline constexpr std::string_view kExportMark =
    "Made by `spar export`. To change it, change the rules and export again.";
bool is_exported(std::string_view content);

}  // namespace spar::ship
