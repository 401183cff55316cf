#include "agents/shadow.h"

#include <fmt/core.h>

namespace spar::agents {
namespace {

std::string standing_of(const runtime::Run& run, const ir::Schema& schema) {
  switch (run.status()) {
    case runtime::Status::Choosing:
      return fmt::format("offers `{}` {}", schema.players[run.player()], counted(run.option_count(), "option"));
    case runtime::Status::Over: return fmt::format("has ended in `{}`", schema.outcomes[run.outcome()].name);
    case runtime::Status::Faulted: return fmt::format("has faulted ({})", run.fault().message);
    default: return "waits at no choice";
  }
}

}  // namespace

Diagnostic internal_error(const runtime::Run& real, const std::string& what) {
  return {"internal", real.status() == runtime::Status::Choosing ? real.waiting_at() : Span(),
          "internal error: " + what, "this is a fault in Spar, and not in the game"};
}

Shadow::Shadow(const game::Engine& model, uint64_t seed, runtime::Allowance allowance, game::Seats seats,
               Scripts scripts)
    : model_(model),
      seats_(std::move(seats)),
      scripts_(scripts),
      run_(model.image(), model.backend(), seed, allowance),
      blinded_(model.image(), model.backend(), 0) {}

void Shadow::hand_over_scripts(runtime::Run& run) const {
  for (int player = 0; player < std::ssize(seats_); ++player) run.hand_over(player, seats_[player].is_scripted());
}

void Shadow::start(uint64_t number) {
  run_.use(model_.backend());
  if (!run_.set_up(number)) return;
  run_.sample_rolls(true);
  if (scripts_ == Scripts::CompiledIn) hand_over_scripts(run_);
  run_.go_on();
  arrive();
}

void Shadow::follow(int option) {
  picks_.push_back({run_.player(), option});
  run_.apply(option);
  arrive();
}

void Shadow::arrive() {
  if (run_.status() == runtime::Status::Choosing && run_.waiting_picks() > 0) return;
  run_.save(known_);
  picks_.clear();
}

std::optional<Diagnostic> Shadow::disagreement(const runtime::Run& real) const {
  const ir::Schema& schema = model_.image().schema;
  if (real.status() == runtime::Status::Over) {
    // A model asks the host before the policies, so the allowance may run out at another pick of a `choose together`.
    const bool is_unfinished = real.outcome() == std::ssize(schema.outcomes) - 1;
    if (is_unfinished || (run_.status() == real.status() && run_.outcome() == real.outcome())) return std::nullopt;
  } else if (run_.status() == real.status() && run_.player() == real.player() &&
             run_.option_count() == real.option_count()) {
    return std::nullopt;
  }
  return internal_error(real, fmt::format("a bot's model of the game {}, where the game {}", standing_of(run_, schema),
                                          standing_of(real, schema)));
}

Situation Shadow::situation() {
  Situation situation{.option_count = run_.option_count()};
  blinded_.load(known_);
  hand_over_scripts(blinded_);
  // In a `choose together`, this passes on to the first who has no script.
  if (blinded_.is_handed_over(blinded_.player())) blinded_.go_on();
  blinded_.reseed(0);
  blinded_.save(situation.moment);
  for (const Pick& pick : picks_) {
    if (pick.player == run_.player()) situation.own_picks.push_back(pick.option);
  }
  return situation;
}

}  // namespace spar::agents
