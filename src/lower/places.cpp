// Where values are kept: finding a place, reading it and writing it.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

Expr slot_address(Space space, int start, const Expr& slot, TypeRef type) {
  return offset(ir::address(space, start), slot * words_of(type), true);
}

template <class... Parts>
Place named(Body& body, Place place, const Parts&... name) {
  if (body.unit.plan.log) place.name = message(body, name...);
  return place;
}

Place place_of(const Value& value) { return {value.type, value.address, value.address ? Exprs() : to_words(value)}; }

Place indexed_part(Body& body, const Place& whole, TypeRef type, const Expr& address, const Value& index) {
  Place part{type, address, {}, whole.name};
  if (part.name.pieces.empty()) return part;
  append(part.name, "[");
  append(body, part.name, index);
  append(part.name, "]");
  return part;
}

Place locate_item(Body& body, const Node& node) {
  // The position comes first, since working it out may change the list.
  const Value index = value(body, node[1]);
  const Place list = locate(body, node[0]);
  const Sequence items = sequence_of(body, fetch(body, list));
  const Expr at = check_position(body, items, index.word(), node.span);
  return indexed_part(body, list, node.type, offset(items.address, (at * words_of(node.type)) + 1), index);
}

Place locate_column(Body& body, const Node& node) {
  const Value row = value(body, node[0]);
  if (node[0].op == Op::Literal) probe_row(body, row);
  // Working it out once more shows how it came about.
  const check::Field& column = body.game.shape(row.type).fields[node.index];
  if (body.explains && column.is_derived()) call(body, column.function, {row});
  return column_of(body, row, node.index);
}

Place locate_entry(Body& body, const Node& node) {
  const Value key = value(body, node[1]);
  const Place map = locate(body, node[0]);
  return indexed_part(body, map, node.type, offset(map.address, (key.word() - 1) * words_of(node.type)), key);
}

}  // namespace

bool is_place(const Node& node) {
  switch (node.op) {
    case Op::Local:
    case Op::Param:
    case Op::State:
    case Op::Field:
    case Op::Property:
    case Op::Column:
    case Op::TraitField:
    case Op::Roster:
    case Op::Entry:
    case Op::Item: return true;
    default: return false;
  }
}

Place locate(Body& body, const Node& node) {
  const Layout& layout = body.unit.layout;
  switch (node.op) {
    case Op::Param: return {node.type, ir::address(Space::Data, layout.params[node.index])};
    case Op::State:
      return named(body, {node.type, ir::address(Space::Position, layout.state[node.index])},
                   body.game.state[node.index].name);
    case Op::Column: return locate_column(body, node);
    case Op::TraitField: return locate_trait_field(body, node);
    case Op::Roster: return {node.type, position(layout.pools[node.type->element->index + 1].roster)};
    case Op::Entry: return locate_entry(body, node);
    case Op::Item: return locate_item(body, node);
    case Op::Property: {
      const Value entity = living_entity(body, value(body, node[0]), node[0].span);
      return named(body, property_of(body, entity, node.index), entity,
                   "." + body.game.shape(entity.type).fields[node.index].name);
    }
    case Op::Field: {
      Place field = part_of(locate(body, node[0]), node.type, field_offset(node[0].type, node.index));
      if (!field.name.pieces.empty()) append(field.name, "." + body.game.shape(node[0].type).fields[node.index].name);
      return field;
    }
    default:
      if (node.op == Op::Local && body.locals[node.index].variable.type != nullptr)
        return body.locals[node.index].variable;
      return place_of(value(body, node));
  }
}

Place part_of(const Place& whole, TypeRef type, int offset) {
  if (whole.address) return {type, ir::offset(whole.address, offset), {}, whole.name};
  const auto first = whole.registers.begin() + offset;
  return {type, {}, {first, first + words_of(type)}, whole.name};
}

Place property_of(Body& body, const Value& entity, int field) {
  const TypeRef type = body.game.shape(entity.type).fields[field].type;
  return {type,
          slot_address(Space::Position, body.unit.layout.properties[entity.type->index][field], entity.word(), type)};
}

