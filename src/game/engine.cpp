#include "game/engine.h"

#include <fmt/core.h>

#include <algorithm>

#include "game/compilation.h"
#include "game/seats.h"
#include "native/trim.h"
#include "vm/vm.h"

namespace spar::game {
namespace {

// The C of a smaller program is written in a few milliseconds, and then even the first run may find cached code.
bool is_slow_to_write(const ir::Program& program) {
  constexpr int64_t kLargest = 20'000;  // In the units of ir::size_of().
  int64_t size = 0;
  for (const ir::Function& function : program.functions) size += ir::size_of(function.body);
  return size > kLargest;
}

}  // namespace

std::optional<lower::Plan> expression_plan(Game& game, const Names& policies) {
  Names asked{"random"};
  asked.insert(asked.end(), policies.begin(), policies.end());
  const Seats seats = seats_for(game, asked);
  if (const auto bot = std::ranges::find(seats, false, &Seat::is_scripted); bot != seats.end()) {
    report_wrong_usage(game, fmt::format("`{}` cannot make the choices in an expression", bot->name),
                       "give one of the game's policies, or `random`");
  }
  if (!game.diagnostics.empty()) return std::nullopt;
  return lower::Plan{.goal = lower::Plan::Goal::Tests,
                     .seats = compiled_seats(seats),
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
  if (choice == BackendChoice::Vm) return engine;

  if (const std::string problem = native::cache_size_problem(); !problem.empty()) {
    report_wrong_usage(game, problem);
    return nullptr;
  }
  const bool is_required = choice == BackendChoice::Native;
  if (!is_required && game.compilations == nullptr && is_slow_to_write(engine->image_.program)) {
    engine->native_ = std::make_shared<const Compilation>(engine->image_.program, interrupted);
    return engine;
  }
  native::Source source(engine->image_.program, [] { return false; });
  engine->native_ = game.compilations != nullptr
                        ? game.compilations->of(std::move(source), is_required, interrupted)
                        : std::make_shared<const Compilation>(std::move(source), is_required, interrupted);
  if (is_required) engine->native_->wait();
  if (!is_required || engine->native_->problem().empty()) return engine;
  game.diagnostics.error("no-native-code", {}, "native code is not to be had: " + engine->native_->problem(),
                         "`--backend vm` needs no compiler");
  return nullptr;
}

const runtime::Backend& Engine::backend() const {
  const runtime::Backend* const native = native_ ? native_->backend() : nullptr;
  return native != nullptr ? *native : *vm_;
}

std::string Engine::finish_compiling() {
  std::string problem = native_ ? native_->problem() : "";
  if (native_ && native_->backend() == nullptr) native_ = nullptr;
  return problem;
}

}  // namespace spar::game
