// Turns a type as written into a type.
#include "check/checker.h"

namespace spar::check {
namespace {

bool is_type(const Symbol& symbol) {
  using Is = Symbol::Is;
  return symbol.is == Is::Enum || symbol.is == Is::Record || symbol.is == Is::Entity || symbol.is == Is::Table;
}

TypeRef collection(Checker& checker, const Term& term, Home home) {
  const Kind kind = term.text == "list" ? Kind::List : Kind::Bag;
  if (term.parts.empty()) {
    return checker
        .fail("wrong-type", term.span, fmt::format("a {} of what?", term.text),
              fmt::format("write `{}<Item, 10>`", term.text))
        .type;
  }
  const bool any_length = home == Home::Data && kind == Kind::List && term.parts.size() == 1;
  const TypeRef element = resolve_type(checker, term[0], any_length ? Home::Data : Home::Stored);
  if (kind == Kind::Bag && variety(element) == 0 && !element->is(Kind::Error)) {
    return checker
        .fail("wrong-type", term[0].span, fmt::format("a bag cannot hold {}", with_article(element)),
              "it holds rows, enums, bools, ints with a range, and records of those, with under 2^31 values in all; "
              "otherwise use a list")
        .type;
  }
  std::optional<int64_t> capacity = any_length ? 0 : default_capacity(element);
  if (term.parts.size() > 1) capacity = constant_int(checker, term[1], 1, limits::kCapacity, "a capacity");
  if (!capacity) return checker.types.error;
  return require_storable(checker, checker.types.collection(kind, element, static_cast<int>(*capacity)), term.span);
}

// A map is a record with a field for each key.
TypeRef map(Checker& checker, const Term& term, Home home) {
  if (term.parts.size() != 2)
    return checker.fail("wrong-type", term.span, "a map from what, and to what?", "write `map<Key, int>`").type;
  const TypeRef key = resolve_type(checker, term[0], Home::Stored);
  const TypeRef value = resolve_type(checker, term[1], home == Home::Local ? Home::Stored : home);
  if (key->is(Kind::Error) || value->is(Kind::Error) || (key->is(Kind::Row) && checker.unreadable[key->index]))
    return checker.types.error;
  const int64_t count = key->is_named() ? std::ssize(checker.game.shape(key).members) : 0;
  if (count > limits::kCapacity) {
    return checker
        .fail("limit", term[0].span,
              fmt::format("{} has {} entries, which is past the limit of {} keys of a map", key->name, grouped(count),
                          grouped(limits::kCapacity)))
        .type;
  }
  if (count < 1) {
    return checker
        .fail("wrong-type", term[0].span,
              fmt::format("a map's keys are an enum or a table, with 1 to {} entries", grouped(limits::kCapacity)),
              key->is(Kind::Int)
                  ? "to look up by number, use a list; in a table, the columns `x0`, `x1` and so on fill the list `x`"
                  : "")
        .type;
  }
  TypeRef& type = checker.maps[{key, value}];
  if (type == nullptr) {
    constexpr int kTermsForKey = 3;  // Its field takes as much memory.
    count_terms(checker, kTermsForKey * count, term.span);
    const int index = static_cast<int>(checker.game.records.size());
    Shape& shape =
        checker.game.records.emplace_back(Shape{fmt::format("map<{}, {}>", key->name, value->name), term.span});
    for (const std::string& member : checker.game.shape(key).members)
      shape.fields.push_back({member, term.span, value});
    type = shape.type = checker.types.record(shape.name, index, std::vector(count, value), key);
  }
  return require_storable(checker, type, term.span);
}

TypeRef ranged(Checker& checker, const Term& term, Home home) {
  const TypeRef base = resolve_type(checker, term[0], home);
  if (base->is(Kind::Error)) return base;
  if (!base->is(Kind::Int) && !base->is(Kind::Decimal)) {
    return checker.fail("wrong-type", term.span, "only an int or a decimal can have a range").type;
  }
  const auto bound = [&](const Term& written, int64_t open) {
    const Node value = written.present() ? check_constant(checker, written, base) : Node{};
    return value.op == Op::Literal ? to_constant(value).number : open;
  };
  const int64_t low = bound(term[1], base->low);
  const int64_t high = bound(term[2], base->high);
  if (low > high)
    return checker.fail("out-of-range", term.span, "this range is empty", "the lower end comes first").type;
  return checker.types.ranged(base->kind, low, high);
}

TypeRef named(Checker& checker, const Term& term, Home home) {
  const Types& types = checker.types;
  const auto found = checker.symbols.find(term.text);
  const bool declared = found != checker.symbols.end() && is_type(found->second);
  if (!declared && (term.text == "list" || term.text == "bag")) return collection(checker, term, home);
  if (!declared && term.text == "map") return map(checker, term, home);
  TypeRef type = declared ? type_of_symbol(checker, found->second, term) : nullptr;
  Names known{"list", "bag", "map"};
  for (const TypeRef builtin : {types.integer, types.decimal, types.fraction, types.boolean, types.text}) {
    if (type == nullptr && builtin->name == term.text) type = builtin;
    known.push_back(builtin->name);
  }
  if (type != nullptr) {
    if (term.parts.empty()) return type;
    return checker.fail("wrong-type", term.span, fmt::format("`{}` takes nothing in angle brackets", term.text)).type;
  }
  if (checker.may_suggest(term.text, checker.symbols.size())) {
    for (const auto& [name, symbol] : checker.symbols) {
      if (is_type(symbol)) known.push_back(name);
    }
  }
  std::string help = did_you_mean(term.text, known);
  if (term.text == "float" || term.text == "double" || term.text == "number") help = "write `int` or `decimal`";
  if (term.text == "string" || term.text == "str") help = "write `text`";
  if (term.text == "Trait" || term.text == "trait")
    help = "say whose: `game.Trait`, or an entity's name in place of `game`";
  return checker.fail("unknown-name", term.span, fmt::format("no type is called `{}`", term.text), help).type;
}

}  // namespace

TypeRef resolve_type(Checker& checker, const Term& term, Home home) {
  if (term.form == Form::TypeOptional) {
    return checker.types.optional(resolve_type(checker, term[0], home == Home::Local ? Home::Stored : home));
  }
  const TypeRef type = (term.form == Form::TypeRange ? ranged : named)(checker, term, home);
  bool has_entity = false;
  has_part(type, [&](TypeRef part) {
    if (part != type) count_terms(checker, 1, term.span);  // Later passes go through them all.
    has_entity = has_entity || part->is(Kind::Entity);
    return false;
  });
  if (home == Home::Data && has_entity) {
    return checker
        .fail("wrong-type", term.span, "a table or a parameter cannot hold an entity",
              "entities exist only while a game runs")
        .type;
  }
  return home == Home::Local ? type : require_storable(checker, type, term.span);
}

TypeRef require_storable(Checker& checker, TypeRef type, Span span) {
  if (type->is(Kind::Fraction)) {
    return checker
        .fail("unrounded", span, "a fraction cannot be stored",
              "use an int or a decimal, and a rounding such as `floor(x)` or `floor(x, 0.01)`")
        .type;
  }
  if (type->is_none() || type->is(Kind::Nothing)) {
    return checker.fail("wrong-type", span, "this value does not show what type is meant", "state the type").type;
  }
  if (type->size > limits::kStateWords) {
    return checker
        .fail("limit", span,
              fmt::format("this is past the state size limit of {} numbers", grouped(limits::kStateWords)),
              "give its lists smaller capacities")
        .type;
  }
  if (type->depth > limits::kNesting) {
    return checker.fail("limit", span, fmt::format("this type is past the nesting limit of {}", limits::kNesting)).type;
  }
  return checker.types.storable(type);
}

int default_capacity(TypeRef element) {
  return element->is(Kind::Entity) ? static_cast<int>(element->high) : limits::kDefaultCapacity;
}

TypeRef variable_type(Checker& checker, const Node& value) {
  const TypeRef type = value.type;
  if (type->is(Kind::Int)) return checker.types.integer;
  if (type->is(Kind::Decimal)) return checker.types.decimal;
  if (type->is_none()) return require_storable(checker, type, value.span);
  if (!type->is(Kind::List)) return type;
  // It may grow past what it starts with.
  const TypeRef element = variable_type(checker, make_node(Op::Invalid, type->element, value.span));
  const TypeRef list =
      checker.types.collection(Kind::List, element, std::max(type->capacity, default_capacity(element)));
  return require_storable(checker, list, value.span);
}

}  // namespace spar::check
