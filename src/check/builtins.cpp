#include "check/builtins.h"

#include <algorithm>

namespace spar::check {
namespace {

Node numbers_in(Call& call, Op op) {
  Node domain = check_stream(call.scope, call.arguments[0]);
  if (domain.failed()) return domain;
  const TypeRef element = domain.type->element;
  if (!element->is_number()) {
    return call.checker().fail("wrong-type", domain.span,
                               fmt::format("expected numbers, found {}", with_article(domain.type)));
  }
  const TypeRef type = common_type(call.types(), element, call.types().wide_integer);
  return make_node(op, type, call.span, std::move(domain));
}

Node sum(Call& call) { return numbers_in(call, Op::Sum); }

template <Op kPair, Op kWhole>
Node extreme(Call& call) {
  if (call.arguments.size() == 1) return numbers_in(call, kWhole);
  Node result = call.number(0);
  for (size_t i = 1; i < call.arguments.size(); ++i) {
    result = arithmetic(call.checker(), kPair, std::move(result), call.number(i), call.span);
  }
  return result;
}

Node clamp(Call& call) {
  Node node = make_node(Op::Clamp, call.types().wide_integer, call.span);
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    node.kids.push_back(call.number(i));
    node.type = common_type(call.types(), node.type, node.kids.back().type);
  }
  return node;
}

Node absolute(Call& call) {
  Node value = call.number(0);
  const TypeRef type = common_type(call.types(), value.type, call.types().wide_integer);
  return make_node(Op::Abs, type, call.span, std::move(value));
}

Node isqrt(Call& call) {
  return make_node(Op::Isqrt, call.types().integer, call.span,
                   check_as(call.scope, call.arguments[0], call.types().wide_integer));
}

Node power(Call& call) {
  Node base = call.number(0);
  return make_node(Op::Power, call.types().wide_decimal, call.span, std::move(base),
                   check_as(call.scope, call.arguments[1], call.types().decimal));
}

Node positive_step(Call& call, size_t argument) {
  Node step = require_number(call.checker(), check_constant(call.checker(), call.arguments[argument], nullptr));
  if (step.failed() || step.number.num > 0) return step;
  return call.checker().fail("out-of-range", step.span, "a step is above 0");
}

template <Rounding kRounding>
Node rounding(Call& call) {
  const auto round = [&](Node value) {
    return value.failed()
               ? value
               : indexed(kRounding, make_node(Op::Round, call.types().wide_integer, call.span, std::move(value)));
  };
  if (call.arguments.size() == 1) return round(call.number(0));
  const Node step = positive_step(call, 1);
  Node steps = round(arithmetic(call.checker(), Op::Divide, call.number(0), step, call.span));
  return arithmetic(call.checker(), Op::Multiply, std::move(steps), step, call.span);
}

Node between(Call& call) {
  const bool stepped = call.arguments.size() == 3;
  Node step = stepped ? positive_step(call, 2) : literal({1}, call.types().integer, call.span);
  Node low = call.number(0);
  Node high = call.number(1);
  const bool whole = !stepped || (step.type->is(Kind::Int) && low.type->is(Kind::Int) && high.type->is(Kind::Int));
  if (!stepped && (low.type->is(Kind::Decimal) || high.type->is(Kind::Decimal))) {
    return call.checker().fail("unrounded", call.span, "with no step, the ends of `between` are whole numbers",
                               "round them, as in `floor(x)`, or give a step: `between(low, high, 0.1)`");
  }
  const TypeRef type = whole ? call.types().integer : call.types().decimal;
  Node roll = make_node(Op::Between, type, call.span, std::move(low), std::move(high), std::move(step));
  for (Node& kid : roll.kids) kid = convert(call.checker(), std::move(kid), type);
  return roll;
}

Node chance(Call& call) {
  Node probability = call.number(0);
  // Anything from 1 up always succeeds, so a whole number is all but surely a percentage without its sign.
  if (probability.type->is(Kind::Int)) {
    return call.checker().fail("wrong-type", probability.span, "a chance runs from 0 to 1, and this is a whole number",
                               "write a percentage, as in `30%` or `x * 1%`");
  }
  const Fraction fixed = probability.number;
  if (probability.op == Op::Literal && (fixed.num < 0 || fixed.num > fixed.den)) {
    return call.checker().fail("out-of-range", probability.span, "a chance runs from 0 to 1",
                               "write a percentage, as in `30%`");
  }
  return make_node(Op::Chance, call.types().boolean, call.span, std::move(probability));
}

Node pick(Call& call) {
  if (Node weighted = check_weighted_pick(call.scope, call.arguments[0]); weighted.present()) {
    weighted.span = call.span;
    return weighted;
  }
  const bool named = call.expected != nullptr && call.expected->required()->is_named();
  Node domain = check_domain(call.scope, call.arguments[0], named ? call.expected->required() : nullptr);
  const TypeRef type = domain.failed() ? domain.type : domain.type->element;
  return make_node(Op::Pick, type, call.span, std::move(domain));
}

Node shuffle(Call& call) {
  Node domain = check_domain(call.scope, call.arguments[0]);
  if (domain.failed()) return domain;
  const int capacity = domain.type->room();
  const TypeRef type = call.types().collection(Kind::List, domain.type->element, capacity);
  return make_node(Op::Shuffle, type, call.span, convert(call.checker(), std::move(domain), type));
}

Node first(Call& call) {
  Node domain = check_domain(call.scope, call.arguments[0]);
  const TypeRef type = domain.failed() ? domain.type : call.types().optional(domain.type->element);
  return make_node(Op::FirstOf, type, call.span, std::move(domain));
}

Node last(Call& call) {
  Checker& checker = call.checker();
  Node items = items_where(call, check_domain(call.scope, call.arguments[0]), [&](Node at, Node count) {
    return compare(
        checker, Comparison::Equal,
        arithmetic(checker, Op::Add, std::move(at), literal({1}, checker.types.integer, call.span), call.span),
        std::move(count), call.span);
  });
  const TypeRef type = items.failed() ? items.type : call.types().optional(items.type->element);
  return make_node(Op::FirstOf, type, call.span, std::move(items));
}

Node set_order(Call& call) {
  Node domain = check_domain(call.scope, call.arguments[0]);
  if (domain.failed()) return domain;
  if (domain.type->element->is(Kind::Entity))
    return make_node(Op::Reorder, call.types().nothing, call.span, std::move(domain));
  return call.checker().fail("wrong-type", domain.span,
                             fmt::format("expected a list of entities, found {}", with_article(domain.type)));
}

Node count(Call& call) {
  Node domain = check_domain(call.scope, call.arguments[0]);
  if (domain.op == Op::Generator && domain.type->element->is(Kind::Bool)) {
    return call.checker().fail("wrong-type", domain.span, "this would count the false ones too",
                               "put the condition last: `count(x for x in xs if ...)`");
  }
  return make_node(Op::Count, call.types().wide_integer, call.span, std::move(domain));
}

template <Op kOp>
Node quantifier(Call& call) {
  Node domain = check_domain(call.scope, call.arguments[0]);
  if (!domain.failed() && !domain.type->element->is(Kind::Bool)) {
    return call.checker().fail("wrong-type", domain.span,
                               fmt::format("expected conditions, found {}", with_article(domain.type)),
                               "put the condition first: `any(x > 0 for x in xs)`");
  }
  return make_node(kOp, call.types().boolean, call.span, std::move(domain));
}

Node uses(Call& call) {
  Scope& scope = call.scope;
  const Term& column = call.arguments[0];
  const Term& parameter = call.arguments[1];
  Node row;
  if (column.form == Form::Member) row = check_value(scope, column[0]);
  if (column.form == Form::Name && scope.setting.self >= 0) row = scope.local(scope.setting.self, column.span);
  if (row.failed()) return row;
  const std::string& name = column.form == Form::Member ? column[1].text : column.text;
  const int index =
      row.present() && row.type->is(Kind::Row) ? find_named(scope.game().shape(row.type).fields, name) : -1;
  if (index < 0 || !runs_rules(scope.game(), scope.game().shape(row.type).fields[index])) {
    return call.checker().fail("wrong-type", column.span, "expected a table's column that holds rules");
  }
  const Function& function = scope.game().functions[scope.game().shape(row.type).fields[index].function];
  const int local = find_named(function.locals, parameter.text);
  if (local < 1 || local >= kMostUsedParameters) {
    return call.checker().fail("unknown-name", parameter.span, fmt::format("expected a parameter of `{}`", name),
                               did_you_mean(parameter.text, names_of(function.locals)));
  }
  Node node = indexed(index, make_node(Op::Uses, call.types().boolean, call.span, std::move(row)));
  node.number = {local};
  return node;
}

Node suppose(Call& call) {
  Node inner = check_value(call.scope, call.arguments[0]);
  if (inner.failed()) return inner;
  if (inner.op != Op::Call)
    return call.checker().fail("wrong-type", inner.span, "`suppose` takes the call of a rule",
                               "put this in a rule, and call that");
  if (has_part(inner.type, [](TypeRef part) { return part->is(Kind::Entity); }))
    return call.checker().fail("wrong-type", inner.span, "what is supposed cannot give an entity",
                               "it might never have been spawned");
  const TypeRef type = require_storable(call.checker(), inner.type, inner.span);
  if (type->is(Kind::Error)) return call.checker().invalid(call.span);
  return make_node(Op::Suppose, type->is(Kind::Optional) ? type : call.types().optional(type), call.span,
                   std::move(inner));
}

constexpr size_t kMany = 64;
constexpr auto kRules = std::to_array<Builtin>({
    {"min", "a, b, ...", 1, kMany, extreme<Op::Min, Op::Least>},
    {"max", "a, b, ...", 1, kMany, extreme<Op::Max, Op::Most>},
    {"clamp", "value, low, high", 3, 3, clamp},
    {"abs", "value", 1, 1, absolute},
    {"isqrt", "value", 1, 1, isqrt},
    {"pow", "base, exponent", 2, 2, power},
    {"floor", "value, step", 1, 2, rounding<Rounding::Down>},
    {"ceil", "value, step", 1, 2, rounding<Rounding::Up>},
    {"trunc", "value, step", 1, 2, rounding<Rounding::TowardZero>},
    {"round_half_up", "value, step", 1, 2, rounding<Rounding::HalfUp>},
    {"round_half_down", "value, step", 1, 2, rounding<Rounding::HalfDown>},
    {"between", "low, high, step", 2, 3, between},
    {"chance", "probability", 1, 1, chance},
    {"pick", "items", 1, 1, pick},
    {"shuffle", "items", 1, 1, shuffle},
    {"count", "items", 1, 1, count},
    {"first", "items", 1, 1, first},
    {"last", "items", 1, 1, last},
    {"sum", "numbers", 1, 1, sum},
    {"any", "conditions", 1, 1, quantifier<Op::Any>},
    {"all", "conditions", 1, 1, quantifier<Op::All>},
    {"uses", "column, parameter", 2, 2, uses},
    {"set_order", "entities", 1, 1, set_order},
    {"suppose", "call", 1, 1, suppose},
});

}  // namespace

Names names_in(std::span<const Builtin> table) {
  Names names;
  for (const Builtin& builtin : table) names.emplace_back(builtin.name);
  return names;
}

Node apply(const Builtin& builtin, Call call) {
  const size_t given = call.arguments.size();
  const std::string usage = fmt::format("it is `{}({})`", builtin.name, builtin.parameters);
  if (given < builtin.fewest || given > builtin.most) {
    return call.checker().fail(
        "wrong-arguments", call.span,
        fmt::format("`{}` cannot take {}", builtin.name, counted(std::ssize(call.arguments), "argument")), usage);
  }
  for (const Term& argument : call.arguments) {
    if (argument.form != Form::Labelled) continue;
    return call.checker().fail("wrong-arguments", argument[0].span,
                               fmt::format("the arguments of `{}` go without names", builtin.name), usage);
  }
  return builtin.check(call);
}

Names builtin_names() { return names_in(kRules); }

std::optional<Node> check_builtin(Scope& scope, const Term& call, TypeRef expected) {
  const int index = find_named(kRules, call[0].text);
  if (index < 0) return std::nullopt;
  return apply(kRules[index], {scope, rest_of(call, 1), call.span, expected, {}});
}

}  // namespace spar::check
