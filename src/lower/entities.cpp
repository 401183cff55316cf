// Spawning, removal and the owners' order.
#include <algorithm>

#include "lower/holdings.h"

namespace spar::lower {
namespace {

Place roster_of(const Body& body, TypeRef entity) {
  return {body.game.types.collection(Kind::List, entity, static_cast<int>(entity->high)),
          position(pool_of(body, entity).roster)};
}

Expr take_slot(Body& body, TypeRef type, Span span) {
  ir::Builder& code = body.code;
  const Pool& pool = pool_of(body, type);
  const int site = body.fault_site(
      "limit", span, fmt::format("there is no room for another {}: the pool's capacity is {}", type->name, type->high),
      fmt::format("raise it with `entity {} max {}`", type->name,
                  std::min<int64_t>(2 * type->high, limits::kCapacity)));
  const Expr count = code.check(load(position(pool.roster), {0, type->high}) + 1, {1, type->high}, site);
  code.store(position(pool.roster), count);
  Expr slot = count;
  if (pool.taken >= 0) {
    const Expr lowest = code.variable({1, type->high}, 1);
    code.loop([&](int found) {
      code.leave_if(equal(load(offset(position(pool.taken), lowest)), 0), found);
      code.assign(lowest, lowest + 1);
    });
    slot = code.pin(lowest);
    code.store(offset(position(pool.taken), slot), 1);
  }
  if (body.game.holder(type).listed) code.store(offset(position(pool.roster), count), slot);
  return slot;
}

// Writes the routine that removes one entity of a pool.
class Removal {
 public:
  Removal(Body& body, TypeRef type)
      : body_(body), code_(body.code), game_(body.game), type_(type), entity_(code_.parameter({1, type->high})) {}

  void write() {
    clear_slot();
    forget_in(roster_of(body_, type_));
    for (size_t i = 0; i < game_.state.size(); ++i) {
      if (game_.state[i].used) forget_in({game_.state[i].type, position(body_.unit.layout.state[i])});
    }
    forget_in_traits(0, 0);
    for (const check::Shape& kind : game_.entities) {
      each_entity(body_, kind.type, [&](const Expr& other, const Expr& /*place*/) {
        each_property(kind.type, other, [&](const Place& property) { forget_in(property); });
        forget_in_traits(kind.type->index + 1, other);
      });
    }
    each_queued_reference(body_, [&](const Place& place) { forget_in(place); });
    forget_kept_references(body_, type_, entity_);
  }

 private:
  void each_property(TypeRef kind, const Expr& entity, Callback<void(const Place&)> use) {
    for (int i = 0; i < std::ssize(body_.unit.layout.properties[kind->index]); ++i)
      use(property_of(body_, scalar(kind, entity), i));
  }

  void clear_slot() {
    const int holder = type_->index + 1;
    code_.store(offset(position(pool_of(body_, type_).taken), entity_), 0);
    each_property(type_, entity_,
                  [&](const Place& property) { code_.zero(property.address, words_of(property.type)); });
    for (int i = 0; i < std::ssize(game_.traits); ++i) {
      if (game_.traits[i].holder == holder && game_.traits[i].storage == check::Storage::Dense)
        code_.store(dense_stacks(body_, i, entity_), 0);
    }
    free_slots(body_, holder, entity_, [](const Expr& /*slot*/) { return Expr(1); });
  }

  bool may_hold(TypeRef type) const {
    return has_part(type, [&](TypeRef part) { return part == type_; });
  }

  void forget_in(const Place& place) {
    if (!may_hold(place.type)) return;
    each_reference(body_, place, [&](const Place& reference) {
      if (reference.type == type_)
        code_.when(equal(load(reference.address), entity_), [&] { code_.store(reference.address, 0); });
    });
    close_gaps(body_, place);
  }

