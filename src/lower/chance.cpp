// Every roll comes down to one of two: a uniform number below a count, or a biased coin. A host that decides the rolls
// is also told weights, which may add up to far more than it could try one by one.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

constexpr Range kCounts{1, INT32_MAX};
// Beyond these, the totals on the way are worth keeping.
constexpr int kFewDice = 8;
constexpr int kFewSides = 20;

Expr rules_stream(Body& body) {
  const int in_use = body.unit.stream;
  return offset(ledger(ir::slot::kStreams), in_use >= 0 ? body.code.read(ledger(in_use), {0, INT32_MAX}) : Expr(0));
}

Range results_below(const Expr& count) { return {0, std::max<int64_t>(0, count->range.high - 1)}; }

Expr sample_below(Body& body, const Expr& count) {
  return body.code.add(Do::Below, 0, {rules_stream(body), count}, results_below(count));
}

// `describe` writes `stride` words for each result.
Expr ask_for_roll(Body& body, ir::Site site, const Expr& count, ir::Builder::Code describe) {
  if (site.stride > 0) body.unit.need(Space::Options, count->range.high * site.stride);
  return await_answer(body, body.unit.add_site(std::move(site)), [&](int /*exit*/) {
    body.code.store(ledger(ir::slot::kOptionCount), count);
    describe();
  });
}

Expr roll_below(Body& body, const Expr& count, Span span, bool in_series) {
  return sample_or_ask(
      body, results_below(count), [&] { return sample_below(body, count); },
      [&] {
        return ask_for_roll(body, {.kind = SiteKind::UniformRoll, .span = span, .in_series = in_series}, count, [] {});
      });
}

Expr roll_coin(Body& body, const Number& chance, Span span) {
  ir::Builder& code = body.code;
  const auto describe = [&] {
    for (int at = 0; const Expr& part : {code.pin(min(max(chance.num, 0), chance.den)), chance.den}) {
      code.store(ir::address(Space::Options, at++), part / ir::kHalfScale);
      code.store(ir::address(Space::Options, at++), part % ir::kHalfScale);
    }
  };
  return sample_or_ask(
      body, ir::kBool, [&] { return code.add(Do::Chance, 0, {rules_stream(body), chance.num, chance.den}, ir::kBool); },
      [&] { return ask_for_roll(body, {.kind = SiteKind::BiasedRoll, .span = span, .stride = 2}, 2, describe); });
}

ir::Site weighted_site(Span span, bool in_series = false) {
  return {.kind = SiteKind::WeightedRoll, .span = span, .stride = 1, .in_series = in_series};
}

// For a host, the first of a bag's equal items stands for them all.
Expr roll_in_bag(Body& body, const Sequence& bag, const Expr& count, Span span, bool in_series) {
  ir::Builder& code = body.code;
  const auto weigh = [&] {
    const Expr first = code.variable({0, bag.type->capacity - 1}, 0);
    code.count(0, count, [&](const Expr& at, int /*exit*/) {
      const Expr key = code.pin(bag_key(body, item_at(body, bag, at)));
      code.when(unequal(key, bag_key(body, item_at(body, bag, code.pin(first)))), [&] { code.assign(first, at); });
      code.store(offset(ir::address(Space::Options, 0), at), 0);
      code.store(offset(ir::address(Space::Options, 0), first), (at - first) + 1);
    });
  };
  return sample_or_ask(
      body, results_below(count), [&] { return sample_below(body, count); },
      [&] {
        return ask_for_roll(body, weighted_site(span, in_series), code.pin(count, {1, bag.type->capacity}), weigh);
      });
}

template <class... Parts>
void log_roll(Body& body, Span span, const Parts&... parts) {
  if (body.unit.plan.log) report(body, SiteKind::Note, span, message(body, parts...));
}

// Numbers here are in their stored form.
Expr roll_between(Body& body, TypeRef type, const Expr& low, const Expr& high, const Expr& step, Span span,
                  bool in_series = false) {
  ir::Builder& code = body.code;
  const Expr width = code.pin(high - low);
  const ir::Site fault{.span = span,
                       .code = "out-of-range",
                       .help = "the lower end comes first, and there can be up to 2^31 - 1 results"};
  const Message text = message(body, "cannot roll between ", scalar(type, low), " and ", scalar(type, high));
  const Expr count = code.pin((require(body, width, {0, (kCounts.high * step->value) - 1}, fault, text) / step) + 1);
  const auto position_of = [&](const Value& forced) {
    const Expr above = code.pin(to_words(forced)[0] - low);
    return select(equal(above % step, 0) & (above <= width), above / step, -1);
  };
  const Expr position = forced_or(body, type, {0, count->range.high - 1}, span, position_of,
                                  [&] { return roll_below(body, count, span, in_series); });
  return code.pin(low + (position * step), {low->range.low, std::max(low->range.low, high->range.high)});
}

