#include "lower/layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "ir/program.h"

namespace spar::lower {
namespace {

class Allocator {
 public:
  Allocator(int64_t used, int64_t limit, std::string_view name, Diagnostics& diagnostics)
      : used_(used), limit_(limit), name_(name), diagnostics_(diagnostics) {}

  int take(int64_t words, Span span) {
    const int start = used();
    if (fits() && used_ + words > limit_) {
      diagnostics_.error("limit", span,
                         fmt::format("this takes the game past the {} limit of {} numbers", name_, grouped(limit_)),
                         "give lists and pools smaller capacities");
    }
    used_ += words;
    return start;
  }
  bool fits() const { return used_ <= limit_; }
  int used() const { return static_cast<int>(std::min(used_, limit_)); }

 private:
  int64_t used_;
  int64_t limit_;
  std::string_view name_;
  Diagnostics& diagnostics_;
};

int64_t owners_of(const check::Holder& holder) { return holder.owner != nullptr ? holder.owner->high + 1 : 1; }

void place_slots(const check::Game& game, int holder, Allocator& position, Pool& pool) {
  Span span;
  int64_t most = 0;
  for (const check::Trait& trait : game.traits) {
    if (trait.holder != holder || trait.storage != check::Storage::Slots) continue;
    most += trait.count * (trait.source != nullptr ? trait.source->high : 1);
    pool.slot_words = std::max(pool.slot_words, trait_field_offset(trait, static_cast<int>(trait.fields.size())));
    span = trait.span;
  }
  pool.slot_capacity = static_cast<int>(std::min<int64_t>(most, game.held_traits));
  if (most == 0) return;
  pool.slots_in_use = position.take(1, span);
  pool.slots =
      position.take(owners_of(game.holders[holder]) * (1 + (int64_t{pool.slot_capacity} * pool.slot_words)), span);
}

void place_pools(const check::Game& game, Allocator& position, Layout& layout) {
  int tags = 0;
  for (int index = 0; const check::Holder& holder : game.holders) {
    Pool& pool = layout.pools.emplace_back(Pool{.first_tag = tags});
    tags += static_cast<int>(owners_of(holder));
    if (holder.owner != nullptr) {
      const Span span = game.shape(holder.owner).span;
      pool.roster = position.take(holder.listed ? owners_of(holder) : 1, span);
      if (holder.removable) pool.taken = position.take(owners_of(holder), span);
    }
    place_slots(game, index++, position, pool);
  }
}

void place_queue(const check::Game& game, Allocator& position, Queue& queue) {
  Span span;
  for (const check::Function& event : game.functions) {
    if (!event.reached || std::ranges::count(event.listeners, check::Phase::After, &check::Listener::phase) == 0)
      continue;
    int words = kQueuedArguments;
    for (const check::Local& parameter : event.locals) words += words_of(parameter.type);
    if (words > queue.entry_words) span = event.span;
    queue.entry_words = std::max(queue.entry_words, words);
  }
  if (queue.entry_words > 0) queue.start = position.take(2 + (int64_t{game.queue_capacity} * queue.entry_words), span);
}

void number_texts(const check::Game& game, Layout& layout) {
  std::unordered_map<std::string_view, int> ids(game.texts.size());
  const auto id_of = [&](const std::string& text) {
    const auto [entry, fresh] = ids.emplace(text, static_cast<int>(layout.texts.size()));
    if (fresh) layout.texts.push_back(text);
    return entry->second;
  };
  const auto number_literal = [&](const check::Node& node) {
    if (node.op == check::Op::Text) id_of(game.texts[node.index]);
  };
  id_of(game.texts[0]);
  for (const check::Function& function : game.functions) walk(function.body, number_literal);
  for (const check::Variable& variable : game.state) walk(variable.start, number_literal);
  layout.text_ids.assign(game.texts.size(), -1);
  for (const check::FilledColumn& column : game.filled_columns) {
    for (int text = column.first_text; text < column.first_text + column.table->high; ++text) {
      layout.text_ids[text] = static_cast<int>(layout.texts.size());
      layout.texts.push_back(game.texts[text]);
    }
  }
  for (size_t text = 0; text < game.texts.size(); ++text) {
    if (layout.text_ids[text] < 0) layout.text_ids[text] = id_of(game.texts[text]);
  }
}

}  // namespace

bool is_ratio(TypeRef type) { return type->is(Kind::Fraction) || (type->is(Kind::Decimal) && type->high > INT32_MAX); }

bool has_flag(TypeRef optional) {
  return !optional->is_none() && !optional->element->is_named() && !optional->element->is(Kind::Entity);
}

bool has_wide_keys(TypeRef bag) { return variety(bag->element) > INT16_MAX; }

int words_of(TypeRef type) {
  constexpr int kBlock = 8;
  switch (type->kind) {
    case Kind::Nothing: return 0;
    case Kind::Record: return field_offset(type, static_cast<int>(type->fields.size()));
    case Kind::Optional: return has_flag(type) ? 1 + words_of(type->element) : 1;
    case Kind::List: return 1 + (type->capacity * words_of(type->element));
    case Kind::Bag: {
      const int keys = has_wide_keys(type) ? kBlock : 2 * kBlock;
      return 1 + ((type->capacity + keys - 1) / keys * kBlock);
    }
    default: return is_ratio(type) ? 2 : 1;
  }
}

int trait_field_offset(const check::Trait& trait, int field) {
  int words = kSlotFields;
  for (int i = 0; i < field; ++i) words += words_of(trait.fields[i].type);
  return words;
}

int field_offset(TypeRef record, int field) {
  if (record->key != nullptr) return field * words_of(record->fields[0]);
  int words = 0;
  for (int i = 0; i < field; ++i) words += words_of(record->fields[i]);
  return words;
}

bool in_memory(TypeRef type) {
  if (type->is_collection()) return type->capacity > 0;
  if (type->is(Kind::Optional)) return !type->is_none() && in_memory(type->element);
  return type->key != nullptr || type->size > check::kSmallRecord || std::ranges::any_of(type->fields, in_memory);
}

std::vector<ir::Range> ranges_of(TypeRef type) {
  if (is_ratio(type)) return {ir::kExact, {1, ir::kExact.high}};
  if (type->is(Kind::List)) return {{0, INT32_MAX}};
  std::vector<ir::Range> ranges;
  if (type->is(Kind::Optional) && !type->is_none()) {
    if (has_flag(type)) ranges.push_back(ir::kBool);
    for (const ir::Range range : ranges_of(type->element)) ranges.push_back(hull(range, {0, 0}));
  } else if (type->is(Kind::Record)) {
    for (const TypeRef field : type->fields) std::ranges::copy(ranges_of(field), std::back_inserter(ranges));
  } else if (!type->is(Kind::Nothing)) {
    ranges.push_back({type->low, type->high});
  }
  return ranges;
}

TypeRef column_type(const check::Game& game, const check::Field& column) {
  return column.is_derived() ? game.functions[column.function].result : column.type;
}

std::optional<Layout> lay_out(const check::Game& game, Diagnostics& diagnostics) {
  Layout layout;
  Allocator position(ir::slot::kVariables, limits::kStateWords, "state size", diagnostics);
  for (const check::Variable& variable : game.state)
    layout.state.push_back(variable.used ? position.take(words_of(variable.type), variable.span) : -1);
  place_pools(game, position, layout);
  for (const check::Shape& entity : game.entities) {
    std::vector<int>& starts = layout.properties.emplace_back();
    for (const check::Field& field : entity.fields) {
      if (!field.is_derived())
        starts.push_back(position.take((entity.type->high + 1) * words_of(field.type), field.span));
    }
  }
  for (const check::Trait& trait : game.traits) {
    const bool is_dense = trait.storage == check::Storage::Dense;
    layout.traits.push_back(is_dense ? position.take(owners_of(game.holders[trait.holder]), trait.span) : -1);
  }
  place_queue(game, position, layout.queue);
  layout.position_words = position.used();

  Allocator data(1, limits::kTableWords, "table size", diagnostics);  // After the empty list.
  for (const check::Param& param : game.params) layout.params.push_back(data.take(words_of(param.type), param.span));
  for (const check::Shape& table : game.tables) {
    std::vector<int>& starts = layout.columns.emplace_back();
    for (const check::Field& column : table.fields) {
      // A row of zeros follows too, for a bag's key of 0.
      starts.push_back(data.take((table.type->high + 2) * words_of(column_type(game, column)), column.span));
    }
  }
  layout.fixed_data_words = data.used();
  if (!position.fits() || !data.fits()) return std::nullopt;
  number_texts(game, layout);
  return layout;
}

}  // namespace spar::lower
