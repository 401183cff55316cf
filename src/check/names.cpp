// What a name means where it stands alone.
#include <algorithm>
#include <ranges>

#include "check/checker.h"

namespace spar::check {
namespace {

using Is = Symbol::Is;

int find_local(const Scope& scope, const std::string& name) {
  for (const int index : std::views::reverse(scope.visible)) {
    if (scope.function.locals[index].name == name) return index;
  }
  return -1;
}

const Shape* self_shape(const Scope& scope) {
  if (scope.setting.self < 0) return nullptr;
  const TypeRef type = scope.function.locals[scope.setting.self].type;
  return type->is(Kind::Error) ? nullptr : &scope.game().shape(type);
}

int find_scenario_param(const Scope& scope, const std::string& name) {
  if (scope.setting.scenario < 0) return -1;
  for (int index = 0; const Param& param : scope.game().params) {
    if (param.scenario == scope.setting.scenario && param.name == name) return index;
    ++index;
  }
  return -1;
}

// The value that a declaration gives `name`, or Absent if it is no value.
Node declared_value(Scope& scope, const Symbol& symbol, const Term& name) {
  Checker& checker = scope.checker;
  const Game& game = scope.game();
  if (symbol.is == Is::Constant) return named_constant(checker, symbol, name);
  if (symbol.is != Is::Param && symbol.is != Is::State && symbol.is != Is::Trait) return {};
  if (scope.checker.in_constant) return {};
  if (symbol.is == Is::Param)
    return indexed(symbol.index, make_node(Op::Param, game.params[symbol.index].type, name.span));
  if (symbol.is == Is::Trait) {
    return game.traits[symbol.index].holder == 0 ? trait_member(checker, {}, name, name.span) : Node{};
  }
  const TypeRef type = game.state[symbol.index].type;
  if (type == nullptr) return checker.fail("impure", name.span, "a starting value cannot read the state");
  return indexed(symbol.index, make_node(Op::State, type, name.span));
}

// Locals hide fields, which hide declarations, which hide the built-in names.
Node ordinary_value(Scope& scope, const Term& name) {
  Checker& checker = scope.checker;
  const std::string& text = name.text;
  if (const int local = find_local(scope, text); local >= 0) return scope.local(local, name.span);
  if (Node field = own_trait_value(scope, name, false); field.present()) return field;
  if (const Shape* self = self_shape(scope)) {
    const int index = find_named(self->fields, text);
    if (index >= 0) return field_of(checker, scope.local(scope.setting.self, name.span), index, name, name.span);
  }
  if (const int param = find_scenario_param(scope, text); param >= 0) {
    return indexed(param, make_node(Op::Param, scope.game().params[param].type, name.span));
  }
  if (const auto found = checker.symbols.find(text); found != checker.symbols.end()) {
    if (Node value = declared_value(scope, found->second, name); value.present()) return value;
  }
  if (text == "stacks") return own_trait_value(scope, name, true);
  const Purpose purpose = scope.function.purpose;
  if (text == "me" && (purpose == Purpose::Policy || purpose == Purpose::Evaluation)) return scope.local(0, name.span);
  if (text == "me" && purpose == Purpose::View) return make_node(Op::Viewer, scope.game().player, name.span);
  if (text == "outcome" && (purpose == Purpose::Ending || purpose == Purpose::Metric || purpose == Purpose::View)) {
    return make_node(Op::Outcome, scope.types().optional(scope.game().outcome), name.span);
  }
  if (text == "true" || text == "false") return literal({text == "true" ? 1 : 0}, scope.types().boolean, name.span);
  if (text == "none" || text == "gone") return make_node(Op::None, scope.types().none, name.span);
  return {};
}

Node explain_symbol(Scope& scope, const Symbol& symbol, const Term& name) {
  const std::string& text = name.text;
  const auto fail = [&](std::string_view what, const std::string& help) {
    return scope.checker.fail("wrong-type", name.span, fmt::format("`{}` is {}, not a value", text, what), help);
  };
  if (scope.checker.in_constant && (symbol.is == Is::Param || symbol.is == Is::State || symbol.is == Is::Trait)) {
    return scope.checker.fail("not-constant", name.span,
                              fmt::format("this must be a fixed value, and `{}` can change", text));
  }
  switch (symbol.is) {
    case Is::Rule: return fail("a rule", fmt::format("call it with `{}()`", text));

    case Is::Record: return fail("a record", fmt::format("make one with `{}(...)`", text));
    case Is::Entity: return fail("a kind of entity", fmt::format("make one with `spawn {}(...)`", text));
    default:
      return fail(symbol.is == Is::Table ? "a table" : "an enum",
                  fmt::format("name one of its entries: `{}.name`", text));
  }
}

Names names_in_scope(const Scope& scope) {
  Names known;
  for (const int local : scope.visible) known.push_back(scope.function.locals[local].name);
  if (const Shape* self = self_shape(scope)) std::ranges::copy(names_of(self->fields), std::back_inserter(known));
  for (const Param& param : scope.game().params) {
    if (param.scenario == scope.setting.scenario) known.push_back(param.name);
  }
  for (const auto& entry : scope.checker.symbols) known.push_back(entry.first);
  known.insert(known.end(), {"true", "false", "none", "gone", "break", "continue", "return", "cancel", "pause"});
  if (scope.setting.trait >= 0) {
    known.emplace_back("stacks");
    std::ranges::copy(names_of(scope.game().traits[scope.setting.trait].fields), std::back_inserter(known));
  }
  return known;
}

std::string suggest_name(Checker& checker, const Term& name, const Names& names) {
  return checker.may_suggest(name.text, names.size()) ? did_you_mean(name.text, names) : "";
}

// Empty unless it is one.
std::string help_for_common_slip(const Game& game, const std::string& name) {
  if (name == "null" || name == "nil" || name == "None") return "write `none`";
  if (name == "pass") return "to do nothing, write `{}`";
  if (name == "player" && game.player != nullptr)
    return "this game names its players: " + quoted_list(game.shape(game.player).members, "and");
  if (name.size() > 1 && name[0] == 'd' && Fraction::parse(name.substr(1)))
    return fmt::format("dice say how many: `1{}`", name);
  for (const Param& param : std::views::reverse(game.params)) {
    if (param.name == name && param.scenario >= 0)
      return fmt::format("only the scenario `{}` sees this parameter", game.scenarios[param.scenario].name);
  }
  return {};
}

Node unknown_name(Scope& scope, const Term& name, TypeRef expected) {
  Checker& checker = scope.checker;
  if (const auto found = checker.symbols.find(name.text); found != checker.symbols.end()) {
    return explain_symbol(scope, found->second, name);
  }
  if (find_named(scope.game().metrics, name.text) >= 0) {
    return checker.fail("unknown-name", name.span, fmt::format("`{}` is a metric, which rules cannot read", name.text),
                        fmt::format("write it with `track {} += 1`; to read a count, keep it in `state`", name.text));
  }
  const auto chooses_beside_it = [&](const Function& other) {
    bool chooses = false;
    if (find_named(other.locals, name.text) >= 0)
      walk(other.body, [&](const Node& node) { chooses = chooses || node.op == Op::Option; });
    return chooses;
  };
  if (scope.function.purpose == Purpose::Policy && std::ranges::any_of(scope.game().functions, chooses_beside_it)) {
    return checker.fail("unknown-name", name.span, fmt::format("nothing is called `{}` here", name.text),
                        "a policy cannot see the locals around a `choose`: keep it in `state`");
  }
  const std::map<std::string, std::string> elsewhere{
      {"stacks", "it is known inside a trait"},
      {"outcome", "it is known in `finally`, in a metric's formula and in a view"},
      {"me", "it is known in a policy, an evaluation and a view"},
      {"game", "it holds traits, as in `game.gain(...)` and `game.traits`"}};
  if (const auto found = elsewhere.find(name.text); found != elsewhere.end()) {
    return checker.fail("unknown-name", name.span, fmt::format("nothing is called `{}` here", name.text),
                        found->second);
  }
  const bool may_suggest = checker.may_suggest(name.text, checker.symbols.size() + scope.visible.size());
  std::string help = may_suggest ? did_you_mean(name.text, names_in_scope(scope)) : "";
  if (expected != nullptr && expected->is_named()) {
    const bool member_is_close = !suggest_name(checker, name, scope.game().shape(expected).members).empty();
    if (help.empty() || member_is_close) return member_named(checker, expected, name);
  }
  if (std::string known = help_for_common_slip(scope.game(), name.text); !known.empty()) help = std::move(known);
  if (help.empty() && std::ranges::count(checker.unreadable, true) > 0)
    return checker.invalid(name.span);  // A lost row?
  for (const auto* shapes : {&scope.game().enums, &scope.game().tables}) {
    for (const Shape& shape : *shapes) {
      if (help.empty() && shape.type != scope.game().tone) help = suggest_name(checker, name, shape.members);
    }
  }
  return checker.fail("unknown-name", name.span, fmt::format("nothing is called `{}`", name.text), help);
}

}  // namespace

bool is_declared(const Scope& scope, const std::string& name) {
  const Shape* self = self_shape(scope);
  if (scope.setting.trait >= 0 && find_named(scope.game().traits[scope.setting.trait].fields, name) >= 0) return true;
  return find_local(scope, name) >= 0 || (self != nullptr && find_named(self->fields, name) >= 0) ||
         find_scenario_param(scope, name) >= 0 || scope.checker.symbols.contains(name);
}

TypeRef type_at_hand(const Scope& scope, const std::string& name) {
  if (const int local = find_local(scope, name); local >= 0) return scope.function.locals[local].type;
  const Shape* self = self_shape(scope);
  const int field = self != nullptr ? find_named(self->fields, name) : -1;
  return field >= 0 ? self->fields[field].type : nullptr;
}

TypeRef named_set(Scope& scope, const Term& term) {
  if (term.form == Form::Member && term[0].form == Form::Name && term[1].text == "Trait" &&
      find_local(scope, term[0].text) < 0)
    return named_set(scope, {.form = Form::Name, .span = term.span, .text = term[0].text + ".Trait"});
  const auto found = term.form == Form::Name ? scope.checker.symbols.find(term.text) : scope.checker.symbols.end();
  if (found == scope.checker.symbols.end() || find_local(scope, term.text) >= 0) return nullptr;
  const Shape* self = self_shape(scope);
  if (self != nullptr && find_named(self->fields, term.text) >= 0) return nullptr;
  const Symbol& symbol = found->second;
  return symbol.is == Is::Enum || symbol.is == Is::Table ? type_of_symbol(scope.checker, symbol, term) : nullptr;
}

Node member_named(Checker& checker, TypeRef type, const Term& name) {
  const Shape& shape = checker.game.shape(type);
  if (const auto found = shape.numbers.find(name.text); found != shape.numbers.end()) {
    return literal({found->second}, type, name.span);
  }
  if (type->is(Kind::Row) && checker.unreadable[type->index]) return checker.invalid(name.span);
  std::string help =
      checker.may_suggest(name.text, shape.members.size()) ? suggest_among(name.text, shape.members) : "";
  if (type == checker.game.outcome && did_you_mean(name.text, shape.members).empty()) {
    help += checker.rules.outcomes.empty() ? "; for others, declare them all, as in `outcome draw worth 0.5`"
                                           : "; a game that declares an `outcome` has only those that it declares";
  }
  return checker.fail("unknown-name", name.span, fmt::format("no {} is called `{}`", shape.name, name.text), help);
}

Node check_name(Scope& scope, const Term& name, TypeRef expected) {
  const TypeRef wanted = expected != nullptr ? expected->required() : nullptr;
  Node value = ordinary_value(scope, name);
  // Rows are content and may be called anything, so the type that is wanted settles a clash.
  if (wanted != nullptr && wanted->is_named() && scope.game().shape(wanted).numbers.contains(name.text) &&
      (!value.present() || !convertible(value.type, expected))) {
    return member_named(scope.checker, wanted, name);
  }
  if (value.present()) return value;
  if (wanted != nullptr && wanted->is(Kind::Error)) return scope.checker.invalid(name.span);

  Names spellings;
  for (const auto* shapes : {&scope.game().enums, &scope.game().tables}) {
    for (const Shape& shape : *shapes) {
      if (!shape.numbers.contains(name.text) || shape.type == scope.game().tone) continue;
      // A row that is a trait converts to one.
      if (shape.rows == Shape::Rows::Traits && value.present() && value.type->traits == shape.type) continue;
      spellings.push_back(shape.name + "." + name.text);
      value = member_named(scope.checker, shape.type, name);
    }
  }
  const bool is_tone = wanted == nullptr && find_named(scope.game().metrics, name.text) < 0 &&
                       scope.game().tone != nullptr &&
                       scope.game().shape(scope.game().tone).numbers.contains(name.text);
  if (spellings.empty())
    return is_tone ? member_named(scope.checker, scope.game().tone, name) : unknown_name(scope, name, wanted);
  if (spellings.size() == 1) return value;
  return scope.checker.fail("ambiguous-name", name.span, fmt::format("`{}` could be more than one thing", name.text),
                            "write " + quoted_list(spellings));
}

}  // namespace spar::check
