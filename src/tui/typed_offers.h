// Which offers a typed line stands for.
#pragma once

#include "runtime/screen.h"

namespace spar::tui {

// In the form in which typed texts are compared.
std::u32string as_typed(std::string_view text);
// By the most exact reading that fits any.
std::vector<int> offers_named(const std::vector<runtime::Offer>& offers, const std::string& typed);

}  // namespace spar::tui
