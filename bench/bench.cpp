#include "bench.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <sstream>

namespace spar::bench {

Cost measure(const std::string& command, const std::filesystem::path& output) {
  Names words;
  std::istringstream stream(command);
  for (std::string word; stream >> word;) words.push_back(word);
  words[0] = std::filesystem::path(SPAR_PROGRAMS) / words[0];
  // Linux counts a parent's peak memory in its child's, so the command needs a parent that is small.
  const ScratchFolder scratch(std::filesystem::temp_directory_path());
  const std::string peak = scratch.path() / "peak";
  words.insert(words.begin(), {"time", "--format=%M", "--output=" + peak});
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = -1;
  const bool started = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ) == 0;
  if (started) waitpid(child, &status, 0);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  posix_spawn_file_actions_destroy(&files);
  if (!started) throw std::runtime_error("the benchmark needs GNU `time`, which `make bench` installs");
  if (status != 0) throw std::runtime_error("this failed: " + command);
  return {took.count(), std::stod(read_file(peak)) / 1024};
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

std::vector<double> medians(const Names& commands) {
  std::vector<std::vector<double>> times(commands.size());
  for (int round = 0; round < kRounds; ++round) {
    for (size_t i = 0; i < commands.size(); ++i) times[i].push_back(measure(commands[i]).seconds);
  }
  std::vector<double> result(times.size());
  std::ranges::transform(times, result.begin(), median);
  return result;
}

std::string sim(const std::string& game, const std::string& backend, int64_t runs, int threads) {
  return fmt::format("spar sim {} --json --backend {} --runs {} --threads {}", game, backend, runs, threads);
}

Bench::Bench() { setenv("SPAR_CACHE_DIR", (folder() / "cache").c_str(), 1); }

std::string Bench::judged(double value, bool met) {
  all_met_ = all_met_ && met;
  return fmt::format("{}{:.2f}", met ? "" : "MISSED ", value);
}

}  // namespace spar::bench
