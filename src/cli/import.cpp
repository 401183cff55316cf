// spar import
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "base/unicode.h"
#include "cli/output.h"
#include "report/json.h"
#include "survey/survey.h"
#include "tables/encoding.h"

namespace spar::cli {
namespace {

std::filesystem::path in_full(const std::string& path) { return std::filesystem::absolute(path).lexically_normal(); }

// That of the rules to be written, or else the deepest that holds all the files.
std::filesystem::path game_folder(const Options& options) {
  std::filesystem::path folder = in_full(options.out.empty() ? options.paths[0] : options.out).parent_path();
  const auto lies_outside = [&](const std::string& file) {
    return *in_full(file).lexically_relative(folder).begin() == "..";
  };
  while (options.out.empty() && folder.has_relative_path() && std::ranges::any_of(options.paths, lies_outside))
    folder = folder.parent_path();
  return folder;
}

void check_import(const Options& options, game::Game& game) {
  std::error_code error;
  if (!options.encoding.empty() && tables::encoding_named(options.encoding).empty()) {
    game::report_wrong_usage(game, fmt::format("there is no encoding `{}`", options.encoding),
                             suggest_among(options.encoding, tables::encoding_names()));
  }
  if (!options.out.empty() && !tables::is_rules_file(options.out)) {
    game::report_wrong_usage(game, options.out + " does not end in .spar", "--out takes a new rules file");
  } else if (std::filesystem::exists(std::filesystem::symlink_status(options.out, error))) {
    game::report_wrong_usage(game, options.out + " is there already", "choose another name: `import` replaces nothing");
  }
  for (const std::string& file : options.paths) {
    if (std::filesystem::is_regular_file(file, error)) continue;
    game::report_wrong_usage(
        game, std::filesystem::is_directory(file, error) ? file + " is a folder" : "there is no file " + file,
        "`import` takes CSV, TSV, JSON and xlsx files");
  }
}

}  // namespace

ExitStatus import_tables(const Options& options) {
  game::Game looked;
  check_import(options, looked);
  if (!looked.diagnostics.empty()) return fail(looked, options);
  const std::filesystem::path full = game_folder(options);
  const std::string root = full.lexically_proximate(std::filesystem::current_path());
  Names files;
  for (const std::string& path : options.paths) {
    const std::string name = composed(in_full(path).lexically_relative(full).string());
    if (std::ranges::count(files, name) == 0) files.push_back(name);
  }
  tables::Folder folder({root}, looked.sources, looked.diagnostics);
  tables::Shelf shelf(folder, looked.sources, looked.diagnostics);
  const survey::Survey survey = survey::look_at(files, options.encoding, shelf, looked.sources, looked.diagnostics);
  if (!looked.diagnostics.empty()) return fail(looked, options);
  if (!options.out.empty() && !write_output(options.out, survey.rules)) return kGameFailed;

  // What does not fit the guesses is most often a mistake in a cell.
  game::Request request{.folder = root, .drafts = folder.take_files(), .only_drafts = true};
  const std::filesystem::path name =
      options.out.empty() ? "imported.spar" : std::filesystem::path(options.out).filename();
  request.drafts[(root / name).lexically_normal()] = survey.rules;
  const game::Game game = game::load(request);
  std::vector<Diagnostic> misfits = game.diagnostics.sorted();
  for (Diagnostic& misfit : misfits) misfit.is_warning = true;
  if (options.json) {
    print(stdout, report::import_json(survey.rules, survey.tables, survey.rows, misfits, game.sources));
    return kDone;
  }
  std::istringstream lines(options.out.empty() ? survey.rules : "");
  for (std::string line; std::getline(lines, line);) print(stdout, printable(line) + "\n");
  static_cast<void>(std::fflush(stdout));
  show_diagnostics(misfits, "warning", game.sources);
  print(options.out.empty() ? stderr : stdout,
        fmt::format("{} {} of {}{}. {}\n", options.out.empty() ? "Declared" : "Wrote",
                    counted(std::ssize(survey.tables), "table"), counted(survey.rows, "row"),
                    options.out.empty() ? "" : " to " + printable(options.out),
                    misfits.empty()
                        ? "The types and defaults are guesses: read them over."
                        : "`check` will refuse what is shown above: mend those cells, or their declarations."));
  return kDone;
}

}  // namespace spar::cli
