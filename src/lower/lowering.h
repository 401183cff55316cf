// What each part of the lowering offers the others.
#pragma once

#include "lower/unit.h"

namespace spar::lower {

// functions.cpp
void lower_function(Unit& unit, int key);
inline int checked_function(int key) { return key < 0 ? ~key : key; }
// What a `before` handler or an event's body hands back beside its result.
struct Edits {
  Expr cancelled;
  std::vector<std::pair<int, Value>> parameters;
};
Value call(Body& body, int function, const Values& arguments, Edits* edits = nullptr);
// `value` must be one that nothing else can change.
void bind(Body& body, int local, const Value& value);
Value local_value(Body& body, int local);
// Runs `code`, and then `close` however it is left.
void with_closer(Body& body, ir::Builder::Code code, const std::function<void()>& close);
// Runs `code` with `word` in the ledger at `address`.
void with_setting(Body& body, const Expr& address, const Expr& word, ir::Builder::Code code);
void count_steps(Body& body, int steps, Span span);
// Runs `code` with `row` as the row that keyed metrics go to.
void with_credit(Body& body, const Value& row, ir::Builder::Code code);
void jump(Body& body, Body::Jump target);

// dispatch.cpp, cells.cpp
// An event or a number is two functions, so that the one that is mostly enough stays small.
Value lower_dispatch(Body& body, int event);
Value lower_agenda(Body& body);
Value run_cell(Body& body, const Values& parameters);
// Runs `use` with the place of the last of the ascending `firsts` that `key` has reached.
void search(Body& body, const Expr& key, std::span<const int> firsts, Callback<void(size_t)> use);

// actions.cpp
// The `after` handlers that `node` sets off run when it ends.
void lower_action(Body& body, const Node& node);

// stacks.cpp
Value lower_trait_value(Body& body, const Node& node);
Value assign_stacks(Body& body, const Node& node);
Place locate_trait_field(Body& body, const Node& node);

// entities.cpp
Value lower_spawn(Body& body, const Node& node);
void lower_despawn(Body& body, const Node& node);
void lower_reorder(Body& body, const Node& node);
Value living_entity(Body& body, const Value& entity, Span span);
// Each entity of a pool in the owners' order, with its place in that order. `use` may not remove or reorder them.
void each_entity(Body& body, TypeRef type, Callback<void(const Expr& entity, const Expr& place)> use);

// references.cpp
bool holds_removable(const check::Game& game, TypeRef type);
bool may_remove(const Body& body, const Node& node);
void each_reference(Body& body, const Place& place, SeeReference see);
// Takes what has gone out of the lists in `place`.
void close_gaps(Body& body, const Place& place);
// Until the enclosing WatchScope ends. A walk's own copy of a list keeps its gaps.
void watch(Body& body, const Place& place, int local = -1, bool keeps_gaps = false);
// `value` as it is once `code` has run, which lowers `later`.
Value kept_through(Body& body, const Value& value, const Node& later, ir::Builder::Code code);
// Runs `code`, which may remove entities, with all that is watched put where removal will find it.
void around_removal(Body& body, ir::Builder::Code code);
// Those that have been put aside lie at the end of the position: their count, then their tags.
void forget_kept_references(Body& body, TypeRef type, const Expr& entity);
void make_room_for_references(Unit& unit);
Expr references_put_aside(Body& body);
// For code that runs on a copy of the block, whose rules will never go on.
void drop_references(Body& body);

class WatchScope {
 public:
  explicit WatchScope(Body& body) : body_(body), size_(body.watched.size()) {}
  ~WatchScope() { body_.watched.resize(size_); }
  WatchScope(const WatchScope&) = delete;
  WatchScope& operator=(const WatchScope&) = delete;

