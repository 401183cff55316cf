// What a name means: alone, after a dot, or before square brackets.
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
  for (int index = 0; const Param& param : scope.game().params) {
    if (scope.setting.scenario >= 0 && param.scenario == scope.setting.scenario && param.name == name) return index;
    ++index;
  }
  return -1;
}

Node stacks(Checker& checker, int trait, Node owner, Span span) {
  return indexed(trait, make_node(Op::Stacks, checker.game.traits[trait].stacks, span, std::move(owner)));
}

Node field_of(Checker& checker, Node object, int index, const Term& name, Span span) {
  const Field& field = checker.game.shape(object.type).fields[index];
  if (field.is_rule) {
    return checker.fail("wrong-type", name.span, fmt::format("`{}` holds a rule", name.text),
                        fmt::format("run it with `{}(...)`", name.text));
  }
  if (object.type->is(Kind::Row)) {
    const TypeRef type = field.is_derived() ? finish_function(checker, field.function, name) : field.type;
    return indexed(index, make_node(Op::Column, type, span, std::move(object)));
  }
  if (field.is_derived()) {
    Node call = call_derived(checker, field.function, std::move(object), name);
    call.span = span;
    return call;
  }
  const Op op = object.type->is(Kind::Record) ? Op::Field : Op::Property;
  return indexed(index, make_node(op, field.type, span, std::move(object)));
}

Node collection_member(Checker& checker, Node object, const Term& name, Span span) {
  if (name.text != "count" && name.text != "empty") {
    return checker.fail("unknown-name", name.span, fmt::format("{} has no `{}`", with_article(object.type), name.text),
                        suggest_among(name.text, {"count", "empty"}));
  }
  Node count = make_node(Op::Count, checker.types.integer, span, std::move(object));
  if (name.text == "count") return count;
  return compare(checker, Comparison::Equal, std::move(count), literal({}, checker.types.integer, span), span);
}

Node member_of(Checker& checker, Node object, const Term& name, Span span) {
  if (object.type->required()->is_reference()) {
    const TypeRef required = object.type->required();
    object = convert(checker, std::move(object), required);
  }
  const TypeRef type = object.type;
  if (object.failed()) return checker.invalid(span);
  if (type->is_collection()) return collection_member(checker, std::move(object), name, span);
  if (type->is(Kind::Optional)) {
    return checker.fail("maybe-none", object.span, "this may be none", "read through it with `?.`, or use `if let`");
  }
  Names known;
  if (type->is_reference() || type->is(Kind::Record)) {
    const Shape& shape = checker.game.shape(type);
    const int index = find_named(shape.fields, name.text);
    if (index >= 0) return field_of(checker, std::move(object), index, name, span);
    known = names_of(shape.fields);
  }
  for (int index = 0; index < std::ssize(checker.game.traits); ++index) {
    const Trait& trait = checker.game.traits[index];
    if (trait.name == name.text && trait.owner == checker.types.error) return checker.invalid(span);
    if (trait.owner != type) continue;
    if (trait.name == name.text) return stacks(checker, index, std::move(object), span);
    known.push_back(trait.name);
  }
  return checker.fail("unknown-name", name.span, fmt::format("{} has no `{}`", with_article(type), name.text),
                      suggest_among(name.text, known));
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
    return game.traits[symbol.index].owner == nullptr ? stacks(checker, symbol.index, {}, name.span) : Node{};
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
  if (text == "stacks" && scope.setting.trait >= 0) {
    const bool has_owner = scope.game().traits[scope.setting.trait].owner != nullptr;
    return stacks(checker, scope.setting.trait,
                  has_owner ? scope.local(scope.function.parameters - 1, name.span) : Node{}, name.span);
  }
  const Purpose purpose = scope.function.purpose;
  if (text == "outcome" && (purpose == Purpose::Ending || purpose == Purpose::Metric)) {
    return make_node(Op::Outcome, scope.types().optional(scope.game().outcome), name.span);
  }
  if (text == "true" || text == "false") return literal({text == "true" ? 1 : 0}, scope.types().boolean, name.span);
  if (text == "none") return make_node(Op::None, scope.types().none, name.span);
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
    case Is::Trait: return fail("a trait", fmt::format("say whose: `someone.{}`", text));
    case Is::Record: return fail("a record", fmt::format("make one with `{}(...)`", text));
    case Is::Entity: return fail("a kind of entity", fmt::format("make one with `spawn {}(...)`", text));
    default:
      return fail(symbol.is == Is::Table ? "a table" : "an enum",
                  fmt::format("name one of its entries: `{}.name`", text));
  }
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
  if (name.text == "stacks" || name.text == "outcome") {
    return checker.fail(
        "unknown-name", name.span, fmt::format("nothing is called `{}` here", name.text),
        name.text == "stacks" ? "it is known inside a trait" : "it is known in `finally` and in a metric's formula");
  }
  Names known;
  for (const int local : scope.visible) known.push_back(scope.function.locals[local].name);
  if (const Shape* self = self_shape(scope)) std::ranges::copy(names_of(self->fields), std::back_inserter(known));
  for (const Param& param : scope.game().params) {
    if (param.scenario == scope.setting.scenario) known.push_back(param.name);
  }
  for (const auto& entry : checker.symbols) known.push_back(entry.first);
  known.insert(known.end(), {"true", "false", "none", "break", "continue", "return"});
  if (scope.setting.trait >= 0) known.emplace_back("stacks");
  std::string help = did_you_mean(name.text, known);
  if (expected != nullptr && expected->is_named()) {
    const bool member_is_close = !did_you_mean(name.text, scope.game().shape(expected).members).empty();
    if (help.empty() || member_is_close) return member_named(checker, expected, name);
  }
  if (name.text.size() > 1 && name.text[0] == 'd' && Fraction::parse(name.text.substr(1)))
    help = fmt::format("dice say how many: `1{}`", name.text);
  if (help.empty() && std::ranges::count(checker.unreadable, true) > 0)
    return checker.invalid(name.span);  // A lost row?
  for (const auto* shapes : {&scope.game().enums, &scope.game().tables}) {
    for (const Shape& shape : *shapes) {
      if (help.empty()) help = did_you_mean(name.text, shape.members);
    }
  }
  return checker.fail("unknown-name", name.span, fmt::format("nothing is called `{}`", name.text), help);
}

}  // namespace

