// Times whole commands, Spar beside the hand-written twins, and prints ratios of medians. Run it from the project's
// root. docs/performance.md gives the method.
#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "native/cache.h"
#include "report/columns.h"

namespace spar::bench {
namespace {

constexpr int kRounds = 7;
constexpr int64_t kRuns = 1'000'000;

struct Cost {
  double seconds = 0;
  double megabytes = 0;
};

// `command` is a program of this build's and its arguments, between spaces.
Cost measure(const std::string& command) {
  Names words;
  std::istringstream stream(command);
  for (std::string word; stream >> word;) words.push_back(word);
  words[0].insert(0, SPAR_PROGRAMS "/");
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = -1;
  rusage usage{};
  if (posix_spawn(&child, arguments[0], &files, nullptr, arguments.data(), environ) == 0)
    wait4(child, &status, 0, &usage);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  posix_spawn_file_actions_destroy(&files);
  if (status != 0) throw std::runtime_error("this failed: " + command);
  return {took.count(), static_cast<double>(usage.ru_maxrss) / 1024};
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// The commands take turns, so that a slow spell of the machine's falls on all of them.
std::vector<double> medians(const Names& commands) {
  std::vector<std::vector<double>> times(commands.size());
  for (int round = 0; round < kRounds; ++round) {
    for (size_t i = 0; i < commands.size(); ++i) times[i].push_back(measure(commands[i]).seconds);
  }
  std::vector<double> result(times.size());
  std::ranges::transform(times, result.begin(), median);
  return result;
}

std::string sim(const std::string& game, const std::string& backend, int64_t runs, int threads = 1) {
  return fmt::format("spar sim {} --json --backend {} --runs {} --threads {}", game, backend, runs, threads);
}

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

class Bench {
 public:
  bool all_met() const { return all_met_; }

  void against_twins() {
    constexpr int64_t kVmShare = 5;  // The VM plays a fifth of the runs, and its start-up counts five times.
    report::Columns table({"case", "twin, ns a run", "native (at most 2.2)", "VM (at most 15)"}, "lr");
    const auto add = [&](const std::string& name, const std::string& twin, const std::string& game) {
      measure(sim(game, "native", 1));
      const std::vector<double> times =
          medians({fmt::format("{} {}", twin, kRuns), sim(game, "native", kRuns), sim(game, "vm", kRuns / kVmShare)});
      table.add({name, fmt::format("{:.0f}", times[0] / kRuns * 1e9), at_most(times[1] / times[0], 2.2),
                 at_most(times[2] * kVmShare / times[0], 15)});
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
    fmt::print("{}", table.render({}));
  }

  void creatures() {
    constexpr int64_t kBattles = 200'000;
    constexpr int64_t kVmShare = 5;
    const std::string game = "games/creatures --policy random";
    measure(sim(game, "native", 1));
    const std::vector<double> times = medians({fmt::format("twin_creatures games/creatures teams {}", kBattles),
                                               sim(game, "native", kBattles), sim(game, "vm", kBattles / kVmShare)});
    report::Columns table({"case", "twin, ns a run", "native (at most 3)", "VM"}, "lr");
    table.add({"creatures teams, random", fmt::format("{:.0f}", times[0] / kBattles * 1e9),
               at_most(times[1] / times[0], 3), fmt::format("{:.2f}", times[2] * kVmShare / times[0])});
    fmt::print("{}", table.render({}));
  }

  void unheld_traits() {
    report::Columns table(
        {"deck boss with 500 more traits, against without", "native (at most 1.25)", "VM (at most 1.25)"}, "lr");
    for (const bool may_be_given : {false, true}) {
      const auto with = [&](int count) {
        return "games/deck --overlay " +
               write_unheld_traits(workspace_.path() / fmt::format("{}{}", count, may_be_given), count, may_be_given);
      };
      const std::string plain = with(0);
      const std::string game = with(500);
      Names cells{may_be_given ? "that a parameter could give" : "that nothing gives"};
      for (const auto& [backend, runs] : {std::pair("native", kRuns), {"vm", kRuns / 5}}) {
        for (const std::string& each : {plain, game}) measure(sim(each, backend, 1));
        const std::vector<double> times = medians({sim(plain, backend, runs), sim(game, backend, runs)});
        cells.push_back(at_most(times[1] / times[0], 1.25));
      }
      table.add(std::move(cells));
    }
    fmt::print("{}", table.render({}));
  }

  void the_rest() {
    report::Columns table({"measure", "target", "result"}, "llr");
    const std::vector<double> threads =
        medians({sim("games/deck", "native", 2 * kRuns, 1), sim("games/deck", "native", 2 * kRuns, 2)});
    table.add({"deck boss, two threads against one", "at least 1.8",
               judged(threads[0] / threads[1], threads[0] / threads[1] >= 1.8)});
    for (const std::string game : {"games/deck", "games/gauntlet"}) {
      table.add({game + ": check, ms", "under 50", at_most(1000 * medians({"spar check " + game})[0], 50)});
      table.add({game + ": cold native compile and one run, s", "under 3", at_most(cold_start(game), 3)});
    }
    const double few = measure(sim("games/deck", "native", kRuns, 2)).megabytes;
    const double many = measure(sim("games/deck", "native", 100 * kRuns, 2)).megabytes;
    table.add({"deck boss, 100 million runs: peak memory, MB", "under 64", at_most(many, 64)});
    table.add({"the same, against 1 million runs", "1, to within 5%", at_most(many / few, 1.05)});
    fmt::print("{}", table.render({}));
  }

 private:
  std::string judged(double value, bool met) {
    all_met_ = all_met_ && met;
    return fmt::format("{}{:.2f}", met ? "" : "MISSED ", value);
  }
  std::string at_most(double value, double target) { return judged(value, value <= target); }

  double cold_start(const std::string& game) const {
    std::vector<double> times(kRounds);
    for (double& time : times) {
      std::filesystem::remove_all(cache_);
      time = measure(sim(game, "native", 1)).seconds;
    }
    measure(sim("games/deck", "native", 1));
    return median(times);
  }

  static std::filesystem::path use_cache_in(const native::Workspace& workspace) {
    std::filesystem::path cache = workspace.path() / "cache";
    setenv("SPAR_CACHE_DIR", cache.c_str(), 1);
    return cache;
  }

  native::Workspace workspace_{std::filesystem::temp_directory_path()};
  std::filesystem::path cache_ = use_cache_in(workspace_);
  bool all_met_ = true;
};

}  // namespace
}  // namespace spar::bench

// With arguments, only the parts that they name.
int main(int argc, char** argv) {
  try {
    using spar::bench::Bench;
    const spar::Names asked(argv + 1, argv + argc);
    const std::vector<std::pair<std::string, void (Bench::*)()>> parts{{"twins", &Bench::against_twins},
                                                                       {"creatures", &Bench::creatures},
                                                                       {"traits", &Bench::unheld_traits},
                                                                       {"rest", &Bench::the_rest}};
    for (const std::string& name : asked) {
      if (std::ranges::none_of(parts, [&](const auto& part) { return part.first == name; }))
        throw std::runtime_error("the parts are twins, creatures, traits and rest");
    }
    Bench bench;
    for (const auto& [name, run] : parts) {
      if (asked.empty() || std::ranges::count(asked, name) > 0) (bench.*run)();
      static_cast<void>(std::fflush(stdout));
    }
    return bench.all_met() ? 0 : 1;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
  }
}
