#include "syntax/cursor.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/words.h"

namespace spar::syntax {
namespace {

std::string describe(const Token& token) {
  switch (token.kind) {
    case TokenKind::Newline: return "the end of the line";
    case TokenKind::End: return "the end";
    case TokenKind::Text: return "a text";
    default: return fmt::format("`{}`", token.text);
  }
}

std::vector<size_t> closers_of(const std::vector<Token>& tokens) {
  std::vector<size_t> closers(tokens.size(), tokens.size() - 1);
  std::vector<size_t> open;
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].kind != TokenKind::Symbol) continue;
    if (tokens[at].text[0] == '(') open.push_back(at);
    if (tokens[at].text[0] != ')' || open.empty()) continue;
    closers[open.back()] = at;
    open.pop_back();
  }
  return closers;
}

bool is_deeper(const Term& term, int levels) {
  return levels == 0 || std::ranges::any_of(term.parts, [&](const Term& part) { return is_deeper(part, levels - 1); });
}

}  // namespace

Cursor::Cursor(const Excerpt& source, Diagnostics& diagnostics)
    : diagnostics_(diagnostics), tokens_(tokenize(source, diagnostics)), closers_(closers_of(tokens_)) {}

const Token& Cursor::take() {
  const Token& token = peek();
  if (token.kind != TokenKind::End) ++at_;
  return token;
}

bool Cursor::at_name(size_t ahead) const {
  return peek(ahead).kind == TokenKind::Word || peek(ahead).kind == TokenKind::QuotedName;
}

bool Cursor::at_statement_end(size_t ahead) const {
  const TokenKind kind = peek(ahead).kind;
  return kind == TokenKind::Newline || kind == TokenKind::End || at(";", ahead) || at("}", ahead);
}

bool Cursor::accept(std::string_view text) {
  if (!at(text)) return false;
  take();
  return true;
}

bool Cursor::accept_below(std::string_view text) {
  size_t ahead = 0;
  while (peek(ahead).kind == TokenKind::Newline) ++ahead;
  if (!at(text, ahead)) return false;
  at_ += ahead + 1;
  return true;
}

void Cursor::expect(std::string_view text, std::string help) {
  if (!accept(text)) expected(fmt::format("`{}`", text), std::move(help));
}

void Cursor::expect_closing_angle() {
  if (!at(">=")) {
    expect(">");
    return;
  }
  tokens_[at_].text = '=';
  ++tokens_[at_].span.begin;
}

void Cursor::skip_newlines() {
  while (peek().kind == TokenKind::Newline) take();
}

Term Cursor::name(std::string_view what) {
  if (!at_name()) expected(what);
  const Token& token = take();
  return {.form = Form::Name, .span = token.span, .text = token.text};
}

Term Cursor::qualified_name(std::string_view what) {
  Term term = name(what);
  if (!accept(".")) return term;
  term.text += "." + name(what).text;
  term.span = since(term.span);
  return term;
}

Span Cursor::since(Span start) const { return start.through(tokens_[at_ - 1].span); }

void Cursor::fail(Span span, std::string message, std::string help) {
  if (peek().kind != TokenKind::Broken) diagnostics_.error("syntax", span, std::move(message), std::move(help));
  throw Abandon{};
}

void Cursor::expected(std::string_view what, std::string help) {
  fail(peek().span, fmt::format("expected {}, found {}", what, describe(peek())), std::move(help));
}

void Cursor::items(std::string_view separator, Callback<void()> item) {
  while (peek().kind != TokenKind::End && !is_past_limit_) {
    if (peek().kind == TokenKind::Newline || at(";") || at(separator)) {
      take();
    } else if (at("}")) {
      diagnostics_.error("syntax", take().span, "this `}` closes nothing");
    } else {
      read_item(separator, item);
    }
  }
}

