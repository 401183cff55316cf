// spar replay GAME FILE, which shows a game as people saw it.
#include <algorithm>

#include "cli/language.h"
#include "cli/recorded.h"
#include "game/seats.h"
#include "tui/plain_text.h"
#include "tui/play.h"
#include "tui/session.h"

namespace spar::cli {
namespace {

// The file makes every choice, so a policy that the game has since lost does not matter.
game::Recording with_any_policy(game::Recording recording, const Names& players) {
  const std::vector<game::Recording::Seat> recorded = std::exchange(recording.seats, {});
  for (const std::string& player : players) {
    const auto seat = std::ranges::find(recorded, player, &game::Recording::Seat::player);
    const bool is_person = seat != recorded.end() && seat->taken_by == game::kPerson;
    recording.seats.push_back({player, is_person ? seat->taken_by : "random"});
  }
  return recording;
}

// Prints the story with each choice in its place. Picks that are made together wait until all are in.
class Narrator {
 public:
  explicit Narrator(tui::Session& session) : session_(session) {}

  void add_choice(int offer) {
    catch_up();
    picks_.push_back({session_.chooser() + "> " + tui::full_name(session_.describe(offer)), Tone::Accent});
    are_picks_secret_ = session_.is_together();
  }

  void catch_up() {
    const std::span fresh = std::span(session_.log()).subspan(told_);
    if (are_picks_secret_ && session_.is_together() && fresh.empty()) return;
    for (const tui::LogEntry& pick : std::exchange(picks_, {})) tell(pick);
    for (const tui::LogEntry& entry : fresh) tell(entry);
    told_ += fresh.size();
  }

  static void tell(const tui::LogEntry& entry) { print(stdout, tui::plain_text(entry, style_for(stdout))); }

 private:
  tui::Session& session_;
  std::vector<tui::LogEntry> picks_;
  bool are_picks_secret_ = false;
  size_t told_ = 0;
};

void show_ending(const tui::Session& session, const tui::Captions& captions) {
  const runtime::Screen screen{session.screen().widgets};
  if (session.fault()) return;
  print(stdout, "\n" + tui::plain_text(screen, style_for(stdout)));
  Narrator::tell(tui::verdict(session, captions));
}

}  // namespace

ExitStatus retell(const Options& options) {
  auto [game, recording] = open_recorded(options);
  const std::unique_ptr<game::Engine> engine =
      game.rules ? build_recorded(game, options, tui::Session::plan_for(game)).engine : nullptr;
  if (!engine) return fail(game, options);
  const ir::Schema& schema = engine->image().schema;
  const Language language = choose_language(game, options.language);

  tui::Session session(*engine, game.sources, with_any_policy(recording, schema.players), language.of_game);
  Narrator narrator(session);
  Narrator::tell({session.title(), Tone::Accent});
  const std::optional<Diagnostic> misfit = session.follow(recording, [&](int offer) {
    if (schema.says) narrator.add_choice(offer);  // Otherwise the log has the choices.
  });
  narrator.catch_up();
  if (misfit) {
    game.diagnostics.add(*misfit);
  } else {
    show_ending(session, tui::Captions(language.code));
  }
  if (const std::optional<Diagnostic>& fault = session.fault()) game.diagnostics.add(*fault);
  return game.diagnostics.empty() ? kDone : fail(game, options);
}

}  // namespace spar::cli
