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

Value living_entity(Body& body, const Node& node) {
  const int site =
      body.fault_site("none", node.span, fmt::format("there is no {} here: this is none", node.type->name));
  return scalar(node.type, body.code.check(word(body, node), {1, node.type->high}, site));
}

Place property_of(Body& body, const Value& entity, int index) {
  const TypeRef type = body.game.shape(entity.type).fields[index].type;
  return {type,
          slot_address(Space::Position, body.unit.layout.properties[entity.type->index][index], entity.word(), type)};
}

Place locate_stacks(Body& body, const Node& node) {
  const std::string& name = body.game.traits[node.index].name;
  if (!node[0].present()) return named(body, stacks_of(body, node.index, 0), name);
  const Value owner = living_entity(body, node[0]);
  return named(body, stacks_of(body, node.index, owner.word()), owner, "." + name);
}

Place locate_item(Body& body, const Node& node) {
  // The position comes first, since working it out may change the list.
  const Value position = value(body, node[1]);
  const Place list = locate(body, node[0]);
  const Sequence items = sequence_of(body, fetch(body, list));
  const Expr at = check_position(body, items, position.word(), node.span);
  Place item{node.type, offset(items.address, (at * words_of(node.type)) + 1), {}, list.name};
  if (item.name.pieces.empty()) return item;
  append(item.name, "[");
  append(body, item.name, position);
  append(item.name, "]");
  return item;
}

void log_change(Body& body, const Place& place, const Value& before, const Value& after, Span span) {
  if (after.address || after.type->is(Kind::Record)) {
    report(body, SiteKind::Note, span, place.name, message(body, " = ", after));
    return;
  }
  body.code.when(negated(equals(body, before, after)),
                 [&] { report(body, SiteKind::Note, span, place.name, message(body, " ", before, " → ", after)); });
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
    case Op::Stacks:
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
    case Op::Column: return column_of(body, value(body, node[0]), node.index);
    case Op::Stacks: return locate_stacks(body, node);
    case Op::Item: return locate_item(body, node);
    case Op::Property: {
      const Value entity = living_entity(body, node[0]);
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

Place stacks_of(Body& body, int trait, const Expr& owner) {
  const TypeRef type = body.game.traits[trait].stacks;
  return {type, slot_address(Space::Position, body.unit.layout.traits[trait], owner, type)};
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
  const bool is_new = node.op == Op::Generator || node.op == Op::List || node.op == Op::Call || node.op == Op::Shuffle;
  return is_new ? value(body, node) : snapshot(body, value(body, node));
}

bool may_change(const Body& body, const Node& node) {
  return (effects_of(body.game, node) & (check::kWrites | check::kWritesLocal)) != 0;
}

// The value comes first, so that nothing it does can leave the place stale.
void lower_assignment(Body& body, const Node& node) {
  Value after = value(body, node[1]);
  if (after.address && may_change(body, node[0])) after = snapshot(body, after);
  const Place place = locate(body, node[0]);
  const Value before = fetch(body, place);
  if (node.op == Op::Update) {
    body.locals[node.index].value = after;
    body.locals[node.index + 1].value = before;
    after = value(body, node[2]);
  }
  if (node[0].op == Op::Stacks) after = scalar(place.type, body.code.pin(max(after.word(), place.type->low)));
  if (!place.name.pieces.empty()) log_change(body, place, before, after, node.span);
  write(body, place, after);
}

Value lower_spawn(Body& body, const Node& node) {
  const TypeRef type = node.type;
  const Values fields = values(body, node.kids);
  const Expr count = ir::address(Space::Position, body.unit.layout.pool_counts[type->index]);
  const int site =
      body.fault_site("limit", node.span,
                      fmt::format("there is no room for another {}: the pool's capacity is {}", type->name, type->high),
                      fmt::format("raise it with `entity {} max {}`", type->name,
                                  std::min<int64_t>(2 * type->high, limits::kCapacity)));
  const Value entity = scalar(type, body.code.check(load(count, {0, type->high}) + 1, {1, type->high}, site));
  body.code.store(count, entity.word());
  for (int i = 0; i < std::ssize(fields); ++i) write(body, property_of(body, entity, i), fields[i]);
  if (body.unit.plan.log && body.source->purpose != check::Purpose::Startup) {
    Message text = message(body, "spawn ", entity);
    for (int i = 0; i < std::ssize(fields); ++i) {
      append(text, fmt::format("{} {} ", i == 0 ? ":" : ",", body.game.shape(type).fields[i].name));
      append(body, text, fields[i]);
    }
    report(body, SiteKind::Note, node.span, text);
  }
  return entity;
}

}  // namespace spar::lower
