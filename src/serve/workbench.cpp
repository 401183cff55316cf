// The routes.
#include "serve/workbench.h"

#include <filesystem>

#include "report/templates.h"
#include "serve/cells.h"
#include "serve/desk.h"
#include "serve/fields.h"
#include "serve/lines.h"
#include "serve/table_edits.h"
#include "tables/pictures.h"

namespace spar::serve {
namespace {

using Desk = Workbench::Desk;
using report::Json;

Reply json_reply(const Json& json) { return {.body = report::on_one_line(json)}; }

RowAddress address_in(const Fields& given) { return {static_cast<size_t>(given.count("row")), given.text("key")}; }

void set_cells(Desk& desk, const Fields& given) {
  std::vector<CellEdit> edits;
  for (const Fields& cell : given.objects("cells"))
    edits.push_back({address_in(cell), cell.text("column"), cell.text("text")});
  edit_cells(desk.workspace, given.text("table"), edits, given.text_or("gesture", ""));
}

void discard_drafts(Desk& desk, const Fields& given) {
  Workspace& workspace = desk.workspace;
  workspace.discard(given.has("file") ? Names{workspace.path_of(given.text("file"))} : workspace.drafts());
}

void resolve_conflict(Desk& desk, const Fields& given) {
  const std::string keep = given.text("keep");
  if (keep != "draft" && keep != "file") throw Refusal(kWrongField, "`keep` is `draft` or `file`");
  desk.workspace.resolve(desk.workspace.path_of(given.text("file")), keep == "draft");
}

void apply_tuning(Desk& desk, const Fields& given) {
  const Step patch = desk.experiments.result(given.count("number")).patch;
  desk.workspace.edit("", [&](const EditionRef& /*edition*/) { return Workspace::Edit{patch}; });
}

// Each is answered with the new state.
using Change = void (*)(Desk& desk, const Fields& given);
constexpr auto kChanges = std::to_array<std::pair<std::string_view, Change>>({
    {"POST /api/cells", set_cells},
    {"POST /api/copy-row",
     [](Desk& desk, const Fields& given) { copy_row(desk.workspace, given.text("table"), address_in(given)); }},
    {"POST /api/remove-row",
     [](Desk& desk, const Fields& given) { remove_row(desk.workspace, given.text("table"), address_in(given)); }},
    {"POST /api/text",
     [](Desk& desk, const Fields& given) {
       desk.workspace.type(desk.workspace.path_of(given.text("file")), given.text("base"), given.text("text"));
     }},
    {"POST /api/parameter",
     [](Desk& desk, const Fields& given) {
       edit_parameter(desk.workspace, desk.scenario(), given.text("path"), given.text("value"),
                      given.text_or("gesture", ""));
     }},
    {"POST /api/focus",
     [](Desk& desk, const Fields& given) {
       desk.focus(given.text("scenario"), given.texts("policies"), given.texts("settings"));
     }},
    {"POST /api/undo", [](Desk& desk, const Fields& /*given*/) { desk.workspace.travel(History::Way::Undo); }},
    {"POST /api/redo", [](Desk& desk, const Fields& /*given*/) { desk.workspace.travel(History::Way::Redo); }},
    {"POST /api/save", [](Desk& desk, const Fields& /*given*/) { desk.workspace.save(); }},
    {"POST /api/discard", discard_drafts},
    {"POST /api/resolve", resolve_conflict},
    {"POST /api/apply", apply_tuning},
});

Reply text_of_file(Desk& desk, const Fields& given) {
  const Document& document = desk.workspace.documents().at(desk.workspace.path_of(given.text("file")));
  if (!document.file().is_text) throw Refusal(kReadOnly, given.text("file") + " cannot be shown as text");
  return json_reply({{"revision", desk.revision()}, {"text", with_line_feeds(document.text())}});
}

Reply picture_file(Desk& desk, const Fields& given) {
  const std::string name = given.text("file");
  const std::string_view type = tables::picture_type(name);
  std::optional<std::string> bytes = type.empty() ? std::nullopt : desk.workspace.disk().read(name);
  if (!bytes) throw Refusal(kMissing, fmt::format("the game's folder has no picture `{}`", excerpt_of(name)));
  return {.type = std::string(type), .body = std::move(*bytes)};
}

Reply start_experiment(Desk& desk, const Fields& given) {
  jobs::Order order = desk.sound_order();
  order.varied = given.texts("vary");
  order.figure = given.text_or("metric", order.figure);
  order.runs = given.has("runs") ? given.count("runs", limits::kRuns) : 0;
  const double points = given.has("tolerance") ? given.number("tolerance", 0.1, 50) : 1;
  const Experiments::Request request{given.text("kind"), order, given.texts("targets"), points / 100, desk.revision()};
  return json_reply({{"number", desk.experiments.start(request)}});
}

using Question = Reply (*)(Desk& desk, const Fields& given);
constexpr auto kQuestions = std::to_array<std::pair<std::string_view, Question>>({
    {"GET /",
     [](Desk& /*desk*/, const Fields& /*given*/) {
       return Reply{.type = "text/html; charset=utf-8", .body = report::kWorkbenchTemplate};
     }},
    {"GET /api/state", [](Desk& desk, const Fields& /*given*/) { return json_reply(desk.state()); }},
    {"GET /api/table", [](Desk& desk, const Fields& given) { return json_reply(desk.table(given.text("table"))); }},
    {"GET /api/number",
     [](Desk& desk, const Fields& given) {
       return json_reply(
           number_in_cell(*desk.workspace.edited(), given.text("table"), given.count("row"), given.text("column")));
     }},
    {"GET /api/text", text_of_file},
    {"GET /api/picture", picture_file},
    {"GET /api/report",
     [](Desk& desk, const Fields& given) {
       return Reply{.body = desk.experiments.result(given.count("number")).page};
     }},
    {"POST /api/experiment", start_experiment},
    {"POST /api/cancel",
     [](Desk& desk, const Fields& /*given*/) {
       desk.experiments.cancel();
       return json_reply(Json::object());
     }},
});

// A long game must not hold up an edit.
Reply play_script(Desk& desk, const Fields& given, bool explains) {
  Script script{{.scenario = given.text("scenario"),
                 .seed = static_cast<uint64_t>(given.count("seed")),
                 .run = static_cast<uint64_t>(std::max<int64_t>(1, given.count("run", limits::kRuns))),
                 .seats = given.texts("seats"),
                 .language = given.text_or("language", "")},
                given.texts("choices"),
                given.count("steps")};
  std::unique_lock lock(desk.mutex);
  game::Request request = desk.sound_order().request;
  script.setup.revision = desk.revision();
  lock.unlock();
  if (std::exchange(request.scenario, script.setup.scenario) != script.setup.scenario) request.settings.clear();
  if (explains)
    return json_reply(desk.playing.explanation(request, script, given.count("entry"), given.count("number")));
  const bool knows_log = given.has("revision") && given.count("revision") == script.setup.revision;
  return json_reply(desk.playing.frame(request, script, knows_log ? given.count("known") : 0, desk.workspace.disk()));
}

Reply route(Desk& desk, const Call& call) {
  const nlohmann::json json =
      call.body.empty() ? nlohmann::json(call.query) : nlohmann::json::parse(call.body, nullptr, false);
  const Fields given(json);
  if (call.route == "GET /api/news") return json_reply(desk.board.wait(given.has("seen") ? given.count("seen") : -1));
  if (call.route == "POST /api/play" || call.route == "POST /api/explain")
    return play_script(desk, given, call.route.ends_with("explain"));
  const std::scoped_lock lock(desk.mutex);
  for (const auto& [name, answer] : kQuestions) {
    if (name == call.route) return answer(desk, given);
  }
  for (const auto& [name, change] : kChanges) {
    if (name != call.route) continue;
    desk.refresh();
    if (given.has("revision") && given.count("revision") != desk.revision())
      throw Refusal(kOutdated, "the game has changed meanwhile: look again");
    change(desk, given);
    desk.publish();
    return json_reply(desk.state());
  }
  throw Refusal(kMissing, "there is no such route");
}

}  // namespace

Reply refusal_reply(Reason reason, const std::string& message) {
  return {.status = reason.status, .body = report::on_one_line({{"code", reason.code}, {"error", message}})};
}

Workbench::Workbench(const jobs::Order& order) : desk_(std::make_unique<Desk>(order)) {}
Workbench::~Workbench() = default;

Reply Workbench::answer(const Call& call) {
  try {
    return route(*desk_, call);
  } catch (const Refusal& refusal) {
    return refusal_reply(refusal.reason, refusal.what());
  } catch (const lab::Failure& failure) {
    return refusal_reply(kGameErrors, failure.reason());
  } catch (const std::exception& error) {
    return refusal_reply(kInternal, error.what());
  }
}

void Workbench::refresh() {
  const std::scoped_lock lock(desk_->mutex);
  try {
    desk_->refresh();
  } catch (const std::filesystem::filesystem_error&) {
    return;  // A folder that is being replaced is whole at a later look, and the drafts must outlast it.
  }
}

Names Workbench::drafts() {
  const std::scoped_lock lock(desk_->mutex);
  Names names = desk_->workspace.drafts();
  for (std::string& name : names) name = desk_->workspace.disk().name_of(name);
  return names;
}

void Workbench::close() { desk_->board.close(); }

}  // namespace spar::serve
