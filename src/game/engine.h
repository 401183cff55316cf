// A game compiled for one purpose, with the best back end that is ready.
#pragma once

#include <atomic>
#include <memory>

#include "game/game.h"
#include "lower/lower.h"
#include "runtime/backend.h"

namespace spar::game {

// Auto uses cached native code if there is any, and otherwise the VM until the C is compiled.
enum class BackendChoice : uint8_t { Auto, Vm, Native };
inline constexpr std::array<std::string_view, 3> kBackendNames{"auto", "vm", "native"};

// For the expression that the game was loaded with. Its choices are random, but for the players that `policies` seats.
// Empty after an error.
std::optional<lower::Plan> expression_plan(Game& game, const Names& policies);

class Compilation;

class Engine {
 public:
  // Null after an error, which goes in the game's diagnostics. `interrupted` ends a wait for the compiler.
  static std::unique_ptr<Engine> build(Game& game, const lower::Plan& plan, BackendChoice choice,
                                       const std::atomic<bool>* interrupted = nullptr);

  const runtime::Image& image() const { return image_; }
  // May be called from any thread, and may give a faster one later.
  const runtime::Backend& backend() const;
  // Why Auto could not compile, if it tried. Call it once the runs are over: it stops a compiler that is still going.
  std::string finish_compiling();

 private:
  runtime::Image image_;
  std::unique_ptr<runtime::Backend> vm_;
  std::shared_ptr<const Compilation> native_;  // It may read the image until it goes.
};

}  // namespace spar::game