bool is_declared(const Scope& scope, const std::string& name) {
  const Shape* self = self_shape(scope);
  return find_local(scope, name) >= 0 || (self != nullptr && find_named(self->fields, name) >= 0) ||
         find_scenario_param(scope, name) >= 0 || scope.checker.symbols.contains(name);
}

TypeRef named_set(Scope& scope, const Term& term) {
  const auto found = term.form == Form::Name ? scope.checker.symbols.find(term.text) : scope.checker.symbols.end();
  if (found == scope.checker.symbols.end() || find_local(scope, term.text) >= 0) return nullptr;
  const Shape* self = self_shape(scope);
  if (self != nullptr && find_named(self->fields, term.text) >= 0) return nullptr;
  const Symbol& symbol = found->second;
  return symbol.is == Is::Enum || symbol.is == Is::Table ? type_of_symbol(scope.checker, symbol, term) : nullptr;
}

Node member_named(Checker& checker, TypeRef type, const Term& name) {
  constexpr size_t kMostSuggestions = 200;  // Each one searches the whole table.
  const Shape& shape = checker.game.shape(type);
  if (const auto found = shape.numbers.find(name.text); found != shape.numbers.end()) {
    return literal({found->second}, type, name.span);
  }
  if (type->is(Kind::Row) && checker.unreadable[type->index]) return checker.invalid(name.span);
  return checker.fail("unknown-name", name.span, fmt::format("no {} is called `{}`", shape.name, name.text),
                      checker.diagnostics.size() < kMostSuggestions ? suggest_among(name.text, shape.members) : "");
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
      if (!shape.numbers.contains(name.text)) continue;
      spellings.push_back(shape.name + "." + name.text);
      value = member_named(scope.checker, shape.type, name);
    }
  }
  if (spellings.empty()) return unknown_name(scope, name, wanted);
  if (spellings.size() == 1) return value;
  return scope.checker.fail("ambiguous-name", name.span, fmt::format("`{}` could be more than one thing", name.text),
                            "write " + quoted_list(spellings));
}

Node check_member(Scope& scope, const Term& term) {
  Checker& checker = scope.checker;
  const Term& name = term[1];
  if (const TypeRef set = named_set(scope, term[0])) {
    if (name.text == "count" && !scope.game().shape(set).numbers.contains(name.text)) {
      return checker.fail("unknown-name", name.span, fmt::format("no {} is called `count`", set->name),
                          fmt::format("write `count({})`", set->name));
    }
    Node member = member_named(checker, set, name);
    member.span = term.span;
    return member;
  }
  if (scope.checker.in_constant) return checker.fail("not-constant", term.span, "this must be a fixed value");
  Node object = check_value(scope, term[0]);
  if (term.form == Form::Member || !object.type->is(Kind::Optional) || object.type->is_none()) {
    return member_of(checker, std::move(object), name, term.span);
  }
  return if_present(
      scope, std::move(object), term.span,
      [&](Node present) { return member_of(checker, std::move(present), name, term.span); },
      [&] { return make_node(Op::None, scope.types().none, term.span); });
}

Node check_index(Scope& scope, const Term& term) {
  Checker& checker = scope.checker;
  if (const TypeRef set = named_set(scope, term[0])) {
    if (term[1].form != Form::Text && term[1].form != Form::Number) {
      return checker.fail("not-constant", term[1].span, "an id in brackets is a text or a number, written out");
    }
    const std::string id =
        term[1].form == Form::Text ? term[1].text : number_text(term[1].number.num, term[1].number.den);
    return member_named(checker, set, {.span = term.span, .text = id});
  }
  Node list = check_value(scope, term[0]);
  Node index = check_as(scope, term[1], scope.types().wide_integer);
  if (list.failed()) return list;
  if (!list.type->is(Kind::List)) {
    return checker.fail("wrong-type", list.span,
                        fmt::format("only a list has numbered items, and this is {}", with_article(list.type)),
                        list.type->is(Kind::Bag) ? "a bag has no order: use `pick` or `.draw()`" : "");
  }
  const TypeRef element = list.type->element;
  return make_node(Op::Item, element, term.span, std::move(list), std::move(index));
}

}  // namespace spar::check