Value lower_between(Body& body, const Node& node) {
  const Values given = values(body, node.kids);
  Exprs stored;
  for (const Value& each : given) stored.push_back(body.code.pin(to_words(each)[0]));
  Value result = scalar(node.type, roll_between(body, node.type, stored[0], stored[1], stored[2], node.span));
  log_roll(body, node.span, "rolled ", result, " in ", given[0], "..", given[1]);
  return result;
}

Value lower_dice(Body& body, const Node& node) {
  const int64_t dice = node[0].number.num;
  const int64_t sides = node[1].number.num;
  const Expr total = body.code.variable({0, dice * sides}, 0);
  body.code.count(0, dice, [&](const Expr& /*die*/, int /*exit*/) {
    count_steps(body, node.steps, node.span);
    const Expr face =
        roll_between(body, body.game.types.integer, 1, sides, 1, node.span, dice <= kFewDice && sides <= kFewSides);
    body.code.assign(total, total + face);
  });
  Value result = scalar(node.type, body.code.pin(total, {dice, dice * sides}));
  log_roll(body, node.span, "rolled ", result, fmt::format(" on {}d{}", dice, sides));
  return result;
}

Value lower_chance(Body& body, const Node& node) {
  const Number chance = number(body, node[0]);
  const auto outcome_of = [&](const Value& forced) {
    return select(select(forced.word(), chance.num > 0, chance.num < chance.den), forced.word(), -1);
  };
  Value result = scalar(node.type, forced_or(body, node.type, ir::kBool, node.span, outcome_of,
                                             [&] { return roll_coin(body, chance, node.span); }));
  log_roll(body, node.span, "rolled ", result, " on a chance of ", Value{body.game.types.fraction, chance});
  return result;
}

Expr require_items(Body& body, const Sequence& items, Span span) {
  return body.code.check(items.count, kCounts,
                         body.fault_site("empty", span, "there is nothing here to pick from", "test `.empty` first"));
}

Expr total_weight(Body& body, TypeRef weight, const Expr& total, Span span) {
  const ir::Site fault{
      .span = span, .code = "out-of-range", .help = "the sum must be above 0, and fit " + with_article(weight)};
  return require(body, total, kCounts, fault, message(body, "these weights add up to ", scalar(weight, total)));
}

// An item that a test cannot write down is forced by its position.
TypeRef forced_type(TypeRef item) {
  const bool by_value = item->is_number() || item->is_named() || item->is(Kind::Entity) || item->is(Kind::Bool);
  return by_value ? item : nullptr;
}

Value lower_weighted_pick(Body& body, const Node& node) {
  ir::Builder& code = body.code;
  const Sequence items = sequence_of(body, node[0], false);
  const int capacity = items.type->capacity;
  const Expr weights = code.array(capacity + 1);
  code.zero(weights, capacity + 1);
  const Expr sum = code.variable({0, int64_t{INT32_MAX} * capacity}, 0);
  code.count(0, items.count, [&](const Expr& at, int /*exit*/) {
    count_steps(body, node.steps, node.span);
    body.locals[node.index] = {.value = item_at(body, items, at)};
    const Expr weight = code.pin(to_words(value(body, node[1]))[0]);
    code.store(offset(weights, at), weight);
    code.assign(sum, sum + weight);
  });
  require_items(body, items, node.span);
  const Expr total = total_weight(body, node[1].type, code.pin(sum), node.span);
  const TypeRef named = forced_type(items.type->element);
  const auto place_of = [&](const Value& forced) {
    const Expr place =
        code.pin(named != nullptr ? find_item(body, items, forced)
                                  : select(within(forced.word(), {0, capacity}), forced.word(), capacity),
                 {0, capacity});
    return select(load(offset(weights, place)) > 0, place, -1);
  };
  const Range places{0, capacity - 1};
  const auto sample = [&] {
    const Expr left = code.variable(ir::kWord, sample_below(body, total));
    const Expr at = code.variable(places, 0);
    code.loop([&](int found) {
      code.assign(left, left - load(offset(weights, at)));
      code.leave_if(left < 0, found);
      code.assign(at, at + 1);
    });
    return code.pin(at);
  };
  const auto ask = [&] {
    body.unit.need(Space::Options, capacity);
    return ask_for_roll(body, weighted_site(node.span), items.count,
                        [&] { code.copy(ir::address(Space::Options, 0), weights, capacity); });
  };
  const Expr place = forced_or(body, named != nullptr ? named : body.game.types.integer, places, node.span, place_of,
                               [&] { return sample_or_ask(body, places, sample, ask); });
  const WatchScope scope(body);
  bind(body, node.index, item_at(body, items, place));
  log_roll(body, node.span, "picked ", local_value(body, node.index));
  return value(body, node[2]);
}

