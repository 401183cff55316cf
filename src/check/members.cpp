// What follows a dot, or stands in square brackets.
#include <algorithm>

#include "check/checker.h"

namespace spar::check {
namespace {

Node collection_member(Checker& checker, Node object, const Term& name, Span span) {
  if (name.text == "indices" && object.type->is(Kind::List)) return indices_of(checker, std::move(object), span);
  if (name.text != "count" && name.text != "empty") {
    return checker.fail("unknown-name", name.span, fmt::format("{} has no `{}`", with_article(object.type), name.text),
                        suggest_among(name.text, object.type->is(Kind::List) ? Names{"count", "empty", "indices"}
                                                                             : Names{"count", "empty"}));
  }
  Node count = make_node(Op::Count, checker.types.integer, span, std::move(object));
  if (name.text == "count") return count;
  return compare(checker, Comparison::Equal, std::move(count), literal({}, checker.types.integer, span), span);
}

Node no_such_member(Checker& checker, const std::string& what, const Term& name, Names known, const Holder* holder) {
  if (holder != nullptr) {
    const Names& traits = checker.game.shape(holder->traits).members;
    if (checker.may_suggest(name.text, traits.size())) std::ranges::copy(traits, std::back_inserter(known));
    if (!did_you_mean(name.text, {"traits"}).empty()) known.emplace_back("traits");
  }
  return checker.fail("unknown-name", name.span, fmt::format("{} has no `{}`", what, name.text),
                      checker.may_suggest(name.text, known.size()) ? suggest_among(name.text, known) : "");
}

// The first row whose key columns hold the given values.
Node find_by_key(Scope& scope, const Shape& table, const Term& term) {
  Checker& checker = scope.checker;
  if (term.parts.size() != table.key.size() + 1) {
    Names columns;
    for (const int column : table.key) columns.push_back(table.fields[column].name);
    return checker.fail("wrong-arguments", term.span, fmt::format("a row of {} is found by its key", table.name),
                        fmt::format("write `{}[{}]`", table.name, join(columns, ", ")));
  }
  const int row = scope.temporary(table.type);
  std::vector<Node> bindings;
  Node matches;
  for (size_t part = 1; const int column : table.key) {
    Node wanted = check_value(scope, term[part++], table.fields[column].type);
    const int local = scope.temporary(wanted.type);
    Node same =
        compare(checker, Comparison::Equal, field_of(checker, scope.local(row, term.span), column, {}, term.span),
                scope.local(local, wanted.span), wanted.span);
    matches = matches.present()
                  ? make_node(Op::And, checker.types.boolean, term.span, std::move(matches), std::move(same))
                  : std::move(same);
    bindings.push_back(
        indexed(local, make_node(Op::With, checker.types.optional(table.type), term.span, std::move(wanted))));
  }
  Node rows = check_domain(scope, term[0]);
  const TypeRef list = rows.type;
  Node found = make_node(Op::FirstOf, bindings[0].type, term.span,
                         indexed(row, make_node(Op::Generator, list, term.span, std::move(rows), std::move(matches),
                                                scope.local(row, term.span))));
  for (; !bindings.empty(); bindings.pop_back()) {
    bindings.back().kids.push_back(std::move(found));
    found = std::move(bindings.back());
  }
  return found;
}

Node find_by_id(Checker& checker, TypeRef set, const Term& term) {
  if (term[1].form != Form::Text && term[1].form != Form::Number) {
    return checker.fail(
        "not-constant", term[1].span, "an id in brackets is a text or a number, written out",
        set->is(Kind::Row) ? "to look rows up, give the table a `key`" : "to look up by number, use a list");
  }
  const std::string id =
      term[1].form == Form::Text ? term[1].text : number_text(term[1].number.num, term[1].number.den);
  return member_named(checker, set, {.span = term.span, .text = id});
}

Node required_reference(Checker& checker, Node object) {
  const TypeRef required = object.type->required();
  return required->is_reference() ? convert(checker, std::move(object), required) : object;
}

}  // namespace

Node indices_of(Checker& checker, Node list, Span span) {
  Types& types = checker.types;
  const int capacity = list.type->room();
  Node last = arithmetic(checker, Op::Subtract, make_node(Op::Count, types.integer, span, std::move(list)),
                         literal({1}, types.integer, span), span);
  return make_node(Op::Range, types.collection(Kind::List, types.integer, capacity), span,
                   literal({}, types.integer, span), convert(checker, std::move(last), types.integer));
}

Node field_of(Checker& checker, Node object, int index, const Term& name, Span span) {
  const Field& field = checker.game.shape(object.type).fields[index];
  if (field.is_rule) {
    return checker.fail("wrong-type", name.span, fmt::format("`{}` holds a rule", name.text),
                        fmt::format("run it with `{}(...)`", name.text));
  }
  if (object.type->is(Kind::Row)) {
    const TypeRef type = field.is_derived() ? finish_function(checker, field.function, name) : field.type;
    return indexed(index, make_node(Op::Column, type, span, std::move(object)));
  }
  if (field.is_derived()) {
    Node call = call_derived(checker, field.function, std::move(object), name);
    call.span = span;
    return call;
  }
  const Op op = object.type->is(Kind::Record) ? Op::Field : Op::Property;
  return indexed(index, make_node(op, field.type, span, std::move(object)));
}

Node member_of(Checker& checker, Node object, const Term& name, Span span) {
  object = required_reference(checker, std::move(object));
  const TypeRef type = object.type;
  if (object.failed()) return checker.invalid(span);
  if (object.op == Op::Stacks) return trait_field(checker, std::move(object), name, span);
  if (type->is_collection()) return collection_member(checker, std::move(object), name, span);
  if (type->is(Kind::Optional)) {
    return checker.fail("maybe-none", object.span, "this may be none", "read through it with `?.`, or use `if let`");
  }
  if (!type->is_reference() && !type->is(Kind::Record))
    return no_such_member(checker, with_article(type), name, {}, nullptr);
  const Shape& shape = checker.game.shape(type);
  if (const int index = find_named(shape.fields, name.text); index >= 0)
    return field_of(checker, std::move(object), index, name, span);
  if (type->traits != nullptr && find_named(checker.game.shape(type->traits).fields, name.text) >= 0) {
    return member_of(checker, convert(checker, std::move(object), type->traits), name, span);
  }
  const bool holds_traits = type->is(Kind::Entity);
  if (Node trait = holds_traits ? trait_member(checker, object, name, span) : Node{}; trait.present()) return trait;
  return no_such_member(checker, with_article(type), name, names_of(shape.fields),
                        holds_traits ? &checker.game.holder(type) : nullptr);
}

Node check_member(Scope& scope, const Term& term) {
  Checker& checker = scope.checker;
  const Term& name = term[1];
  if (const TypeRef set = named_set(scope, term[0])) {
    const Shape& shape = scope.game().shape(set);
    if (name.text == "count" && !shape.numbers.contains(name.text))
      return literal({std::ssize(shape.members)}, checker.types.wide_integer, term.span);
    Node member = member_named(checker, set, name);
    member.span = term.span;
    return member;
  }
  if (scope.checker.in_constant) return checker.fail("not-constant", term.span, "this must be a fixed value");
  if (is_game(scope, term[0])) {
    if (Node trait = trait_member(checker, {}, name, term.span); trait.present()) return trait;
    return no_such_member(checker, "the game", name, {}, checker.game.holders.data());
  }
  Node object = check_value(scope, term[0]);
  if (term.form == Form::SafeMember) object = as_optional(checker, std::move(object));
  if (term.form == Form::Member || !object.type->is(Kind::Optional) || object.type->is_none()) {
    return member_of(checker, std::move(object), name, term.span);
  }
  return if_present(
      scope, std::move(object), term.span,
      [&](Node present) { return member_of(checker, std::move(present), name, term.span); },
      [&] { return make_node(Op::None, scope.types().none, term.span); });
}

Node check_index(Scope& scope, const Term& term) {
  Checker& checker = scope.checker;
  const TypeRef set = named_set(scope, term[0]);
  if (set != nullptr && !scope.game().shape(set).key.empty()) return find_by_key(scope, scope.game().shape(set), term);
  if (term.parts.size() > 2)
    return checker.fail("wrong-arguments", term[2].span,
                        "only a table with a `key` of several columns takes more than one value here");
  if (set != nullptr) return find_by_id(checker, set, term);
  if (is_game(scope, term[0])) return check_trait_index(scope, {}, term);
  Node object = required_reference(checker, check_value(scope, term[0]));
  if (object.failed()) return object;
  const TypeRef type = object.type;
  if (type->is(Kind::Entity) || object.op == Op::Stacks) return check_trait_index(scope, std::move(object), term);
  if (type->key != nullptr)
    return make_node(Op::Entry, type->fields[0], term.span, std::move(object), check_as(scope, term[1], type->key));
  if (!type->is(Kind::List)) {
    return checker.fail("wrong-type", object.span,
                        fmt::format("only a list has numbered items, and this is {}", with_article(type)),
                        type->is(Kind::Bag) ? "a bag has no order: use `pick` or `.draw()`" : "");
  }
  return make_node(Op::Item, type->element, term.span, std::move(object),
                   check_as(scope, term[1], scope.types().wide_integer));
}

}  // namespace spar::check