Place column_of(Body& body, const Value& row, int column) {
  const TypeRef type = column_type(body.game, body.game.shape(row.type).fields[column]);
  return {type, slot_address(Space::Data, body.unit.layout.columns[row.type->index][column], row.word(), type)};
}

Place temporary(Body& body, TypeRef type) {
  if (in_memory(type)) return {type, body.code.array(words_of(type))};
  Place place{type};
  for (const Range range : ranges_of(type)) place.registers.push_back(body.code.variable(range));
  return place;
}

Value fetch(Body& body, const Place& place) {
  if (in_memory(place.type)) return {.type = place.type, .address = place.address};
  Exprs words;
  for (const Range range : ranges_of(place.type)) {
    const int at = static_cast<int>(words.size());
    words.push_back(place.address ? body.code.read(offset(place.address, at), range)
                                  : body.code.pin(place.registers[at]));
  }
  return from_words(place.type, std::move(words));
}

void write(Body& body, const Place& place, const Value& value) {
  if (in_memory(place.type)) {
    body.code.copy(place.address, value.address, words_of(place.type));
    return;
  }
  for (int at = 0; const Expr& word : to_words(value)) {
    if (place.address) {
      body.code.store(offset(place.address, at++), word);
    } else {
      body.code.assign(place.registers[at++], word);
    }
  }
}

Value snapshot(Body& body, const Value& value) {
  if (!value.address || value.address->space == Space::Data) return value;
  const Place copy = temporary(body, value.type);
  write(body, copy, value);
  return fetch(body, copy);
}

Value stable_value(Body& body, const Node& node) {
  const bool is_new = node.op == Op::Generator || node.op == Op::List || node.op == Op::Call ||
                      node.op == Op::Shuffle || node.op == Op::Sorted || node.op == Op::Held;
  return is_new ? value(body, node) : snapshot(body, value(body, node));
}

bool may_change(const Body& body, const Node& node) {
  return (effects_of(body.game, node) & (check::kWrites | check::kWritesLocal)) != 0;
}

void log_change(Body& body, const Message& name, const Value& before, const Value& after, Span span) {
  if (after.address || after.type->is(Kind::Record)) {
    report(body, SiteKind::Note, span, name, message(body, " = ", after));
    return;
  }
  body.code.when(negated(equals(body, before, after)),
                 [&] { report(body, SiteKind::Note, span, name, message(body, " ", before, " → ", after)); });
}

// The value comes first, so that nothing it does can leave the place stale.
Value assigned_value(Body& body, const Node& node, Callback<Value()> find) {
  Value given = value(body, node[1]);
  if (given.address && may_change(body, node[0])) given = snapshot(body, given);
  Value before;
  given = kept_through(body, given, node[0], [&] {
    const Scoped only_if_read(body.explains, body.explains && node.op == Op::Update);
    before = explained(body, node[0], find);
  });
  if (node.op != Op::Update) return given;
  const Scoped unexplained(body.explains, false);
  body.locals[node.index].value = given;
  body.locals[node.index + 1].value = before;
  return value(body, node[2]);
}

void lower_assignment(Body& body, const Node& node) {
  const int local = node[0].op == Op::Local ? node[0].index : -1;
  const auto assign = [&] {
    if (node[0].op == Op::Stacks) return assign_stacks(body, node);
    Place place;
    Value before;
    Value after = assigned_value(body, node, [&] { return before = fetch(body, place = locate(body, node[0])); });
    if (node[0].op == Op::Item && after.type->is(Kind::Entity)) {
      body.code.check(
          after.word(), {1, after.type->high},
          body.fault_site("none", node[1].span, "this is gone, and a list holds only entities that are there",
                          fmt::format("a `list<{}?>` can have gaps", after.type->name)));
    }
    if (!place.name.pieces.empty()) log_change(body, place.name, before, after, node.span);
    write(body, place, after);
    return after;
  };
  const auto step = [&] {
    explained_step(body, node.op == Op::Update ? Part::Update : Part::Step, node[0].span, local, assign);
  };
  local >= 0 ? step() : explained_change(body, node[0], node.span, step);
}

}  // namespace spar::lower
