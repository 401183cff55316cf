// What the parts of the checker share, and what each offers the others.
#pragma once

#include <fmt/core.h>

#include <optional>
#include <set>
#include <span>

#include "base/callback.h"
#include "base/limits.h"
#include "base/scoped.h"
#include "check/check.h"
#include "check/lookups.h"
#include "tables/shelf.h"

namespace spar::check {

using syntax::Form;
using syntax::Term;

struct Symbol {
  enum class Is : uint8_t { Constant, Param, State, Enum, Record, Entity, Table, Rule, Trait };
  Is is = Is::Constant;
  int index = -1;
  Span span;
};

// Declarations may stand in any order, so some are checked when they are first needed.
enum class Progress : uint8_t { Waiting, Busy, Done };

// What names mean in a function's body, beyond its locals.
struct Setting {
  int self = -1;      // The local whose fields can be named alone.
  int trait = -1;     // Whose `stacks` can be named.
  int owner = -1;     // The locals that hold the trait's owner
  int source = -1;    // and its source.
  int scenario = -1;  // Whose parameters can be named.
  bool in_test = false;
  bool under_policy = false;
  int view = -1;            // Which of the whole views this is.
  bool is_made_up = false;  // Not written by the game, so none of its names hides a widget.
};

// A function that is declared, with its body still to check.
struct Draft {
  const Term* body = nullptr;
  Setting setting;
  Progress progress = Progress::Waiting;
};

// Thrown once a limit is reported past which checking would take too much time or memory.
struct PastLimit {};
struct TooManyErrors : PastLimit {};

struct Checker {
  const syntax::Rules& rules;
  const Request& request;
  tables::Folder& folder;
  Sources& sources;
  Diagnostics& diagnostics;
  Game& game;
  Types& types;

  tables::Shelf shelf{folder, sources, diagnostics};
  Lookups lookups;
  std::map<std::string, Symbol> symbols;
  std::map<std::string, Symbol> events;
  std::deque<Draft> drafts;  // By function.
  std::deque<Term> cell_bodies;
  std::vector<Node> constants;
  std::map<std::pair<Symbol::Is, int>, Progress> progress;
  std::vector<std::vector<const tables::Cell*>> rows;  // By table.
  std::vector<bool> unreadable;                        // By table.
  std::vector<int> setting_files;                      // The text of each --set, and the file of --params.
  const tables::Cell* given_params = nullptr;
  std::set<std::string> broken_traits;  // Reported already.
  std::map<std::pair<TypeRef, TypeRef>, TypeRef> maps;
  std::vector<std::set<int>> options;  // By scenario.
  std::map<TypeRef, int> type_texts;
  int show_text = -1;  // The function that shows a text which may be a filled column's.
  int depth = 0;
  int64_t terms = 0;
  int64_t search_work = 0;   // Spent on suggestions.
  bool in_constant = false;  // Only what is known before the game starts may be named.

  // Reports an error, and gives a node that causes no more of them.
  Node fail(std::string_view code, Span span, std::string message, std::string help = {});
  Node invalid(Span span) const { return make_node(Op::Invalid, types.error, span); }
  void report_twice(Span first, Span second, std::string message, std::string help = {});
  void report_duplicate(std::string_view what, const Term& name, Span first);
  // Whether there is time to look for `wrong` among so many names.
  bool may_suggest(std::string_view wrong, size_t names);
  int add_function(Function function, Draft draft = {});
  int add_text(std::string text, Span span);
  // Runs `work` the first time that a declaration is needed. False if it is needed by itself.
  bool settle(const Symbol& symbol, const Term& use, Callback<void()> work);
};

// Names of one kind, of which no two may be the same. `what` is a plural.
struct DistinctNames {
  Checker& checker;
  std::string_view what;
  std::map<std::string, Span> seen;

