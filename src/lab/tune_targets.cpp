// Reads a tuning's targets.
#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "lab/tune.h"

namespace spar::lab {
namespace {

constexpr auto kTargetForms =
    "write `win=70%`, `turns=7..9` or `win>=40%`, then any of `for SCENARIO`, `under POLICY` and `with PATH=VALUE`";

struct WrittenTarget {
  std::string figure;
  std::string relation;
  std::string value;
  Setup setup;
};

WrittenTarget split_target(const std::string& text, const Setup& usual) {
  const size_t key_end = text.find('[') < text.find_first_of("=<>") ? text.find(']') : 0;
  const size_t sign = text.find_first_of("=<>", key_end);
  if (sign == std::string::npos) refuse(fmt::format("the target `{}` has no value", text), kTargetForms);
  WrittenTarget target{.figure = std::string(trim(text.substr(0, sign))),
                       .relation = text.substr(sign, text[sign + 1] == '=' ? 2 : 1),
                       .setup = usual};
  Names words = split_outside_brackets(text.substr(sign + target.relation.size()), ' ');
  std::erase(words, "");
  const auto is_clause = [](const std::string& word) { return word == "for" || word == "under" || word == "with"; };
  auto word = std::ranges::find_if(words, is_clause);
  target.value = join(Names(words.begin(), word), " ");
  while (word != words.end()) {
    const auto next = std::find_if(word + 1, words.end(), is_clause);
    const std::string operand = join(Names(word + 1, next), " ");
    if (operand.empty()) refuse(fmt::format("the target `{}` stops after `{}`", text, *word), kTargetForms);
    if (*word == "for") target.setup.request.scenario = operand;
    if (*word == "under") target.setup.policies.push_back(operand);
    if (*word == "with") target.setup.request.settings.push_back(operand);
    word = next;
  }
  return target;
}

// No rate lies beyond 0 or 1, so a band needs no room there, and has only as much width as lies between.
void keep_to_rates(Target& target) {
  const double width = std::min(target.band.high, 1.0) - std::max(target.band.low, 0.0);
  if (width <= 0)
    refuse(fmt::format("no number of runs can prove the target `{}`", target.text), "leave it some room, such as 0.1%");
  target.tolerance = std::min(target.tolerance, width / 2);
  if (target.band.is_strict) return;
  if (target.band.low <= 0) target.band.low = -HUGE_VAL;
  if (target.band.high >= 1) target.band.high = HUGE_VAL;
}

void read_band(Target& target, const WrittenTarget& written, double tolerance) {
  const auto number = [&](const std::string& text) {
    const std::optional<Fraction> value = Fraction::parse(trim(text));
    if (!value) refuse(fmt::format("in the target `{}`, `{}` is no number", target.text, text), kTargetForms);
    if (target.figure.is_rate() && (value->num < 0 || value->num > value->den))
      refuse(fmt::format("in the target `{}`, a rate is from 0% to 100%", target.text), "write it with a `%`");
    return value->to_double();
  };
  const size_t dots = written.relation[0] == '=' ? written.value.find("..") : std::string::npos;
  const double first = number(written.value.substr(0, dots));
  const double second = dots == std::string::npos ? first : number(written.value.substr(dots + 2));
  const double size = std::max(std::abs(first), std::abs(second));
  target.tolerance = tolerance * (target.figure.is_rate() || size == 0 ? 1 : size);
  if (dots != std::string::npos) {
    if (first >= second) refuse(fmt::format("the target `{}` has no width", target.text), "its low end comes first");
    target.band = {first, second};
    target.tolerance = std::min(target.tolerance, (second - first) / 2);
  } else if (written.relation[0] == '=') {
    target.band = {first - target.tolerance, first + target.tolerance};
  } else {
    (written.relation[0] == '>' ? target.band.low : target.band.high) = first;
    target.band.is_strict = written.relation.size() == 1;
  }
  if (target.figure.is_rate()) keep_to_rates(target);
}

size_t setup_for(Tuning& tuning, const Setup& setup, const Conditions& conditions) {
  const auto is_same = [&](const TrialSetup& known) {
    const Setup& other = known.subject->setup();
    return other.policies == setup.policies && other.request.scenario == setup.request.scenario &&
           other.request.settings == setup.request.settings;
  };
  const size_t index = std::ranges::find_if(tuning.setups, is_same) - tuning.setups.begin();
  if (index == tuning.setups.size()) tuning.setups.push_back({std::make_unique<Subject>(setup, conditions)});
  return index;
}

}  // namespace

void add_targets(Tuning& tuning, const TuneRequest& request, const Conditions& conditions) {
  for (const std::string& text : request.targets) {
    const WrittenTarget written = split_target(text, request.setup);
    Target target{.text = text, .trial_setup = setup_for(tuning, written.setup, conditions)};
    TrialSetup& setup = tuning.setups[target.trial_setup];
    target.figure = setup.subject->figure(written.figure);
    read_band(target, written, request.tolerance);
    setup.targets.push_back(tuning.targets.size());
    tuning.targets.push_back(std::move(target));
  }
}

}  // namespace spar::lab
