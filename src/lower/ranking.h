// Finds the best of some candidates by their keys: for policies, for `first`, and for sorting.
#pragma once

#include "lower/lowering.h"

namespace spar::lower {

using Keys = std::vector<Number>;  // Higher is better, and an earlier key counts for more.

// `direction` is Highest, Lowest, First or Last. None is worse than any value.
void add_key(Body& body, Keys& keys, Op direction, Value key);

// The best so far of a series of candidates. Of equals, the first stays.
class Ranking {
 public:
  explicit Ranking(Body& body) : body_(body), code_(body.code) {}

  // `keep` runs only for a new best.
  void consider(const Keys& keys, ir::Builder::Code keep);
  // Goes before the code that `consider` wrote, which is when the number of keys is known.
  void start();
  Expr found() const { return best_.empty() ? Expr(0) : best_[0].num > 0; }

 private:
  Number variable_for(const Number& key);
  void assign(const Number& variable, const Number& key);

  Body& body_;
  ir::Builder& code_;
  Keys best_;
};

}  // namespace spar::lower
