// The one interface to a running game, whatever the back end.
#pragma once

#include <optional>
#include <span>

#include "base/diagnostic.h"
#include "base/limits.h"
#include "ir/prelude/machine.h"
#include "runtime/backend.h"
#include "runtime/compose.h"

namespace spar::runtime {

// A line of the log, or a test's finding. What is Said follows a Shown for each number in it.
struct Event {
  ir::Site::Kind kind = ir::Site::Kind::Note;
  Span span;
  std::string subject;
  std::string text;
  const ir::Site* site = nullptr;
  Tone tone = Tone::Plain;  // Of what is said.
};

enum class Status : uint8_t { Choosing, Rolling, Paused, Over, Faulted };

// A run that wants more ends as unfinished.
struct Allowance {
  int decisions = limits::kDefaultDecisions;
  int pauses = limits::kDefaultPauses;
};

// A run at a stop, with what is on offer there. It fits only the program that made it.
struct Moment {
  std::vector<int32_t> words;
  Status status = Status::Over;
};

class Run {
 public:
  Run(const Image& image, const Backend& backend, uint64_t seed, Allowance allowance = {});
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  void use(const Backend& backend) { backend_ = &backend; }
  // Plays run `number` of the seed, from its start to its first stop. `entry` picks among tests.
  void start(uint64_t number, int entry = 0);
  // Likewise, but no rule runs until go_on(). False after a fault.
  bool set_up(uint64_t number, int entry = 0);

  Status status() const { return status_; }
  // Who is to choose, from 0.
  int player() const { return ledger(ir::slot::kPlayer) - 1; }
  // Of a choice, or the results of a roll.
  int option_count() const { return status_ <= Status::Rolling ? ledger(ir::slot::kOptionCount) : 0; }
  std::string label(int option) const;
  Names labels() const;
  // Its number and then its arguments, in the stride of the stop. The next option follows.
  const int32_t* option_at(int option) const { return options() + (static_cast<ptrdiff_t>(option) * stop().stride); }
  // Of one result of a roll, whose chance is its share of all the results' weights. One that cannot happen has 0.
  int64_t weight(int option) const;
  Span waiting_at() const { return stop().span; }
  const ir::Site& stop() const { return image_.schema.sites[ledger(ir::slot::kStop)]; }
  // Goes on to the next stop. False, with nothing changed, if there is no such option.
  bool apply(int option);
  // Goes on from a pause. False, with nothing changed, anywhere else.
  bool resume();
  // Whether others may have picked already at this choice, which whoever chooses must not be shown.
  bool is_together() const { return status_ == Status::Choosing && stop().together; }

  // The option that one of the schema's policies would pick at this choice. Only the player's own stream moves on.
  // -1 after a fault.
  int advise(int policy);

  // Among those of the schema's dictionary.
  void set_language(int language) { composer_.set_language(language); }
  // What the game looks like to a player. It changes nothing, but for fault() if it gives none.
  std::optional<Screen> view(int player);

  // From 0. A test can be over with none, which is -1.
  int outcome() const { return memory_[ir::slot::kOutcome] - 1; }
  int decisions() const { return ledger(ir::slot::kDecisions); }
  int pauses() const { return ledger(ir::slot::kPauses); }
  // The words of the scenario's result, once it is over.
  std::vector<int64_t> result() const;
  int32_t ledger(int word) const { return ledger_[word]; }
  const Diagnostic& fault() const { return fault_; }
  // Those that have not been taken yet.
  std::vector<Event> take_events() { return std::exchange(events_, {}); }
  // Gets each event as it happens, in place of take_events(). For a log too long to hold.
  void listen(Callback<void(Event)> listener) { listener_ = listener; }
  // They add up over every run that this object plays.
  std::span<const int64_t> tallies() const { return std::span(tallies_).subspan(kPadding, image_.program.tallies); }

  // The whole game, and the part of it that says where the game stands.
  std::span<const int32_t> block() const { return {memory_, static_cast<size_t>(block_words_)}; }
  std::span<const int32_t> position() const { return {memory_, ledger_}; }
  // `block` must come from the same image and entry. False, with nothing changed, if its size shows otherwise.
  bool restore(std::span<const int32_t> block);
  // As rules would leave it, with what they derived. For preparing an image.
  std::span<const int32_t> data() const { return {machine_.data, image_.data.size()}; }
  // Calls one of the program's entries on a blank block, with `answer` for it to read. False after a fault.
  bool prepare(int entry, int answer);

  // Quicker than block() and restore(), since no rule runs.
  void save(Moment& moment) const;
  void load(const Moment& moment);
  // Takes up the position of some stop, with no decisions, pauses or steps used. The rest of the ledger stays.
  void stand_at(std::span<const int32_t> position);
  // Gives every stream a new state, which depends on `key` alone.
  void reseed(uint64_t key);
  // Lets the run go on for this much longer, from now.
  void allow(Allowance more);

  // These need a model. What they set is in the block.
  void hand_over(int player, bool to_policy) { ledger_[image_.schema.handed_over + player] = to_policy ? 1 : 0; }
  bool is_handed_over(int player) const {
    return image_.schema.handed_over >= 0 && ledger(image_.schema.handed_over + player) != 0;
  }
  void sample_rolls(bool on) { ledger_[image_.schema.sampling] = on ? 1 : 0; }
  // Gives no answer. The rules stay at a choice, unless it has been handed over.
  void go_on() { advance(); }
  // At a choice: how many picks, made by the host just before, wait unseen for this one.
  int waiting_picks() const { return ledger(image_.schema.waiting_picks); }

 private:
  // Keeps what one thread writes off the cache lines of another.
  static constexpr size_t kPadding = 32;

  static void report(void* host, int32_t site, const int64_t* values);
  void record_fault(const ir::Site& site, const int64_t* values);
  void advance();
  const int32_t* options() const { return memory_ + block_words_; }
  void tell(Event event);

  const Image& image_;
  const Backend* backend_;
  std::vector<int32_t> words_;
  std::vector<int32_t> first_block_;
  std::vector<int64_t> registers_;
  std::vector<int64_t> tallies_;
  std::vector<uint64_t> stream_keys_;
  int32_t* memory_;
  int32_t* ledger_;
  int block_words_;
  Allowance allowance_;
  SparMachine machine_;
  const ir::Entry* entry_;
  Status status_ = Status::Over;
  Diagnostic fault_;
  std::vector<Event> events_;
  std::optional<Callback<void(Event)>> listener_;
  Composer composer_;
  bool is_viewing_ = false;
};

}  // namespace spar::runtime
