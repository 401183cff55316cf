#include "lower/ranking.h"

namespace spar::lower {
namespace {

// Joins whole-number keys into as few numbers as will hold them. The first is 1 or more, so that 0 is worse than any.
Keys pack(const Keys& keys) {
  Keys packed{{1}};
  for (const Number& key : keys) {
    Number& last = packed.back();
    const Range range = key.num->range;
    const Expr joined = (last.num * (range.high - range.low + 1)) + (key.num - range.low);
    if (!key.den.is_constant()) {
      packed.push_back(key);
    } else if (last.den.is(1) && joined->range.within(ir::kExact)) {
      last.num = joined;
    } else {
      packed.push_back({key.num});
    }
  }
  return packed;
}

// The place of the item that the keys of `sorted` put first. There must be one.
Expr best_place(Body& body, const Node& sorted, const Sequence& items) {
  ir::Builder& code = body.code;
  const Expr best = code.variable({0, sorted.type->capacity - 1}, 0);
  Ranking ranking(body);
  const Scoped unexplained(body.explains, false);
  ir::Statements search = code.capture([&] {
    code.count(0, items.count, [&](const Expr& at, int /*exit*/) {
      count_steps(body, sorted.steps, sorted.span);
      body.locals[sorted.index] = {.value = item_at(body, items, at)};
      Keys keys;
      for (const Node& key : std::span(sorted.kids).subspan(1)) add_key(body, keys, key.op, value(body, key[0]));
      ranking.consider(keys, [&] { code.assign(best, at); });
    });
  });
  ranking.start();
  code.append(std::move(search));
  return code.pin(best);
}

}  // namespace

void add_key(Body& body, Keys& keys, Op direction, Value key) {
  if (key.type->is(Kind::Optional)) {
    keys.push_back({is_present(body, key)});
    key = unwrap(key);
  }
  const Number number = key.type->is_number() ? key.number : Number{key.word()};
  keys.push_back({direction == Op::Lowest || direction == Op::First ? -number.num : number.num, number.den});
}

void Ranking::consider(const Keys& keys, ir::Builder::Code keep) {
  Keys candidate = pack(keys);
  for (Number& key : candidate) {
    key.num = code_.pin(key.num);
    best_.push_back(variable_for(key));
  }
  Expr better = 0;
  for (size_t i = candidate.size(); i-- > 0;) {
    const auto is = [&](check::Comparison comparison) { return compare(body_, comparison, candidate[i], best_[i]); };
    better = code_.pin(is(check::Comparison::Greater) | (is(check::Comparison::Equal) & better));
  }
  code_.when(better, [&] {
    for (size_t i = 0; i < candidate.size(); ++i) assign(best_[i], candidate[i]);
    keep();
  });
}

void Ranking::start() {
  for (const Number& key : best_) assign(key, {0});
}

Number Ranking::variable_for(const Number& key) {
  return {code_.variable(hull(key.num->range, {0, 0})),
          key.den.is(1) ? key.den : code_.variable(hull(key.den->range, {1, 1}))};
}

void Ranking::assign(const Number& variable, const Number& key) {
  code_.assign(variable.num, key.num);
  if (!variable.den.is(1)) code_.assign(variable.den, key.den);
}

// By selection, which needs no room for the keys.
Value lower_sorted(Body& body, const Node& node) {
  const Place left{node.type, stable_value(body, node[0]).address};
  const Place result = empty_collection(body, node.type);
  body.code.count(0, sequence_of(body, fetch(body, left)).count, [&](const Expr& /*at*/, int /*exit*/) {
    insert(body, result, take_at(body, left, best_place(body, node, sequence_of(body, fetch(body, left)))), node.span);
  });
  return fetch(body, result);
}

Value lower_first(Body& body, const Node& node) {
  const Node& domain = node[0];
  const Place result = temporary(body, node.type);
  const Value none = none_of(body, node.type);
  const WatchScope scope(body);
  write(body, result, none);
  const auto keep = [&](const Value& item) { write(body, result, convert(body, item, node.type, node.span)); };
  // Only the best need be found, unless its value may have gone and be skipped.
  const auto is_sure = [&] {
    return !domain[2].type->is(Kind::Entity) || (domain[2].op == Op::Local && domain[2].index == domain.index);
  };
  if (domain.op == Op::Generator && domain[0].op == Op::Sorted && is_sure()) {
    const Sequence items = sequence_of(body, domain[0][0], false);
    body.code.when(items.count > 0, [&] {
      bind(body, domain.index, item_at(body, items, best_place(body, domain[0], items)));
      for (size_t key = 1; body.explains && key < domain[0].kids.size(); ++key) value(body, domain[0][key][0]);
      keep(value(body, domain[2]));
    });
  } else {
    for_each(body, domain, &node, [&](const Value& item, int exit) {
      keep(item);
      body.code.leave(exit);
    });
  }
  return fetch(body, result);
}

}  // namespace spar::lower
