// Korean particles, whose form depends on how the word before them ends.
#pragma once

#include "base/words.h"

namespace spar::korean {

// For a pair such as "이/가" in either order: the form after a consonant, then the one after a vowel. Else empty.
Names particle_forms(std::string_view pair);
// As a mistyped pair is: "이/를", "을(를)" or "(으)로".
bool is_made_of_particles(std::string_view text);
// Digits, units and Latin letters count as they are read aloud, and punctuation is passed over.
const std::string& particle_after(std::string_view text, const Names& forms);
bool has_hangul(std::string_view text);

}  // namespace spar::korean
