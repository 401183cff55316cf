// Makes a program's entries, and lowers all that they reach.
#include <algorithm>

#include "check/slice.h"
#include "ir/passes.h"
#include "lower/lowering.h"

namespace spar::lower {
namespace {

constexpr int kForcedRollWords = 2 + (2 * limits::kForcedRolls);

int add_entry(Unit& unit, const std::string& name, Span span, Callback<void(Body&)> write) {
  const int function = unit.add_function(name, span);
  Body body(unit, function, unit.game.functions[unit.game.startup]);
  write(body);
  unit.program.entries.push_back(function);
  return static_cast<int>(unit.program.entries.size()) - 1;
}

// Memory starts as zeros.
bool is_all_zero(const Node& node) {
  if (node.op == Op::Literal) return node.number.num == 0;
  if (node.op == Op::Record) return std::ranges::all_of(node.kids, is_all_zero);
  return node.op == Op::None || (node.op == Op::List && node.kids.empty());
}

void write_starting_state(Body& body) {
  for (size_t i = 0; i < body.game.state.size(); ++i) {
    const check::Variable& variable = body.game.state[i];
    if (!variable.used || is_all_zero(variable.start)) continue;
    write(body, {variable.type, ir::address(Space::Position, body.unit.layout.state[i])}, value(body, variable.start));
  }
}

void add_run(Unit& unit, const check::Entry& checked) {
  const bool is_scenario = unit.plan.goal == Plan::Goal::Scenario;
  ir::Entry entry{.name = checked.name, .span = checked.span, .has_ending = checked.ending >= 0};
  entry.start = add_entry(unit, "start", checked.span, [&](Body& body) {
    call(body, checked.function, {});
    if (!is_scenario) return;
    body.code.fault(body.fault_site("no-outcome", checked.span, "this scenario ran out without an outcome",
                                    "finish it with `end`, as in `end win`"));
  });
  entry.finish = add_entry(unit, "finish", checked.span, [&](Body& body) {
    // `end` leaves every rule at once, with no chance to undo these.
    body.code.store(ledger(ir::slot::kSteps), 0);
    body.code.store(ir::address(Space::Position, ir::slot::kDepth), 0);
    for (const auto& [table, word] : unit.credits) body.code.store(ledger(word), 0);
    if (checked.ending >= 0 && !unit.plan.model) store_result(body, call(body, checked.ending, {}), entry);
    lower_formulas(body);
    if (unit.plan.search && checked.evaluation >= 0) lower_evaluation(body, checked);
  });
  for (const Node& statement : unit.game.functions[checked.function].body.kids) {
    if (statement.op == Op::Expect) entry.expectations.push_back(statement.span);
  }
  unit.schema.entries.push_back(std::move(entry));
}

void add_preparation(Unit& unit, int function, Callback<void(Body&, const Value& row, const Value& result)> use) {
  const check::Function& checked = unit.game.functions[function];
  const TypeRef type = checked.locals[0].type;
  const int entry = add_entry(unit, checked.name, checked.span, [&](Body& body) {
    const Value row = scalar(type, body.code.read(ledger(ir::slot::kAnswer), {type->low, type->high}));
    use(body, row, call(body, function, {row}));
  });
  const check::Shape& table = unit.game.shape(type);
  unit.schema.preparations.push_back(
      {entry, table.name, table.members, table.member_spans, checked.purpose == check::Purpose::Requirement});
}

void add_preparations(Unit& unit) {
  for (const int function : unit.game.derived_order) {
    add_preparation(unit, function, [&](Body& body, const Value& row, const Value& result) {
      const std::vector<check::Field>& columns = unit.game.shape(row.type).fields;
      const auto column = std::ranges::find(columns, function, &check::Field::function) - columns.begin();
      write(body, column_of(body, row, static_cast<int>(column)), result);
    });
  }
  for (const check::Requirement& requirement : unit.game.requirements) {
    add_preparation(unit, requirement.function, [&](Body& body, const Value& row, const Value& holds) {
      body.code.when(negated(holds.word()), [&] {
        Message text = message(body, requirement.message[0]);
        for (size_t i = 0; i < requirement.values.size(); ++i) {
          append(body, text, call(body, requirement.values[i], {row}));
          append(text, requirement.message[i + 1]);
        }
        require(body, 0, {1, 1}, {.span = unit.game.functions[requirement.function].span, .code = "requirement"}, text);
      });
    });
  }
}

// The host runs it on a copy of the block, at any stop.
int add_aside(Unit& unit, const std::string& name, Span span, Callback<void(Body&)> write) {
  return add_entry(unit, name, span, [&](Body& body) {
    body.code.store(ledger(ir::slot::kSteps), 0);
    body.code.store(position(ir::slot::kDepth), 0);
    drop_references(body);
    write(body);
  });
}

void add_view(Unit& unit, const check::Entry& scenario) {
  unit.schema.dictionary = unit.game.dictionary;
  unit.schema.stride = unit.reserve(1);
  unit.schema.view = add_aside(unit, "view", scenario.span, [&](Body& body) { call(body, scenario.view, {}); });
}

bool reaches(const check::Game& game, Op op) {
  bool found = false;
  for (const check::Function& function : game.functions) {
    if (function.reached) walk(function.body, [&](const Node& node) { found = found || node.op == op; });
  }
  return found;
}

// Preparation takes in the whole game, so that `spar check` finds what is too large.
check::Game slice_for(const check::Game& game, const Plan& plan, std::span<const Callable> rules) {
  std::vector<int> roots;
  if (plan.goal == Plan::Goal::Scenario) roots = roots_of(game, game.scenarios[game.scenario]);
  if (plan.search) roots.push_back(game.scenarios[game.scenario].evaluation);
  for (const int test : plan.tests) std::ranges::copy(roots_of(game, game.tests[test]), std::back_inserter(roots));
  for (const int seat : plan.seats) {
    if (plan.keeps_value && seat >= 0) roots.push_back(game.policies[seat].function);
  }
  for (int i = 0; plan.goal == Plan::Goal::Preparation && i < std::ssize(game.functions); ++i) roots.push_back(i);
  std::vector<int> asides;
  if (plan.views) asides.push_back(game.scenarios[game.scenario].view);
  std::ranges::transform(rules, std::back_inserter(asides), &Callable::function);
  check::Game part = slice(game, roots, plan.dense_traits ? limits::kDenseTraits : 0, asides);
  for (check::Variable& variable : part.state) variable.used = variable.used || plan.goal == Plan::Goal::Preparation;
  return part;
}

void describe_game(Unit& unit) {
  const check::Game& game = unit.game;
  unit.schema.texts = unit.layout.texts;
  unit.schema.players = game.shape(game.player).members;
  for (size_t i = 0; i < game.worths.size(); ++i)
    unit.schema.outcomes.push_back({game.shape(game.outcome).members[i], game.worths[i]});
  unit.program.size(Space::Position) = unit.layout.position_words;
  if (reaches(game, Op::Using)) unit.schema.streams = game.streams;
  unit.reserve(ir::slot::kStreams + (ir::slot::kStreamWords * unit.schema.stream_count()));
  if (!unit.schema.streams.empty()) unit.stream = unit.reserve(1);
  if (unit.plan.log) unit.quiet = unit.reserve(1);
  if (unit.plan.views) unit.said = unit.reserve(2);
  if (unit.plan.model) {
    unit.schema.handed_over = unit.reserve(static_cast<int>(unit.schema.players.size()));
    unit.schema.sampling = unit.reserve(1);
    unit.schema.waiting_picks = unit.reserve(1);
  }
  if (unit.plan.search) list_gauges(unit);
  if (reaches(game, Op::Suppose)) {
    unit.schema.supposing = unit.reserve(1);
    unit.cut = unit.reserve(1);
  }
  unit.metrics.assign(game.metrics.size(), -1);
  declare_options(unit);
  if (unit.plan.host) reflect(unit);
}

bool fits_in_memory(const Unit& unit, Diagnostics& diagnostics) {
  const ir::Program& program = unit.program;
  const auto words = [](const ir::Function& function) {
    return function.array_words() + (2 * std::ssize(function.registers));
  };
  const int64_t locals = ir::deepest_stack(program, [&](int index) { return words(program.functions[index]); });
  if (locals + program.start(Space::Data) - program.start(Space::Options) <= limits::kLocalWords) return true;
  diagnostics.error(
      "limit", std::ranges::max_element(program.functions, {}, words)->span,
      fmt::format("the rules' local values pass the limit of {} numbers", grouped(limits::kLocalWords)),
      "give smaller capacities to the lists that rules take, make and return, above all in rules that call themselves");
  return false;
}

}  // namespace

int Unit::add_function(std::string name, Span span) {
  functions.push_back({std::move(name), span});
  return static_cast<int>(functions.size()) - 1;
}

int Unit::function_for(int key) {
  const auto [entry, fresh] = lowered.emplace(key, -1);
  if (fresh) {
    const check::Function& checked = game.functions[checked_function(key)];
    entry->second = add_function(checked.name, checked.span);
    waiting.push_back(key);
  }
  return entry->second;
}

int Unit::routine_for(Routine routine, int holder, const char* name, int results,
                      const std::function<void(Body&)>& write) {
  const auto [entry, fresh] = routines.emplace(std::pair(routine, holder), -1);
  if (!fresh) return entry->second;
  const int function = entry->second = add_function(name);
  functions[function].results = results;
  functions[function].rare = routine < Routine::Power;
  Body body(*this, function, game.functions[game.startup]);
  write(body);
  return function;
}

int Unit::add_site(ir::Site site) {
  schema.sites.push_back(std::move(site));
  return static_cast<int>(schema.sites.size()) - 1;
}

void Unit::need(Space space, int64_t words) {
  program.size(space) = static_cast<int>(std::clamp<int64_t>(words, program.size(space), limits::kLocalWords + 1));
}

std::optional<Lowered> lower(const check::Game& whole, const Plan& plan, Diagnostics& diagnostics) {
  const std::vector<Callable> rules = plan.host ? callable_rules(whole) : std::vector<Callable>();
  const check::Game game = slice_for(whole, plan, rules);
  std::optional<Layout> layout = lay_out(game, diagnostics);
  if (!layout) return std::nullopt;
  Unit unit{game, plan, *layout};
  // A host that decides the rolls tells stops apart by their positions alone.
  if (plan.chance_stops && reaches(game, Op::ForceRolls))
    unit.schema.forced_rolls = std::exchange(layout->position_words, layout->position_words + kForcedRollWords);
  describe_game(unit);
  unit.schema.set_up = add_entry(unit, "set_up", {}, [](Body& body) { write_starting_state(body); });
  if (plan.goal == Plan::Goal::Scenario) {
    if (!plan.model) declare_metrics(unit);
    if (plan.coverage) declare_probes(unit, whole);
    const check::Entry& scenario = game.scenarios[game.scenario];
    unit.schema.may_undo = scenario.may_undo;
    unit.schema.may_resume = scenario.may_resume;
    unit.schema.may_foresee = scenario.may_foresee;
    add_run(unit, scenario);
    if (plan.views) add_view(unit, scenario);
    for (const Callable& rule : rules)
      add_aside(unit, rule.name, game.functions[rule.function].span, [&](Body& body) { answer_host(body, rule); });
  } else if (plan.goal == Plan::Goal::Tests) {
    if (!plan.chance_stops) unit.schema.forced_rolls = unit.reserve(kForcedRollWords);
    for (const int test : plan.tests) add_run(unit, game.tests[test]);
  } else {
    add_preparations(unit);
  }
  for (size_t next = 0; next < unit.waiting.size(); ++next)
    lower_function(unit, unit.waiting[next]);  // NOLINT(*-loop-convert): it grows.

  std::ranges::move(unit.functions, std::back_inserter(unit.program.functions));
  make_room_for_references(unit);
  if (plan.optimise) ir::optimise(unit.program, plan.compact ? ir::Aim::Size : ir::Aim::Speed);
  const std::string full = fmt::format("the rules that wait for a choice hold more than the limit of {} numbers",
                                       grouped(limits::kStackWords));
  ir::make_resumable(unit.program, [&](const ir::Function& function) {
    return unit.add_site({.span = function.span, .code = "limit", .text = {{full}}});
  });
  if (!fits_in_memory(unit, diagnostics)) return std::nullopt;
  return Lowered{std::move(unit.program), std::move(unit.schema)};
}

}  // namespace spar::lower
