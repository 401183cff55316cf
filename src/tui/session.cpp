#include "tui/session.h"

#include <algorithm>
#include <ranges>

#include "game/seats.h"
#include "tui/plain_text.h"

namespace spar::tui {
namespace {

using runtime::Status;

std::vector<int32_t> random_streams(const runtime::Run& run, const ir::Schema& schema) {
  std::vector<int32_t> words(static_cast<size_t>(schema.stream_count()) * ir::slot::kStreamWords);
  for (int at = ir::slot::kStreams; int32_t& word : words) word = run.ledger(at++);
  return words;
}

}  // namespace

lower::Plan Session::plan_for(const game::Game& game) {
  return {.seats = std::vector(game.rules->player->high, lower::kHostSeat),
          .log = true,
          .pauses = true,
          .views = true,
          .advice = true,
          .explain = true};
}

Session::Session(const game::Engine& engine, const Sources& sources, game::Recording set_up, int language,
                 Thinkers thinkers)
    : engine_(engine),
      schema_(engine.image().schema),
      sources_(sources),
      recording_(std::move(set_up)),
      language_(language),
      thinkers_(thinkers),
      trial_(new_run()) {
  for (const game::Recording::Seat& seat : recording_.seats)
    seats_.push_back(seat.taken_by == game::kPerson ? kPersonSeat : schema_.policy_named(seat.taken_by));
  start();
}

std::unique_ptr<runtime::Run> Session::new_run() const {
  auto run = std::make_unique<runtime::Run>(engine_.image(), engine_.backend(), recording_.seed, recording_.allowance);
  run->set_language(language_);
  return run;
}

void Session::start() {
  moves_.clear();
  untold_.clear();
  recording_.choices.clear();
  recording_.pauses = 0;
  fault_.reset();
  story_ = std::make_unique<Story>(schema_.says);
  run_ = new_run();
  run_->listen(listener_);
  if (thinkers_.crew != nullptr) thinkers_.crew->start(recording_.run);
  run_->start(recording_.run);
  arrive();
}

void Session::hear(const runtime::Event& event) {
  if (event.kind != ir::Site::Kind::Chosen || schema_.says) {
    story_->hear(event);
    return;
  }
  const auto offer = untold_.extract({event.subject, event.text});
  const std::string who = seats_.size() > 1 ? translated("Player", event.subject) + " " : "";
  story_->hear_choice(who + "› " + (offer ? offer.mapped() : event.text));
}

void Session::take(int option) {
  if (run_->status() == Status::Choosing) {  // A policy may have faulted.
    moves_.push_back({run_->player(), option});
    recording_.choices.push_back({schema_.players[run_->player()], run_->label(option)});
    const game::Recording::Choice& choice = recording_.choices.back();
    if (const std::optional<runtime::Screen> seen = schema_.says ? std::nullopt : run_->view(run_->player()))
      untold_[{choice.player, choice.label}] = full_name(seen->offers[option]);
    story_->count_choice();
    if (thinkers_.crew != nullptr) thinkers_.crew->follow(*run_, option);
    run_->apply(option);
  }
  arrive();
}

// A policy is asked though its pick is known, so that its stream moves on as it did the first time. So is a bot
// that remembers its thoughts.
void Session::retake(int option) {
  if (!is_bot(run_->player())) {
    if (!is_person(run_->player())) run_->advise(seats_[run_->player()]);
  } else if (people() == 0) {
    thinkers_.crew->choose(*run_);
  }
  take(option);
}

void Session::tick() {
  ++recording_.pauses;
  run_->resume();
  arrive();
}

void Session::arrive() {
  story_->catch_up();
  is_screen_stale_ = true;
  if (run_->status() == Status::Faulted) fault_ = run_->fault();
  if (thinkers_.crew != nullptr && thinkers_.crew->fault()) fault_ = thinkers_.crew->fault();
  recording_.outcome = run_->status() == Status::Over ? schema_.outcomes[run_->outcome()].name : "";
}

void Session::save() {
  if (recorder_ == nullptr) return;
  const bool was_sound = recorder_->problem().empty();
  if (!recorder_->save(recording_) && was_sound) warn(recorder_->problem());
}

std::optional<Diagnostic> Session::follow(const game::Recording& earlier, Callback<void(int offer)> before) {
  const auto choose_again = [&](int option) {
    before(option);
    retake(option);
  };
  return game::follow(earlier, schema_, *run_, choose_again, [&] { tick(); });
}

// Where play waits for a person, a fault in the view must be known before they are asked anything.
Turn Session::turn() const {
  if (turn_by_rules() == Turn::Person || turn_by_rules() == Turn::Over) screen();
  return turn_by_rules();
}

Turn Session::turn_by_rules() const {
  if (fault_) return Turn::Faulted;
  if (run_->status() == Status::Choosing) return is_person(run_->player()) ? Turn::Person : Turn::Policy;
  return run_->status() == Status::Paused ? Turn::Clock : Turn::Over;
}

// Never a policy while a person plays, since a view may show a player's secrets.
int Session::viewer() const {
  if (turn_by_rules() == Turn::Person) return run_->player();
  for (const Move& move : std::views::reverse(moves_)) {
    if (is_person(move.player)) return move.player;
  }
  return people() > 0 ? static_cast<int>(std::ranges::find(seats_, kPersonSeat) - seats_.begin()) : 0;
}

const runtime::Screen& Session::screen() const {
  if (std::exchange(is_screen_stale_, false) && !fault_) {
    if (std::optional<runtime::Screen> fresh = run_->view(viewer())) {
      screen_ = std::move(*fresh);
    } else {
      fault_ = run_->fault();
    }
  }
  if (turn_by_rules() != Turn::Person) screen_.offers.clear();
  return screen_;
}

runtime::Offer Session::describe(int offer) {
  if (const std::optional<runtime::Screen> seen = run_->view(run_->player())) return seen->offers[offer];
  if (!fault_) fault_ = run_->fault();
  return {.label = run_->label(offer)};
}

std::string Session::translated(const std::string& kind, const std::string& name) const {
  return schema_.dictionary.member(kind, name, language_);
}

std::string Session::title() const {
  const std::string name = schema_.dictionary.text(recording_.scenario, language_);
  return schema_.dictionary.languages.empty() ? recording_.game + " · " + name : name;
}

std::string Session::chooser() const {
  const bool is_named = seats_.size() > 1 && run_->status() == Status::Choosing;
  return is_named ? translated("Player", schema_.players[run_->player()]) : "";
}

int Session::people() const { return static_cast<int>(std::ranges::count(seats_, kPersonSeat)); }

LogEntry Session::outcome() const {
  if (run_->status() != Status::Over) return {};
  const ir::Outcome& outcome = schema_.outcomes[run_->outcome()];
  const auto is_worth_to_all = [&](Fraction worth) {
    int count = 0;
    for (int player = 0; player < std::ssize(outcome.worths); ++player)
      count += is_person(player) && outcome.worths[player] == worth ? 1 : 0;
    return count > 0 && count == people();
  };
  Tone tone = Tone::Accent;
  if (is_worth_to_all({1})) tone = Tone::Good;
  if (is_worth_to_all({0})) tone = Tone::Danger;
  if (&outcome == &schema_.outcomes.back()) tone = Tone::Warning;
  return {translated("Outcome", outcome.name), tone, static_cast<int>(moves_.size())};
}

void Session::choose(int offer) {
  if (turn() != Turn::Person || offer < 0 || offer >= run_->option_count()) return;
  take(offer);
  save();
}

void Session::advance() {
  if (must_think()) {
    // With no memory to rebuild, an undo costs no thinking, and the same choice meets the same answer.
    if (people() > 0) thinkers_.crew->forget();
    const std::optional<int> option = thinkers_.crew->choose(*run_);
    option ? take(*option) : arrive();
    save();
  } else if (turn() == Turn::Policy) {
    take(run_->advise(seats_[run_->player()]));
    save();
  } else if (turn() == Turn::Clock) {
    tick();
    if (turn() != Turn::Clock) save();
  }
}

std::optional<runtime::Screen> Session::foresee(int offer) {
  // On a clock, the rest of the tick would pass for the work of the option.
  if (turn() != Turn::Person || !schema_.may_foresee || is_together() || has_clock() || !trial_->restore(run_->block()))
    return std::nullopt;
  const bool is_applied = trial_->apply(offer);
  trial_->take_events();
  const bool is_certain = is_applied && trial_->status() != Status::Faulted &&
                          trial_->decisions() == run_->decisions() + 1 &&
                          random_streams(*trial_, schema_) == random_streams(*run_, schema_);
  std::optional<runtime::Screen> screen = is_certain ? trial_->view(run_->player()) : std::nullopt;
  if (screen) screen->offers.clear();
  return screen;
}

Hint Session::hint() {
  agents::History history{recording_.seed, recording_.run, recording_.allowance, std::vector<int>(moves_.size())};
  std::ranges::transform(moves_, history.options.begin(), &Move::option);
  agents::Judgement judgement = thinkers_.adviser->advise(history, *run_);
  if (const std::optional<Diagnostic>& fault = judgement.fault)
    return {.problem = (fault->span.known() ? sources_.where(fault->span) + ": " : "") + fault->message};
  const auto is_part_win = [&](const ir::Outcome& outcome) { return !outcome.worths[run_->player()].is_whole(); };
  return {std::move(judgement.worths), judgement.option, judgement.is_exact,
          std::ranges::any_of(schema_.outcomes, is_part_win), judgement.is_evaluated};
}

bool Session::undo() {
  std::vector<Move> kept = moves_;
  while (!kept.empty() && !is_person(kept.back().player)) kept.pop_back();
  if (!allows_undo() || kept.empty()) return false;
  kept.pop_back();
  const auto run_the_clock = [&] {
    while (turn_by_rules() == Turn::Clock) tick();
  };
  start();
  run_the_clock();
  for (const Move& move : kept) {
    retake(move.option);
    run_the_clock();
  }
  save();
  return true;
}

LogEntry verdict(const Match& match, const Captions& captions) {
  if (match.turn() != Turn::Over) return {captions("The game is unfinished."), Tone::Warning};
  const LogEntry outcome = match.outcome();
  return {captions.game_over(outcome.text), outcome.tone};
}

}  // namespace spar::tui
