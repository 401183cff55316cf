// Metrics. One with a value for each run lives in the ledger; a keyed one adds straight into the batch's tallies.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

// The metrics that a scenario can write. Also makes room for the running row of each table that needs one.
std::vector<bool> find_written(Unit& unit) {
  const check::Game& game = unit.game;
  std::vector<bool> written(game.metrics.size());
  for (size_t function = 0; function < game.functions.size(); ++function) {
    if (!game.functions[function].reached) continue;
    walk(game.functions[function].body, [&](const Node& node) {
      if ((node.op != Op::TrackAdd && node.op != Op::TrackSet) || !applies(game, node.index, game.scenario)) return;
      written[node.index] = true;
      const TypeRef key = game.metrics[node.index].key;
      if (unit.plan.tallies && key != nullptr && !node[0].present() && !unit.credits.contains(key))
        unit.credits[key] = unit.reserve(1);
    });
  }
  for (size_t i = 0; i < written.size(); ++i)
    written[i] = written[i] || (game.metrics[i].formula >= 0 && applies(game, static_cast<int>(i), game.scenario));
  for (size_t i = 0; i < written.size(); ++i) {
    const check::Metric& metric = game.metrics[i];
    if (metric.numerator >= 0)
      written[i] =
          applies(game, static_cast<int>(i), game.scenario) && written[metric.numerator] && written[metric.denominator];
  }
  return written;
}

ir::Metric describe(Unit& unit, const check::Metric& checked) {
  ir::Metric metric{.name = checked.name, .scale = checked.type->is(Kind::Decimal) ? kDecimalScale : 1};
  if (const TypeRef key = checked.key) {
    metric.key_name = key->is_named() ? key->name : fmt::format("{}..{}", key->low, key->high);
    if (key->is_named()) metric.keys = unit.game.shape(key).members;
    for (int64_t value = key->low; !key->is_named() && value <= key->high; ++value)
      metric.keys.push_back(std::to_string(value));
  }
  if (checked.numerator >= 0) {
    metric.numerator = unit.metrics[checked.numerator];
    metric.denominator = unit.metrics[checked.denominator];
  } else if (checked.key != nullptr) {
    metric.tally = unit.reserve_tallies(variety(checked.key) + 1);
  } else {
    metric.ledger = unit.reserve(1);
  }
  return metric;
}

void record(Body& body, const Node& node, const Expr& key, const Value& amount) {
  const check::Metric& checked = body.game.metrics[node.index];
  const ir::Metric& metric = body.unit.schema.metrics[body.unit.metrics[node.index]];
  if (checked.key != nullptr) {
    const Expr row =
        key ? key - checked.key->low + 1 : load(ledger(body.unit.credits[checked.key]), {0, checked.key->high});
    body.code.add(Do::Tally, 0, {row + metric.tally, to_words(amount)[0]});
    return;
  }
  Value total = amount;
  if (node.op == Op::TrackAdd) {
    const Value before = fetch(body, {amount.type, ledger(metric.ledger)});
    total = convert(body, {body.game.types.fraction, add(body, before.number, amount.number, node.span)}, checked.type,
                    node.span);
  }
  write(body, {checked.type, ledger(metric.ledger)}, total);
  if (body.unit.plan.log) report(body, SiteKind::Note, node.span, message(body, "[" + checked.name + " ", total, "]"));
}

}  // namespace

void declare_metrics(Unit& unit) {
  const std::vector<check::Metric>& metrics = unit.game.metrics;
  const std::vector<bool> written = find_written(unit);
  int count = 0;
  for (size_t i = 0; i < metrics.size(); ++i) {
    if (written[i] && (unit.plan.tallies || metrics[i].key == nullptr)) unit.metrics[i] = count++;
  }
  for (size_t i = 0; i < metrics.size(); ++i) {
    if (unit.metrics[i] >= 0) unit.schema.metrics.push_back(describe(unit, metrics[i]));
  }
}

Value lower_track(Body& body, const Node& node) {
  if (body.unit.plan.goal == Plan::Goal::Scenario && !applies(body.game, node.index, body.game.scenario))
    return {node.type};
  // These are worked out even for a metric that nobody asked for, since they may fault.
  const Expr key = node[0].present() ? word(body, node[0]) : Expr();
  Value amount = value(body, node[1]);
  if (body.unit.metrics[node.index] >= 0) unless_supposing(body, [&] { record(body, node, key, amount); });
  return amount;
}

void lower_formulas(Body& body) {
  for (size_t i = 0; i < body.game.metrics.size(); ++i) {
    const check::Metric& checked = body.game.metrics[i];
    if (checked.formula < 0 || body.unit.metrics[i] < 0) continue;
    write(body, {checked.type, ledger(body.unit.schema.metrics[body.unit.metrics[i]].ledger)},
          call(body, checked.formula, {}));
  }
}

}  // namespace spar::lower
