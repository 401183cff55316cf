// What the parts of the lowering share: values, and the program and the function in the making.
#pragma once

#include <fmt/core.h>

#include <deque>
#include <functional>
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

inline constexpr Range kPositive{1, ir::kExact.high};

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

// Code that exists once in a program, or once for each holder of traits.
enum class Routine : uint8_t {
  Add,
  Multiply,
  Compare,
  Isqrt,
  Power,
  ScaledPower,
  ScaledProduct,
  ReadSlots,
  WriteSlot,
  Despawn,
  Drain
};

// An `after` handler.
struct Queued {
  const check::Function* event = nullptr;
  const check::Listener* listener = nullptr;
};

struct Body;

// One program in the making.
struct Unit {
  const check::Game& game;
  const Plan& plan;
  const Layout& layout;
  ir::Program program;
  ir::Schema schema;
  std::deque<ir::Function> functions;
  std::map<int, int> lowered;  // From the game's functions to the program's. Under `~index`, an event's agenda.
  std::vector<int> waiting;    // The game's functions that are called and not yet lowered.
  std::map<std::pair<Routine, int>, int> routines;
  std::map<int, int64_t> kept_references;  // By function: the most that it puts aside for one call.
  std::map<TypeRef, int> shapes;
  std::map<TypeRef, int> credits;  // For a table, where the ledger keeps the row whose rule is running.
  int quiet = -1;                  // In the ledger: whether options are being weighed, which the log leaves out.
  std::vector<int> metrics;        // From the game's metrics to the schema's.
  int stream = -1;                 // In the ledger: how far the stream in use lies from the rules' own.
  int said = -1;                   // In the ledger: the steps that `say` has taken, then since which stop.
  int cut = -1;                    // In the ledger: whether what is supposed has come to a roll, a choice or the end.
  std::map<int, Queued> queued;    // By its function, which is how the queue knows it.
  std::map<const Node*, int> probes;  // The tally of each body and arm.
  std::map<TypeRef, int> row_probes;  // The first tally of each table.

  int add_function(std::string name, Span span = {});
  int function_for(int key);
  // `write` runs the first time only.
  int routine_for(Routine routine, int holder, const char* name, int results, const std::function<void(Body&)>& write);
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

// Gets one entity of a value, as a word in a register or in memory.
using SeeReference = Callback<void(const Place&)>;

// Entities in a local value, which must turn into `gone` if they are removed.
struct Watched {
  std::function<void(SeeReference)> each;
  int64_t most = 0;
  Place whole;  // If its lists drop what has gone.
  int local = -1;
};

// One function in the making.
struct Body {
  struct Jump {
    int label = -1;
    size_t closers = 0;  // How many were open where it leads.
  };

  Body(Unit& owner, int function, const check::Function& checked)
      : unit(owner),
        index(function),
        game(owner.game),
        code(owner.functions[function]),
        source(&checked),
        locals(checked.locals.size()) {}

  Unit& unit;
  int index;
  const check::Game& game;
  ir::Builder code;
  const check::Function* source;
  std::vector<Binding> locals;
  Jump on_break, on_continue, on_return;
  Place result;
  Expr cancelled;
  std::vector<std::function<void()>> closers;  // What each open `credit`, `using` and action does when it is left.
  std::vector<Watched> watched;
  bool explains = false;
  bool catches_cut = false;
  Span explained_formula;    // What the checker has made up within it has this span too, and is not told.
  std::vector<int> reasons;  // The conditions that lead here, as the explanation's locals.

  // A site for a fault that shows no values.
  int fault_site(std::string code_name, Span span, std::string_view text, std::string help = {});
};

inline Expr ledger(int word) { return ir::address(Space::Ledger, word); }
inline Expr position(int word) { return ir::address(Space::Position, word); }
inline const Pool& pool_of(const Body& body, int holder) { return body.unit.layout.pools[holder]; }
inline const Pool& pool_of(const Body& body, TypeRef entity) { return pool_of(body, entity->index + 1); }

}  // namespace spar::lower
