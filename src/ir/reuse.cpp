// Uses a value that a register already holds, in place of reading or working it out again. The ranges of indices tell
// which stores can reach a word, which a C compiler cannot see.
#include <algorithm>

#include "base/scoped.h"
#include "ir/passes.h"

namespace spar::ir {
namespace {

struct Region {
  Space space = Space::Position;
  int array = -1;
  Range words;

  bool meets(const Region& other) const {
    return space == other.space && array == other.array && words.low <= other.words.high &&
           other.words.low <= words.high;
  }
};

// A bag's size is not in the IR.
constexpr int64_t kAnySize = INT32_MAX;

Region region_of(const Expr& address, int64_t words) {
  const Range index = address[0] ? address[0]->range : Range{};
  return {address->space, address->array, {address->value + index.low, address->value + index.high + words - 1}};
}

class Reuser {
 public:
  void walk(Statements& statements) {
    const uint64_t outer = learnt_;
    Statements out;
    out.reserve(statements.size());
    for (Statement& statement : statements) {
      for (Expr& arg : statement.args) arg = reused(arg);
      if (statement.kind == Do::Copy && copy_known_words(statement, out)) continue;
      walk_one(statement);
      out.push_back(std::move(statement));
    }
    statements = std::move(out);
    forget_if([&](const Fact& fact) { return fact.number >= outer; });
  }

 private:
  static constexpr size_t kMostFacts = 64;
  static constexpr int kFewWords = 4;

  struct Fact {
    uint64_t number = 0;
    Expr expr;
    Expr value;  // A register or a constant.
    std::vector<int64_t> registers;
    std::vector<Region> regions;
  };

  void learn(const Expr& expr, const Expr& value) {
    Fact fact{learnt_++, expr, value};
    visit(expr, [&](const Expr& part) {
      if (part.is(Op::Register)) fact.registers.push_back(part->value);
      if (part.is(Op::Load) || part.is(Op::NarrowKey))
        fact.regions.push_back(region_of(part[0], part.is(Op::Load) ? 1 : kAnySize));
    });
    if (value.is(Op::Register)) fact.registers.push_back(value->value);
    if (facts_.size() == kMostFacts) facts_.erase(facts_.begin());
    facts_.push_back(std::make_shared<const Fact>(std::move(fact)));
  }

  void forget_if(Callback<bool(const Fact&)> test) {
    std::erase_if(facts_, [&](const auto& fact) { return test(*fact); });
  }

  void forget_region(const Expr& address, int64_t words) {
    const Region written = region_of(address, words);
    forget_if([&](const Fact& fact) {
      return std::ranges::any_of(fact.regions, [&](const Region& read) { return read.meets(written); });
    });
  }

  void forget_what_changes(const Statement& statement) {
    const Exprs& args = statement.args;
    for (const int result : statement.results)
      forget_if([&](const Fact& fact) { return std::ranges::count(fact.registers, result) > 0; });
    switch (statement.kind) {
      case Do::Store: forget_region(args[0], 1); break;
      case Do::Zero:
      case Do::Copy:
        // One from the start of the position may run on into the next space.
        if (args[0]->space == Space::Position && args[0]->value == 0) facts_.clear();
        forget_region(args[0], statement.number);
        break;
      case Do::Below:
      case Do::Chance: forget_region(args[0], slot::kStreamWords); break;
      case Do::BagMove: forget_region(args[1], kAnySize); [[fallthrough]];
      case Do::Forget:
      case Do::BagAdd:
      case Do::BagRemove: forget_region(args[0], kAnySize); break;
      // What lives across a stop becomes a part of the position.
      case Do::Call:
      case Do::Suspend:
      case Do::Report: facts_.clear(); break;
      default: break;
    }
  }

  // Code that ends the function changes nothing that follows it.
  void forget_what_changes(const Statements& statements) {
    if (ends_function(statements)) return;
    for (const Statement& statement : statements) {
      forget_what_changes(statement);
      forget_what_changes(statement.body);
      forget_what_changes(statement.otherwise);
    }
  }

  static bool ends_function(const Statements& statements) {
    const auto is_straight = [](const Statement& each) { return each.body.empty() && each.otherwise.empty(); };
    return !statements.empty() && statements.back().leaves() && statements.back().kind != Do::Break &&
           std::ranges::all_of(statements, is_straight);
  }

  Expr held(const Expr& part) {
    for (const auto& fact : facts_) {
      if (fact->expr->size != part->size || !same(fact->expr, part)) continue;
      if (fact->value.is_constant()) return fact->value;
      return reg(static_cast<int>(fact->value->value), intersect(part->range, fact->value->range));
    }
    return {};
  }

  Expr reused(const Expr& expr) {
    return rewrite(expr, [&](const Expr& part) {
      const Expr value = part[0] && !part.is(Op::Address) ? held(part) : Expr();
      return value ? value : part;
    });
  }

  // False unless the copy is of a few known words, or of zeros.
  bool copy_known_words(const Statement& copy, Statements& out) {
    Exprs words;
    while (std::ssize(words) < copy.number) {
      words.push_back(held(load(offset(copy.args[1], std::ssize(words)))));
      if (!words.back()) return false;
    }
    Statements made;
    if (std::ranges::all_of(words, [](const Expr& word) { return word.is(0); })) {
      made.push_back({.kind = Do::Zero, .number = copy.number, .args = {copy.args[0]}});
    } else if (copy.number <= kFewWords && !copy.args[0][0]) {
      for (const Expr& word : words)
        made.push_back({.kind = Do::Store, .args = {offset(copy.args[0], std::ssize(made)), word}});
    }
    for (Statement& statement : made) {
      walk_one(statement);
      out.push_back(std::move(statement));
    }
    return !made.empty();
  }

  void walk_arm(Statements& arm) {
    if (arm.empty()) return;
    const Scoped untouched(facts_, facts_);
    walk(arm);
  }

  void walk_one(Statement& statement) {
    const Exprs& args = statement.args;
    if (statement.kind == Do::If) {
      walk_arm(statement.body);
      walk_arm(statement.otherwise);
    }
    if (statement.kind == Do::If || statement.kind == Do::Loop) forget_what_changes(statement.body);
    if (statement.kind == Do::If) forget_what_changes(statement.otherwise);
    if (statement.kind == Do::Loop || statement.kind == Do::Block) walk(statement.body);
    forget_what_changes(statement);
    if (statement.kind == Do::Assign && args[0][0] && !reads(args[0], statement.results[0]))
      learn(args[0], reg(statement.results[0], args[0]->range));
    if (statement.kind == Do::Store && !args[1][0] && args[1]->range.within(kWord) && is_steady(args[0]))
      learn(load(args[0]), args[1]);
    if (statement.kind == Do::Zero && statement.number <= kFewWords && !args[0][0]) {
      for (int word = 0; word < statement.number; ++word) learn(load(offset(args[0], word)), 0);
    }
  }

  // A store might change a word that its own address is read from.
  static bool is_steady(const Expr& address) {
    bool has_read = false;
    visit(address, [&](const Expr& part) { has_read = has_read || part.is(Op::Load) || part.is(Op::NarrowKey); });
    return !has_read;
  }

  std::vector<std::shared_ptr<const Fact>> facts_;
  uint64_t learnt_ = 0;
};

}  // namespace

void reuse_values(Function& function) { Reuser().walk(function.body); }

}  // namespace spar::ir
