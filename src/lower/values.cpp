// Lowers an expression of any kind.
#include <algorithm>
#include <stdexcept>

#include "lower/lowering.h"

namespace spar::lower {
namespace {

Value truth(const Body& body, const Expr& condition) { return {.type = body.game.types.boolean, .words = {condition}}; }

Value lower_record(Body& body, const Node& node) {
  const Values fields = values(body, node.kids);
  if (!in_memory(node.type)) {
    Value record{node.type};
    for (const Value& field : fields) std::ranges::copy(to_words(field), std::back_inserter(record.words));
    return record;
  }
  const Place record = temporary(body, node.type);
  for (int i = 0; i < std::ssize(fields); ++i)
    write(body, part_of(record, fields[i].type, field_offset(node.type, i)), fields[i]);
  return fetch(body, record);
}

Expr lower_comparison(Body& body, const Node& node) {
  const Values sides = values(body, node.kids);
  return compare_values(body, static_cast<check::Comparison>(node.index), sides[0], sides[1]);
}

Expr lower_logic(Body& body, const Node& node) {
  const Expr left = word(body, node[0]);
  if (node.op == Op::Not) return negated(left);
  if (node.op == Op::And) return body.code.and_then(left, [&] { return word(body, node[1]); });
  return negated(body.code.and_then(negated(left), [&] { return negated(word(body, node[1])); }));
}

Value lower_conversion(Body& body, const Node& node) {
  if (node.type->is_collection()) return collect(body, node[0], node.type);
  return convert(body, value(body, node[0]), node.type, node.span);
}

Expr lower_uses(Body& body, const Node& node) {
  const Expr bits = body.code.read(column_of(body, value(body, node[0]), node.index).address, {0, INT32_MAX});
  return body.code.pin((bits / (int64_t{1} << node.number.num)) % 2);
}

// A variable that keeps the entity that it spawned holds a slot that is known in advance.
Expr fixed_entity(const Body& body, const Node& node) {
  const std::vector<check::Variable>& state = body.game.state;
  if (node.op != Op::State || state[node.index].reassigned || state[node.index].start.op != Op::Spawn) return {};
  if (body.game.holder(node.type).removable) return {};
  int64_t slot = 0;
  for (const check::Variable& earlier : std::span(state).first(node.index + 1)) {
    walk(earlier.start, [&](const Node& part) { slot += part.op == Op::Spawn && part.type == node.type ? 1 : 0; });
  }
  return std::min(slot, node.type->high);
}

// Whether the first thing that a formula does is to read a field of the entity that it is about.
bool starts_with_own_field(const Node& formula) {
  constexpr std::array kStartWithFirstKid{Op::Block,   Op::Return, Op::Convert,  Op::Property, Op::Field,
                                          Op::Column,  Op::Add,    Op::Subtract, Op::Multiply, Op::Divide,
                                          Op::Compare, Op::Not,    Op::And,      Op::Or};
  if (formula.kids.empty() || std::ranges::count(kStartWithFirstKid, formula.op) == 0) return false;
  return (formula.op == Op::Property && formula[0].op == Op::Local && formula[0].index == 0) ||
         starts_with_own_field(formula[0]);
}

Value lower_call(Body& body, const Node& node) {
  const check::Function& callee = body.game.functions[node.index];
  Values arguments = values(body, node.kids);
  // The fault is then shown where the field is used, and not at its formula.
  if (callee.purpose == check::Purpose::Derived && starts_with_own_field(callee.body))
    arguments[0] = living_entity(body, arguments[0], node[0].span);
  return call(body, node.index, arguments);
}

Value plain_value(Body& body, const Node& node) {
  if (const Expr slot = fixed_entity(body, node)) return scalar(node.type, slot);
  if (node.op == Op::Local) return local_value(body, node.index);
  if (is_place(node)) return fetch(body, locate(body, node));
  switch (node.op) {
    case Op::Literal:
      if (node.type->is_number()) return {node.type, {node.number.num, node.number.den}};
      return scalar(node.type, node.number.num);
    case Op::Text: return scalar(node.type, body.unit.layout.text_ids[node.index]);
    case Op::None: return none_of(body, node.type);
    case Op::Outcome: return fetch(body, {node.type, ir::address(Space::Position, ir::slot::kOutcome)});
    case Op::Uses: return truth(body, lower_uses(body, node));
    case Op::Record: return lower_record(body, node);
    case Op::List:
    case Op::Range:
    case Op::Every:
    case Op::Generator: return collect(body, node, node.type);
    case Op::Convert: return lower_conversion(body, node);
    case Op::Present: return truth(body, is_present(body, value(body, node[0])));
    case Op::Unwrap: return unwrap(value(body, node[0]));
    case Op::Call: return lower_call(body, node);
    case Op::Spawn: return lower_spawn(body, node);
    case Op::Suppose: return lower_suppose(body, node);
    case Op::Viewer: return fetch(body, {node.type, ledger(ir::slot::kPlayer)});
    case Op::RowOfText: return lower_row_of_text(body, node);
    case Op::Reorder: lower_reorder(body, node); return {node.type};
    case Op::Stacks:
    case Op::Held:
    case Op::Gain:
    case Op::ApplyGain:
    case Op::ApplyLoss: return lower_trait_value(body, node);
    case Op::Sorted: return lower_sorted(body, node);
    case Op::FirstOf: return lower_first(body, node);
    case Op::Compare: return truth(body, body.code.pin(lower_comparison(body, node)));
    case Op::Not:
    case Op::And:
    case Op::Or: return truth(body, body.code.pin(lower_logic(body, node)));
    case Op::If:
    case Op::With:
    case Op::Using:
    case Op::Weighted: return lower_control(body, node);
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::Modulo:
    case Op::Min:
    case Op::Max:
    case Op::Clamp:
    case Op::Abs:
    case Op::Isqrt:
    case Op::Power:
    case Op::Round: return {node.type, lower_arithmetic(body, node)};
    case Op::Count:
    case Op::IndexOf:
    case Op::Any:
    case Op::All:
    case Op::Sum:
    case Op::Least:
    case Op::Most: return lower_aggregate(body, node);
    case Op::Between:
    case Op::Dice:
    case Op::Chance:
    case Op::Pick:
    case Op::PickWeighted:
    case Op::Shuffle: return lower_roll(body, node);
    case Op::Draw:
    case Op::Insert:
    case Op::InsertAll:
    case Op::InsertAt:
    case Op::Remove:
    case Op::RemoveAt:
    case Op::Clear:
    case Op::MoveTo: return lower_change(body, node);
    default: throw std::logic_error("an operation has no lowering");
  }
}

}  // namespace

Value value(Body& body, const Node& node) {
  Value result;
  const auto work = [&] { result = explained(body, node, [&] { return plain_value(body, node); }); };
  const bool adds = node.op == Op::Insert || node.op == Op::InsertAt || node.op == Op::InsertAll;
  adds ? explained_change(body, node[0], node.span, work) : work();
  if (node.op != Op::Literal && node.op != Op::Convert) probe_row(body, result);
  return result;
}

Values values(Body& body, std::span<const Node> nodes) {
  std::vector<const Node*> each(nodes.size());
  std::ranges::transform(nodes, each.begin(), [](const Node& node) { return &node; });
  return values(body, each, [&](const Node& node) { return value(body, node); });
}

Values values(Body& body, std::span<const Node* const> nodes, Callback<Value(const Node&)> work_out) {
  const WatchScope scope(body);
  Values results;
  std::map<size_t, Place> watched;
  for (size_t i = 0; i < nodes.size(); ++i) {
    Value& result = results.emplace_back(nodes[i]->present() ? work_out(*nodes[i]) : Value{body.game.types.nothing});
    const auto any_later = [&](auto test) {
      return std::ranges::any_of(nodes.subspan(i + 1), [&](const Node* later) { return test(body, *later); });
    };
    if (holds_removable(body.game, result.type) && any_later(may_remove)) {
      write(body, watched[i] = temporary(body, result.type), result);
      watch(body, watched[i]);
    } else if (result.address && any_later(may_change)) {
      result = snapshot(body, result);
    }
  }
  for (const auto& [index, place] : watched) results[index] = fetch(body, place);
  return results;
}

Expr compare_values(Body& body, check::Comparison comparison, const Value& a, const Value& b) {
  if (a.type->is_number()) return compare(body, comparison, a.number, b.number);
  if (a.type->is_named()) return compare(body, comparison, {a.word()}, {b.word()});
  const Expr alike = equals(body, a, b);
  return comparison == check::Comparison::Equal ? alike : negated(alike);
}

Expr equals(Body& body, const Value& a, const Value& b) {
  ir::Builder& code = body.code;
  if (a.type->is_number()) return compare(body, check::Comparison::Equal, a.number, b.number);
  if (!a.address) {
    Expr alike = 1;
    for (size_t i = 0; i < a.words.size(); ++i) alike = alike & equal(a.words[i], b.words[i]);
    return alike;
  }
  const Expr alike = code.variable(ir::kBool, 1);
  code.count(0, words_of(a.type), [&](const Expr& at, int /*exit*/) {
    code.assign(alike, alike & equal(load(offset(a.address, at)), load(offset(b.address, at))));
  });
  return code.pin(alike);
}

Expr is_present(Body& body, const Value& optional) {
  return unequal(optional.address ? body.code.read(optional.address, ir::kBool) : optional.words[0], 0);
}

Value unwrap(const Value& optional) {
  const TypeRef type = optional.type->element;
  if (optional.address) return {.type = type, .address = offset(optional.address, 1)};
  return from_words(type, {optional.words.begin() + (has_flag(optional.type) ? 1 : 0), optional.words.end()});
}

}  // namespace spar::lower
