#include "report/recorder.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>

#include "base/files.h"
#include "report/json.h"
#include "report/parameters.h"
#include "report/replay_file.h"

namespace spar::report {
namespace {

namespace fs = std::filesystem;

std::string field(const std::string& key, const std::string& value) { return json_string(key) + ": " + value; }

std::string list_of(Names texts) {
  for (std::string& text : texts) text = json_string(text);
  return "[" + join(texts, ", ") + "]";
}

std::string one_to_a_line(char open, const Names& lines, char close) {
  return open + (lines.empty() ? "" : "\n    " + join(lines, ",\n    ") + "\n  ") + close;
}

}  // namespace

Recorder::Recorder(const std::string& path, const check::Game& rules) : name_(path) {
  std::error_code error;
  path_ = fs::weakly_canonical(path, error);
  if (error) path_ = path;
  for (const auto& [name, value] : parameters_json(rules)) parameter_lines_.push_back(field(name, value));
}

bool Recorder::fail(const std::string& reason) {
  problem_ = fmt::format("the game cannot be recorded in {}: {}", name_, reason);
  return false;
}

std::optional<std::string> Recorder::make_room(const std::string& resumed) {
  std::error_code error;
  if (!fs::exists(path_, error)) return "";
  if (!fs::is_regular_file(path_, error)) {
    fail(fs::is_directory(path_, error) ? "it is a folder" : "it is not an ordinary file");
  } else if (access(path_.c_str(), R_OK | W_OK) != 0) {
    fail(last_error().message());
  } else if (fs::is_empty(path_, error) || fs::equivalent(path_, resumed, error)) {
    return "";
  } else if (!is_replay(path_)) {
    fail("it holds something that is not a replay");
  } else {
    std::string copy;
    for (int number = 1; copy.empty() || fs::exists(fs::symlink_status(copy, error)); ++number)
      copy = fmt::format("{}.{}", name_, number);
    if (fs::copy_file(path_, copy, error)) return copy;
    fail(fmt::format("the replay in it cannot be kept as {} ({})", copy, error.message()));
  }
  return std::nullopt;
}

bool Recorder::save(const game::Recording& recording) {
  problem_.clear();
  const std::error_code error = replace_files({{path_, text_of(recording)}});
  return !error || fail(error.message());
}

std::string Recorder::text_of(const game::Recording& recording) {
  if (choice_lines_.size() > recording.choices.size()) choice_lines_.resize(recording.choices.size());
  for (const game::Recording::Choice& choice : std::span(recording.choices).subspan(choice_lines_.size())) {
    choice_lines_.push_back(
        fmt::format(R"({{"player": {}, "label": {}}})", json_string(choice.player), json_string(choice.label)));
  }
  Names seats;
  for (const auto& [player, taken_by] : recording.seats) seats.push_back(field(player, json_string(taken_by)));

  Names fields;
  const auto add = [&](const std::string& key, const std::string& value) { fields.push_back(field(key, value)); };
  const auto add_unless = [&](const std::string& key, int value, int unwritten) {
    if (value != unwritten) add(key, std::to_string(value));
  };
  add("format", json_string(kReplayFormat));
  add("version", std::to_string(kReplayVersion));
  add("game", json_string(recording.game));
  add("scenario", json_string(recording.scenario));
  add("seed", std::to_string(recording.seed));
  add("run", std::to_string(recording.run));
  add_unless("max_decisions", recording.allowance.decisions, kUnwrittenLimits.decisions);
  add_unless("max_pauses", recording.allowance.pauses, kUnwrittenLimits.pauses);
  add("parameters", one_to_a_line('{', parameter_lines_, '}'));
  add("settings", list_of(recording.settings));
  add("overlays", list_of(recording.overlays));
  add("seats", "{" + join(seats, ", ") + "}");
  add("choices", one_to_a_line('[', choice_lines_, ']'));
  if (recording.outcome.empty()) {
    add_unless("pauses", recording.pauses, 0);
  } else {
    add("outcome", json_string(recording.outcome));
  }
  return "{\n  " + join(fields, ",\n  ") + "\n}\n";
}

}  // namespace spar::report
