// A checked game: its rules and its tables, joined and free of errors.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/graph.h"
#include "base/wording.h"
#include "base/words.h"
#include "check/node.h"
#include "syntax/tree.h"

namespace spar::check {

// A value that is known before the game starts. A scalar is its stored number, or an index into Game::texts.
// A record, a collection or an optional is its items.
struct Constant {
  int64_t number = 0;
  std::vector<Constant> items;
  Span span;                 // Where a number is written, or the blank cell that gives it a default.
  bool is_left_out = false;  // It has a default and no cell, and the span is of the row or record.
};

// Of a cell that is one word, or an optional one.
inline int64_t stored_in(const Constant& cell) { return cell.items.empty() ? cell.number : cell.items[0].number; }

using Effects = unsigned;
inline constexpr Effects kReads = 1U << 0;
inline constexpr Effects kWrites = 1U << 1;
inline constexpr Effects kRolls = 1U << 2;
inline constexpr Effects kChooses = 1U << 3;
inline constexpr Effects kEnds = 1U << 4;
inline constexpr Effects kEmits = 1U << 5;
inline constexpr Effects kTracks = 1U << 6;
inline constexpr Effects kWritesLocal = 1U << 7;
inline constexpr Effects kRemoves = 1U << 8;
inline constexpr Effects kQueues = 1U << 9;
inline constexpr Effects kSays = 1U << 10;
inline constexpr Effects kImpure = kWrites | kRolls | kChooses | kEnds | kEmits | kTracks;

struct Local {
  std::string name;
  TypeRef type = nullptr;
  Span span;
  bool is_variable = false;
  Node fallback;  // A parameter's default.
  bool changed = false;
};

using syntax::Phase;

// A handler or a modifier, as its event or number sees it.
struct Listener {
  int function = -1;
  int trait = -1;
  int row = 0;     // From 1, if it stands in one row of the trait's table.
  int role = -1;   // The parameter that must be the trait's owner.
  int guard = -1;  // Takes what the function takes.
  Phase phase = Phase::On;
  int64_t priority = 0;
};

enum class Purpose : uint8_t {
  Rule,
  Scenario,
  Test,
  Ending,
  Startup,
  Policy,
  Evaluation,  // The player.
  Metric,
  Happening,    // An event's own body.
  Handler,      // The event's parameters, then those of the owner, the row and the source that the trait has.
  Before,       // Likewise.
  Modifier,     // Likewise.
  Guard,        // Likewise.
  Activity,     // The owner, the row and the source alone.
  Cell,         // The row, then the column's parameters.
  Derived,      // The row, entity or record.
  Requirement,  // The row.
  Text,
  View,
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
  TypeRef result = nullptr;
  int parameters = 0;  // The first locals.
  Node body;
  std::vector<Listener> listeners;  // In the order of their declaration.
  std::vector<int> cells;           // Of a RuleColumn: the function for each row, after the default at 0.
  int happening = -1;               // Of an event.
  int credited = -1;                // The parameter that holds the row whose rule this is.

  Effects effects = 0;
  bool recursive = false;
  int steps = 0;       // What each call counts towards the step limit.
  int slot_steps = 0;  // And on top of that, where traits that take slots may listen.
  bool reached = true;
  bool is_for_host = false;  // Of an event: nothing answers it, in any scenario.
};

// Of a record, an entity or a table.
struct Field {
  std::string name;
  Span span;
  TypeRef type = nullptr;
  Node fallback;
  int function = -1;  // Works out a derived field, or runs a rule column.
  bool is_rule = false;
  bool is_matrix = false;
  std::vector<Constant> cells;  // A table's column, by row.
  std::shared_ptr<const syntax::Reading> reading;

