// Reads the command line.
#include <csignal>

#include "cli/complete.h"
#include "cli/lab_flags.h"
#include "ship/targets.h"

namespace spar::cli {
namespace {

void add_play_options(CLI::App& command, Options& options) {
  add_repeatable(command, "--policy", options.policies, "[PLAYER=]NAME",
                 "One of the game's policies, random, mcts, optimal, or person (the first player is one)");
  command.add_flag("--plain", options.plain, "Numbered options, a line at a time");
  add_file(command, "--record", options.record, "Write a replay as the game goes on");
  add_file(command, "--resume", options.replay, "Go on from a replay, and go on recording in it");
}

CLI::App& add_odds_command(CLI::App& app, Options& options) {
  CLI::App& command = add_command(app, "odds", "Give the exact distribution of an expression that rolls dice", options);
  command.add_option("EXPRESSION", options.request.expression, "Statements may come first, with `;` after each")
      ->required()
      ->type_name("");
  command.add_flag("--json", options.json, "Report as JSON");
  add_repeatable(command, "--policy", options.policies, "[PLAYER=]NAME",
                 "One of the game's policies, for any `choose`");
  add_budget_options(command, options);
  add_running_options(command, options);
  hide_refused(command, {"--seed", "--max-decisions", "--max-pauses"});
  return command;
}

CLI::App& add_export_command(CLI::App& app, Options& options) {
  CLI::App& command = add_command(app, "export", "Write the rules for a host in another language", options);
  command.add_option("--to", options.target, "The host's language, or web for a page that plays the game")
      ->required()
      ->type_name(join(names_of(ship::targets()), "|"));
  add_file(command, "--out", options.out, "The folder to write in");
  command.get_option("--out")->required()->type_name("DIR");
  add_count(command, "--max-decisions", options.max_decisions, 1, limits::kHostDecisions,
            "A longer game ends as unfinished (10,000)");
  add_count(command, "--max-pauses", options.max_pauses, 1, INT32_MAX - 1, "Likewise (100,000)");
  command.add_flag("--json", options.json, "Report as JSON");
  return command;
}

CLI::App& add_import_command(CLI::App& app, Options& options) {
  CLI::App& command = *app.add_subcommand("import", "Write the declarations of tables that you have");
  command.add_option("FILE", options.paths, "CSV, TSV, JSON or xlsx")->required()->type_name("");
  add_file(command, "--out", options.out, "A new rules file, in the game's folder (standard output)");
  command.add_option("--encoding", options.encoding, "Of files that are not Unicode, where it cannot be told")
      ->type_name("NAME");
  command.add_flag("--json", options.json, "Report as JSON");
  return command;
}

CLI::App& add_serve_command(CLI::App& app, Options& options) {
  CLI::App& command = *app.add_subcommand("serve", "Edit, balance and play a game in the browser");
  command.add_option("GAME", options.request.folder, "The game's folder")->required()->type_name("");
  command.add_option("--scenario", options.request.scenario, "In place of the game's default")->type_name("NAME");
  add_repeatable(command, "--set", options.request.settings, "PATH=VALUE",
                 "A setting to measure and play under, which is not saved; repeatable");
  add_policy(command, options);
  add_count(command, "--port", options.port, 0, UINT16_MAX, "On 127.0.0.1 (any that is free)");
  add_threads(command, options);
  command.add_flag("--json", options.json, "Give the address as JSON");
  return command;
}

// What to say of a word that CLI11 could not place.
std::string advice(const CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const CLI::App& level = chosen.empty() ? app : *chosen[0];
  Names known;
  for (const CLI::App* command : level.get_subcommands({})) known.push_back(command->get_name());
  const Names commands = known;
  for (const CLI::Option* option : level.get_options()) known.push_back(option->get_name());
  for (const std::string& word : level.remaining()) {
    if (std::string close = did_you_mean(word.substr(0, word.find('=')), known); !close.empty()) return close;
  }
  return chosen.empty() ? "the commands are " + quoted_list(commands, "and")
                        : fmt::format("see `spar {} --help`", level.get_name());
}

std::set<std::string> given_options(const CLI::App& app) {
  std::set<std::string> names;
  for (const CLI::App* command : app.get_subcommands()) {
    for (const CLI::Option* option : command->parse_order()) {
      for (const std::string& name : option->get_lnames()) names.insert("--" + name);
    }
  }
  return names;
}

int run(int argc, char** argv) {
  Options options{{.program = argv[0], .owns_process = true}, {argv + 1, argv + argc}};
  CLI::App app("Spar checks, tests, plays, simulates and tunes the rules of turn-based combat.", "spar");
  app.set_version_flag("--version", "spar " SPAR_VERSION);
  app.require_subcommand(0, 1);
  CLI::App& checking = add_command(app, "check", "Find the mistakes in a game's rules and tables", options);
  CLI::App& testing = add_command(app, "test", "Run the tests in a game's rules", options);
  CLI::App& playing = add_command(app, "play", "Play a game in the terminal", options);
  add_play_options(playing, options);
  CLI::App& simulating = add_command(app, "sim", "Play many runs, and report on the balance", options);
  const std::array experiments{
      std::pair(&add_compare_command(app, options), &compare), std::pair(&add_sweep_command(app, options), &sweep),
      std::pair(&add_impact_command(app, options), &impact), std::pair(&add_tune_command(app, options), &tune),
      std::pair(&add_merge_command(app, options), &merge)};
  CLI::App& replaying = add_command(app, "replay", "Show a recorded game, or the log of one run", options);
  add_file(replaying, "FILE", options.replay, "A replay, from `spar play --record`");
  replaying.add_flag("--log", options.log, "With a file: the log of the rules, in place of the story");
  CLI::App& explaining = add_command(app, "explain", "Show why a number is what it is", options);
  explaining.add_option("EXPRESSION", options.request.expression, "Statements may come first, with `;` after each")
      ->type_name("");
  add_count(explaining, "--event", options.event, 1, limits::kRuns,
            "In place of an expression: an event of a run. With neither, they are listed");
  add_file(explaining, "--replay", options.replay, "The run is this recorded game");
  const CLI::App& reckoning = add_odds_command(app, options);
  CLI::App& solving = add_command(app, "solve", "Find the exact chance to win, by best play or by a policy", options);
  add_file(solving, "--replay", options.replay, "From the end of this recorded game, in place of the start");
  add_repeatable(solving, "--policy", options.policies, "[PLAYER=]NAME",
                 "One of the game's policies, or random, in place of best play");
  const CLI::App& exporting = add_export_command(app, options);
  const CLI::App& importing = add_import_command(app, options);
  const CLI::App& serving = add_serve_command(app, options);
  CLI::App& creating = *app.add_subcommand("new", "Make a folder with a working game to start from");
  creating.add_option("NAME", options.request.folder, "The folder to make")->required()->type_name("");
  creating.add_option("--from", options.model, "The game to copy (blank)")->type_name(join(model_names(), "|"));
  for (CLI::App* command : {&checking, &testing, &simulating, &replaying, &explaining, &solving, &creating})
    command->add_flag("--json", options.json, "Report as JSON");
  for (CLI::App* command : {&simulating, &replaying, &explaining}) add_policy(*command, options);
  add_sim_options(simulating, options);
  for (CLI::App* command : {&playing, &replaying, &explaining, &solving})
    add_count(*command, "--run", options.run, 1, limits::kRuns, "Which run of the seed (1)");
  testing.add_option("--filter", options.filter, "Only the tests whose names hold this")->type_name("TEXT");
  testing.add_option("--junit", options.junit, "Also write the results as JUnit XML")
      ->check([](const std::string& path) { return output_problem(path, ".xml"); })
      ->type_name("FILE");
  add_threads(testing, options);
  add_html(solving, options);
  for (CLI::App* command : {&testing, &playing, &simulating, &replaying, &explaining, &solving}) {
    add_budget_options(*command, options);
    add_running_options(*command, options);
  }
  hide_refused(solving, {"--max-decisions", "--max-pauses"});
  if (argc > 1 && argv[1] == kCompleteCommand) return complete(app, options.arguments);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ExtrasError&) {
    print(stderr, render({.message = fmt::format("`{}` is not expected here", app.remaining(true).front()),
                          .help = advice(app)},
                         {}, style_for(stderr)));
    return kWrongUsage;
  } catch (const CLI::ParseError& error) {
    print(stderr, render({.message = error.what(), .help = advice(app)}, {}, style_for(stderr)));
    return kWrongUsage;
  }
  options.given = given_options(app);
  if (checking) return check(options);
  if (testing) return test(options);
  if (playing) return play(options);
  if (simulating) return sim(options);
  if (replaying) return replay(options);
  if (explaining) return explain(options);
  if (reckoning) return odds(options);
  if (solving) return solve_game(options);
  if (exporting) return export_game(options);
  if (importing) return import_tables(options);
  if (serving) return serve_game(options);
  if (creating) return create(options);
  for (const auto& [command, perform] : experiments) {
    if (*command) return perform(options);
  }
  print(stderr, app.help());
  return kWrongUsage;
}

}  // namespace
}  // namespace spar::cli

int main(int argc, char** argv) {
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // A write past `ulimit -f` then fails, as on a full disk.
  try {
    const int status = spar::cli::run(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    std::perror("error: the results could not be written");
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "error: %s\n", error.what()));
  }
  return spar::cli::kGameFailed;
}
