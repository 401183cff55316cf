// What the parts of the benchmark share: timing whole commands, and judging figures against their targets.
#pragma once

#include "base/files.h"
#include "report/columns.h"

namespace spar::bench {

inline constexpr int kRounds = 7;
inline constexpr int64_t kRuns = 1'000'000;

struct Cost {
  double seconds = 0;
  double megabytes = 0;
};

// `command` is a program, of this build's or by its full path, and its arguments. Its output goes to the file.
Cost measure(const std::string& command, const std::filesystem::path& output = "/dev/null");
double median(std::vector<double> values);
// The commands take turns, so that a slow spell of the machine's falls on all of them.
std::vector<double> medians(const Names& commands);
std::string sim(const std::string& game, const std::string& backend, int64_t runs, int threads = 1);

// A game with 10,000 cards. Gives its folder.
std::string write_many_cards(const std::filesystem::path& folder);

// While it lasts, native code is cached in a folder of its own.
class Bench {
 public:
  Bench();

  const std::filesystem::path& folder() const { return workspace_.path(); }
  void clear_cache() const { std::filesystem::remove_all(folder() / "cache"); }

  // Each gives the figure as a table shows it.
  std::string judged(double value, bool met);
  std::string at_most(double value, double target) { return judged(value, value <= target); }
  std::string at_least(double value, double target) { return judged(value, value >= target); }
  bool all_met() const { return all_met_; }

 private:
  ScratchFolder workspace_{std::filesystem::temp_directory_path()};
  bool all_met_ = true;
};

// The parts.
report::Columns against_twins(Bench& bench);
report::Columns showdown(Bench& bench);
report::Columns unused_cards(Bench& bench);
report::Columns unheld_traits(Bench& bench);
report::Columns the_rest(Bench& bench);
report::Columns large_games(Bench& bench);
report::Columns refusals(Bench& bench);
report::Columns solving(Bench& bench);
report::Columns search_cost(Bench& bench);
report::Columns search_strength(Bench& bench);
report::Columns balance_lab(Bench& bench);
report::Columns lua_decisions(Bench& bench);
report::Columns webassembly(Bench& bench);
report::Columns workbench(Bench& bench);

}  // namespace spar::bench
