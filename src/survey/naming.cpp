#include "survey/naming.h"

#include <algorithm>
#include <array>

#include "base/unicode.h"
#include "base/words.h"

namespace spar::survey {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

// In lower case.
Names words_in(std::string_view text) {
  Names words(1);
  for (char previous = 0; !text.empty();) {
    const Character next = first_character(text);
    const bool is_part = continues_name(next.code) && next.code != '_';
    if ((!is_part || (is_upper(text[0]) && is_lower(previous))) && !words.back().empty()) words.emplace_back();
    if (is_part) words.back() += text.substr(0, next.bytes);
    if (is_upper(text[0])) words.back().back() += 'a' - 'A';
    previous = text[0];
    text.remove_prefix(next.bytes);
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string as_name(const std::string& name, const std::string& prefix) {
  return !name.empty() && starts_name(first_character(name).code) ? name : prefix + name;
}

}  // namespace

std::string column_name(std::string_view header) { return as_name(join(words_in(header), "_"), "column_"); }

std::string type_name(std::string_view words) {
  std::string name;
  for (std::string word : words_in(words)) {
    if (is_lower(word[0])) word[0] -= 'a' - 'A';
    name += word;
  }
  return as_name(name, "Table");
}

std::string singular(std::string name) {
  const auto ends = [&](std::string_view ending) { return name.size() > ending.size() && name.ends_with(ending); };
  if (ends("ss") || ends("us") || ends("is") || ends("pecies") || ends("eries")) return name;
  // These only look as if they had lost or gained a letter.
  constexpr std::array kPlain{"Axes", "Shoes", "Foes", "Caches", "Movies", "Zombies", "Cookies", "Pixies", "Valkyries"};
  if (std::ranges::any_of(kPlain, [&](const char* plural) { return name.ends_with(plural); }))
    return name.substr(0, name.size() - 1);
  if (ends("ies")) return name.substr(0, name.size() - 3) + "y";
  if (ends("sses") || ends("xes") || ends("ches") || ends("shes") || ends("tuses") || ends("oes"))
    name.pop_back();
  else if (!ends("s"))
    return name;
  name.pop_back();
  return name;
}

std::string spelt(const std::string& name) {
  bool is_plain = !name.empty() && starts_name(first_character(name).code);
  for (std::string_view rest = name; is_plain && !rest.empty(); rest.remove_prefix(first_character(rest).bytes))
    is_plain = continues_name(first_character(rest).code);
  return is_plain ? name : "`" + name + "`";
}

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') result += '\\';
    result += c == '\n' ? 'n' : c;
  }
  return result + '"';
}

std::string unique_among(std::set<std::string>& taken, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; !taken.insert(name).second; ++number) name = wanted + "_" + std::to_string(number);
  return name;
}

}  // namespace spar::survey
