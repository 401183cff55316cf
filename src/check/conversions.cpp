// Which values can stand where another type is wanted, and what to say when they cannot.
#include <algorithm>

#include "check/checker.h"

namespace spar::check {
namespace {

Node mismatch(Checker& checker, const Node& node, TypeRef to, const std::string& wanted) {
  const TypeRef from = node.type;
  if (from->is_number() && to->required()->is_number()) {
    const bool whole = to->required()->is(Kind::Int);
    return checker.fail(
        "unrounded", node.span,
        fmt::format("this is {}, and {} is needed", with_article(from), whole ? "a whole number" : "a decimal"),
        whole ? "round it with `floor`, `ceil`, `trunc`, `round_half_up` or `round_half_down`"
              : "round it to a step, as in `floor(x, 0.01)` or `round_half_up(x, 0.0001)`");
  }
  if (from->is(Kind::Optional) && !from->is_none() && convertible(from->element, to) && !to->is(Kind::Optional)) {
    return checker.fail("maybe-none", node.span, fmt::format("this may be none, and {} is needed", wanted),
                        "give it a fallback with `??`, or use `if let`");
  }
  std::string help;
  if (from->name == to->required()->name)
    help = from->required()->key != nullptr
               ? "the values of the two maps have different ranges; state the same for both"
               : "only a table's or a parameter's own list fits here; state a type with a capacity";
  if (to->is(Kind::Bool) && from->is_number()) help = "compare it, as in `x > 0`";
  if (to->is(Kind::Bool) && from->is(Kind::Optional)) help = "compare it, as in `x != none`";
  if (node.op == Op::Literal && from->name.ends_with(".Trait") && to->is_number())
    help = "for its stacks, say whose, as in `someone.Name`";
  if (to->required()->is_named() && node.op == Op::Text) help = "write the name with no quotes";
  if (to == checker.game.tone) help = "the tones are " + quoted_list(checker.game.shape(to).members, "and");
  if (to == checker.types.fraction && (from->is(Kind::Text) || from == checker.types.wording))
    help = "to join texts, put them in one, as in `\"{name} hits\"`";
  return checker.fail("wrong-type", node.span, fmt::format("expected {}, found {}", wanted, with_article(from)), help);
}

Node convert_literal(Checker& checker, Node node, TypeRef to) {
  const Fraction value = node.number;
  if ((to->is(Kind::Int) && !value.is_whole()) || (to->is(Kind::Decimal) && !value.is_decimal())) {
    return mismatch(checker, node, to, with_article(to));
  }
  const int64_t scale = to->is(Kind::Decimal) ? kDecimalScale : 1;
  const Int128 stored = Int128{value.num} * scale / value.den;
  if (checker.types.storable(to) == to && (stored < to->low || stored > to->high)) {
    const bool overflows = stored < INT32_MIN || stored > INT32_MAX;
    const std::string text = number_text(value.num, value.den);
    const bool is_percentage =
        to->is(Kind::Decimal) && to->high == kDecimalScale && stored > to->high && stored / 100 <= to->high;
    return checker.fail(overflows ? "overflow" : "out-of-range", node.span,
                        fmt::format("{} {}", text, range_complaint(to)),
                        is_percentage ? fmt::format("did you mean `{}%`?", text) : "");
  }
  node.type = to;
  return node;
}

// A list that is written out takes the wanted type itself, so that a fixed one stays fixed.
Node convert_list(Checker& checker, Node list, TypeRef to) {
  if (to->capacity > 0 && std::ssize(list.kids) > to->capacity) {
    return checker.fail("limit", list.span,
                        fmt::format("this has {} items, and there is room for {}", list.kids.size(), to->capacity));
  }
  for (Node& item : list.kids) item = convert(checker, std::move(item), to->element);
  list.type = to;
  return list;
}

// One value stands for a map that has it under every key.
Node fill_map(Checker& checker, Node value, TypeRef to) {
  value = convert(checker, std::move(value), to->fields[0]);
  if (value.failed()) return value;
  Node map = make_node(Op::Record, to, value.span);
  count_copies(checker, value, value.span, std::ssize(to->fields));
  map.kids.assign(to->fields.size(), value);
  return map;
}

}  // namespace

bool convertible(TypeRef from, TypeRef to) {
  if (from == to || from->is(Kind::Error) || to->is(Kind::Error)) return true;
  if (from->is_number() && to->is_number()) return from->kind <= to->kind;
  if (to->is(Kind::Optional)) return from->is_none() || (!to->is_none() && convertible(from->required(), to->element));
  if (to->is_reference()) return from->required() == to || from->required()->traits == to;
  return from->is_collection() && to->is_collection() && to->capacity > 0 && convertible(from->element, to->element);
}

Node convert(Checker& checker, Node node, TypeRef to) {
  const Span span = node.span;
  if (node.failed() || to->is(Kind::Error)) return checker.invalid(span);
  if (node.type == to) return node;
  if (to->is(Kind::Optional) && !to->is_none() && !node.type->is(Kind::Optional)) {
    Node inner = convert(checker, std::move(node), to->element);
    return inner.failed() ? inner : make_node(Op::Convert, to, span, std::move(inner));
  }
  if (to->key != nullptr && !node.type->is(Kind::Optional) && node.type->key != to->key)
    return fill_map(checker, std::move(node), to);
  if (node.op == Op::Literal && node.type->traits == to)
    return literal({node.number.num + node.type->first_trait - 1}, to, span);
  if (node.op == Op::None && to->is(Kind::Optional)) return make_node(Op::None, to, span);
  if (node.op == Op::Literal && node.type->is_number() && to->is_number())
    return convert_literal(checker, std::move(node), to);
  if (node.op == Op::List && to->is_collection() && (to->capacity > 0 || checker.in_constant))
    return convert_list(checker, std::move(node), to);
  if (!convertible(node.type, to)) return mismatch(checker, node, to, with_article(to));
  return make_node(Op::Convert, to, span, std::move(node));
}

Node require_number(Checker& checker, Node node) {
  if (node.failed() || node.type->is_number()) return node;
  return mismatch(checker, node, checker.types.fraction, "a number");
}

Node as_optional(Checker& checker, Node node) {
  const TypeRef type = node.type;
  return type->is(Kind::Entity) ? convert(checker, std::move(node), checker.types.optional(type)) : node;
}

TypeRef common_type(Types& types, TypeRef a, TypeRef b) {
  if (a == b || b->traits == a) return a;
  if (a->traits == b) return b;
  if (a->traits != nullptr && a->traits == b->traits) return a->traits;
  if (a->is(Kind::Error) || b->is(Kind::Error)) return types.error;
  if (a->is_number() && b->is_number()) {
    const Kind widest = std::max(a->kind, b->kind);
    if (widest == Kind::Fraction) return types.fraction;
    return widest == Kind::Int ? types.wide_integer : types.wide_decimal;
  }
  if (a->is(Kind::Optional) || b->is(Kind::Optional)) {
    const TypeRef inner = common_type(types, (a->is_none() ? b : a)->required(), (b->is_none() ? a : b)->required());
    return inner == nullptr || inner->is(Kind::Fraction) || inner->is(Kind::Nothing) ? nullptr : types.optional(inner);
  }
  if (!a->is_collection() || !b->is_collection()) return nullptr;
  const TypeRef element = common_type(types, a->element, b->element);
  if (element == nullptr) return nullptr;
  const TypeRef bag = a->is(Kind::Bag) ? a : b;
  if (bag->is(Kind::Bag)) return types.collection(Kind::Bag, bag->element, std::max(a->room(), b->room()));
  return types.collection(Kind::List, element, std::max(a->room(), b->room()));
}

TypeRef unify(Checker& checker, const std::vector<Node*>& nodes) {
  TypeRef type = nodes.front()->type;
  for (const Node* node : nodes) {
    const TypeRef both = common_type(checker.types, type, node->type);
    if (both == nullptr) {
      return checker
          .fail("wrong-type", node->span,
                fmt::format("this is {}, and what comes before it is {}", with_article(node->type), with_article(type)))
          .type;
    }
    type = both;
  }
  if (type->is_collection() && type->capacity == 0) {
    // Only a table's own lists can be of any length.
    type = checker.types.collection(Kind::List, type->element, limits::kDefaultCapacity);
  }
  for (Node* node : nodes) *node = convert(checker, std::move(*node), type);
  return type;
}

}  // namespace spar::check
