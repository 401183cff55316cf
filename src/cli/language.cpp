#include "cli/language.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/unicode.h"

namespace spar::cli {
namespace {

// From the variables themselves, so that the locale need not be installed.
std::string locale_name() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* const value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return value;
  }
  return "";
}

std::u32string comparable(std::string code) {
  std::ranges::replace(code, '-', '_');
  return lowercase(code);
}

// For `pt_BR.UTF-8`, that is `pt_BR` or else `pt`. -1 if there is neither.
int closest(const Names& codes, const std::string& name) {
  for (const char* ends : {".@", "_-.@"}) {
    const auto found = std::ranges::find(codes, comparable(name.substr(0, name.find_first_of(ends))), comparable);
    if (found != codes.end()) return static_cast<int>(found - codes.begin());
  }
  return -1;
}

}  // namespace

Language choose_language(game::Game& game, const std::string& asked) {
  const Names& of_game = game.rules->dictionary.languages;
  const Names of_interface{"en", "ko"};
  Names known = of_game;
  for (const std::string& code : of_interface) {
    if (std::ranges::count(of_game, code) == 0) known.push_back(code);
  }
  const int found = closest(known, asked.empty() ? locale_name() : asked);
  if (found < 0 && !asked.empty()) {
    game::report_wrong_usage(game, fmt::format("there are no texts in the language `{}`", asked),
                             "--lang takes " + quoted_list(known));
  }
  const int chosen = std::max(found, 0);
  return {known[chosen], chosen < std::ssize(of_game) ? chosen : 0};
}

}  // namespace spar::cli
