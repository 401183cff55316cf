// Tells the host how each value comes about, as parts that open and close within one another.
#include <algorithm>
#include <optional>

#include "lower/lowering.h"

namespace spar::lower {
namespace {

constexpr std::array kRoundings{"down", "up", "toward zero", "half up", "half down"};  // In the order of Rounding.

bool is_made_up(const Body& body, const Node& node) {
  return node.op == Op::Local && body.source->locals[node.index].name.empty();
}

// Of a `match`, or of `if let`, `??` or `?.`.
bool tests_subject(const Body& body, const Node& test) {
  const bool joins = test.op == Op::Compare || test.op == Op::And || test.op == Op::Or || test.op == Op::Convert ||
                     test.op == Op::Present;
  return is_made_up(body, test) || (joins && tests_subject(body, test[0]));
}

bool is_match(const Node& with) { return with[1].op == Op::If && with[1][0].op != Op::Present; }

std::optional<Part> part_for(const Body& body, const Node& node) {
  switch (node.op) {
    case Op::Convert:
    case Op::Unwrap:
    case Op::Present:
    case Op::Using:
    case Op::ApplyGain:
    case Op::ApplyLoss: return std::nullopt;
    case Op::Literal:
    case Op::Text:
    case Op::None: return Part::Constant;
    case Op::Local: return Part::Local;
    case Op::Round: return Part::Rounding;
    case Op::Call: return body.game.functions[node.index].purpose == check::Purpose::Number ? Part::Number : Part::Call;
    case Op::TraitField:
    case Op::Stacks: return Part::Stacks;
    case Op::Draw:
    case Op::Between:
    case Op::Dice:
    case Op::Chance:
    case Op::Pick:
    case Op::Shuffle: return Part::Roll;
    case Op::PickWeighted:
    case Op::Weighted: return Part::Lottery;
    case Op::If: return Part::Branch;
    case Op::With: return is_match(node) ? Part::Match : Part::Formula;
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

bool is_told(const Body& body, const Node& node) {
  // A statement's arm may jump out, and would leave its part open.
  const bool branches = node.op == Op::If || node.op == Op::Weighted || node.op == Op::With;
  if (branches && node.type->is(Kind::Nothing)) return false;
  if (node.op == Op::Call) return true;
  return !is_made_up(body, node) && (!node.span.known() || node.span != body.explained_formula);
}

ir::Site site_for(const Body& body, const Node& node, Part part) {
  ir::Site site{.span = node.span, .part = part, .number = node.index};
  const Node& stacks = node.op == Op::TraitField ? node[0] : node;
  if (part == Part::Stacks) site.number = stacks[0].present() ? 1 : 0;
  if (node.op == Op::Call) site.number = static_cast<int>(node.kids.size());
  if (node.op == Op::Column) site.code = body.game.shape(node[0].type).name;
  return site;
}

std::string name_for(const Body& body, const Node& node) {
  switch (node.op) {
    case Op::Round: return kRoundings[node.index];
    case Op::Call: return body.game.functions[node.index].name;
    case Op::Local: return body.source->locals[node.index].name;
    case Op::Property:
    case Op::Column: return body.game.shape(node[0].type).fields[node.index].name;
    case Op::TraitField: return body.game.traits[node[0].index].fields[node.index].name;
    default: return {};
  }
}

// What lies behind a place, and is not read on the way to it.
void tell_origin(Body& body, const Node& node) {
  const Node& root = root_of(node);
  if (&root != &node && root.op == Op::Local && body.locals[root.index].variable.type != nullptr) value(body, root);
}

void tell(Body& body, ir::Site site, SiteKind kind, const Message& subject) {
  site.kind = kind;
  site.subject = subject.pieces;
  body.code.add(Do::Report, body.unit.add_site(std::move(site)), subject.values);
}

Part parameters_of(const Body& body) {
  const check::Function& source = *body.source;
  if (source.purpose == check::Purpose::Modifier) return Part::Modified;
  if (source.purpose == check::Purpose::Before) return Part::Intercepted;
  if (source.purpose == check::Purpose::Happening) return Part::Edited;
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
  const std::optional<Part> part = body.explains && is_told(body, node) ? part_for(body, node) : std::nullopt;
  if (!part) return work();
  const bool takes_apart = part == Part::Input || part == Part::Stacks || part == Part::Call || part == Part::Number;
  const Scoped within(body.explained_formula, takes_apart ? Span{} : node.span);
  return explained(body, site_for(body, node, *part), message(body, name_for(body, node)), [&] {
    tell_origin(body, node);
    return work();
  });
}

void tell_value(Body& body, const Value& value, int local) {
  explained(body, {.part = local >= 0 ? Part::Local : Part::Constant, .number = local}, {}, [&] { return value; });
}

void explained_change(Body& body, const Node& place, Span span, ir::Builder::Code code) {
  const Node& root = root_of(place);
  if (root.op != Op::Local) {
    code();
    return;
  }
  explained(body, {.span = span, .part = Part::Amend, .number = root.index}, {}, [&] {
    code();
    return Value{body.game.types.nothing};
  });
}

void explained_subject(Body& body, const Node& with, Callback<Value()> work) {
  if (!body.explains || !is_match(with) || !with.type->is(Kind::Nothing)) {
    bind(body, with.index, work());
    return;
  }
  body.reasons.push_back(static_cast<int>(body.locals.size() + body.reasons.size()));
  bind(body, with.index,
       explained(body, {.span = with[0].span, .part = Part::Condition, .number = body.reasons.back()}, {}, work));
}

Value explained_step(Body& body, Part part, Span span, int local, Callback<Value()> work) {
  if (!body.explains) return work();
  const Scoped within(body.explained_formula, Span{});
  return explained(body, {.span = span, .part = part, .number = local},
                   message(body, local >= 0 ? body.source->locals[local].name : ""), [&] {
                     // A value with a name of its own is the same wherever it is declared.
                     const bool is_declared_here = local >= 0 && body.source->locals[local].span == span;
                     for (const int reason : is_declared_here ? std::vector<int>() : body.reasons) {
                       tell_value(body, {body.game.types.nothing}, reason);
                     }
                     return work();
                   });
}

Expr explained_condition(Body& body, const Node& condition, size_t first_reason) {
  if (!body.explains || tests_subject(body, condition)) {
    const Scoped unexplained(body.explains, false);
    return word(body, condition);
  }
  if (first_reason == kNoReason) return word(body, condition);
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
