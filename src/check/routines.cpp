// Declares what runs: rules, events, numbers, traits, scenarios, policies and tests, with their players and outcomes.
#include <algorithm>
#include <array>

#include "base/widgets.h"
#include "check/checker.h"

namespace spar::check {
namespace {

Term name_term(std::string_view text) { return {.form = Form::Name, .text = std::string(text)}; }

TypeRef add_enum(Checker& checker, const std::string& name, const std::vector<Term>& members) {
  const int index = static_cast<int>(checker.game.enums.size());
  Shape& shape = checker.game.enums.emplace_back(Shape{.name = name});
  for (const Term& member : members) add_member(checker, shape, member);
  shape.type = checker.types.declared(Kind::Enum, name, index, std::ssize(members));
  checker.symbols.emplace(name, Symbol{Symbol::Is::Enum, index});  // Unless the game has its own.
  return shape.type;
}

// One worth stands for the first player's, and leaves the rest of 1 to each of the others.
std::vector<Fraction> worths_for(std::vector<Fraction> stated, size_t players) {
  const Fraction rest = subtract({1}, stated.front()).value_or(Fraction{});
  stated.resize(players, rest);
  return stated;
}

std::vector<Fraction> check_worths(Checker& checker, const syntax::Outcome& outcome, size_t players) {
  std::vector<Fraction> stated;
  for (const Term& term : outcome.worths) {
    const Fraction worth = check_constant(checker, term, checker.types.fraction).number;
    if (worth.num < 0 || worth.num > worth.den) {
      checker.fail("out-of-range", term.span, "an outcome is worth from 0 to 1", "1 is a win and 0 a loss");
    }
    stated.push_back(worth);
  }
  if (stated.size() != 1 && stated.size() != players) {
    checker.fail(
        "wrong-arguments", outcome.name.span,
        fmt::format("this outcome has {} worths for {}", stated.size(), counted(static_cast<int>(players), "player")));
  }
  return worths_for(std::move(stated), players);
}

// declare_names() has kept the first functions for the rules, and the next for the numbers.
void declare_rules_and_numbers(Checker& checker) {
  int index = 0;
  for (const syntax::Routine& rule : checker.rules.rules) {
    checker.game.functions[index] = signature(checker, rule, Purpose::Rule);
    checker.drafts[index++].body = &rule.body;
    count_terms(checker, rule.body);
  }
  for (const syntax::Routine& number : checker.rules.numbers) {
    Function& function = checker.game.functions[index++] = signature(checker, number, Purpose::Number);
    function.result = function.locals.empty() ? checker.types.nothing : function.locals[0].type;
    if (function.result->is_number() || function.result->is(Kind::Error)) continue;
    function.result = checker.types.error;
    checker.fail("wrong-type", function.span, "a number's first parameter is the value that traits modify",
                 fmt::format("write `number {}(value: int, ...)`", function.name));
  }
}

void read_capacities(Checker& checker) {
  Game& game = checker.game;
  game.held_traits = limits::kDefaultHeldTraits;
  game.queue_capacity = limits::kDefaultQueue;
  game.listener_capacity = limits::kDefaultListeners;
  for (const Shape& entity : game.entities)
    game.listener_capacity =
        std::max(game.listener_capacity, limits::kListenersForEach * static_cast<int>(entity.type->high));
  const Names names{"traits", "queue", "listeners"};
  const std::array capacities{&game.held_traits, &game.queue_capacity, &game.listener_capacity};
  std::map<std::string, Span> seen;
  for (const syntax::Field& given : checker.rules.capacities) {
    const Term& name = given.name;
    const auto [first, fresh] = seen.emplace(name.text, name.span);
    if (!fresh) checker.report_duplicate("capacities", name, first->second);
    const auto found = std::ranges::find(names, name.text);
    if (found == names.end()) {
      checker.fail("unknown-name", name.span, fmt::format("no capacity is called `{}`", name.text),
                   suggest_among(name.text, names));
    } else {
      const int most = name.text == "listeners" ? limits::kListeners : limits::kCapacity;
      *capacities[found - names.begin()] =
          static_cast<int>(constant_int(checker, given.value, 1, most, "a capacity").value_or(1));
    }
  }
}

// Reports repeated names, and gives the one marked `default`, or -1.
int check_set(Checker& checker, const std::vector<syntax::Routine>& routines, std::string_view what) {
  std::map<std::string, Span> seen;
  int marked = -1;
  for (int index = 0; const syntax::Routine& routine : routines) {
    const auto [first, fresh] = seen.emplace(routine.name.text, routine.name.span);
    if (!fresh) checker.report_duplicate(what, routine.name, first->second);
    const bool is_marked = routine.is_default && routine.scenarios.empty();
    if (is_marked && marked >= 0) {
      checker.diagnostics.error("duplicate", routine.name.span, fmt::format("two {} are marked `default`", what))
          .notes.push_back({routines[marked].name.span, "the first is here"});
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
    return checker.add_function({kind, routine.name.text, routine.name.span, {}, 0, result}, {&body, setting});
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
  checker.diagnostics
      .error("duplicate", name.span, fmt::format("two policies are marked `default` for `{}`", name.text))
      .notes.push_back({game.policies[earlier].span, "the first is here"});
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

Function signature(Checker& checker, const syntax::Routine& routine, Purpose purpose) {
  Function function{purpose, routine.name.text, routine.name.span, parameters_of(checker, routine.parameters)};
  function.parameters = static_cast<int>(function.locals.size());
  if (routine.result.present()) {
    function.result = resolve_type(checker, routine.result, Home::Local);
  } else if (!routine.is_formula) {
    function.result = checker.types.nothing;
  }
  return function;
}

bool is_for(const Policy& policy, int scenario) {
  return policy.scenarios.empty() || std::ranges::count(policy.scenarios, scenario) > 0;
}

int find_scenario(Checker& checker, const Term& name) {
  const int index = find_named(checker.game.scenarios, name.text);
  if (index < 0)
    checker.fail("unknown-name", name.span, fmt::format("no scenario is called `{}`", name.text),
                 suggest_among(name.text, names_of(checker.game.scenarios)));
  return index;
}

int find_policy(const Game& game, std::string_view name) {
  const int own = find_named(game.policies, name);
  return own < 0 && name == "random" ? kRandomPolicy : own;
}

Names policy_names(const Game& game) {
  Names names = names_of(game.policies);
  if (find_policy(game, "random") == kRandomPolicy) names.emplace_back("random");
  return names;
}

void declare_outcomes(Checker& checker) {
  Game& game = checker.game;
  const std::vector<Term> players =
      checker.rules.players.empty() ? std::vector{name_term("player")} : checker.rules.players;
  game.player = add_enum(checker, "Player", players);

  std::vector<Term> outcomes;
  for (const syntax::Outcome& outcome : checker.rules.outcomes) {
    if (outcome.name.text == kUnfinished) {
      checker.fail("duplicate", outcome.name.span, "every game has the outcome `unfinished` already");
      continue;
    }
    outcomes.push_back(outcome.name);
    game.worths.push_back(check_worths(checker, outcome, players.size()));
  }
  if (outcomes.empty()) {
    outcomes = {name_term("win"), name_term("loss")};
    game.worths = {worths_for({{1}}, players.size()), worths_for({{0}}, players.size())};
  }
  outcomes.push_back(name_term(kUnfinished));
  game.worths.emplace_back(players.size());
  game.outcome = add_enum(checker, "Outcome", outcomes);
  std::vector<Term> tones(kToneNames.size());
  std::ranges::transform(kToneNames, tones.begin(), name_term);
  game.tone = add_enum(checker, "Tone", tones);
}

void declare_routines(Checker& checker) {
  declare_rules_and_numbers(checker);
  read_capacities(checker);
  define_traits(checker);
  declare_events(checker);
  for (int trait = 0; trait < std::ssize(checker.game.traits); ++trait) declare_handlers(checker, trait);
  for (const Term& stream : checker.rules.streams) {
    const auto first = std::ranges::find(checker.rules.streams, stream.text, &Term::text);
    if (&*first != &stream) checker.report_duplicate("streams", stream, first->span);
    checker.game.streams.push_back(stream.text);
  }
  declare_scenarios(checker);
  declare_policies(checker);
  declare_evaluations(checker);
  declare_tests(checker);
}

int default_scenario(const syntax::Rules& rules) {
  const auto marked = std::ranges::find_if(rules.scenarios, &syntax::Routine::is_default);
  if (marked != rules.scenarios.end()) return static_cast<int>(marked - rules.scenarios.begin());
  return rules.scenarios.empty() ? -1 : 0;
}

}  // namespace spar::check
