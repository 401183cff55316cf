// A checked game: its rules and its tables, joined and free of errors.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/graph.h"
#include "base/words.h"
#include "check/node.h"

namespace spar::check {

// A value that is known before the game starts. A scalar is its stored number, or an index into Game::texts.
// A record, a collection or an optional is its items.
struct Constant {
  int64_t number = 0;
  std::vector<Constant> items;
};

using Effects = unsigned;
inline constexpr Effects kReads = 1U << 0;
inline constexpr Effects kWrites = 1U << 1;
inline constexpr Effects kRolls = 1U << 2;
inline constexpr Effects kChooses = 1U << 3;
inline constexpr Effects kEnds = 1U << 4;
inline constexpr Effects kEmits = 1U << 5;
inline constexpr Effects kTracks = 1U << 6;
inline constexpr Effects kWritesLocal = 1U << 7;
inline constexpr Effects kImpure = kWrites | kRolls | kChooses | kEnds | kEmits | kTracks;

struct Local {
  std::string name;
  TypeRef type = nullptr;
  Span span;
  bool is_variable = false;
  Node fallback;  // A parameter's default.
};

// A handler or a modifier, as its event or number sees it.
struct Listener {
  int function = -1;
  int trait = -1;
  int role = -1;  // The parameter that must be the trait's owner.
  int64_t priority = 0;
};

enum class Purpose : uint8_t {
  Rule,
  Scenario,
  Test,
  Ending,
  Startup,
  Policy,
  Metric,
  Handler,      // The event's parameters, then the owner if there is one.
  Modifier,     // Likewise.
  Cell,         // The row, then the column's parameters.
  Derived,      // The row, entity or record.
  Requirement,  // The row.
  // These have no body. They call others.
  Event,
  Number,
  RuleColumn,
};

struct Function {
  Purpose purpose = Purpose::Rule;
  std::string name;
  Span span;
  std::vector<Local> locals;
  int parameters = 0;
  TypeRef result = nullptr;
  Node body;
  std::vector<Listener> listeners;  // In the order of their priority, then of their declaration.
  std::vector<int> cells;           // Of a RuleColumn: the function for each row, after the default at 0.

  Effects effects = 0;
  bool recursive = false;
  int steps = 0;  // What each call counts towards the step limit.
};

// Of a record, an entity or a table.
struct Field {
  std::string name;
  Span span;
  TypeRef type = nullptr;
  Node fallback;
  int function = -1;  // Works out a derived field, or runs a rule column.
  bool is_rule = false;
  std::vector<Constant> cells;  // A table's column, by row.

  bool is_derived() const { return function >= 0 && !is_rule; }
};

// An enum, a record, an entity or a table.
struct Shape {
  std::string name;
  Span span;
  TypeRef type = nullptr;
  std::vector<Field> fields;  // Those of a record or entity that are stored come first.
  Names members;              // Of an enum, or the ids of a table's rows.
  std::vector<Span> member_spans;
  std::unordered_map<std::string, int> numbers;  // Of the members, from 1.
};

struct Requirement {
  int table = -1;
  int function = -1;
  std::string message;
};

struct Param {
  std::string name;
  Span span;
  TypeRef type = nullptr;
  Constant value;
  int scenario = -1;  // Or shared by all.
};

struct Variable {
  std::string name;
  Span span;
  TypeRef type = nullptr;
  Node start;
  bool reassigned = false;
};

struct Trait {
  std::string name;
  Span span;
  TypeRef owner = nullptr;  // Or the game itself.
  TypeRef stacks = nullptr;
};

struct Metric {
  std::string name;
  Span span;
  TypeRef type = nullptr;
  TypeRef key = nullptr;
  int formula = -1;
  int numerator = -1;
  int denominator = -1;
};

// All the options of one name, in whichever `choose` they stand.
struct Option {
  std::string name;
  Span span;
  std::vector<Local> arguments;
};

// A scenario or a test.
struct Entry {
  std::string name;
  Span span;
  int function = -1;
  int ending = -1;
  int policy = -1;  // That a test runs under, or kRandomPolicy.
};

struct Policy {
  std::string name;
  Span span;
  int function = -1;
  bool otherwise_random = false;
};
inline constexpr int kRandomPolicy = -2;

struct Game {
  Types types;
  Names texts{""};
  std::deque<Function> functions;
  std::vector<Shape> enums, records, entities, tables;
  std::vector<Requirement> requirements;
  std::vector<Param> params;
  std::vector<Variable> state;
  std::vector<Trait> traits;
  std::vector<Metric> metrics;
  std::vector<Option> options;
  std::vector<Entry> scenarios, tests;
  std::vector<Policy> policies;
  TypeRef player = nullptr;
  TypeRef outcome = nullptr;
  std::vector<std::vector<Fraction>> worths;  // By outcome, then by player.
  std::vector<int> derived_order;             // The functions of derived columns, each after those that it reads.
  int startup = -1;                           // Holds the locals of the state's starting values.
  int scenario = -1;                          // The one asked for, or the default.
  int default_policy = kRandomPolicy;

  const Shape& shape(TypeRef type) const {
    switch (type->kind) {
      case Kind::Enum: return enums[type->index];
      case Kind::Record: return records[type->index];
      case Kind::Entity: return entities[type->index];
      default: return tables[type->index];
    }
  }
};

// Which parameters a cell uses is kept as the bits of one stored number.
inline constexpr int kMostUsedParameters = 31;

// The last outcome of every game: a run that passed its limit on decisions.
inline constexpr std::string_view kUnfinished = "unfinished";

// A policy of the game, kRandomPolicy, or -1.
int find_policy(const Game& game, std::string_view name);
Names policy_names(const Game& game);

// What running `node` may do, through any calls.
Effects effects_of(const Game& game, const Node& node);
// For each function, those that it calls, or reads as derived columns.
Graph call_graph(const Game& game);

}  // namespace spar::check
