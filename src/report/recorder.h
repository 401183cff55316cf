// Keeps a replay file up to date as a game is played.
#pragma once

#include <filesystem>

#include "check/game.h"
#include "game/recording.h"

namespace spar::report {

class Recorder {
 public:
  Recorder(const std::string& path, const check::Game& rules);

  // Sees that writing the file will destroy nothing: a replay there, unless it is the file `resumed`, is copied to the
  // first free PATH.N. Gives that copy's name, or "" if none was needed. Empty if the path must not be used.
  std::optional<std::string> make_room(const std::string& resumed);
  // The file is whole at every moment. Between two calls, choices may be added or taken back, but not both.
  bool save(const game::Recording& recording);
  // Why the last call failed, as a sentence that names the file.
  const std::string& problem() const { return problem_; }

 private:
  std::string text_of(const game::Recording& recording);
  bool fail(const std::string& reason);

  std::string name_;
  std::filesystem::path path_;  // With links followed, so that a rename does not replace one.
  Names parameter_lines_;
  Names choice_lines_;
  std::string problem_;
};

}  // namespace spar::report
