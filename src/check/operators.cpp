// Arithmetic, comparison and logic.
#include <algorithm>

#include "check/checker.h"

namespace spar::check {
namespace {

TypeRef result_type(const Types& types, Op op, TypeRef left, TypeRef right) {
  const Kind widest = std::max(left->kind, right->kind);
  const bool more_places = op == Op::Multiply && left->is(Kind::Decimal) && right->is(Kind::Decimal);
  if (op == Op::Divide || widest == Kind::Fraction || more_places) return types.fraction;
  return widest == Kind::Decimal ? types.wide_decimal : types.wide_integer;
}

std::optional<Fraction> fold(Op op, Fraction left, Fraction right) {
  if (op == Op::Add) return add(left, right);
  if (op == Op::Subtract) return subtract(left, right);
  return op == Op::Multiply ? multiply(left, right) : divide(left, right);
}

// In `Attack == card.kind`, the right side says what the left means.
bool needs_context(const Scope& scope, const Term& term) {
  return (term.form == Form::Name && !is_declared(scope, term.text)) || term.form == Form::List;
}

Node check_comparison(Scope& scope, const Term& term, Comparison comparison) {
  const bool right_first = needs_context(scope, term[0]) && !needs_context(scope, term[1]);
  Node first = check_value(scope, term[right_first ? 1 : 0]);
  Node second = check_value(scope, term[right_first ? 0 : 1], first.type);
  if (right_first) std::swap(first, second);
  return compare(scope.checker, comparison, std::move(first), std::move(second), term.span);
}

Node check_membership(Scope& scope, const Term& term) {
  Checker& checker = scope.checker;
  const TypeRef boolean = scope.types().boolean;
  if (term[1].form == Form::Range) {
    Node value = check_number(scope, term[0]);
    const int local = scope.temporary(value.type);
    const auto side = [&](Comparison comparison, const Term& end) {
      return compare(checker, comparison, scope.local(local, term.span), check_number(scope, end), term.span);
    };
    Node low = side(Comparison::GreaterOrEqual, term[1][0]);
    Node within = make_node(Op::And, boolean, term.span, std::move(low), side(Comparison::LessOrEqual, term[1][1]));
    return indexed(local, make_node(Op::With, boolean, term.span, std::move(value), std::move(within)));
  }
  // In `card.kind in [Attack, Skill]`, the item says what the list's names mean.
  const bool item_first = term[1].form == Form::List;
  Node item = item_first ? check_value(scope, term[0]) : Node{};
  Node domain = check_domain(scope, term[1], item_first && !item.type->is_number() ? item.type : nullptr);
  if (!item_first) item = check_value(scope, term[0], domain.failed() ? domain.type : domain.type->element);
  Node count = occurrences(scope, std::move(domain), std::move(item), term.span);
  return compare(checker, Comparison::Greater, std::move(count), literal({}, scope.types().integer, term.span),
                 term.span);
}

Node check_fallback(Scope& scope, const Term& term, TypeRef expected) {
  Node value = as_optional(scope.checker, check_value(scope, term[0], expected));
  const TypeRef type = value.type;
  if (value.failed()) return value;
  if (!type->is(Kind::Optional) || type->is_none()) {
    return scope.checker.fail("wrong-type", value.span,
                              fmt::format("`??` needs a value that may be none, and this is {}", with_article(type)));
  }
  return if_present(
      scope, std::move(value), term.span, [](Node present) { return present; },
      [&] { return check_value(scope, term[1], type->element); });
}

}  // namespace

Node check_number(Scope& scope, const Term& term) { return require_number(scope.checker, check_value(scope, term)); }

Node arithmetic(Checker& checker, Op op, Node left, Node right, Span span) {
  left = require_number(checker, std::move(left));
  right = require_number(checker, std::move(right));
  if (op == Op::Modulo) {
    left = convert(checker, std::move(left), checker.types.wide_integer);
    right = convert(checker, std::move(right), checker.types.wide_integer);
  }
  if (left.failed() || right.failed()) return checker.invalid(span);
  if ((op == Op::Divide || op == Op::Modulo) && right.op == Op::Literal && right.number.num == 0) {
    return checker.fail("division-by-zero", span, "this divides by zero");
  }
  const TypeRef type = result_type(checker.types, op, left.type, right.type);
  const bool folds = op == Op::Add || op == Op::Subtract || op == Op::Multiply || op == Op::Divide;
  if (!folds || left.op != Op::Literal || right.op != Op::Literal) {
    return make_node(op, type, span, std::move(left), std::move(right));
  }
  if (const std::optional<Fraction> value = fold(op, left.number, right.number)) return literal(*value, type, span);
  return checker.fail("overflow", span, "this overflows", "numbers stay below 2^53");
}

Node compare(Checker& checker, Comparison comparison, Node left, Node right, Span span) {
  const bool is_equality = comparison == Comparison::Equal || comparison == Comparison::NotEqual;
  if (left.failed() || right.failed()) return checker.invalid(span);
  if (is_equality && (!left.type->is_number() || !right.type->is_number())) {
    const TypeRef type = common_type(checker.types, left.type, right.type);
    const bool against_none = left.type->is_none() || right.type->is_none();
    const TypeRef other = left.type->is_none() ? right.type : left.type;
    if (against_none && !other->is(Kind::Optional) && !other->is(Kind::Entity)) {
      return checker.fail("wrong-type", span, fmt::format("{} is never none", with_article(other)));
    }
    if (type == nullptr || type->is_none() || (!has_equality(type) && !against_none)) {
      return checker.fail(
          "wrong-type", span,
          fmt::format("{} cannot be compared with {}", with_article(left.type), with_article(right.type)),
          !has_equality(left.type) || !has_equality(right.type)
              ? "texts are for people to read; for rules to tell apart, use an enum, and name its member with no quotes"
              : "");
    }
    left = convert(checker, std::move(left), type);
    right = convert(checker, std::move(right), type);
  } else if (left.type != right.type || !left.type->is_named()) {
    left = require_number(checker, std::move(left));
    right = require_number(checker, std::move(right));
  }
  return indexed(comparison, make_node(Op::Compare, checker.types.boolean, span, std::move(left), std::move(right)));
}

Node occurrences(Scope& scope, Node domain, Node item, Span span) {
  if (domain.failed() || item.failed()) return scope.checker.invalid(span);
  const int wanted = scope.temporary(item.type);
  const int each = scope.temporary(domain.type->element);
  Node same = compare(scope.checker, Comparison::Equal, scope.local(each, span), scope.local(wanted, item.span), span);
  const TypeRef list = domain.type;
  Node matches =
      indexed(each, make_node(Op::Generator, list, span, std::move(domain), std::move(same), scope.local(each, span)));
  Node count = make_node(Op::Count, scope.types().integer, span, std::move(matches));
  return indexed(wanted, make_node(Op::With, scope.types().integer, span, std::move(item), std::move(count)));
}

Node if_present(Scope& scope, Node value, Span span, Callback<Node(Node)> use, Callback<Node()> otherwise) {
  const int local = scope.temporary(value.type);
  Node test = make_node(Op::Present, scope.types().boolean, span, scope.local(local, span));
  Node yes = use(make_node(Op::Unwrap, value.type->element, value.span, scope.local(local, span)));
  Node no = otherwise();
  const TypeRef type = yes.type->is(Kind::Nothing) ? yes.type : unify(scope.checker, {&yes, &no});
  Node branch = make_node(Op::If, type, span, std::move(test), std::move(yes), std::move(no));
  return indexed(local, make_node(Op::With, type, span, std::move(value), std::move(branch)));
}

Node check_unary(Scope& scope, const Term& term) {
  if (term.text == "not") return make_node(Op::Not, scope.types().boolean, term.span, check_condition(scope, term[0]));
  return arithmetic(scope.checker, Op::Subtract, literal({}, scope.types().integer, term.span),
                    check_value(scope, term[0]), term.span);
}

Op arithmetic_operator(char symbol) {
  switch (symbol) {
    case '+': return Op::Add;
    case '-': return Op::Subtract;
    case '*': return Op::Multiply;
    case '/': return Op::Divide;
    default: return Op::Modulo;
  }
}

Node check_binary(Scope& scope, const Term& term, TypeRef expected) {
  constexpr std::array kComparisons{"==", "!=", "<", "<=", ">", ">="};  // In the order of Comparison.
  if (const auto* found = std::ranges::find(kComparisons, term.text); found != kComparisons.end()) {
    return check_comparison(scope, term, static_cast<Comparison>(found - kComparisons.begin()));
  }
  if (term.text == "in") return check_membership(scope, term);
  if (term.text == "??") return check_fallback(scope, term, expected);
  if (term.text == "and" || term.text == "or") {
    Node left = check_condition(scope, term[0]);
    return make_node(term.text == "and" ? Op::And : Op::Or, scope.types().boolean, term.span, std::move(left),
                     check_condition(scope, term[1]));
  }
  Node left = check_value(scope, term[0]);
  return arithmetic(scope.checker, arithmetic_operator(term.text[0]), std::move(left), check_value(scope, term[1]),
                    term.span);
}

}  // namespace spar::check
