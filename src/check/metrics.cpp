// Metrics, and the statement that writes them. They have names of their own, which no expression can read.
#include <algorithm>

#include "check/checker.h"

namespace spar::check {
namespace {

int find_metric(Checker& checker, const Term& name) {
  const int index = find_named(checker.game.metrics, name.text);
  if (index < 0) {
    checker.fail("unknown-name", name.span, fmt::format("no metric is called `{}`", name.text),
                 suggest_among(name.text, names_of(checker.game.metrics)));
  }
  return index;
}

Metric declare_metric(Checker& checker, const syntax::Metric& written) {
  Metric metric{written.name.text, written.name.span, checker.types.integer};
  if (metric.name == kWin || checker.game.shape(checker.game.outcome).numbers.contains(metric.name)) {
    checker.fail("duplicate", metric.span, fmt::format("reports call a rate of outcomes `{}` already", metric.name),
                 "give the metric another name");
  }
  if (written.type.present()) metric.type = resolve_type(checker, written.type, Home::Stored);
  if (!metric.type->is_number() && !metric.type->is(Kind::Error)) {
    metric.type = checker.fail("wrong-type", written.type.span, "a metric is an int or a decimal").type;
  }
  if (written.key.present()) {
    metric.key = resolve_type(checker, written.key, Home::Stored);
    const bool small_range = metric.key->is(Kind::Int) && metric.key->high - metric.key->low < limits::kCapacity;
    if (!metric.key->is_named() && !small_range && !metric.key->is(Kind::Error)) {
      const std::string help =
          fmt::format("use a table, an enum, or an int with a range of up to {}", limits::kCapacity);
      metric.key = checker.fail("wrong-type", written.key.span, "a metric cannot be keyed by this", help).type;
    }
  }
  for (const Term& name : written.scenarios) metric.scenarios.push_back(find_scenario(checker, name));
  if (written.value.present() && !written.per.present()) {
    metric.formula =
        checker.add_function({Purpose::Metric, metric.name, metric.span, {}, metric.type}, {&written.value});
  }
  return metric;
}

bool may_meet(const Metric& a, const Metric& b) {
  if (a.scenarios.empty() || b.scenarios.empty()) return a.scenarios.empty() && b.scenarios.empty();
  return std::ranges::find_first_of(a.scenarios, b.scenarios) != a.scenarios.end();
}

// Of several with one name, the one that the ratio's scenario has.
int find_part(Checker& checker, const Metric& ratio, const Term& name) {
  const std::vector<Metric>& metrics = checker.game.metrics;
  for (int index = 0; index < std::ssize(metrics); ++index) {
    if (metrics[index].name == name.text &&
        applies(checker.game, index, ratio.scenarios.empty() ? -1 : ratio.scenarios[0]))
      return index;
  }
  return find_metric(checker, name);
}

bool has_same_parts_everywhere(const Game& game, const Metric& ratio) {
  for (int scenario = 0; scenario < std::ssize(game.scenarios); ++scenario) {
    for (int other = 0;
         applies(game, static_cast<int>(&ratio - game.metrics.data()), scenario) && other < std::ssize(game.metrics);
         ++other) {
      const auto displaces = [&](int part) {
        return other != part && game.metrics[other].name == game.metrics[part].name;
      };
      if ((displaces(ratio.numerator) || displaces(ratio.denominator)) && applies(game, other, scenario)) return false;
    }
  }
  return true;
}

void define_ratio(Checker& checker, Metric& ratio, const syntax::Metric& written) {
  ratio.numerator = find_part(checker, ratio, written.value);
  ratio.denominator = find_part(checker, ratio, written.per);
  if (ratio.numerator < 0 || ratio.denominator < 0) return;
  ratio.key = checker.game.metrics[ratio.numerator].key;
  const Span span = written.value.span.through(written.per.span);
  if (!has_same_parts_everywhere(checker.game, ratio)) {
    checker.fail("ambiguous-name", span, "these are different metrics in different scenarios",
                 "declare the ratio for each, as in `metric name for scenario = ...`");
  } else if (checker.rules.metrics[ratio.numerator].per.present() ||
             checker.rules.metrics[ratio.denominator].per.present()) {
    checker.fail("wrong-type", span, "a ratio cannot be made of other ratios");
  } else if (ratio.key != checker.game.metrics[ratio.denominator].key) {
    checker.fail("wrong-type", span, "the two metrics of a ratio need the same key");
  }
}

Node track_one(Scope& scope, const Term& term, int index, Node key, Node amount) {
  Checker& checker = scope.checker;
  const Metric& metric = scope.game().metrics[index];
  if (checker.rules.metrics[index].value.present()) {
    return checker.fail("read-only", term[0].span, fmt::format("`{}` is worked out from its formula", metric.name));
  }
  if (metric.key == nullptr && term[1].present()) {
    return checker.fail("wrong-arguments", term[1].span, fmt::format("`{}` has no key", metric.name),
                        fmt::format("declare it as `metric {} by ...`", metric.name));
  }
  if (metric.key != nullptr && term.text == "=") {
    return checker.fail("misplaced", term.span, "a keyed metric adds up over a run", "write `+=`");
  }
  if (metric.key != nullptr && !term[1].present() && !metric.key->is(Kind::Row) && !metric.key->is(Kind::Error)) {
    return checker.fail("wrong-arguments", term[0].span, fmt::format("`{}` needs a key", metric.name),
                        fmt::format("write `{}[key]`", metric.name));
  }
  if (key.present()) key = convert(checker, std::move(key), metric.key);
  if (term.text == "-=") {
    amount = arithmetic(checker, Op::Subtract, literal({}, scope.types().integer, term.span), std::move(amount),
                        term[2].span);
  }
  const bool sets = term.text == "=";
  const TypeRef any_amount = metric.type->is(Kind::Decimal) ? scope.types().decimal : scope.types().integer;
  amount = convert(checker, std::move(amount), sets ? metric.type : any_amount);
  return indexed(index, make_node(sets ? Op::TrackSet : Op::TrackAdd, scope.types().nothing, term.span, std::move(key),
                                  std::move(amount)));
}

}  // namespace

void declare_metrics(Checker& checker) {
  std::vector<Metric>& metrics = checker.game.metrics;
  for (const syntax::Metric& written : checker.rules.metrics) {
    Metric metric = declare_metric(checker, written);
    const auto first = std::ranges::find_if(
        metrics, [&](const Metric& other) { return other.name == metric.name && may_meet(other, metric); });
    if (first != metrics.end()) checker.report_duplicate("metrics", written.name, first->span);
    metrics.push_back(std::move(metric));
  }
  for (size_t i = 0; i < metrics.size(); ++i) {
    if (checker.rules.metrics[i].per.present()) define_ratio(checker, metrics[i], checker.rules.metrics[i]);
  }
}

// Scenarios may each have a metric of this name. The statement writes those that it can.
Node check_track(Scope& scope, const Term& term) {
  Checker& checker = scope.checker;
  const std::vector<Metric>& metrics = scope.game().metrics;
  const int first = find_metric(checker, term[0]);
  const Node amount = check_number(scope, term[2]);
  if (first < 0) return checker.invalid(term.span);
  const bool is_alone = std::ranges::count(metrics, term[0].text, &Metric::name) == 1;
  const Node key = term[1].present() && (!is_alone || metrics[first].key != nullptr)
                       ? check_value(scope, term[1], is_alone ? metrics[first].key : nullptr)
                       : Node{};
  Node all = make_node(Op::Block, scope.types().nothing, term.span);
  for (int index = first; !is_alone && index < std::ssize(metrics); ++index) {
    const Metric& metric = metrics[index];
    const bool takes_key = !key.present() || (metric.key != nullptr && convertible(key.type, metric.key));
    if (metric.name == term[0].text && takes_key && !checker.rules.metrics[index].value.present())
      all.kids.push_back(track_one(scope, term, index, key, amount));
  }
  return all.kids.empty() ? track_one(scope, term, first, key, amount) : all;
}

}  // namespace spar::check
