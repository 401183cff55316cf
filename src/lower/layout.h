// Where everything lies. It follows from types and row counts, never from values.
#pragma once

#include <optional>

#include "base/diagnostic.h"
#include "check/game.h"
#include "ir/expr.h"

namespace spar::lower {

using check::Kind;
using check::TypeRef;

// A list is its count, then its items, then zeros. A list of any length is the place of such a list in the data.
// An optional row, member or entity is 0 when absent; any other optional has a flag before it. All of none is zeros.
int words_of(TypeRef type);
// Otherwise its words go in registers.
bool in_memory(TypeRef type);
// The range of each word of a type that goes in registers.
std::vector<ir::Range> ranges_of(TypeRef type);
// Whether it is held as a numerator and a denominator.
bool is_ratio(TypeRef type);
bool has_flag(TypeRef optional);
bool has_wide_keys(TypeRef bag);
int field_offset(TypeRef record, int field);
int trait_field_offset(const check::Trait& trait, int field);

// The parts of the position that belong to the game as a holder of traits, or to one kind of entity.
struct Pool {
  int roster = -1;    // How many there are. In a listed pool, they follow as a list,
  int taken = -1;     // and then a flag for each slot.
  int first_tag = 0;  // Added to a slot, it tells an entity from those of every other pool.
  // For each owner, a list of the traits that have no words of their own, in the order of their declaration.
  int slots = -1;
  int slot_capacity = 0;
  int slot_words = 0;
  int slots_in_use = -1;  // By all owners.
};

// The words of a trait's slot.
enum SlotWord : uint8_t { kSlotTrait, kSlotSource, kSlotStacks, kSlotFields };

// `after` handlers that wait: how many actions are open, how many handlers wait, then those.
struct Queue {
  int start = -1;
  int entry_words = 0;
};
enum QueueWord : uint8_t { kQueuedListener, kQueuedDepth, kQueuedOwner, kQueuedTrait, kQueuedSource, kQueuedArguments };

// Entities and rows are stored by field, so that a reference is an index. Slot 0 of each is all zeros, which lets
// code read through a reference before it knows whether there is one.
struct Layout {
  std::vector<int> state;
  std::vector<Pool> pools;                   // By holder.
  std::vector<std::vector<int>> properties;  // By entity, then by field.
  std::vector<int> traits;                   // Of the dense ones.
  Queue queue;
  int position_words = 0;

  std::vector<int> params;
  std::vector<std::vector<int>> columns;  // By table, then by column.
  int fixed_data_words = 0;               // Lists of any length follow.

  std::vector<int> text_ids;  // The rules' own texts come first, so that editing a table's cannot change the code.
  Names texts;
};

// What a column holds for each row. For a rule column, one bit for each parameter that the row's rule uses.
TypeRef column_type(const check::Game& game, const check::Field& column);
std::optional<Layout> lay_out(const check::Game& game, Diagnostics& diagnostics);

}  // namespace spar::lower
