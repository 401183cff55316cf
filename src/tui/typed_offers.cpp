#include "tui/typed_offers.h"

#include <algorithm>

#include "base/unicode.h"
#include "tui/plain_text.h"

namespace spar::tui {
namespace {

// The digits of `1`, `1.` or their full-width forms. Empty for anything else.
std::string number_in(std::u32string_view typed) {
  if (typed.ends_with(U'.') || typed.ends_with(U'．')) typed.remove_suffix(1);
  std::string digits;
  for (char32_t code : typed) {
    if (code >= U'０' && code <= U'９') code -= U'０' - U'0';
    if (code < U'0' || code > U'9') return "";
    digits += static_cast<char>(code);
  }
  return digits;
}

}  // namespace

std::u32string as_typed(std::string_view text) { return lowercase(composed(printable(text))); }

std::vector<int> offers_named(const std::vector<runtime::Offer>& offers, const std::string& typed) {
  std::vector<int> exact;
  std::vector<int> loose;
  std::vector<int> by_argument;
  const std::u32string wanted = as_typed(typed);
  const std::string number = number_in(wanted);
  const auto is_wanted = [&](const std::string& name) { return as_typed(name) == wanted; };
  for (int i = 0; i < std::ssize(offers) && !typed.empty(); ++i) {
    if (number == std::to_string(i + 1)) return {i};
    if (typed == offers[i].label) exact = {i};
    const Names names{offers[i].label, offers[i].text, full_name(offers[i])};
    if (std::ranges::any_of(names, is_wanted)) loose.push_back(i);
    // A number is never an argument, or it would mean one option or another by how many there are.
    if (number.empty() && std::ranges::any_of(offers[i].arguments, is_wanted, &runtime::Argument::text))
      by_argument.push_back(i);
  }
  if (!exact.empty()) return exact;
  return loose.empty() ? by_argument : loose;
}

}  // namespace spar::tui
