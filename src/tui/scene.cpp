// What the controller shows of its state.
#include "tui/controller.h"
#include "tui/menu.h"

namespace spar::tui {

Canvas Controller::draw(int width, int height) {
  Scene scene{.chooser = &chooser_,
              .marks = marks_of(chooser_, match_.screen()),
              .first_new_entry = first_new_entry_,
              .status = status(),
              .notice = now_ < notice_until_ ? notice_ : "",
              .hints = dialog_ ? dialog_->hints() : hints()};
  if (chore_ != Chore::None || (is_running() && match_.must_think() && step_length() == Milliseconds{}))
    scene.notice = captions_("Thinking…");
  scene.marks.foreseen = foreseen();
  scene.marks.pops = pops_.showing(match_.screen(), now_);
  Canvas canvas(width, height);
  is_visible_ = frame_.draw(canvas, scene);
  if (is_visible_ && dialog_) dialog_->draw(Area(canvas).inset(0, 1));
  is_stop_unseen_ = false;
  return canvas;
}

Amounts Controller::foreseen() {
  const Entry* const entry = chooser_.highlighted();
  if (entry == nullptr || entry->offers.size() != 1) return {};
  const auto [place, is_new] = futures_.try_emplace(entry->offers[0]);
  std::optional<runtime::Screen>& future = place->second;
  if (is_new) future = match_.foresee(entry->offers[0]);
  return future ? values_in(*future, match_.screen()) : Amounts{};
}

std::string Controller::status() const {
  if (match_.turn() == Turn::Over) return "";
  Names parts;
  if (const std::string who = match_.chooser(); !who.empty()) parts.push_back(captions_("Turn: {who}", {{who}}));
  if (match_.has_clock() || match_.people() == 0) {
    if (pace_.is_paused()) parts.push_back(captions_("Paused"));
    parts.push_back(captions_("Speed {speed}", {{pace_.speed_text()}}));
  }
  return join(parts, " · ");
}

std::vector<KeyHint> Controller::hints() const {
  std::vector<KeyHint> hints;
  const auto add = [&](const std::string& keys, const std::string& english) {
    hints.push_back({keys, captions_(english)});
  };
  if (match_.turn() == Turn::Person && chooser_.is_paged()) {
    add(chooser_.number_of(0) + "-" + std::to_string(chooser_.entries().size()), "take");
    add("←→", "page");
  } else if (match_.turn() == Turn::Person && chooser_.is_secret()) {
    add("1-9", "take");
  } else if (match_.turn() == Turn::Person) {
    add("←→", "move");
    add("Enter/1-9", "take");
    if (!chooser_.taken().empty()) add("Esc", "back");
  } else if (match_.turn() != Turn::Over) {
    add("Space", pace_.is_paused() ? "go on" : "pause");
    add(".", "step");
    add("+/-", "speed");
  }
  if (match_.turn() == Turn::Person && match_.allows_hints()) add("h", "hint");
  add("e", "explain");
  if (match_.allows_undo() && match_.people() > 0) add("u", "undo");
  add("?", "help");
  add(match_.turn() == Turn::Over ? "Enter/q" : "q", "quit");
  return hints;
}

}  // namespace spar::tui
