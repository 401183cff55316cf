// spar new
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/unicode.h"
#include "cli/command.h"
#include "report/json.h"

namespace spar::cli {
namespace {

namespace fs = std::filesystem;

struct ModelFile {
  std::string_view path;  // Its game's name first.
  std::string_view text;
};

// In the program itself, so that it needs nothing beside it.
constexpr auto kModelFiles = std::to_array<ModelFile>({
#include "games.inc"
});

std::string_view game_of(const ModelFile& file) { return file.path.substr(0, file.path.find('/')); }

// Gives the files that it wrote. After an error, nothing is left behind.
Names write_model(const fs::path& folder, const std::string& model, game::Game& game) {
  Names written;
  std::error_code error;
  const bool existed = fs::exists(folder, error);
  for (const ModelFile& file : kModelFiles) {
    if (game_of(file) != model) continue;
    const fs::path path = folder / written.emplace_back(file.path.substr(model.size() + 1));
    fs::create_directories(path.parent_path(), error);
    if (!error && (std::ofstream(path, std::ios::binary) << file.text << std::flush)) continue;
    game.diagnostics.error("unwritable", {}, fmt::format("{} cannot be written", path.string()),
                           error ? error.message() : "check its folder's permissions and the free space");
    for (const std::string& name : written) fs::remove_all(folder / *fs::path(name).begin(), error);
    if (!existed) fs::remove(folder, error);
    return {};
  }
  return written;
}

}  // namespace

Names model_names() {
  Names models;
  for (const ModelFile& file : kModelFiles) {
    if (models.empty() || models.back() != game_of(file)) models.emplace_back(game_of(file));
  }
  return models;
}

ExitStatus create(const Options& options) {
  const std::string& folder = options.request.folder;
  const Names models = model_names();
  game::Game game;
  std::error_code error;
  if (std::ranges::count(models, options.model) == 0) {
    game::report_wrong_usage(game, fmt::format("there is no game `{}` to start from", options.model),
                             suggest_among(options.model, models));
  } else if (folder.empty()) {
    game::report_wrong_usage(game, "the new folder needs a name");
  } else if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    game::report_wrong_usage(game, folder + " is there already, and is not an empty folder", "choose another name");
  }
  const Names files = game.diagnostics.empty() ? write_model(folder, options.model, game) : Names();
  if (!game.diagnostics.empty()) return fail(game, options);
  print(stdout, options.json ? report::new_game_json(folder, options.model, files)
                             : fmt::format("Made {} from {}, with {}. Next:\n  {}\n", printable(folder), options.model,
                                           counted(std::ssize(files), "file"),
                                           printable(jobs::shell_command(
                                               {options.program, "sim", (folder.starts_with('-') ? "./" : "") + folder,
                                                "--runs", "2000"}))));
  return kDone;
}

}  // namespace spar::cli
