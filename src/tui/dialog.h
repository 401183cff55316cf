// What can open over a match and take its keys: the help, a number's working, a hint, and whether to quit.
#pragma once

#include "tui/frame.h"
#include "tui/keys.h"
#include "tui/overlay.h"

namespace spar::tui {

class Dialog {
 public:
  enum class Kind : uint8_t { Help, Working, Hint, Quit };
  enum class Answer : uint8_t { Stay, Close, Quit };

  // A working needs a number in the match.
  Dialog(Kind kind, const Match& match, const Captions& captions);
  Dialog(const Hint& hint, const Match& match, const Captions& captions);

  Answer press(Key key);
  void draw(Area area) { overlay_.draw(area); }
  std::vector<KeyHint> hints() const;

 private:
  void show_help();
  void show_working(int back);

  Kind kind_;
  const Match& match_;
  const Captions& captions_;
  Overlay overlay_;
  int back_ = 0;
};

}  // namespace spar::tui
