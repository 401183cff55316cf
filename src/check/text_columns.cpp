// Placeholders in a table's texts. A cell stays a plain value, and is filled from its own row when it is shown.
#include <algorithm>

#include "check/presentation.h"

namespace spar::check {
namespace {

bool has_placeholders(Checker& checker, const Shape& table, const Field& column) {
  bool found = false;
  for (size_t row = 0; row < column.cells.size(); ++row) {
    const int64_t text = stored_in(column.cells[row]);
    if (checker.game.texts[text].find_first_of("{}") == std::string::npos) continue;
    const Span span = checker.game.text_spans[text];
    if (span != column.fallback.span)
      checker.sources.label(span, fmt::format("row {}, column {}", table.members[row], column.name));
    if (found) continue;
    const ParsedText parsed = parse_text(checker.game.texts[text]);
    found = !parsed.values.empty() || !parsed.error.empty();
  }
  return found;
}

int add_plain_cell(Checker& checker, const Function& rows, int column) {
  const int index = checker.add_function({Purpose::Text, rows.name, rows.span, rows.locals, rows.result});
  Scope scope{checker, checker.game.functions[index]};
  const auto word = [&](Node text) { return make_node(Op::Word, rows.result, rows.span, std::move(text)); };
  Node text = field_of(checker, scope.local(0, rows.span), column, {}, rows.span);
  scope.function.body = text.type->is(Kind::Optional) ? if_present(scope, std::move(text), rows.span, word,
                                                                   [&] { return no_text(checker, rows.span); })
                                                      : word(std::move(text));
  return index;
}

void fill_column(Checker& checker, Shape& table, int index) {
  Game& game = checker.game;
  Field& column = table.fields[index];
  Function rows{
      Purpose::RuleColumn, column.name, column.span, {{"self", table.type, table.span}}, checker.types.wording};
  const int plain = add_plain_cell(checker, rows, index);
  rows.cells.assign(column.cells.size() + 1, plain);
  const int first_text = static_cast<int>(game.texts.size());
  std::unordered_map<std::string, int> functions;
  for (size_t row = 1; Constant & cell : column.cells) {
    const std::string text = game.texts[stored_in(cell)];
    const Span span = game.text_spans[stored_in(cell)];
    const int own = checker.add_text(text, span);
    if (stored_in(cell) != 0) (cell.items.empty() ? cell : cell.items[0]).number = own;
    if (text.find_first_of("{}") != std::string::npos) {
      const auto [function, fresh] = functions.try_emplace(text);
      if (fresh) function->second = add_text_cell(checker, rows, text, span);
      rows.cells[row] = function->second;
    }
    ++row;
  }
  game.filled_columns.push_back({table.type, first_text, checker.add_function(std::move(rows))});
}

void add_show_text(Checker& checker) {
  Types& types = checker.types;
  checker.show_text = checker.add_function({Purpose::Text, "text", {}, {{"text", types.text}}, types.wording});
  Scope scope{checker, checker.game.functions[checker.show_text]};
  Node body = make_node(Op::If, types.nothing, {});
  for (int index = 0; const FilledColumn& column : checker.game.filled_columns) {
    const Node row = indexed(index++, make_node(Op::RowOfText, types.optional(column.table), {}, scope.local(0, {})));
    body.kids.push_back(make_node(Op::Present, types.boolean, {}, row));
    body.kids.push_back(
        indexed(column.function, make_node(Op::Call, types.wording, {}, make_node(Op::Unwrap, column.table, {}, row))));
  }
  body.kids.push_back(make_node(Op::Word, types.wording, {}, scope.local(0, {})));
  scope.function.body = std::move(body);
}

}  // namespace

int add_text_cell(Checker& checker, const Function& column, std::string text, Span span) {
  const Term& body = checker.cell_bodies.emplace_back(Term{Form::Text, span, std::move(text)});
  return checker.add_function({Purpose::Text, column.name, span, column.locals, column.result}, {&body, {.self = 0}});
}

void fill_text_columns(Checker& checker) {
  for (Shape& table : checker.game.tables) {
    for (int index = 0; index < std::ssize(table.fields); ++index) {
      const Field& column = table.fields[index];
      const bool holds_texts = column.function < 0 && column.type->required()->is(Kind::Text);
      if (holds_texts && has_placeholders(checker, table, column)) fill_column(checker, table, index);
    }
  }
  if (!checker.game.filled_columns.empty()) add_show_text(checker);
}

}  // namespace spar::check
