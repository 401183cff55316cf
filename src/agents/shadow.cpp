#include "agents/shadow.h"

namespace spar::agents {

Shadow::Shadow(const game::Engine& model, uint64_t seed, runtime::Allowance allowance, game::Seats compiled_in)
    : model_(model),
      compiled_in_(std::move(compiled_in)),
      run_(model.image(), model.backend(), seed, allowance),
      blinded_(model.image(), model.backend(), 0) {}

void Shadow::start(uint64_t number) {
  run_.use(model_.backend());
  if (!run_.set_up(number)) return;
  run_.sample_rolls(true);
  for (int player = 0; player < std::ssize(compiled_in_); ++player)
    run_.hand_over(player, compiled_in_[player].is_scripted());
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

Situation Shadow::situation() {
  Situation situation{.option_count = run_.option_count()};
  blinded_.load(known_);
  blinded_.reseed(0);
  blinded_.save(situation.moment);
  for (const Pick& pick : picks_) {
    if (pick.player == run_.player()) situation.own_picks.push_back(pick.option);
  }
  return situation;
}

}  // namespace spar::agents
