// The grammar of statements.
#include <array>

#include "base/words.h"
#include "syntax/cursor.h"
#include "syntax/parse.h"

namespace spar::syntax {
namespace {

bool at_assignment(const Cursor& cursor, size_t ahead = 0) {
  return cursor.at("=", ahead) || cursor.at("+=", ahead) || cursor.at("-=", ahead) || cursor.at("*=", ahead) ||
         cursor.at("/=", ahead);
}

// Whether the statement is just `word(...)`: a call of a game's rule that is named like a keyword.
bool at_whole_call(const Cursor& cursor) {
  if (!cursor.at("(", 1) || cursor.at("return") || cursor.at("expect")) return false;
  return cursor.at_statement_end(cursor.closing_bracket(1) + 1);
}

Term variable(Cursor& cursor, const Token& keyword) {
  Term name = cursor.name("a name");
  Term type = cursor.accept(":") ? parse_type(cursor) : Term{};
  Term value;
  if (keyword.text == "let" || !type.present() || cursor.at("=")) {
    cursor.expect("=");
    cursor.skip_newlines();
    value = parse_expression(cursor);
  }
  Term term = make_term(Form::Let, cursor.since(keyword.span), std::move(name), std::move(type), std::move(value));
  term.text = keyword.text;
  return term;
}

Term branch(Cursor& cursor, const Token& keyword) {
  Term name;
  if (cursor.at("let") && cursor.at_name(1) && cursor.at("=", 2)) {
    cursor.take();
    name = cursor.name("a name");
    cursor.take();
  }
  Term condition = parse_expression(cursor);
  const Span span = cursor.since(keyword.span);
  if (!name.present() && cursor.accept_below("then")) {
    return finish_conditional(cursor, keyword.span, std::move(condition));
  }
  Term yes = parse_body(cursor);
  Term no;
  // In an arm of `match` or `choose`, an `else` on the next line is the next arm.
  if (cursor.accept("else") || (!cursor.in_arm() && cursor.accept_below("else"))) {
    no = cursor.at("if") ? parse_statement(cursor) : parse_body(cursor);
  }
  const Form form = name.present() ? Form::IfLet : Form::If;
  return make_term(form, span, std::move(condition), std::move(yes), std::move(no), std::move(name));
}

Term while_loop(Cursor& cursor, const Token& keyword) {
  Term condition = keyword.text == "while" ? parse_expression(cursor) : Term{};
  const Span span = cursor.since(keyword.span);
  return make_term(Form::While, span, std::move(condition), parse_body(cursor));
}

Term for_loop(Cursor& cursor, const Token& keyword) {
  Term name = cursor.name("a name");
  cursor.expect("in");
  Term domain = parse_expression(cursor);
  Term condition = cursor.accept("if") ? parse_expression(cursor) : Term{};
  const Span span = cursor.since(keyword.span);
  return make_term(Form::For, span, std::move(name), std::move(domain), std::move(condition), parse_body(cursor));
}

Term action(Cursor& cursor, const Token& keyword) { return make_term(Form::Action, keyword.span, parse_body(cursor)); }

template <Form kForm>
Term bare(Cursor& /*cursor*/, const Token& keyword) {
  return make_term(kForm, keyword.span);
}

template <Form kForm>
Term with_value(Cursor& cursor, const Token& keyword) {
  const bool omitted = kForm == Form::Return && (cursor.at_statement_end() || cursor.at("else") || cursor.at(","));
  Term value = omitted ? Term{} : parse_expression(cursor);
  return make_term(kForm, cursor.since(keyword.span), std::move(value));
}

template <Form kForm>
Term with_value_and_body(Cursor& cursor, const Token& keyword) {
  Term term = with_value<kForm>(cursor, keyword);
  term.parts.push_back(parse_body(cursor));
  return term;
}

Term option(Cursor& cursor) {
  Term term = make_term(Form::Option, cursor.peek().span, cursor.name("the name of an option"), Term{}, Term{});
  if (cursor.accept("(")) {
    cursor.comma_list(")", [&] {
      Term name = cursor.name("the name of an argument");
      // A name alone stands for the value that it has already.
      const bool is_fixed = cursor.at(",") || cursor.at(")");
      if (!is_fixed) cursor.expect("in", "an option's argument ranges over something, as in `item in items`");
      Term domain = is_fixed ? make_term(Form::List, name.span, name) : parse_expression(cursor);
      Term condition = cursor.accept("if") ? parse_expression(cursor) : Term{};
      const Span span = cursor.since(name.span);
      term.parts.push_back(make_term(Form::Argument, span, std::move(name), std::move(domain), std::move(condition)));
    });
  }
  if (cursor.accept_below("if")) term.parts[1] = parse_expression(cursor);
  term.parts[2] = parse_arm_body(cursor);
  return term;
}

// `together name in players`
Term choosers(Cursor& cursor) {
  cursor.take();
  Term name = cursor.name("a name");
  cursor.expect("in", "write `choose together who in Player {`");
  Term domain = parse_expression(cursor);
  const Span span = cursor.since(name.span);
  return make_term(Form::Argument, span, std::move(name), std::move(domain));
}

Term choose(Cursor& cursor, const Token& keyword) {
  if (cursor.at("{")) cursor.expected("who chooses", "write `choose player {`");
  Term who = cursor.at("together") && cursor.at_name(1) ? choosers(cursor) : parse_expression(cursor);
  Term term = make_term(Form::Choose, cursor.since(keyword.span), std::move(who), Term{});
  cursor.braced(";", [&] {
    if (term[1].present()) cursor.fail(cursor.peek().span, "nothing can follow the `else` of a `choose`");
    if (cursor.accept("else")) {
      term.parts[1] = parse_body(cursor);
    } else {
      term.parts.push_back(option(cursor));
    }
  });
  return term;
}

Term track(Cursor& cursor, const Token& keyword) {
  Term name = cursor.name("the name of a metric");
  Term key;
  if (cursor.accept("[")) {
    key = parse_expression(cursor);
    cursor.expect("]");
  }
  if (!cursor.at("=") && !cursor.at("+=") && !cursor.at("-=")) cursor.expected("`+=`, `-=` or `=`");
  std::string symbol = cursor.take().text;
  Term value = parse_expression(cursor);
  Term term = make_term(Form::Track, cursor.since(keyword.span), std::move(name), std::move(key), std::move(value));
  term.text = std::move(symbol);
  return term;
}

Term force(Cursor& cursor, const Token& keyword) {
  if (!cursor.at("rolls") && !cursor.at("choices")) cursor.expected("`rolls` or `choices`");
  Term term{.form = Form::Force, .text = cursor.take().text};
  do {
    cursor.skip_newlines();
    term.parts.push_back(parse_expression(cursor));
  } while (cursor.accept(","));
  term.span = cursor.since(keyword.span);
  return term;
}

Term say(Cursor& cursor, const Token& keyword) {
  Term text = parse_expression(cursor);
  Term tone = cursor.accept("as") ? parse_expression(cursor) : Term{};
  return make_term(Form::Say, cursor.since(keyword.span), std::move(text), std::move(tone));
}

bool at_body(const Cursor& cursor) { return cursor.at("{") || cursor.at("=>"); }

Term offer(Cursor& cursor, const Token& keyword) {
  Term head = parse_expression(cursor);
  const Span span = cursor.since(keyword.span);
  return make_term(Form::Offer, span, std::move(head), at_body(cursor) ? parse_body(cursor) : Term{});
}

bool leads_text(const Cursor& cursor) { return leads_operand(cursor) || cursor.at("if", 1); }
bool leads_offer(const Cursor& cursor) { return cursor.in_view() && cursor.at_name(1); }
bool leads_body(const Cursor& cursor) { return cursor.at("{", 1) || cursor.at("=>", 1); }

struct Keyword {
  std::string_view word;
  Term (*parse)(Cursor&, const Token&);
  bool (*applies)(const Cursor&) = nullptr;  // For a word that is a likely name too.
};

constexpr auto kKeywords = std::to_array<Keyword>({
    {"let", variable},
    {"var", variable},
    {"if", branch},
    {"loop", while_loop},
    {"while", while_loop},
    {"for", for_loop},
    {"repeat", with_value_and_body<Form::Repeat>},
    {"break", bare<Form::Break>},
    {"continue", bare<Form::Continue>},
    {"return", with_value<Form::Return>},
    {"remove", with_value<Form::Remove>, leads_operand},
    {"action", action, leads_body},
    {"using", with_value_and_body<Form::Using>, leads_operand},
    {"end", with_value<Form::End>},
    {"choose", choose},
    {"track", track},
    {"credit", with_value_and_body<Form::Credit>},
    {"expect", with_value<Form::Expect>},
    {"force", force},
    {"say", say, leads_text},
    {"option", offer, leads_offer},
});

Term assignment_or_value(Cursor& cursor) {
  Term target = parse_expression(cursor);
  if (const Span span = target.span; cursor.in_view() && at_body(cursor))
    return make_term(Form::Widget, span, std::move(target), parse_body(cursor));
  if (target.form == Form::Name && (cursor.at_name() || cursor.at("{")) && !cursor.at("else")) {
    Names words = {"match", "weighted", "spawn", "emit"};
    for (const Keyword& keyword : kKeywords) words.emplace_back(keyword.word);
    cursor.fail(target.span, "no statement starts with `" + target.text + "`",
                target.text == "assert" ? "in a test, write `expect`" : did_you_mean(target.text, words));
  }
  if (!at_assignment(cursor)) return target;
  std::string symbol = cursor.take().text;
  cursor.skip_newlines();
  Term value = parse_expression(cursor);
  const Span span = cursor.since(target.span);
  Term term = make_term(Form::Assign, span, std::move(target), std::move(value));
  term.text = std::move(symbol);
  return term;
}

bool ends_in_arrow_body(const Term& term) {
  if (term.form == Form::If || term.form == Form::IfLet)
    return term[term[2].present() ? 2 : 1].form != Form::Block && term[2].form != Form::If &&
           term[2].form != Form::IfLet;
  const bool has_body = term.form == Form::While || term.form == Form::For || term.form == Form::Repeat ||
                        term.form == Form::Credit || term.form == Form::Action || term.form == Form::Using;
  return has_body && term.parts.back().form != Form::Block;
}

// After a jump, nobody expects more of the same body.
bool is_open_condition(const Term& term) {
  if (term.form != Form::If && term.form != Form::IfLet) return false;
  const Form last = term[term[2].present() ? 2 : 1].form;
  return last != Form::Return && last != Form::Break && last != Form::Continue && last != Form::End;
}

// `=>` takes one statement. Another that is indented below it, or follows an `if` on its line, only looks as if it
// belonged.
void refuse_false_continuation(Cursor& cursor, const Token& keyword, const Term& term) {
  size_t ahead = 0;
  while (cursor.at(";", ahead) || cursor.peek(ahead).kind == TokenKind::Newline) ++ahead;
  if (ahead == 0 || cursor.at_statement_end(ahead)) return;
  const bool same_line = cursor.peek(ahead - 1).kind != TokenKind::Newline;
  if (same_line && !is_open_condition(term)) return;
  if (!same_line && (cursor.peek(ahead).indent <= keyword.indent || cursor.peek(ahead).indent != cursor.last().indent))
    return;
  cursor.fail(cursor.peek(ahead).span,
              "this looks like a part of the `" + keyword.text + "` before it, but `=>` takes one statement",
              "put braces round what belongs to it");
}

}  // namespace

Term parse_statement(Cursor& cursor) {
  const auto nested = cursor.nest();
  const bool indexed = cursor.at("[", 1) && cursor.peek(1).span.begin == cursor.peek().span.end;
  const bool is_variable = at_assignment(cursor, 1) || cursor.at(".", 1) || indexed;
  for (const Keyword& keyword : kKeywords) {
    if (!cursor.at(keyword.word) || is_variable || at_whole_call(cursor)) continue;
    if (keyword.applies != nullptr && !keyword.applies(cursor)) continue;
    const Token& first = cursor.take();
    Term term = keyword.parse(cursor, first);
    if (!cursor.in_arm() && ends_in_arrow_body(term)) refuse_false_continuation(cursor, first, term);
    return term;
  }
  return assignment_or_value(cursor);
}

Term parse_body(Cursor& cursor) {
  Term block = make_term(Form::Block, cursor.peek().span);
  if (cursor.accept_below("=>")) {
    cursor.skip_newlines();
    if (!cursor.at("{")) return parse_statement(cursor);
  }
  if (!cursor.at("{"))
    cursor.expected("`{` or `=>`", cursor.at("=") ? "to compare, write `==`"
                                                  : "a body is `{ statements }`, or `=>` and one statement");
  const auto outside_arm = cursor.enter_arm(false);
  cursor.braced(";", [&] { block.parts.push_back(parse_statement(cursor)); });
  block.span = cursor.since(block.span);
  return block;
}

Term parse_arm_body(Cursor& cursor) {
  const auto inside_arm = cursor.enter_arm(true);
  return parse_body(cursor);
}

std::optional<Term> parse_value(const Excerpt& source, Diagnostics& diagnostics) {
  const size_t errors = diagnostics.size();
  Cursor cursor(source, diagnostics);
  Term value;
  cursor.items(";", [&] {
    if (value.present()) cursor.expected("the end of the placeholder");
    value = parse_expression(cursor);
  });
  if (diagnostics.size() == errors && !value.present()) diagnostics.error("syntax", source.span, "expected a value");
  if (diagnostics.size() > errors) return std::nullopt;
  return value;
}

std::optional<Term> parse_cell(const Excerpt& source, Diagnostics& diagnostics) {
  const size_t errors = diagnostics.size();
  Cursor cursor(source, diagnostics);
  Term block = make_term(Form::Block, source.span);
  cursor.items(";", [&] { block.parts.push_back(parse_statement(cursor)); });
  if (diagnostics.size() > errors) return std::nullopt;
  return block;
}

}  // namespace spar::syntax
