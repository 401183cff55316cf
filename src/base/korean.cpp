#include "base/korean.h"

#include <algorithm>
#include <array>

#include "base/unicode.h"

namespace spar::korean {
namespace {

constexpr auto kParticles = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"이", "가"},
    {"을", "를"},
    {"은", "는"},
    {"과", "와"},
    {"으로", "로"},
    {"아", "야"},
    {"이나", "나"},
    {"이랑", "랑"},
    {"이라", "라"},
    {"이다", "다"},
    {"이에요", "예요"},
    {"이었", "였"},
});

constexpr std::string_view kLatin = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// The consonant ㄹ stands apart, since 로 follows it as it follows a vowel.
enum class Ending : uint8_t { Vowel, Rieul, Consonant };

bool is_syllable(char32_t code) { return code >= U'가' && code <= U'힣'; }
bool is_among(char32_t code, std::u32string_view set) { return set.find(code) != std::u32string_view::npos; }
bool is_latin(char32_t code) { return code >= U'a' && code <= U'z'; }

Ending ending_of_syllable(char32_t code) {
  constexpr char32_t kFinals = 28;
  constexpr char32_t kRieul = 8;
  const char32_t last = (code - U'가') % kFinals;
  if (last == 0) return Ending::Vowel;
  return last == kRieul ? Ending::Rieul : Ending::Consonant;
}

// A last 0 is read as 영, 십, 백, 천 or 만, which all end in a consonant.
Ending ending_of_digit(char32_t digit) {
  if (is_among(digit, U"178")) return Ending::Rieul;
  return is_among(digit, U"036") ? Ending::Consonant : Ending::Vowel;
}

// A guess from the spelling.
Ending ending_of_latin(std::u32string_view word, bool is_capital) {
  if (is_capital && word.back() == U'r') return Ending::Rieul;
  if (word.ends_with(U"l") || word.ends_with(U"le")) return Ending::Rieul;
  const bool is_closed =
      word.ends_with(U"ng") || word.ends_with(U"ck") || word.ends_with(U"me") || word.ends_with(U"ne");
  return is_among(word.back(), U"mn") || (is_closed && !is_capital) ? Ending::Consonant : Ending::Vowel;
}

Ending ending_of(std::string_view text) {
  const std::u32string letters = lowercase(text);
  for (size_t end = letters.size(); end > 0; --end) {
    const char32_t last = letters[end - 1];
    if (is_syllable(last)) return ending_of_syllable(last);
    if (last >= U'0' && last <= U'9') return ending_of_digit(last);
    if (is_latin(last)) {
      const size_t written = text.find_last_of(kLatin);
      return ending_of_latin(std::u32string_view(letters).substr(0, end),
                             written != std::string_view::npos && text[written] <= 'Z');
    }
    if (is_among(last, U"%+") || starts_name(last)) break;  // 퍼센트, 플러스
  }
  return Ending::Vowel;
}

}  // namespace

Names particle_forms(std::string_view pair) {
  const size_t slash = pair.find('/');
  if (slash == std::string_view::npos) return {};
  const std::pair halves(pair.substr(0, slash), pair.substr(slash + 1));
  for (const auto& [closed, open] : kParticles) {
    if (halves == std::pair(closed, open) || halves == std::pair(open, closed))
      return {std::string(closed), std::string(open)};
  }
  return {};
}

bool is_made_of_particles(std::string_view text) {
  const size_t mark = text.find_first_of("/(");
  if (mark == std::string_view::npos) return false;
  if (mark == 0) return text.starts_with("(으)") || text.starts_with("(이)");
  const auto is_particle = [](std::string_view word) {
    return std::ranges::any_of(kParticles, [&](const auto& pair) { return pair.first == word || pair.second == word; });
  };
  const std::string_view rest = text.substr(mark + 1);
  return is_particle(text.substr(0, mark)) && is_particle(rest.substr(0, rest.find(')')));
}

const std::string& particle_after(std::string_view text, const Names& forms) {
  const Ending ending = ending_of(text);
  return forms[ending == Ending::Vowel || (ending == Ending::Rieul && forms[1] == "로") ? 1 : 0];
}

bool has_hangul(std::string_view text) { return std::ranges::any_of(lowercase(text), is_syllable); }

}  // namespace spar::korean
