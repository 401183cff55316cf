#include "game/recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/unicode.h"
#include "check/check.h"

namespace spar::game {
namespace {

using runtime::Status;

// A file may hold anything, at any length.
std::string quoted(const std::string& text) {
  constexpr size_t kLongest = 120;
  return "`" + printable(excerpt_of(text, kLongest)) + "`";
}

Diagnostic misfit(Span span, const std::string& where, const std::string& why, std::string help = {}) {
  return {std::string(kReplayError), span, fmt::format("the replay no longer fits {}: {}", where, why),
          std::move(help)};
}

// Why the run cannot take the recording's choice number `index`.
Diagnostic refusal(const Recording& recording, size_t index, const ir::Schema& schema, const runtime::Run& run) {
  const Recording::Choice& choice = recording.choices[index];
  const std::string where = fmt::format("at choice {} of {}", index + 1, recording.choices.size());
  if (run.status() == Status::Faulted) return misfit(choice.span, where, "the rules fault before it");
  if (run.status() == Status::Over)
    return misfit(choice.span, where, "the game has already ended in " + quoted(schema.outcomes[run.outcome()].name));
  if (const std::string& chooser = schema.players[run.player()]; chooser != choice.player) {
    return misfit(choice.span, where,
                  fmt::format("it is the turn of {}, and not of {}", quoted(chooser), quoted(choice.player)));
  }
  const Names labels = run.labels();
  const std::string close = did_you_mean(choice.label, labels);
  return misfit(choice.span, where, quoted(choice.label) + " is not offered",
                (close.empty() ? "the rules offer " : close + " The rules offer ") + quoted_list(labels, "and"));
}

std::optional<Diagnostic> compare_ending(const Recording& recording, const ir::Schema& schema,
                                         const runtime::Run& run) {
  if (recording.outcome.empty()) return std::nullopt;
  std::string now = run.status() == Status::Faulted ? "the rules now fault" : "the game now goes on";
  if (run.status() == Status::Over) {
    const std::string& outcome = schema.outcomes[run.outcome()].name;
    if (outcome == recording.outcome) return std::nullopt;
    now = "it now ends in " + quoted(outcome);
  }
  const size_t last = recording.choices.size();
  return misfit(recording.outcome_span, last == 0 ? "at its end" : fmt::format("after choice {}, its last", last),
                fmt::format("it ended in {}, and {}", quoted(recording.outcome), now));
}

int find_option(const Recording::Choice& choice, const ir::Schema& schema, const runtime::Run& run) {
  if (run.status() != Status::Choosing || schema.players[run.player()] != choice.player) return -1;
  for (int option = 0; option < run.option_count(); ++option) {
    if (run.label(option) == choice.label) return option;
  }
  return -1;
}

}  // namespace

std::string folder_name(const std::string& folder) {
  std::error_code error;
  const std::filesystem::path path = std::filesystem::absolute(folder, error).lexically_normal();
  return (path.has_filename() ? path : path.parent_path()).filename();
}

Names cell_settings(const check::Game& rules, const Names& settings) {
  Names kept;
  for (const std::string& setting : settings) {
    const int table = find_named(rules.tables, check::root_of_path(setting));
    if (table < 0 || rules.tables[table].rows == check::Shape::Rows::Traits) continue;
    std::erase(kept, setting);
    kept.push_back(setting);
  }
  return kept;
}

std::optional<Diagnostic> follow(const Recording& recording, const ir::Schema& schema, const runtime::Run& run,
                                 Callback<void(int option)> choose, Callback<void()> tick) {
  int pauses = 0;
  for (size_t index = 0; index < recording.choices.size(); ++index) {
    for (; run.status() == Status::Paused; ++pauses) tick();
    const int option = find_option(recording.choices[index], schema, run);
    if (option < 0) return refusal(recording, index, schema, run);
    choose(option);
  }
  for (; run.status() == Status::Paused && (pauses < recording.pauses || !recording.outcome.empty()); ++pauses) tick();
  return compare_ending(recording, schema, run);
}

std::optional<Diagnostic> follow(const Recording& recording, const ir::Schema& schema, runtime::Run& run) {
  return follow(recording, schema, run, [&](int option) { run.apply(option); }, [&] { run.resume(); });
}

}  // namespace spar::game
