// Texts with placeholders, and how each type of value is shown.
#include <algorithm>

#include "check/presentation.h"
#include "syntax/parse.h"

namespace spar::check {
namespace {

template <class... Kids>
Node showing(const Checker& checker, Op op, Span span, Kids... kids) {
  return make_node(op, checker.types.wording, span, std::move(kids)...);
}

// Escapes and quoting may stand between a text and its source, so the placeholder is looked for there.
Excerpt source_of(const Sources& sources, const Term& text, const Placeholder& placeholder) {
  const std::string_view written = sources.text(text.span);
  const size_t brace = written.find("{" + placeholder.name);
  const size_t at = brace == std::string_view::npos ? written.find(placeholder.name) : brace + 1;
  if (at != std::string_view::npos) {
    const auto begin = static_cast<uint32_t>(text.span.begin + at);
    return {placeholder.name, {text.span.file, begin, begin + static_cast<uint32_t>(placeholder.name.size())}};
  }
  Excerpt excerpt{placeholder.name, text.span, std::vector(placeholder.name.size(), text.span.begin)};
  excerpt.offsets.push_back(text.span.end);
  return excerpt;
}

Node check_placeholder(Scope& scope, const Term& text, const Placeholder& placeholder) {
  Checker& checker = scope.checker;
  const std::optional<Term> term = parse_placeholder(checker, text, placeholder);
  if (!term) return checker.invalid(text.span);
  count_terms(checker, *term);
  return placeholder.needs_number ? shown(scope, check_number(scope, *term)) : check_shown(scope, *term);
}

Node check_template(Scope& scope, const Term& text) {
  const ParsedText parsed = parse_text(text.text);
  if (!parsed.error.empty()) return scope.checker.fail("bad-text", text.span, parsed.error, parsed.help);
  if (parsed.values.size() > limits::kFewDeclarations)
    refuse_count(scope.checker, text.span, limits::kFewDeclarations, "placeholders in one text");
  Node node = showing(scope.checker, Op::Word, text.span, text_literal(scope.checker, text));
  for (const Placeholder& placeholder : parsed.values) node.kids.push_back(check_placeholder(scope, text, placeholder));
  return node;
}

bool names_text(const Scope& scope, const Term& term) {
  if (term.form != Form::Name || type_at_hand(scope, term.text) != nullptr) return false;
  const auto found = scope.checker.symbols.find(term.text);
  return found != scope.checker.symbols.end() && found->second.is == Symbol::Is::Rule &&
         scope.game().functions[found->second.index].purpose == Purpose::Text;
}

Node shown_if_there(Scope& scope, Node value);

Node shown_or(Scope& scope, Node optional, Span span, Callback<Node()> otherwise) {
  return if_present(
      scope, std::move(optional), span, [&](Node present) { return shown_if_there(scope, std::move(present)); },
      otherwise);
}

bool is_fallback(const Term& term) { return term.form == Form::Binary && term.text == "??"; }

// The first of `a ?? b` that is there, or else `otherwise`. They need not be of one type.
Node check_first_present(Scope& scope, const Term& term, Callback<Node()> otherwise) {
  if (is_fallback(term))
    return check_first_present(scope, term[0], [&] { return check_first_present(scope, term[1], otherwise); });
  Node value = as_optional(scope.checker, check_value(scope, term));
  if (value.failed()) return value;
  if (value.type->is(Kind::Optional) && !value.type->is_none())
    return shown_or(scope, std::move(value), term.span, otherwise);
  return scope.checker.fail(
      "wrong-type", term.span,
      fmt::format("`??` needs a value that may be none, and this is {}", with_article(value.type)));
}

Node check_all(Scope& scope, const Term& list) {
  Node node = showing(scope.checker, Op::ShowAll, list.span);
  for (const Term& item : list.parts) node.kids.push_back(check_shown(scope, item));
  return node;
}

Node check_each(Scope& scope, const Term& generator) {
  Term selection = generator;
  selection.parts[3] = generator[0];
  Node items = check_domain(scope, selection);
  if (items.failed()) return items;
  const LocalBlock block(scope);
  const int local = scope.declare(generator[0], items.type->element);
  return indexed(
      local, showing(scope.checker, Op::ShowEach, generator.span, std::move(items), check_shown(scope, generator[3])));
}

// `joined(items, " ")`
Node check_joined(Scope& scope, const Term& call) {
  const auto misused = [&] {
    return scope.checker.fail("wrong-arguments", call.span,
                              "`joined` takes a list, and the text to put between its items",
                              "write `joined(items, \" \")`");
  };
  if (call.parts.size() != 3 || call[2].form != Form::Text) return misused();
  Node items = check_shown(scope, call[1]);
  if (items.failed()) return items;
  if (items.op != Op::ShowEach && items.op != Op::ShowAll) return misused();
  items.number = {scope.checker.add_text(call[2].text, call[2].span)};
  return items;
}

// By its `name`, where it has one.
Node shown_by_name(Scope& scope, Node value) {
  Checker& checker = scope.checker;
  const Span span = value.span;
  const std::vector<Field>& fields = scope.game().shape(value.type).fields;
  const int column = find_named(fields, "name");
  if (column < 0 || fields[column].is_rule) return showing(checker, Op::Show, span, std::move(value));
  Node name = field_of(checker, value, column, {.span = span, .text = "name"}, span);
  const auto by_itself = [&] { return showing(checker, Op::Show, span, value); };
  if (!name.type->required()->is(Kind::Text)) return by_itself();
  return name.type->is(Kind::Optional) ? shown_or(scope, std::move(name), span, by_itself)
                                       : shown(scope, std::move(name));
}

Node shown_if_there(Scope& scope, Node value) {
  Checker& checker = scope.checker;
  const TypeRef type = value.type;
  const Span span = value.span;
  // Within a type's own text, a value of it is shown as if there were none.
  const auto own = checker.type_texts.find(type);
  if (own != checker.type_texts.end() && &scope.game().functions[own->second] != &scope.function)
    return indexed(own->second, showing(checker, Op::Call, span, std::move(value)));
  if (type->is_collection()) {
    const int local = scope.temporary(type->element);
    return indexed(local,
                   showing(checker, Op::ShowEach, span, std::move(value), shown(scope, scope.local(local, span))));
  }
  if (type->is(Kind::Text)) {
    return checker.show_text < 0 ? showing(checker, Op::Word, span, std::move(value))
                                 : indexed(checker.show_text, showing(checker, Op::Call, span, std::move(value)));
  }
  if (type->is_reference() || type->is(Kind::Record)) return shown_by_name(scope, std::move(value));
  return showing(checker, Op::Show, span, std::move(value));
}

void declare_type_text(Checker& checker, const syntax::TypeText& written) {
  const TypeRef type = resolve_type(checker, written.type, Home::Local);
  if (type->is(Kind::Error)) return;
  if (!type->is_named() && !type->is(Kind::Entity) && !type->is(Kind::Record)) {
    checker.fail("wrong-type", written.type.span, "a text can be for an enum, a table, a record or an entity");
    return;
  }
  const Span span = written.type.span;
  const int function = checker.add_function(
      {Purpose::Text, type->name, span, {{"self", type, span}}, checker.types.wording}, {&written.body, {.self = 0}});
  const auto [first, fresh] = checker.type_texts.emplace(type, function);
  if (!fresh)
    checker.report_duplicate("texts", {.span = span, .text = type->name}, checker.game.functions[first->second].span);
}

}  // namespace

// declare_names() has kept the functions after the rules and the numbers for these.
void declare_texts(Checker& checker) {
  size_t index = checker.rules.rules.size() + checker.rules.numbers.size();
  const auto declare = [&](const syntax::Routine& routine, Purpose purpose, TypeRef result) {
    checker.game.functions[index] = signature(checker, routine, purpose);
    checker.game.functions[index].result = result;
    checker.drafts[index++].body = &routine.body;
    count_terms(checker, routine.body);
  };
  for (const syntax::Routine& text : checker.rules.texts) declare(text, Purpose::Text, checker.types.wording);
  for (const syntax::Routine& part : checker.rules.view_parts) declare(part, Purpose::View, checker.types.drawing);
  for (const syntax::TypeText& text : checker.rules.type_texts) declare_type_text(checker, text);
}

Node text_literal(Checker& checker, const Term& text) {
  return indexed(checker.add_text(text.text, text.span), make_node(Op::Text, checker.types.text, text.span));
}

std::optional<Term> parse_placeholder(Checker& checker, const Term& text, const Placeholder& placeholder) {
  return syntax::parse_value(source_of(checker.sources, text, placeholder), checker.diagnostics);
}

Node check_text_value(Checker& checker, const Term& text) {
  const ParsedText parsed = parse_text(text.text);
  if (!parsed.error.empty()) return checker.fail("bad-text", text.span, parsed.error, parsed.help);
  return parsed.values.empty() ? text_literal(checker, text) : only_shown(checker, text.span);
}

Node only_shown(Checker& checker, Span span) {
  return checker.fail("misplaced", span, "a text with placeholders is no value, and can only be shown",
                      "it belongs after `say`, in a widget or in another text; `text name(...) = \"...\"` names one");
}

Node no_text(Checker& checker, Span span) {
  return showing(checker, Op::Word, span, natural_zero(checker, checker.types.text, span));
}

Node shown(Scope& scope, Node value) {
  Checker& checker = scope.checker;
  const TypeRef type = value.type;
  const Span span = value.span;
  if (value.failed()) return value;
  if (type->is_none()) return no_text(checker, span);
  if (value.op == Op::Suppose)
    return checker.fail("maybe-none", span, "this is none if it comes to a roll, a choice or the end",
                        "say what to show then, with `??`");
  if (type->is(Kind::Optional) || type->is(Kind::Entity))
    return shown_or(scope, as_optional(checker, std::move(value)), span, [&] { return no_text(checker, span); });
  return shown_if_there(scope, std::move(value));
}

Node check_shown(Scope& scope, const Term& term, Node* value) {
  const Scoped deeper(scope.checker.depth, scope.checker.depth + 1);
  if (term.form == Form::Text) return check_template(scope, term);
  if (term.form == Form::Block && term.parts.size() == 1) return check_shown(scope, term[0]);
  if (term.form == Form::Conditional || term.form == Form::Match)
    return check_branches(scope, term, [&](const Term& arm) { return check_shown(scope, arm); });
  if (is_fallback(term)) return check_first_present(scope, term[0], [&] { return check_shown(scope, term[1]); });
  if (term.form == Form::List) return check_all(scope, term);
  if (term.form == Form::Call && term[0].form == Form::Name && term[0].text == "joined" &&
      !is_declared(scope, "joined"))
    return check_joined(scope, term);
  if (term.form == Form::Generator) return check_each(scope, term);
  Node node = check_expression(scope, names_text(scope, term) ? Term{Form::Call, term.span, {}, {}, {term}} : term);
  if (node.type == scope.types().wording) return node;
  if (node.type->is(Kind::Nothing)) return scope.checker.fail("wrong-type", term.span, "this gives nothing to show");
  if (value != nullptr) *value = node;
  return shown(scope, std::move(node));
}

Node check_tone(Scope& scope, const Term& term) {
  return term.present() ? check_as(scope, term, scope.game().tone) : literal({1}, scope.game().tone, {});
}

Node check_say(Scope& scope, const Term& term) {
  Node text = check_shown(scope, term[0]);
  return make_node(Op::Say, scope.types().nothing, term.span, check_tone(scope, term[1]), std::move(text));
}

}  // namespace spar::check
