// Declares scenarios, policies and tests.
#include <algorithm>
#include <array>
#include <utility>

#include "check/checker.h"

namespace spar::check {
namespace {

// Reports repeated names, and gives the one marked `default`, or -1.
int check_set(Checker& checker, const std::vector<syntax::Routine>& routines, std::string_view what) {
  DistinctNames distinct{checker, what};
  int marked = -1;
  for (int index = 0; const syntax::Routine& routine : routines) {
    distinct.add(routine.name);
    const bool is_marked = routine.is_default && routine.scenarios.empty();
    if (is_marked && marked >= 0) {
      checker.report_twice(routines[marked].name.span, routine.name.span,
                           fmt::format("two {} are marked `default`", what));
    }
    if (is_marked) marked = index;
    ++index;
  }
  return marked;
}

TypeRef result_of_entry(Checker& checker, const syntax::Routine& routine) {
  if (!routine.result.present()) return checker.types.nothing;
  const TypeRef type = resolve_type(checker, routine.result, Home::Stored);
  if (has_part(type, [](TypeRef part) { return part->is(Kind::Entity); })) {
    return checker
        .fail("wrong-type", routine.result.span, "a scenario's result cannot hold an entity",
              "entities exist only while a game runs")
        .type;
  }
  if (!routine.ending.present()) {
    checker.fail("missing-return", routine.result.span, "nothing gives this result",
                 "add `finally { return ... }` after the scenario");
  }
  return type;
}

Entry declare_entry(Checker& checker, const syntax::Routine& routine, Purpose purpose, Setting setting) {
  const auto add = [&](Purpose kind, const Term& body, TypeRef result) {
    return checker.add_function({kind, routine.name.text, routine.name.span, {}, result}, {&body, setting});
  };
  Entry entry{routine.name.text, routine.name.span, add(purpose, routine.body, checker.types.nothing)};
  const TypeRef result = result_of_entry(checker, routine);
  if (routine.ending.present()) entry.ending = add(Purpose::Ending, routine.ending, result);
  return entry;
}

void forbid(Checker& checker, Entry& scenario, const Term& name) {
  const Names names{"undo", "resume", "foresight", "hints"};
  const std::array flags{&scenario.may_undo, &scenario.may_resume, &scenario.may_foresee, &scenario.may_hint};
  const auto found = std::ranges::find(names, name.text);
  if (found != names.end()) {
    *flags[found - names.begin()] = false;
  } else {
    checker.fail("unknown-name", name.span, "a scenario can forbid " + quoted_list(names, "and"),
                 did_you_mean(name.text, names));
  }
}

void declare_scenarios(Checker& checker) {
  Game& game = checker.game;
  check_set(checker, checker.rules.scenarios, "scenarios");
  game.scenario = default_scenario(checker.rules);
  for (const syntax::Routine& scenario : checker.rules.scenarios) {
    const Setting setting{.scenario = static_cast<int>(game.scenarios.size())};
    game.scenarios.push_back(declare_entry(checker, scenario, Purpose::Scenario, setting));
    for (const Term& name : scenario.forbidden) forbid(checker, game.scenarios.back(), name);
  }
}

void add_scenario_to(Checker& checker, Policy& policy, const Term& name, bool is_default) {
  Game& game = checker.game;
  const int index = find_scenario(checker, name);
  if (index < 0) return;
  policy.scenarios.push_back(index);
  if (!is_default) return;
  const int earlier = std::exchange(game.scenarios[index].policy, static_cast<int>(game.policies.size()) - 1);
  if (earlier < 0) return;
  checker.report_twice(game.policies[earlier].span, name.span,
                       fmt::format("two policies are marked `default` for `{}`", name.text));
}

void declare_policies(Checker& checker) {
  Game& game = checker.game;
  const int marked = check_set(checker, checker.rules.policies, "policies");
  for (const syntax::Routine& written : checker.rules.policies) {
    if (written.name.text == "person")
      checker.fail("duplicate", written.name.span, "`person` stands for whoever plays", "give the policy another name");
    const int function = checker.add_function(signature(checker, written, Purpose::Policy));
    Policy& policy =
        game.policies.emplace_back(Policy{written.name.text, written.name.span, function, written.otherwise_random});
    for (const Term& name : written.scenarios) add_scenario_to(checker, policy, name, written.is_default);
  }
  for (Entry& scenario : game.scenarios) {
    if (scenario.policy < 0) scenario.policy = marked >= 0 ? marked : kRandomPolicy;
  }
}

void declare_tests(Checker& checker) {
  Game& game = checker.game;
  check_set(checker, checker.rules.tests, "tests");
  for (const syntax::Routine& test : checker.rules.tests) {
    Entry& entry = game.tests.emplace_back(
        declare_entry(checker, test, Purpose::Test, {.in_test = true, .under_policy = test.policy.present()}));
    if (!test.policy.present()) continue;
    entry.policy = find_policy(game, test.policy.text);
    if (entry.policy != -1) continue;
    checker.fail("unknown-name", test.policy.span, fmt::format("no policy is called `{}`", test.policy.text),
                 suggest_among(test.policy.text, policy_names(game)));
  }
}

}  // namespace

int find_scenario(Checker& checker, const Term& name) {
  const int index = find_named(checker.game.scenarios, name.text);
  if (index < 0)
    checker.fail("unknown-name", name.span, fmt::format("no scenario is called `{}`", name.text),
                 suggest_among(name.text, names_of(checker.game.scenarios)));
  return index;
}

int default_scenario(const syntax::Rules& rules) {
  const auto marked = std::ranges::find_if(rules.scenarios, &syntax::Routine::is_default);
  if (marked != rules.scenarios.end()) return static_cast<int>(marked - rules.scenarios.begin());
  return rules.scenarios.empty() ? -1 : 0;
}

void declare_entries(Checker& checker) {
  declare_scenarios(checker);
  declare_policies(checker);
  declare_evaluations(checker);
  declare_tests(checker);
}

}  // namespace spar::check
