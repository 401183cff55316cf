#include "serve/edition.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"

namespace spar::serve {
namespace {

std::shared_ptr<Edition> read_edition(const std::string& folder, tables::Drafts bytes) {
  auto edition = std::make_shared<Edition>();
  const auto keep = [&](const std::string& name, const tables::Cell& rows, const tables::Format& format,
                        const Sources& sources) {
    std::string unique = name;
    for (int count = 2; edition->sheet(unique) != nullptr; ++count) unique = fmt::format("{} ({})", name, count);
    if (rows.span().known()) edition->sheets.push_back(sheet_of(unique, rows, format, sources));
  };
  edition->game = game::load({.folder = folder, .drafts = std::move(bytes), .table_watcher = keep});
  return edition;
}

}  // namespace

const Sheet* Edition::sheet(const std::string& name) const {
  const int index = find_named(with_tables().sheets, name);
  return index >= 0 ? &with_tables().sheets[index] : nullptr;
}

EditionRef load_edition(const std::string& folder, const tables::Drafts& bytes, const Edition* earlier) {
  const std::shared_ptr<Edition> edition = read_edition(folder, bytes);
  const bool has_read_only_rules =
      std::ranges::all_of(edition->game.bytes, tables::is_rules_file, &tables::Folder::File::first);
  if (edition->game.rules || !has_read_only_rules || earlier == nullptr || earlier->with_tables().sheets.empty())
    return edition;
  tables::Drafts mended = bytes;
  for (const auto& [path, old] : earlier->with_tables().game.bytes) {
    if (tables::is_rules_file(path)) mended[path] = old;
  }
  // A file that has come since may be the one with the error.
  for (const auto& [path, now] : edition->game.bytes) {
    if (!earlier->with_tables().game.bytes.contains(path)) mended[path].clear();
  }
  edition->stand_in = read_edition(folder, std::move(mended));
  return edition;
}

}  // namespace spar::serve
