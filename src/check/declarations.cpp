// Declares a game's names, and its types: enums, records, entities and tables.
#include <algorithm>

#include "check/presentation.h"

namespace spar::check {
namespace {

using Is = Symbol::Is;

void declare(Checker& checker, const Term& name, Is is, size_t index) {
  const auto [entry, fresh] = checker.symbols.emplace(name.text, Symbol{is, static_cast<int>(index), name.span});
  if (!fresh) checker.report_duplicate("things", name, entry->second.span);
}

template <class Declaration>
void declare_each(Checker& checker, const std::vector<Declaration>& declarations, Is is, std::deque<Shape>& shapes) {
  for (const Declaration& declaration : declarations) {
    declare(checker, declaration.name, is, shapes.size());
    shapes.push_back({.name = declaration.name.text, .span = declaration.name.span});
  }
}

Local self_of(const Shape& shape) { return {.name = "self", .type = shape.type, .span = shape.span}; }

Field derived_field(Checker& checker, const syntax::Field& written, const Shape& shape) {
  Function function{Purpose::Derived, written.name.text, written.name.span, {self_of(shape)}};
  const int index = checker.add_function(std::move(function), {&written.value, {.self = 0}});
  return {.name = written.name.text, .span = written.name.span, .function = index};
}

Field rule_column(Checker& checker, const syntax::Field& written, const Shape& shape) {
  Function column = rule_of_rows(checker, shape, written.name, written.parameters, written.type);
  if (written.is_text) column.result = checker.types.wording;
  int fallback = -1;
  if (written.value.present()) {
    Function cell = column;
    cell.purpose = written.is_text ? Purpose::Text : Purpose::Cell;
    fallback = checker.add_function(std::move(cell), {&written.value, {.self = 0}});
  }
  column.cells.assign(shape.members.size() + 1, fallback);
  return {.name = written.name.text,
          .span = written.name.span,
          .type = checker.types.integer,
          .function = checker.add_function(std::move(column)),
          .is_rule = true};
}

bool is_stored(const syntax::Field& field) { return field.type.present() && !field.is_rule; }

void add_stored_fields(Checker& checker, const syntax::Shape& written, Shape& shape, Home home) {
  if (written.fields.size() > limits::kFields)
    refuse_count(checker, written.fields[limits::kFields].name.span, limits::kFields, "fields of one declaration");
  DistinctNames distinct{checker, "fields"};
  for (const syntax::Field& field : written.fields) {
    distinct.add(field.name);
    if (is_stored(field)) shape.fields.push_back(stored_field(checker, field, home));
  }
}

void add_computed_fields(Checker& checker, const syntax::Shape& written, Shape& shape) {
  for (const syntax::Field& field : written.fields) {
    if (field.is_rule && (!shape.type->is(Kind::Row) || shape.rows != Shape::Rows::FromFile)) {
      checker.fail("misplaced", field.name.span, "only a table's column can hold a rule");
    } else if (!is_stored(field)) {
      shape.fields.push_back((field.is_rule ? rule_column : derived_field)(checker, field, shape));
    }
  }
}

void define_record(Checker& checker, int index) {
  Shape& shape = checker.game.records[index];
  add_stored_fields(checker, checker.rules.records[index], shape, Home::Stored);
  std::vector<TypeRef> fields(shape.fields.size());
  std::ranges::transform(shape.fields, fields.begin(), &Field::type);
  if (fields.empty()) checker.fail("misplaced", shape.span, "a record needs a field with a type");
  const bool broken = fields.empty() || std::ranges::count(fields, checker.types.error) > 0;
  shape.type = broken ? checker.types.error
                      : require_storable(checker, checker.types.record(shape.name, index, fields), shape.span);
  add_computed_fields(checker, checker.rules.records[index], shape);
}

void define_pool(Checker& checker, int index) {
  const Term& written = checker.rules.entities[index].capacity;
  const auto capacity =
      written.present() ? constant_int(checker, written, 1, limits::kCapacity, "the capacity of a pool") : std::nullopt;
  Shape& shape = checker.game.entities[index];
  shape.type = checker.types.declared(Kind::Entity, shape.name, index, capacity.value_or(limits::kDefaultPool));
}

void define_table(Checker& checker, int index) {
  const syntax::Shape& written = checker.rules.tables[index];
  Shape& shape = checker.game.tables[index];
  define_columns(checker, written, shape);
  if (written.key.size() > limits::kNesting)
    refuse_count(checker, written.key[limits::kNesting].span, limits::kNesting, "columns in a key");
  for (const Term& name : written.key) {
    const int column = find_named(shape.fields, name.text);
    const TypeRef type = column >= 0 && shape.fields[column].function < 0 ? shape.fields[column].type : nullptr;
    if (type != nullptr && (type->is_named() || type->is_number() || type->is(Kind::Bool) || type->is(Kind::Error))) {
      shape.key.push_back(column);
    } else {
      checker.fail("wrong-type", name.span, "a key is a column of rows, members, numbers or bools",
                   column < 0 ? suggest_among(name.text, names_of(shape.fields)) : "");
    }
  }
  for (const syntax::Requirement& requirement : written.requirements) add_requirement(checker, shape, requirement);
}

}  // namespace

Field stored_field(Checker& checker, const syntax::Field& written, Home home) {
  Field field{.name = written.name.text, .span = written.name.span, .type = resolve_type(checker, written.type, home)};
  if (home == Home::Data && written.value.form == Form::Text) {
    field.fallback = convert(checker, text_literal(checker, written.value), field.type);  // Each row fills it in.
  } else if (written.value.present()) {
    field.fallback = check_constant(checker, written.value, field.type);
  }
  field.is_matrix = written.is_matrix;
  if (field.is_matrix && field.type->key == nullptr && !field.type->is(Kind::Error)) {
    field.is_matrix = false;
    field.type = checker
                     .fail("wrong-type", field.span, "a matrix is a map, whose keys name the columns",
                           "write `matrix name: map<Key, decimal>`")
                     .type;
  }
  return field;
}

Shape& add_table(Checker& checker, std::string name, Span span, Shape::Rows rows) {
  checker.unreadable.push_back(false);
  return checker.game.tables.emplace_back(Shape{.name = std::move(name), .span = span, .rows = rows});
}

void define_columns(Checker& checker, const syntax::Shape& written, Shape& shape) {
  add_stored_fields(checker, written, shape, Home::Data);
  add_computed_fields(checker, written, shape);
}

Function rule_of_rows(Checker& checker, const Shape& table, const Term& name,
                      const std::vector<syntax::Field>& parameters, const Term& result) {
  Function function{Purpose::RuleColumn, name.text, name.span, parameters_of(checker, parameters)};
  function.locals.insert(function.locals.begin(), self_of(table));
  function.result = result.present() ? resolve_type(checker, result, Home::Local) : checker.types.nothing;
  function.credited = 0;
  return function;
}

void add_member(Checker& checker, Shape& shape, const Term& name) {
  const auto [entry, fresh] = shape.numbers.emplace(name.text, static_cast<int>(shape.members.size()) + 1);
  if (!fresh) {
    const std::string what = fmt::format("entries of {}", shape.name);
    checker.report_duplicate(what, name, shape.member_spans[entry->second - 1]);
  }
  shape.members.push_back(name.text);
  shape.member_spans.push_back(name.span);
}

void declare_names(Checker& checker) {
  const syntax::Rules& rules = checker.rules;
  Game& game = checker.game;
  declare_each(checker, rules.enums, Is::Enum, game.enums);
  declare_each(checker, rules.records, Is::Record, game.records);
  declare_each(checker, rules.entities, Is::Entity, game.entities);
  declare_each(checker, rules.tables, Is::Table, game.tables);
  for (size_t i = 0; i < rules.constants.size(); ++i) declare(checker, rules.constants[i].name, Is::Constant, i);
  for (size_t i = 0; i < rules.params.size(); ++i) declare(checker, rules.params[i].field.name, Is::Param, i);
  for (size_t i = 0; i < rules.state.size(); ++i) declare(checker, rules.state[i].name, Is::State, i);
  for (size_t i = 0; i < rules.traits.size(); ++i) {
    if (rules.traits[i].name.present() && rules.traits[i].table < 0)
      declare(checker, rules.traits[i].name, Is::Trait, i);
  }
  for (size_t i = 0; i < rules.families.size(); ++i)
    declare(checker, rules.families[i].signature.name, Is::Table, rules.tables.size() + i);
  for (const auto* routines : {&rules.rules, &rules.numbers, &rules.texts, &rules.view_parts}) {
    for (const syntax::Routine& routine : *routines) declare(checker, routine.name, Is::Rule, checker.add_function({}));
  }
  checker.constants.resize(rules.constants.size());
  for (const syntax::Field& constant : rules.constants)
    game.constants.push_back({.name = constant.name.text, .span = constant.name.span});

  for (int index = 0; Shape & shape : game.enums) {
    for (const Term& member : rules.enums[index].members) add_member(checker, shape, member);
    if (shape.members.empty()) checker.fail("misplaced", shape.span, "an enum needs a member");
    shape.type = checker.types.declared(Kind::Enum, shape.name, index++, std::ssize(shape.members));
  }
  for (int index = 0; Shape & shape : game.tables) {
    find_rows(checker, index);
    shape.type = checker.types.declared(Kind::Row, shape.name, index++, std::ssize(shape.members));
  }
  find_members(checker);
  name_traits(checker);
}

TypeRef type_of_symbol(Checker& checker, const Symbol& symbol, const Term& use) {
  const int index = symbol.index;
  if (symbol.is == Is::Enum) return checker.game.enums[index].type;
  if (symbol.is == Is::Table) return checker.game.tables[index].type;
  const bool is_record = symbol.is == Is::Record;
  if (!checker.settle(symbol, use, [&] { (is_record ? define_record : define_pool)(checker, index); })) {
    return checker.types.error;
  }
  return (is_record ? checker.game.records : checker.game.entities)[index].type;
}

void declare_shapes(Checker& checker) {
  const syntax::Rules& rules = checker.rules;
  for (int i = 0; i < std::ssize(rules.constants); ++i)
    named_constant(checker, {Is::Constant, i}, rules.constants[i].name);
  for (int i = 0; i < std::ssize(rules.records); ++i) type_of_symbol(checker, {Is::Record, i}, rules.records[i].name);
  for (int i = 0; i < std::ssize(rules.entities); ++i) {
    type_of_symbol(checker, {Is::Entity, i}, rules.entities[i].name);
    checker.game.holders[i + 1].owner = checker.game.entities[i].type;
    add_stored_fields(checker, rules.entities[i], checker.game.entities[i], Home::Stored);
    add_computed_fields(checker, rules.entities[i], checker.game.entities[i]);
  }
  for (int i = 0; i < std::ssize(rules.tables); ++i) define_table(checker, i);
}

}  // namespace spar::check
