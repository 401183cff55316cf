// A match on a real run: its seats, its story and its recording.
#pragma once

#include "agents/adviser.h"
#include "agents/crew.h"
#include "game/engine.h"
#include "report/recorder.h"
#include "tui/captions.h"
#include "tui/story.h"

namespace spar::tui {

// Those who look ahead for a session, and outlive it.
struct Thinkers {
  agents::Crew* crew = nullptr;        // For the bots' seats. Its scripts must be hosted.
  agents::Adviser* adviser = nullptr;  // With none there are no hints.
};

class Session final : public Match {
 public:
  // What the engine must be built with.
  static lower::Plan plan_for(const game::Game& game);

  // Starts the game that `set_up` describes, but for its choices. It has a seat for each player, in their order.
  // `language` is among those of the schema's dictionary.
  Session(const game::Engine& engine, const Sources& sources, game::Recording set_up, int language,
          Thinkers thinkers = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Makes the choices of an earlier game, showing each to `before`. Gives what does not fit.
  std::optional<Diagnostic> follow(const game::Recording& earlier, Callback<void(int offer)> before);
  // From now on it saves after every change.
  void record_with(report::Recorder& recorder) { recorder_ = &recorder; }
  const game::Recording& recording() const { return recording_; }
  const std::optional<Diagnostic>& fault() const { return fault_; }
  // Puts a line in the log that is not the game's.
  void warn(std::string text) { story_->add(std::move(text), Tone::Warning); }
  // As whoever is to choose reads it, be that a policy.
  runtime::Offer describe(int offer);
  // Whether picks may be waiting, unseen, for this one.
  bool is_together() const { return run_->is_together(); }

  Turn turn() const override;
  const runtime::Screen& screen() const override;
  const std::vector<LogEntry>& log() const override { return story_->entries(); }
  std::string title() const override;
  std::string chooser() const override;
  int people() const override;
  bool is_secret() const override { return turn() == Turn::Person && is_together() && people() > 1; }
  bool has_clock() const override { return schema_.pauses; }
  LogEntry outcome() const override;

  void choose(int offer) override;
  void advance() override;
  bool must_think() const override { return turn() == Turn::Policy && is_bot(run_->player()); }
  std::optional<runtime::Screen> foresee(int offer) override;

  bool allows_hints() const override { return thinkers_.adviser != nullptr && people() > 0; }
  Hint hint() override;

  bool allows_undo() const override { return schema_.may_undo; }
  bool undo() override;
  std::optional<Working> explain(int back) const override { return story_->explain(back, sources_); }

 private:
  static constexpr int kPersonSeat = -1;

  struct Move {
    int player = 0;
    int option = 0;
  };
  struct Listener {
    Session* session;
    void operator()(const runtime::Event& event) const { session->hear(event); }
  };

  std::unique_ptr<runtime::Run> new_run() const;
  void start();
  void hear(const runtime::Event& event);
  void take(int option);
  void retake(int option);
  void tick();
  void arrive();
  void save();
  bool is_person(int player) const { return seats_[player] == kPersonSeat; }
  bool is_bot(int player) const { return thinkers_.crew != nullptr && thinkers_.crew->plays_for(player); }
  Turn turn_by_rules() const;
  int viewer() const;
  std::string translated(const std::string& kind, const std::string& name) const;

  const game::Engine& engine_;
  const ir::Schema& schema_;
  const Sources& sources_;
  game::Recording recording_;
  int language_;
  Thinkers thinkers_;
  std::vector<int> seats_;  // Among the schema's policies, or kPersonSeat. A bot's is past them.
  std::vector<Move> moves_;
  // By player and label, the names of the offers that are taken and not yet told: picks made together wait for the
  // last.
  std::map<std::pair<std::string, std::string>, std::string> untold_;
  Listener listener_{this};
  std::unique_ptr<Story> story_;
  std::unique_ptr<runtime::Run> run_;
  std::unique_ptr<runtime::Run> trial_;  // For foresee().
  report::Recorder* recorder_ = nullptr;
  // The screen is made when it is asked for, since a clock may tick many times between two frames. Its view may fault.
  mutable runtime::Screen screen_;
  mutable bool is_screen_stale_ = true;
  mutable std::optional<Diagnostic> fault_;
};

// The outcome, or that there is none yet.
LogEntry verdict(const Match& match, const Captions& captions);

}  // namespace spar::tui
