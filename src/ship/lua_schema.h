// What the runtime in ship/lua knows of a game, as JSON. Places and addresses in it count from 1, as Lua does.
#pragma once

#include "ship/bundle.h"

namespace spar::ship {

// Of one program. `usual_policies` is empty for the preparation.
std::string lua_schema(const Bundle& bundle, const runtime::Image& image, const std::vector<int>& usual_policies);
// What all programs share. `programs` is their text, in which it looks for symbols.
std::string lua_bundle(const Bundle& bundle, std::string_view programs, const std::string& fingerprint);

}  // namespace spar::ship
