// Counts how often each rule, branch, option and row is reached.
#include <algorithm>
#include <set>

#include "check/slice.h"
#include "lower/lowering.h"

namespace spar::lower {
namespace {

using check::Purpose;
using ProbeKind = ir::Probe::Kind;

int add_probe(Unit& unit, const Node& node, ir::Probe probe) {
  probe.tally = unit.probes[&node] = unit.reserve_tallies(1);
  unit.schema.probes.push_back(std::move(probe));
  return static_cast<int>(unit.schema.probes.size()) - 1;
}

// The `if` behind `??` or `?.` is not one that the rules show.
bool is_branching(const Node& node) {
  return node.op == Op::Weighted ||
         (node.op == Op::If && node.kids.size() > 1 && (node[0].op != Op::Present || node.type->is(Kind::Nothing)));
}

void add_branches(Unit& unit, const Node& node, int within) {
  if (node.op == Op::Say) return;
  for (size_t i = 0; i < node.kids.size(); ++i) {
    const Node& kid = node[i];
    const bool is_arm = is_branching(node) && (i % 2 == 1 || i + 1 == node.kids.size());
    const bool is_else = (node.op == Op::Choose || node.op == Op::ChooseTogether) && i == 1 && kid.present();
    int inner = within;
    if (is_arm && !kid.present()) {
      add_probe(unit, kid, {ProbeKind::Otherwise, node[i - 2].span, "", -1, within});
    } else if (is_arm || is_else) {
      inner = add_probe(unit, kid, {ProbeKind::Branch, kid.span, "", -1, within});
    } else if ((node.op == Op::For || (node.op == Op::Loop && node[0].present())) && i == 1) {
      inner = add_probe(unit, kid, {ProbeKind::Loop, node.span, "", -1, within});
    } else if (node.op == Op::Option && i == 1) {
      inner = add_probe(unit, kid, {ProbeKind::Option, node.span, unit.game.options[node.index].name, -1, within});
    }
    add_branches(unit, kid, inner);
  }
}

bool is_played(const check::Function& function) {
  constexpr std::array kPlayed{Purpose::Rule,    Purpose::Scenario, Purpose::Ending,   Purpose::Happening,
                               Purpose::Handler, Purpose::Before,   Purpose::Modifier, Purpose::Cell};
  return function.body.present() && function.span.known() && std::ranges::count(kPlayed, function.purpose) > 0;
}

void note_tables(const check::Function& function, std::set<TypeRef>& tables) {
  const auto note = [&](TypeRef part) {
    if (part->is(Kind::Row)) tables.insert(part);
    return false;
  };
  walk(function.body, [&](const Node& node) {
    if (node.type != nullptr && node.op != Op::None) has_part(node.type, note);
  });
  if (function.credited >= 0) note(function.locals[function.credited].type);
}

// What belongs to other scenarios, to tests, to what people are shown, or to the loading of tables.
std::vector<bool> reached_elsewhere(const check::Game& whole) {
  std::vector<int> roots = whole.derived_order;
  for (const check::Requirement& requirement : whole.requirements) roots.push_back(requirement.function);
  for (const auto* entries : {&whole.scenarios, &whole.tests}) {
    for (const check::Entry& entry : *entries) {
      std::ranges::copy(roots_of(whole, entry), std::back_inserter(roots));
      roots.push_back(entry.view);
    }
  }
  return reach_of(whole, roots).functions;
}

// A column's default is no gap where every row has a rule of its own.
constexpr int kDefaultCell = -2;

// Gives, for the function of each cell, the probe of its row.
std::map<int, int> add_rows(Unit& unit, const std::vector<bool>& own, const std::vector<bool>& elsewhere) {
  std::set<TypeRef> own_tables;
  std::set<TypeRef> other_tables;
  for (size_t index = 0; index < own.size(); ++index) {
    const check::Function& function = unit.game.functions[index];
    const bool is_loading = function.purpose == Purpose::Derived || function.purpose == Purpose::Requirement;
    if (own[index] || (elsewhere[index] && !is_loading)) note_tables(function, own[index] ? own_tables : other_tables);
  }
  std::map<int, int> rows_of_cells;
  for (const check::Shape& table : unit.game.tables) {
    if (table.rows != check::Shape::Rows::FromFile ||
        (other_tables.contains(table.type) && !own_tables.contains(table.type)))
      continue;
    const int tallies = unit.row_probes[table.type] = unit.reserve_tallies(table.type->high + 1);
    const int first = static_cast<int>(unit.schema.probes.size());
    for (int row = 0; row < std::ssize(table.members); ++row)
      unit.schema.probes.push_back(
          {ProbeKind::Row, table.member_spans[row], table.name + "." + table.members[row], tallies + row + 1});
    for (const check::Field& column : table.fields) {
      for (int row = 0; column.is_rule && row <= std::ssize(table.members); ++row)
        rows_of_cells.emplace(unit.game.functions[column.function].cells[row],
                              row == 0 ? kDefaultCell : first + row - 1);
    }
  }
  return rows_of_cells;
}

}  // namespace

void declare_probes(Unit& unit, const check::Game& whole) {
  const std::vector<bool> elsewhere = reached_elsewhere(whole);
  // The slice also holds the rules of every policy, which this run need not call.
  const check::Entry& scenario = whole.scenarios[whole.scenario];
  const std::vector<bool> own = reach_of(whole, {scenario.function, scenario.ending}, false).functions;
  std::map<int, int> rows_of_cells = add_rows(unit, own, elsewhere);
  for (int index = 0; index < std::ssize(own); ++index) {
    const check::Function& function = unit.game.functions[index];
    const bool is_dead = !function.reached && !elsewhere[index];
    const int row = rows_of_cells.emplace(index, -1).first->second;
    if (!is_played(function) || row == kDefaultCell || (!own[index] && !is_dead)) continue;
    add_branches(unit, function.body,
                 add_probe(unit, function.body, {ProbeKind::Rule, function.span, function.name, -1, row}));
  }
}

void probe(Body& body, const Node& reached) {
  if (const auto found = body.unit.probes.find(&reached); found != body.unit.probes.end())
    unless_supposing(body, [&] { body.code.add(Do::Tally, 0, {found->second, 1}); });
}

void probe_row(Body& body, const Value& row) {
  const auto found = body.unit.row_probes.find(row.type->required());
  if (found != body.unit.row_probes.end())
    unless_supposing(body, [&] { body.code.add(Do::Tally, 0, {row.word() + found->second, 1}); });
}

}  // namespace spar::lower
