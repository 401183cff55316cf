#include "lab/balance.h"

#include "lab/meter.h"

namespace spar::lab {

std::vector<Finding> run_balance(const game::Game& game, game::Request request, int test,
                                 const Conditions& conditions) {
  constexpr int64_t kUsualMost = 1'000'000;
  const check::Balance& balance = game.rules->balances[test];
  request.balance = test;
  request.drafts = game.bytes;
  const Subject subject({std::move(request), balance.policies}, conditions);
  std::vector<Figure> figures;
  std::vector<Band> bands;
  for (const auto& [span, figure, low, high, is_strict] : balance.expectations) {
    figures.push_back(subject.figure(figure));
    bands.push_back({low ? low->to_double() : -HUGE_VAL, high ? high->to_double() : HUGE_VAL, is_strict});
  }
  Meter meter(subject, figures);
  const int64_t most = balance.most_runs > 0 ? balance.most_runs : subject.default_runs(kUsualMost);
  std::vector<Finding> findings;
  for (const Judged& judged : judge_bands(meter, bands, 0, most, kRisk)) {
    const size_t index = findings.size();
    findings.push_back({balance.expectations[index].span, figures[index], bands[index], judged});
  }
  return findings;
}

}  // namespace spar::lab
