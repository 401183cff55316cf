#include "syntax/shapes.h"

#include <algorithm>
#include <array>

namespace spar::syntax {
namespace {

constexpr std::array<std::string_view, 4> kPhases{"before", "on", "after", "modify"};  // In the order of Phase.

// Takes `word`, unless it is the name of a field.
bool accept_keyword(Cursor& cursor, std::string_view word) {
  return !cursor.at(":", 1) && !cursor.at("=", 1) && !cursor.at(",", 1) && cursor.accept(word);
}

constexpr auto kReadings = std::to_array<std::pair<std::string_view, Term Reading::*>>({
    {"from", &Reading::header},
    {"split", &Reading::separator},
    {"marked", &Reading::mark},
    {"by", &Reading::join},
    {"verbatim", &Reading::verbatim},
});

// The words that say how a column is read.
std::shared_ptr<const Reading> reading(Cursor& cursor) {
  std::shared_ptr<Reading> result;
  const auto is_next = [&](const auto& entry) { return cursor.at(entry.first); };
  for (const auto* word = std::ranges::find_if(kReadings, is_next); word != kReadings.end();
       word = std::ranges::find_if(kReadings, is_next)) {
    if (!result) result = std::make_shared<Reading>();
    Term& term = (*result).*word->second;
    if (term.present()) cursor.fail(cursor.peek().span, "this column has said that");
    term = cursor.name("a word");
    if (word->first == "verbatim") continue;
    term = word->first == "by" ? cursor.name("a column of the other table") : text(cursor, "a text");
    if (term.text.empty()) cursor.fail(term.span, "this text is empty");
  }
  return result;
}

void columns(Cursor& cursor, Shape& shape) {
  const size_t first = shape.fields.size();
  variables(cursor, shape.fields);
  const std::shared_ptr<const Reading> said = reading(cursor);
  if (!said) return;
  if (said->header.present() && shape.fields.size() > first + 1)
    cursor.fail(said->header.span, "a header is that of one column", "give each column a line of its own");
  if (!shape.fields.back().type.present() && !shape.fields.back().is_rule)
    cursor.fail(cursor.last().span, "a derived column is not read from the file", "declare it with a type");
  for (size_t field = first; field < shape.fields.size(); ++field) shape.fields[field].reading = said;
  if (shape.fields.back().name.text == "id") shape.id_header = said->header;
}

void table_item(Cursor& cursor, Shape& shape) {
  if (accept_keyword(cursor, "require")) {
    Term condition = parse_expression(cursor);
    Term message = cursor.accept_below("else") ? text(cursor, "a message") : Term{};
    shape.requirements.push_back({std::move(condition), std::move(message)});
  } else if (accept_keyword(cursor, "ignore")) {
    cursor.expect("others");
    shape.ignores_others = true;
  } else if (accept_keyword(cursor, "key")) {
    names(cursor, shape.key, "the name of a column");
  } else if (accept_keyword(cursor, "matrix")) {
    shape.fields.push_back(typed(cursor, cursor.name("a name")));
    shape.fields.back().is_matrix = true;
    if (cursor.at("marked")) shape.fields.back().reading = reading(cursor);
  } else if (cursor.at("id") && cursor.at("from", 1)) {
    cursor.take();
    cursor.take();
    shape.id_header = text(cursor, "a header");
  } else {
    columns(cursor, shape);
  }
}

bool at_handler(const Cursor& cursor, size_t ahead) {
  return cursor.at_name(ahead + 1) &&
         std::ranges::any_of(kPhases, [&](std::string_view word) { return cursor.at(word, ahead); });
}

// All but the body. The word of its phase has just been taken.
Handler handler_head(Cursor& cursor) {
  Handler result{.phase = static_cast<Phase>(std::ranges::find(kPhases, cursor.last().text) - kPhases.begin())};
  result.target = cursor.qualified_name(result.phase == Phase::Modify ? "a number's name" : "an event's name");
  if (cursor.at("(")) {
    cursor.fail(cursor.peek().span, "a handler lists no parameters",
                "they are in scope already; in a trait, `as name` says which of them is the owner");
  }
  if (cursor.accept("as")) result.role = cursor.name("the name of a parameter");
  if (cursor.accept("at")) result.priority = parse_sum(cursor);
  if (cursor.accept("if")) result.guard = parse_expression(cursor);
  return result;
}

Handler handler(Cursor& cursor) {
  Handler result = handler_head(cursor);
  result.body = parse_body(cursor);
  return result;
}

void trait_property(Cursor& cursor, Trait& trait) {
  if (cursor.at("stacks") && cursor.at_name(1)) {
    if (trait.stacking.present()) cursor.fail(cursor.peek().span, "this trait has said how it stacks");
    cursor.take();
    trait.stacking = cursor.name("a way to stack");
  } else if (cursor.at("one") && cursor.at("per", 1)) {
    if (trait.source.present()) cursor.fail(cursor.peek().span, "this trait has said what its sources are");
    cursor.take();
    cursor.take();
    trait.source = parse_type(cursor);
  } else {
    trait.flags.push_back(cursor.name("a tag, `signed`, `stacks` or `one per`"));
  }
}

void trait_item(Cursor& cursor, Trait& trait, Rules& rules) {
  if (at_handler(cursor, 0)) {
    cursor.take();
    trait.handlers.push_back(handler(cursor));
  } else if (accept_keyword(cursor, "active")) {
    if (trait.active.present())
      cursor.fail(cursor.last().span, "this trait has said when it is active", "join the two with `and`");
    cursor.expect("when");
    trait.active = parse_expression(cursor);
  } else if (accept_keyword(cursor, "state")) {
    variables(cursor, trait.fields);
  } else if (trait.table < 0) {
    cursor.expected("`before`, `on`, `after`, `modify`, `active when` or `state`",
                    cursor.at(":", 1) ? "a trait's field is written `state name: type`" : "");
  } else if (cursor.at(":", 1) && at_handler(cursor, 2) && !cursor.at("in", 3)) {
    Term column = cursor.name("the name of a column");
    cursor.take();
    cursor.take();
    trait.handlers.push_back(handler_head(cursor));
    trait.handlers.back().column = std::move(column);
    trait.handlers.back().reading = reading(cursor);
  } else {
    table_item(cursor, rules.tables[trait.table]);
  }
}

// A field for each of the names, as `read` gives it.
void add_for_each(Cursor& cursor, std::vector<Term> declared, std::vector<Field>& fields, Callback<Field()> read) {
  Field field;
  cursor.read_for_each(declared.size(), [&] { field = read(); });
  for (Term& name : declared) fields.emplace_back(field).name = std::move(name);
}

Field after_names(Cursor& cursor) {
  const bool is_text = cursor.at(":") && cursor.at("text", 1) && cursor.at("(", 2);
  if (!is_text && (!cursor.at(":") || !cursor.at("rule", 1))) return typed(cursor, {});
  cursor.take();
  cursor.take();
  Field field;
  field.is_text = is_text;
  field.is_rule = true;
  field.parameters = parameters(cursor);
  if (!is_text && cursor.accept("->")) field.type = parse_type(cursor);
  if (cursor.accept("=")) field.value = cursor.at("{") ? parse_body(cursor) : parse_expression(cursor);
  return field;
}

}  // namespace

void names(Cursor& cursor, std::vector<Term>& found, std::string_view what) {
  do {
    found.push_back(cursor.name(what));
  } while (cursor.accept(","));
}

Term text(Cursor& cursor, std::string_view what) {
  if (cursor.peek().kind != TokenKind::Text) cursor.expected(what, "write it in double quotes");
  const Token& token = cursor.take();
  return {.form = Form::Text, .span = token.span, .text = token.text};
}

Term value_after_equals(Cursor& cursor) {
  if (!cursor.accept("=")) return {};
  cursor.skip_newlines();
  return parse_expression(cursor);
}

Field typed(Cursor& cursor, Term name) {
  if (!cursor.at(":") && !cursor.at("=")) cursor.expected("`:` and a type");
  Field field{.name = std::move(name)};
  if (cursor.accept(":")) field.type = parse_type(cursor);
  field.value = value_after_equals(cursor);
  return field;
}

std::vector<Field> parameters(Cursor& cursor) {
  std::vector<Field> fields;
  if (!cursor.accept("(")) return fields;
  cursor.comma_list(")", [&] {
    std::vector<Term> declared;
    names(cursor, declared, "the name of a parameter");
    if (!cursor.at(":")) cursor.expected("`:` and a type");
    add_for_each(cursor, std::move(declared), fields, [&] { return typed(cursor, {}); });
  });
  return fields;
}

void variables(Cursor& cursor, std::vector<Field>& fields) {
  std::vector<Term> declared;
  names(cursor, declared, "a name");
  add_for_each(cursor, std::move(declared), fields, [&] { return after_names(cursor); });
}

Origin origin(Cursor& cursor) {
  Origin result{.file = text(cursor, "the name of a file")};
  while (cursor.at_name() && cursor.peek(1).kind != TokenKind::Symbol && !cursor.at_statement_end(1)) {
    if (result.path.empty() && cursor.accept("at")) {
      do {
        result.path.push_back(cursor.name("a key in the file"));
      } while (cursor.accept("."));
      continue;
    }
    Term name = cursor.name("a name");
    const Token& value = cursor.take();
    const Span span = name.span;
    result.options.push_back(
        make_term(Form::Labelled, span, std::move(name), Term{Form::Text, value.span, value.text}));
  }
  return result;
}

void record(Cursor& cursor, Rules& rules) {
  Shape& shape = rules.records.emplace_back(Shape{.name = cursor.name("a name")});
  cursor.braced(",", [&] { variables(cursor, shape.fields); });
}

void entity(Cursor& cursor, Rules& rules) {
  Shape& shape = rules.entities.emplace_back(Shape{.name = cursor.name("a name")});
  if (cursor.accept("max")) shape.capacity = parse_sum(cursor);
  cursor.braced(",", [&] { variables(cursor, shape.fields); });
}

void table(Cursor& cursor, Rules& rules) {
  Shape& shape = rules.tables.emplace_back(Shape{.name = cursor.name("a name")});
  cursor.expect("from", "a table names its file: `table Item from \"items.csv\" {`");
  shape.origin = origin(cursor);
  cursor.braced(",", [&] { table_item(cursor, shape); });
}

void family(Cursor& cursor, Rules& rules) {
  Family& result = rules.families.emplace_back();
  result.attributes.name = cursor.name("a name");
  result.signature = {.name = result.attributes.name, .parameters = parameters(cursor)};
  if (cursor.accept("->")) result.signature.result = parse_type(cursor);
  if (!cursor.at_statement_end()) cursor.braced(",", [&] { variables(cursor, result.attributes.fields); });
}

void trait(Cursor& cursor, Rules& rules) {
  Trait& result = rules.traits.emplace_back(Trait{.name = cursor.name("a name")});
  if (cursor.accept("on")) result.owner = cursor.name("the name of an entity");
  if (cursor.accept("from")) {
    result.table = static_cast<int>(rules.tables.size());
    rules.tables.push_back({.name = result.name, .origin = origin(cursor)});
  }
  while (cursor.accept(",")) trait_property(cursor, result);
  if (cursor.at("from"))
    cursor.fail(cursor.peek().span, "the file must stand before the properties",
                "write `trait Name on Entity from \"file.csv\", properties`");
  if (!cursor.at_statement_end()) cursor.braced(",", [&] { trait_item(cursor, result, rules); });
}

void lone_handler(Cursor& cursor, Rules& rules) { rules.traits.push_back({.handlers = {handler(cursor)}}); }

}  // namespace spar::syntax
