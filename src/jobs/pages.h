// The page of each report, with its example runs played.
#pragma once

#include "jobs/order.h"
#include "jobs/sim.h"
#include "report/experiments.h"
#include "report/page.h"
#include "report/skill.h"
#include "report/solution.h"

namespace spar::jobs {

// `order` is the one that replays it.
report::Example example_of(std::string title, const Order& order, uint64_t run);

// With no examples, which need the game.
report::Page simulations_page(const report::SkillReport& report);
report::Page sweep_page(const lab::Sweep& sweep);
report::Page solution_page(const game::Game& game, const report::Solved& solved);

// With the first run of each outcome.
report::Page simulations_page(const game::Game& game, const Simulated& simulated, const Watch& watch);
// With the first run that each variant changed, as it went and as it goes.
report::Page comparison_page(const report::Compared& compared, const Order& order);
// With a run from either extreme.
report::Page sweep_page(const lab::Subject& base, const lab::Sweep& sweep, const Order& order);
// With a run that the strongest nudge changed, as it went and as it goes.
report::Page impact_page(const lab::Subject& base, const lab::Impact& impact, const Order& order);
// With the first run of each setup, as tuned.
report::Page tuning_page(const report::Tuned& tuned, const Order& order);

}  // namespace spar::jobs
