// Runs the rule of one row of a column or a family.
#include "lower/lowering.h"

namespace spar::lower {

void search(Body& body, const Expr& key, std::span<const int> firsts, Callback<void(size_t)> use) {
  if (firsts.size() == 1) {
    use(0);
    return;
  }
  const size_t half = firsts.size() / 2;
  // An arm may read through words that mean something else in the others, so it must not run ahead of its test.
  body.code.when(
      key < firsts[half], [&] { search(body, key, firsts.first(half), use); },
      [&] { search(body, key, firsts.subspan(half), [&](size_t found) { use(half + found); }); }, ir::Hint::KeepBranch);
}

Value run_cell(Body& body, const Values& parameters) {
  const std::vector<int>& cells = body.source->cells;
  std::vector<int> firsts;  // Of the stretches of rows that run the same function.
  for (int row = 1; row < std::ssize(cells); ++row) {
    if (firsts.empty() || cells[firsts.back()] != cells[row]) firsts.push_back(row);
  }
  const Place result = temporary(body, body.source->result);
  body.watched.clear();  // Nothing is read after the call.
  if (!firsts.empty())
    search(body, parameters[0].word(), firsts,
           [&](size_t found) { write(body, result, call(body, cells[firsts[found]], parameters)); });
  return fetch(body, result);
}

}  // namespace spar::lower
