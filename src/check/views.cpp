// Gives each scenario its view: its own, the game's, or one made from its state.
#include <algorithm>

#include "check/presentation.h"
#include "syntax/parse.h"

namespace spar::check {
namespace {

int check_view(Checker& checker, const syntax::Routine& view, Setting setting) {
  const int function =
      checker.add_function({Purpose::View, "view", view.name.span, {}, checker.types.drawing}, {&view.body, setting});
  try {
    finish_function(checker, function, {});
  } catch (const TooManyErrors&) {
    if (!setting.is_made_up) throw;
  }
  checker.drafts[function].body = nullptr;  // That of a made-up view does not last.
  return function;
}

void report_two_views(Checker& checker, Span first, Span second, const std::string& what) {
  checker.report_twice(first, second, "two views are for " + what, "give one a name, and call it from the other");
}

void refuse_rivals(Checker& checker) {
  std::map<int, Span> seen;  // By scenario, or -1 for all.
  for (const syntax::Routine& view : checker.rules.views) {
    if (view.scenarios.empty() && !seen.emplace(-1, view.name.span).second)
      report_two_views(checker, seen[-1], view.name.span, "the whole game");
    for (const Term& name : view.scenarios) {
      const int scenario = find_scenario(checker, name);
      if (scenario >= 0 && !seen.emplace(scenario, name.span).second)
        report_two_views(checker, seen[scenario], name.span, "`" + name.text + "`");
    }
  }
}

int make_up_view(Checker& checker, const Entry& scenario) {
  syntax::Rules rules;
  const int file = checker.sources.add("(the view of " + scenario.name + ")", default_view(checker.game, scenario));
  syntax::parse_file(checker.sources.whole(file), rules, checker.diagnostics);
  const int view = check_view(checker, rules.views.empty() ? syntax::Routine{} : rules.views[0], {.is_made_up = true});
  if (checker.diagnostics.empty()) return view;
  // The game is sound, and is not to be refused for a view that it did not write. It still has its log and its options.
  checker.diagnostics = {};
  checker.game.functions[view].body = make_node(Op::Block, checker.types.nothing, {});
  return view;
}

// The whole screen: what is on offer, and then the view.
int add_screen(Checker& checker, const std::set<int>& options, int view) {
  const int function = checker.add_function({Purpose::View, "screen", {}, {}, checker.types.drawing});
  Scope scope{checker, checker.game.functions[function]};
  Node body = make_node(Op::Block, checker.types.nothing, {});
  for (const int option : options) body.kids.push_back(describe_arguments(scope, option));
  body.kids.push_back(indexed(view, make_node(Op::Call, checker.types.drawing, {})));
  scope.function.body = std::move(body);
  return function;
}

}  // namespace

std::vector<int> scenarios_of_view(Checker& checker, int view) {
  const std::vector<syntax::Routine>& views = checker.rules.views;
  std::vector<int> found;
  for (int index = 0; index < std::ssize(checker.game.scenarios); ++index) {
    const auto names_it = [&](const syntax::Routine& one) {
      return std::ranges::count(one.scenarios, checker.game.scenarios[index].name, &Term::text) > 0;
    };
    if (views[view].scenarios.empty() ? std::ranges::none_of(views, names_it) : names_it(views[view]))
      found.push_back(index);
  }
  return found;
}

void check_views(Checker& checker) {
  Game& game = checker.game;
  refuse_rivals(checker);
  for (int view = 0; view < std::ssize(checker.rules.views); ++view) {
    const syntax::Routine& written = checker.rules.views[view];
    const std::vector<int> scenarios = scenarios_of_view(checker, view);
    const int function =
        check_view(checker, written, {.scenario = scenarios.size() == 1 ? scenarios[0] : -1, .view = view});
    for (const int scenario : scenarios) game.scenarios[scenario].view = function;
  }
  for (size_t index = 0; index < game.scenarios.size() && checker.diagnostics.empty(); ++index) {
    Entry& scenario = game.scenarios[index];
    const int view = scenario.view >= 0 ? scenario.view : make_up_view(checker, scenario);
    scenario.view = add_screen(checker, checker.options[index], view);
  }
}

}  // namespace spar::check
