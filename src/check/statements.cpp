// Checks statements.
#include <algorithm>

#include "check/presentation.h"

namespace spar::check {
namespace {

template <class... Kids>
Node statement(const Scope& scope, Op op, Span span, Kids... kids) {
  return make_node(op, scope.types().nothing, span, std::move(kids)...);
}

Node check_arm(Scope& scope, const Term& term, bool is_result);

Node check_let(Scope& scope, const Term& term) {
  Checker& checker = scope.checker;
  const bool is_variable = term.text == "var";
  TypeRef type = term[1].present() ? resolve_type(checker, term[1], Home::Local) : nullptr;
  Node value = term[2].present() ? check_value(scope, term[2], type) : natural_zero(checker, type, term.span);
  if (!value.present())
    value = checker.fail("missing-value", term.span, fmt::format("`{}` needs a starting value", term[0].text));
  if (type == nullptr) type = is_variable || value.type->is_none() ? variable_type(checker, value) : value.type;
  value = convert(checker, std::move(value), type);
  return indexed(scope.declare(term[0], type, is_variable), statement(scope, Op::Let, term.span, std::move(value)));
}

Node check_assignment(Scope& scope, const Term& term) {
  Checker& checker = scope.checker;
  Node target = check_value(scope, term[0]);
  Node operand = check_value(scope, term[1], term.text == "=" ? target.type : nullptr);
  if (!require_changeable(scope, target)) return checker.invalid(term.span);

  // Stacks that would fall below 0 stop there.
  const TypeRef type = target.op == Op::Stacks ? scope.types().integer : target.type;
  if (term.text == "=")
    return statement(scope, Op::Assign, term.span, std::move(target), convert(checker, std::move(operand), type));
  if (type->is_collection()) {
    return checker.fail("wrong-type", term.span, fmt::format("`{}` works on numbers", term.text),
                        "use `.add(item)` or `.remove(item)`");
  }
  const int first = scope.temporary(operand.type);
  const int old = scope.temporary(target.type);
  Node result = arithmetic(checker, arithmetic_operator(term.text[0]), scope.local(old, target.span),
                           scope.local(first, operand.span), term.span);
  result = convert(checker, std::move(result), type);
  return indexed(first,
                 statement(scope, Op::Update, term.span, std::move(target), std::move(operand), std::move(result)));
}

Node check_loop_body(Scope& scope, const Term& body) {
  const Scoped inside(scope.loops, scope.loops + 1);
  return check_body(scope, body);
}

Node check_for(Scope& scope, const Term& term) {
  Node domain = check_domain(scope, term[1]);
  const LocalBlock block(scope);
  const int local = scope.declare(term[0], domain.failed() ? domain.type : domain.type->element);
  Node condition = check_condition(scope, term[2]);
  Node body = check_loop_body(scope, term[3]);
  if (const Span span = condition.span; condition.present())
    body = statement(scope, Op::If, span, std::move(condition), std::move(body), Node{});
  return indexed(local, statement(scope, Op::For, term.span, std::move(domain), std::move(body)));
}

Node check_remove(Scope& scope, const Term& term) {
  Node entity = check_value(scope, term[0]);
  const TypeRef type = entity.type->required();
  if (entity.failed()) return entity;
  if (type->is(Kind::Entity))
    return statement(scope, Op::Despawn, term.span, convert(scope.checker, std::move(entity), type));
  return scope.checker.fail(
      "wrong-type", entity.span, fmt::format("only an entity can be removed, and this is {}", with_article(type)),
      entity.op == Op::Stacks || scope.game().holder_of(type) >= 0 ? "write `someone.lose(Trait)`" : "");
}

// These are statements only where the game has nothing of the same name.
Node check_word(Scope& scope, const Term& term) {
  if (term.form != Form::Name || is_declared(scope, term.text)) return {};
  if (term.text == "pause") return statement(scope, Op::Pause, term.span);
  if (term.text != "cancel") return {};
  if (scope.function.purpose == Purpose::Before) return statement(scope, Op::Cancel, term.span);
  return scope.checker.fail("misplaced", term.span, "only a `before` handler can cancel its event");
}

Node check_repeat(Scope& scope, const Term& term) {
  const TypeRef integer = scope.types().integer;
  Node range = make_node(Op::Range, scope.types().collection(Kind::List, integer, 1), term.span,
                         literal({1}, integer, term.span), check_as(scope, term[0], integer));
  const int local = scope.temporary(integer);
  return indexed(local, statement(scope, Op::For, term.span, std::move(range), check_loop_body(scope, term[1])));
}

Node check_return(Scope& scope, const Term& value, Span span) {
  const TypeRef result = scope.function.result;
  if (scope.function.purpose == Purpose::View)
    return scope.checker.fail("misplaced", span, "a view cannot return", "put the rest under an `else`");
  if (result->is(Kind::Nothing) && value.present()) {
    return scope.checker.fail(
        "wrong-type", value.span, fmt::format("`{}` returns no value", scope.function.name),
        scope.function.purpose == Purpose::Rule ? "to return one, add `-> type` after its parameters" : "");
  }
  if (!result->is(Kind::Nothing) && !value.present()) {
    return scope.checker.fail("wrong-type", span, fmt::format("this must return {}", with_article(result)));
  }
  return statement(scope, Op::Return, span, value.present() ? check_as(scope, value, result) : Node{});
}

Node check_credit(Scope& scope, const Term& term) {
  Node row = check_value(scope, term[0]);
  if (!row.failed() && !row.type->required()->is(Kind::Row)) {
    row = scope.checker.fail("wrong-type", row.span,
                             fmt::format("expected a table's row, found {}", with_article(row.type)));
  }
  return statement(scope, Op::Credit, term.span, std::move(row), check_body(scope, term[1]));
}

Node check_force(Scope& scope, const Term& term) {
  const bool rolls = term.text == "rolls";
  if (!rolls && scope.setting.under_policy)
    return scope.checker.fail("misplaced", term.span, "in this test a policy makes the choices");
  Node node = statement(scope, rolls ? Op::ForceRolls : Op::ForceChoices, term.span);
  for (const Term& part : term.parts) {
    Node value = check_value(scope, part);
    const TypeRef type = value.type;
    if (!rolls && value.op != Op::Text && !value.failed()) {
      scope.checker.fail("wrong-type", part.span, "a forced choice is an option's label, in double quotes");
    } else if (rolls && (type->is(Kind::Int) || type->is(Kind::Decimal))) {
      value =
          convert(scope.checker, std::move(value), type->is(Kind::Int) ? scope.types().integer : scope.types().decimal);
    } else if (rolls && !type->is_named() && !type->is(Kind::Entity) && !type->is(Kind::Bool) && !value.failed()) {
      scope.checker.fail("wrong-type", part.span, fmt::format("a roll cannot be forced to {}", with_article(type)),
                         "force a number, a bool, a row, a member of an enum or an entity");
    }
    node.kids.push_back(std::move(value));
  }
  return node;
}

Node check_test_statement(Scope& scope, const Term& term) {
  if (!scope.setting.in_test) return scope.checker.fail("misplaced", term.span, "this belongs in a `test`");
  if (term.form == Form::Force) return check_force(scope, term);
  return statement(scope, Op::Expect, term.span, check_condition(scope, term[0]));
}

Node check_expression_statement(Scope& scope, const Term& term) {
  Node node = check_expression(scope, term);
  if (node.type == scope.types().wording) return only_shown(scope.checker, term.span);
  if (node.type == scope.types().drawing && scope.function.purpose != Purpose::View)
    return scope.checker.fail("misplaced", term.span, "only a view can draw another");
  const bool acts = node.op == Op::Call || node.op == Op::Spawn || node.op == Op::Draw || node.op == Op::RemoveAt ||
                    node.op == Op::Gain;
  if (acts || node.failed() || node.type->is(Kind::Nothing)) return node;
  return scope.checker.fail("unused-value", term.span, "this value is worked out, and then nothing is done with it",
                            term.text == "==" ? "to assign, write `=`" : "");
}

// Where `is_result`, the statement is the last of a function with a result, and a value there is returned.
Node check_statement(Scope& scope, const Term& term, bool is_result);

Node check_arm(Scope& scope, const Term& term, bool is_result) {
  const LocalBlock block(scope);
  const Scoped deeper(scope.checker.depth, scope.checker.depth + 1);
  Node node = statement(scope, Op::Block, term.span);
  const Terms statements = term.form == Form::Block ? Terms(term.parts) : Terms(&term, 1);
  for (const Term& each : statements)
    node.kids.push_back(check_statement(scope, each, is_result && &each == &statements.back()));
  return node;
}

Node check_statement(Scope& scope, const Term& term, bool is_result) {
  if (Node word = check_word(scope, term); word.present()) return word;
  if (Node widget = check_widget(scope, term); widget.present()) return widget;
  switch (term.form) {
    case Form::Let: return check_let(scope, term);
    case Form::Assign: return check_assignment(scope, term);
    case Form::If:
    case Form::IfLet:
    case Form::Conditional:
    case Form::Match:
    case Form::Weighted:
      return check_branches(scope, term, [&](const Term& arm) { return check_arm(scope, arm, is_result); });
    case Form::While: {
      Node condition = check_condition(scope, term[0]);
      return statement(scope, Op::Loop, term.span, std::move(condition), check_loop_body(scope, term[1]));
    }
    case Form::For: return check_for(scope, term);
    case Form::Repeat: return check_repeat(scope, term);
    case Form::Break:
    case Form::Continue:
      if (scope.loops == 0) return scope.checker.fail("misplaced", term.span, "this is not inside a loop");
      return statement(scope, term.form == Form::Break ? Op::Break : Op::Continue, term.span);
    case Form::Return: return check_return(scope, term[0], term.span);
    case Form::Remove: return check_remove(scope, term);
    case Form::Action: return statement(scope, Op::Action, term.span, check_arm(scope, term[0], is_result));
    case Form::Using: return check_using(scope, term, check_arm(scope, term[1], is_result));
    case Form::End: return statement(scope, Op::End, term.span, check_as(scope, term[0], scope.game().outcome));
    case Form::Choose: return check_choose(scope, term);
    case Form::Track: return check_track(scope, term);
    case Form::Say: return check_say(scope, term);
    case Form::Credit: return check_credit(scope, term);
    case Form::Expect:
    case Form::Force: return check_test_statement(scope, term);
    default: return is_result ? check_return(scope, term, term.span) : check_expression_statement(scope, term);
  }
}

}  // namespace

Node check_using(Scope& scope, const Term& term, Node body) {
  const Names& streams = scope.game().streams;
  const Term& name = term[0];
  const auto found = name.form == Form::Name ? std::ranges::find(streams, name.text) : streams.end();
  const TypeRef type = body.type;
  if (found != streams.end())
    return indexed(found - streams.begin(), make_node(Op::Using, type, term.span, std::move(body)));
  const std::string text(scope.checker.sources.text(name.span));
  return scope.checker.fail("unknown-name", name.span, fmt::format("no stream is called `{}`", text),
                            streams.empty() ? "declare it first: `stream name`" : suggest_among(text, streams));
}

Node check_body(Scope& scope, const Term& term, bool is_result) { return check_arm(scope, term, is_result); }

bool require_changeable(Scope& scope, const Node& place) {
  const Node& root = root_of(place);
  if (place.failed() || root.failed()) return false;
  if (root.op == Op::State || root.op == Op::Property || root.op == Op::Stacks || root.op == Op::TraitField)
    return true;
  if (root.op == Op::Local && scope.function.locals[root.index].is_variable) {
    scope.function.locals[root.index].changed = true;
    return true;
  }
  std::string help;
  if (root.op == Op::Local) {
    help = root.index < scope.function.parameters ? "a parameter is a copy; put it in a `var` to change it"
                                                  : "declare it with `var`";
  }
  if (root.op == Op::Local && root.index < scope.function.parameters && scope.function.purpose == Purpose::Handler)
    help = "only a `before` handler can edit its event";
  if (root.op == Op::Local && root.index < scope.function.parameters && scope.function.purpose == Purpose::Before)
    help = "a handler cannot edit a list, a bag, a map, which trait is gained or lost, or its own owner";
  if (root.op == Op::Column) help = "tables stay as they are; keep what changes in `state` or in an entity";
  if (root.op == Op::Param) help = "parameters stay as they are; copy it into `state`";
  if (root.op == Op::Call && scope.game().functions[root.index].purpose == Purpose::Derived) {
    help = "it is worked out from its formula; to store it, declare it with a type";
  }
  scope.checker.fail("read-only", place.span,
                     fmt::format("`{}` cannot be changed", scope.checker.sources.text(root.span)), help);
  return false;
}

}  // namespace spar::check
