#include "lower/options.h"

#include <algorithm>

namespace spar::lower {
namespace {

// Calls `use` on each value, with whether it is one that is to be listed.
void each_value(Body& body, const Node& argument, Callback<void(const Value&, const Expr& position, const Expr& listed)> use) {
  ir::Builder& code = body.code;
  const Sequence items = sequence_of(body, argument[0], false);
  const bool in_bag = items.type->is(Kind::Bag);
  const Expr previous = code.variable({0, INT32_MAX}, 0);
  code.count(0, items.count, [&](const Expr& at, int /*exit*/) {
    if (argument.counts_steps) count_step(body, argument.span);
    const Value item = item_at(body, items, at);
    Expr listed = 1;
    if (in_bag) {
      const Expr key = item.type->is_named() ? item.word() : bag_key(body, item);
      listed = code.pin(unequal(key, previous));
      code.assign(previous, key);
    } else if (!items.first) {
      Sequence earlier = items;
      earlier.count = at;
      listed = equal(find_item(body, earlier, item), at);
      if (item.type->is(Kind::Entity)) listed = listed & unequal(item.word(), 0);
    }
    use(convert(body, item, argument.type->element, argument.span), at, listed);
  });
}

// The values to list, each once. With a condition that fails, just none.
Sequence distinct_values(Body& body, const Node& argument, const Node& condition) {
  ir::Builder& code = body.code;
  const TypeRef list = argument.type;
  const int room = list->capacity;
  const int stride = words_of(list->element);
  const Expr start = code.array(1 + (room * stride));
  const Expr count = code.variable({0, room}, 0);
  code.zero(offset(start, 1), stride);
  const auto fill = [&] {
    each_value(body, argument, [&](const Value& item, const Expr& /*position*/, const Expr& listed) {
      code.when(listed, [&] {
        const Expr at = trip_bound(argument[0]) == room ? code.pin(count, {0, room - 1}) : code.check(count, {0, room - 1}, too_many_site(body, argument.span));
        write(body, {list->element, offset(start, (at * stride) + 1)}, item);
        code.assign(count, at + 1);
      });
    });
  };
  code.when(condition.present() ? word(body, condition) : Expr(1), fill, [&] { code.assign(count, 1); });
  return {list, code.pin(count), start, {}};
}

}  // namespace

bool mentions(const Node& node, int index) {
  return (node.op == Op::Local && node.index == index) ||
         std::ranges::any_of(node.kids, [&](const Node& kid) { return mentions(kid, index); });
}

int too_many_site(Body& body, Span span) {
  return body.fault_site("limit", span, fmt::format("this choice is past the limit of {} options", grouped(limits::kOptions)),
                         "split it into two choices");
}

OptionWalk::OptionWalk(Body& body, const Node& option, Expr weight) : body_(body), option_(option), weight_(std::move(weight)) {
  if (option[0].present()) split_guard(option[0]);
  if (argument_count() < 2 || (!conditions_.empty() && conditions_.back().level == argument_count())) return;
  // Only a domain that cannot fault may be worked out before it is known to be needed.
  const Node& last = option.kids.back();
  if (last[0].op == Op::State || last[0].op == Op::Param || last[0].op == Op::Every) tail_ = distinct_values(body, last, {});
}

// Each part of the guard is tested as soon as it and the parts before it have their arguments.
void OptionWalk::split_guard(const Node& guard) {
  if (guard.op == Op::And) {
    split_guard(guard[0]);
    split_guard(guard[1]);
    return;
  }
  int level = conditions_.empty() ? 0 : conditions_.back().level;
  for (int i = level; i < argument_count(); ++i) {
    if (mentions(guard, argument(i).index)) level = i + 1;
  }
  conditions_.push_back({&guard, level});
}

Expr OptionWalk::passes(size_t level, Expr allowed) {
  for (const Condition& condition : conditions_) {
    if (std::cmp_equal(condition.level, level)) allowed = body_.code.and_then(allowed, [&] { return word(body_, *condition.node); });
  }
  return allowed;
}

void OptionWalk::run(Callback<void(const Group&)> use) {
  offered_ = body_.code.variable(ir::kBool, 0);
  Group group;
  descend(group, 1, use);
  if (weight_) body_.code.add(Do::Tally, 0, {body_.unit.schema.options[option_.index].tally, weight_ & offered_});
}

void OptionWalk::descend(Group& group, const Expr& allowed, Callback<void(const Group&)> use) {
  ir::Builder& code = body_.code;
  const size_t level = group.arguments.size();
  const Expr passed = passes(level, allowed);
  if (std::cmp_equal(level, argument_count() - (has_tail() ? 1 : 0))) {
    finish(group, passed, use);
    return;
  }
  const Node& next = argument(level);
  const ir::Option& described = body_.unit.schema.options[option_.index];
  const bool is_key = level == 0 && weight_ && described.key_shape >= 0;
  const auto with_value = [&](const Value& item, const Expr& position, const Expr& listed) {
    body_.locals[next.index].value = item;
    group.arguments.push_back(item);
    group.positions.push_back(position);
    if (is_key) key_offered_ = code.variable(ir::kBool, 0);
    descend(group, listed, use);
    if (is_key) code.add(Do::Tally, 0, {(item.word() * 2) + (described.tally + 2), weight_ & key_offered_});
    group.arguments.pop_back();
    group.positions.pop_back();
  };
  code.when(passed, [&] {
    if (!next[1].present()) {
      each_value(body_, next, with_value);
      return;
    }
    const Sequence items = distinct_values(body_, next, next[1]);
    code.count(0, items.count, [&](const Expr& at, int /*exit*/) {
      if (next.counts_steps) count_step(body_, next.span);
      with_value(item_at(body_, items, at), at, 1);
    });
  });
}

void OptionWalk::finish(Group& group, const Expr& allowed, Callback<void(const Group&)> use) {
  ir::Builder& code = body_.code;
  group.count = code.pin(allowed);
  if (has_tail()) {
    const Node& condition = option_.kids.back()[1];
    group.takes_tail = code.pin(condition.present() ? code.and_then(group.count, [&] { return word(body_, condition); }) : group.count);
    group.count = code.pin(select(group.takes_tail, tail_.count, group.count));
  }
  if (weight_) code.assign(offered_, offered_ | (group.count > 0));
  if (key_offered_) code.assign(key_offered_, key_offered_ | (group.count > 0));
  use(group);
}

Values OptionWalk::arguments_at(const Group& group, const Expr& position) {
  Values arguments = group.arguments;
  if (!has_tail()) return arguments;
  Value last = item_at(body_, tail_, position);
  for (Expr& word : last.words) {
    if (last.type->is(Kind::Optional)) word = body_.code.pin(select(group.takes_tail, word, 0));
  }
  arguments.push_back(std::move(last));
  return arguments;
}

void Pick::set(Body& body, const Expr& number, const Values& arguments) const {
  body.code.assign(option, number);
  for (size_t at = 0; const Value& argument : arguments) {
    for (const Expr& word : to_words(argument)) body.code.assign(words[at++], word);
  }
}

}  // namespace spar::lower