  bool is_derived() const { return function >= 0 && !is_rule; }
  bool is_joined() const { return reading && reading->join.present(); }
};

// What heads the column `name` in its file.
inline const std::string& header_of(const syntax::Reading* reading, const std::string& name) {
  return reading != nullptr && reading->header.present() ? reading->header.text : name;
}
inline const std::string& header_of(const Field& field) { return header_of(field.reading.get(), field.name); }

// An enum, a record, an entity or a table.
struct Shape {
  // A family and the traits of one holder are tables too.
  enum class Rows : uint8_t { FromFile, Family, Traits };

  std::string name;
  Span span;
  TypeRef type = nullptr;
  std::vector<Field> fields;  // Those of a record or entity that are stored come first.
  Names members;              // Of an enum, or the ids of a table's rows.
  std::vector<Span> member_spans;
  std::unordered_map<std::string, int> numbers;  // Of the members, from 1.
  Rows rows = Rows::FromFile;
  std::vector<int> key;  // The columns that find a row.
  int rule = -1;         // Runs a family's member.
};

struct Requirement {
  int table = -1;
  int function = -1;
  Names message;            // With a value between each two.
  std::vector<int> values;  // The functions that give those.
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
  bool gives_label = true;  // The rules never reassign it. What a view supposes does not count.
  bool used = true;
};

enum class Stacking : uint8_t { Add, Replace, Max };
// Where a trait's stacks are kept: nowhere, in a word for each owner, or among the slots of an owner that holds it.
enum class Storage : uint8_t { None, Dense, Slots };

// One trait, or a table of them. Handlers outside any trait have one with no name and no members.
struct Trait {
  std::string name;
  Span span;
  int holder = 0;
  int first = 0;  // Its members of the holder's traits.
  int count = 0;
  TypeRef rows = nullptr;
  TypeRef source = nullptr;
  bool is_signed = false;
  Stacking stacking = Stacking::Add;
  std::vector<Field> fields;
  int activity = -1;
  Storage storage = Storage::None;
};

// What traits attach to: the game itself, and then each kind of entity.
struct Holder {
  TypeRef owner = nullptr;
  TypeRef traits = nullptr;
  std::vector<TypeRef> sources;  // The kinds of entity that its traits may be one per.
  int gained = -1;
  int lost = -1;
  std::vector<int> declarations;  // Of each of its traits.
  bool removable = false;
  bool listed = false;  // The order of its entities is kept, and is not just that of their slots.
};

struct Metric {
  std::string name;
  Span span;
  TypeRef type = nullptr;
  TypeRef key = nullptr;
  int formula = -1;
  int numerator = -1;
  int denominator = -1;
  std::vector<int> scenarios;  // That it is for. Empty for all that have none of its name.
};

// All the options of one name and the same arguments, in whichever `choose` they stand.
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
  int policy = -1;  // That it runs under, or kRandomPolicy.
  int view = -1;
  int evaluation = -1;
  int horizon = 0;  // How many decisions ahead a search turns to the evaluation.
  bool may_undo = true;
  bool may_resume = true;
  bool may_foresee = true;
  bool may_hint = true;
};

// Expects figures of a scenario's runs to lie in bands.
struct Balance {
  struct Expectation {
    Span span;
    std::string figure;  // `win`, `turns` or `damage[Strike]`
    std::optional<Fraction> low, high;
    bool is_strict = false;
  };

  std::string name;
  Span span;
  int scenario = -1;
  std::vector<std::pair<int, Constant>> arguments;  // For parameters.
  Names policies;                                   // As `--policy` would ask for them.
  int64_t most_runs = 0;                            // 0 unless it says.
  std::vector<Expectation> expectations;
};

struct Policy {
  std::string name;
  Span span;
  int function = -1;
  bool otherwise_random = false;
  std::vector<int> scenarios;  // That it is for. Empty for all.
};
inline constexpr int kRandomPolicy = -2;

// A text column in which some cell has placeholders. Each row has a text of its own, so a text tells its row.
struct FilledColumn {
  TypeRef table = nullptr;
  int first_text = 0;
  int function = -1;  // Shows a row's.
};

