// The methods of lists and bags.
#include <array>

#include "check/builtins.h"

namespace spar::check {
namespace {

template <class... Kids>
Node change(Call& call, Op op, TypeRef result, Kids... kids) {
  if (!require_changeable(call.scope, call.object)) return call.checker().invalid(call.span);
  return make_node(op, result, call.span, std::move(call.object), std::move(kids)...);
}

template <Op kOp>
Node with_item(Call& call) {
  if (kOp == Op::Remove && !has_equality(call.object.type)) {
    return call.checker().fail("wrong-type", call.span, "these items hold text, which cannot be compared",
                               "use `.remove_at(index)`");
  }
  return change(call, kOp, call.types().nothing, check_as(call.scope, call.arguments[0], call.object.type->element));
}

// Reports unless the items of `from` can go into `to`.
void require_items_fit(Checker& checker, const Node& from, const Node& to) {
  if (from.failed() || to.failed() || convertible(from.type->element, to.type->element)) return;
  checker.fail("wrong-type", from.span,
               fmt::format("the items of {} cannot go into {}", with_article(from.type), with_article(to.type)));
}

Node add_all(Call& call) {
  Node items = check_domain(call.scope, call.arguments[0], call.object.type->element);
  require_items_fit(call.checker(), items, call.object);
  return change(call, Op::InsertAll, call.types().nothing, std::move(items));
}

Node move_to(Call& call) {
  Node destination = check_domain(call.scope, call.arguments[0]);
  require_items_fit(call.checker(), call.object, destination);
  require_changeable(call.scope, destination);
  return change(call, Op::MoveTo, call.types().nothing, std::move(destination));
}

Node remove_at(Call& call) {
  if (call.object.type->is(Kind::Bag))
    return call.checker().fail("wrong-type", call.span, "a bag has no order", "use `.remove(item)` or `.draw()`");
  return change(call, Op::RemoveAt, call.object.type->element,
                check_as(call.scope, call.arguments[0], call.types().wide_integer));
}

Node insert(Call& call) {
  if (call.object.type->is(Kind::Bag))
    return call.checker().fail("wrong-type", call.span, "a bag has no order", "use `.add(item)`");
  Node index = check_as(call.scope, call.arguments[0], call.types().wide_integer);
  return change(call, Op::InsertAt, call.types().nothing, std::move(index),
                check_as(call.scope, call.arguments[1], call.object.type->element));
}

Node index_of(Call& call) {
  const TypeRef list = call.object.type;
  if (list->is(Kind::Bag))
    return call.checker().fail("wrong-type", call.span, "a bag has no order", "use `item in bag`");
  if (!has_equality(list))
    return call.checker().fail("wrong-type", call.span, "these items hold text, which cannot be compared");
  Node item = check_as(call.scope, call.arguments[0], list->element);
  return make_node(Op::IndexOf, call.types().integer, call.span, std::move(call.object), std::move(item));
}

Node take(Call& call) {
  if (call.object.type->is(Kind::Bag))
    return call.checker().fail("wrong-type", call.span, "a bag has no order", "write `shuffle(bag).take(...)`");
  Node most = check_as(call.scope, call.arguments[0], call.types().wide_integer);
  const int local = call.scope.temporary(most.type);
  Node items = items_where(call, std::move(call.object), [&](Node at, const Node& /*count*/) {
    return compare(call.checker(), Comparison::Less, std::move(at), call.scope.local(local, call.span), call.span);
  });
  const TypeRef type = items.type;
  return indexed(local, make_node(Op::With, type, call.span, std::move(most), std::move(items)));
}

Node draw(Call& call) { return change(call, Op::Draw, call.object.type->element); }
Node clear(Call& call) { return change(call, Op::Clear, call.types().nothing); }

Node count_of(Call& call) {
  Node item = check_value(call.scope, call.arguments[0], call.object.type->element);
  return occurrences(call.scope, std::move(call.object), std::move(item), call.span);
}

constexpr auto kMethods = std::to_array<Builtin>({
    {"add", "item", 1, 1, with_item<Op::Insert>},
    {"add_all", "items", 1, 1, add_all},
    {"insert", "index, item", 2, 2, insert},
    {"index_of", "item", 1, 1, index_of},
    {"take", "count", 1, 1, take},
    {"remove", "item", 1, 1, with_item<Op::Remove>},
    {"remove_at", "index", 1, 1, remove_at},
    {"draw", "", 0, 0, draw},
    {"move_to", "destination", 1, 1, move_to},
    {"clear", "", 0, 0, clear},
    {"count_of", "item", 1, 1, count_of},
});

}  // namespace

Node items_where(Call& call, Node collection, Callback<Node(Node, Node)> keeps) {
  Scope& scope = call.scope;
  const Span span = call.span;
  if (collection.failed()) return collection;
  const TypeRef element = collection.type->element;
  const TypeRef type = call.types().collection(Kind::List, element, collection.type->room());
  // A list of any length is read where it lies, since a copy could not hold it all.
  const TypeRef held = collection.type->is(Kind::List) ? collection.type : type;
  const int list = scope.temporary(held);
  const int at = scope.temporary(call.types().integer);
  Node condition =
      keeps(scope.local(at, span), make_node(Op::Count, call.types().integer, span, scope.local(list, span)));
  Node item = make_node(Op::Item, element, span, scope.local(list, span), scope.local(at, span));
  Node kept =
      indexed(at, make_node(Op::Generator, type, span, indices_of(call.checker(), scope.local(list, span), span),
                            std::move(condition), std::move(item)));
  return indexed(
      list, make_node(Op::With, type, span, convert(call.checker(), std::move(collection), held), std::move(kept)));
}

Node check_method(Scope& scope, const Term& call, Node object) {
  const Term& name = call[0][1];
  const int index = find_named(kMethods, name.text);
  if (index >= 0) return apply(kMethods[index], {scope, rest_of(call, 1), call.span, nullptr, std::move(object)});
  const bool is_member = name.text == "count" || name.text == "empty";
  return scope.checker.fail("unknown-name", name.span,
                            fmt::format("{} has no rule `{}`", with_article(object.type), name.text),
                            is_member ? fmt::format("write `.{}` with no brackets", name.text)
                                      : suggest_among(name.text, names_in(kMethods)));
}

}  // namespace spar::check
