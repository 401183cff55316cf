// The flags that several commands take. CLI11 is slow to compile, so only main.cpp includes this.
#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/sizes.h"
#include "base/unicode.h"
#include "cli/output.h"
#include "report/templates.h"

namespace spar::cli {

// Takes "1000000", "1,000,000", "1_000_000" and "1e6".
inline void add_count(CLI::App& command, const std::string& flag, int64_t& target, int64_t low, int64_t high,
                      const std::string& help) {
  const auto read = [&target, flag, low, high](const std::string& given) {
    std::string digits = given;
    std::erase_if(digits, [](char c) { return c == ',' || c == '_'; });
    const std::optional<Fraction> value = Fraction::parse(digits);
    const bool is_odd = value &&
                        given.find_first_of(given.find('e') == std::string::npos ? ",.%" : ",%") != std::string::npos &&
                        given != grouped(value->num);
    if (!value || !value->is_whole() || value->num < low || value->num > high || is_odd) {
      throw CLI::ValidationError(
          fmt::format("{} takes a whole number from {} to {}, not `{}`", flag, low, grouped(high), given));
    }
    target = value->num;
  };
  command.add_option_function<std::string>(flag, read, help)->type_name("N");
}

inline void add_repeatable(CLI::App& command, const std::string& flag, Names& target, const std::string& kind,
                           const std::string& help) {
  command
      .add_option_function<std::string>(
          flag, [&target](const std::string& value) { target.push_back(value); }, help)
      ->type_name(kind)
      ->trigger_on_parse();
}

inline CLI::App& add_bare_command(CLI::App& app, const std::string& name, const std::string& help, Options& options) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("GAME", options.request.folder, "The game's folder")->required()->type_name("");
  command.add_option("--scenario", options.request.scenario, "In place of the game's default")->type_name("NAME");
  command.add_option("--params", options.request.params, "Parameters, as one JSON object")->type_name("FILE");
  return command;
}

inline CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& help, Options& options) {
  CLI::App& command = add_bare_command(app, name, help, options);
  add_repeatable(command, "--set", options.request.settings, "PATH=VALUE",
                 "A parameter, or a cell as Table.row.column; repeatable");
  add_repeatable(command, "--overlay", options.request.overlays, "DIR",
                 "Files that stand in for the game's own; repeatable");
  return command;
}

// An empty name, as from a shell variable that is not set, must not pass for no file at all.
inline void add_file(CLI::App& command, const std::string& flag, std::string& target, const std::string& help) {
  command.add_option(flag, target, help)
      ->check([](const std::string& name) { return name.empty() ? "the file's name is empty" : ""; })
      ->type_name(flag.starts_with('-') ? "FILE" : "");
}

inline void add_running_options(CLI::App& command, Options& options) {
  add_count(command, "--seed", options.seed, 0, limits::kExact,
            command.get_name() == "play" ? "Decides every roll (a new one for each game)" : "Decides every roll (1)");
  command.add_option("--lang", options.language, "The language of the texts (the locale's)")->type_name("CODE");
  add_count(command, "--max-decisions", options.max_decisions, 1, INT32_MAX - 1,
            "A longer run ends as unfinished (10,000)");
  add_count(command, "--max-pauses", options.max_pauses, 1, INT32_MAX - 1, "Likewise (100,000)");
  const auto read_backend = [&options](const std::string& name) {
    const Names names(game::kBackendNames.begin(), game::kBackendNames.end());
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
      throw CLI::ValidationError(fmt::format("--backend takes {}, not `{}`", quoted_list(names), name));
    options.backend = static_cast<game::BackendChoice>(found - names.begin());
  };
  command.add_option_function<std::string>("--backend", read_backend, "native waits for the C compiler")
      ->type_name("auto|vm|native");
}

// The command takes these only to say why they do not apply.
inline void hide_refused(CLI::App& command, const Names& flags) {
  for (const std::string& flag : flags) command.get_option(flag)->group("");
}

inline void add_policy(CLI::App& command, Options& options) {
  add_repeatable(command, "--policy", options.policies, "[PLAYER=]NAME",
                 std::string("One of the game's policies, random, mcts[:ITERATIONS[:POLICY]] or optimal") +
                     (command.get_name() == "sim" ? "; A,B,C shows several side by side" : ""));
}

inline void add_threads(CLI::App& command, Options& options) {
  add_count(command, "--threads", options.threads, 1, limits::kThreads, "All cores, unless given");
}

inline void add_precision(CLI::App& command, Options& options, const std::string& help) {
  const auto read = [&options](const std::string& given) {
    const std::optional<Fraction> value = Fraction::parse(given);
    options.precision = value ? value->to_double() : 0;
    if (!given.ends_with('%') || options.precision <= 0 || options.precision >= 1) {
      throw CLI::ValidationError(fmt::format("--precision takes a percentage such as 0.1%, not `{}`", given));
    }
  };
  command.add_option_function<std::string>("--precision", read, help)->type_name("P%");
}

inline void add_html(CLI::App& command, Options& options) {
  const auto check = [](const std::string& path) {
    return report::has_pages() ? output_problem(path, ".html") : std::string(report::kNoPages);
  };
  command.add_option("--html", options.html, "Also write the report as a page with charts")
      ->check(check)
      ->type_name("FILE");
}

inline void add_budget_options(CLI::App& command, Options& options) {
  const auto read_memory = [&options](const std::string& given) {
    const double bytes = bytes_in(given).value_or(0);
    if (bytes < limits::kLeastSolverBytes || bytes > limits::kSolverBytes)
      throw CLI::ValidationError(fmt::format("--max-memory takes from 32M to 1T, as in 512M or 4G, not `{}`", given));
    options.max_memory = static_cast<int64_t>(bytes);
  };
  const auto read_seconds = [&options](const std::string& given) {
    options.max_seconds = Fraction::parse(given).value_or(Fraction{}).to_double();
    if (options.max_seconds <= 0 || given.ends_with('%'))
      throw CLI::ValidationError(fmt::format("--max-seconds takes a number above 0, not `{}`", given));
  };
  command.add_option_function<std::string>("--max-memory", read_memory, "The most that solving may take (1G)")
      ->type_name("SIZE");
  command.add_option_function<std::string>("--max-seconds", read_seconds, "The longest that solving may take (60)")
      ->type_name("N");
}

}  // namespace spar::cli
