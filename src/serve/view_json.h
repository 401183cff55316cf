// A screen as the JSON that an export gives.
#pragma once

#include "report/json_parts.h"
#include "runtime/screen.h"

namespace spar::serve {

inline std::string_view tone_name(Tone tone) { return kToneNames[static_cast<size_t>(tone)]; }

report::Json view_json(const runtime::Screen& screen);

}  // namespace spar::serve
