// Reading and changing the traits that an entity or the game holds.
#include "check/checker.h"

namespace spar::check {
namespace {

TypeRef traits_of(const Game& game, const Node& owner) {
  return (owner.present() ? game.holder(owner.type) : game.holders[0]).traits;
}

// The declaration of the trait that `trait` gives, if only one can be meant. Otherwise -1.
int declaration_of(const Game& game, const Node& trait) {
  const int holder = game.holder_of(trait.type);
  if (trait.op == Op::Literal) return trait_of(game, holder, trait.number.num);
  const TypeRef rows = trait.op == Op::Convert ? trait[0].type->required() : nullptr;
  return rows != nullptr && rows->traits != nullptr ? trait_of(game, holder, rows->first_trait) : -1;
}

// `owner` is Absent for the game, and `source` where there is none.
Node stacks_of(Checker& checker, Node owner, Node trait, Node source, Span span) {
  if (owner.failed() || trait.failed()) return checker.invalid(span);
  const int index = declaration_of(checker.game, trait);
  const bool is_natural = index >= 0 && !checker.game.traits[index].is_signed;
  const TypeRef type = is_natural ? checker.types.ranged(Kind::Int, 0, INT32_MAX) : checker.types.integer;
  return indexed(index, make_node(Op::Stacks, type, span, std::move(owner), std::move(trait), std::move(source)));
}

Node with_source(Scope& scope, Node stacks, const Term& source) {
  if (stacks.failed()) return stacks;
  const TypeRef type = stacks.index >= 0 ? scope.game().traits[stacks.index].source : nullptr;
  if (type == nullptr || stacks[2].present()) {
    return scope.checker.fail("wrong-arguments", source.span, "only a trait that is `one per` something takes a source",
                              stacks.index < 0 ? "and it must be named here, or be a row of such a trait's table" : "");
  }
  stacks.kids[2] = check_as(scope, source, type);
  return stacks;
}

Node checked_stacks(Scope& scope, const Node& owner, const Term& trait, Span span) {
  if (scope.checker.broken_traits.contains(trait.text)) return scope.checker.invalid(span);
  return stacks_of(scope.checker, owner, check_as(scope, trait, traits_of(scope.game(), owner)), {}, span);
}

Node require_source(Checker& checker, Node stacks) {
  const Trait* trait = !stacks.failed() && stacks.index >= 0 ? &checker.game.traits[stacks.index] : nullptr;
  if (trait == nullptr || trait->source == nullptr || stacks[2].present()) return stacks;
  return checker.fail("wrong-arguments", stacks.span,
                      fmt::format("`{}` is one per {}, so this needs a source", trait->name, trait->source->name),
                      fmt::format("write `gain({0}, from: source)`, or `{0}[source]`", trait->name));
}

}  // namespace

Node own_trait_value(Scope& scope, const Term& name, bool is_stacks) {
  const Setting& setting = scope.setting;
  if (setting.trait < 0) return {};
  const Trait& trait = scope.game().traits[setting.trait];
  if (!is_stacks && find_named(trait.fields, name.text) < 0) return {};
  const auto local = [&](int index) { return index >= 0 ? scope.local(index, name.span) : Node{}; };
  const TypeRef traits = scope.game().holders[trait.holder].traits;
  Node which = trait.rows != nullptr ? convert(scope.checker, local(setting.self), traits)
                                     : literal({trait.first}, traits, name.span);
  Node stacks = stacks_of(scope.checker, local(setting.owner), std::move(which), local(setting.source), name.span);
  stacks.number = {1};
  return is_stacks ? stacks : trait_field(scope.checker, std::move(stacks), name, name.span);
}

bool is_game(const Scope& scope, const Term& term) {
  return term.form == Form::Name && term.text == "game" && !is_declared(scope, term.text);
}

Node trait_member(Checker& checker, const Node& owner, const Term& name, Span span) {
  if (checker.broken_traits.contains(name.text)) return checker.invalid(span);
  const TypeRef traits = traits_of(checker.game, owner);
  if (checker.game.shape(traits).numbers.contains(name.text))
    return stacks_of(checker, owner, member_named(checker, traits, name), {}, span);
  if (name.text != "traits") return checker.unreadable[traits->index] ? checker.invalid(span) : Node{};
  const int capacity =
      static_cast<int>(std::min<int64_t>(traits->high, checker.game.held_traits + limits::kDenseTraits));
  return make_node(Op::Held, checker.types.collection(Kind::List, traits, capacity), span, owner);
}

Node trait_field(Checker& checker, Node stacks, const Term& name, Span span) {
  if (stacks.index < 0) {
    return checker.fail("unknown-name", name.span, "which trait this is cannot be known here, so it has no fields",
                        "name the trait, or use a row of its table");
  }
  const Trait& trait = checker.game.traits[stacks.index];
  const int index = find_named(trait.fields, name.text);
  if (index < 0) {
    return checker.fail("unknown-name", name.span, fmt::format("`{}` has no field `{}`", trait.name, name.text),
                        suggest_among(name.text, names_of(trait.fields)));
  }
  stacks = require_source(checker, std::move(stacks));
  return stacks.failed() ? stacks
                         : indexed(index, make_node(Op::TraitField, trait.fields[index].type, span, std::move(stacks)));
}

Node check_trait_index(Scope& scope, Node object, const Term& term) {
  if (object.op != Op::Stacks) return checked_stacks(scope, object, term[1], term.span);
  object.span = term.span;
  return with_source(scope, std::move(object), term[1]);
}

Node check_trait_method(Scope& scope, const Term& call, const Node& owner) {
  Checker& checker = scope.checker;
  const std::string& method = call[0][1].text;
  const bool gains = method == "gain";
  if (!gains && method != "lose" && method != "has") return {};
  Terms arguments = rest_of(call, 1);
  const bool has_source =
      !arguments.empty() && arguments.back().form == Form::Labelled && arguments.back()[0].text == "from";
  if (has_source) arguments = arguments.first(arguments.size() - 1);
  if (arguments.empty() || arguments.size() > (gains ? 2 : 1) || arguments.back().form == Form::Labelled) {
    return checker.fail("wrong-arguments", call.span, fmt::format("`{}` cannot take these arguments", method),
                        fmt::format("it is `{}(trait{})`, with `from: source` last for a trait that has one", method,
                                    gains ? ", stacks" : ""));
  }
  Node stacks = checked_stacks(scope, owner, arguments[0], call.span);
  if (has_source) stacks = with_source(scope, std::move(stacks), call.parts.back()[1]);
  if (gains) stacks = require_source(checker, std::move(stacks));
  if (stacks.failed()) return stacks;
  const auto number = [&](int64_t value) { return literal({value}, checker.types.integer, call.span); };
  if (method == "has") return compare(checker, Comparison::NotEqual, std::move(stacks), number(0), call.span);
  if (!gains) return make_node(Op::Assign, checker.types.nothing, call.span, std::move(stacks), number(0));
  Node amount = arguments.size() > 1 ? check_as(scope, arguments[1], checker.types.integer) : number(1);
  if (amount.op == Op::Literal && amount.number.num < stacks.type->low)
    return checker.fail("out-of-range", amount.span,
                        fmt::format("only a `signed` trait can gain {} stacks", amount.number.num),
                        "to lower them, write `-=`");
  return make_node(Op::Gain, checker.types.boolean, call.span, std::move(stacks), std::move(amount));
}

}  // namespace spar::check
