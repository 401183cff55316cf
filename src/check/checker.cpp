#include "check/checker.h"

#include <algorithm>

#include "check/presentation.h"

namespace spar::check {
namespace {

// A cell's syntax tree is as large as its checked rule, so it goes as soon as that is made.
void finish_functions(Checker& checker) {
  for (int function = 0; function < std::ssize(checker.game.functions); ++function) {
    finish_function(checker, function, {});
    const Term*& body = checker.drafts[function].body;
    if (checker.cell_bodies.empty() || body != &checker.cell_bodies.front()) continue;
    body = nullptr;
    checker.cell_bodies.pop_front();
  }
}

void check_everything(Checker& checker) {
  const syntax::Rules& rules = checker.rules;
  limit_declarations(checker);
  open_params(checker);
  declare_names(checker);
  declare_outcomes(checker);
  declare_shapes(checker);
  define_families(checker);
  limit_cells(checker);
  declare_variables(checker);
  declare_routines(checker);
  declare_entries(checker);
  declare_texts(checker);
  declare_metrics(checker);
  for (int table = 0; table < std::ssize(rules.tables); ++table) load_rows(checker, table);
  apply_request(checker);
  join_tables(checker);
  declare_balances(checker);
  for (int table = 0; table < std::ssize(rules.tables); ++table) check_keys(checker, table);
  finish_traits(checker);
  fill_text_columns(checker);
  load_translations(checker);

  check_starting_values(checker);
  finish_functions(checker);
  check_policies(checker);
  check_views(checker);
  check_effects(checker);
}

}  // namespace

Node Checker::fail(std::string_view code, Span span, std::string message, std::string help) {
  diagnostics.error(std::string(code), span, std::move(message), std::move(help));
  if (diagnostics.is_full()) throw TooManyErrors{};
  return invalid(span);
}

bool Checker::may_suggest(std::string_view wrong, size_t names) {
  constexpr size_t kFewNames = 200;
  constexpr int64_t kWorkForName = 200;  // Beside that for each pair of letters.
  constexpr int64_t kMostWork = 200'000'000;
  if (names <= kFewNames) return true;
  if (search_work > kMostWork) return false;
  search_work += static_cast<int64_t>(names) * (kWorkForName + (std::ssize(wrong) * std::ssize(wrong)));
  return true;
}

void Checker::report_twice(Span first, Span second, std::string message, std::string help) {
  diagnostics.error("duplicate", second, std::move(message), std::move(help))
      .notes.push_back({first, "the first is here"});
  if (diagnostics.is_full()) throw TooManyErrors{};
}

void Checker::report_duplicate(std::string_view what, const Term& name, Span first) {
  report_twice(std::min(name.span, first), std::max(name.span, first),
               fmt::format("two {} are called `{}`", what, name.text));
}

int Checker::add_function(Function function, Draft draft) {
  if (draft.body != nullptr) count_terms(*this, *draft.body);
  for (const Local& parameter : function.locals) count_copies(*this, parameter.fallback, function.span);
  function.parameters = static_cast<int>(function.locals.size());
  game.functions.push_back(std::move(function));
  drafts.push_back(draft);
  return static_cast<int>(drafts.size()) - 1;
}

int Checker::add_text(std::string text, Span span) {
  game.text_spans.push_back(span);
  game.texts.push_back(std::move(text));
  return static_cast<int>(game.texts.size()) - 1;
}

bool Checker::settle(const Symbol& symbol, const Term& use, Callback<void()> work) {
  Progress& state = progress[{symbol.is, symbol.index}];
  if (state == Progress::Busy) {
    fail("cycle", use.span, fmt::format("`{}` is defined in terms of itself", use.text));
  } else if (state == Progress::Waiting && depth > limits::kNesting) {
    fail("limit", use.span,
         fmt::format("declarations that use each other pass the nesting limit of {}", limits::kNesting));
  } else if (state == Progress::Waiting) {
    const Scoped deeper(depth, depth + 1);
    state = Progress::Busy;
    work();
    state = Progress::Done;
  }
  return state == Progress::Done;
}

int Scope::declare(const Term& name, TypeRef type, bool is_variable) {
  if (visible.size() >= limits::kFields) refuse_count(checker, name.span, limits::kFields, "locals in one scope");
  for (const int other : std::span(visible).subspan(block_start)) {
    const Local& earlier = function.locals[other];
    if (earlier.name == name.text) checker.report_duplicate("values", name, earlier.span);
  }
  visible.push_back(temporary(type));
  function.locals.back() = {name.text, type, name.span, is_variable, {}};
  return visible.back();
}

int Scope::temporary(TypeRef type) {
  function.locals.push_back({.type = type});
  return static_cast<int>(function.locals.size()) - 1;
}

Node Scope::local(int index, Span span) const {
  return indexed(index, make_node(Op::Local, function.locals[index].type, span));
}

std::unique_ptr<Game> check_game(const syntax::Rules& rules, const Request& request, tables::Folder& folder,
                                 Sources& sources, Diagnostics& diagnostics) {
  auto game = std::make_unique<Game>();
  Checker checker{rules, request, folder, sources, diagnostics, *game, game->types};
  try {
    check_everything(checker);
  } catch (const PastLimit&) {
    game = nullptr;
  }
  for (const int file : checker.setting_files) diagnostics.recode(file, kUsageError);
  if (!diagnostics.empty()) return nullptr;
  return game;
}

}  // namespace spar::check
