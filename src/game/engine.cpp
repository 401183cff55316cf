#include "game/engine.h"

#include "native/native.h"
#include "vm/vm.h"

namespace spar::game {

lower::Plan expression_plan(const Game& game) {
  return {.goal = lower::Plan::Goal::Tests,
          .seats = std::vector(game.rules->player->high, game.rules->tests.back().policy),
          .tests = {static_cast<int>(game.rules->tests.size()) - 1}};
}

std::unique_ptr<Engine> Engine::build(Game& game, const lower::Plan& plan, BackendChoice choice,
                                      const std::atomic<bool>* interrupted) {
  if (plan.goal == lower::Plan::Goal::Scenario && game.rules->scenario < 0) {
    game.diagnostics.error("no-scenario", {}, "this game has no scenario to run", "add one: `scenario main { ... }`");
    return nullptr;
  }
  std::optional<lower::Lowered> lowered = lower::lower(*game.rules, plan, game.diagnostics);
  if (!lowered) return nullptr;
  auto engine = std::make_unique<Engine>();
  engine->image_ = {std::move(lowered->program), std::move(lowered->schema), game.data};
  engine->vm_ = vm::compile(engine->image_);
  engine->current_ = engine->vm_.get();
  if (choice != BackendChoice::Vm) engine->go_native(choice, interrupted);
  if (choice != BackendChoice::Native || engine->problem_.empty()) return engine;
  game.diagnostics.error("no-native-code", {}, "native code is not to be had: " + engine->problem_,
                         "`--backend vm` needs no compiler");
  return nullptr;
}

void Engine::go_native(BackendChoice choice, const std::atomic<bool>* interrupted) {
  native::Source source(image_.program);
  native_ = source.cached();
  if (native_) {
    current_ = native_.get();
    return;
  }
  if (choice == BackendChoice::Auto && !source.has_compiler()) return;
  compiler_ = std::jthread([this, source = std::move(source), interrupted](const std::stop_token& stop) {
    const auto cancelled = [&] { return stop.stop_requested() || (interrupted != nullptr && *interrupted); };
    native::Attempt attempt = source.compile(cancelled);
    native_ = std::move(attempt.backend);
    if (native_) {
      current_.store(native_.get(), std::memory_order_release);
    } else if (!cancelled()) {
      problem_ = std::move(attempt.problem);
    }
  });
  if (choice == BackendChoice::Native) compiler_.join();
}

const std::string& Engine::finish_compiling() {
  compiler_ = {};
  return problem_;
}

}  // namespace spar::game
