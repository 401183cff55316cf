// The grammar of a file's declarations.
#include <array>

#include "base/words.h"
#include "syntax/cursor.h"
#include "syntax/parse.h"

namespace spar::syntax {
namespace {

Term text(Cursor& cursor, std::string_view what) {
  if (cursor.peek().kind != TokenKind::Text) cursor.expected(what, "write it in double quotes");
  const Token& token = cursor.take();
  return {.form = Form::Text, .span = token.span, .text = token.text};
}

Term value_after_equals(Cursor& cursor) {
  if (!cursor.accept("=")) return {};
  cursor.skip_newlines();
  return parse_expression(cursor);
}

// `: type`, `= value` or both.
Field typed(Cursor& cursor, Term name) {
  if (!cursor.at(":") && !cursor.at("=")) cursor.expected("`:` and a type");
  Field field{.name = std::move(name)};
  if (cursor.accept(":")) field.type = parse_type(cursor);
  field.value = value_after_equals(cursor);
  return field;
}

std::vector<Field> parameters(Cursor& cursor) {
  std::vector<Field> fields;
  if (!cursor.accept("(")) return fields;
  cursor.comma_list(")", [&] {
    Term name = cursor.name("the name of a parameter");
    if (!cursor.at(":")) cursor.expected("`:` and a type");
    fields.push_back(typed(cursor, std::move(name)));
  });
  return fields;
}

// `a, b: type = value`
void variables(Cursor& cursor, std::vector<Field>& fields) {
  std::vector<Term> names{cursor.name("a name")};
  while (cursor.accept(",")) names.push_back(cursor.name("a name"));
  Field field;
  if (cursor.at(":") && cursor.at("rule", 1)) {
    cursor.take();
    cursor.take();
    field.is_rule = true;
    field.parameters = parameters(cursor);
    if (cursor.accept("->")) field.type = parse_type(cursor);
    if (cursor.accept("=")) field.value = cursor.at("{") ? parse_body(cursor) : parse_expression(cursor);
  } else {
    field = typed(cursor, {});
  }
  for (Term& name : names) {
    fields.push_back(field);
    fields.back().name = std::move(name);
  }
}

Origin origin(Cursor& cursor) {
  Origin result{.file = text(cursor, "the name of a file")};
  if (!cursor.accept("at")) return result;
  do {
    result.path.push_back(cursor.name("a key in the file"));
  } while (cursor.accept("."));
  return result;
}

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

void record(Cursor& cursor, Rules& rules) {
  Shape& shape = rules.records.emplace_back(Shape{.name = cursor.name("a name")});
  cursor.braced(",", [&] { variables(cursor, shape.fields); });
}

void entity(Cursor& cursor, Rules& rules) {
  Shape& shape = rules.entities.emplace_back(Shape{.name = cursor.name("a name")});
  if (cursor.accept("max")) shape.capacity = parse_sum(cursor);
  cursor.braced(",", [&] { variables(cursor, shape.fields); });
}

void table(Cursor& cursor, Rules& rules) {
  Shape& shape = rules.tables.emplace_back(Shape{.name = cursor.name("a name")});
  cursor.expect("from", "a table names its file: `table Item from \"items.csv\" {`");
  shape.origin = origin(cursor);
  cursor.braced(",", [&] {
    const bool names_column = cursor.at(":", 1) || cursor.at("=", 1) || cursor.at(",", 1);
    if (!names_column && cursor.accept("require")) {
      Term condition = parse_expression(cursor);
      Term message = cursor.accept_below("else") ? text(cursor, "a message") : Term{};
      shape.requirements.push_back({std::move(condition), std::move(message)});
    } else if (!names_column && cursor.accept("ignore")) {
      cursor.expect("others");
      shape.ignores_others = true;
    } else {
      variables(cursor, shape.fields);
    }
  });
}

Routine signature(Cursor& cursor) { return {.name = cursor.name("a name"), .parameters = parameters(cursor)}; }

void rule(Cursor& cursor, Rules& rules) {
  Routine routine = signature(cursor);
  if (cursor.accept("->")) routine.result = parse_type(cursor);
  routine.is_formula = cursor.at("=");
  routine.body = routine.is_formula ? value_after_equals(cursor) : parse_body(cursor);
  rules.rules.push_back(std::move(routine));
}

void event(Cursor& cursor, Rules& rules) { rules.events.push_back(signature(cursor)); }
void number(Cursor& cursor, Rules& rules) { rules.numbers.push_back(signature(cursor)); }

Routine with_body_and_ending(Cursor& cursor, Routine routine) {
  routine.body = parse_body(cursor);
  if (cursor.accept_below("finally")) routine.ending = parse_body(cursor);
  return routine;
}

void scenario(Cursor& cursor, Rules& rules) {
  rules.scenarios.push_back(with_body_and_ending(cursor, signature(cursor)));
}

void test(Cursor& cursor, Rules& rules) {
  Routine routine{.name = text(cursor, "the name of the test")};
  if (cursor.accept("under")) routine.policy = cursor.name("the name of a policy");
  rules.tests.push_back(with_body_and_ending(cursor, std::move(routine)));
}

Term preference(Cursor& cursor) {
  const Span start = cursor.peek().span;
  cursor.expect("prefer");
  Term term = make_term(Form::Prefer, start, cursor.name("the name of an option"), Term{});
  if (cursor.accept("if")) term.parts[1] = parse_expression(cursor);
  if (!cursor.accept_below("by")) return term;
  do {
    cursor.skip_newlines();
    if (!cursor.at("highest") && !cursor.at("lowest") && !cursor.at("first") && !cursor.at("last")) {
      cursor.expected("`highest`, `lowest`, `first` or `last`");
    }
    const Token& direction = cursor.take();
    term.parts.push_back(make_term(Form::Key, direction.span, parse_expression(cursor)));
    term.parts.back().text = direction.text;
  } while (cursor.accept(","));
  return term;
}

void policy(Cursor& cursor, Rules& rules) {
  Routine& routine = rules.policies.emplace_back(Routine{.name = cursor.name("a name")});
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

void marked_default(Cursor& cursor, Rules& rules) {
  const bool is_scenario = cursor.accept("scenario");
  if (!is_scenario && !cursor.accept("policy")) cursor.expected("`scenario` or `policy`");
  (is_scenario ? scenario : policy)(cursor, rules);
  (is_scenario ? rules.scenarios : rules.policies).back().is_default = true;
}

Handler handler(Cursor& cursor, bool modifies) {
  Handler result{.modifies = modifies, .target = cursor.name(modifies ? "a number's name" : "an event's name")};
  if (cursor.accept("as")) result.role = cursor.name("the name of a parameter");
  if (cursor.accept("at")) result.priority = parse_sum(cursor);
  result.body = parse_body(cursor);
  return result;
}

template <bool kModifies>
void lone_handler(Cursor& cursor, Rules& rules) {
  rules.traits.push_back({.handlers = {handler(cursor, kModifies)}});
}

void trait(Cursor& cursor, Rules& rules) {
  Trait& result = rules.traits.emplace_back(Trait{.name = cursor.name("a name")});
  if (cursor.accept("on")) result.owner = cursor.name("the name of an entity");
  while (cursor.accept(",")) result.flags.push_back(cursor.name("a property of the trait"));
  if (cursor.at_statement_end()) return;
  cursor.braced(";", [&] {
    if (!cursor.at("on") && !cursor.at("modify")) cursor.expected("`on` or `modify`");
    result.handlers.push_back(handler(cursor, cursor.take().text == "modify"));
  });
}

void metric(Cursor& cursor, Rules& rules) {
  std::vector<Term> names{cursor.name("a name")};
  while (cursor.accept(",")) names.push_back(cursor.name("a name"));
  Metric result;
  if (cursor.accept(":")) result.type = parse_type(cursor);
  if (cursor.accept("by")) {
    result.key = parse_type(cursor);
  } else {
    result.value = value_after_equals(cursor);
    if (result.value.form == Form::Name && cursor.accept("per")) result.per = cursor.name("the name of a metric");
  }
  for (Term& name : names) {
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

void players(Cursor& cursor, Rules& rules) {
  do {
    rules.players.push_back(cursor.name("the name of a player"));
  } while (cursor.accept(","));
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
    {"on", lone_handler<false>},
    {"modify", lone_handler<true>},
    {"policy", policy},
    {"default", marked_default},
    {"metric", metric},
    {"outcome", outcome},
    {"players", players},
    {"test", test},
});

void declaration(Cursor& cursor, Rules& rules) {
  Names words;
  for (const auto& [word, parse] : kDeclarations) {
    if (cursor.accept(word)) {
      parse(cursor, rules);
      return;
    }
    words.emplace_back(word);
  }
  cursor.expected("a declaration", suggest_among(cursor.peek().text, words));
}

}  // namespace

void parse_file(const Excerpt& source, Rules& rules, Diagnostics& diagnostics) {
  Cursor cursor(source, diagnostics);
  cursor.items(";", [&] { declaration(cursor, rules); });
}

}  // namespace spar::syntax
