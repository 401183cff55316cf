#include "serve/playing.h"

#include "jobs/failure.h"
#include "serve/describe.h"
#include "serve/refusal.h"
#include "serve/view_json.h"

namespace spar::serve {
namespace {

using report::Json;

// In the order of tui::Turn.
constexpr std::array<std::string_view, 5> kTurnNames{"person", "policy", "clock", "over", "fault"};

}  // namespace

bool Playing::Match::step(const Script& script) {
  const tui::Turn turn = session->turn();
  if (steps >= script.steps || turn == tui::Turn::Over || turn == tui::Turn::Faulted) return false;
  if (turn == tui::Turn::Person) {
    if (choices.size() == script.choices.size()) return false;
    const std::vector<runtime::Offer>& offers = session->screen().offers;
    const auto offer = std::ranges::find(offers, script.choices[choices.size()], &runtime::Offer::label);
    if (offer == offers.end()) return false;
    choices.push_back(offer->label);
    session->choose(static_cast<int>(offer - offers.begin()));
  } else {
    session->advance();
  }
  ++steps;
  return true;
}

void Playing::build(const game::Request& request, const Script::Setup& setup) {
  if (engine_ && setup.revision == setup_.revision && setup.scenario == setup_.scenario) return;
  match_ = {};
  engine_ = nullptr;
  game_ = game::load(request);
  jobs::require_sound(game_);
  engine_ = game::Engine::build(game_, tui::Session::plan_for(game_), game::BackendChoice::Vm);
  jobs::require_sound(game_);
  setup_ = setup;
}

Playing::Match Playing::start(const Script::Setup& setup) {
  const ir::Schema& schema = engine_->image().schema;
  if (setup.seats.size() != schema.players.size()) throw Refusal(kWrongField, "each player needs a seat");
  game::Recording recording{.scenario = setup.scenario, .seed = setup.seed, .run = setup.run};
  for (const std::string& seat : setup.seats) {
    if (seat != game::kPerson && schema.policy_named(seat) == std::ssize(schema.policies))
      throw Refusal(kMissing, fmt::format("the scenario has no policy called `{}`", excerpt_of(seat)));
    recording.seats.push_back({schema.players[recording.seats.size()], seat});
  }
  const Names& languages = schema.dictionary.languages;
  const auto language = std::ranges::find(languages, setup.language);
  const auto index = static_cast<int>(language != languages.end() ? language - languages.begin() : 0);
  return {std::make_unique<tui::Session>(*engine_, game_.sources, std::move(recording), index)};
}

Json Playing::frame(const game::Request& request, const Script& script, size_t known, const Disk& disk) {
  const std::scoped_lock lock(mutex_);
  build(request, script.setup);
  const bool goes_on = match_.session && script.setup == setup_ && match_.steps <= script.steps &&
                       std::ranges::mismatch(match_.choices, script.choices).in1 == match_.choices.end();
  if (!goes_on) match_ = start(script.setup);
  setup_ = script.setup;
  while (match_.step(script)) {
  }
  const tui::Session& session = *match_.session;
  Json view = view_json(session.screen());
  known = std::min(known, session.log().size());
  Json log = Json::array();
  for (const tui::LogEntry& entry : std::span(session.log()).subspan(known))
    log.push_back({{"text", entry.text}, {"tone", tone_name(entry.tone)}, {"numbers", entry.numbers}});
  std::vector<Diagnostic> faults;
  if (const std::optional<Diagnostic>& fault = session.fault()) faults.push_back(*fault);
  return {{"revision", setup_.revision},
          {"turn", kTurnNames[static_cast<size_t>(session.turn())]},
          {"steps", match_.steps},
          {"chosen", match_.choices.size()},
          {"chooser", session.chooser()},
          {"view", std::move(view)},
          {"known", known},
          {"log", std::move(log)},
          {"outcome", report::text_or_null(session.recording().outcome)},
          {"problems", problems_json(faults, game_.sources, disk)}};
}

// A session keeps the workings of only its latest numbers, so the game is played again up to this one.
Json Playing::explanation(const game::Request& request, const Script& script, size_t entry, size_t number) {
  const std::scoped_lock lock(mutex_);
  build(request, script.setup);
  Match again = start(script.setup);
  const std::vector<tui::LogEntry>& log = again.session->log();
  while (log.size() <= entry && again.step(script)) {
  }
  std::optional<tui::Working> working;
  if (entry < log.size() && number < log[entry].numbers.size()) {
    size_t from_here = 0;
    for (const tui::LogEntry& each : std::span(log).subspan(entry)) from_here += each.numbers.size();
    working = again.session->explain(static_cast<int>(from_here - number - 1));
  }
  if (!working) throw Refusal(kMissing, "the working of this number is not kept");
  return {{"number", working->number}, {"entry", working->entry}, {"lines", working->lines}};
}

}  // namespace spar::serve
