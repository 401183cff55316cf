// Where stacks are kept. A few plain traits have a word for each owner. The rest take a slot only while they are held,
// so that the traits that nobody holds cost nothing.
#include <algorithm>

#include "lower/holdings.h"

namespace spar::lower {
namespace {

using check::Storage;
using check::Trait;

Expr matches(const Expr& slot, const Holding& holding) {
  return equal(load(offset(slot, kSlotTrait)), holding.member) &
         (equal(holding.source, 0) | equal(load(offset(slot, kSlotSource)), holding.source));
}

constexpr Range kSums{int64_t{INT32_MIN} * limits::kCapacity, int64_t{INT32_MAX} * limits::kCapacity};

Holding holding_parameters(Body& body, int holder) {
  const TypeRef owner = body.game.holders[holder].owner;
  Holding holding{holder, -1, body.code.parameter({0, owner != nullptr ? owner->high : 0})};
  holding.member = body.code.parameter(ir::kWord);
  holding.source = body.code.parameter(ir::kWord);
  return holding;
}

void read_slots_routine(Body& body, int holder) {
  const Holding holding = holding_parameters(body, holder);
  const Expr total = body.code.variable(kSums, 0);
  each_slot(body, holder, holding.owner, [&](const Expr& slot, int /*exit*/) {
    body.code.when(matches(slot, holding), [&] { body.code.assign(total, total + load(offset(slot, kSlotStacks))); });
  });
  body.code.add(Do::Return, 0, {total});
}

// A call, or each of a game's many listeners would have a loop of its own to compile.
Expr read_slots(Body& body, const Holding& holding) {
  const int routine = body.unit.routine_for(Routine::ReadSlots, holding.holder, "read_slots", 1,
                                            [&](Body& own) { read_slots_routine(own, holding.holder); });
  const Expr total = body.code.call(routine, {holding.owner, holding.member, holding.source}, std::array{kSums})[0];
  if (holding.source->range.low > 0 || has_sources(body, holding).is(0)) return body.code.pin(total, ir::kWord);
  const Span span = holding.trait >= 0 ? body.game.traits[holding.trait].span : body.source->span;
  return body.code.check(total, ir::kWord,
                         body.fault_site("overflow", span, "the stacks from all sources overflow an int"));
}

void add_to(ir::Builder& code, const Expr& address, const Expr& amount) { code.store(address, load(address) + amount); }

void start_fields(Body& body, const Holding& holding, const Expr& slot) {
  for (const Trait& trait : body.game.traits) {
    if (trait.holder != holding.holder || trait.storage != Storage::Slots || trait.fields.empty()) continue;
    body.code.when(within(holding.member, {trait.first, trait.first + trait.count - 1}), [&] {
      for (int i = 0; const check::Field& field : trait.fields)
        write(body, {field.type, offset(slot, trait_field_offset(trait, i++))}, value(body, field.fallback));
    });
  }
}

// Returns whether there was room.
void write_slot_routine(Body& body, int holder) {
  ir::Builder& code = body.code;
  const Pool& pool = pool_of(body, holder);
  const Holding holding = holding_parameters(body, holder);
  const Expr stacks = code.parameter(ir::kWord);
  code.when(equal(stacks, 0), [&] {
    free_slots(body, holder, holding.owner, [&](const Expr& slot) { return matches(slot, holding); });
    code.add(Do::Return, 0, {1});
  });
  const Expr place = code.variable({0, pool.slot_capacity}, 0);
  each_slot(body, holder, holding.owner, [&](const Expr& slot, int /*exit*/) {
    code.when(matches(slot, holding), [&] {
      code.store(offset(slot, kSlotStacks), stacks);
      code.add(Do::Return, 0, {1});
    });
    code.assign(place, place + (load(offset(slot, kSlotTrait)) <= holding.member));
  });
  const Expr slots = slots_of(body, holder, holding.owner);
  const Expr count = code.read(slots, {0, pool.slot_capacity});
  code.when(count >= pool.slot_capacity, [&] { code.add(Do::Return, 0, {0}); });
  code.count(0, count - place, [&](const Expr& moved, int /*exit*/) {
    const Expr to = offset(slots, code.pin((count - moved) * pool.slot_words) + 1);
    code.copy(to, offset(to, -pool.slot_words), pool.slot_words);
  });
  const Expr slot = offset(slots, code.pin(place * pool.slot_words) + 1);
  code.zero(slot, pool.slot_words);
  code.store(offset(slot, kSlotTrait), holding.member);
  code.store(offset(slot, kSlotSource), holding.source);
  code.store(offset(slot, kSlotStacks), stacks);
  start_fields(body, holding, slot);
  add_to(code, slots, 1);
  add_to(code, position(pool.slots_in_use), 1);
  code.add(Do::Return, 0, {1});
}

void write_slot(Body& body, const Holding& holding, const Expr& stacks, Span span) {
  const int routine = body.unit.routine_for(Routine::WriteSlot, holding.holder, "write_slot", 1,
                                            [&](Body& own) { write_slot_routine(own, holding.holder); });
  const Expr fitted =
      body.code.call(routine, {holding.owner, holding.member, holding.source, stacks}, std::array{ir::kBool})[0];
  const int capacity = body.game.held_traits;
  body.code.check(
      fitted, {1, 1},
      body.fault_site("limit", span,
                      fmt::format("there is no room for another trait here: the capacity is {}", capacity),
                      fmt::format("raise it with `capacity traits = {}`", std::min(2 * capacity, limits::kCapacity))));
}

// Dense traits whose numbers follow each other, and whose words are evenly spaced.
struct DenseRun {
  int trait = 0;
  int count = 1;
  int stride = 0;
};

std::vector<DenseRun> dense_runs(const Body& body, int holder) {
  const std::vector<int>& places = body.unit.layout.traits;
  std::vector<DenseRun> runs;
  for (int index = 0; index < std::ssize(body.game.traits); ++index) {
    const Trait& trait = body.game.traits[index];
    if (trait.holder != holder || trait.storage != Storage::Dense) continue;
    DenseRun* const last = runs.empty() ? nullptr : &runs.back();
    const int distance = last != nullptr ? places[index] - places[last->trait] : 0;
    if (last != nullptr && trait.first == body.game.traits[last->trait].first + last->count &&
        (last->count == 1 || distance == last->count * last->stride)) {
      last->stride = distance / last->count++;
    } else {
      runs.push_back({index});
    }
  }
  return runs;
}

// Runs whichever is right for the holding's trait.
void by_storage(Body& body, const Holding& holding, Callback<void(const Expr& address)> dense,
                ir::Builder::Code slotted) {
  if (holding.trait >= 0) {
    const Storage storage = body.game.traits[holding.trait].storage;
    if (storage == Storage::Dense) dense(dense_stacks(body, holding.trait, holding.owner));
    if (storage == Storage::Slots && pool_of(body, holding.holder).slots >= 0) slotted();
    return;
  }
  body.code.block([&](int exit) {
    for (const DenseRun& run : dense_runs(body, holding.holder)) {
      const int first = body.game.traits[run.trait].first;
      const Range members{first, first + run.count - 1};
      body.code.when(run.count == 1 ? equal(holding.member, first) : within(holding.member, members), [&] {
        const Expr further = (body.code.pin(holding.member, members) - first) * run.stride;
        dense(offset(dense_stacks(body, run.trait, holding.owner), further));
        body.code.leave(exit);
      });
    }
    if (pool_of(body, holding.holder).slots >= 0) slotted();
  });
}

}  // namespace

Expr dense_stacks(const Body& body, int trait, const Expr& owner) {
  return offset(position(body.unit.layout.traits[trait]), owner, true);
}

Expr slots_of(Body& body, int holder, const Expr& owner) {
  const Pool& pool = pool_of(body, holder);
  return offset(position(pool.slots), body.code.pin(owner * (1 + (pool.slot_capacity * pool.slot_words))), true);
}

void each_slot(Body& body, int holder, const Expr& owner, Callback<void(const Expr&, int)> use) {
  const Pool& pool = pool_of(body, holder);
  if (pool.slots < 0) return;
  const Expr slots = slots_of(body, holder, owner);
  body.code.count(0, load(slots, {0, pool.slot_capacity}),
                  [&](const Expr& at, int exit) { use(offset(slots, body.code.pin(at * pool.slot_words) + 1), exit); });
}

void free_slots(Body& body, int holder, const Expr& owner, Callback<Expr(const Expr&)> goes) {
  ir::Builder& code = body.code;
  const Pool& pool = pool_of(body, holder);
  if (pool.slots < 0) return;
  const Expr slots = slots_of(body, holder, owner);
  const Expr freed = code.variable({0, pool.slot_capacity}, 0);
  each_slot(body, holder, owner, [&](const Expr& slot, int /*exit*/) {
    code.when(
        goes(slot), [&] { code.assign(freed, freed + 1); },
        [&] {
          code.when(freed > 0, [&] { code.copy(offset(slot, freed * -pool.slot_words), slot, pool.slot_words); });
        });
    code.when(freed > 0, [&] { code.zero(slot, pool.slot_words); });
  });
  add_to(code, slots, -freed);
  add_to(code, position(pool.slots_in_use), -freed);
}

Expr is_declared_so(const Body& body, const Holding& holding, Callback<bool(const Trait&)> test) {
  if (holding.trait >= 0) return test(body.game.traits[holding.trait]) ? 1 : 0;
  std::vector<Range> runs;
  for (const Trait& trait : body.game.traits) {
    if (trait.holder != holding.holder || trait.storage == Storage::None || !test(trait)) continue;
    if (runs.empty() || runs.back().high + 1 != trait.first) runs.push_back({trait.first, trait.first});
    runs.back().high = trait.first + trait.count - 1;
  }
  Exprs tests{0};
  for (const Range run : runs) tests.push_back(within(holding.member, run));
  // In pairs, so that many traits make no deep expression.
  for (size_t next = 0; next + 1 < tests.size(); next += 2) tests.push_back(tests[next] | tests[next + 1]);
  return tests.back();
}

Expr read_stacks(Body& body, const Holding& holding) {
  const Range range{holding.trait >= 0 && !body.game.traits[holding.trait].is_signed ? 0 : INT32_MIN, INT32_MAX};
  if (holding.trait >= 0 && body.game.traits[holding.trait].storage == Storage::Dense)
    return body.code.read(dense_stacks(body, holding.trait, holding.owner), range);
  const Expr stacks = body.code.variable(range, 0);
  by_storage(
      body, holding, [&](const Expr& address) { body.code.assign(stacks, load(address)); },
      [&] { body.code.assign(stacks, read_slots(body, holding)); });
  return body.code.pin(stacks);
}

void write_stacks(Body& body, const Holding& holding, const Expr& stacks, Span span) {
  by_storage(
      body, holding, [&](const Expr& address) { body.code.store(address, stacks); },
      [&] { write_slot(body, holding, stacks, span); });
}

}  // namespace spar::lower
