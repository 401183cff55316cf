#include "tables/folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <ranges>
#include <set>

#include "base/limits.h"
#include "base/unicode.h"
#include "tables/encoding.h"
#include "tables/json.h"

namespace spar::tables {
namespace {

namespace fs = std::filesystem;

bool lies_within(const fs::path& path, const fs::path& root) {
  std::error_code error;
  const fs::path relative = fs::relative(path, root, error);  // Resolves links.
  return !error && !relative.empty() && *relative.begin() != "..";
}

}  // namespace

Names Folder::drafts_in(const std::string& directory) const {
  std::set<std::string> names;
  for (const std::string& root : roots_) {
    for (const std::string& path : std::views::keys(drafts_)) {
      const fs::path name = fs::path(path).lexically_relative(fs::path(root).lexically_normal());
      if (name.parent_path() == directory && !name.filename().string().starts_with('.')) names.insert(name);
    }
  }
  names.erase("");
  return {names.begin(), names.end()};
}

Names Folder::files_in(const std::string& directory) const {
  if (only_drafts_) return drafts_in(directory);
  std::set<std::string> names;
  for (const std::string& root : roots_) {
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(fs::path(root) / directory, error)) {
      const std::string name = entry.path().filename();
      if (!name.starts_with('.') && !entry.is_directory(error)) names.insert(fs::path(directory) / name);
    }
  }
  return {names.begin(), names.end()};
}

bool is_rules_file(std::string_view path) { return lowercase(path).ends_with(U".spar"); }

Names Folder::rule_files() const {
  Names names = files_in("");
  std::erase_if(names, [](const std::string& name) { return !is_rules_file(name); });
  return names;
}

// macOS keeps a name's Hangul decomposed, and rules are read composed.
std::string Folder::name_on_disk(const std::string& root, const std::string& name) const {
  if (std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; })) return name;
  fs::path found;
  for (const fs::path& step : fs::path(name)) {
    std::string spelling = step;
    std::error_code error;
    const fs::path folder = root / found;
    if (!only_drafts_ && !fs::exists(folder / step, error) && lies_within(folder, root)) {
      for (const auto& entry : fs::directory_iterator(folder, error)) {
        if (composed(entry.path().filename().string()) == step) spelling = entry.path().filename();
      }
    }
    found /= spelling;
  }
  return found;
}

const Folder::File* Folder::find(const std::string& name, Span mention) {
  for (const std::string& root : std::views::reverse(roots_)) {
    const std::string spelling = name_on_disk(root, name);
    const fs::path path = fs::path(root) / spelling;
    std::error_code error;
    if (!only_drafts_ && !lies_within(path, root)) {
      diagnostics_.error("outside-folder", mention, fmt::format("`{}` leads out of the game's folder", name),
                         "rules read only the files inside their own folder");
      return nullptr;
    }
    const std::string wanted = composed(path.lexically_normal().string());
    const auto draft = std::ranges::find(drafts_, wanted, [](const File& file) { return composed(file.first); });
    if (draft == drafts_.end() && (only_drafts_ || !fs::is_regular_file(path, error))) continue;
    if (std::ranges::count(opened_, spelling) == 0) opened_.push_back(spelling);
    // Through `link/..`, the normal path would lead elsewhere than was checked.
    if (draft == drafts_.end() && !fs::equivalent(path, path.lexically_normal(), error)) break;
    return read(draft != drafts_.end() ? draft->first : path.lexically_normal().string(), mention);
  }
  const fs::path directory = fs::path(name).parent_path();
  diagnostics_.error(
      "missing-file", mention, fmt::format("there is no file `{}` in {}", name, roots_.front()),
      name.find('\\') != std::string::npos ? "write `/` between folders" : did_you_mean(name, files_in(directory)));
  return nullptr;
}

const Folder::File* Folder::read(const std::string& path, Span mention) {
  if (const auto known = files_.find(path); known != files_.end()) return &*known;
  const auto draft = drafts_.find(path);
  std::error_code error;
  const auto size = static_cast<int64_t>(draft != drafts_.end() ? draft->second.size() : fs::file_size(path, error));
  if (!error && size > limits::kFileBytes) {
    diagnostics_.error("limit", mention,
                       fmt::format("{} is past the file size limit of {} MB", path, limits::kFileBytes >> 20));
    return nullptr;
  }
  if (draft != drafts_.end()) return &*files_.insert(*draft).first;
  std::string bytes(error ? 0 : size, '\0');
  if (error || !std::ifstream(path, std::ios::binary).read(bytes.data(), size)) {
    diagnostics_.error("missing-file", mention, fmt::format("{} cannot be read", path), "check its permissions");
    return nullptr;
  }
  return &*files_.emplace(path, std::move(bytes)).first;
}

std::optional<int> Folder::add_text(const File& file, const std::string* encoding) {
  Decoded decoded = decode(file.second, encoding != nullptr ? *encoding : "", encoding != nullptr);
  const int index = sources_.add(file.first, std::move(decoded.text), std::move(decoded.storage));
  if (decoded.problem.empty()) return index;
  diagnostics_.error("bad-file", {index, decoded.place, decoded.place}, decoded.problem, decoded.help);
  return std::nullopt;
}

std::optional<int> Folder::open(const std::string& name) {
  const File* const file = find(name, {});
  return file != nullptr ? add_text(*file) : std::nullopt;
}

const Cell* Folder::outside_json(const std::string& path) {
  const File* const file = read(path, {});
  int64_t cells_left = limits::kCells;
  if (const std::optional<int> text = file != nullptr ? add_text(*file) : std::nullopt)
    outside_ = read_json(sources_.whole(*text), Notation::Plain, cells_left, diagnostics_);
  return outside_ ? &*outside_ : nullptr;
}

void Folder::report_unused_overlays() {
  if (only_drafts_) return;
  for (const std::string& overlay : roots_ | std::views::drop(1)) {
    std::error_code error;
    const auto replaces = [&](const std::string& name) { return fs::exists(fs::path(overlay) / name, error); };
    const size_t errors = diagnostics_.size();
    for (const auto& entry : fs::directory_iterator(overlay, error)) {
      const std::string name = entry.path().filename();
      Names others = opened_;
      std::erase_if(others, replaces);
      const std::string close = std::ranges::count(opened_, name) > 0 ? "" : did_you_mean(name, others);
      if (!close.empty())
        diagnostics_.error("unused-overlay", {},
                           fmt::format("{} stands in for no file of the game's", entry.path().string()), close);
    }
    if (diagnostics_.size() > errors || std::ranges::any_of(opened_, replaces)) continue;
    diagnostics_.error("unused-overlay", {}, fmt::format("the overlay {} holds none of the game's files", overlay),
                       "the game reads " + quoted_list(opened_, "and"));
  }
}

}  // namespace spar::tables
