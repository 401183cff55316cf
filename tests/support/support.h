// What the tests share: throwaway games, and the program run as a user would run it.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/files.h"
#include "game/engine.h"

namespace spar::testing {

inline const std::filesystem::path kRoot = SPAR_ROOT;
#ifdef __SANITIZE_ADDRESS__
inline constexpr bool kIsSanitized = true;
#else
inline constexpr bool kIsSanitized = false;
#endif
using Files = std::map<std::string, std::string>;

class TemporaryFolder {
 public:
  explicit TemporaryFolder(const Files& files = {});

  std::string path() const { return workspace_.path(); }
  void write(const std::string& name, const std::string& text) const;

 private:
  ScratchFolder workspace_;
};

std::string rendered(const game::Game& game);
Names lines_of(const std::string& text);

// A game that must load and compile. Throws with the diagnostics if it does not.
struct Built {
  Built(const game::Request& request, const lower::Plan& plan, game::BackendChoice backend = game::BackendChoice::Vm);
  Built(const std::string& rules, const lower::Plan& plan, game::BackendChoice backend = game::BackendChoice::Vm);

  game::Game game;
  std::unique_ptr<game::Engine> engine;
};

struct Outcome {
  int status = -1;
  std::string out;
  std::string err;
};

// Runs a shell command in the project's root, where `spar` is the program under test.
Outcome shell(const std::string& command);

}  // namespace spar::testing
