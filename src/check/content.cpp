// Fills a table's columns from its rows.
#include <algorithm>

#include "base/unicode.h"
#include "check/cells.h"
#include "check/presentation.h"
#include "syntax/parse.h"

namespace spar::check {
namespace {

using tables::Cell;

void set_reading(Checker& checker, Shape& table, const Term& name,
                 const std::shared_ptr<const syntax::Reading>& reading) {
  const int index = reading ? find_named(table.fields, name.text) : -1;
  if (index < 0) return;
  Field& column = table.fields[index];
  column.reading = reading;
  if (column.type->is(Kind::Error)) return;
  if (reading->separator.present() && !column.type->required()->is_collection())
    checker.fail("wrong-type", reading->separator.span, "only a list or a bag is split");
  if (reading->mark.present() && !holds_flags(column.type))
    checker.fail("wrong-type", reading->mark.span, "only a bool is marked, or a list or a map of them");
  if (reading->verbatim.present() && !column.type->required()->is(Kind::Text))
    checker.fail("wrong-type", reading->verbatim.span, "only a text is verbatim");
}

void set_readings(Checker& checker, int table) {
  Shape& shape = checker.game.tables[table];
  for (const syntax::Field& field : checker.rules.tables[table].fields)
    set_reading(checker, shape, field.name, field.reading);
  for (const syntax::Trait& trait : checker.rules.traits) {
    for (size_t i = 0; trait.table == table && i < trait.handlers.size(); ++i)
      set_reading(checker, shape, trait.handlers[i].column, trait.handlers[i].reading);
  }
}

void label_cell(Checker& checker, Span span, const Shape& table, int row, std::string_view column) {
  checker.sources.label(span, fmt::format("row {}, column {}", table.members[row], column));
}

// A row that is a plain value or a list stands for a table's only column.
std::vector<const Cell*> cells_of(Checker& checker, const Cell& row, const Shape& table) {
  std::vector<const Cell*> cells(table.fields.size());
  if (row.mark == tables::Mark::Broken) return cells;
  if (row.kind == Cell::Kind::Object) return match_fields(checker, row, table);
  const auto is_given = [](const Field& field) { return !field.is_derived() && !field.is_joined(); };
  if (std::ranges::count_if(table.fields, is_given) == 1) {
    cells[std::ranges::find_if(table.fields, is_given) - table.fields.begin()] = &row;
  } else {
    checker.fail("bad-value", row.span(), fmt::format("a row of {} is an object", table.name),
                 "its keys are " + quoted_list(names_of(table.fields), "and"));
  }
  return cells;
}

// The cells of a row that no column is declared for.
Cell other_cells(Checker& checker, const Cell& row, const Shape& table) {
  Cell others{.kind = Cell::Kind::Object, .key_span = row.key_span, .content = row.content};
  for (const Cell& cell : row.items) {
    const Match match = match_header(checker, table, cell.key);
    if (!match.is_id && match.field < 0) others.items.push_back(cell);
  }
  return others;
}

Constant load_value(Checker& checker, int table, int row, const Field& column, const Cell* cell) {
  const Shape& shape = checker.game.tables[table];
  const Cell& whole = *checker.rows[table][row];
  if (column.name == "id") {
    const Cell id = Cell::scalar({shape.members[row], shape.member_spans[row], {}});
    return read_field(checker, whole, &id, column);
  }
  if (column.is_matrix && cell == nullptr && whole.mark != tables::Mark::Broken) {
    const Cell others = other_cells(checker, whole, shape);
    return load_value(checker, table, row, column, &others);
  }
  const size_t errors = checker.diagnostics.size();
  Constant value = read_field(checker, whole, cell, column);
  if (cell == nullptr || checker.diagnostics.size() == errors) return value;
  if (!column.is_matrix || cell->items.empty()) label_cell(checker, cell->span(), shape, row, column.name);
  for (size_t i = 0; column.is_matrix && i < cell->items.size(); ++i)
    label_cell(checker, cell->items[i].span(), shape, row, cell->items[i].key);
  return value;
}

}  // namespace

void load_rule_cell(Checker& checker, int table, const Field& column, int row, const Cell& cell) {
  Function& dispatcher = checker.game.functions[column.function];
  dispatcher.cells[row + 1] = dispatcher.cells[0];
  if (cell.kind == Cell::Kind::Empty ||
      (says_none(cell) && (dispatcher.cells[0] >= 0 || !runs_rules(checker.game, column))))
    return;
  const Shape& shape = checker.game.tables[table];
  label_cell(checker, cell.span(), shape, row, column.name);
  if (cell.kind != Cell::Kind::Scalar) {
    checker.fail("bad-value", cell.span(), fmt::format("`{}` holds a rule, written as one text", column.name));
  } else if (dispatcher.result == checker.types.wording ? is_spoilt(checker, cell, checker.types.text)
                                                        : is_spoilt_rule(checker, cell)) {
    return;
  } else if (dispatcher.result == checker.types.wording) {
    dispatcher.cells[row + 1] = add_text_cell(checker, dispatcher, composed(cell.content.text), cell.span());
  } else if (std::optional<Term> body = syntax::parse_cell(cell.content, checker.diagnostics)) {
    const std::string name = fmt::format("{}.{}", shape.members[row], column.name);
    const bool is_handler = !runs_rules(checker.game, column);
    const Draft draft{&checker.cell_bodies.emplace_back(std::move(*body)),
                      is_handler ? checker.drafts[column.function].setting : Setting{.self = 0}};
    Function function{is_handler ? dispatcher.purpose : Purpose::Cell, name, cell.span(), dispatcher.locals,
                      dispatcher.result};
    function.credited = dispatcher.credited;
    dispatcher.cells[row + 1] = checker.add_function(std::move(function), draft);
  }
}

void load_rows(Checker& checker, int table) {
  set_readings(checker, table);
  Shape& shape = checker.game.tables[table];
  std::vector<Lookups::Flags> flags(shape.fields.size());
  for (Field& column : shape.fields) {
    if (column.function < 0) column.cells.reserve(shape.members.size());
  }
  for (int row = 0; row < std::ssize(shape.members); ++row) {
    const std::vector<const Cell*> cells = cells_of(checker, *checker.rows[table][row], shape);
    for (size_t index = 0; index < cells.size(); ++index) {
      Field& column = shape.fields[index];
      if (column.is_rule && cells[index] != nullptr) load_rule_cell(checker, table, column, row, *cells[index]);
      if (column.function >= 0) continue;
      if (cells[index] == nullptr ? !column.is_matrix : says_none(*cells[index])) ++flags[index].seen.noes;
      std::swap(checker.lookups.flags, flags[index]);
      column.cells.push_back(load_value(checker, table, row, column, cells[index]));
      std::swap(checker.lookups.flags, flags[index]);
    }
  }
  for (size_t index = 0; index < flags.size(); ++index) {
    if (holds_flags(shape.fields[index].type)) check_crosses(checker, shape.fields[index], flags[index]);
  }
}

void add_requirement(Checker& checker, const Shape& table, const syntax::Requirement& written) {
  const auto add = [&](const Term& body, TypeRef result) {
    return checker.add_function(
        {Purpose::Requirement, "require", body.span, {{"self", table.type, table.span}}, result}, {&body, {.self = 0}});
  };
  Requirement requirement{table.type->index, add(written.condition, checker.types.boolean), {""}};
  const Term& message = written.message;
  const ParsedText parsed = parse_text(message.present() ? message.text : "this row does not meet a requirement");
  if (!parsed.error.empty()) checker.fail("bad-text", message.span, parsed.error, parsed.help);
  for (const Phrase& phrase : parsed.error.empty() ? parsed.wording : Wording()) {
    if (phrase.kind == Phrase::Kind::Words) {
      requirement.message.back() += phrase.forms[0];
    } else if (phrase.kind == Phrase::Kind::Particle) {
      requirement.message.back() += fmt::format("{}({})", phrase.forms[0], phrase.forms[1]);
    } else if (phrase.kind != Phrase::Kind::Value) {
      checker.fail("bad-text", message.span, "a requirement's message shows its values as they are", "write `{value}`");
    } else if (std::optional<Term> value = parse_placeholder(checker, message, parsed.values[phrase.value])) {
      requirement.values.push_back(add(checker.cell_bodies.emplace_back(std::move(*value)), nullptr));
      requirement.message.emplace_back();
    }
  }
  checker.game.requirements.push_back(std::move(requirement));
}

}  // namespace spar::check