  // What came from the entity goes with it.
  void forget_in_traits(int holder, const Expr& owner) {
    for (const check::Trait& trait : game_.traits) {
      if (trait.holder != holder || trait.storage != check::Storage::Slots) continue;
      const auto is_its = [&](const Expr& slot) {
        return within(load(offset(slot, kSlotTrait)), {trait.first, trait.first + trait.count - 1});
      };
      if (trait.source == type_) {
        free_slots(body_, holder, owner,
                   [&](const Expr& slot) { return is_its(slot) & equal(load(offset(slot, kSlotSource)), entity_); });
      }
      for (int i = 0; i < std::ssize(trait.fields); ++i) {
        if (!may_hold(trait.fields[i].type)) continue;
        each_slot(body_, holder, owner, [&](const Expr& slot, int /*exit*/) {
          code_.when(is_its(slot),
                     [&] { forget_in({trait.fields[i].type, offset(slot, trait_field_offset(trait, i))}); });
        });
      }
    }
  }

  Body& body_;
  ir::Builder& code_;
  const check::Game& game_;
  TypeRef type_;
  Expr entity_;
};

}  // namespace

Value living_entity(Body& body, const Value& entity, Span span) {
  const TypeRef type = entity.type;
  const int site = body.fault_site(
      "none", span,
      fmt::format("there is no {} here: this is {}", type->name, body.game.holder(type).removable ? "gone" : "none"));
  return scalar(type, body.code.check(entity.word(), {1, type->high}, site));
}

void each_entity(Body& body, TypeRef type, Callback<void(const Expr&, const Expr&)> use) {
  const Expr roster = position(pool_of(body, type).roster);
  body.code.count(1, load(roster, {0, type->high}) + 1, [&](const Expr& place, int /*exit*/) {
    use(body.game.holder(type).listed ? body.code.read(offset(roster, place), {1, type->high}) : place, place);
  });
}

Value lower_spawn(Body& body, const Node& node) {
  const TypeRef type = node.type;
  const Values fields = values(body, node.kids);
  const Value entity = scalar(type, take_slot(body, type, node.span));
  for (int i = 0; i < std::ssize(fields); ++i) write(body, property_of(body, entity, i), fields[i]);
  if (body.unit.plan.log && body.source->purpose != check::Purpose::Startup) {
    Message text = message(body, "spawn ", entity);
    const char* separator = ":";
    for (size_t i = 0; i < fields.size(); ++i) {
      if (node[i].op == Op::None) continue;
      append(text, fmt::format("{} {} ", std::exchange(separator, ","), body.game.shape(type).fields[i].name));
      append(body, text, fields[i]);
    }
    report(body, SiteKind::Note, node.span, text);
  }
  return entity;
}

void lower_despawn(Body& body, const Node& node) {
  const Value entity = value(body, node[0]);
  const TypeRef type = entity.type;
  const int routine =
      body.unit.routine_for(Routine::Despawn, type->index, "remove", 0, [&](Body& own) { Removal(own, type).write(); });
  body.code.when(unequal(entity.word(), 0), [&] {
    if (body.unit.plan.log) report(body, SiteKind::Note, node.span, message(body, "remove ", entity));
    around_removal(body, [&] { body.code.call(routine, {body.code.pin(entity.word(), {1, type->high})}); });
  });
}

// Each that is named moves up behind those named before it.
void lower_reorder(Body& body, const Node& node) {
  ir::Builder& code = body.code;
  const TypeRef type = node[0].type->element;
  const Sequence wanted = sequence_of(body, node[0], true);
  const Place roster = roster_of(body, type);
  const Expr placed = code.variable({0, type->high}, 0);
  code.count(0, wanted.count, [&](const Expr& at, int /*exit*/) {
    const Value entity = item_at(body, wanted, at);
    const Expr found = find_item(body, sequence_of(body, fetch(body, roster)), entity);
    code.when(found >= placed, [&] {
      code.count(0, found - placed, [&](const Expr& moved, int /*exit*/) {
        code.store(offset(roster.address, found - moved + 1), load(offset(roster.address, found - moved)));
      });
      code.store(offset(roster.address, placed + 1), entity.word());
      code.assign(placed, placed + 1);
    });
  });
  if (body.unit.plan.log)
    log_change(body, message(body, "the order of " + type->name), {}, fetch(body, roster), node.span);
}

}  // namespace spar::lower
