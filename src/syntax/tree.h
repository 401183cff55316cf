// The syntax tree: rules as they were written, before any name is looked up.
#pragma once

#include <string>
#include <vector>

#include "base/fraction.h"
#include "base/source.h"

namespace spar::syntax {

// Beside each form, its parts. A part in brackets may be Absent.
enum class Form : uint8_t {
  Absent,
  // Types
  TypeName,      // text; element and size, if in angle brackets
  TypeOptional,  // type
  TypeRange,     // type, [low], [high]
  // Expressions
  Number,       // text, number
  Dice,         // count, sides
  Text,         // text
  Name,         // text
  Member,       // object, name
  SafeMember,   // object, name
  Index,        // list, index
  Call,         // callee, arguments...
  Labelled,     // name, value
  Unary,        // text; operand
  Binary,       // text; left, right
  Range,        // low, high
  Conditional,  // condition, then, else
  List,         // items...
  Generator,    // name, domain, [condition], value
  Spawn,        // call
  // Expressions or statements
  Match,     // subject, arms...
  Weighted,  // arms...
  Arm,       // body, patterns... (none for `else`)
  // Statements
  Block,     // statements...
  Let,       // text: let or var; name, [type], [value]
  Assign,    // text: the operator; target, value
  If,        // condition, then, [else]
  IfLet,     // value, then, [else], name
  While,     // [condition], body
  For,       // [name], domain, body
  Repeat,    // count, body
  Break,     //
  Continue,  //
  Return,    // [value]
  Emit,      // call or name
  End,       // outcome
  Choose,    // player, [else], options...
  Option,    // name, [guard], body, arguments...
  Argument,  // name, domain, [condition]
  Track,     // text: the operator; name, [key], value
  Credit,    // row, body
  Expect,    // condition
  Force,     // text: rolls or choices; values...
  // Policies
  Prefer,  // name, [condition], keys...
  Key,     // text: highest, lowest, first or last; value
};

struct Term {
  Form form = Form::Absent;
  Span span;
  std::string text;
  Fraction number;
  std::vector<Term> parts;

  bool present() const { return form != Form::Absent; }
  const Term& operator[](size_t part) const { return parts[part]; }
};

// A parameter, a field, a column or a variable.
struct Field {
  Term name;
  Term type;  // Absent if it follows from the value. For a rule column, the result.
  Term value;
  bool is_rule = false;
  std::vector<Field> parameters;
};

// `from "cards.json" at path.to.rows`
struct Origin {
  Term file;
  std::vector<Term> path;
};

struct Param {
  Field field;
  Origin origin;
};

struct Enum {
  Term name;
  std::vector<Term> members;
};

struct Requirement {
  Term condition;
  Term message;
};

// A record, an entity or a table.
struct Shape {
  Term name;
  std::vector<Field> fields;
  Term capacity;
  Origin origin;
  std::vector<Requirement> requirements;
  bool ignores_others = false;
};

// Anything with parameters or a body: a rule, an event, a number, a scenario, a policy or a test.
struct Routine {
  Term name;
  std::vector<Field> parameters;
  Term result;
  Term body;
  Term ending;  // `finally`
  Term policy;  // Of a test.
  bool is_formula = false;
  bool is_default = false;
  bool otherwise_random = false;
};

struct Handler {
  bool modifies = false;
  Term target;
  Term role;
  Term priority;
  Term body;
};

struct Trait {
  Term name;
  Term owner;
  std::vector<Term> flags;
  std::vector<Handler> handlers;
};

struct Metric {
  Term name;
  Term type;
  Term key;
  Term value;
  Term per;  // With `value`, the names of two metrics.
};

struct Outcome {
  Term name;
  std::vector<Term> worths;
};

// All the files of a game, which share their names.
struct Rules {
  std::vector<Field> constants;
  std::vector<Param> params;
  std::vector<Field> state;
  std::vector<Enum> enums;
  std::vector<Shape> records;
  std::vector<Shape> entities;
  std::vector<Shape> tables;
  std::vector<Routine> rules;
  std::vector<Routine> events;
  std::vector<Routine> numbers;
  std::vector<Routine> scenarios;
  std::vector<Routine> policies;
  std::vector<Routine> tests;
  std::vector<Trait> traits;  // A handler outside any trait stands in one with no name.
  std::vector<Metric> metrics;
  std::vector<Outcome> outcomes;
  std::vector<Term> players;
};

}  // namespace spar::syntax
