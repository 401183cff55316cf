// A scenario's result or an expression's value, left in the ledger for the host. Its bags become lists, which a host
// can read.
#include <algorithm>

#include "lower/lowering.h"

namespace spar::lower {
namespace {

TypeRef readable(check::Types& types, TypeRef type) {
  if (!has_part(type, [](TypeRef part) { return part->is(Kind::Bag); })) return type;
  if (type->is(Kind::Optional)) return types.optional(readable(types, type->element));
  if (type->is_collection()) return types.collection(Kind::List, readable(types, type->element), type->capacity);
  std::vector<TypeRef> fields(type->fields.size());
  std::ranges::transform(type->fields, fields.begin(), [&](TypeRef field) { return readable(types, field); });
  return types.record(type->name, type->index, fields, type->key);
}

// `to` is all zeros.
void copy_readable(Body& body, const Place& to, const Value& from) {
  const TypeRef type = from.type;
  const Place whole{type, from.address};
  if (to.type == type) {
    write(body, to, from);
  } else if (type->is(Kind::Optional)) {
    body.code.store(to.address, is_present(body, from));
    copy_readable(body, part_of(to, to.type->element, 1), unwrap(from));
  } else if (type->is_collection()) {
    const Sequence items = sequence_of(body, from);
    body.code.store(to.address, items.count);
    body.code.count(0, items.count, [&](const Expr& at, int /*exit*/) {
      copy_readable(body, {to.type->element, offset(to.address, (at * words_of(to.type->element)) + 1)},
                    item_at(body, items, at));
    });
  } else {
    for (int i = 0; i < std::ssize(type->fields); ++i) {
      copy_readable(body, part_of(to, to.type->fields[i], field_offset(to.type, i)),
                    fetch(body, part_of(whole, type->fields[i], field_offset(type, i))));
    }
  }
}

}  // namespace

void store_result(Body& body, const Value& result, ir::Entry& entry) {
  if (result.type->is(Kind::Nothing)) return;
  const TypeRef type = readable(body.game.types, result.type);
  entry.result = body.unit.reserve(words_of(type));
  entry.result_shape = shape_of(body.unit, type);
  body.code.zero(ledger(entry.result), words_of(type));  // A search comes to many endings with one ledger.
  copy_readable(body, {type, ledger(entry.result)}, result);
}

void keep_value(Body& body, const Value& value, Span span) {
  Unit& unit = body.unit;
  ir::Entry& entry = unit.schema.entries.front();
  const TypeRef type = value.type;
  require_forced_rolls_used(body, span);
  if (type->is(Kind::List) && type->capacity == 0) {
    const TypeRef bounded = body.game.types.collection(Kind::List, type->element, limits::kDefaultCapacity);
    keep_value(body, convert(body, value, bounded, span), span);
  } else if (in_memory(type)) {
    store_result(body, value, entry);
  } else {
    entry.result = unit.reserve(words_of(type));
    entry.result_highs = unit.reserve(words_of(type));
    entry.result_shape = shape_of(unit, type);
    // Both halves take the word's sign, so that neither step can overflow.
    for (int at = 0; const Expr& each : to_words(value)) {
      const Expr word = body.code.pin(each);
      const Expr high = body.code.pin(select(word < 0, -(-word / ir::kHalfScale), word / ir::kHalfScale));
      body.code.store(ledger(entry.result_highs + at), high);
      body.code.store(ledger(entry.result + at++), word - (high * ir::kHalfScale));
    }
  }
}

}  // namespace spar::lower
