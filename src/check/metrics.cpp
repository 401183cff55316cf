// Metrics, and the statement that writes them. They have names of their own, which no expression can read.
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
  if (written.value.present() && !written.per.present()) {
    metric.formula =
        checker.add_function({Purpose::Metric, metric.name, metric.span, {}, 0, metric.type}, {&written.value});
  }
  return metric;
}

void define_ratio(Checker& checker, Metric& ratio, const syntax::Metric& written) {
  ratio.numerator = find_metric(checker, written.value);
  ratio.denominator = find_metric(checker, written.per);
  if (ratio.numerator < 0 || ratio.denominator < 0) return;
  ratio.key = checker.game.metrics[ratio.numerator].key;
  const Span span = written.value.span.through(written.per.span);
  if (checker.rules.metrics[ratio.numerator].per.present() || checker.rules.metrics[ratio.denominator].per.present()) {
    checker.fail("wrong-type", span, "a ratio cannot be made of other ratios");
  } else if (ratio.key != checker.game.metrics[ratio.denominator].key) {
    checker.fail("wrong-type", span, "the two metrics of a ratio need the same key");
  }
}

}  // namespace

void declare_metrics(Checker& checker) {
  std::vector<Metric>& metrics = checker.game.metrics;
  for (const syntax::Metric& written : checker.rules.metrics) {
    if (const int first = find_named(metrics, written.name.text); first >= 0) {
      checker.report_duplicate("metrics", written.name, metrics[first].span);
    }
    metrics.push_back(declare_metric(checker, written));
  }
  for (size_t i = 0; i < metrics.size(); ++i) {
    if (checker.rules.metrics[i].per.present()) define_ratio(checker, metrics[i], checker.rules.metrics[i]);
  }
}

Node check_track(Scope& scope, const Term& term) {
  Checker& checker = scope.checker;
  const int index = find_metric(checker, term[0]);
  Node amount = check_number(scope, term[2]);
  if (index < 0) return checker.invalid(term.span);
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
  Node key = term[1].present() ? check_as(scope, term[1], metric.key) : Node{};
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

}  // namespace spar::check
