// Declares what runs: rules, events, numbers, traits, scenarios, policies and tests, with their players and outcomes.
#include <algorithm>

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

// declare_names() has kept the first functions for the rules, and the next for the numbers.
void declare_rules_and_numbers(Checker& checker) {
  int index = 0;
  for (const syntax::Routine& rule : checker.rules.rules) {
    checker.game.functions[index] = signature(checker, rule, Purpose::Rule);
    checker.drafts[index++].body = &rule.body;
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

// The event or number that a handler listens to, or -1.
int find_target(Checker& checker, const syntax::Handler& handler) {
  Names known;
  for (const auto& [name, symbol] : handler.modifies ? checker.symbols : checker.events) {
    const bool is_number =
        symbol.is == Symbol::Is::Rule && checker.game.functions[symbol.index].purpose == Purpose::Number;
    if (handler.modifies && !is_number) continue;
    if (name == handler.target.text) return symbol.index;
    known.push_back(name);
  }
  checker.fail("unknown-name", handler.target.span,
               fmt::format("no {} is called `{}`", handler.modifies ? "number" : "event", handler.target.text),
               suggest_among(handler.target.text, known));
  return -1;
}

int find_role(Checker& checker, const Term& role, const Function& target, TypeRef owner) {
  const int index = find_named(target.locals, role.text);
  if (owner == nullptr) {
    checker.fail("misplaced", role.span, "`as` names the trait's owner, and this handler has none",
                 "put it in a trait that is `on` an entity");
  } else if (index < 0) {
    checker.fail("unknown-name", role.span, fmt::format("`{}` has no parameter `{}`", target.name, role.text),
                 suggest_among(role.text, names_of(target.locals)));
  } else if (const TypeRef type = target.locals[index].type->required();
             type != owner && !type->is(Kind::Error) && !owner->is(Kind::Error)) {
    checker.fail(
        "wrong-type", role.span,
        fmt::format("`{}` is {}, and this trait is on {}", role.text, with_article(type), with_article(owner)));
  }
  return index;
}

void declare_handler(Checker& checker, const syntax::Handler& handler, int trait) {
  const int found = find_target(checker, handler);
  if (found < 0) return;
  Function& target = checker.game.functions[found];
  const TypeRef owner = trait < 0 ? nullptr : checker.game.traits[trait].owner;
  Function function{handler.modifies ? Purpose::Modifier : Purpose::Handler,
                    fmt::format("{}{}{} {}", trait < 0 ? "" : checker.game.traits[trait].name, trait < 0 ? "" : " ",
                                handler.modifies ? "modifying" : "on", target.name),
                    handler.target.span,
                    target.locals,
                    0,
                    target.result};
  if (owner != nullptr) function.locals.push_back({"self", owner, handler.target.span});

  Listener listener{.function = checker.add_function(std::move(function), {&handler.body, {.trait = trait}}),
                    .trait = trait};
  if (handler.role.present()) listener.role = find_role(checker, handler.role, target, owner);
  if (handler.priority.present()) {
    listener.priority = constant_int(checker, handler.priority, INT32_MIN, INT32_MAX, "a priority").value_or(0);
  }
  target.listeners.insert(std::ranges::upper_bound(target.listeners, listener.priority, {}, &Listener::priority),
                          listener);
}

Trait declare_trait(Checker& checker, const syntax::Trait& written) {
  Trait trait{written.name.text, written.name.span, nullptr, checker.types.ranged(Kind::Int, 0, INT32_MAX)};
  if (written.owner.present()) {
    trait.owner = resolve_type(checker, written.owner, Home::Stored);
    if (!trait.owner->is(Kind::Entity) && !trait.owner->is(Kind::Error)) {
      trait.owner =
          checker.fail("wrong-type", written.owner.span, "a trait attaches to an entity, or to the game").type;
    } else if (trait.owner->is(Kind::Entity)) {
      const std::vector<Field>& fields = checker.game.shape(trait.owner).fields;
      const int field = find_named(fields, trait.name);
      if (field >= 0) checker.report_duplicate("parts of " + trait.owner->name, written.name, fields[field].span);
    }
  }
  for (const Term& flag : written.flags) {
    if (flag.text == "signed") {
      trait.stacks = checker.types.integer;
    } else {
      checker.fail("unknown-name", flag.span, fmt::format("a trait cannot be `{}`", flag.text),
                   suggest_among(flag.text, {"signed"}));
    }
  }
  return trait;
}

// Reports repeated names, and gives the one marked `default`, or -1.
int check_set(Checker& checker, const std::vector<syntax::Routine>& routines, std::string_view what) {
  std::map<std::string, Span> seen;
  int marked = -1;
  for (int index = 0; const syntax::Routine& routine : routines) {
    const auto [first, fresh] = seen.emplace(routine.name.text, routine.name.span);
    if (!fresh) checker.report_duplicate(what, routine.name, first->second);
    if (routine.is_default && marked >= 0) {
      checker.diagnostics.error("duplicate", routine.name.span, fmt::format("two {} are marked `default`", what))
          .notes.push_back({routines[marked].name.span, "the first is here"});
    }
    if (routine.is_default) marked = index;
    ++index;
  }
  return marked;
}

Entry declare_entry(Checker& checker, const syntax::Routine& routine, Purpose purpose, Setting setting) {
  const auto add = [&](Purpose kind, const Term& body) {
    return checker.add_function({kind, routine.name.text, routine.name.span, {}, 0, checker.types.nothing},
                                {&body, setting});
  };
  Entry entry{routine.name.text, routine.name.span, add(purpose, routine.body)};
  if (routine.ending.present()) entry.ending = add(Purpose::Ending, routine.ending);
  return entry;
}

void declare_policies(Checker& checker) {
  if (const int marked = check_set(checker, checker.rules.policies, "policies"); marked >= 0) {
    checker.game.default_policy = marked;
  }
  for (const syntax::Routine& policy : checker.rules.policies) {
    const int function = checker.add_function(signature(checker, policy, Purpose::Policy));
    checker.game.policies.push_back({policy.name.text, policy.name.span, function, policy.otherwise_random});
  }
}

void declare_entries(Checker& checker) {
  Game& game = checker.game;
  game.scenario = check_set(checker, checker.rules.scenarios, "scenarios");
  for (const syntax::Routine& scenario : checker.rules.scenarios) {
    const Setting setting{.scenario = static_cast<int>(game.scenarios.size())};
    game.scenarios.push_back(declare_entry(checker, scenario, Purpose::Scenario, setting));
  }
  if (game.scenario < 0 && !game.scenarios.empty()) game.scenario = 0;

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
}

void declare_routines(Checker& checker) {
  declare_rules_and_numbers(checker);
  for (const syntax::Routine& event : checker.rules.events) {
    const Symbol symbol{Symbol::Is::Rule, checker.add_function(signature(checker, event, Purpose::Event)),
                        event.name.span};
    const auto [first, fresh] = checker.events.emplace(event.name.text, symbol);
    if (!fresh) checker.report_duplicate("events", event.name, first->second.span);
  }
  for (const syntax::Trait& written : checker.rules.traits) {
    const int index = written.name.present() ? static_cast<int>(checker.game.traits.size()) : -1;
    checker.game.traits.push_back(declare_trait(checker, written));
    for (const syntax::Handler& handler : written.handlers) declare_handler(checker, handler, index);
  }
  declare_policies(checker);
  declare_entries(checker);
}

}  // namespace spar::check
