// Between a value and its words, and from one type to another.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

Value convert_number(Body& body, const Value& value, TypeRef to, Span span) {
  if (is_ratio(to)) return {to, value.number};
  Expr stored = value.number.num;
  if (to->is(Kind::Decimal))
    stored = round(body, check::Rounding::Down, multiply(body, value.number, {kDecimalScale}, span));
  stored = body.code.pin(stored);
  const bool is_whole_word = Range{to->low, to->high} == ir::kWord;
  const Message text = message(body, scalar(to, stored), " " + range_complaint(to));
  return scalar(to, require(body, stored, {to->low, to->high},
                            {.span = span, .code = is_whole_word ? "overflow" : "out-of-range"}, text));
}

Value wrap(Body& body, const Value& value, TypeRef to) {
  if (in_memory(to)) {
    const Place optional = temporary(body, to);
    body.code.store(optional.address, 1);
    write(body, part_of(optional, to->element, 1), value);
    return fetch(body, optional);
  }
  Exprs words = to_words(value);
  if (has_flag(to)) words.insert(words.begin(), 1);
  return from_words(to, std::move(words));
}

Value convert_optional(Body& body, const Value& value, TypeRef to, Span span) {
  if (value.type->is_none()) return none_of(body, to);
  if (!value.type->is(Kind::Optional)) return wrap(body, convert(body, value, to->element, span), to);
  const Place result = temporary(body, to);
  body.code.when(
      is_present(body, value), [&] { write(body, result, convert_optional(body, unwrap(value), to, span)); },
      [&] { write(body, result, none_of(body, to)); });
  return fetch(body, result);
}

Value convert_collection(Body& body, const Value& value, TypeRef to, Span span) {
  const Place result = empty_collection(body, to);
  const Sequence items = sequence_of(body, value);
  body.code.count(0, items.count,
                  [&](const Expr& at, int /*exit*/) { insert(body, result, item_at(body, items, at), span); });
  return fetch(body, result);
}

}  // namespace

Value from_words(TypeRef type, Exprs words) {
  if (!type->is_number()) return {.type = type, .words = std::move(words)};
  if (is_ratio(type)) return {type, {words[0], words[1]}};
  return {type, {words[0], type->is(Kind::Decimal) ? kDecimalScale : 1}};
}

Exprs to_words(const Value& value) {
  const Number& number = value.number;
  if (!value.type->is_number()) return value.words;
  if (is_ratio(value.type)) return {number.num, number.den};
  // A stored decimal's denominator is a constant that divides the scale.
  return {value.type->is(Kind::Decimal) ? number.num * (kDecimalScale / number.den->value) : number.num};
}

Value none_of(Body& body, TypeRef type) {
  if (!in_memory(type)) return from_words(type, Exprs(words_of(type), 0));
  return fetch(body, empty_collection(body, type));
}

Value convert(Body& body, const Value& value, TypeRef to, Span span) {
  if (value.type == to) return value;
  if (to->is_number()) return convert_number(body, value, to, span);
  if (to->is(Kind::Optional)) return convert_optional(body, value, to, span);
  if (to->is_collection()) return convert_collection(body, value, to, span);
  // An absent entity may be passed along. It faults only if it is read.
  if (to->is(Kind::Entity)) return scalar(to, value.word());
  const int site = body.fault_site("none", span, fmt::format("this is none, and {} is needed", with_article(to)));
  const TypeRef from = value.type->required();
  const Expr row = body.code.check(value.word(), {1, from->high}, site);
  return scalar(to, from == to ? row : body.code.pin(row + (from->first_trait - 1)));
}

}  // namespace spar::lower
