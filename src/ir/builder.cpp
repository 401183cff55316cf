#include "ir/builder.h"

#include <algorithm>

#include "base/scoped.h"

namespace spar::ir {

Expr Builder::parameter(Range range) {
  ++function_.parameters;
  return reg(function_.add_register(range), range);
}

Expr Builder::variable(Range range) {
  const int index = function_.add_register(range);
  variables_.resize(index + 1);
  variables_[index] = true;
  return reg(index, range);
}

Expr Builder::variable(Range range, const Expr& start) {
  Expr result = variable(range);
  assign(result, start);
  return result;
}

bool Builder::is_variable(const Expr& value) const {
  return value.is(Op::Register) && value->value < std::ssize(variables_) && variables_[value->value];
}

Expr Builder::pin(const Expr& value) { return pin(value, value->range); }

Expr Builder::pin(const Expr& value, Range known) {
  const Range range = intersect(value->range, known);
  if (range.low == range.high) return range.low;
  if (value.is(Op::Register) && !is_variable(value) && range == value->range) return value;
  return add(Do::Assign, 0, {value}, range);
}

Expr Builder::array(int words) {
  function_.arrays.push_back(words);
  Expr start = address(Space::Frame, 0, static_cast<int>(function_.arrays.size()) - 1);
  add(Do::Forget, 0, {start});
  return start;
}

void Builder::assign(const Expr& variable, const Expr& value) {
  add(Do::Assign, 0, {value});
  out_->back().results = {static_cast<int>(variable->value)};
}

Expr Builder::check(const Expr& value, Range range, int site, const Exprs& shown) {
  if (value->range.within(range)) return value;
  const Expr pinned = pin(value);
  if (shown.size() > 2) {
    when(negated(within(pinned, range)), [&] { fault(site, shown); }, Hint::Unlikely);
  } else {
    add(Do::Check, site, {pinned});
    out_->back().range = range;
    for (const Expr& part : shown) out_->back().args.push_back(same(part, value) ? pinned : part);
  }
  return pin(pinned, range);
}

void Builder::fault(int site, const Exprs& shown) {
  add(Do::Report, site, shown);
  add(Do::Halt);
}

Exprs Builder::call(int function, Exprs arguments, std::span<const Range> results) {
  add(Do::Call, function, std::move(arguments));
  Exprs values;
  for (const Range range : results) {
    out_->back().results.push_back(function_.add_register(range));
    values.push_back(reg(out_->back().results.back(), range));
  }
  return values;
}

void Builder::add(Do kind, int number, Exprs args) {
  out_->push_back({.kind = kind, .number = number, .args = std::move(args)});
}

Expr Builder::add(Do kind, int number, Exprs args, Range result) {
  add(kind, number, std::move(args));
  out_->back().results = {function_.add_register(result)};
  return reg(out_->back().results[0], result);
}

void Builder::when(const Expr& condition, Code yes, Hint hint) {
  if (condition.is(0)) return;
  Statement statement{.kind = Do::If, .args = {condition}, .body = capture(yes), .hint = hint};
  out_->push_back(std::move(statement));
}

void Builder::when(const Expr& condition, Code yes, Code no, Hint hint) {
  Statement statement{
      .kind = Do::If, .args = {condition}, .body = capture(yes), .otherwise = capture(no), .hint = hint};
  out_->push_back(std::move(statement));
}

void Builder::labelled(Do kind, Callback<void(int)> body) {
  const int label = function_.labels++;
  Statement statement{.kind = kind, .number = label, .body = capture([&] { body(label); })};
  out_->push_back(std::move(statement));
}

void Builder::leave_if(const Expr& condition, int label) {
  when(condition, [&] { leave(label); });
}

void Builder::count(const Expr& begin, const Expr& end, Callback<void(const Expr&, int)> body) {
  const Expr limit = pin(end);
  const Expr next =
      variable(hull(begin->range, {begin->range.low, std::max(begin->range.low, limit->range.high)}), begin);
  loop([&](int label) {
    leave_if(next >= limit, label);
    body(pin(next, {begin->range.low, std::max(begin->range.low, limit->range.high - 1)}), label);
    assign(next, next + 1);
  });
}

Expr Builder::and_then(const Expr& condition, Callback<Expr()> next) {
  const Expr first = pin(condition);
  Expr second;
  Statements code = capture([&] { second = next(); });
  const auto is_harmless = [&](const Statement& statement) {
    return statement.kind == Do::Assign && !is_variable(reg(statement.results[0], {})) &&
           is_speculable(statement.args[0]);
  };
  if (std::ranges::all_of(code, is_harmless) && is_speculable(second)) {
    append(std::move(code));
    return first & second;
  }
  const Expr result = variable(kBool, 0);
  when(first, [&] {
    append(std::move(code));
    assign(result, second);
  });
  return pin(result);
}

Statements Builder::capture(Code code) {
  Statements captured;
  {
    const Scoped redirect(out_, &captured);
    code();
  }
  return captured;
}

void Builder::append(Statements statements) { std::ranges::move(statements, std::back_inserter(*out_)); }

}  // namespace spar::ir