// Picks without replacement, so that a test can force an order by naming it.
Value lower_shuffle(Body& body, const Node& node) {
  const Place left = temporary(body, node.type);
  write(body, left, value(body, node[0]));
  const Place result = empty_collection(body, node.type);
  body.code.count(0, sequence_of(body, fetch(body, left)).count, [&](const Expr& /*at*/, int /*exit*/) {
    count_steps(body, node.steps, node.span);
    insert(body, result,
           take_at(body, left, roll_position(body, sequence_of(body, fetch(body, left)), node.span, true)), node.span);
  });
  log_roll(body, node.span, "shuffled into ", fetch(body, result));
  return fetch(body, result);
}

}  // namespace

Expr roll_position(Body& body, const Sequence& sequence, Span span, bool in_series) {
  const Expr count = require_items(body, sequence, span);
  const TypeRef named = forced_type(sequence.type->element);
  const auto position_of = [&](const Value& forced) {
    const Expr position = named != nullptr ? find_item(body, sequence, forced) : forced.word();
    return select(position < count, position, -1);
  };
  return forced_or(body, named != nullptr ? named : body.game.types.integer,
                   {0, std::max<int64_t>(0, count->range.high - 1)}, span, position_of, [&] {
                     return sequence.type->is(Kind::Bag) ? roll_in_bag(body, sequence, count, span, in_series)
                                                         : roll_below(body, count, span, in_series);
                   });
}

Expr roll_arm(Body& body, const Node& node) {
  ir::Builder& code = body.code;
  Exprs totals{0};
  for (size_t i = 0; i < node.kids.size(); i += 2)
    totals.push_back(code.pin(totals.back() + to_words(value(body, node[i]))[0]));
  const int64_t arms = std::ssize(totals) - 1;
  const Expr total = total_weight(body, node[0].type, totals.back(), node.span);
  const auto arm_of = [&](const Value& forced) {
    Expr possible = 0;
    for (int i = 1; i <= arms; ++i)
      possible = code.pin(possible | (equal(forced.word(), i) & (totals[i] > totals[i - 1])));
    return select(possible, forced.word() - 1, -1);
  };
  const auto sample = [&] {
    const Expr rolled = sample_below(body, total);
    Expr passed = 0;
    for (int i = 1; i < arms; ++i) passed = code.pin(passed + (rolled >= totals[i]));
    return passed;
  };
  const auto ask = [&] {
    return ask_for_roll(body, weighted_site(node.span), arms, [&] {
      for (int i = 0; i < arms; ++i) code.store(ir::address(Space::Options, i), totals[i + 1] - totals[i]);
    });
  };
  const Expr arm = forced_or(body, body.game.types.integer, {0, arms - 1}, node.span, arm_of,
                             [&] { return sample_or_ask(body, {0, arms - 1}, sample, ask); });
  log_roll(body, node.span, "rolled arm ", scalar(body.game.types.integer, arm + 1), fmt::format(" of {}", arms));
  return arm;
}

Value lower_roll(Body& body, const Node& node) {
  switch (node.op) {
    case Op::Between: return lower_between(body, node);
    case Op::Dice: return lower_dice(body, node);
    case Op::Chance: return lower_chance(body, node);
    case Op::PickWeighted: return lower_weighted_pick(body, node);
    case Op::Shuffle: return lower_shuffle(body, node);
    default: {
      const Sequence items = sequence_of(body, node[0], false);
      Value item = item_at(body, items, roll_position(body, items, node.span, false));
      log_roll(body, node.span, "picked ", item);
      return item;
    }
  }
}

}  // namespace spar::lower
