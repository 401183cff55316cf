// What the parts of the lowering share, and what each offers the others.
#pragma once

#include <fmt/core.h>

#include <deque>
#include <map>

#include "base/limits.h"
#include "base/scoped.h"
#include "ir/builder.h"
#include "lower/layout.h"
#include "lower/lower.h"

namespace spar::lower {

using check::Node;
using check::Op;
using ir::Do;
using ir::Expr;
using ir::Exprs;
using ir::Range;
using ir::Space;
using SiteKind = ir::Site::Kind;

// An exact number, not always in lowest terms. The denominator is above 0, and constant wherever it can be.
struct Number {
  Expr num;
  Expr den = 1;
  int64_t usual = 0;  // What a varying denominator is unless the number had to be reduced, if that is known.
};

// A value whose expressions will not change, though the memory that it points to may.
struct Value {
  TypeRef type = nullptr;
  Number number;  // For a number.
  Exprs words;    // For any other type that goes in registers.
  Expr address;   // For a type in memory.

  const Expr& word() const { return type->is_number() ? number.num : words[0]; }
};
using Values = std::vector<Value>;

// Text with values in it, for the log or for a fault.
struct Message {
  ir::Template pieces;
  Exprs values;
};

// Somewhere that a value is kept: in memory, or in registers that may be set.
struct Place {
  TypeRef type = nullptr;
  Expr address;
  Exprs registers;
  Message name;  // If changes to it go in the log.
};

enum class Routine : uint8_t { Add, Multiply, Compare, Isqrt };

// One program in the making.
struct Unit {
  const check::Game& game;
  const Plan& plan;
  const Layout& layout;
  ir::Program program;
  ir::Schema schema;
  std::deque<ir::Function> functions;
  std::map<int, int> lowered;  // From the game's functions to the program's.
  std::vector<int> waiting;    // The game's functions that are called and not yet lowered.
  std::map<Routine, int> routines;
  std::map<TypeRef, int> shapes;
  std::map<TypeRef, int> credits;  // For a table, where the ledger keeps the row whose rule is running.
  int quiet = -1;                  // In the ledger: whether options are being weighed, which the log leaves out.
  std::vector<int> metrics;        // From the game's metrics to the schema's.

  int add_function(std::string name, Span span = {});
  int function_for(int checked);
  int add_site(ir::Site site);
  // Room at the end of the ledger.
  int reserve(int words) { return std::exchange(program.size(Space::Ledger), program.size(Space::Ledger) + words); }
  int reserve_tallies(int64_t count) {
    return std::exchange(program.tallies, program.tallies + static_cast<int>(count));
  }
  void need(Space space, int64_t words);
};

struct Binding {
  Value value;
  Place variable;  // In place of the value, for a `var`.
};

// One function in the making.
struct Body {
  struct Jump {
    int label = -1;
    size_t credits = 0;  // How many were open where it leads.
  };

  Body(Unit& owner, int function, const check::Function& checked)
      : unit(owner),
        game(owner.game),
        code(owner.functions[function]),
        source(&checked),
        locals(checked.locals.size()) {}

  Unit& unit;
  const check::Game& game;
  ir::Builder code;
  const check::Function* source;
  std::vector<Binding> locals;
  Jump on_break, on_continue, on_return;
  Place result;
  std::vector<std::pair<Expr, Expr>> credits;  // Each open `credit`: where it is kept, and the row that it replaced.

