#include "tui/dialog.h"

#include "tui/hint_text.h"
#include "tui/lettering.h"

namespace spar::tui {
namespace {

constexpr int kPage = 8;
constexpr int kKeysWidth = 16;

}  // namespace

Dialog::Dialog(Kind kind, const Match& match, const Captions& captions)
    : kind_(kind), match_(match), captions_(captions) {
  switch (kind) {
    case Kind::Help: show_help(); break;
    case Kind::Working: show_working(0); break;
    case Kind::Hint: break;
    case Kind::Quit: overlay_ = {captions_("Quit"), captions_("Leave this game? (y/n)")}; break;
  }
}

Dialog::Dialog(const Hint& hint, const Match& match, const Captions& captions) : Dialog(Kind::Hint, match, captions) {
  HintText text = hint_text(hint, match.screen().offers, captions, false);
  overlay_ = {captions_("Hint"), std::move(text.lead), std::move(text.lines)};
}

void Dialog::show_help() {
  overlay_ = {captions_("Keys")};
  const auto add = [&](const std::string& keys, const std::string& english) {
    overlay_.lines.push_back(keys + std::string(kKeysWidth - width_of(keys), ' ') + captions_(english));
  };
  if (match_.people() > 0) {
    add("← → ↑ ↓", "Move the highlight");
    add("Enter, Space", "Take the highlighted option");
    add("1-9, 0", "Take an option at once");
    add("Esc, Backspace", "Go back a step");
    if (match_.allows_hints()) add("h", "Show each option's chance to win");
    if (match_.allows_undo()) add("u", "Undo the last choice");
  }
  if (match_.has_clock() || match_.people() == 0) {
    add("Space, p", "Pause, or go on");
    add(".", "Pause, and move on by one step");
    add("+ -", "Go faster or slower");
  }
  add("e", "Explain the last number");
  add("PgUp, PgDn", "Scroll the log");
  add("[ ]", "Scroll a view that does not fit");
  add("q", "Quit");
}

void Dialog::show_working(int back) {
  std::optional<Working> working = back < 0 ? std::nullopt : match_.explain(back);
  if (!working) return;
  back_ = back;
  overlay_ = {captions_("Why {number}?", {{working->number}}), std::move(working->entry), std::move(working->lines)};
}

Dialog::Answer Dialog::press(Key key) {
  if (kind_ == Kind::Quit) return key == 'y' || key == 'q' || key == key::kEnter ? Answer::Quit : Answer::Close;
  switch (key) {
    case key::kUp: --overlay_.scroll; break;
    case key::kDown: ++overlay_.scroll; break;
    case key::kPageUp: overlay_.scroll -= kPage; break;
    case key::kPageDown: overlay_.scroll += kPage; break;
    case key::kLeft:
    case key::kRight:
      if (kind_ == Kind::Working) show_working(back_ + (key == key::kLeft ? 1 : -1));
      break;
    case key::kEscape:
    case key::kBackspace:
    case key::kEnter:
    case ' ':
    case 'q':
    case 'e':
    case 'h':
    case '?': return Answer::Close;
    default: break;
  }
  return Answer::Stay;
}

std::vector<KeyHint> Dialog::hints() const {
  if (kind_ == Kind::Quit) return {{"y", captions_("quit")}, {"n", captions_("play on")}};
  std::vector<KeyHint> hints{{"↑↓", captions_("scroll")}, {"Esc", captions_("close")}};
  if (kind_ == Kind::Working) hints.insert(hints.begin(), {"←→", captions_("earlier or later number")});
  return hints;
}

}  // namespace spar::tui