// What no slice changes. It grows with the tables, so a game and its slices share it.
struct Content {
  Types types;
  Names texts{""};
  std::vector<Span> text_spans{{}};
  Dictionary dictionary;
  std::map<std::string, Span> translated;  // Where each entry of the dictionary stands.
  std::deque<Shape> enums, records, entities, tables;
};

struct Game {
  std::shared_ptr<Content> content = std::make_shared<Content>();
  Types& types = content->types;
  Names& texts = content->texts;
  std::vector<Span>& text_spans = content->text_spans;
  Dictionary& dictionary = content->dictionary;
  std::map<std::string, Span>& translated = content->translated;
  std::deque<Shape>& enums = content->enums;
  std::deque<Shape>& records = content->records;
  std::deque<Shape>& entities = content->entities;
  std::deque<Shape>& tables = content->tables;

  std::vector<FilledColumn> filled_columns;
  std::deque<Function> functions;
  std::vector<Requirement> requirements;
  std::vector<Local> constants;  // For lints: the rules have their values in place of their names.
  std::vector<Param> params;
  std::vector<Variable> state;
  std::vector<Trait> traits;
  std::vector<Holder> holders;
  Names streams;
  std::vector<Metric> metrics;
  std::vector<Option> options;
  std::vector<Entry> scenarios, tests;
  std::vector<Balance> balances;
  std::vector<Policy> policies;
  TypeRef player = nullptr;
  TypeRef outcome = nullptr;
  TypeRef tone = nullptr;
  std::vector<std::vector<Fraction>> worths;  // By outcome, then by player.
  std::vector<int> derived_order;             // The functions of derived columns, each after those that it reads.
  int startup = -1;                           // Holds the locals of the state's starting values.
  int scenario = -1;                          // The one asked for, or the default.
  int held_traits = 0;                        // The capacity of each owner's slots.
  int queue_capacity = 0;
  int listener_capacity = 0;  // Of one event, as it starts.

  const Holder& holder(TypeRef entity) const { return holders[entity->index + 1]; }
  // The holder whose traits are of this type, or -1.
  int holder_of(TypeRef type) const {
    for (int i = 0; i < std::ssize(holders); ++i) {
      if (holders[i].traits == type) return i;
    }
    return -1;
  }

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

// Unless a game has its own of this name: the rate of all outcomes that are worth 1 to the first player.
inline constexpr std::string_view kWin = "win";
// The last outcome of every game: a run that passed its limit on decisions.
inline constexpr std::string_view kUnfinished = "unfinished";

// A policy of the game, kRandomPolicy, or -1.
int find_policy(const Game& game, std::string_view name);
// With `random`. Those of one scenario, if it is given.
Names policy_names(const Game& game, int scenario = -1);
bool is_for(const Policy& policy, int scenario);
inline bool is_for(const Param& param, int scenario) { return param.scenario < 0 || param.scenario == scenario; }
bool applies(const Game& game, int metric, int scenario);

// Whether `--set` can change it.
inline bool is_settable(const Shape& shape, const Field& field) {
  return !field.is_derived() && !field.is_joined() && (field.name != "id" || !shape.type->is(Kind::Row));
}

bool is_derived_column(const Function& function);
// A column of handlers is run only by events.
inline bool runs_rules(const Game& game, const Field& column) {
  return column.is_rule && game.functions[column.function].purpose == Purpose::RuleColumn;
}

// The stored text column `name` of a table, which is how people know its rows. Null if there is none.
const Field* title_column(const Shape& shape);

// What running `node` may do, through any calls.
Effects effects_of(const Game& game, const Node& node);
// Those that `node` itself calls, or sets off by changing a trait.
std::vector<int> direct_callees(const Game& game, const Node& node);
// The declaration of a holder's trait number `member`.
int trait_of(const Game& game, int holder, int64_t member);
// For each function, those that it calls, or reads as derived columns.
Graph call_graph(const Game& game);

}  // namespace spar::check
