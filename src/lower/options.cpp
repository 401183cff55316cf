#include "lower/options.h"

#include <algorithm>

namespace spar::lower {
namespace {

constexpr int kLargestMarkedPool = 64;

// Runs `use` unless an earlier item is the same.
void unless_repeated(Body& body, const Sequence& items, const Value& item, const Expr& position, const Expr& highest,
                     ir::Builder::Code use) {
  ir::Builder& code = body.code;
  const Expr word = to_words(item)[0];
  code.block([&](int skip) {
    // Lists mostly rise, and an item above all before it needs no search.
    code.when(
        word <= highest,
        [&] {
          code.count(0, position, [&](const Expr& earlier, int /*exit*/) {
            code.leave_if(equals(body, item_at(body, items, earlier), item), skip);
          });
        },
        ir::Hint::Unlikely);
    code.assign(highest, max(highest, word));
    use();
  });
}

// Calls `use` once for each different value of an argument.
void each_value(Body& body, const Node& argument, Callback<void(const Value&, const Expr& position)> use) {
  ir::Builder& code = body.code;
  const Sequence items = sequence_of(body, argument[0], false);
  const Expr previous = code.variable({0, INT32_MAX}, 0);  // Of a bag, the last key. Of a list, the highest item.
  const TypeRef element = items.type->element;
  const int marks =
      element->is(Kind::Entity) && element->high <= kLargestMarkedPool ? static_cast<int>(element->high) + 1 : 0;
  const Expr seen = marks > 0 ? code.array(marks) : Expr();
  if (seen) code.zero(seen, marks);
  code.count(0, items.count, [&](const Expr& at, int /*exit*/) {
    count_steps(body, argument.steps, argument.span);
    const Value item = item_at(body, items, at);
    const auto list_it = [&] { use(convert(body, item, argument.type->element, argument.span), at); };
    if (items.type->is(Kind::Bag)) {
      const Expr key = item.type->is_named() ? item.word() : bag_key(body, item);
      code.when(unequal(key, previous), list_it, ir::Hint::Erratic);
      code.assign(previous, key);
    } else if (items.first) {
      list_it();
    } else if (seen) {
      code.when(equal(load(offset(seen, item.word())), 0), [&] {
        code.store(offset(seen, item.word()), 1);
        list_it();
      });
    } else {
      unless_repeated(body, items, item, at, previous, list_it);
    }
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
  const auto fill = [&] {
    each_value(body, argument, [&](const Value& item, const Expr& /*position*/) {
      const Expr at = trip_bound(argument[0]) == room
                          ? code.pin(count, {0, room - 1})
                          : code.check(count, {0, room - 1}, too_many_site(body, argument.span));
      write(body, {list->element, offset(start, (at * stride) + 1)}, item);
      code.assign(count, at + 1);
    });
  };
  code.when(condition.present() ? word(body, condition) : Expr(1), fill, [&] {
    code.zero(offset(start, 1), stride);
    code.assign(count, 1);
  });
  return {list, code.pin(count), start, {}};
}

}  // namespace

int too_many_site(Body& body, Span span) {
  return body.fault_site("limit", span,
                         fmt::format("this choice is past the limit of {} options", grouped(limits::kOptions)),
                         "split it into two choices");
}

OptionWalk::OptionWalk(Body& body, const Node& option, Expr weight)
    : body_(body), option_(option), weight_(std::move(weight)) {
  if (argument_count() < 2 || mentions(option[0], option.kids.back().index)) return;
  // Only a domain that cannot fault may be worked out before it is known to be needed.
  const Node& last = option.kids.back();
  if (last[0].op == Op::State || last[0].op == Op::Param || last[0].op == Op::Every)
    tail_ = distinct_values(body, last, {});
}

// Counts one offer at `index` of the tallies if `walk` comes to an option, as it may do many times.
void OptionWalk::tally_once(const Expr& index, ir::Builder::Code walk) {
  offered_.push_back(body_.code.variable(ir::kBool, 0));
  walk();
  body_.code.add(Do::Tally, 0, {index, weight_ & offered_.back()});
  offered_.pop_back();
}

void OptionWalk::run(Callback<void(const Group&)> use) {
  Group group;
  const auto walk = [&] { descend(group, use); };
  weight_ ? tally_once(described().tally, walk) : walk();
}

void OptionWalk::descend(Group& group, Callback<void(const Group&)> use) {
  ir::Builder& code = body_.code;
  const size_t level = group.arguments.size();
  if (level == head_count()) {
    finish(group, use);
    return;
  }
  const Node& next = argument(level);
  const auto with_value = [&](const Value& item, const Expr& position) {
    body_.locals[next.index].value = item;
    group.arguments.push_back(item);
    group.positions.push_back(position);
    const auto walk = [&] { descend(group, use); };
    level == 0 && head_count() > 1 && is_keyed() ? tally_once(key_tally(item), walk) : walk();
    group.arguments.pop_back();
    group.positions.pop_back();
  };
  if (!next[1].present()) {
    each_value(body_, next, with_value);
    return;
  }
  const Sequence items = distinct_values(body_, next, next[1]);
  code.count(0, items.count, [&](const Expr& at, int /*exit*/) {
    count_steps(body_, next.steps, next.span);
    with_value(item_at(body_, items, at), at);
  });
}

void OptionWalk::finish(Group& group, Callback<void(const Group&)> use) {
  ir::Builder& code = body_.code;
  if (has_tail()) group.takes_tail = tail_applies(group.arguments);
  // The group is empty if it takes a tail and there is none.
  const Expr exists = has_tail() ? group.takes_tail <= tail_.count : Expr(1);
  code.when(
      option_[0].present() ? code.and_then(exists, [&] { return word(body_, option_[0]); }) : exists,
      [&] {
        for (const Expr& offered : offered_) code.assign(offered, 1);
        if (head_count() == 1 && is_keyed()) code.add(Do::Tally, 0, {key_tally(group.arguments[0]), weight_});
        use(group);
      },
      ir::Hint::Erratic);
}

Expr OptionWalk::tail_applies(const Values& arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) body_.locals[argument(i).index].value = arguments[i];
  const Node& condition = option_.kids.back()[1];
  return condition.present() ? word(body_, condition) : Expr(1);
}

void OptionWalk::each_in(const Group& group, Callback<void(const Group&)> use) {
  if (!has_tail()) {
    use(group);
    return;
  }
  body_.code.count(0, select(group.takes_tail, tail_.count, 1),
                   [&](const Expr& position, int /*exit*/) { use(one_of(group, position)); });
}

Group OptionWalk::one_of(Group group, const Expr& position) {
  const Place last = temporary(body_, tail_.type->element);
  if (last.type->is(Kind::Optional)) write(body_, last, none_of(body_, last.type));
  body_.code.when(group.takes_tail, [&] {
    Value item = item_at(body_, tail_, position);
    // What is listed is there, which spares a policy its tests for none.
    if (last.type->required()->is(Kind::Entity)) item.words[0] = body_.code.pin(item.word(), {1, INT32_MAX});
    write(body_, last, item);
  });
  group.arguments.push_back(fetch(body_, last));
  group.positions.push_back(position);
  return group;
}

void Pick::set(Body& body, const Expr& number, const Values& arguments) const {
  body.code.assign(option, number);
  for (size_t at = 0; const Value& argument : arguments) {
    for (const Expr& word : to_words(argument)) body.code.assign(words[at++], word);
  }
}

}  // namespace spar::lower
