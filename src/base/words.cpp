#include "base/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/unicode.h"

namespace spar {
namespace {

// Edits between two words, where swapping two neighbours is one edit.
size_t edit_distance(const std::u32string& a, const std::u32string& b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> previous(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    older.swap(previous);
    previous.swap(row);
  }
  return previous.back();
}

}  // namespace

std::string join(const Names& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string quoted_list(const Names& names, std::string_view last_word) {
  constexpr size_t kMostShown = 10;
  Names parts;
  for (size_t i = 0; i < std::min(names.size(), kMostShown); ++i) parts.push_back("`" + names[i] + "`");
  if (names.size() > kMostShown) parts.push_back(fmt::format("{} more", names.size() - kMostShown));
  if (parts.size() < 2) return join(parts, "");
  const std::string last = parts.back();
  parts.pop_back();
  return fmt::format("{} {} {}", join(parts, ", "), last_word, last);
}

std::string grouped(int64_t number) {
  std::string text = std::to_string(number);
  for (auto at = std::ssize(text) - 3; at > (number < 0 ? 1 : 0); at -= 3) text.insert(at, ",");
  return text;
}

std::string counted(int64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string excerpt_of(std::string_view code, size_t most) {
  std::string line;
  for (const char c : code) {
    const bool is_blank = c == ' ' || c == '\n' || c == '\r' || c == '\t';
    if (line.size() >= most && (c & 0xC0) != 0x80) return line + "…";
    if (!is_blank || !line.ends_with(' ')) line += is_blank ? ' ' : c;
  }
  return line;
}

std::string did_you_mean(std::string_view wrong, const Names& candidates) {
  constexpr size_t kLongestName = 100;
  const std::u32string target = lowercase(wrong);
  if (target.size() > kLongestName) return {};
  // One letter of a short name is most of it, unless the letter is a whole syllable.
  const bool is_short = target.size() < 3 && wrong.size() < 6;
  size_t best_distance = is_short ? 1 : std::max<size_t>(1, target.size() / 3) + 1;
  const std::string* best = nullptr;
  for (const std::string& candidate : candidates) {
    const std::u32string other = lowercase(candidate);
    if (candidate == wrong || other.size() >= target.size() + best_distance) continue;
    if (const size_t distance = edit_distance(target, other); distance < best_distance) {
      best_distance = distance;
      best = &candidate;
    }
  }
  return best != nullptr ? fmt::format("did you mean `{}`?", *best) : std::string();
}

std::string suggest_among(std::string_view wrong, const Names& candidates) {
  std::string close = did_you_mean(wrong, candidates);
  if (!close.empty() || candidates.empty()) return close;
  return (candidates.size() == 1 ? "there is only " : "there are ") + quoted_list(candidates, "and");
}

}  // namespace spar
