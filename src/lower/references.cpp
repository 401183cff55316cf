// Keeps local values true while entities are removed. Round a call that may remove one, the entities in the caller's
// locals move to the position, where removal finds them. So a slot can be used again at once, with no generations.
#include <algorithm>

#include "lower/lowering.h"

namespace spar::lower {
namespace {

bool removes_any(const check::Game& game) { return std::ranges::any_of(game.holders, &check::Holder::removable); }

using SeeList = Callback<void(const Place&)>;

void walk_parts(Body& body, const Place& place, SeeReference see, SeeList see_list) {
  const TypeRef type = place.type;
  if (!holds_removable(body.game, type)) return;
  if (type->required()->is(Kind::Entity)) {
    see({type->required(), place.address, place.registers});
  } else if (type->is(Kind::Optional)) {
    walk_parts(body, part_of(place, type->element, 1), see, see_list);
  } else if (type->is(Kind::Record)) {
    for (int i = 0; i < std::ssize(type->fields); ++i)
      walk_parts(body, part_of(place, type->fields[i], field_offset(type, i)), see, see_list);
  } else {
    body.code.count(0, load(place.address, {0, type->capacity}), [&](const Expr& at, int /*exit*/) {
      walk_parts(body, {type->element, offset(place.address, (at * words_of(type->element)) + 1)}, see, see_list);
    });
    if (type->element->is(Kind::Entity)) see_list(place);
  }
}

void compact(Body& body, const Place& list) {
  ir::Builder& code = body.code;
  const Range counts{0, list.type->capacity};
  const Expr kept = code.variable(counts, 0);
  code.count(0, load(list.address, counts), [&](const Expr& at, int /*exit*/) {
    const Expr entity = code.read(offset(list.address, at + 1));
    code.store(offset(list.address, at + 1), 0);
    code.store(offset(list.address, kept + 1), entity);
    code.assign(kept, kept + unequal(entity, 0));
  });
  code.store(list.address, kept);
}

int64_t count_references(const check::Game& game, TypeRef type) {
  if (!holds_removable(game, type)) return 0;
  if (type->is(Kind::Entity)) return 1;
  int64_t count = type->element != nullptr ? std::max(1, type->capacity) * count_references(game, type->element) : 0;
  for (const TypeRef field : type->fields) count += count_references(game, field);
  return count;
}

Expr kept_count(const Body& body) { return position(body.unit.layout.position_words); }
int first_tag(const Body& body, TypeRef entity) { return pool_of(body, entity).first_tag; }

}  // namespace

bool holds_removable(const check::Game& game, TypeRef type) {
  return has_part(type, [&](TypeRef part) { return part->is(Kind::Entity) && game.holder(part).removable; });
}

bool may_remove(const Body& body, const Node& node) {
  return (body.source->effects & check::kRemoves) != 0 && (effects_of(body.game, node) & check::kRemoves) != 0;
}

void each_reference(Body& body, const Place& place, SeeReference see) {
  walk_parts(body, place, see, [](const Place& /*list*/) {});
}

void close_gaps(Body& body, const Place& place) {
  walk_parts(body, place, [](const Place& /*entity*/) {}, [&](const Place& list) { compact(body, list); });
}

void watch(Body& body, const Place& place, int local, bool keeps_gaps) {
  if (!holds_removable(body.game, place.type)) return;
  body.watched.push_back({[&body, place](SeeReference see) { each_reference(body, place, see); },
                          count_references(body.game, place.type),
                          keeps_gaps && place.type->element->is(Kind::Entity) ? Place{} : place, local});
}

Value kept_through(Body& body, const Value& value, const Node& later, ir::Builder::Code code) {
  if (!holds_removable(body.game, value.type) || !may_remove(body, later)) {
    code();
    return value;
  }
  const WatchScope scope(body);
  const Place copy = temporary(body, value.type);
  write(body, copy, value);
  watch(body, copy);
  code();
  return fetch(body, copy);
}

void around_removal(Body& body, ir::Builder::Code code) {
  int64_t most = 0;
  for (const Watched& watched : body.watched) most += watched.most;
  if (most == 0) {
    code();
    return;
  }
  int64_t& room = body.unit.kept_references[body.index];
  room = std::max(room, most);
  const int site =
      body.fault_site("limit", body.source->span,
                      fmt::format("the rules that are running hold more than the limit of {} entities in their locals",
                                  grouped(limits::kStackWords)));
  const Range counts{0, limits::kStackWords};
  const Expr start = body.code.read(kept_count(body), counts);

  const auto each_kept = [&](Callback<void(const Place&, const Expr& at)> use) {
    const Expr next = body.code.variable(counts, start);
    for (const Watched& watched : body.watched) {
      if (watched.most == 0) continue;
      watched.each([&](const Place& entity) {
        use(entity, body.code.pin(next));
        body.code.assign(next, next + 1);
      });
    }
    return next;
  };
  body.code.store(kept_count(body), each_kept([&](const Place& entity, const Expr& at) {
                    const Expr kept =
                        offset(kept_count(body), body.code.check(at, {0, limits::kStackWords - 1}, site) + 1);
                    const Expr slot = fetch(body, entity).word();
                    body.code.store(kept, select(equal(slot, 0), 0, slot + first_tag(body, entity.type)));
                    write(body, entity, scalar(entity.type, 0));
                  }));
  code();
  each_kept([&](const Place& entity, const Expr& at) {
    const Expr kept = offset(kept_count(body), at + 1);
    write(
        body, entity,
        scalar(entity.type, body.code.pin(max(load(kept) - first_tag(body, entity.type), 0), {0, entity.type->high})));
    body.code.store(kept, 0);
  });
  body.code.store(kept_count(body), start);
  for (const Watched& watched : body.watched) {
    if (watched.most > 0 && watched.whole.type != nullptr) close_gaps(body, watched.whole);
  }
}

void forget_kept_references(Body& body, TypeRef type, const Expr& entity) {
  // A removal that is only supposed does not reach the locals outside.
  const Expr first =
      body.unit.cut < 0 ? Expr(0)
                        : body.code.pin(max(load(ledger(body.unit.schema.supposing), {0, limits::kStackWords}) - 1, 0));
  body.code.count(first, load(kept_count(body), {0, limits::kStackWords}), [&](const Expr& at, int /*exit*/) {
    const Expr kept = offset(kept_count(body), at + 1);
    body.code.when(equal(load(kept), entity + first_tag(body, type)), [&] { body.code.store(kept, 0); });
  });
}

Expr references_put_aside(Body& body) {
  if (!removes_any(body.game)) return 0;
  return body.code.read(kept_count(body), {0, limits::kStackWords});
}

void drop_references(Body& body) {
  if (removes_any(body.game)) body.code.store(kept_count(body), 0);
}

void make_room_for_references(Unit& unit) {
  if (!removes_any(unit.game)) return;
  const int64_t words = ir::deepest_stack(unit.program, [&](int function) { return unit.kept_references[function]; });
  unit.program.size(Space::Position) += 1 + static_cast<int>(std::min<int64_t>(words, limits::kStackWords));
}

}  // namespace spar::lower
