// The forms that random rules are made of, as forms.txt has them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/random.h"

namespace spar::random_games {

// What rules may do at some place.
using Rights = unsigned;
inline constexpr Rights kLooks = 0;
inline constexpr Rights kRolls = 1;
inline constexpr Rights kActs = 2;
inline constexpr Rights kBreaks = 4;
inline constexpr Rights kCancels = 8;
inline constexpr Rights kReturns = 16;

struct Form {
  int weight = 0;
  Rights needs = kLooks;
  bool is_pure = false;   // What fills its holes may only look.
  bool is_risky = false;  // Nothing guards it against a fault.
  std::string text;
};

// By the name of their section.
using Grammar = std::map<std::string, std::vector<Form>>;

// Throws if the file is missing or malformed.
Grammar read_grammar(const std::filesystem::path& file);

// A hole, with the text before it.
struct Piece {
  std::string before;
  std::string word;  // Empty after the last hole.
  std::string argument;
  std::string filled;
};

std::vector<Piece> pieces_of(std::string_view text);
// Removes the one that it gives.
const Form* take_by_weight(std::vector<const Form*>& forms, testing::Random& random);

// Forms lose their indentation as they are read.
std::string indented(const std::string& rules);

}  // namespace spar::random_games
