#include "ship/csharp_names.h"

#include <fmt/core.h>

#include "base/unicode.h"
#include "ship/identifiers.h"

namespace spar::ship {

std::string csharp_literal(std::string_view text) {
  std::string literal = "\"";
  while (!text.empty()) {
    const Character next = first_character(text);
    const auto code = static_cast<uint32_t>(next.valid ? next.code : U'\uFFFD');
    if (code == '"' || code == '\\') literal += '\\';
    if ((code >= ' ' && code <= '~') || (code >= U'가' && code <= U'힣')) {
      literal += text.substr(0, next.bytes);
    } else if (code == 0) {
      literal += "\\0";
    } else {
      literal += code > 0xFFFF ? fmt::format("\\U{:08x}", code) : fmt::format("\\u{:04x}", code);
    }
    text.remove_prefix(next.bytes);
  }
  return literal + '"';
}

CsharpScope::CsharpScope(const Names& taken) {
  for (const std::string& name : taken) uses_[name] = 1;
  for (const char* name : {"Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals",
                           "ToString", "SparCodec", "SparIds"})
    uses_[name] = 1;
}

std::string CsharpScope::claim(std::string_view name, std::string_view suffix) {
  constexpr size_t kMostBytes = 200;  // Compilers refuse an identifier of more than 512.
  const std::string whole = pascal_case(name);
  size_t length = 0;
  while (length < std::min(whole.size(), kMostBytes))
    length += first_character(std::string_view(whole).substr(length)).bytes;
  std::string wanted = whole.substr(0, length).append(suffix);
  const int earlier = uses_[wanted]++;
  if (earlier > 0) wanted += '_';
  if (earlier > 1) wanted += std::to_string(earlier);
  return wanted;
}

}  // namespace spar::ship
