#include "random_games/small_rules.h"

#include <fmt/core.h>

#include <algorithm>

namespace spar::random_games {
namespace {

class SmallWriter {
 public:
  SmallWriter(const Grammar& grammar, uint64_t seed) : grammar_(grammar), random_(seed) {}

  std::string game() {
    constexpr int kRulesOfAKind = 8;
    constexpr int kTrials = 40;
    std::string text = from_section("frame", 1) + '\n';
    for (rules_ = 1; rules_ <= kRulesOfAKind; ++rules_) {
      number_ = rules_;
      for (const char* kind : {"number_rule", "truth_rule", "acting_rule"})
        text.append(from_section(kind, 2 + random_.below(2))) += '\n';
    }
    std::string calls;
    for (number_ = 1; number_ <= kTrials; ++number_) {
      text.append(from_section("trial", 3)) += '\n';
      calls += fmt::format("trial_{}()\n", number_);
    }
    return indented(fmt::format("{}rule trials() {{\n{}}}\n", text, calls));
  }

 private:
  static bool nests(const Form& form) {
    return std::ranges::any_of(pieces_of(form.text), [](const Piece& piece) {
      return piece.word == "number" || piece.word == "truth" || piece.word == "statement";
    });
  }

  std::string from_section(const std::string& name, int depth) {
    std::vector<const Form*> forms;
    for (const Form& form : grammar_.at(name)) {
      if (depth > 0 || forms.empty() || !nests(form)) forms.push_back(&form);
    }
    std::vector<Piece> pieces = pieces_of(take_by_weight(forms, random_)->text);
    std::string text;
    for (Piece& piece : pieces) {
      const bool repeats = !piece.word.empty() && std::isdigit(static_cast<unsigned char>(piece.word[0])) != 0;
      piece.filled = repeats ? pieces.at(std::stoi(piece.word) - 1).filled : fill(piece.word, depth - 1);
      text.append(piece.before).append(piece.filled);
    }
    return text;
  }

  std::string fill(const std::string& hole, int depth) {
    if (hole.empty()) return "";
    if (hole == "this") return std::to_string(number_);
    if (hole == "fresh") return fmt::format("item_{}", ++names_);
    if (hole.ends_with("_rule")) return fmt::format("{}_{}", hole, random_.below(rules_));
    return from_section(hole, depth);
  }

  const Grammar& grammar_;
  testing::Random random_;
  int rules_ = 0;  // Of each kind, so far.
  int number_ = 0;
  int names_ = 0;
};

}  // namespace

testing::Files generate_small_rules(const Grammar& grammar, uint64_t seed) {
  return {{"rules.spar", SmallWriter(grammar, seed).game()}};
}

}  // namespace spar::random_games
