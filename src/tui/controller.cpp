#include "tui/controller.h"

#include <algorithm>
#include <utility>

namespace spar::tui {
namespace {

constexpr Milliseconds kTick{100};
constexpr Milliseconds kWatchedPick{800};
constexpr Milliseconds kShortestFrame{25};
constexpr Milliseconds kLongestFrame{200};
constexpr Milliseconds kNoticeTime{2500};
constexpr Milliseconds kReactionTime{600};
constexpr Milliseconds kDrumBeat{300};
// Keys are read between batches, so that even a match without end can be left.
constexpr int kMostStepsAtOnce = 200;

// The same key, had the layout been English and Caps Lock off.
Key unshifted(Key key) {
  constexpr std::u32string_view kTyped = U"ㅂㅃㄷㄸㅕㅔㅖㅛㅗQEUPYH=_";
  constexpr std::u32string_view kMeant = U"qqeeuppyhqeupyh+-";
  const size_t place = kTyped.find(key);
  return place == std::u32string_view::npos ? key : kMeant[place];
}

bool is_digit(Key key) { return key >= '0' && key <= '9'; }

size_t first_since_last_choice(const std::vector<LogEntry>& log) {
  return log.empty() ? 0 : std::ranges::lower_bound(log, log.back().choices, {}, &LogEntry::choices) - log.begin();
}

}  // namespace

Controller::Controller(Match& match, const Captions& captions)
    : match_(match), captions_(captions), frame_(match, captions) {
  forget_the_past();
}

std::optional<Ending> Controller::ending() const {
  if (match_.turn() == Turn::Faulted) return Ending::Finished;
  if (!has_left_) return std::nullopt;
  return match_.turn() == Turn::Over ? Ending::Finished : Ending::Left;
}

bool Controller::is_running() const {
  return (match_.turn() == Turn::Clock || match_.turn() == Turn::Policy) && !dialog_ && is_visible_;
}

Milliseconds Controller::step_length() const {
  if (match_.turn() == Turn::Clock) return kTick;
  return match_.people() == 0 && !match_.has_clock() ? kWatchedPick : Milliseconds{};
}

Milliseconds Controller::idle_time() const {
  if (chore_ != Chore::None || (is_running() && step_length() == Milliseconds{})) return {};
  if (!is_running() || pace_.is_paused()) return kLongestFrame;
  return std::clamp(pace_.time_until_step(step_length()), kShortestFrame, kLongestFrame);
}

void Controller::update(Milliseconds now) {
  now_ = now;
  const Chore chore = std::exchange(chore_, Chore::None);
  if (chore == Chore::Reply) let_policies_reply(true);
  if (chore == Chore::Hint) dialog_.emplace(match_.hint(), match_, captions_);
  pace_.pass_time(now, is_running());
  int steps = 0;
  for (bool has_thought = false;
       !has_thought && steps < kMostStepsAtOnce && is_running() && pace_.take_step(step_length()); ++steps) {
    has_thought = match_.must_think();
    advance();
  }
  if (steps > 0) catch_up();
}

void Controller::advance() {
  if (match_.turn() == Turn::Clock) {
    if (!has_ticked_) frame_.start_afresh();
    has_ticked_ = is_stop_unseen_ = true;
    if (!pace_.is_paused()) wary_until_ = now_ + kReactionTime;
  }
  if (match_.people() == 0 && match_.turn() == Turn::Policy) entries_before_choice_ = match_.log().size();
  match_.advance();
}

void Controller::catch_up() {
  if (match_.turn() == Turn::Faulted) return;
  chooser_ = Chooser(match_.screen().offers, match_.is_secret());
  futures_.clear();
  pops_.observe(match_.screen(), now_);
  // A choice that has led to nothing yet leaves the last news standing.
  if (match_.log().size() > entries_before_choice_) first_new_entry_ = entries_before_choice_;
}

void Controller::forget_the_past() {
  pops_ = {};
  first_new_entry_ = entries_before_choice_ = first_since_last_choice(match_.log());
  frame_.log().show_end();
  catch_up();
}

void Controller::press(Key key) {
  key = unshifted(key);
  notice_.clear();
  if (!is_visible_) {
    has_left_ = has_left_ || key == 'q';
    return;
  }
  if (dialog_) {
    const Dialog::Answer answer = dialog_->press(key);
    has_left_ = answer == Dialog::Answer::Quit;
    if (answer != Dialog::Answer::Stay) dialog_.reset();
    return;
  }
  if (is_accidental(key)) return;
  if (match_.turn() == Turn::Over && (key == 'q' || key == key::kEnter)) {
    has_left_ = true;
    return;
  }
  switch (key) {
    case 'q': dialog_.emplace(Dialog::Kind::Quit, match_, captions_); break;
    case '?': dialog_.emplace(Dialog::Kind::Help, match_, captions_); break;
    case 'e':
      if (match_.explain(0)) dialog_.emplace(Dialog::Kind::Working, match_, captions_);
      if (!dialog_) notify("There is no number to explain yet.");
      break;
    case 'h': ask_for_hint(); break;
    case 'u': undo(); break;
    case key::kPageUp: frame_.log().turn_back(1); break;
    case key::kPageDown: frame_.log().turn_back(-1); break;
    case '[': frame_.view().scroll(-2); break;
    case ']': frame_.view().scroll(2); break;
    case '+': pace_.change_speed(1); break;
    case '-': pace_.change_speed(-1); break;
    case 'p': pace_.pause(!pace_.is_paused()); break;
    default: match_.turn() == Turn::Person ? press_to_choose(key) : press_to_pace(key);
  }
}

// Just after the clock stops, Space was meant to pause it, and a key that was being drummed is still going.
bool Controller::is_accidental(Key key) {
  if (key != ' ' && key != key::kEnter && !is_digit(key)) return false;
  const bool is_stray =
      is_running() || is_stop_unseen_ || (now_ < wary_until_ && (key == ' ' || now_ < drumming_until_));
  if (is_stray) drumming_until_ = now_ + kDrumBeat;
  return is_stray && !is_running();
}

void Controller::press_to_choose(Key key) {
  if (chooser_.is_paged()) {
    press_on_pages(key);
    return;
  }
  if (chooser_.is_secret() && (key == '\t' || key >= key::kUp))
    notify("A secret pick has no highlight: type its number.");
  std::optional<int> offer;
  switch (key) {
    case key::kLeft: chooser_.move(-1); break;
    case '\t':
    case key::kRight: chooser_.move(1); break;
    case key::kUp: chooser_.move_vertically(-1, frame_.entries_across()); break;
    case key::kDown: chooser_.move_vertically(1, frame_.entries_across()); break;
    case key::kHome: chooser_.move_to(0); break;
    case key::kEnd: chooser_.move_to(static_cast<int>(chooser_.entries().size())); break;
    case key::kEscape:
    case key::kBackspace: chooser_.go_back(); break;
    case ' ':
    case key::kEnter: offer = chooser_.take(); break;
    default:
      if (is_digit(key)) offer = chooser_.take_digit(static_cast<char>(key));
  }
  if (offer) choose(*offer);
}

void Controller::press_on_pages(Key key) {
  if (key == key::kLeft || key == key::kUp) {
    chooser_.turn_page(-1);
  } else if (key == key::kRight || key == key::kDown || key == '\t') {
    chooser_.turn_page(1);
  } else if (const std::optional<int> offer =
                 is_digit(key) ? chooser_.take_digit(static_cast<char>(key)) : std::nullopt) {
    choose(*offer);
  } else {
    if (!is_digit(key)) chooser_.go_back();
    const Shown last{std::to_string(chooser_.entries().size())};
    if (!chooser_.is_typing()) notify("Type a number from {first} to {last}.", {{chooser_.number_of(0)}, last});
  }
}

void Controller::press_to_pace(Key key) {
  if (!is_running()) return;
  if (key == ' ') pace_.pause(!pace_.is_paused());
  if (key != '.') return;
  pace_.pause(true);
  advance();
  catch_up();
}

void Controller::choose(int offer) {
  entries_before_choice_ = match_.log().size();
  frame_.log().show_end();
  match_.choose(offer);
  let_policies_reply(false);
}

// They answer before the next key is taken, so that keys typed ahead are not lost.
void Controller::let_policies_reply(bool may_think) {
  const auto is_due = [&] { return match_.turn() == Turn::Policy && (may_think || !match_.must_think()); };
  for (int steps = 0; steps < kMostStepsAtOnce && is_due(); ++steps) advance();
  if (!may_think && match_.must_think()) chore_ = Chore::Reply;
  catch_up();
}

void Controller::ask_for_hint() {
  if (match_.turn() != Turn::Person) {
    notify("A hint is for a person's turn.");
  } else if (!match_.allows_hints()) {
    notify("This scenario forbids hints.");
  } else {
    chore_ = Chore::Hint;
  }
}

void Controller::undo() {
  if (!match_.undo()) {
    notify(match_.allows_undo() ? "There is nothing to undo." : "This scenario forbids undo.");
    return;
  }
  forget_the_past();
  notify("Undone.");
}

void Controller::notify(const std::string& english, std::initializer_list<Shown> values) {
  notice_ = captions_(english, values);
  notice_until_ = now_ + kNoticeTime;
}

}  // namespace spar::tui
