// Generates games from seeds, and checks that every way of running each one agrees.
#include <fmt/core.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <fstream>

#include "random_games/agreement.h"
#include "random_games/generator.h"
#include "random_games/small_rules.h"

namespace spar::random_games {
namespace {

namespace fs = std::filesystem;

struct Settings {
  uint64_t seed = 1;
  uint64_t games = 100;
  uint64_t native_every = 1;
  std::string keep = "random-games";
  std::string folder;
  bool small_rules = false;
  bool requires_breadth = false;
};

// The files are written first and removed last, so that a crash or a hang leaves them too.
bool passes(const Grammar& grammar, const Settings& settings, uint64_t seed, Totals& totals) {
  constexpr unsigned kSecondsOfAHang = 300;
  const fs::path folder = fs::path(settings.keep) / fmt::format("seed-{}", seed);
  alarm(kSecondsOfAHang);
  try {
    fs::create_directories(folder);
    const testing::Files files = (settings.small_rules ? generate_small_rules : generate_game)(grammar, seed);
    for (const auto& [name, text] : files) std::ofstream(folder / name, std::ios::binary) << text;
    require_agreement(folder, seed, settings.native_every > 0 && seed % settings.native_every == 0, totals);
    for (const auto& [name, text] : files) fs::remove(folder / name);
    std::error_code holds_more;
    fs::remove(folder, holds_more);
    return true;
  } catch (const std::exception& failure) {
    fmt::print("Seed {} fails, and is kept in {}: {}\n", seed, folder.string(), failure.what());
    std::fflush(stdout);
    return false;
  }
}

int64_t sum_of(const std::map<std::string, int64_t>& counts) {
  int64_t sum = 0;
  for (const auto& [name, count] : counts) sum += count;
  return sum;
}

std::string listed(const std::map<std::string, int64_t>& counts) {
  Names parts;
  for (const auto& [name, count] : counts) parts.push_back(fmt::format("{} {}", name, grouped(count)));
  return join(parts, ", ");
}

void print_totals(const Totals& totals) {
  fmt::print("{} agree, in {}, of which {} log at least {} lines.\n", counted(totals.games, "game"),
             counted(totals.runs, "run"), grouped(totals.long_runs), kLongRun);
  fmt::print("{}, {}, {}.\n", counted(totals.log_lines, "log line"), counted(totals.decisions, "decision"),
             counted(totals.pauses, "pause"));
  fmt::print("{}: {}.\n", counted(sum_of(totals.faults), "fault"), listed(totals.faults));
  fmt::print("Programs run: {}.\n", listed(totals.compared));
}

// What would make agreement mean little.
Names shortcomings(const Totals& totals) {
  Names found;
  const int64_t faults = sum_of(totals.faults);
  if (totals.long_runs * 2 <= totals.runs) found.emplace_back("most runs are short");
  if (faults * 10 < totals.runs) found.emplace_back("under a tenth of the runs fault");
  if (faults * 2 > totals.runs) found.emplace_back("most runs fault");
  if (totals.decisions == 0 || totals.pauses == 0) found.emplace_back("no run decides, or none pauses");
  if (!totals.compared.contains("native")) found.emplace_back("no game ran as native code");
  for (const char* code : {"overflow", "out-of-range", "division-by-zero", "limit", "none", "depth", "steps"}) {
    if (!totals.faults.contains(code)) found.push_back(fmt::format("no run has the fault `{}`", code));
  }
  return found;
}

bool run_all(const Settings& settings) {
  const testing::TemporaryFolder cache;
  setenv("SPAR_CACHE_DIR", cache.path().c_str(), 1);
  Totals totals;
  if (!settings.folder.empty()) {
    require_agreement(settings.folder, settings.seed, settings.native_every > 0, totals);
    print_totals(totals);
    return true;
  }
  const Grammar grammar =
      read_grammar(testing::kRoot / "tests/random_games" / (settings.small_rules ? "small_rules.txt" : "forms.txt"));
  fmt::print("{} from seed {}. One that crashes or hangs stays in {}.\n", counted(settings.games, "game"),
             settings.seed, settings.keep);
  std::fflush(stdout);
  int failures = 0;
  for (uint64_t game = 0; game < settings.games; ++game)
    failures += passes(grammar, settings, settings.seed + game, totals) ? 0 : 1;
  print_totals(totals);
  if (failures > 0) fmt::print("Failed: {}.\n", counted(failures, "game"));
  const Names lacking = settings.requires_breadth ? shortcomings(totals) : Names();
  if (!lacking.empty()) fmt::print("Too narrow: {}.\n", join(lacking, "; "));
  return failures == 0 && lacking.empty();
}

}  // namespace
}  // namespace spar::random_games

int main(int argc, char** argv) try {
  spar::random_games::Settings settings;
  CLI::App app("Checks that the VM, native code and Lua agree on random games.");
  app.option_defaults()->always_capture_default();
  app.add_option("--seed", settings.seed, "Of the first game. Each further game takes the next");
  app.add_option("--games", settings.games, "How many")->check(CLI::PositiveNumber);
  app.add_option("--native-every", settings.native_every, "Compile C for the seeds that this divides, or 0 for none");
  app.add_option("--keep", settings.keep, "The folder for games that fail");
  app.add_option("--folder", settings.folder, "Generate nothing, and run this kept game as --seed would");
  app.add_flag("--small-rules", settings.small_rules, "Games of many small rules, aimed at the optimiser");
  app.add_flag("--require-breadth", settings.requires_breadth, "Fail if the totals show that little was tested");
  CLI11_PARSE(app, argc, argv);
  return spar::random_games::run_all(settings) ? 0 : 1;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
