// The grammar of types and expressions.
#include <algorithm>
#include <initializer_list>

#include "syntax/cursor.h"

namespace spar::syntax {
namespace {

using Words = std::initializer_list<std::string_view>;

bool at_any(const Cursor& cursor, Words words, size_t ahead = 0) {
  return std::ranges::any_of(words, [&](std::string_view word) { return cursor.at(word, ahead); });
}

// Also moves on to the operator, if it starts a following line inside brackets.
bool at_operator(Cursor& cursor, Words operators) {
  size_t ahead = 0;
  while (cursor.in_brackets() && cursor.peek(ahead).kind == TokenKind::Newline) ++ahead;
  if (!at_any(cursor, operators, ahead)) return false;
  cursor.skip_newlines();
  return true;
}

Term operation(Form form, std::string text, Term term) {
  term.form = form;
  term.text = std::move(text);
  return term;
}

Term binary(std::string text, Term left, Term right) {
  const Span span = left.span.through(right.span);
  return operation(Form::Binary, std::move(text), make_term({}, span, std::move(left), std::move(right)));
}

Term chain(Cursor& cursor, Words operators, Term (*operand)(Cursor&)) {
  Term left = operand(cursor);
  if (!at_operator(cursor, operators)) return left;
  const auto nested = cursor.nest();
  while (at_operator(cursor, operators)) {
    cursor.deepen();
    std::string text = cursor.take().text;
    cursor.skip_newlines();
    left = binary(std::move(text), std::move(left), operand(cursor));
  }
  return left;
}

// An item of a list or a call, which may turn out to be `value for name in domain if condition`.
Term item_or_generator(Cursor& cursor) {
  Term value = parse_expression(cursor);
  if (!cursor.accept_below("for")) return value;
  Term name = cursor.name("a name");
  cursor.expect("in");
  Term domain = parse_expression(cursor);
  Term condition = cursor.accept_below("if") ? parse_expression(cursor) : Term{};
  if (cursor.at("for")) {
    cursor.fail(cursor.peek().span, "a list is made by one `for`",
                "for two, `add` to a `var` list within a loop in a loop");
  }
  const Span start = value.span;
  Term term =
      make_term(Form::Generator, start, std::move(name), std::move(domain), std::move(condition), std::move(value));
  if (cursor.accept_below("weight")) {
    const Span word = cursor.last().span;
    term.parts.push_back(operation(Form::Key, "weight", make_term({}, word, parse_expression(cursor))));
  } else {
    parse_keys(cursor, term);
  }
  term.span = cursor.since(start);
  return term;
}

Term argument(Cursor& cursor) {
  if (!cursor.at_name() || !cursor.at(":", 1)) return item_or_generator(cursor);
  Term name = cursor.name("a name");
  cursor.take();
  Term value = parse_expression(cursor);
  const Span span = cursor.since(name.span);
  return make_term(Form::Labelled, span, std::move(name), std::move(value));
}

Term arms(Cursor& cursor, Term term) {
  cursor.braced(",", [&] {
    Term arm = make_term(Form::Arm, cursor.peek().span, Term{});
    if (!cursor.accept("else")) {
      do {
        arm.parts.push_back(parse_expression(cursor));
      } while (term.form == Form::Match && cursor.accept(","));
    }
    arm.span = cursor.since(arm.span);
    arm.parts[0] = parse_arm_body(cursor);
    term.parts.push_back(std::move(arm));
  });
  return term;
}

Term conditional(Cursor& cursor) {
  const Span start = cursor.take().span;
  Term condition = parse_expression(cursor);
  if (!cursor.accept_below("then")) cursor.expected("`then`", "as a value, write `if a then b else c`");
  return finish_conditional(cursor, start, std::move(condition));
}

Term number(Span span, Fraction value) { return {.form = Form::Number, .span = span, .number = value}; }

Term bracketed(Cursor& cursor, std::string_view closer) {
  const auto inside = cursor.enter_brackets(true);
  cursor.skip_newlines();
  Term inner = parse_expression(cursor);
  if (!cursor.accept_below(closer)) cursor.expect(closer);
  return inner;
}

Term postfix(Cursor& cursor);

Term primary(Cursor& cursor) {
  const Token& token = cursor.peek();
  if (token.kind == TokenKind::Number) return {Form::Number, cursor.take().span, token.text, token.number};
  if (token.kind == TokenKind::Text) return {.form = Form::Text, .span = cursor.take().span, .text = token.text};
  if (token.kind == TokenKind::Dice) {
    return make_term(Form::Dice, cursor.take().span, number(token.span, token.number),
                     number(token.span, {token.sides}));
  }
  if (cursor.accept("(")) {
    Term inner = bracketed(cursor, ")");
    inner.span = cursor.since(token.span);
    return inner;
  }
  if (cursor.accept("[")) {
    Term list{.form = Form::List};
    cursor.comma_list("]", [&] { list.parts.push_back(item_or_generator(cursor)); });
    if (list.parts.size() == 1 && list[0].form == Form::Generator) list = Term(std::move(list.parts[0]));
    list.span = cursor.since(token.span);
    return list;
  }
  if (cursor.at("if")) return conditional(cursor);
  if (cursor.at("using") && cursor.at_name(1) && cursor.at("=>", 2)) {
    cursor.take();
    Term stream = cursor.name("the name of a stream");
    cursor.take();
    cursor.skip_newlines();
    Term value = parse_expression(cursor);
    return make_term(Form::Using, cursor.since(token.span), std::move(stream), std::move(value));
  }
  if (cursor.at("weighted") && cursor.at("{", 1)) return arms(cursor, make_term(Form::Weighted, cursor.take().span));
  if (cursor.at("match") && leads_operand(cursor)) {
    cursor.take();
    Term subject = parse_expression(cursor);
    return arms(cursor, make_term(Form::Match, cursor.since(token.span), std::move(subject)));
  }
  if (at_any(cursor, {"spawn", "emit"}) && cursor.at_name(1) && leads_operand(cursor)) {
    const auto nested = cursor.nest();
    const Form form = cursor.take().text == "spawn" ? Form::Spawn : Form::Emit;
    Term call = postfix(cursor);
    return make_term(form, cursor.since(token.span), std::move(call));
  }
  return cursor.name("a value");
}

Term postfix(Cursor& cursor) {
  Term term = primary(cursor);
  if (!at_any(cursor, {".", "?.", "(", "["})) return term;
  const auto nested = cursor.nest();
  while (at_any(cursor, {".", "?.", "(", "["})) {
    cursor.deepen();
    const Span start = term.span;
    const std::string& symbol = cursor.take().text;
    if (symbol == "(") {
      term = make_term(Form::Call, start, std::move(term));
      cursor.comma_list(")", [&] { term.parts.push_back(argument(cursor)); });
    } else if (symbol == "[") {
      term = make_term(Form::Index, start, std::move(term));
      if (cursor.at("]")) cursor.expected("a value");
      cursor.comma_list("]", [&] { term.parts.push_back(parse_expression(cursor)); });
    } else {
      term = make_term(symbol == "." ? Form::Member : Form::SafeMember, start, std::move(term), cursor.name("a name"));
    }
    term.span = cursor.since(start);
  }
  return term;
}

Term prefixed(Cursor& cursor, std::string_view word, Term (*same)(Cursor&), Term (*next)(Cursor&)) {
  if (!cursor.at(word)) return next(cursor);
  const auto nested = cursor.nest();
  const Span start = cursor.take().span;
  Term operand = same(cursor);
  return operation(Form::Unary, std::string(word), make_term({}, cursor.since(start), std::move(operand)));
}

Term negation(Cursor& cursor) { return prefixed(cursor, "-", negation, postfix); }
Term fallback(Cursor& cursor) {
  const Span start = cursor.peek().span;
  Term term = chain(cursor, {"??"}, negation);
  const bool is_bare = term.form == Form::Binary && term.text == "??" && term[0].span.begin == start.begin;
  if (is_bare && at_any(cursor, {"+", "-", "*", "/", "mod"})) {
    cursor.fail(cursor.peek().span, "it is not clear whether this belongs to the fallback",
                "write `(a ?? b) " + cursor.peek().text + " c` or `a ?? (b " + cursor.peek().text + " c)`");
  }
  return term;
}
Term product(Cursor& cursor) { return chain(cursor, {"*", "/", "mod"}, fallback); }

Term range(Cursor& cursor) {
  Term low = parse_sum(cursor);
  if (!cursor.accept("..")) return low;
  Term high = parse_sum(cursor);
  const Span span = cursor.since(low.span);
  return make_term(Form::Range, span, std::move(low), std::move(high));
}

Term comparison(Cursor& cursor) {
  const Words operators{"==", "!=", "<", "<=", ">", ">=", "in"};
  Term left = range(cursor);
  const bool negated = cursor.at("not") && cursor.at("in", 1);
  if (negated) cursor.take();
  if (!at_operator(cursor, operators)) return left;
  std::string text = cursor.take().text;
  cursor.skip_newlines();
  Term term = binary(std::move(text), std::move(left), range(cursor));
  if (at_operator(cursor, operators)) {
    cursor.fail(cursor.peek().span, "comparisons cannot be chained", "write `a < b and b < c`");
  }
  if (!negated) return term;
  const Span span = term.span;
  return operation(Form::Unary, "not", make_term({}, span, std::move(term)));
}

Term inversion(Cursor& cursor) { return prefixed(cursor, "not", inversion, comparison); }
Term conjunction(Cursor& cursor) { return chain(cursor, {"and"}, inversion); }

}  // namespace

bool leads_operand(const Cursor& cursor) {
  const TokenKind next = cursor.peek(1).kind;
  if (cursor.at_name(1)) return !at_any(cursor, {"and", "or", "in", "mod", "then", "else", "for", "if", "by"}, 1);
  const bool spaced = cursor.peek(1).span.begin > cursor.peek().span.end;
  return next == TokenKind::Number || next == TokenKind::Dice || next == TokenKind::Text ||
         (spaced && at_any(cursor, {"(", "["}, 1));
}

void parse_keys(Cursor& cursor, Term& term) {
  if (!cursor.accept_below("by")) return;
  do {
    cursor.skip_newlines();
    if (!at_any(cursor, {"highest", "lowest", "first", "last"}))
      cursor.expected(term.form == Form::Prefer ? "`highest`, `lowest`, `first` or `last`" : "`highest` or `lowest`");
    const Token& direction = cursor.take();
    term.parts.push_back(operation(Form::Key, direction.text, make_term({}, direction.span, parse_expression(cursor))));
  } while (!cursor.at(")", 1) && !cursor.at("]", 1) && cursor.accept(","));
}

Term finish_conditional(Cursor& cursor, Span start, Term condition) {
  cursor.skip_newlines();
  Term yes = parse_expression(cursor);
  if (!cursor.accept_below("else"))
    cursor.expected("`else`", "an `if` that gives a value needs both; for a statement, write `=>` in place of `then`");
  cursor.skip_newlines();
  Term no = parse_expression(cursor);
  return make_term(Form::Conditional, cursor.since(start), std::move(condition), std::move(yes), std::move(no));
}

Term parse_sum(Cursor& cursor) {
  return cursor.within_nesting([&] { return chain(cursor, {"+", "-"}, product); });
}

Term parse_expression(Cursor& cursor) {
  const auto nested = cursor.nest();
  return cursor.within_nesting([&] { return chain(cursor, {"or"}, conjunction); });
}

Term parse_type(Cursor& cursor) {
  const auto nested = cursor.nest();
  Term type = cursor.qualified_name("a type");
  const Span start = type.span;
  type.form = Form::TypeName;
  if (cursor.accept("<")) {
    type.parts.push_back(parse_type(cursor));
    if (cursor.accept(",")) type.parts.push_back(type.text == "map" ? parse_type(cursor) : parse_sum(cursor));
    cursor.expect_closing_angle();
    type.span = cursor.since(start);
  }
  bool optional = cursor.accept("?");
  if (cursor.accept("in")) {
    Term low = cursor.at("..") ? Term{} : parse_sum(cursor);
    cursor.expect("..", "a range is written `0..9`, or `0..` with no upper end");
    const bool has_high = cursor.peek().kind == TokenKind::Number || cursor.at("-") || cursor.at("(") ||
                          (cursor.at_name() && !cursor.at("from") && !cursor.at("for"));
    Term high = has_high ? parse_sum(cursor) : Term{};
    type = make_term(Form::TypeRange, cursor.since(start), std::move(type), std::move(low), std::move(high));
    optional = optional || cursor.accept("?");
  }
  if (!optional) return type;
  return make_term(Form::TypeOptional, cursor.since(start), std::move(type));
}

}  // namespace spar::syntax