  void add(const Term& name) {
    if (const auto [first, fresh] = seen.emplace(name.text, name.span); !fresh)
      checker.report_duplicate(what, name, first->second);
  }
};

// One function's body, as far as it has been checked.
struct Scope {
  Checker& checker;
  Function& function;
  Setting setting;
  std::vector<int> visible;
  size_t block_start = 0;
  int loops = 0;

  Types& types() const { return checker.types; }
  Game& game() const { return checker.game; }
  int declare(const Term& name, TypeRef type, bool is_variable = false);
  int temporary(TypeRef type);
  Node local(int index, Span span) const;
};

// Locals declared while one of these lives are visible only until it goes.
class LocalBlock {
 public:
  explicit LocalBlock(Scope& scope) : scope_(scope), start_(scope.block_start, scope.visible.size()) {}
  ~LocalBlock() { scope_.visible.resize(scope_.block_start); }
  LocalBlock(const LocalBlock&) = delete;
  LocalBlock& operator=(const LocalBlock&) = delete;

 private:
  Scope& scope_;
  Scoped<size_t> start_;
};

enum class Home : uint8_t { Data, Stored, Local };

// declarations.cpp
void declare_names(Checker& checker);
void declare_shapes(Checker& checker);
// Of a record, an entity, a table or an enum.
TypeRef type_of_symbol(Checker& checker, const Symbol& symbol, const Term& use);
void add_member(Checker& checker, Shape& shape, const Term& name);
Field stored_field(Checker& checker, const syntax::Field& written, Home home);
// A table with no file behind it, and as yet no rows.
Shape& add_table(Checker& checker, std::string name, Span span, Shape::Rows rows);
void define_columns(Checker& checker, const syntax::Shape& written, Shape& shape);
// Runs a rule of the row that it is given first. Its cells are still to fill in.
Function rule_of_rows(Checker& checker, const Shape& table, const Term& name,
                      const std::vector<syntax::Field>& parameters, const Term& result);

// variables.cpp
void declare_variables(Checker& checker);
void check_starting_values(Checker& checker);

// sizes.cpp
// Each may throw PastLimit.
void limit_declarations(Checker& checker);
// `what` is a plural, and `excess` is where the first one too many stands.
[[noreturn]] void refuse_count(Checker& checker, Span excess, int limit, std::string_view what);
// Before the cells are read, which take far more memory than their numbers.
void limit_cells(Checker& checker);
void count_terms(Checker& checker, int64_t terms, Span span);
void count_terms(Checker& checker, const Term& term);
// For `times` copies of `node`, at `use`.
void count_copies(Checker& checker, const Node& node, Span use, int64_t times = 1);
Node counted_copy(Checker& checker, const Node& node, Span use);

// families.cpp
void find_members(Checker& checker);
void define_families(Checker& checker);

// traits.cpp
void name_traits(Checker& checker);
void define_traits(Checker& checker);
// For once the tables' cells are final.
void finish_traits(Checker& checker);

// handlers.cpp
void declare_events(Checker& checker);
void declare_handlers(Checker& checker, int trait);

// stacks.cpp
// `stacks`, or a field, of the trait whose handler this is. Absent if `name` is neither.
Node own_trait_value(Scope& scope, const Term& name, bool is_stacks);
// Whether `term` is the built-in `game`.
bool is_game(const Scope& scope, const Term& term);
// `owner.name`, for a trait or `traits`. Absent if it is neither.
Node trait_member(Checker& checker, const Node& owner, const Term& name, Span span);
Node trait_field(Checker& checker, Node stacks, const Term& name, Span span);
// `owner[trait]`, and `stacks[source]`.
Node check_trait_index(Scope& scope, Node object, const Term& term);
// `gain`, `lose` and `has`. Absent if the call is none of them.
Node check_trait_method(Scope& scope, const Term& call, const Node& owner);

// outcomes.cpp
void declare_outcomes(Checker& checker);

// routines.cpp
void declare_routines(Checker& checker);
std::vector<Local> parameters_of(Checker& checker, const std::vector<syntax::Field>& fields);
Function signature(Checker& checker, const syntax::Routine& routine, Purpose purpose);

// entries.cpp, evaluations.cpp
void declare_entries(Checker& checker);
void declare_evaluations(Checker& checker);
// -1 after an error.
int find_scenario(Checker& checker, const Term& name);
// -1 if there is none.
int default_scenario(const syntax::Rules& rules);

// metrics.cpp
void declare_metrics(Checker& checker);
Node check_track(Scope& scope, const Term& term);

// type_names.cpp
TypeRef resolve_type(Checker& checker, const Term& term, Home home);
// `type`, or the error type if values of it cannot be stored.
TypeRef require_storable(Checker& checker, TypeRef type, Span span);
// The capacity of a list of `element` that states none.
int default_capacity(TypeRef element);
// The type of a variable that states none and starts as `value`.
TypeRef variable_type(Checker& checker, const Node& value);

// constants.cpp
// `expected` may be null.
Node check_constant(Checker& checker, const Term& term, TypeRef expected);
std::optional<int64_t> constant_int(Checker& checker, const Term& term, int64_t low, int64_t high,
                                    std::string_view what);
Node named_constant(Checker& checker, const Symbol& symbol, const Term& use);
// The parts that lie within `written` keep their spans.
Constant to_constant(const Node& node, Span written = {});
// 0, false, none or empty. Absent if the type has no such value.
Node natural_zero(Checker& checker, TypeRef type, Span span);

// rows.cpp
void find_rows(Checker& checker, int table);
void check_keys(Checker& checker, int table);

// content.cpp
void load_rows(Checker& checker, int table);
// Makes `cell` the rule of one row of a rule column.
void load_rule_cell(Checker& checker, int table, const Field& column, int row, const tables::Cell& cell);

void add_requirement(Checker& checker, const Shape& table, const syntax::Requirement& written);

// origins.cpp
// What the rules say after a file's name.
tables::Format format_of(Checker& checker, const syntax::Origin& origin);
// Null after an error.
const tables::Cell* locate(Checker& checker, const syntax::Origin& origin, const tables::Format& format);
const tables::Cell* locate(Checker& checker, const syntax::Origin& origin);

// joins.cpp
void join_tables(Checker& checker);

// cells.cpp
Constant read_cell(Checker& checker, const tables::Cell& cell, TypeRef type, const syntax::Reading* reading = nullptr);

// columns.cpp
// For each field of `shape`, its cell in `object` or null. Reports unknown keys.
// `suggestions` gets the "did you mean" of each.
std::vector<const tables::Cell*> match_keys(Checker& checker, const tables::Cell& object, const Shape& shape,
                                            Names* suggestions = nullptr);

// balances.cpp
void declare_balances(Checker& checker);

// settings.cpp
void open_params(Checker& checker);
void apply_request(Checker& checker);

// names.cpp
Node check_name(Scope& scope, const Term& name, TypeRef expected);
// Whether `name` is a local, a field of `self`, or a declaration.
bool is_declared(const Scope& scope, const std::string& name);
// The enum or table that `term` names, or null.
TypeRef named_set(Scope& scope, const Term& term);
Node member_named(Checker& checker, TypeRef type, const Term& name);
// The type of the local, or the stored field of `self`, that is called `name`. Null if there is none.
TypeRef type_at_hand(const Scope& scope, const std::string& name);

// members.cpp
Node check_member(Scope& scope, const Term& term);
Node check_index(Scope& scope, const Term& term);
Node indices_of(Checker& checker, Node list, Span span);
Node member_of(Checker& checker, Node object, const Term& name, Span span);
Node field_of(Checker& checker, Node object, int index, const Term& name, Span span);

// expressions.cpp
// `expected` only guides the reading of names, `none` and lists. It may be null.
Node check_expression(Scope& scope, const Term& term, TypeRef expected = nullptr);
// An expression that has a value.
Node check_value(Scope& scope, const Term& term, TypeRef expected = nullptr);
Node check_as(Scope& scope, const Term& term, TypeRef type);
// Absent if `term` is.
Node check_condition(Scope& scope, const Term& term);
// A list, a bag, a range, or the name of a table or an enum.
Node check_domain(Scope& scope, const Term& term, TypeRef element = nullptr);
// The same, for a caller that looks at each item once and keeps none.
Node check_stream(Scope& scope, const Term& term);
// `highest value` or `lowest value`
Node check_rank(Scope& scope, const Term& key);
// `value for name in domain weight amount`, within `pick`. Absent for anything else.
Node check_weighted_pick(Scope& scope, const Term& generator);

// operators.cpp
Node check_unary(Scope& scope, const Term& term);
Node check_binary(Scope& scope, const Term& term, TypeRef expected);
Node check_number(Scope& scope, const Term& term);
Op arithmetic_operator(char symbol);
Node arithmetic(Checker& checker, Op op, Node left, Node right, Span span);
// How often `item` is in `domain`.
Node occurrences(Scope& scope, Node domain, Node item, Span span);
Node compare(Checker& checker, Comparison comparison, Node left, Node right, Span span);
// `use(value)` if an optional value is present, else `otherwise()`.
Node if_present(Scope& scope, Node value, Span span, Callback<Node(Node)> use, Callback<Node()> otherwise);

// conversions.cpp
bool convertible(TypeRef from, TypeRef to);
Node convert(Checker& checker, Node node, TypeRef to);
Node require_number(Checker& checker, Node node);
// An entity may be gone, so it can be opened as an optional is.
Node as_optional(Checker& checker, Node node);
// A type that both convert to, or null.
TypeRef common_type(Types& types, TypeRef a, TypeRef b);
// Converts all the nodes to one type, and gives it.
TypeRef unify(Checker& checker, const std::vector<Node*>& nodes);

// calls.cpp
using Terms = std::span<const Term>;
inline Terms rest_of(const Term& term, size_t skipped) { return Terms(term.parts).subspan(skipped); }
Node check_call(Scope& scope, const Term& term, TypeRef expected);
Node check_spawn(Scope& scope, const Term& term);
Node check_emit(Scope& scope, const Term& term);
// A record's or an entity's stored fields, from `arguments` and defaults.
Node construct(Scope& scope, TypeRef type, Terms arguments, Span span);
Node call_derived(Checker& checker, int function, Node self, const Term& use);

// builtins.cpp, methods.cpp
Names builtin_names();
std::optional<Node> check_builtin(Scope& scope, const Term& call, TypeRef expected);
Node check_method(Scope& scope, const Term& call, Node object);

// branches.cpp
// Checks one arm of a branch: as a value, as a statement, or as the last statement of a rule with a result.
using CheckArm = Callback<Node(const Term&)>;
Node check_branches(Scope& scope, const Term& term, CheckArm arm);
Node check_branching_value(Scope& scope, const Term& term, TypeRef expected);

// functions.cpp
// Checks a function's body, if that has not been done, and gives its result type.
TypeRef finish_function(Checker& checker, int function, const Term& use);

// statements.cpp
// With `is_result`, a value that it ends in is returned.
Node check_body(Scope& scope, const Term& term, bool is_result = false);
Node check_using(Scope& scope, const Term& term, Node body);
// Reports why `place` cannot be changed, if so.
bool require_changeable(Scope& scope, const Node& place);

// choices.cpp
Node check_choose(Scope& scope, const Term& term);
void check_policies(Checker& checker);
// The option `name` of these scenarios, for a policy or a view. -1 after an error.
int find_option(Checker& checker, const Term& name, const std::vector<int>& scenarios, std::string_view user);

// purity.cpp, steps.cpp
void check_effects(Checker& checker);
void place_step_counts(Game& game);

}  // namespace spar::check
