// Writes the statements of one function.
#pragma once

#include <span>

#include "ir/program.h"

namespace spar::ir {

class Builder {
 public:
  using Code = Callback<void()>;

  explicit Builder(Function& function) : function_(function), out_(&function.body) {}

  // Parameters are made before any other register.
  Expr parameter(Range range);
  // A register that may be set again and again.
  Expr variable(Range range);
  Expr variable(Range range, const Expr& start);
  // The value that `value` has now, whatever changes later. `known` is a range that it is known to lie in.
  Expr pin(const Expr& value);
  Expr pin(const Expr& value, Range known);
  Expr read(const Expr& address, Range range = kWord) { return pin(load(address, range)); }
  // The address of a new array with nothing in it yet.
  Expr array(int words);

  void assign(const Expr& variable, const Expr& value);
  void store(const Expr& address, const Expr& value) { add(Do::Store, 0, {address, value}); }
  void zero(const Expr& address, int words) { add(Do::Zero, words, {address}); }
  void copy(const Expr& to, const Expr& from, int words) { add(Do::Copy, words, {to, from}); }
  // Faults at `site` unless `value` lies in `range`. Gives the value, known to lie there.
  Expr check(const Expr& value, Range range, int site, const Exprs& shown = {});
  void fault(int site, const Exprs& shown = {});
  Exprs call(int function, Exprs arguments, std::span<const Range> results = {});
  // Any other statement, which sets one new register if it has a `result`.
  void add(Do kind, int number = 0, Exprs args = {});
  Expr add(Do kind, int number, Exprs args, Range result);

  void when(const Expr& condition, Code yes, Hint hint = Hint::None);
  void when(const Expr& condition, Code yes, Code no, Hint hint = Hint::None);
  // `body` gets the label to leave by.
  void block(Callback<void(int)> body) { labelled(Do::Block, body); }
  void loop(Callback<void(int)> body) { labelled(Do::Loop, body); }
  void leave(int label) { add(Do::Break, label); }
  void leave_if(const Expr& condition, int label);
  // Runs `body` with each number from `begin` up to but not including `end`, and the label to leave by.
  void count(const Expr& begin, const Expr& end, Callback<void(const Expr&, int)> body);
  // `condition and next()`, where `next` runs only if it must, or if running it is harmless.
  Expr and_then(const Expr& condition, Callback<Expr()> next);

  // Gives what `code` writes, in place of adding it.
  Statements capture(Code code);
  void append(Statements statements);

 private:
  void labelled(Do kind, Callback<void(int)> body);
  bool is_variable(const Expr& value) const;

  Function& function_;
  Statements* out_;
  std::vector<bool> variables_;
};

}  // namespace spar::ir
