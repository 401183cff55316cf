// Balance tests: which runs they play, and the bands that they expect of them.
#include <algorithm>

#include "base/unicode.h"
#include "check/checker.h"

namespace spar::check {
namespace {

class BalanceReader {
 public:
  BalanceReader(Checker& checker, const syntax::Balance& written)
      : checker_(checker), game_(checker.game), written_(written), result_{written.name.text, written.name.span} {}

  Balance read(int usual_scenario) {
    result_.scenario = written_.scenario.present() ? find_scenario(checker_, written_.scenario) : usual_scenario;
    if (result_.scenario < 0 && !written_.scenario.present())
      checker_.fail("no-scenario", result_.span, "a balance test plays a scenario, and this game has none");
    if (result_.scenario < 0) return result_;
    for (const Term& argument : written_.arguments) add_argument(argument[0], argument[1]);
    for (const Term& policy : written_.policies) add_policy(policy);
    if (written_.runs.present())
      result_.most_runs = constant_int(checker_, written_.runs, 1, limits::kRuns, "the number of runs").value_or(0);
    for (const Term& expectation : written_.expectations) add_expectation(expectation);
    if (written_.expectations.empty())
      checker_.fail("missing-value", result_.span, "this balance test expects nothing", kForms);
    return result_;
  }

 private:
  static constexpr auto kForms = "write `expect win in 40%..60%`, `expect win >= 40%` or `expect turns <= 9`";

  void unknown(std::string_view what, const Term& name, const Names& known) {
    checker_.fail("unknown-name", name.span, fmt::format("no {} is called `{}`", what, name.text),
                  suggest_among(name.text, known));
  }

  void add_argument(const Term& name, const Term& value) {
    Names known;
    for (int index = 0; index < std::ssize(game_.params); ++index) {
      const Param& param = game_.params[index];
      if (!is_for(param, result_.scenario)) continue;
      known.push_back(param.name);
      if (param.name != name.text) continue;
      if (std::ranges::count(result_.arguments, index, &std::pair<int, Constant>::first) > 0)
        checker_.fail("duplicate", name.span, fmt::format("`{}` is given twice", name.text));
      result_.arguments.emplace_back(index, to_constant(check_constant(checker_, value, param.type)));
      return;
    }
    unknown("parameter of this scenario", name, known);
  }

  // A text, such as "mcts:200", is judged when the test runs.
  void add_policy(const Term& term) {
    const bool has_player = term.form == Form::Labelled;
    const Term& name = has_player ? term[1] : term;
    if (has_player) member_named(checker_, game_.player, term[0]);
    result_.policies.push_back((has_player ? term[0].text + "=" : "") + name.text);
    Names known = policy_names(game_, result_.scenario);
    known.insert(known.end(), {"mcts", "optimal"});
    if (name.form == Form::Name && std::ranges::count(known, name.text) == 0)
      unknown("policy for this scenario", name, known);
  }

  // Empty after an error.
  std::string figure_of(const Term& term, bool& is_rate) {
    const bool has_key = term.form == Form::Index && term.parts.size() == 2;
    const Term& name = has_key ? term[0] : term;
    if (name.form != Form::Name) {
      checker_.fail("misplaced", term.span, "an outcome or a metric must stand here", kForms);
      return "";
    }
    Names known = game_.shape(game_.outcome).members;
    is_rate = std::ranges::count(known, name.text) > 0;
    for (int index = 0; !is_rate && index < std::ssize(game_.metrics); ++index) {
      if (!applies(game_, index, result_.scenario)) continue;
      known.push_back(game_.metrics[index].name);
      if (known.back() == name.text) return name.text + key_of(term, game_.metrics[index].key);
    }
    is_rate = is_rate || name.text == kWin;
    if (is_rate) return name.text + key_of(term, nullptr);
    unknown("outcome or metric of this scenario", name, known);
    return "";
  }

  std::string key_of(const Term& figure, TypeRef key) {
    const bool has_key = figure.form == Form::Index;
    if (has_key != (key != nullptr)) {
      checker_.fail("wrong-arguments", figure.span, has_key ? "this has no key" : "this metric needs a key",
                    has_key ? "" : fmt::format("write `{}[key]`", figure.text));
    }
    if (!has_key || key == nullptr) return "";
    const Node value = check_constant(checker_, figure[1], key);
    if (value.op != Op::Literal) return "";
    return "[" + (key->is_named() ? game_.shape(key).members[value.number.num - 1] : number_text(value.number.num)) +
           "]";
  }

  std::optional<Fraction> edge_of(const Term& term, bool is_rate) {
    const Node value = check_constant(checker_, term, checker_.types.fraction);
    if (value.op != Op::Literal) return std::nullopt;
    if (is_rate && (value.number.num < 0 || value.number.num > value.number.den))
      checker_.fail("bad-value", term.span, "a rate is from 0% to 100%", "write a percentage, such as `40%`");
    return value.number;
  }

  void add_expectation(const Term& term) {
    const bool is_binary = term.form == Form::Binary;
    const bool is_band = is_binary && term.text == "in" && term[1].form == Form::Range;
    const bool is_floor = is_binary && (term.text == ">" || term.text == ">=");
    if (!is_band && !is_floor && (!is_binary || (term.text != "<" && term.text != "<="))) {
      checker_.fail("misplaced", term.span, "runs can show only that a figure lies in a band", kForms);
      return;
    }
    bool is_rate = false;
    Balance::Expectation expectation{term.span, figure_of(term[0], is_rate)};
    expectation.is_strict = term.text == "<" || term.text == ">";
    if (is_band || is_floor) expectation.low = edge_of(is_band ? term[1][0] : term[1], is_rate);
    if (!is_floor) expectation.high = edge_of(is_band ? term[1][1] : term[1], is_rate);
    if (expectation.low && expectation.high && expectation.low->to_double() >= expectation.high->to_double())
      checker_.fail("bad-value", term[1].span, "this band has no width", "its low end comes first");
    const std::optional<Fraction>& edge = is_floor ? expectation.low : expectation.high;
    if (is_rate && !is_band && edge && edge->num == (is_floor ? edge->den : 0))
      checker_.fail("bad-value", term.span, "no number of runs can prove this", "leave it some room, such as 0.1%");
    result_.expectations.push_back(std::move(expectation));
  }

  Checker& checker_;
  Game& game_;
  const syntax::Balance& written_;
  Balance result_;
};

}  // namespace

void declare_balances(Checker& checker) {
  Game& game = checker.game;
  DistinctNames distinct{checker, "tests"};
  for (const Entry& test : game.tests) distinct.seen.emplace(test.name, test.span);
  for (const syntax::Balance& written : checker.rules.balances) {
    distinct.add(written.name);
    game.balances.push_back(BalanceReader(checker, written).read(default_scenario(checker.rules)));
  }

  const int asked = checker.request.balance;
  if (asked < 0 || asked >= std::ssize(game.balances) || !checker.diagnostics.empty()) return;
  game.scenario = game.balances[asked].scenario;
  for (const auto& [param, value] : game.balances[asked].arguments) game.params[param].value = value;
}

}  // namespace spar::check
