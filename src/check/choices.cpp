// `choose`, and the policies that answer it.
#include <algorithm>

#include "check/checker.h"

namespace spar::check {
namespace {

Node check_argument(Scope& scope, const Term& term) {
  Node domain = check_domain(scope, term[1]);
  Node condition = check_condition(scope, term[2]);
  TypeRef type = domain.failed() ? domain.type : domain.type->element;
  const bool has_label =
      type->is_named() || type->is_number() || type->is(Kind::Entity) || type->is(Kind::Error) || variety(type) > 0;
  if (!has_label) {
    type = scope.checker
               .fail("wrong-type", domain.span, fmt::format("an option's argument cannot be {}", with_article(type)),
                     "choose among rows, entities, enums, numbers, or what a bag can hold")
               .type;
  }
  if (type->is_number()) type = variable_type(scope.checker, make_node(Op::Invalid, type, term.span));
  const int64_t bound = domain.failed() ? 1 : trip_bound(domain);
  const int room = static_cast<int>(bound > 0 ? std::min<int64_t>(bound, limits::kOptions) : limits::kOptions);
  // Rows, members and records are listed in their own order, which a bag keeps. Others keep the order given.
  const bool sorted = type->is_named() || type->is(Kind::Record) || type->is(Kind::Bool);
  if (sorted && !domain.type->is(Kind::Bag) && domain.op != Op::Every) {
    const int capacity = bound > 0 ? room : limits::kDefaultCapacity;
    domain =
        make_node(Op::Convert, scope.types().collection(Kind::Bag, type, capacity), term[1].span, std::move(domain));
  }
  const TypeRef held = condition.present() ? scope.types().optional(type) : type;
  const TypeRef listing = scope.types().collection(Kind::List, held, room);
  return indexed(scope.declare(term[0], held),
                 make_node(Op::Argument, listing, term.span, std::move(domain), std::move(condition)));
}

// Policies and reports know an option by its name, so all of one name must take the same arguments.
int register_option(Checker& checker, Option option) {
  std::vector<Option>& options = checker.game.options;
  const int index = find_named(options, option.name);
  if (index < 0) {
    options.push_back(std::move(option));
    return static_cast<int>(options.size()) - 1;
  }
  const auto same = [](const Local& a, const Local& b) {
    return a.name == b.name && (a.type == b.type || a.type->is(Kind::Error) || b.type->is(Kind::Error));
  };
  if (!std::ranges::equal(option.arguments, options[index].arguments, same)) {
    checker.diagnostics
        .error("duplicate", option.span, fmt::format("another option called `{}` has other arguments", option.name),
               "give them the same arguments, or different names")
        .notes.push_back({options[index].span, "the other is here"});
  }
  return index;
}

Node check_option(Scope& scope, const Term& term) {
  const LocalBlock block(scope);
  Node node = make_node(Op::Option, scope.types().nothing, term[0].span, Node{}, Node{});
  Option option{term[0].text, term[0].span};
  for (const Term& argument : rest_of(term, 3)) {
    node.kids.push_back(check_argument(scope, argument));
    option.arguments.push_back(scope.function.locals[node.kids.back().index]);
  }
  node.index = register_option(scope.checker, std::move(option));
  node.kids[0] = check_condition(scope, term[1]);
  node.kids[1] = check_body(scope, term[2]);
  return node;
}

Node check_key(Scope& scope, const Term& term, const Option& option) {
  Checker& checker = scope.checker;
  if (term.text == "first" || term.text == "last") {
    const int argument = term[0].form == Form::Name ? find_named(option.arguments, term[0].text) : -1;
    if (argument >= 0)
      return indexed(argument,
                     make_node(term.text == "first" ? Op::First : Op::Last, scope.types().integer, term.span));
    return checker.fail("unknown-name", term[0].span,
                        fmt::format("`{}` takes an argument of `{}`", term.text, option.name),
                        suggest_among(term[0].text, names_of(option.arguments)));
  }
  Node value = check_value(scope, term[0]);
  const TypeRef type = value.type->required();
  if (!type->is_number() && !type->is_named() && !type->is(Kind::Bool) && !value.failed()) {
    return checker.fail("wrong-type", value.span, fmt::format("{} has no order", with_article(type)),
                        "rank by a number, a bool, an enum or a row");
  }
  return make_node(term.text == "highest" ? Op::Highest : Op::Lowest, type, term.span, std::move(value));
}

Node check_preference(Scope& scope, const Term& term) {
  const std::vector<Option>& options = scope.game().options;
  const Term& name = term[0];
  const int index = find_named(options, name.text);
  if (index < 0) {
    return scope.checker.fail("unknown-name", name.span, fmt::format("no option is called `{}`", name.text),
                              suggest_among(name.text, names_of(options)));
  }
  const LocalBlock block(scope);
  Node node = indexed(index, make_node(Op::Prefer, scope.types().nothing, term.span));
  node.number = {std::ssize(scope.function.locals)};
  for (const Local& argument : options[index].arguments)
    scope.declare({.span = argument.span, .text = argument.name}, argument.type);
  node.kids.push_back(check_condition(scope, term[1]));
  for (const Term& key : rest_of(term, 2)) node.kids.push_back(check_key(scope, key, options[index]));
  return node;
}

}  // namespace

Node check_choose(Scope& scope, const Term& term) {
  Node node = make_node(Op::Choose, scope.types().nothing, term.span, check_as(scope, term[0], scope.game().player),
                        term[1].present() ? check_body(scope, term[1]) : Node{});
  std::map<std::string, Span> seen;
  for (const Term& option : rest_of(term, 2)) {
    const auto [first, fresh] = seen.emplace(option[0].text, option[0].span);
    if (!fresh) scope.checker.report_duplicate("options here", option[0], first->second);
    node.kids.push_back(check_option(scope, option));
  }
  if (seen.empty()) return scope.checker.fail("misplaced", term.span, "this `choose` has no options");
  return node;
}

void check_policies(Checker& checker) {
  for (int index = 0; const Policy& policy : checker.game.policies) {
    Function& function = checker.game.functions[policy.function];
    Scope scope{checker, function};
    function.body = make_node(Op::Block, checker.types.nothing, policy.span);
    for (const Term& line : checker.rules.policies[index++].body.parts)
      function.body.kids.push_back(check_preference(scope, line));
  }
}

}  // namespace spar::check
