// The statements of a view. Each widget is one line of a table.
#include "base/widgets.h"

#include <algorithm>
#include <array>

#include "check/presentation.h"

namespace spar::check {
namespace {

struct Parameter {
  std::string_view name;
  int part = kText;
};

struct Signature {
  std::string_view name;
  WidgetKind kind;
  size_t required;
  std::array<Parameter, 8> parameters;

  bool has_body() const { return kind <= WidgetKind::Grid || kind == WidgetKind::Offer; }
  Names names() const {
    Names found;
    for (const Parameter& parameter : parameters) {
      if (!parameter.name.empty()) found.emplace_back(parameter.name);
    }
    return found;
  }
};

constexpr Parameter kToneParameter{"tone", kTone};
constexpr std::array<Parameter, 8> kBox{
    {{"title"}, kToneParameter, {"corner", kDetail}, {"image", kImage}, {"subject", kSubject}}};
constexpr std::array<Parameter, 8> kWords{{{"text"}, kToneParameter}};
constexpr Signature kOffer{"option", WidgetKind::Offer, 0, kWords};
constexpr auto kWidgets = std::to_array<Signature>({
    {"row", WidgetKind::Row, 0, {}},
    {"column", WidgetKind::Column, 0, {}},
    {"panel", WidgetKind::Panel, 0, kBox},
    {"card", WidgetKind::Card, 1, kBox},
    {"line", WidgetKind::Line, 1, kWords},
    {"badge", WidgetKind::Badge, 1, kWords},
    {"stat", WidgetKind::Stat, 2, {{{"label"}, {"value", kDetail}, kToneParameter}}},
    {"bar", WidgetKind::Bar, 2, {{{"value", kGauge}, {"max", kGauge + 2}, kToneParameter, {"label"}}}},
    {"grid", WidgetKind::Grid, 2, {{{"x", kX + 1}, {"y", kY + 1}, {"title"}}}},
    {"token",
     WidgetKind::Token,
     3,
     {{{"title"},
       {"x", kX},
       {"y", kY},
       kToneParameter,
       {"mark", kDetail},
       {"value", kGauge},
       {"max", kGauge + 2},
       {"subject", kSubject}}}},
});

bool can_be_subject(TypeRef type) {
  const TypeRef held = type->required();
  return held->is_named() || held->is(Kind::Entity) || (type->is(Kind::Record) && variety(type) > 0);
}

Node blank_widget(Scope& scope, WidgetKind kind, Span span) {
  Checker& checker = scope.checker;
  Node node =
      indexed(kind, make_node(Op::Widget, checker.types.nothing, span, no_text(checker, span), no_text(checker, span),
                              check_tone(scope, {}), natural_zero(checker, checker.types.text, span)));
  node.kids.resize(kSubject, literal({}, checker.types.integer, span));
  node.kids.resize(kInside + 1);
  return node;
}

void check_part(Scope& scope, Node& widget, int part, const Term& term) {
  Checker& checker = scope.checker;
  Node& kid = widget.kids[part];
  if (part == kText) {
    Node value;
    kid = check_shown(scope, term, &value);
    if (value.present() && can_be_subject(value.type) && !widget[kSubject].present())
      widget.kids[kSubject] = std::move(value);
  } else if (part == kDetail) {
    kid = check_shown(scope, term);
  } else if (part == kTone) {
    kid = check_tone(scope, term);
  } else if (part == kImage) {
    kid = check_as(scope, term, checker.types.optional(checker.types.text));
  } else if (part == kSubject) {
    kid = check_value(scope, term);
    if (!kid.failed() && !can_be_subject(kid.type))
      checker.fail("wrong-type", term.span,
                   "a subject is an entity, or a row, a member or a record that a bag can hold");
  } else if (part != kX + 1 && part != kY + 1) {
    kid = check_as(scope, term, checker.types.integer);
  } else if (term.form == Form::Range) {
    kid = check_as(scope, term[0], checker.types.integer);
    widget.kids[part + 1] = check_as(scope, term[1], checker.types.integer);
  } else {
    checker.fail("wrong-type", term.span, "a grid's side is a range", "write `grid(0..9, 0..9)`");
  }
}

void check_arguments(Scope& scope, Node& widget, const Signature& signature, const Term& head) {
  Checker& checker = scope.checker;
  const Names names = signature.names();
  const std::string usage = fmt::format("it is `{}({})`", signature.name, join(names, ", "));
  std::vector<bool> given(names.size());
  size_t position = 0;
  for (const Term& argument : head.form == Form::Call ? rest_of(head, 1) : Terms()) {
    const bool is_labelled = argument.form == Form::Labelled;
    const size_t index = is_labelled ? std::ranges::find(names, argument[0].text) - names.begin() : position;
    position = is_labelled ? names.size() : position + 1;
    if (index >= names.size() || given[index]) {
      checker.fail("wrong-arguments", argument.span, fmt::format("`{}` has no place for this", signature.name), usage);
      return;
    }
    given[index] = true;
    check_part(scope, widget, signature.parameters[index].part, is_labelled ? argument[1] : argument);
  }
  const auto missing = static_cast<size_t>(std::ranges::find(given, false) - given.begin());
  if (missing < signature.required)
    checker.fail("wrong-arguments", head.span, fmt::format("`{}` needs `{}`", signature.name, names[missing]), usage);
}

Node check_whole(Scope& scope, const Signature& signature, const Term& head, const Term& body) {
  Node widget = blank_widget(scope, signature.kind, head.span);
  check_arguments(scope, widget, signature, head);
  if (!body.present()) return widget;
  if (!signature.has_body())
    return scope.checker.fail("misplaced", body.span, fmt::format("a `{}` has nothing inside it", signature.name));
  const Scoped no_way_out(scope.loops, 0);
  widget.kids[kInside] = check_body(scope, body);
  return widget;
}

// `describe` runs with the option's arguments in scope, and gives the widget.
Node each_offer(Scope& scope, int option, Span span, Callback<Node()> describe) {
  const LocalBlock block(scope);
  const int place = scope.temporary(scope.types().integer);
  for (const Local& argument : scope.game().options[option].arguments)
    scope.declare({.span = argument.span, .text = argument.name}, argument.type);
  Node widget = describe();
  if (widget.failed()) return widget;
  widget.kids[kGauge] = scope.local(place, span);
  Node node = indexed(option, make_node(Op::EachOffer, scope.types().nothing, span, std::move(widget)));
  node.number = {place};
  return node;
}

Node check_offer(Scope& scope, const Term& term) {
  Checker& checker = scope.checker;
  const Term& name = term[0].form == Form::Call ? term[0][0] : term[0];
  if (name.form != Form::Name) return checker.fail("syntax", name.span, "expected the name of an option");
  if (scope.setting.view < 0)
    return checker.fail("misplaced", term.span, "`option` belongs in a whole view, and not in one with a name");
  const int option = find_option(checker, name, scenarios_of_view(checker, scope.setting.view), "view");
  if (option < 0) return checker.invalid(term.span);
  return each_offer(scope, option, term.span, [&] { return check_whole(scope, kOffer, term[0], term[1]); });
}

bool is_own_view(const Scope& scope, const std::string& name) {
  const auto found = scope.checker.symbols.find(name);
  return !scope.setting.is_made_up && found != scope.checker.symbols.end() && found->second.is == Symbol::Is::Rule &&
         scope.game().functions[found->second.index].purpose == Purpose::View;
}

}  // namespace

Node check_widget(Scope& scope, const Term& term) {
  if (scope.function.purpose != Purpose::View) return {};
  if (term.form == Form::Offer) return check_offer(scope, term);
  const Term& head = term.form == Form::Widget ? term[0] : term;
  if (term.form != Form::Widget && (term.form != Form::Call || term[0].form != Form::Name)) return {};
  const Term& name = head.form == Form::Call ? head[0] : head;
  const int index = name.form != Form::Name || is_own_view(scope, name.text) ? -1 : find_named(kWidgets, name.text);
  if (index >= 0) return check_whole(scope, kWidgets[index], head, term.form == Form::Widget ? term[1] : Term{});
  if (term.form != Form::Widget && scope.checker.symbols.contains(name.text)) return {};
  if (is_own_view(scope, name.text))
    return scope.checker.fail("misplaced", term[1].span, fmt::format("the view `{}` takes no body", name.text));
  Names known;
  for (const syntax::Routine& part : scope.checker.rules.view_parts) known.push_back(part.name.text);
  for (const Signature& signature : kWidgets) known.emplace_back(signature.name);
  return scope.checker.fail("unknown-name", name.span,
                            fmt::format("no widget or view is called `{}`", scope.checker.sources.text(name.span)),
                            suggest_among(name.text, known));
}

Node describe_arguments(Scope& scope, int option) {
  const Span span = scope.game().options[option].span;
  return each_offer(scope, option, span, [&] {
    Node offer = blank_widget(scope, WidgetKind::Offer, span);
    Node arguments = make_node(Op::Block, scope.types().nothing, span);
    const auto describe = [&](const Node& value) {
      Node argument = blank_widget(scope, WidgetKind::Argument, span);
      argument.kids[kText] = shown(scope, value);
      if (can_be_subject(value.type)) argument.kids[kSubject] = value;
      return argument;
    };
    for (const int local :
         std::vector(scope.visible.begin() + static_cast<ptrdiff_t>(scope.block_start), scope.visible.end())) {
      const Node value = scope.local(local, span);
      arguments.kids.push_back(value.type->is(Kind::Optional)
                                   ? if_present(scope, value, span, describe,
                                                [&] { return blank_widget(scope, WidgetKind::Argument, span); })
                                   : describe(value));
    }
    offer.kids[kInside] = std::move(arguments);
    return offer;
  });
}

}  // namespace spar::check
