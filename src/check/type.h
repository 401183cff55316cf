// The types of the language. Each exists once, so two are the same if their pointers are.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "base/limits.h"

namespace spar::check {

enum class Kind : uint8_t {
  Error,  // Of anything already reported, so that one mistake gives one message.
  Nothing,
  Bool,
  Int,
  Decimal,
  Fraction,
  Text,
  Enum,
  Row,
  Entity,
  Record,
  Optional,
  List,
  Bag,
};

struct Type;
using TypeRef = const Type*;

struct Type {
  Kind kind = Kind::Error;
  std::string name;
  int index = -1;  // Which enum, table, entity or record.
  // The stored range. Decimals count in ten-thousandths. Members, rows and entities count from 1.
  int64_t low = 0;
  int64_t high = 0;
  TypeRef element = nullptr;  // Null in the type of `none`.
  int capacity = 0;           // 0 for a list of any length, which only a table or a parameter can hold.
  std::vector<TypeRef> fields;
  TypeRef key = nullptr;     // Of a map: a record with a field for each of these.
  TypeRef traits = nullptr;  // Of a table whose rows are traits: the type of those traits,
  int first_trait = 0;       // and the first row's number there.
  int64_t size = 1;          // How many scalars it holds at most.
  int depth = 0;             // How deeply other types nest in it.

  bool is(Kind other) const { return kind == other; }
  bool is_number() const { return is(Kind::Int) || is(Kind::Decimal) || is(Kind::Fraction); }
  bool is_named() const { return is(Kind::Enum) || is(Kind::Row); }
  bool is_reference() const { return is(Kind::Row) || is(Kind::Entity); }
  bool is_collection() const { return is(Kind::List) || is(Kind::Bag); }
  bool is_none() const { return is(Kind::Optional) && element == nullptr; }
  // What a copy of this collection has room for.
  int room() const { return capacity > 0 ? capacity : limits::kDefaultCapacity; }
  // Itself, or what an optional holds.
  TypeRef required() const { return is(Kind::Optional) && element != nullptr ? element : this; }
};

// A record with more scalars than this is kept in memory, and cannot go in a bag.
inline constexpr int kSmallRecord = 32;

// How many values `type` has, or 0 if a bag could not number them.
int64_t variety(TypeRef type);
// Texts cannot be compared, being for people to read.
bool has_equality(TypeRef type);
// Whether `type`, or any part of it, passes `test`.
template <class Test>
bool has_part(TypeRef type, const Test& test) {
  if (test(type) || (type->element != nullptr && has_part(type->element, test))) return true;
  for (const TypeRef field : type->fields) {
    if (has_part(field, test)) return true;
    if (type->key != nullptr) break;
  }
  return false;
}
// "an int", "a Card"
std::string with_article(TypeRef type);
// "is outside 0..9": what is wrong with a number that `type` cannot hold.
std::string range_complaint(TypeRef type);

class Types {
 public:
  Types();
  Types(const Types&) = delete;
  Types& operator=(const Types&) = delete;

  TypeRef ranged(Kind kind, int64_t low, int64_t high);
  TypeRef optional(TypeRef element);
  TypeRef collection(Kind kind, TypeRef element, int capacity);
  // A new enum, table or entity with `count` members.
  TypeRef declared(Kind kind, std::string name, int index, int64_t count);
  TypeRef record(std::string name, int index, std::vector<TypeRef> fields, TypeRef key = nullptr);
  // A new table whose rows are the `traits` from `first` on.
  TypeRef trait_rows(TypeRef rows, TypeRef traits, int first);
  // The type that holds such a value once it is stored: 32 bits for a number.
  TypeRef storable(TypeRef type) const;

 private:
  TypeRef add(Type type) { return &all_.emplace_back(std::move(type)); }
  TypeRef intern(Type type);

  std::deque<Type> all_;
  std::map<std::tuple<Kind, TypeRef, int64_t, int64_t>, TypeRef> interned_;

 public:
  const TypeRef error, nothing, none, boolean, text, integer, decimal;
  // No values either: what a text with placeholders gives, and what a view does.
  const TypeRef wording = add({.kind = Kind::Nothing, .name = "text"});
  const TypeRef drawing = add({.kind = Kind::Nothing, .name = "view"});
  // The results of arithmetic, which are not held to 32 bits until they are stored.
  const TypeRef wide_integer, wide_decimal, fraction;
};

}  // namespace spar::check
