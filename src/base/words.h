// Phrases for messages: lists, counts, and "did you mean".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spar {

using Names = std::vector<std::string>;

std::string join(const Names& parts, std::string_view separator);
// "`a`, `b` or `c`", cut short if there are many.
std::string quoted_list(const Names& names, std::string_view last_word = "or");
// "1,000,000"
std::string grouped(int64_t number);
// "1 run", "1,000 runs"
std::string counted(int64_t number, std::string_view noun);
// Rules on one line, with single spaces, cut short if they are longer than `most` bytes.
std::string excerpt_of(std::string_view code, size_t most = 60);

// "did you mean `x`?" if one of the candidates is close to `wrong`, else nothing.
std::string did_you_mean(std::string_view wrong, const Names& candidates);
// As did_you_mean, but where none is close it names the candidates.
std::string suggest_among(std::string_view wrong, const Names& candidates);

template <class Things>
Names names_of(const Things& things) {
  Names names;
  for (const auto& thing : things) names.emplace_back(thing.name);
  return names;
}

// The place of the thing called `name`, or -1.
template <class Things>
int find_named(const Things& things, std::string_view name) {
  for (int i = 0; i < std::ssize(things); ++i) {
    if (things[i].name == name) return i;
  }
  return -1;
}

}  // namespace spar
