// The traits that owners hold, and the handlers that hear through them.
#pragma once

#include "lower/lowering.h"

namespace spar::lower {

// One trait on one owner.
struct Holding {
  int holder = 0;
  int trait = -1;  // Its declaration, if that is known.
  Expr owner = 0;
  Expr member = 0;
  Expr source = 0;    // 0 stands for every source.
  Expr was_held = 1;  // Of a listener: when its event started.
};

// In place of a source that has been removed. No slot has it.
inline constexpr int kGoneSource = -1;
inline Expr one_source(Body& body, const Expr& word) {
  return body.code.pin(select(equal(word, 0), kGoneSource, word));
}

// Whether the function's locals may become a part of the position.
inline bool may_stop(const Body& body) {
  return (body.source->effects & (check::kChooses | (body.unit.plan.chance_stops ? check::kRolls : 0))) != 0;
}

// slots.cpp
Expr read_stacks(Body& body, const Holding& holding);
// Sets off no event.
void write_stacks(Body& body, const Holding& holding, const Expr& stacks, Span span);
Expr dense_stacks(const Body& body, int trait, const Expr& owner);
// The address of an owner's count of slots, which they follow.
Expr slots_of(Body& body, int holder, const Expr& owner);
// `use` gets the address of each slot, and the label that ends the walk.
void each_slot(Body& body, int holder, const Expr& owner, Callback<void(const Expr&, int)> use);
// Empties the slots for which `goes` is true.
void free_slots(Body& body, int holder, const Expr& owner, Callback<Expr(const Expr& slot)> goes);
// Whether `member` of the holder's traits has a declaration that passes `test`.
Expr is_declared_so(const Body& body, const Holding& holding, Callback<bool(const check::Trait&)> test);
inline Expr has_sources(const Body& body, const Holding& holding) {
  return is_declared_so(body, holding, [](const check::Trait& trait) { return trait.source != nullptr; });
}

inline bool takes_slots(const Body& body, const check::Listener& listener) {
  return listener.trait >= 0 && body.game.traits[listener.trait].storage == check::Storage::Slots;
}

// listeners.cpp
// The holding that a listener hears through. For a table's own handler, the member is still to fill in.
Holding holding_of(const Body& body, const check::Listener& listener, const Expr& owner);
// Runs `use` with the listener's arguments if its trait is held and active, and its guard passes.
void if_listening(Body& body, const check::Listener& listener, const Holding& holding, Values parameters,
                  Callback<void(const Values&)> use);

// The listeners of one event as it starts, in their order, where that cannot be known in advance.
class Agenda {
 public:
  // `listeners` are in the order that they run, and `turns` has the same number for those that take turns by owner.
  Agenda(Body& body, std::span<const check::Listener> listeners, std::span<const int> turns);

  // Takes off and runs the entries of the listeners before `end`.
  void run(size_t begin, size_t end, Callback<void(const check::Listener&, const Holding&)> use);

 private:
  void gather(int holder, int role, const Expr& owner, const Expr& place);
  void add(size_t listener, const Holding& holding, const Expr& place);
  void sort();
  // Where a role may change, the next to run is the first in the turn whose owner has it now. With none, the turn is
  // over.
  void follow_role(size_t begin, size_t end);
  void bring_forward(const Expr& place);
  void watch_entities();
  Expr entry(const Expr& at) const;
  int holder_of(const check::Listener& listener) const;
  // -1 where every owner must be listed.
  int fixed_role(const check::Listener& listener) const;

  Body& body_;
  ir::Builder& code_;
  std::span<const check::Listener> listeners_;
  std::span<const int> turns_;
  int64_t capacity_ = 0;
  int full_site_ = -1;  // If more could listen than there is room for.
  Expr entries_;        // The last runs first.
  Expr count_;
};

// actions.cpp
void enqueue(Body& body, const check::Listener& listener, const Holding& holding, const Values& parameters);
// An event outside any action is an action of its own.
void within_action(Body& body, ir::Builder::Code code);
void each_queued_reference(Body& body, Callback<void(const Place&)> see_value);

}  // namespace spar::lower
