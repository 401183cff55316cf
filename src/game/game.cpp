#include "game/game.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/unicode.h"
#include "check/check.h"
#include "game/engine.h"
#include "runtime/run.h"
#include "syntax/parse.h"

namespace spar::game {
namespace {

bool require_folder(Game& game, const std::string& path, const std::string& own_folder) {
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) return true;
  const bool is_file = std::filesystem::exists(path, error);
  const std::filesystem::path inside = std::filesystem::path(own_folder) / path;
  report_wrong_usage(game, is_file ? path + " is a file, not a folder" : "there is no folder " + path,
                     std::filesystem::is_directory(inside, error)
                         ? "did you mean " + inside.string() + "?"
                         : "a game, or an overlay, is a folder of rules and tables");
  return false;
}

// Gives its file among the sources.
int add_expression(Game& game, const std::string& text, syntax::Rules& rules) {
  using syntax::Form;
  const int file = game.sources.add("expression", composed(text));
  std::optional<syntax::Term> body = syntax::parse_cell(game.sources.whole(file), game.diagnostics);
  if (body && body->parts.empty()) report_wrong_usage(game, "the expression is empty");
  if (!body || body->parts.empty()) return file;
  syntax::Term& last = body->parts.back();
  const Span span = last.span;
  last = {.form = Form::Let, .span = span, .text = "let", .parts = {{.form = Form::Name, .span = span}, {}, last}};
  rules.tests.push_back({.name = {.span = body->span, .text = "(expression)"},
                         .body = *body,
                         .policy = {.form = Form::Name, .text = "random"}});
  return file;
}

syntax::Rules parse_files(Game& game, tables::Folder& folder, const Names& files) {
  syntax::Rules rules;
  size_t tokens = 0;
  for (const std::string& name : files) {
    const std::optional<int> file = folder.open(name);
    if (!file) continue;
    tokens += syntax::parse_file(game.sources.whole(*file), rules, game.diagnostics);
    if (tokens <= limits::kAllTokens) continue;
    game.diagnostics.error("limit", {*file, 0, 0},
                           fmt::format("the rules are past the limit of {} tokens in all", grouped(limits::kAllTokens)),
                           "move content into tables");
    break;
  }
  return rules;
}

std::unique_ptr<check::Game> read_and_check(Game& game, const Request& request) {
  Names roots{request.folder};
  roots.insert(roots.end(), request.overlays.begin(), request.overlays.end());
  const auto exists = [&](const std::string& root) { return require_folder(game, root, request.folder); };
  if (!request.only_drafts && !std::ranges::all_of(roots, exists)) return nullptr;
  tables::Folder folder(roots, game.sources, game.diagnostics, request.drafts, request.only_drafts);
  const int first_file = game.sources.count();
  const Names files = folder.rule_files();
  if (files.empty())
    game.diagnostics.error("missing-file", {}, fmt::format("{} holds no .spar file", request.folder),
                           "a game's rules go in one or more of them");
  syntax::Rules rules = parse_files(game, folder, files);
  std::error_code error;
  if (!request.params.empty() && !request.drafts.contains(request.params) &&
      !std::filesystem::is_regular_file(request.params, error))
    report_wrong_usage(game, "there is no file " + request.params, "--params takes a JSON file");
  const int expression = request.expression.empty() ? -1 : add_expression(game, request.expression, rules);
  const check::Request asked{request.scenario,        request.settings, request.params,
                             request.recorded_params, request.balance,  request.table_watcher};
  std::unique_ptr<check::Game> checked =
      !game.diagnostics.empty() ? nullptr : check::check_game(rules, asked, folder, game.sources, game.diagnostics);
  if (expression >= 0) game.diagnostics.recode(expression, check::kUsageError);
  if (checked) folder.report_unused_overlays();
  game.bytes = folder.take_files();
  for (int file = first_file; file < game.sources.count(); ++file) {
    if (game.bytes.contains(game.sources.name(file))) game.files.push_back(file);
  }
  return checked;
}

// Works out the derived columns, and tests each row's requirements and the starting values.
void prepare(Game& game) {
  const std::unique_ptr<Engine> engine =
      Engine::build(game, {.goal = lower::Plan::Goal::Preparation}, BackendChoice::Vm);
  if (!engine) return;
  runtime::Run run(engine->image(), engine->backend(), 0);
  for (const ir::Preparation& step : engine->image().schema.preparations) {
    for (int row = 0; row < std::ssize(step.rows); ++row) {
      if (run.prepare(step.entry, row + 1)) continue;
      Diagnostic fault = run.fault();
      fault.message = fmt::format("{} `{}`: {}", step.table, step.rows[row], fault.message);
      fault.notes.push_back({std::exchange(fault.span, step.spans[row]),
                             step.is_requirement ? "the rules require this" : "this is being worked out"});
      game.diagnostics.add(std::move(fault));
      if (run.fault().code == "steps") return;  // Every row would take as long.
    }
    if (!step.is_requirement && !game.diagnostics.empty()) return;  // Later steps may read this column.
  }
  if (game.diagnostics.empty() && !run.prepare(engine->image().schema.set_up, 0)) game.diagnostics.add(run.fault());
  game.data.assign(run.data().begin(), run.data().end());
}

}  // namespace

Game load(const Request& request, Sources sources) {
  Game game{.sources = std::move(sources), .compilations = request.compilations};
  game.rules = read_and_check(game, request);
  if (game.diagnostics.empty())
    game.data = lower::data_image(*game.rules, game.diagnostics).value_or(std::vector<int32_t>());
  if (game.diagnostics.empty()) prepare(game);
  if (!game.diagnostics.empty()) game.rules = nullptr;
  return game;
}

std::string fingerprint_of(const Game& game) {
  Names parts;
  for (const int file : game.files) {
    // How a sheet is written out as text is no stored format.
    const bool is_sheet = game.sources.storage(file).is_sheet();
    std::string text = is_sheet ? game.bytes.at(game.sources.name(file)) : game.sources.text(file);
    std::erase(text, '\r');  // A checkout on another system may end its lines otherwise.
    parts.push_back(std::filesystem::path(game.sources.name(file)).filename().string() + fingerprint(text));
  }
  return fingerprint(join(parts, "/"));  // In the order of loading, which tells files of one name apart.
}

bool is_wrong_usage(const Diagnostics& diagnostics) {
  return std::ranges::any_of(diagnostics.sorted(),
                             [](const Diagnostic& each) { return each.code == check::kUsageError; });
}

void report_wrong_usage(Game& game, std::string message, std::string help) {
  game.diagnostics.error(std::string(check::kUsageError), {}, std::move(message), std::move(help));
}

}  // namespace spar::game