void Cursor::braced(std::string_view separator, Callback<void()> item) {
  const Span opener = peek().span;
  expect("{");
  const auto outside = enter_brackets(false);
  const auto nested = nest();
  while (!accept("}")) {
    // A declaration in the first column is a surer sign of a lost brace than the end of the file is.
    const bool at_declaration = peek().indent == 0 && tokens_[at_ - 1].kind == TokenKind::Newline &&
                                (at("rule") || at("scenario") || at("test") || at("policy")) &&
                                (at_name(1) || peek(1).kind == TokenKind::Text);
    if (peek().kind == TokenKind::End || at_declaration) {
      diagnostics_.error("syntax", opener, "this `{` is never closed");
      --at_;
      tokens_[at_].kind = TokenKind::Newline;  // So that what follows is read as if the block had ended.
      return;
    }
    if (peek().kind == TokenKind::Newline || at(";") || at(separator)) {
      take();
    } else {
      read_item(separator, item);
      if (is_past_limit_) throw Abandon{};
    }
  }
}

void Cursor::read_item(std::string_view separator, Callback<void()> item) {
  const size_t start = at_;
  try {
    item();
    if (!at_statement_end() && !at(separator)) {
      expected("the end of the line", at("=") ? "to compare, write `==`" : "");
    }
  } catch (const Abandon&) {
    is_past_limit_ = is_past_limit_ || diagnostics_.is_full();
    if (!is_past_limit_) skip_item(start);
  }
}

// Skips to the end of the line that the error is on, past any block and any bracket that the item has opened.
void Cursor::skip_item(size_t start) {
  const size_t error = at_;
  int braces = 0;
  size_t end = start;
  for (; tokens_[end].kind != TokenKind::End; ++end) {
    const Token& token = tokens_[end];
    const bool is_symbol = token.kind == TokenKind::Symbol;
    const bool after_comma = end > start && tokens_[end - 1].text == ",";
    const bool ends = (token.kind == TokenKind::Newline && !after_comma) || (is_symbol && token.text == "}");
    if (ends && braces <= 0 && end >= error && end > start) break;
    if (is_symbol && token.text == "{") ++braces;
    if (is_symbol && token.text == "}") --braces;
  }
  at_ = end;
}

void Cursor::comma_list(std::string_view closer, Callback<void()> item) {
  const auto inside = enter_brackets(true);
  while (!accept_below(closer)) {
    skip_newlines();
    item();
    if (accept_below(closer)) return;
    if (!accept(","))
      expected(fmt::format("`,` or `{}`", closer),
               at("=") ? "to compare, write `==`; to name an argument, `name: value`" : "");
  }
}

Scoped<int> Cursor::nest() {
  deepen();
  --depth_;
  return {depth_, depth_ + 1};
}

void Cursor::deepen() {
  if (++depth_ <= limits::kNesting) return;
  --depth_;
  refuse_nesting(peek().span);
}

Term Cursor::within_nesting(Callback<Term()> read) {
  if (in_expression_) return read();
  const Scoped inside(in_expression_, true);
  Term term = read();
  if (is_deeper(term, limits::kNesting)) refuse_nesting(term.span);
  return term;
}

void Cursor::read_for_each(size_t names, Callback<void()> read) {
  const size_t start = at_;
  read();
  copied_tokens_ += (names - 1) * (at_ - start);
  if (copied_tokens_ <= limits::kTokens) return;
  diagnostics_.error("limit", since(tokens_[start].span),
                     fmt::format("with a copy for each name, this is past the limit of {} tokens in one file",
                                 grouped(limits::kTokens)));
  is_past_limit_ = true;
  throw Abandon{};
}

void Cursor::refuse_nesting(Span span) {
  diagnostics_.error("limit", span, fmt::format("this is past the nesting limit of {}", limits::kNesting),
                     "move a part of it into a `let` or a rule");
  is_past_limit_ = true;
  throw Abandon{};
}

size_t Cursor::size() const {
  return tokens_.size() - 1 - std::ranges::count(tokens_, TokenKind::Newline, &Token::kind) + copied_tokens_;
}

}  // namespace spar::syntax
