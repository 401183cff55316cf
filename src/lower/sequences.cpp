// Reads lists, bags, ranges and tables as one kind of thing, and works out values over them.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

// Bags are in the order of their values' ordinals. A record's first field counts the most.
Expr ordinal_of(TypeRef type, const Expr*& word) {
  if (!type->is(Kind::Record)) return *word++ - type->low;
  Expr ordinal = 0;
  for (const TypeRef field : type->fields) ordinal = (ordinal * variety(field)) + ordinal_of(field, word);
  return ordinal;
}

void decode_ordinal(Body& body, TypeRef type, const Expr& ordinal, Exprs& words) {
  if (!type->is(Kind::Record)) words.push_back(body.code.pin(ordinal + type->low));
  for (int64_t scale = variety(type); const TypeRef field : type->fields) {
    scale /= variety(field);
    decode_ordinal(body, field, (ordinal / scale) % variety(field), words);
  }
}

// An explanation lists the items, and not the test of each, unless that rolls.
Expr passes(Body& body, const Node& condition) {
  const Scoped explains(body.explains, body.explains && (effects_of(body.game, condition) & check::kRolls) != 0);
  return condition.present() ? word(body, condition) : Expr(1);
}

void walk_items(Body& body, const Node& domain, bool stable, const Node* counted_loop, Visit visit) {
  if (domain.op == Op::Generator) {
    const bool changes = may_change(body, domain[1]) || may_change(body, domain[2]);
    const Node* counted = domain.steps > 0 ? &domain : counted_loop;
    walk_items(body, domain[0], stable || changes, counted, [&](const Value& item, int exit) {
      const WatchScope scope(body);
      bind(body, domain.index, item);
      body.code.when(passes(body, domain[1]), [&] {
        const Value made = value(body, domain[2]);
        body.code.when(made.type->is(Kind::Entity) ? unequal(made.word(), 0) : Expr(1), [&] { visit(made, exit); });
      });
    });
    return;
  }
  walk_sequence(body, domain, stable, [&](const Value& item, int exit) {
    if (counted_loop != nullptr) count_steps(body, counted_loop->steps, counted_loop->span);
    visit(item, exit);
  });
}

Expr count_items(Body& body, const Node& domain) {
  if (domain.op != Op::Generator || may_remove(body, domain)) return sequence_of(body, domain, false).count;
  const Expr count = body.code.variable({0, trip_bound(domain) > 0 ? trip_bound(domain) : INT32_MAX}, 0);
  for_each(body, domain, nullptr, [&](const Value& /*item*/, int /*exit*/) { body.code.assign(count, count + 1); });
  return body.code.pin(count);
}

Expr index_of(Body& body, const Node& node) {
  const Value item = stable_value(body, node[1]);
  Sequence items;
  const Value wanted = kept_through(body, item, node[0], [&] { items = sequence_of(body, node[0], false); });
  const Expr found = find_item(body, items, wanted);
  require(body, found < items.count, {1, 1},
          {.span = node.span, .code = "missing-item", .help = "test for it first with `in`"},
          message(body, wanted, " is not in this list"));
  return found;
}

Expr quantify(Body& body, const Node& node) {
  const int deciding = node.op == Op::Any ? 1 : 0;
  const Expr result = body.code.variable(ir::kBool, 1 - deciding);
  walk_items(body, node[0], false, &node, [&](const Value& item, int exit) {
    body.code.when(equal(item.word(), deciding), [&] {
      body.code.assign(result, deciding);
      body.code.leave(exit);
    });
  });
  return body.code.pin(result);
}

