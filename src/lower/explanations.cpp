// Tells the host how each value comes about, as parts that open and close within one another.
#include <algorithm>
#include <optional>

#include "lower/lowering.h"

namespace spar::lower {
namespace {

constexpr std::array kRoundings{"down", "up", "toward zero", "half up", "half down"};  // In the order of Rounding.

std::optional<Part> part_for(const Body& body, const Node& node) {
  // A statement's arm may jump out, and leave its part open.
  if ((node.op == Op::If || node.op == Op::Weighted) && node.type->is(Kind::Nothing)) return std::nullopt;
  switch (node.op) {
    case Op::Convert:
    case Op::Unwrap:
    case Op::Present:
    case Op::Using:
    case Op::With: return std::nullopt;
    case Op::Literal:
    case Op::Text:
    case Op::None: return Part::Constant;
    case Op::Local: return Part::Local;
    case Op::Round: return Part::Rounding;
    case Op::Call: return body.game.functions[node.index].purpose == check::Purpose::Number ? Part::Number : Part::Call;
    case Op::Stacks: return Part::Input;
    case Op::Draw:
    case Op::Between:
    case Op::Dice:
    case Op::Chance:
    case Op::Pick:
    case Op::PickWeighted:
    case Op::Shuffle:
    case Op::Weighted: return Part::Roll;
    case Op::If: return Part::Branch;
    case Op::Generator:
    case Op::Sorted:
    case Op::FirstOf:
    case Op::Count:
    case Op::Any:
    case Op::All:
    case Op::Sum:
    case Op::Least:
    case Op::Most: return Part::Summary;
    default: return is_place(node) ? Part::Input : Part::Formula;
  }
}

std::string name_for(const Body& body, const Node& node) {
  switch (node.op) {
    case Op::Round: return kRoundings[node.index];
    case Op::Call: return body.game.functions[node.index].name;
    case Op::Local: return body.source->locals[node.index].name;
    case Op::Property:
    case Op::Column: return body.game.shape(node[0].type).fields[node.index].name;
    case Op::Stacks:
      return node.index >= 0 && node[0].present() && node[1].op == Op::Literal
                 ? body.game.shape(node[1].type).members[node[1].number.num - 1]
                 : "";
    default: return {};
  }
}

void tell(Body& body, ir::Site site, SiteKind kind, const Message& subject) {
  site.kind = kind;
  site.subject = subject.pieces;
  body.code.add(Do::Report, body.unit.add_site(std::move(site)), subject.values);
}

Part parameters_of(const Body& body) {
  const check::Function& source = *body.source;
  if (source.purpose == check::Purpose::Modifier) return Part::Modified;
  if (source.purpose == check::Purpose::Before || source.purpose == check::Purpose::Happening) return Part::Edited;
  const auto queues_it = [&](const check::Listener& listener) {
    return listener.phase == check::Phase::After && &body.game.functions[listener.function] == &source;
  };
  const bool is_queued = source.purpose == check::Purpose::Handler &&
                         std::ranges::any_of(body.game.functions, [&](const check::Function& event) {
                           return std::ranges::any_of(event.listeners, queues_it);
                         });
  return is_queued ? Part::Queued : Part::Passed;
}

}  // namespace

Value explained(Body& body, ir::Site part, const Message& name, Callback<Value()> work) {
  if (!body.explains) return work();
  tell(body, part, SiteKind::Opened, name);
  Value result = work();
  tell(body, std::move(part), SiteKind::Closed, result.type->is(Kind::Nothing) ? Message{} : message(body, result));
  return result;
}

Value explained(Body& body, const Node& node, Callback<Value()> work) {
  const std::optional<Part> part = body.explains ? part_for(body, node) : std::nullopt;
  if (!part) return work();
  const int number = node.op == Op::Call ? static_cast<int>(node.kids.size()) : node.index;
  return explained(body, {.span = node.span, .part = *part, .number = number}, message(body, name_for(body, node)),
                   work);
}

Value explained_step(Body& body, Part part, Span span, int local, Callback<Value()> work) {
  if (!body.explains) return work();
  return explained(body, {.span = span, .part = part, .number = local},
                   message(body, local >= 0 ? body.source->locals[local].name : ""), [&] {
                     // A value with a name of its own is the same wherever it is declared.
                     const bool is_declared_here = local >= 0 && body.source->locals[local].span == span;
                     for (const int reason : is_declared_here ? std::vector<int>() : body.reasons) {
                       explained(body, {.part = Part::Local, .number = reason}, {},
                                 [&] { return Value{body.game.types.nothing}; });
                     }
                     return work();
                   });
}

Expr explained_condition(Body& body, const Node& condition, size_t first_reason) {
  if (!body.explains || condition.op == Op::Present) return word(body, condition);
  const int local = static_cast<int>(body.locals.size() + first_reason);
  body.reasons.resize(first_reason);
  body.reasons.push_back(local);
  return explained(body, {.span = condition.span, .part = Part::Condition, .number = local}, {},
                   [&] { return value(body, condition); })
      .word();
}

void explained_body(Body& body, ir::Builder::Code code) {
  const ir::Site site{.span = body.source->span,
                      .part = body.explains ? parameters_of(body) : Part::Passed,
                      .number = body.source->parameters};
  if (body.explains) tell(body, site, SiteKind::Called, message(body, body.source->name));
  code();
  if (body.explains) tell(body, site, SiteKind::Returned, {});
}

}  // namespace spar::lower
