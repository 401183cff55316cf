// What a search can judge a line by, other than its outcome: the rules' evaluation, and their numbers.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

void add_gauges(std::vector<ir::Gauge>& gauges, TypeRef type, int word) {
  if (type->is_number() && !is_ratio(type)) {
    gauges.push_back({word, type->is(Kind::Decimal) ? static_cast<int>(kDecimalScale) : 1});
  } else if (type->is(Kind::Record)) {
    for (const TypeRef field : type->fields) {
      add_gauges(gauges, field, word);
      word += words_of(field);
    }
  } else if (type->is(Kind::List)) {
    const int stride = words_of(type->element);
    for (int i = 0; i < type->capacity; ++i) add_gauges(gauges, type->element, word + 1 + (i * stride));
  } else if (type->is(Kind::Optional) && has_flag(type)) {
    add_gauges(gauges, type->element, word + 1);
  }
}

}  // namespace

void list_gauges(Unit& unit) {
  const check::Game& game = unit.game;
  for (size_t i = 0; i < game.state.size(); ++i) {
    if (game.state[i].used) add_gauges(unit.schema.gauges, game.state[i].type, unit.layout.state[i]);
  }
  for (size_t entity = 0; entity < game.entities.size(); ++entity) {
    auto start = unit.layout.properties[entity].begin();
    for (const check::Field& field : game.entities[entity].fields) {
      if (field.is_derived()) continue;
      for (int slot = 1; slot <= game.entities[entity].type->high; ++slot)
        add_gauges(unit.schema.gauges, field.type, *start + (slot * words_of(field.type)));
      ++start;
    }
  }
}

void lower_evaluation(Body& body, const check::Entry& scenario) {
  constexpr int kWordsForEach = 4;
  ir::Builder& code = body.code;
  ir::Schema& schema = body.unit.schema;
  const auto players = static_cast<int>(schema.players.size());
  schema.evaluation = body.unit.reserve(kWordsForEach * players);
  schema.horizon = scenario.horizon;
  const auto evaluate = [&](const Expr& player, int /*exit*/) {
    code.store(ledger(ir::slot::kSteps), 0);
    const Value worth = call(body, scenario.evaluation, {scalar(body.game.player, code.pin(player + 1))});
    const Number& number = worth.number;
    require(body, (number.num >= 0) & (number.num <= number.den), {1, 1},
            {.span = body.game.functions[scenario.evaluation].span,
             .code = "out-of-range",
             .help = "1 is a win and 0 a loss; `clamp` keeps a number between them"},
            message(body, "an evaluation is from 0 to 1, and this one came to ", worth));
    const Expr start = offset(ledger(schema.evaluation), code.pin(player * kWordsForEach));
    for (int at = 0; const Expr& part : {code.pin(max(number.num, 0)), number.den}) {
      code.store(offset(start, at++), part / ir::kHalfScale);
      code.store(offset(start, at++), part % ir::kHalfScale);
    }
  };
  code.when(equal(load(position(ir::slot::kOutcome)), body.game.outcome->high),
            [&] { code.count(0, players, evaluate); });
}

}  // namespace spar::lower
