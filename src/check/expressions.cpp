// Checks an expression of any form, and the forms that make collections.
#include <algorithm>

#include "check/presentation.h"

namespace spar::check {
namespace {

TypeRef expected_element(TypeRef expected) {
  if (expected == nullptr || expected->is(Kind::Error)) return expected;
  return expected->required()->is_collection() ? expected->required()->element : nullptr;
}

TypeRef list_of(Scope& scope, TypeRef element, int64_t capacity, Span span) {
  const TypeRef stored = require_storable(scope.checker, element, span);
  return require_storable(scope.checker, scope.types().collection(Kind::List, stored, static_cast<int>(capacity)),
                          span);
}

Node check_list(Scope& scope, const Term& term, TypeRef expected) {
  Checker& checker = scope.checker;
  TypeRef element = expected_element(expected);
  if (element != nullptr && element->is(Kind::List) && element->capacity == 0 && !checker.in_constant) {
    element = scope.types().collection(Kind::List, element->element, limits::kDefaultCapacity);
  }
  Node list = make_node(Op::List, nullptr, term.span);
  for (const Term& item : term.parts) {
    const TypeRef hint = element == nullptr && !list.kids.empty() ? list[0].type : element;
    list.kids.push_back(check_value(scope, item, hint));
  }
  if (element == nullptr && list.kids.empty()) {
    return checker.fail("wrong-type", term.span, "an empty list does not show what it holds", "state the type");
  }
  if (element == nullptr) {
    std::vector<Node*> items(list.kids.size());
    std::ranges::transform(list.kids, items.begin(), [](Node& item) { return &item; });
    element = unify(checker, items);
  }
  const auto may_be_none = [](const Node& item) { return item.type->is(Kind::Optional); };
  if (element->is(Kind::Row) && std::ranges::any_of(list.kids, may_be_none)) element = scope.types().optional(element);
  list.type = list_of(scope, element, std::max<int64_t>(1, std::ssize(list.kids)), term.span);
  if (list.failed()) return checker.invalid(term.span);
  for (Node& item : list.kids) item = convert(checker, std::move(item), list.type->element);
  return list;
}

Node check_range(Scope& scope, const Term& term) {
  const TypeRef integer = scope.types().integer;
  Node range =
      make_node(Op::Range, integer, term.span, check_as(scope, term[0], integer), check_as(scope, term[1], integer));
  const int64_t count = trip_bound(range);
  const int64_t low = range[0].number.num;
  const TypeRef element = count > 0 ? scope.types().ranged(Kind::Int, low, low + count - 1) : integer;
  range.type = list_of(scope, element,
                       count > 0 ? std::min<int64_t>(count, limits::kCapacity) : limits::kDefaultCapacity, term.span);
  return range;
}

bool has_weight(const Term& generator) { return generator.parts.size() > 4 && generator[4].text == "weight"; }

// The items of `domain` that pass the condition, as a list.
Node candidates(Scope& scope, int local, Node domain, Node condition) {
  const Span span = domain.span;
  const TypeRef type = list_of(scope, domain.type->element, domain.type->room(), span);
  return indexed(
      local, make_node(Op::Generator, type, span, std::move(domain), std::move(condition), scope.local(local, span)));
}

// Where its items are used one by one and never kept, they may be fractions.
Node check_generator(Scope& scope, const Term& term, TypeRef expected, bool kept) {
  if (has_weight(term)) return scope.checker.fail("misplaced", term[4].span, "`weight` belongs in `pick(...)`");
  Node domain = check_domain(scope, term[1]);
  const LocalBlock block(scope);
  const int local = scope.declare(term[0], domain.failed() ? domain.type : domain.type->element);
  Node condition = check_condition(scope, term[2]);
  Node value = check_value(scope, term[3], expected_element(expected));
  if (domain.failed()) return domain;
  const int capacity = domain.type->room();
  const TypeRef type = kept || !value.type->is(Kind::Fraction)
                           ? list_of(scope, value.type, capacity, value.span)
                           : scope.types().collection(Kind::List, value.type, capacity);
  if (type->is(Kind::Error)) return scope.checker.invalid(term.span);
  value = convert(scope.checker, std::move(value), type->element);
  if (term.parts.size() > 4) {
    Node items = candidates(scope, local, std::move(domain), std::exchange(condition, {}));
    const TypeRef list = items.type;
    domain = indexed(local, make_node(Op::Sorted, list, term.span, std::move(items)));
    for (const Term& key : rest_of(term, 4)) domain.kids.push_back(check_rank(scope, key));
  }
  return indexed(local,
                 make_node(Op::Generator, type, term.span, std::move(domain), std::move(condition), std::move(value)));
}

Node check_dice(Scope& scope, const Term& term) {
  const auto count = constant_int(scope.checker, term[0], 1, limits::kCapacity, "the number of dice");
  const auto sides = constant_int(scope.checker, term[1], 1, INT32_MAX, "the number of sides");
  if (!count || !sides) return scope.checker.invalid(term.span);
  const TypeRef type = scope.types().wide_integer;
  return make_node(Op::Dice, type, term.span, literal({*count}, type, term.span), literal({*sides}, type, term.span));
}

Node check_form(Scope& scope, const Term& term, TypeRef expected) {
  const Types& types = scope.types();
  switch (term.form) {
    case Form::Number: {
      // `1.0` and `100%` are decimals, so that a variable which starts as one can hold others.
      if (term.text.find_first_of(".%") == std::string::npos)
        return literal(term.number, types.wide_integer, term.span);
      return literal(term.number, term.number.is_decimal() ? types.wide_decimal : types.fraction, term.span);
    }
    case Form::Text: return check_text_value(scope.checker, term);
    case Form::Dice: return check_dice(scope, term);
    case Form::Name: return check_name(scope, term, expected);
    case Form::Member:
    case Form::SafeMember: return check_member(scope, term);
    case Form::Index: return check_index(scope, term);
    case Form::Call: return check_call(scope, term, expected);
    case Form::Spawn: return check_spawn(scope, term);
    case Form::Emit: return check_emit(scope, term);
    case Form::Using: return check_using(scope, term, check_value(scope, term[1], expected));
    case Form::Unary: return check_unary(scope, term);
    case Form::Binary: return check_binary(scope, term, expected);
    case Form::Range: return check_range(scope, term);
    case Form::List: return check_list(scope, term, expected);
    case Form::Generator: return check_generator(scope, term, expected, true);
    case Form::Conditional:
    case Form::Match:
    case Form::Weighted: return check_branching_value(scope, term, expected);
    default: return scope.checker.fail("misplaced", term.span, "expected a value here");
  }
}

}  // namespace

Node check_expression(Scope& scope, const Term& term, TypeRef expected) {
  const Scoped deeper(scope.checker.depth, scope.checker.depth + 1);
  while (expected != nullptr && expected->key != nullptr) expected = expected->fields[0];
  return check_form(scope, term, expected);
}

Node check_value(Scope& scope, const Term& term, TypeRef expected) {
  Node node = check_expression(scope, term, expected);
  if (!node.type->is(Kind::Nothing)) return node;
  if (node.type == scope.types().wording) return only_shown(scope.checker, term.span);
  return scope.checker.fail("wrong-type", term.span, "this gives no value",
                            node.op == Op::Call ? "a rule that returns one says so: `-> int`" : "");
}

Node check_as(Scope& scope, const Term& term, TypeRef type) {
  return convert(scope.checker, check_value(scope, term, type), type);
}

Node check_condition(Scope& scope, const Term& term) {
  return term.present() ? check_as(scope, term, scope.types().boolean) : Node{};
}

Node check_stream(Scope& scope, const Term& term) {
  return term.form == Form::Generator ? check_generator(scope, term, nullptr, false) : check_domain(scope, term);
}

Node check_rank(Scope& scope, const Term& key) {
  if (key.text != "highest" && key.text != "lowest")
    return scope.checker.fail("misplaced", key.span, "expected `highest` or `lowest`");
  Node value = check_value(scope, key[0]);
  const TypeRef type = value.type->required();
  if (!type->is_number() && !type->is_named() && !type->is(Kind::Bool) && !value.failed()) {
    return scope.checker.fail("wrong-type", value.span, fmt::format("{} has no order", with_article(type)),
                              "rank by a number, a bool, an enum or a row");
  }
  return make_node(key.text == "highest" ? Op::Highest : Op::Lowest, type, key.span, std::move(value));
}

Node check_weighted_pick(Scope& scope, const Term& generator) {
  if (generator.form != Form::Generator || !has_weight(generator)) return {};
  Node domain = check_domain(scope, generator[1]);
  if (domain.failed()) return domain;
  const LocalBlock block(scope);
  const int local = scope.declare(generator[0], domain.type->element);
  Node items = candidates(scope, local, std::move(domain), check_condition(scope, generator[2]));
  Node weight = check_number(scope, generator[4][0]);
  const TypeRef natural = scope.types().ranged(weight.type->is(Kind::Int) ? Kind::Int : Kind::Decimal, 0, INT32_MAX);
  weight = convert(scope.checker, std::move(weight), natural);
  Node value = check_value(scope, generator[3]);
  const TypeRef type = value.type;
  return indexed(
      local, make_node(Op::PickWeighted, type, generator.span, std::move(items), std::move(weight), std::move(value)));
}

Node check_domain(Scope& scope, const Term& term, TypeRef element) {
  const int pool = term.form == Form::Name ? find_named(scope.game().entities, term.text) : -1;
  if (pool >= 0 && type_at_hand(scope, term.text) == nullptr && !scope.checker.in_constant) {
    const TypeRef entity = scope.game().entities[pool].type;
    return make_node(Op::Roster, scope.types().collection(Kind::List, entity, default_capacity(entity)), term.span);
  }
  if (const TypeRef set = named_set(scope, term)) {
    return make_node(Op::Every, scope.types().collection(Kind::List, set, static_cast<int>(set->high)), term.span);
  }
  Node domain =
      check_value(scope, term, element != nullptr ? scope.types().collection(Kind::List, element, 1) : nullptr);
  if (domain.failed() || domain.type->is_collection()) return domain;
  return scope.checker.fail(
      "wrong-type", term.span,
      fmt::format("expected a list, a bag, a range or a table, found {}", with_article(domain.type)));
}

}  // namespace spar::check
