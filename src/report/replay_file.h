// Reads a replay file. docs/replays.md describes the format, and every later release must load each version of it.
#pragma once

#include "game/recording.h"
#include "tables/cell.h"

namespace spar::report {

inline constexpr std::string_view kReplayFormat = "spar-replay";
inline constexpr int kReplayVersion = 1;
// What a file that names no limits was played with, whatever the defaults may become.
inline constexpr runtime::Allowance kUnwrittenLimits{10'000, 100'000};

struct ReplayFile {
  game::Recording recording;
  tables::Cell parameters;  // An object, for a game::Request.
};

// Empty after an error. It opens nothing that the file names.
std::optional<ReplayFile> read_replay(const std::string& path, Sources& sources, Diagnostics& diagnostics);
// Of any version, and whether or not its fields are sound.
bool is_replay(const std::string& path);

}  // namespace spar::report