Value fold_numbers(Body& body, const Node& node) {
  ir::Builder& code = body.code;
  // Stored numbers are folded in their stored form, which has no denominator to carry.
  const bool exact = node.type->is(Kind::Fraction);
  const Place total = temporary(body, exact ? node.type : body.game.types.wide_integer);
  const Expr started = code.variable(ir::kBool, 0);
  write(body, total, {total.type, {0}});
  walk_items(body, node[0], false, &node, [&](const Value& item, int /*exit*/) {
    const Number next = exact ? item.number : Number{code.pin(to_words(item)[0])};
    const Number so_far = fetch(body, total).number;
    if (node.op == Op::Sum) {
      write(body, total, {total.type, add(body, so_far, next, node.span)});
      return;
    }
    const Expr better =
        compare(body, node.op == Op::Least ? check::Comparison::Less : check::Comparison::Greater, next, so_far);
    code.when(better | negated(started), [&] { write(body, total, {total.type, next}); });
    code.assign(started, 1);
  });
  if (node.op != Op::Sum)
    code.check(started, {1, 1}, body.fault_site("empty", node.span, "there are no numbers here to compare"));
  Number result = fetch(body, total).number;
  if (!exact && node.op != Op::Sum) result.num = code.pin(result.num, ir::kWord);
  if (node.type->is(Kind::Decimal)) result.den = kDecimalScale;
  return {node.type, result};
}

}  // namespace

Sequence sequence_of(Body& body, const Value& collection) {
  const TypeRef type = collection.type;
  const Expr start =
      collection.address ? collection.address : offset(ir::address(Space::Data, 0), collection.word(), true);
  return {type, body.code.read(start, {0, type->capacity > 0 ? type->capacity : limits::kCapacity}), start, {}};
}

Sequence sequence_of(Body& body, const Node& domain, bool stable) {
  if (domain.op == Op::Every) return {domain.type, std::ssize(body.game.shape(domain.type->element).members), {}, 1};
  if (domain.op == Op::Range) {
    const Values ends = values(body, domain.kids);
    return {domain.type, body.code.pin(max(ends[1].word() - ends[0].word() + 1, 0)), {}, ends[0].word()};
  }
  return sequence_of(body, stable ? stable_value(body, domain) : value(body, domain));
}

Value item_at(Body& body, const Sequence& sequence, const Expr& position) {
  const TypeRef element = sequence.type->element;
  if (sequence.first) return scalar(element, body.code.pin(sequence.first + position, {element->low, element->high}));
  if (sequence.type->is(Kind::List))
    return fetch(body, {element, offset(sequence.address, (position * words_of(element)) + 1)});
  const Range keys{1, variety(element)};
  const Expr key = has_wide_keys(sequence.type) ? load(offset(sequence.address, position + 1), keys)
                                                : narrow_key(sequence.address, position, keys);
  Exprs words;
  decode_ordinal(body, element, keys.high - (element->is(Kind::Record) ? body.code.pin(key) : key), words);
  return from_words(element, std::move(words));
}

Expr bag_key(Body& body, const Value& item) {
  const Exprs words = to_words(item);
  const Expr* word = words.data();
  return body.code.pin(variety(item.type) - ordinal_of(item.type, word));
}

void walk_sequence(Body& body, const Node& domain, bool stable, Visit visit) {
  const Sequence items = sequence_of(body, domain, stable);
  const bool may_go = stable && items.address && (body.source->effects & check::kRemoves) != 0 &&
                      holds_removable(body.game, items.type);
  const WatchScope scope(body);
  if (may_go) watch(body, {items.type, items.address}, -1, true);
  body.code.count(0, items.count, [&](const Expr& at, int exit) {
    const Value item = item_at(body, items, at);
    body.code.when(may_go && item.type->is(Kind::Entity) ? unequal(item.word(), 0) : Expr(1),
                   [&] { visit(item, exit); });
  });
}

void for_each(Body& body, const Node& domain, const Node* counted_loop, Visit visit) {
  walk_items(body, domain, false, counted_loop, visit);
}

Expr find_item(Body& body, const Sequence& sequence, const Value& item) {
  const Expr found = body.code.variable({0, sequence.count->range.high}, sequence.count);
  body.code.count(0, sequence.count, [&](const Expr& at, int exit) {
    body.code.when(equals(body, item_at(body, sequence, at), item), [&] {
      body.code.assign(found, at);
      body.code.leave(exit);
    });
  });
  return body.code.pin(found);
}

Value lower_aggregate(Body& body, const Node& node) {
  if (node.op == Op::IndexOf) return scalar(node.type, index_of(body, node));
  if (node.op == Op::Count) return scalar(node.type, count_items(body, node[0]));
  if (node.op == Op::Any || node.op == Op::All) return scalar(node.type, quantify(body, node));
  return fold_numbers(body, node);
}

}  // namespace spar::lower
