// The grammar of a file's declarations.
#include <algorithm>
#include <array>

#include "base/words.h"
#include "syntax/parse.h"
#include "syntax/shapes.h"

namespace spar::syntax {
namespace {

void constant(Cursor& cursor, Rules& rules) {
  rules.constants.push_back(typed(cursor, cursor.name("a name")));
  if (!rules.constants.back().value.present()) cursor.expected("`=` and a value");
}

void param(Cursor& cursor, Rules& rules) {
  Param result{.field = typed(cursor, cursor.name("a name"))};
  if (!result.field.value.present()) {
    if (!cursor.accept("from")) cursor.expected("`=` and a default, or `from` and a file");
    result.origin = origin(cursor);
  }
  rules.params.push_back(std::move(result));
}

void state(Cursor& cursor, Rules& rules) { variables(cursor, rules.state); }

void enumeration(Cursor& cursor, Rules& rules) {
  Enum& result = rules.enums.emplace_back(Enum{.name = cursor.name("a name")});
  cursor.braced(",", [&] { result.members.push_back(cursor.name("a name")); });
}

Routine signature(Cursor& cursor) { return {.name = cursor.name("a name"), .parameters = parameters(cursor)}; }

Term labelled(Cursor& cursor, std::string_view what, Callback<Term()> read_value) {
  Term name = cursor.name(what);
  cursor.expect(":");
  const Span span = name.span;
  return make_term(Form::Labelled, span, std::move(name), read_value());
}

void member(Cursor& cursor, Rules& rules) {
  Member result{.family = cursor.name("the name of a family")};
  cursor.take();
  result.name = cursor.name("a name");
  if (cursor.accept("(")) {
    cursor.comma_list(")", [&] {
      result.parameters.push_back(cursor.name("the name of a parameter"));
      if (cursor.at(":")) cursor.fail(cursor.peek().span, "the family states the types", "give just the names");
    });
  }
  for (bool more = cursor.accept_below("with"); more; more = cursor.accept(","))
    result.attributes.push_back(labelled(cursor, "the name of an attribute", [&] { return parse_expression(cursor); }));
  result.body = cursor.at("=") ? value_after_equals(cursor) : parse_body(cursor);
  rules.members.push_back(std::move(result));
}

void rule(Cursor& cursor, Rules& rules) {
  if (cursor.at(".", 1)) {
    member(cursor, rules);
    return;
  }
  Routine routine = signature(cursor);
  if (cursor.accept("->")) routine.result = parse_type(cursor);
  routine.is_formula = cursor.at("=");
  routine.body = routine.is_formula ? value_after_equals(cursor) : parse_body(cursor);
  rules.rules.push_back(std::move(routine));
}

void event(Cursor& cursor, Rules& rules) {
  Routine routine = signature(cursor);
  if (cursor.accept("->")) routine.result = parse_type(cursor);
  if (routine.result.present() || !cursor.at_statement_end()) routine.body = parse_body(cursor);
  rules.events.push_back(std::move(routine));
}

void number(Cursor& cursor, Rules& rules) { rules.numbers.push_back(signature(cursor)); }

Routine with_body_and_ending(Cursor& cursor, Routine routine) {
  routine.body = parse_body(cursor);
  if (cursor.accept_below("finally")) routine.ending = parse_body(cursor);
  return routine;
}

void scenario(Cursor& cursor, Rules& rules) {
  Routine routine = signature(cursor);
  if (cursor.accept("->")) routine.result = parse_type(cursor);
  if (cursor.accept("forbids")) names(cursor, routine.forbidden, "`undo`, `resume`, `foresight` or `hints`");
  rules.scenarios.push_back(with_body_and_ending(cursor, std::move(routine)));
}

void test(Cursor& cursor, Rules& rules) {
  Routine routine{.name = text(cursor, "the name of the test")};
  if (cursor.accept("under")) routine.policy = cursor.name("the name of a policy");
  rules.tests.push_back(with_body_and_ending(cursor, std::move(routine)));
}

void balance(Cursor& cursor, Rules& rules) {
  Balance result{.name = text(cursor, "the name of the test")};
  const auto value = [&] { return parse_expression(cursor); };
  const auto seat = [&] {
    return cursor.peek().kind == TokenKind::Text ? text(cursor, "") : cursor.name("the name of a policy");
  };
  if (cursor.accept("for")) result.scenario = cursor.name("the name of a scenario");
  if (result.scenario.present() && cursor.accept("("))
    cursor.comma_list(")", [&] { result.arguments.push_back(labelled(cursor, "the name of a parameter", value)); });
  for (bool more = cursor.accept("under"); more; more = cursor.accept(","))
    result.policies.push_back(cursor.at(":", 1) ? labelled(cursor, "the name of a player", seat) : seat());
  if (cursor.accept("within")) {
    result.runs = parse_sum(cursor);
    cursor.expect("runs", "write `within 5000 runs`");
  }
  cursor.braced(";", [&] {
    cursor.expect("expect", "a balance test holds only lines such as `expect win in 40%..60%`");
    result.expectations.push_back(parse_expression(cursor));
  });
  rules.balances.push_back(std::move(result));
}

Term preference(Cursor& cursor) {
  const Span start = cursor.peek().span;
  cursor.expect("prefer");
  Term term = make_term(Form::Prefer, start, cursor.name("the name of an option"), Term{});
  if (cursor.at("("))
    cursor.expected("`if`, `by` or the end of the line", "leave out the brackets: the option's arguments are in scope");
  if (cursor.accept("if")) term.parts[1] = parse_expression(cursor);
  parse_keys(cursor, term);
  return term;
}

void policy(Cursor& cursor, Rules& rules) {
  Routine& routine = rules.policies.emplace_back(Routine{.name = cursor.name("a name")});
  if (cursor.accept("for")) names(cursor, routine.scenarios, "the name of a scenario");
  cursor.braced(";", [&] {
    if (routine.otherwise_random) cursor.fail(cursor.peek().span, "nothing can follow `otherwise`");
    routine.otherwise_random = cursor.accept("otherwise");
    if (routine.otherwise_random) {
      cursor.expect("random");
    } else {
      routine.body.parts.push_back(preference(cursor));
    }
  });
}

void evaluation(Cursor& cursor, Rules& rules) {
  constexpr auto kHelp = "write `evaluation after 40 decisions = ...`";
  Evaluation result{.span = cursor.last().span};
  if (cursor.accept("for")) names(cursor, result.scenarios, "the name of a scenario");
  cursor.expect("after", kHelp);
  result.decisions = parse_sum(cursor);
  if (!cursor.accept("decision")) cursor.expect("decisions", kHelp);
  result.body = cursor.at("=") ? value_after_equals(cursor) : parse_body(cursor);
  rules.evaluations.push_back(std::move(result));
}

void marked_default(Cursor& cursor, Rules& rules) {
  const bool is_scenario = cursor.accept("scenario");
  if (!is_scenario && !cursor.accept("policy")) cursor.expected("`scenario` or `policy`");
  (is_scenario ? scenario : policy)(cursor, rules);
  (is_scenario ? rules.scenarios : rules.policies).back().is_default = true;
}

void metric(Cursor& cursor, Rules& rules) {
  std::vector<Term> declared;
  names(cursor, declared, "a name");
  Metric result;
  cursor.read_for_each(declared.size(), [&] {
    if (cursor.accept(":")) result.type = parse_type(cursor);
    if (cursor.accept("by")) result.key = parse_type(cursor);
    if (cursor.accept("for")) names(cursor, result.scenarios, "the name of a scenario");
    if (!result.key.present()) {
      result.value = value_after_equals(cursor);
      if (result.value.form == Form::Name && cursor.accept("per")) result.per = cursor.name("the name of a metric");
    }
  });
  for (Term& name : declared) {
    rules.metrics.push_back(result);
    rules.metrics.back().name = std::move(name);
  }
}

void outcome(Cursor& cursor, Rules& rules) {
  Outcome result{.name = cursor.name("a name")};
  cursor.expect("worth", "an outcome says what it is worth to each player: `outcome win worth 1`");
  do {
    result.worths.push_back(parse_sum(cursor));
  } while (cursor.accept(","));
  rules.outcomes.push_back(std::move(result));
}

void players(Cursor& cursor, Rules& rules) { names(cursor, rules.players, "the name of a player"); }
void tag(Cursor& cursor, Rules& rules) { names(cursor, rules.tags, "the name of a tag"); }
void stream(Cursor& cursor, Rules& rules) { names(cursor, rules.streams, "the name of a stream"); }

void capacity(Cursor& cursor, Rules& rules) {
  Term name = cursor.name("`traits`, `queue` or `listeners`");
  if (!cursor.at("=")) cursor.expected("`=` and a number");
  rules.capacities.push_back({.name = std::move(name), .value = value_after_equals(cursor)});
}

Term text_after_equals(Cursor& cursor) {
  if (!cursor.at("=")) cursor.expected("`=` and a text");
  return value_after_equals(cursor);
}

void named_text(Cursor& cursor, Rules& rules) {
  if (cursor.at("for") && cursor.at_name(1)) {
    cursor.take();
    Term type = parse_type(cursor);
    rules.type_texts.push_back({std::move(type), text_after_equals(cursor)});
    return;
  }
  Routine routine = signature(cursor);
  routine.body = text_after_equals(cursor);
  rules.texts.push_back(std::move(routine));
}

void view(Cursor& cursor, Rules& rules) {
  const bool is_part = cursor.at_name() && (!cursor.at("for") || !cursor.at_name(1));
  Routine routine = is_part ? signature(cursor) : Routine{.name = {.span = cursor.last().span}};
  if (!is_part && cursor.accept("for")) names(cursor, routine.scenarios, "the name of a scenario");
  const auto inside = cursor.enter_view();
  routine.body = parse_body(cursor);
  (is_part ? rules.view_parts : rules.views).push_back(std::move(routine));
}

void languages(Cursor& cursor, Rules& rules) {
  Languages result;
  names(cursor, result.codes, "a language's code, such as `en`");
  for (bool more = cursor.accept("from"); more; more = cursor.accept(",")) result.origins.push_back(origin(cursor));
  rules.languages.push_back(std::move(result));
}

struct Declaration {
  std::string_view word;
  void (*parse)(Cursor&, Rules&);
};

constexpr auto kDeclarations = std::to_array<Declaration>({
    {"rule", rule},
    {"state", state},
    {"table", table},
    {"scenario", scenario},
    {"param", param},
    {"const", constant},
    {"enum", enumeration},
    {"record", record},
    {"entity", entity},
    {"event", event},
    {"number", number},
    {"trait", trait},
    {"tag", tag},
    {"family", family},
    {"before", lone_handler},
    {"on", lone_handler},
    {"after", lone_handler},
    {"modify", lone_handler},
    {"stream", stream},
    {"capacity", capacity},
    {"policy", policy},
    {"evaluation", evaluation},
    {"default", marked_default},
    {"metric", metric},
    {"outcome", outcome},
    {"players", players},
    {"test", test},
    {"balance", balance},
    {"text", named_text},
    {"view", view},
    {"languages", languages},
});

void declaration(Cursor& cursor, Rules& rules) {
  for (const auto& [word, parse] : kDeclarations) {
    if (cursor.accept(word)) {
      parse(cursor, rules);
      return;
    }
  }
  Names words(kDeclarations.size());
  std::ranges::transform(kDeclarations, words.begin(), &Declaration::word);
  cursor.expected("a declaration", suggest_among(cursor.peek().text, words));
}

}  // namespace

size_t parse_file(const Excerpt& source, Rules& rules, Diagnostics& diagnostics) {
  Cursor cursor(source, diagnostics);
  cursor.items(";", [&] { declaration(cursor, rules); });
  return cursor.size();
}

}  // namespace spar::syntax
