// Declares the evaluations, which tell a search what a game that is not over seems worth.
#include "check/checker.h"

namespace spar::check {
namespace {

void give_evaluation(Checker& checker, Entry& scenario, int function, int horizon) {
  const int earlier = std::exchange(scenario.evaluation, function);
  scenario.horizon = horizon;
  if (earlier < 0) return;
  checker.report_twice(checker.game.functions[earlier].span, checker.game.functions[function].span,
                       fmt::format("the scenario `{}` has two evaluations", scenario.name));
}

}  // namespace

void declare_evaluations(Checker& checker) {
  Game& game = checker.game;
  Entry for_all;
  for (const syntax::Evaluation& written : checker.rules.evaluations) {
    std::vector<int> scenarios(written.scenarios.size());
    for (size_t i = 0; i < scenarios.size(); ++i) scenarios[i] = find_scenario(checker, written.scenarios[i]);
    const int function = checker.add_function(
        {Purpose::Evaluation, "evaluation", written.span, {{.type = game.player}}, checker.types.fraction},
        {&written.body, {.scenario = scenarios.size() == 1 ? scenarios[0] : -1}});
    const auto horizon = static_cast<int>(
        constant_int(checker, written.decisions, 1, limits::kDefaultDecisions, "a count of decisions").value_or(1));
    for (const int scenario : scenarios) {
      if (scenario >= 0) give_evaluation(checker, game.scenarios[scenario], function, horizon);
    }
    if (!scenarios.empty()) continue;
    if (for_all.evaluation >= 0) {
      checker.report_twice(game.functions[for_all.evaluation].span, written.span,
                           "two evaluations are for every scenario",
                           "say which each is for: `evaluation for name after ...`");
    }
    for_all = {.evaluation = function, .horizon = horizon};
  }
  for (Entry& scenario : game.scenarios) {
    if (scenario.evaluation < 0) give_evaluation(checker, scenario, for_all.evaluation, for_all.horizon);
  }
}

}  // namespace spar::check
