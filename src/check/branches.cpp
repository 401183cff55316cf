// `if`, `match` and `weighted`, which may each be a statement or give a value.
#include <set>

#include "check/checker.h"

namespace spar::check {
namespace {

Node check_if(Scope& scope, const Term& term, CheckArm arm) {
  Node condition = check_condition(scope, term[0]);
  Node yes = arm(term[1]);
  return make_node(Op::If, scope.types().nothing, term.span, std::move(condition), std::move(yes),
                   term[2].present() ? arm(term[2]) : Node{});
}

Node check_if_let(Scope& scope, const Term& term, CheckArm arm) {
  Checker& checker = scope.checker;
  Node value = as_optional(checker, check_value(scope, term[0]));
  if (!value.failed() && (!value.type->is(Kind::Optional) || value.type->is_none())) {
    value =
        checker.fail("wrong-type", value.span,
                     fmt::format("`if let` needs a value that may be none, and this is {}", with_article(value.type)));
  }
  const auto bind = [&](Node present) {
    const LocalBlock block(scope);
    const int local = scope.declare(term[3], present.type);
    return indexed(local, make_node(Op::With, scope.types().nothing, term.span, std::move(present), arm(term[1])));
  };
  if (!value.failed()) {
    return if_present(scope, std::move(value), term.span, bind,
                      [&] { return term[2].present() ? arm(term[2]) : Node{}; });
  }
  bind(value);
  return value;
}

// The values that a `match` has not dealt with yet.
class Coverage {
 public:
  Coverage(const Game& game, TypeRef type) : game_(game), type_(type) {}

  // False if an earlier arm has the same pattern.
  bool add(const Node& pattern) {
    const Node& value = pattern.op == Op::Convert ? pattern[0] : pattern;
    if (value.op == Op::None) return seen_.emplace(0, 0).second;
    return value.op != Op::Literal || seen_.emplace(value.number.num, value.number.den).second;
  }

  // Empty if every value is covered.
  Names missing() const {
    const TypeRef type = type_->required();
    if (!type->is_named() && !type->is(Kind::Bool)) return {"else"};
    const Names members = type->is_named() ? game_.shape(type).members : Names{"false", "true"};
    Names names;
    for (int i = 0; i < std::ssize(members); ++i) {
      if (!seen_.contains({type->low + i, 1})) names.push_back(members[i]);
    }
    if (type != type_ && !seen_.contains({0, 0})) names.emplace_back("none");
    return names;
  }

 private:
  const Game& game_;
  TypeRef type_;
  std::set<std::pair<int64_t, int64_t>> seen_;
};

// Any of `tests`, as a balanced tree, since an arm may list many patterns.
Node either(const Types& types, std::span<Node> tests) {
  if (tests.size() == 1) return std::move(tests[0]);
  const size_t half = tests.size() / 2;
  const Span span = tests[0].span;
  return make_node(Op::Or, types.boolean, span, either(types, tests.first(half)), either(types, tests.subspan(half)));
}

Node check_patterns(Scope& scope, const Term& arm, int subject, Coverage& coverage) {
  Checker& checker = scope.checker;
  std::vector<Node> tests;
  for (const Term& pattern : rest_of(arm, 1)) {
    const auto test = [&](Comparison comparison, Node value) {
      return compare(checker, comparison, scope.local(subject, pattern.span), std::move(value), pattern.span);
    };
    if (pattern.form == Form::Range) {
      Node low = test(Comparison::GreaterOrEqual, check_number(scope, pattern[0]));
      tests.push_back(make_node(Op::And, scope.types().boolean, pattern.span, std::move(low),
                                test(Comparison::LessOrEqual, check_number(scope, pattern[1]))));
      continue;
    }
    Node value = check_value(scope, pattern, scope.function.locals[subject].type);
    if (!coverage.add(value)) checker.fail("duplicate", pattern.span, "an earlier arm has matched this already");
    tests.push_back(test(Comparison::Equal, std::move(value)));
  }
  return either(scope.types(), tests);
}

Node check_match(Scope& scope, const Term& term, CheckArm arm) {
  Checker& checker = scope.checker;
  const size_t errors = checker.diagnostics.size();
  Node subject = check_value(scope, term[0]);
  const int local = scope.temporary(subject.type);
  Coverage coverage(scope.game(), subject.type);
  Node branch = make_node(Op::If, scope.types().nothing, term.span);
  bool has_else = false;
  for (const Term& each : rest_of(term, 1)) {
    if (has_else) return checker.fail("misplaced", each.span, "nothing can follow the `else` of a `match`");
    has_else = each.parts.size() == 1;
    if (!has_else) branch.kids.push_back(check_patterns(scope, each, local, coverage));
    branch.kids.push_back(arm(each[0]));
  }
  if (subject.failed() || checker.diagnostics.size() > errors) return checker.invalid(term.span);
  if (!has_else) {
    const Names missing = coverage.missing();
    if (!missing.empty() || branch.kids.empty()) {
      return checker.fail("incomplete-match", term.span, "this `match` leaves some values out",
                          "add an arm for " + quoted_list(missing, "and"));
    }
    branch.kids.erase(branch.kids.end() - 2);  // The last test cannot fail.
  }
  return indexed(local, make_node(Op::With, scope.types().nothing, term.span, std::move(subject), std::move(branch)));
}

Node check_weighted(Scope& scope, const Term& term, CheckArm arm) {
  Node node = make_node(Op::Weighted, scope.types().nothing, term.span);
  bool whole = true;
  for (const Term& each : term.parts) {
    if (each.parts.size() == 1)
      return scope.checker.fail("misplaced", each.span, "each arm of `weighted` needs a weight");
    node.kids.push_back(check_number(scope, each[1]));
    whole = whole && node.kids.back().type->is(Kind::Int);
    node.kids.push_back(arm(each[0]));
  }
  if (node.kids.empty()) return scope.checker.fail("misplaced", term.span, "`weighted` needs an arm");
  const TypeRef weight = scope.types().ranged(whole ? Kind::Int : Kind::Decimal, 0, INT32_MAX);
  for (size_t i = 0; i < node.kids.size(); i += 2)
    node.kids[i] = convert(scope.checker, std::move(node.kids[i]), weight);
  return node;
}

}  // namespace

Node check_branches(Scope& scope, const Term& term, CheckArm arm) {
  switch (term.form) {
    case Form::IfLet: return check_if_let(scope, term, arm);
    case Form::Match: return check_match(scope, term, arm);
    case Form::Weighted: return check_weighted(scope, term, arm);
    default: return check_if(scope, term, arm);
  }
}

Node check_branching_value(Scope& scope, const Term& term, TypeRef expected) {
  Node node = check_branches(scope, term, [&](const Term& body) {
    Node value = check_value(scope, body.form == Form::Block && body.parts.size() == 1 ? body[0] : body, expected);
    if (expected == nullptr && !value.type->is_none() && !value.type->is_number()) expected = value.type;
    return value;
  });
  if (node.failed()) return node;
  Node& branch = node.op == Op::With ? node.kids[1] : node;
  std::vector<Node*> values;
  for (size_t i = 0; i < branch.kids.size(); ++i) {
    if (i % 2 == 1 || i + 1 == branch.kids.size()) values.push_back(&branch.kids[i]);
  }
  node.type = branch.type = unify(scope.checker, values);
  return node;
}

}  // namespace spar::check
