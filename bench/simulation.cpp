// The speed and memory of `spar sim`, beside the hand-written twins.
#include <fmt/core.h>

#include <array>
#include <fstream>

#include "bench.h"

namespace spar::bench {
namespace {

// Traits that listen to the deck's events and its number. Where they may be given, the compiler cannot leave them out.
std::string write_unheld_traits(const std::filesystem::path& folder, int count, bool may_be_given) {
  constexpr std::array kHandlers{"on turn_start as who at {} => who.block += stacks",
                                 "on turn_end as who at {} => stacks -= 1",
                                 "modify attack_damage as from at {} => value + stacks",
                                 "modify attack_damage as to at {} => max(0, value - stacks)"};
  std::filesystem::create_directories(folder);
  std::ofstream file(folder / "unheld.spar");
  for (int i = 0; i < count; ++i)
    file << fmt::format("trait Unheld{} on Fighter {{ {} }}\n", i,
                        fmt::format(fmt::runtime(kHandlers[i % kHandlers.size()]), i % 41));
  if (may_be_given)
    file << "param gift: Fighter.Trait? = none\non turn_start => if let trait = gift => who.gain(trait)\n";
  return folder;
}

double cold_start(const Bench& bench, const std::string& game) {
  std::vector<double> times(kRounds);
  for (double& time : times) {
    bench.clear_cache();
    time = measure(sim(game, "native", 1)).seconds;
  }
  measure(sim("games/deck", "native", 1));
  return median(times);
}

}  // namespace

report::Columns against_twins(Bench& bench) {
  constexpr int64_t kVmShare = 5;  // The VM plays a fifth of the runs, and its start-up counts five times.
  report::Columns table({"case", "twin, ns a run", "native (at most 2.2)", "VM (at most 15)"}, "lr");
  const auto add = [&](const std::string& name, const std::string& twin, const std::string& game) {
    measure(sim(game, "native", 1));
    const std::vector<double> times =
        medians({fmt::format("{} {}", twin, kRuns), sim(game, "native", kRuns), sim(game, "vm", kRuns / kVmShare)});
    table.add({name, fmt::format("{:.0f}", times[0] / kRuns * 1e9), bench.at_most(times[1] / times[0], 2.2),
               bench.at_most(times[2] * kVmShare / times[0], 15)});
  };
  const auto add_deck = [&](const std::string& name, const std::string& content, const std::string& encounter) {
    for (const char* policy : {"greedy", "random"}) {
      add(fmt::format("deck {}, {}", name, policy),
          fmt::format("twin_deck {0}/cards.json {0}/enemies.json {1} {2}", content, encounter, policy),
          fmt::format("games/deck --overlay {} --set encounter={} --policy {}", content, encounter, policy));
    }
  };
  add_deck("boss", "games/deck", "boss");
  add_deck("pack", "games/deck", "pack");
  add_deck("crowd", "bench/crowd", "boss");
  add("gauntlet classic, random", "twin_gauntlet random", "games/gauntlet --policy random");
  return table;
}

report::Columns creatures(Bench& bench) {
  constexpr int64_t kBattles = 200'000;
  constexpr int64_t kVmShare = 5;
  const std::string game = "games/creatures --policy random";
  measure(sim(game, "native", 1));
  const std::vector<double> times = medians({fmt::format("twin_creatures games/creatures teams {}", kBattles),
                                             sim(game, "native", kBattles), sim(game, "vm", kBattles / kVmShare)});
  report::Columns table({"case", "twin, ns a run", "native (at most 3)", "VM"}, "lr");
  table.add({"creatures teams, random", fmt::format("{:.0f}", times[0] / kBattles * 1e9),
             bench.at_most(times[1] / times[0], 3), fmt::format("{:.2f}", times[2] * kVmShare / times[0])});
  return table;
}

report::Columns unheld_traits(Bench& bench) {
  report::Columns table(
      {"deck boss with 500 more traits, against without", "native (at most 1.25)", "VM (at most 1.25)"}, "lr");
  for (const bool may_be_given : {false, true}) {
    const auto with = [&](int count) {
      return "games/deck --overlay " +
             write_unheld_traits(bench.folder() / fmt::format("{}{}", count, may_be_given), count, may_be_given);
    };
    const std::string plain = with(0);
    const std::string game = with(500);
    Names cells{may_be_given ? "that a parameter could give" : "that nothing gives"};
    for (const auto& [backend, runs] : {std::pair("native", kRuns), {"vm", kRuns / 5}}) {
      for (const std::string& each : {plain, game}) measure(sim(each, backend, 1));
      const std::vector<double> times = medians({sim(plain, backend, runs), sim(game, backend, runs)});
      cells.push_back(bench.at_most(times[1] / times[0], 1.25));
    }
    table.add(std::move(cells));
  }
  return table;
}

report::Columns the_rest(Bench& bench) {
  report::Columns table({"measure", "target", "result"}, "llr");
  const std::vector<double> threads =
      medians({sim("games/deck", "native", 2 * kRuns, 1), sim("games/deck", "native", 2 * kRuns, 2)});
  table.add({"deck boss, two threads against one", "at least 1.8", bench.at_least(threads[0] / threads[1], 1.8)});
  for (const std::string game : {"games/deck", "games/gauntlet"}) {
    table.add({game + ": check, ms", "under 50", bench.at_most(1000 * medians({"spar check " + game})[0], 50)});
    table.add({game + ": cold native compile and one run, s", "under 3", bench.at_most(cold_start(bench, game), 3)});
  }
  const double few = measure(sim("games/deck", "native", kRuns, 2)).megabytes;
  const double many = measure(sim("games/deck", "native", 100 * kRuns, 2)).megabytes;
  table.add({"deck boss, 100 million runs: peak memory, MB", "under 64", bench.at_most(many, 64)});
  table.add({"the same, against 1 million runs", "1, to within 5%", bench.at_most(many / few, 1.05)});
  return table;
}

}  // namespace spar::bench