  // A site for a fault that shows no values.
  int fault_site(std::string code_name, Span span, std::string_view text, std::string help = {});
};

inline Expr ledger(int word) { return ir::address(Space::Ledger, word); }

// functions.cpp
void lower_function(Unit& unit, int checked);
Value call(Body& body, int function, const Values& arguments);
void count_steps(Body& body, int steps, Span span);
// Runs `code` with `row` as the row that keyed metrics go to.
void with_credit(Body& body, const Value& row, ir::Builder::Code code);
void jump(Body& body, Body::Jump target);

// dispatch.cpp
Value lower_dispatch(Body& body, const Values& parameters);

// messages.cpp
int shape_of(Unit& unit, TypeRef type);
void append(Message& message, std::string_view text);
void append(Body& body, Message& message, const Value& value);
void append(Body& body, Message& message, const Values& values);
void report(Body& body, SiteKind kind, Span span, const Message& subject, const Message& text = {});
// Faults unless `value` lies in `range`, and gives it.
Expr require(Body& body, const Expr& value, Range range, ir::Site fault, const Message& text);

// Each part is text, a value, or values to show in brackets.
template <class... Parts>
Message message(Body& body, const Parts&... parts) {
  Message result;
  const auto add = [&](const auto& part) {
    if constexpr (std::is_convertible_v<decltype(part), std::string_view>) {
      append(result, part);
    } else {
      append(body, result, part);
    }
  };
  (add(parts), ...);
  return result;
}

// numbers.cpp
Number add(Body& body, const Number& a, const Number& b, Span span);
Number multiply(Body& body, const Number& a, const Number& b, Span span);
Number divide(Body& body, const Number& a, const Number& b, Span span);
Expr compare(Body& body, check::Comparison comparison, const Number& a, const Number& b);
Expr round(Body& body, check::Rounding rounding, const Number& value);
Number choose_number(Body& body, const Expr& condition, const Number& yes, const Number& no);
Number lower_arithmetic(Body& body, const Node& node);

// routines.cpp
// Calls code that exists once in a program. A denominator of 0 in a result means overflow.
Exprs call_routine(Body& body, Routine routine, Exprs arguments);

// values.cpp
Value value(Body& body, const Node& node);
// In order, each as it was before the next ran.
Values values(Body& body, std::span<const Node> nodes);
inline Number number(Body& body, const Node& node) { return value(body, node).number; }
inline Expr word(Body& body, const Node& node) { return value(body, node).word(); }
Expr compare_values(Body& body, check::Comparison comparison, const Value& a, const Value& b);
Expr equals(Body& body, const Value& a, const Value& b);
Expr is_present(Body& body, const Value& optional);
Value unwrap(const Value& optional);

// conversions.cpp
Value from_words(TypeRef type, Exprs words);
inline Value scalar(TypeRef type, const Expr& word) { return from_words(type, {word}); }
Exprs to_words(const Value& value);
Value convert(Body& body, const Value& value, TypeRef to, Span span);
Value none_of(Body& body, TypeRef type);

// places.cpp
bool is_place(const Node& node);
Place locate(Body& body, const Node& node);
Place part_of(const Place& whole, TypeRef type, int offset);
Place stacks_of(Body& body, int trait, const Expr& owner);
Place column_of(Body& body, const Value& row, int column);
// With nothing in it yet.
Place temporary(Body& body, TypeRef type);
Value fetch(Body& body, const Place& place);
void write(Body& body, const Place& place, const Value& value);
// The same value, where no change to the game can reach it.
Value snapshot(Body& body, const Value& value);
// The value of `node`, copied unless it is new.
Value stable_value(Body& body, const Node& node);
// Whether running `node` may change what a Value points to.
bool may_change(const Body& body, const Node& node);
void lower_assignment(Body& body, const Node& node);
Value lower_spawn(Body& body, const Node& node);

// sequences.cpp
// Items that can be reached by their position.
struct Sequence {
  TypeRef type = nullptr;
  Expr count;
  Expr address;  // Of a list's or a bag's count.
  Expr first;    // In its place, the first of a run of numbers or rows.
};
Sequence sequence_of(Body& body, const Value& collection);
// Where `stable`, later changes to the game do not show in it.
Sequence sequence_of(Body& body, const Node& domain, bool stable);
Value item_at(Body& body, const Sequence& sequence, const Expr& position);
Expr bag_key(Body& body, const Value& item);
// `visit` gets each item, and the label that ends the walk. It may not change the game.
using Visit = Callback<void(const Value&, int)>;
void for_each(Body& body, const Node& domain, Visit visit);
// The position of the first item equal to `item`, or the count.
Expr find_item(Body& body, const Sequence& sequence, const Value& item);
Value lower_aggregate(Body& body, const Node& node);

// collections.cpp
Place empty_collection(Body& body, TypeRef type);
Value collect(Body& body, const Node& domain, TypeRef type);
void insert(Body& body, const Place& collection, const Value& item, Span span);
Value take_at(Body& body, const Place& collection, const Expr& position);
// Faults unless `position` is that of an item, and gives it.
Expr check_position(Body& body, const Sequence& sequence, const Expr& position, Span span);
Value lower_change(Body& body, const Node& node);

// chance.cpp
Value lower_roll(Body& body, const Node& node);
// Faults if there are no items.
Expr roll_position(Body& body, const Sequence& sequence, Span span);
// Which arm of `weighted`, from 0.
Expr roll_arm(Body& body, const Node& node);
// Suspends at `site` until the host answers, describing the stop with `describe` each time. Gives the answer, from 0.
Expr await_answer(Body& body, int site, Callback<void(int)> describe);

// statements.cpp
void lower_statement(Body& body, const Node& node);
// `if`, `weighted` and `with`, whether or not they have a value.
Value lower_control(Body& body, const Node& node);
void end_game(Body& body, const Expr& outcome);

// choices.cpp
void declare_options(Unit& unit);
void lower_choose(Body& body, const Node& node);

// metrics.cpp
void declare_metrics(Unit& unit, const check::Entry& scenario);
void lower_track(Body& body, const Node& node);
void lower_formulas(Body& body);

// tests.cpp
void lower_test_statement(Body& body, const Node& node);
// The next forced roll if there is one, as `interpret` reads it, or else `roll`. `interpret` gets a value of `type`,
// and gives a result outside `range` if the roll cannot come out so.
Expr forced_or(Body& body, TypeRef type, Range range, Span span, Callback<Expr(const Value&)> interpret,
               Callback<Expr()> roll);

}  // namespace spar::lower
