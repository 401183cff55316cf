// Play by numbered options, a line at a time.
#include <unistd.h>

#include "base/unicode.h"
#include "tui/hint_text.h"
#include "tui/interruption.h"
#include "tui/line_input.h"
#include "tui/plain_text.h"
#include "tui/play.h"
#include "tui/typed_offers.h"

namespace spar::tui {
namespace {

class PlainPlay {
 public:
  PlainPlay(Match& match, const Captions& captions, FILE* input, FILE* output, Style style)
      : match_(match), captions_(captions), input_(input), output_(output), style_(style) {}

  Ending run() {
    print(style_.bold(printable(match_.title())) + "\n");
    while (!Interruption::has_come()) {
      print_news();
      switch (match_.turn()) {
        case Turn::Policy:
        case Turn::Clock:
          if (match_.must_think()) std::fflush(output_);
          match_.advance();
          break;
        case Turn::Faulted: return Ending::Finished;
        case Turn::Over:
          print("\n" + plain_text(match_.screen(), style_));
          print(toned(captions_.game_over(match_.outcome().text), match_.outcome().tone, style_) + "\n");
          return Ending::Finished;
        case Turn::Person:
          if (!take_turn()) return Interruption::has_come() ? Ending::Interrupted : Ending::Left;
      }
    }
    return Ending::Interrupted;
  }

 private:
  void print(const std::string& text) { std::fwrite(text.data(), 1, text.size(), output_); }
  void say(const std::string& text) { print(printable(text) + "\n"); }

  void print_news() {
    for (; printed_ < match_.log().size(); ++printed_) print(plain_text(match_.log()[printed_], style_));
  }

  std::optional<std::string> ask() {
    std::optional<NoEcho> hidden;
    if (match_.is_secret()) hidden.emplace(input_);
    const std::string chooser = printable(match_.chooser());
    print((hidden ? captions_("{who} (hidden)", {{chooser}}) : chooser) + "> ");
    std::fflush(output_);
    std::optional<std::string> line = read_line(input_);
    // Only a terminal echoes what is typed.
    if (hidden || !line || isatty(fileno(input_)) == 0) say(hidden ? "" : line.value_or(""));
    return line;
  }

  // False if the person leaves.
  bool take_turn() {
    print("\n" + plain_text(match_.screen(), style_));
    int explained = 0;
    while (const std::optional<std::string> line = ask()) {
      const std::vector<int> named = offers_named(match_.screen().offers, *line);
      const std::u32string word = as_typed(*line);
      // A command by its first letter, by that key of a Korean layout, or in full if no offer has that name.
      const auto asks = [&](std::u32string_view command, std::u32string_view korean) {
        return word == command.substr(0, 1) || word == korean || (named.empty() && word == command);
      };
      if (asks(U"quit", U"ㅂ")) return false;
      if (asks(U"undo", U"ㅕ")) {
        if (undo()) return true;
      } else if (asks(U"explain", U"ㄷ")) {
        explain(explained++);
      } else if (asks(U"hint", U"ㅗ")) {
        hint();
      } else if (named.size() == 1) {
        match_.choose(named[0]);
        return true;
      } else {
        if (word == U"?") print(plain_text(match_.screen(), style_));
        if (!named.empty()) say(captions_("That fits more than one option."));
        list_commands();
      }
    }
    return false;
  }

  void list_commands() {
    const Shown last{std::to_string(match_.screen().offers.size())};
    say(match_.allows_undo()
            ? captions_("Type a number from 1 to {last}, or e to explain, u to undo, ? to look again, q to quit.",
                        {last})
            : captions_("Type a number from 1 to {last}, or e to explain, ? to look again, q to quit.", {last}));
    if (match_.allows_hints()) say(captions_("Type h for each option's chance to win."));
  }

  void hint() {
    say(match_.allows_hints() ? captions_("Thinking…") : captions_("This scenario forbids hints."));
    if (!match_.allows_hints()) return;
    std::fflush(output_);
    const Hint hint = match_.hint();
    if (Interruption::has_come()) return;
    const HintText text = hint_text(hint, match_.screen().offers, captions_, true);
    say(text.lead);
    for (const std::string& line : text.lines) say(line.empty() ? line : "  " + line);
  }

  bool undo() {
    if (!match_.undo()) {
      say(match_.allows_undo() ? captions_("There is nothing to undo.") : captions_("This scenario forbids undo."));
      return false;
    }
    say(captions_("Undone."));
    printed_ = match_.log().size();
    return true;
  }

  void explain(int back) {
    const std::optional<Working> working = match_.explain(back);
    if (!working) {
      say(back == 0 ? captions_("There is no number to explain yet.") : captions_("There is no earlier number."));
      return;
    }
    say(working->entry);
    for (const std::string& line : working->lines) say("  " + line);
  }

  Match& match_;
  const Captions& captions_;
  FILE* input_;
  FILE* output_;
  Style style_;
  size_t printed_ = 0;
};

}  // namespace

Ending play_plain(Match& match, const Captions& captions, FILE* input, FILE* output, Style style) {
  const Interruption interruption;
  const Ending ending = PlainPlay(match, captions, input, output, style).run();
  std::fflush(output);
  return ending;
}

}  // namespace spar::tui
