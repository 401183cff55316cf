// A hash that is long enough to stand for its bytes.
#pragma once

#include <string>
#include <string_view>

namespace spar {

inline constexpr size_t kFingerprintLength = 32;
// In hexadecimal. Stored files hold these, so the function must never change.
std::string fingerprint(std::string_view bytes);

}  // namespace spar