 private:
  Body& body_;
  size_t size_;
};

// ranking.cpp
Value lower_sorted(Body& body, const Node& node);
Value lower_first(Body& body, const Node& node);

// coverage.cpp
void declare_probes(Unit& unit, const check::Game& whole);
void probe(Body& body, const Node& reached);
void probe_row(Body& body, const Value& row);

// explanations.cpp
using Part = ir::Site::Part;
// Each gives what `work` gives, and tells the host how it came about if the plan asks.
Value explained(Body& body, const Node& node, Callback<Value()> work);
Value explained(Body& body, ir::Site part, const Message& name, Callback<Value()> work);
// An assignment, a `let` or a `return`, with the conditions that led to it.
Value explained_step(Body& body, Part part, Span span, int local, Callback<Value()> work);
// Adds the condition to the body's reasons, in place of any from `first_reason` on.
inline constexpr size_t kNoReason = SIZE_MAX;
Expr explained_condition(Body& body, const Node& condition, size_t first_reason);
void explained_body(Body& body, ir::Builder::Code code);
// Tells a value that no node gives. With a `local`, as a reading of that.
void tell_value(Body& body, const Value& value, int local = -1);
// Runs `code`, which changes `place`. If that is a piece of a local, the local remembers how.
void explained_change(Body& body, const Node& place, Span span, ir::Builder::Code code);
// Binds the local of a With, and if that is a `match` statement, adds its subject to the body's reasons.
void explained_subject(Body& body, const Node& with, Callback<Value()> work);

// results.cpp
void store_result(Body& body, const Value& result, ir::Entry& entry);
// Makes `value` the result of the one test, which has nothing more to do.
void keep_value(Body& body, const Value& value, Span span);

// host.cpp
struct Callable {
  std::string name;
  int function = -1;
};
// The rules that change nothing: those that the scenario uses, and those that none uses and that read only its state.
std::vector<Callable> callable_rules(const check::Game& game);
void reflect(Unit& unit);
// Is the body of the program's next entry.
void answer_host(Body& body, const Callable& rule);
// Once the `before` handlers have let it through.
void report_event(Body& body, const Values& arguments);

// power.cpp
Number power(Body& body, const Number& base, const Number& exponent, Span span);

// messages.cpp
inline constexpr int kMostShownWords = 300;
int shape_of(Unit& unit, TypeRef type);
// As Shape::fallbacks has it.
std::optional<int64_t> fallback_word(const Unit& unit, const Node& fallback, TypeRef type);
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
Values values(Body& body, std::span<const Node* const> nodes, Callback<Value(const Node&)> work_out);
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
Place property_of(Body& body, const Value& entity, int field);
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
// Finds what an assignment changes with `find`, which gives its old value. Gives the new one.
Value assigned_value(Body& body, const Node& node, Callback<Value()> find);
void log_change(Body& body, const Message& name, const Value& before, const Value& after, Span span);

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
void for_each(Body& body, const Node& domain, const Node* counted_loop, Visit visit);
// Like sequence_of(), for a loop. It gets each item that has not gone, and the label that ends the walk.
void walk_sequence(Body& body, const Node& domain, bool stable, Visit visit);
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
Expr roll_position(Body& body, const Sequence& sequence, Span span, bool in_series);
// Which arm of `weighted`, from 0.
Expr roll_arm(Body& body, const Node& node);

// stops.cpp
// Suspends at `site` until the host answers, describing the stop with `describe` each time. Gives the answer, from 0.
Expr await_answer(Body& body, int site, Callback<void(int)> describe);
// Each runs `sample`, or `ask` where the host decides the rolls.
void either_way(Body& body, ir::Builder::Code sample, ir::Builder::Code ask);
Expr sample_or_ask(Body& body, Range results, Callback<Expr()> sample, Callback<Expr()> ask);
// Ends the game as unfinished if the ledger's `count` has come to its `most`.
void check_allowance(Body& body, int count, int most, Span span);

// statements.cpp
void lower_statement(Body& body, const Node& node);
// `if`, `weighted`, `using` and `with`, whether or not they have a value.
Value lower_control(Body& body, const Node& node);
void end_game(Body& body, const Expr& outcome);

// option_schema.cpp
void declare_options(Unit& unit);

// choices.cpp
void lower_choose(Body& body, const Node& node);

// metrics.cpp
void declare_metrics(Unit& unit);
// Gives the amount, unless the metric is another scenario's.
Value lower_track(Body& body, const Node& node);
void lower_formulas(Body& body);

// evaluation.cpp
void list_gauges(Unit& unit);
void lower_evaluation(Body& body, const check::Entry& scenario);

// views.cpp
void lower_for_people(Body& body, const Node& node);
Value lower_row_of_text(Body& body, const Node& node);

// suppose.cpp
Value lower_suppose(Body& body, const Node& node);
// Before a roll, a choice or the end. Within `suppose`, it returns from every rule up to that.
void cut_if_supposing(Body& body);
// After a call of what may have these effects.
void pass_cut_on(Body& body, check::Effects effects);
void unless_supposing(Body& body, ir::Builder::Code code);

// tests.cpp
void lower_test_statement(Body& body, const Node& node);
void require_forced_rolls_used(Body& body, Span span);
// The next forced roll if there is one, as `interpret` reads it, or else `roll`. `interpret` gets a value of `type`,
// and gives a result outside `range` if the roll cannot come out so.
Expr forced_or(Body& body, TypeRef type, Range range, Span span, Callback<Expr(const Value&)> interpret,
               Callback<Expr()> roll);

}  // namespace spar::lower
