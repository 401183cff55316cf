// Calls of rules, cells and events, and the making of records and entities.
#include <algorithm>

#include "base/unicode.h"
#include "check/checker.h"

namespace spar::check {
namespace {

// What takes arguments: a rule's parameters, or a record's fields.
struct Callee {
  std::string name;
  std::vector<Local> parameters;
  bool zero_by_default = false;
};

std::string usage(const Callee& callee) {
  Names parts;
  for (const Local& parameter : callee.parameters) parts.push_back(parameter.name + ": " + parameter.type->name);
  return fmt::format("it is `{}({})`", callee.name, join(parts, ", "));
}

// Which parameter an argument is for, or -1.
int parameter_for(Checker& checker, const Callee& callee, const Term& argument, int position, bool after_label) {
  if (argument.form == Form::Labelled) {
    const Term& name = argument[0];
    const int index = find_named(callee.parameters, name.text);
    if (index < 0) {
      checker.fail("unknown-name", name.span, fmt::format("`{}` takes no `{}`", callee.name, name.text),
                   suggest_among(name.text, names_of(callee.parameters)));
    }
    return index;
  }
  if (after_label) {
    checker.fail("wrong-arguments", argument.span, "this needs a name, since the argument before it has one");
  } else if (position >= std::ssize(callee.parameters)) {
    checker.fail("wrong-arguments", argument.span,
                 fmt::format("`{}` takes {}", callee.name, counted(std::ssize(callee.parameters), "argument")),
                 usage(callee));
  } else {
    return position;
  }
  return -1;
}

// Adds one child to `call` for each parameter. The arguments run in the order of the parameters.
Node with_arguments(Scope& scope, Node call, const Callee& callee, Terms arguments) {
  Checker& checker = scope.checker;
  std::vector<Node> values(callee.parameters.size());
  bool after_label = false;
  for (int position = 0; const Term& argument : arguments) {
    const int index = parameter_for(checker, callee, argument, position++, after_label);
    if (index < 0) return checker.invalid(call.span);
    if (values[index].present()) {
      return checker.fail("wrong-arguments", argument.span,
                          fmt::format("`{}` is given twice", callee.parameters[index].name));
    }
    after_label = argument.form == Form::Labelled;
    values[index] = check_as(scope, after_label ? argument[1] : argument, callee.parameters[index].type);
  }
  Names missing;
  for (size_t i = 0; i < values.size(); ++i) {
    const Local& parameter = callee.parameters[i];
    if (!values[i].present()) values[i] = counted_copy(checker, parameter.fallback, call.span);
    if (!values[i].present() && callee.zero_by_default) values[i] = natural_zero(checker, parameter.type, call.span);
    if (!values[i].present()) missing.push_back(parameter.name);
    call.kids.push_back(std::move(values[i]));
  }
  if (missing.empty()) return call;
  return checker.fail("wrong-arguments", call.span,
                      fmt::format("`{}` needs {}", callee.name, quoted_list(missing, "and")), usage(callee));
}

// `row` is Absent unless the function is a rule column.
Node call_function(Scope& scope, int index, Node row, const Term& name, Terms arguments, Span span) {
  if (scope.checker.in_constant) return scope.checker.fail("not-constant", span, "this must be a fixed value");
  const Function& function = scope.game().functions[index];
  const TypeRef result = function.result != nullptr ? function.result : finish_function(scope.checker, index, name);
  Node call = indexed(index, make_node(Op::Call, result, span));
  const auto first = function.locals.begin();
  const Callee callee{function.name, {first + (row.present() ? 1 : 0), first + function.parameters}};
  if (row.present()) call.kids.push_back(std::move(row));
  return with_arguments(scope, std::move(call), callee, arguments);
}

// The function that runs the rule column `name` of `type`, or -1.
int find_rule_column(const Game& game, TypeRef type, const std::string& name) {
  if (!type->is(Kind::Row)) return -1;
  const std::vector<Field>& fields = game.shape(type).fields;
  const int index = find_named(fields, name);
  return index >= 0 && runs_rules(game, fields[index]) ? fields[index].function : -1;
}

bool is_family(const Game& game, TypeRef type) {
  return type != nullptr && type->required()->is(Kind::Row) && game.shape(type->required()).rule >= 0;
}

// Runs the member of a family that `callee` gives.
Node call_value(Scope& scope, Node callee, const Term& term) {
  if (callee.failed()) return callee;
  if (!is_family(scope.game(), callee.type))
    return scope.checker.fail("wrong-type", callee.span, "only a rule can be called");
  const TypeRef family = callee.type->required();
  int function = scope.game().shape(family).rule;
  if (callee.op == Op::Literal) function = scope.game().functions[function].cells[callee.number.num];
  return call_function(scope, function, convert(scope.checker, std::move(callee), family), term[0], rest_of(term, 1),
                       term.span);
}

Node call_member(Scope& scope, const Term& term) {
  const Term& name = term[0][1];
  if (scope.checker.in_constant) return scope.checker.fail("not-constant", term.span, "this must be a fixed value");
  if (named_set(scope, term[0][0]) != nullptr) return call_value(scope, check_member(scope, term[0]), term);
  if (is_game(scope, term[0][0])) {
    if (Node call = check_trait_method(scope, term, {}); call.present()) return call;
    return scope.checker.fail("unknown-name", name.span, fmt::format("the game has no rule `{}`", name.text),
                              suggest_among(name.text, {"gain", "lose", "has"}));
  }
  Node object = check_value(scope, term[0][0]);
  if (object.failed()) return object;
  if (object.type->is_collection()) return check_method(scope, term, std::move(object));
  const TypeRef type = object.type->required();
  if (const int column = find_rule_column(scope.game(), type, name.text); column >= 0) {
    return call_function(scope, column, convert(scope.checker, std::move(object), type), name, rest_of(term, 1),
                         term.span);
  }
  const bool has_fields = type->is_reference() || type->is(Kind::Record);
  Names known = has_fields ? names_of(scope.game().shape(type).fields) : Names();
  if (std::ranges::count(known, name.text) > 0)
    return call_value(scope, member_of(scope.checker, std::move(object), name, term[0].span), term);
  if (type->is(Kind::Entity)) {
    if (Node call = check_trait_method(scope, term, convert(scope.checker, object, type)); call.present()) return call;
    known.insert(known.end(), {"gain", "lose", "has"});
  }
  std::string help = did_you_mean(name.text, known);
  if (help.empty() && type->is(Kind::Entity)) help = "its traits are changed by `gain` and `lose`, and tested by `has`";
  if (scope.checker.symbols.contains(name.text))
    help = fmt::format("write `{}(...)`, with this as an argument", name.text);
  return scope.checker.fail("unknown-name", name.span,
                            fmt::format("{} has no rule `{}`", with_article(object.type), name.text), help);
}

Node unknown_rule(Scope& scope, const Term& name) {
  Checker& checker = scope.checker;
  Names known;
  if (checker.may_suggest(name.text, checker.symbols.size())) {
    for (const auto& [text, symbol] : checker.symbols) {
      if (symbol.is == Symbol::Is::Rule || symbol.is == Symbol::Is::Record) known.push_back(text);
    }
  }
  for (std::string& builtin : builtin_names()) known.push_back(std::move(builtin));
  std::string help = did_you_mean(name.text, known);
  if (lowercase(name.text) == U"round")
    help = "say how: `round_half_up`, `round_half_down`, `floor`, `ceil` or `trunc`";
  if (name.text == "random" || name.text == "rand") help = "use `between(low, high)`, `chance(p)` or `pick(list)`";
  if (find_named(scope.game().scenarios, name.text) >= 0) help = "it is a scenario; put what it shares in a rule";
  if (checker.events.contains(name.text)) help = fmt::format("it is an event: write `emit {}(...)`", name.text);
  if (find_named(scope.game().entities, name.text) >= 0)
    help = fmt::format("it is an entity: write `spawn {}(...)`", name.text);
  for (const Shape& table : scope.game().tables) {
    if (table.rule >= 0 && table.numbers.contains(name.text))
      help = fmt::format("write `{}.{}(...)`", table.name, name.text);
  }
  return checker.fail("unknown-name", name.span, fmt::format("no rule is called `{}`", name.text), help);
}

// `name` alone stands for `name()` after `emit` and `spawn`.
std::pair<const Term&, Terms> split_call(const Term& term) {
  if (term.form == Form::Call) return {term[0], rest_of(term, 1)};
  return {term, Terms()};
}

}  // namespace

Node construct(Scope& scope, TypeRef type, Terms arguments, Span span) {
  if (type->is(Kind::Error)) return scope.checker.invalid(span);
  Callee callee{.name = type->name, .zero_by_default = true};
  for (const Field& field : scope.game().shape(type).fields) {
    if (!field.is_derived())
      callee.parameters.push_back({.name = field.name, .type = field.type, .fallback = field.fallback});
  }
  return with_arguments(scope, make_node(type->is(Kind::Entity) ? Op::Spawn : Op::Record, type, span), callee,
                        arguments);
}

Node call_derived(Checker& checker, int function, Node self, const Term& use) {
  return indexed(function, make_node(Op::Call, finish_function(checker, function, use), use.span, std::move(self)));
}

Node check_call(Scope& scope, const Term& term, TypeRef expected) {
  Checker& checker = scope.checker;
  const Term& name = term[0];
  if (name.form == Form::Member) return call_member(scope, term);
  if (name.form == Form::SafeMember)
    return checker.fail("wrong-type", name.span, "`?.` cannot run a rule", "use `if let` to open the row first");
  if (name.form != Form::Name || is_family(scope.game(), type_at_hand(scope, name.text)))
    return call_value(scope, check_value(scope, name), term);
  if (const auto found = checker.symbols.find(name.text); found != checker.symbols.end()) {
    const Symbol& symbol = found->second;
    if (symbol.is == Symbol::Is::Rule) return call_function(scope, symbol.index, {}, name, rest_of(term, 1), term.span);
    if (symbol.is == Symbol::Is::Record)
      return construct(scope, type_of_symbol(checker, symbol, name), rest_of(term, 1), term.span);
  }
  if (scope.setting.self >= 0) {
    Node self = scope.local(scope.setting.self, name.span);
    const int column = find_rule_column(scope.game(), self.type, name.text);
    if (column >= 0) return call_function(scope, column, std::move(self), name, rest_of(term, 1), term.span);
  }
  if (const auto found = checker.symbols.find(name.text); found != checker.symbols.end()) {
    const Symbol& symbol = found->second;
    const bool holds_member =
        (symbol.is == Symbol::Is::State && is_family(scope.game(), scope.game().state[symbol.index].type)) ||
        (symbol.is == Symbol::Is::Param && is_family(scope.game(), scope.game().params[symbol.index].type));
    if (holds_member) return call_value(scope, check_value(scope, name), term);
  }
  if (Node field = own_trait_value(scope, name, false); field.present() && is_family(scope.game(), field.type))
    return call_value(scope, std::move(field), term);
  if (std::optional<Node> builtin = check_builtin(scope, term, expected)) return std::move(*builtin);
  return unknown_rule(scope, name);
}

Node check_spawn(Scope& scope, const Term& term) {
  const auto [name, arguments] = split_call(term[0]);
  const std::deque<Shape>& entities = scope.game().entities;
  const int index = name.form == Form::Name ? find_named(entities, name.text) : -1;
  if (scope.checker.in_constant) return scope.checker.fail("not-constant", term.span, "this must be a fixed value");
  if (index >= 0) return construct(scope, entities[index].type, arguments, term.span);
  return scope.checker.fail("unknown-name", name.span,
                            fmt::format("no entity is called `{}`", scope.checker.sources.text(name.span)),
                            suggest_among(name.text, names_of(entities)));
}

Node check_emit(Scope& scope, const Term& term) {
  const auto [name, arguments] = split_call(term[0]);
  const std::map<std::string, Symbol>& events = scope.checker.events;
  if (const auto found = events.find(name.text);
      found != events.end() && name.form == Form::Name && found->second.span.known()) {
    return call_function(scope, found->second.index, {}, name, arguments, term.span);
  }
  Names known;
  const std::string written(scope.checker.sources.text(name.span));
  if (scope.checker.may_suggest(name.text, events.size())) {
    for (const auto& [text, symbol] : events) {
      if (symbol.span.known()) known.push_back(text);
    }
  }
  return scope.checker.fail("unknown-name", name.span, fmt::format("no event is called `{}`", written),
                            events.contains(written) || events.contains(name.text)
                                ? "only a change to a trait emits this one"
                                : suggest_among(name.text, known));
}

}  // namespace spar::check
