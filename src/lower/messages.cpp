// What a program tells its host: faults and log entries, with the shapes needed to read their values.
#include <algorithm>

#include "lower/lowering.h"

namespace spar::lower {
namespace {

using ShapeKind = ir::Shape::Kind;

// A message holds a copy of each value, so some are too large, and a bag must be turned into a list first.
bool is_plain(TypeRef type) {
  if (type->is(Kind::Bag) || (type->is(Kind::List) && type->capacity == 0) || type->size > kMostShownWords)
    return false;
  return (type->element == nullptr || is_plain(type->element)) && std::ranges::all_of(type->fields, is_plain);
}

void name_entities(Unit& unit, TypeRef type, ir::Shape& shape) {
  for (size_t i = 0; i < unit.game.state.size(); ++i) {
    const check::Variable& variable = unit.game.state[i];
    if (variable.type == type && variable.used && variable.gives_label)
      shape.holders.emplace_back(variable.name, unit.layout.state[i]);
    const bool is_fixed_map =
        variable.type->key != nullptr && variable.type->fields[0] == type && variable.used && variable.gives_label;
    for (int key = 0; is_fixed_map && key < std::ssize(variable.type->fields); ++key)
      shape.holders.emplace_back(variable.name + "." + unit.game.shape(variable.type).fields[key].name,
                                 unit.layout.state[i] + key);
  }
  const std::vector<int>& starts = unit.layout.properties[type->index];
  for (size_t i = 0; i < starts.size(); ++i) {
    const TypeRef field = unit.game.shape(type).fields[i].type->required();
    if (field->is(Kind::Row)) shape.kinds.emplace_back(starts[i], shape_of(unit, field));
  }
}

void note_defaults(const check::Shape& record, ir::Shape& shape) {
  for (const check::Field& field : std::span(record.fields).first(record.type->fields.size())) {
    const Node& start = field.fallback;
    std::optional<int64_t>& word = shape.defaults.emplace_back();
    if (!start.present() || start.op == Op::None) word = 0;
    if (start.op == Op::Literal)
      word = start.number.num * (start.type->is(Kind::Decimal) ? kDecimalScale / start.number.den : 1);
  }
}

Names titles_of(const check::Game& game, const check::Shape& table) {
  const check::Field* const column = title_column(table);
  Names titles(column != nullptr ? column->cells.size() : 0);
  for (size_t row = 0; row < titles.size(); ++row) titles[row] = game.texts[stored_in(column->cells[row])];
  return titles;
}

ir::Shape describe(Unit& unit, TypeRef type) {
  ir::Shape shape{.name = type->name, .words = words_of(type), .capacity = type->capacity};
  shape.low = std::max<int64_t>(type->low, type->is(Kind::Entity) ? 1 : INT32_MIN);
  shape.high = std::min<int64_t>(type->high, INT32_MAX);
  switch (type->kind) {
    case Kind::Int: break;
    case Kind::Bool: shape.kind = ShapeKind::Bool; break;
    case Kind::Text: shape.kind = ShapeKind::Text; break;
    case Kind::Decimal:
    case Kind::Fraction: shape.kind = is_ratio(type) ? ShapeKind::Fraction : ShapeKind::Decimal; break;
    case Kind::Entity:
      shape.kind = ShapeKind::Entity;
      name_entities(unit, type, shape);
      break;
    case Kind::Record:
      shape.kind = ShapeKind::Record;
      shape.is_map = type->key != nullptr;
      if (!shape.is_map && type->fields[0]->is_named()) note_defaults(unit.game.shape(type), shape);
      shape.names = names_of(unit.game.shape(type).fields);
      for (size_t i = 0; i < type->fields.size(); ++i) {
        shape.parts.push_back(shape_of(unit, type->fields[i]));
        shape.fallbacks.push_back(fallback_word(unit, unit.game.shape(type).fields[i].fallback, type->fields[i]));
      }
      break;
    case Kind::Bag:
      shape.kind = ShapeKind::Bag;
      shape.low = 1;
      shape.high = variety(type->element);
      shape.parts.push_back(shape_of(unit, type->element));
      break;
    case Kind::List:
      shape.kind = type->capacity > 0 ? ShapeKind::List : ShapeKind::Placed;
      shape.parts.push_back(shape_of(unit, type->element));
      break;
    case Kind::Optional:
      shape.kind = ShapeKind::Flagged;
      if (!type->is_none()) shape.parts.push_back(shape_of(unit, type->element));
      break;
    default:
      shape.kind = ShapeKind::Named;
      shape.names = unit.game.shape(type).members;
      if (unit.plan.views) shape.titles = titles_of(unit.game, unit.game.shape(type));
  }
  return shape;
}

// The count, then as many items as there is room for.
void append_collection(Body& body, Message& message, const Value& collection) {
  const TypeRef element = collection.type->element;
  const int stride = words_of(element);
  const int room =
      std::min(collection.type->capacity > 0 ? collection.type->capacity : INT32_MAX, std::max(1, 24 / stride));
  const Sequence items = sequence_of(body, collection);
  const Expr copy = body.code.array(room * stride);
  body.code.zero(copy, room * stride);
  body.code.count(0, min(items.count, room), [&](const Expr& at, int /*exit*/) {
    write(body, {element, offset(copy, at * stride)}, item_at(body, items, at));
  });
  const int part = shape_of(body.unit, element);
  body.unit.schema.shapes.push_back(
      {.kind = ShapeKind::List, .words = 1 + (room * stride), .capacity = room, .parts = {part}});
  message.pieces.push_back({"", static_cast<int>(body.unit.schema.shapes.size()) - 1});
  message.values.push_back(items.count);
  for (int i = 0; i < room * stride; ++i) message.values.push_back(body.code.read(offset(copy, i)));
}

}  // namespace

int shape_of(Unit& unit, TypeRef type) {
  const bool is_none_zero = type->is(Kind::Optional) && !type->is_none() && !has_flag(type);
  if (is_none_zero && !unit.plan.host) return shape_of(unit, type->element);
  if (const auto found = unit.shapes.find(type); found != unit.shapes.end()) return found->second;
  ir::Shape shape = describe(unit, is_none_zero ? type->element : type);
  if (is_none_zero) shape.low = 0;
  unit.schema.shapes.push_back(std::move(shape));
  return unit.shapes[type] = static_cast<int>(unit.schema.shapes.size()) - 1;
}

std::optional<int64_t> fallback_word(const Unit& unit, const Node& fallback, TypeRef type) {
  if (!fallback.present())
    return type->is(Kind::Optional) || type->is_collection() ? std::optional<int64_t>(0) : std::nullopt;
  if (fallback.op == Op::None || (fallback.op == Op::List && fallback.kids.empty())) return 0;
  if (words_of(type) != 1) return std::nullopt;
  if (fallback.op == Op::Text) return unit.layout.text_ids[fallback.index];
  if (fallback.op == Op::Convert) return fallback_word(unit, fallback[0], type->required());
  if (fallback.op != Op::Literal) return std::nullopt;
  return fallback.number.num * (type->is(Kind::Decimal) ? kDecimalScale / fallback.number.den : 1);
}

void append(Message& message, std::string_view text) { message.pieces.push_back({std::string(text)}); }

void append(Body& body, Message& message, const Value& value) {
  if (value.type->is_collection() && is_plain(value.type->element)) {
    append_collection(body, message, value);
  } else if (!is_plain(value.type)) {
    append(message, with_article(value.type));
  } else {
    message.pieces.push_back({"", shape_of(body.unit, value.type)});
    for (int i = 0; value.address && i < words_of(value.type); ++i)
      message.values.push_back(body.code.read(offset(value.address, i)));
    if (!value.address) std::ranges::copy(to_words(value), std::back_inserter(message.values));
  }
}

void append(Body& body, Message& message, const Values& values) {
  for (const Value& value : values) {
    append(message, &value == values.data() ? "(" : ", ");
    append(body, message, value);
  }
  if (!values.empty()) append(message, ")");
}

void report(Body& body, SiteKind kind, Span span, const Message& subject, const Message& text) {
  Exprs values = subject.values;
  values.insert(values.end(), text.values.begin(), text.values.end());
  body.code.add(Do::Report,
                body.unit.add_site({.kind = kind, .span = span, .subject = subject.pieces, .text = text.pieces}),
                values);
}

Expr require(Body& body, const Expr& value, Range range, ir::Site fault, const Message& text) {
  if (value->range.within(range)) return value;
  fault.text = text.pieces;
  return body.code.check(value, range, body.unit.add_site(std::move(fault)), text.values);
}

int Body::fault_site(std::string code_name, Span span, std::string_view text, std::string help) {
  return unit.add_site(
      {.span = span, .code = std::move(code_name), .help = std::move(help), .text = {{std::string(text)}}});
}

}  // namespace spar::lower
