// `choose`, and the policies that answer it.
#include <algorithm>

#include "check/checker.h"
#include "check/slice.h"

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

int register_option(Checker& checker, Option option) {
  std::vector<Option>& options = checker.game.options;
  const auto same = [](const Local& a, const Local& b) {
    return a.name == b.name && (a.type == b.type || a.type->is(Kind::Error) || b.type->is(Kind::Error));
  };
  const auto found = std::ranges::find_if(options, [&](const Option& other) {
    return other.name == option.name && std::ranges::equal(option.arguments, other.arguments, same);
  });
  const int index = static_cast<int>(found - options.begin());
  if (index == limits::kDeclarations) refuse_count(checker, option.span, limits::kDeclarations, "different options");
  if (found == options.end()) options.push_back(std::move(option));
  return index;
}

using OptionSet = std::set<int>;

OptionSet options_in(const Game& game, const Entry& scenario) {
  const Reach reach = reach_of(game, {scenario.function});
  OptionSet found;
  for (size_t function = 0; function < game.functions.size(); ++function) {
    if (!reach.functions[function]) continue;
    walk(game.functions[function].body, [&](const Node& node) {
      if (node.op == Op::Option) found.insert(node.index);
    });
  }
  return found;
}

// Policies and reports know an option by its name, so within a scenario all of one name take the same arguments.
void refuse_namesakes(Checker& checker, const OptionSet& together) {
  std::map<std::string, Span> seen;
  for (const int index : together) {
    const Option& option = checker.game.options[index];
    const auto [first, fresh] = seen.emplace(option.name, option.span);
    if (fresh) continue;
    checker.diagnostics
        .error("duplicate", option.span, fmt::format("another option called `{}` has other arguments", option.name),
               "give them the same arguments, or different names")
        .notes.push_back({first->second, "the other is here"});
  }
}

Node check_option(Scope& scope, const Term& term) {
  const LocalBlock block(scope);
  Node node = make_node(Op::Option, scope.types().nothing, term[0].span, Node{}, Node{});
  Option option{term[0].text, term[0].span};
  const Terms arguments = rest_of(term, 3);
  if (arguments.size() > limits::kNesting)
    refuse_count(scope.checker, arguments[limits::kNesting].span, limits::kNesting, "arguments of one option");
  for (const Term& argument : arguments) {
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
  return check_rank(scope, term);
}

// With no scenarios, in any.
bool is_offered(const Checker& checker, int option, const std::vector<int>& scenarios) {
  return scenarios.empty() ||
         std::ranges::any_of(scenarios, [&](int scenario) { return checker.options[scenario].contains(option); });
}

std::vector<int> options_called(const Checker& checker, const std::string& name, const std::vector<int>& scenarios) {
  const std::vector<Option>& options = checker.game.options;
  std::vector<int> found;
  for (int option = 0; option < std::ssize(options); ++option) {
    if (options[option].name == name && is_offered(checker, option, scenarios)) found.push_back(option);
  }
  // An error may have cut a scenario off from some of its options.
  return found.empty() && !checker.diagnostics.empty() && !scenarios.empty() ? options_called(checker, name, {})
                                                                             : found;
}

Node check_preference(Scope& scope, const Term& term, const Policy& policy) {
  const std::vector<Option>& options = scope.game().options;
  const int index = find_option(scope.checker, term[0], policy.scenarios, "policy");
  if (index < 0) return scope.checker.invalid(term.span);
  const LocalBlock block(scope);
  Node node = indexed(index, make_node(Op::Prefer, scope.types().nothing, term.span));
  node.number = {std::ssize(scope.function.locals)};
  for (const Local& argument : options[index].arguments)
    scope.declare({.span = argument.span, .text = argument.name}, argument.type);
  node.kids.push_back(check_condition(scope, term[1]));
  for (const Term& key : rest_of(term, 2)) node.kids.push_back(check_key(scope, key, options[index]));
  return node;
}

// The players of `choose together`, as a list.
Node check_choosers(Scope& scope, const Term& term) {
  const TypeRef player = scope.game().player;
  Node players = check_domain(scope, term, player);
  if (players.failed() || (players.op == Op::Every && players.type->element == player)) return players;
  const int capacity = players.type->capacity > 0 ? players.type->capacity : static_cast<int>(player->high);
  return convert(scope.checker, std::move(players), scope.types().collection(Kind::List, player, capacity));
}

}  // namespace

int find_option(Checker& checker, const Term& name, const std::vector<int>& scenarios, std::string_view user) {
  const std::vector<int> found = options_called(checker, name.text, scenarios);
  if (found.size() == 1) return found[0];
  if (found.empty()) {
    Names names;
    for (int index = 0; const Option& option : checker.game.options) {
      if (is_offered(checker, index++, scenarios)) names.push_back(option.name);
    }
    const bool is_elsewhere = find_named(checker.game.options, name.text) >= 0;
    checker.fail("unknown-name", name.span,
                 fmt::format("no option is called `{}`{}", name.text,
                             is_elsewhere ? fmt::format(" in this {}'s scenarios", user) : ""),
                 checker.may_suggest(name.text, names.size()) ? suggest_among(name.text, names) : "");
  } else if (checker.diagnostics.empty()) {
    checker.fail("ambiguous-name", name.span, fmt::format("options called `{}` take different arguments", name.text),
                 fmt::format("say which scenario this {0} is for: `{0}{1} for scenario {{`", user,
                             user == "policy" ? " name" : ""));
  }
  return -1;
}

Node check_choose(Scope& scope, const Term& term) {
  const LocalBlock block(scope);
  const bool together = term[0].form == Form::Argument;
  Node node = make_node(together ? Op::ChooseTogether : Op::Choose, scope.types().nothing, term.span,
                        together ? check_choosers(scope, term[0][1]) : check_as(scope, term[0], scope.game().player));
  if (together) node.index = scope.declare(term[0][0], scope.game().player);
  node.kids.push_back(term[1].present() ? check_body(scope, term[1]) : Node{});
  DistinctNames distinct{scope.checker, "options here"};
  for (const Term& option : rest_of(term, 2)) {
    distinct.add(option[0]);
    node.kids.push_back(check_option(scope, option));
  }
  if (distinct.seen.empty()) return scope.checker.fail("misplaced", term.span, "this `choose` has no options");
  return node;
}

void check_policies(Checker& checker) {
  Game& game = checker.game;
  for (const Entry& scenario : game.scenarios)
    refuse_namesakes(checker, checker.options.emplace_back(options_in(game, scenario)));
  for (int index = 0; const Policy& policy : game.policies) {
    Function& function = game.functions[policy.function];
    Scope scope{checker, function};
    scope.temporary(game.player);  // `me`
    function.body = make_node(Op::Block, checker.types.nothing, policy.span);
    for (const Term& line : checker.rules.policies[index++].body.parts)
      function.body.kids.push_back(check_preference(scope, line, policy));
  }
}

}  // namespace spar::check
