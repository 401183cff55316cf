// Declares parameters and state, and checks the values that they start with.
#include <algorithm>

#include "base/unicode.h"
#include "check/checker.h"

namespace spar::check {
namespace {

bool is_replaced(const Checker& checker, const Param& param) {
  const Request& request = checker.request;
  const bool is_in_play =
      param.scenario < 0 ||
      (request.scenario.empty() ? param.scenario == default_scenario(checker.rules)
                                : checker.rules.scenarios[param.scenario].name.text == composed(request.scenario));
  const bool is_in_file = checker.given_params != nullptr &&
                          std::ranges::count(checker.given_params->items, param.name, &tables::Cell::key) > 0;
  return is_in_play && (is_in_file || std::ranges::count(request.settings, param.name, root_of_path) > 0);
}

Param define_param(Checker& checker, const syntax::Field& field, const syntax::Origin& origin, int scenario) {
  Param param{.name = field.name.text, .span = field.name.span, .type = checker.types.error, .scenario = scenario};
  if (field.type.present()) param.type = resolve_type(checker, field.type, Home::Data);
  // Other content may lack the row that the default names.
  if (param.type->is(Kind::Row) && is_replaced(checker, param)) return param;
  if (field.value.present()) {
    const Node value = check_constant(checker, field.value, field.type.present() ? param.type : nullptr);
    param.type = require_storable(checker, value.type, field.value.span);
    param.value = to_constant(convert(checker, value, param.type), field.value.span);
  } else if (!origin.file.present()) {
    checker.fail("missing-value", param.span, fmt::format("the parameter `{}` needs a default", param.name));
  } else if (const tables::Cell* cell = locate(checker, origin)) {
    param.value = read_cell(checker, *cell, param.type);
  }
  return param;
}

}  // namespace

void declare_variables(Checker& checker) {
  Game& game = checker.game;
  for (const syntax::Param& param : checker.rules.params) {
    game.params.push_back(define_param(checker, param.field, param.origin, -1));
  }
  for (int index = 0; const syntax::Routine& scenario : checker.rules.scenarios) {
    for (const syntax::Field& field : scenario.parameters) {
      if (game.params.size() == limits::kDeclarations)
        refuse_count(checker, field.name.span, limits::kDeclarations, "parameters");
      for (const Param& other : game.params) {
        const bool clashes = other.name == field.name.text && is_for(other, index);
        if (clashes) checker.report_duplicate("parameters", field.name, other.span);
      }
      game.params.push_back(define_param(checker, field, {}, index));
    }
    ++index;
  }
  for (const syntax::Field& field : checker.rules.state) {
    Variable& variable = game.state.emplace_back(Variable{field.name.text, field.name.span});
    if (field.is_rule) {
      variable.type = checker.fail("misplaced", variable.span, "only a table's column can hold a rule").type;
    } else if (field.type.present()) {
      variable.type = resolve_type(checker, field.type, Home::Stored);
    }
  }
}

void check_starting_values(Checker& checker) {
  Game& game = checker.game;
  game.startup = checker.add_function({.purpose = Purpose::Startup, .name = "start", .result = checker.types.nothing});
  Scope scope{checker, game.functions[game.startup]};
  for (int index = 0; Variable & variable : game.state) {
    const syntax::Field& written = checker.rules.state[index++];
    if (written.is_rule) continue;
    if (written.value.present()) {
      Node value = check_value(scope, written.value, variable.type);
      if (variable.type == nullptr)
        variable.type = require_storable(checker, variable_type(checker, value), value.span);
      variable.start = convert(checker, std::move(value), variable.type);
    } else if (variable.type->is(Kind::Entity)) {
      variable.start = construct(scope, variable.type, {}, variable.span);
    } else if (variable.type->key != nullptr && variable.type->fields[0]->is(Kind::Entity)) {
      variable.start = convert(checker, construct(scope, variable.type->fields[0], {}, variable.span), variable.type);
    } else {
      variable.start = natural_zero(checker, variable.type, variable.span);
    }
    if (!variable.start.present()) {
      checker.fail("missing-value", variable.span, fmt::format("`{}` needs a starting value", variable.name),
                   "add `= value`, or write `?` after the type to start it as none");
    }
  }
}

}  // namespace spar::check
