// What rules do with traits: read and change stacks and fields, gain and lose, and list what is held.
#include "lower/holdings.h"

namespace spar::lower {
namespace {

using check::Stacking;
using check::Trait;

// The local by which an explanation knows the amount of a `gain`. No rule has so many.
constexpr int kAmountGained = INT32_MAX;

const check::Holder& holder_of(const Body& body, const Holding& holding) { return body.game.holders[holding.holder]; }
bool is_heard(const Body& body, int event) { return !body.game.functions[event].listeners.empty(); }
Expr is_signed(const Body& body, const Holding& holding) {
  return is_declared_so(body, holding, [](const Trait& trait) { return trait.is_signed; });
}

// `parts` are the values of its owner, its trait and its source.
Holding locate_holding(Body& body, const Node& stacks, const Values& parts) {
  Holding holding{body.game.holder_of(stacks[1].type), stacks.index, 0, parts[1].word()};
  if (stacks[0].present())
    holding.owner = (stacks.number.num == 1 ? parts[0] : living_entity(body, parts[0], stacks[0].span)).word();
  if (stacks[2].present()) holding.source = parts[2].word();
  if (parts[2].type->is(Kind::Entity)) holding.source = one_source(body, holding.source);
  return holding;
}

Holding locate_holding(Body& body, const Node& stacks) {
  return locate_holding(body, stacks, values(body, stacks.kids));
}

// A trait goes with its owner or its source, and then there is nothing to change.
Expr can_be_held(const Body& body, const Holding& holding) {
  return (holder_of(body, holding).owner != nullptr ? unequal(holding.owner, 0) : Expr(1)) & (holding.source >= 0);
}

Expr comes_from(const Body& body, const Holding& holding, TypeRef kind) {
  return is_declared_so(body, holding, [&](const Trait& trait) { return trait.source == kind; });
}

Message name_of(Body& body, const Holding& holding) {
  const check::Holder& holder = holder_of(body, holding);
  const Value trait = scalar(holder.traits, holding.member);
  return holder.owner != nullptr ? message(body, scalar(holder.owner, holding.owner), ".", trait)
                                 : message(body, trait);
}

void set_stacks(Body& body, const Holding& holding, const Expr& before, const Expr& after, Span span) {
  const TypeRef integer = body.game.types.integer;
  if (body.unit.plan.log)
    log_change(body, name_of(body, holding), scalar(integer, before), scalar(integer, after), span);
  write_stacks(body, holding, after, span);
}

// The last of `rest` are the parameters that only the event's body sees.
Expr announce(Body& body, const Holding& holding, int event, const Values& rest) {
  const check::Holder& holder = holder_of(body, holding);
  Values arguments{scalar(holder.traits, holding.member)};
  if (holder.owner != nullptr) arguments.insert(arguments.begin(), scalar(holder.owner, holding.owner));
  arguments.insert(arguments.end(), rest.begin(), rest.end());
  for (const TypeRef kind : holder.sources)
    arguments.push_back(
        scalar(kind, body.code.pin(select(comes_from(body, holding, kind), holding.source, 0), {0, kind->high})));
  const int named = holder.owner != nullptr ? 2 : 1;
  const ir::Site site{.part = Part::Announce, .number = named + (event == holder.gained ? 1 : 0)};
  return explained(body, site, message(body, body.game.functions[event].name),
                   [&] {
                     for (int i = 0; i < named; ++i) tell_value(body, arguments[i]);
                     if (event == holder.gained) tell_value(body, rest[0], kAmountGained);
                     return call(body, event, arguments);
                   })
      .word();
}

Expr announce_gain(Body& body, const Holding& holding, const Expr& amount, bool just_adds) {
  const check::Types& types = body.game.types;
  return announce(
      body, holding, holder_of(body, holding).gained,
      {scalar(types.integer, amount), scalar(types.integer, holding.source), scalar(types.boolean, just_adds ? 1 : 0)});
}

void set_or_lose(Body& body, const Holding& holding, const Expr& before, const Expr& after, Span span) {
  const int lost = holder_of(body, holding).lost;
  if (!is_heard(body, lost)) {
    set_stacks(body, holding, before, after, span);
    return;
  }
  body.code.when(
      equal(after, 0) & unequal(before, 0),
      [&] { announce(body, holding, lost, {scalar(body.game.types.integer, holding.source)}); },
      [&] { set_stacks(body, holding, before, after, span); });
}

Expr fitting(Body& body, const Expr& stacks, Span span) {
  return convert(body, scalar(body.game.types.wide_integer, stacks), body.game.types.integer, span).word();
}

void require_source(Body& body, const Holding& holding, const Expr& unless, Span span) {
  require(body, body.code.pin(negated(has_sources(body, holding)) | unequal(holding.source, 0) | unless), {1, 1},
          {.span = span, .code = "no-source", .help = "without one, its stacks can only be read, or set to 0"},
          message(body, scalar(holder_of(body, holding).traits, holding.member),
                  " is one per source, so this needs a source"));
}

void apply_gain(Body& body, const Holding& holding, const Expr& amount, int amount_local, const Expr& just_adds,
                Span span) {
  const auto stacks_by = [&](Stacking way) {
    return is_declared_so(body, holding, [&](const Trait& trait) { return trait.stacking == way; });
  };
  const Expr before = read_stacks(body, holding);
  const Expr replaces = body.code.pin(stacks_by(Stacking::Replace) & negated(just_adds));
  const Expr keeps_larger = body.code.pin(stacks_by(Stacking::Max) & negated(just_adds) & unequal(before, 0));
  const Expr after = select(replaces, amount, select(keeps_larger, max(before, amount), before + amount));
  const TypeRef integer = body.game.types.integer;
  explained(body, {.part = Part::Gain}, name_of(body, holding), [&] {
    tell_value(body, scalar(integer, before));
    tell_value(body, scalar(integer, amount), amount_local);
    const Expr stacks = fitting(body, body.code.pin(after), span);
    set_or_lose(body, holding, before, stacks, span);
    return scalar(integer, stacks);
  });
}

Value lower_gain(Body& body, const Node& node) {
  const Node& stacks = node[0];
  const Values parts = values(body, std::array{&stacks[0], &stacks[1], &node[1], &stacks[2]}, [&](const Node& part) {
    if (&part != &node[1]) return value(body, part);
    return explained(body, {.span = part.span, .part = Part::Step, .number = kAmountGained}, {},
                     [&] { return value(body, part); });
  });
  const Value& given = parts[2];
  const Holding holding = locate_holding(body, stacks, {parts[0], parts[1], parts[3]});
  const Expr& amount = given.word();
  require(body, body.code.pin((amount >= 0) | is_signed(body, holding)), {1, 1},
          {.span = node[1].span, .code = "out-of-range"},
          message(body, "only a `signed` trait can gain ", given, " stacks"));
  require_source(body, holding, 0, node.span);
  const Expr gained = body.code.variable(ir::kBool, unequal(amount, 0) & can_be_held(body, holding));
  body.code.when(gained, [&] {
    if (is_heard(body, holder_of(body, holding).gained)) {
      body.code.assign(gained, announce_gain(body, holding, amount, false));
    } else {
      apply_gain(body, holding, amount, kAmountGained, 0, node.span);
    }
  });
  return scalar(node.type, body.code.pin(gained));
}

// What `before` handlers have left of a gain or a loss.
void lower_happening(Body& body, const Node& node) {
  Holding holding = locate_holding(body, node[0]);
  const check::Holder& holder = holder_of(body, holding);
  for (int parameter = body.source->parameters - static_cast<int>(holder.sources.size());
       const TypeRef kind : holder.sources) {
    const Expr has_gone =
        comes_from(body, holding, kind) & unequal(holding.source, 0) & equal(local_value(body, parameter++).word(), 0);
    holding.source = body.code.pin(select(has_gone, kGoneSource, holding.source));
  }
  const Span span =
      body.game
          .functions[body.game.functions[node.op == Op::ApplyGain ? holder.gained : holder.lost].listeners[0].function]
          .span;
  body.code.when(can_be_held(body, holding), [&] {
    if (node.op == Op::ApplyLoss) {
      set_stacks(body, holding, read_stacks(body, holding), 0, span);
      return;
    }
    const Expr amount = word(body, node[1]);
    body.code.when((amount > 0) | ((amount < 0) & is_signed(body, holding)),
                   [&] { apply_gain(body, holding, amount, node[1].index, word(body, node[2]), span); });
  });
}

// The dense traits and the slots are each in order, so the two are merged.
Value lower_held(Body& body, const Node& node) {
  ir::Builder& code = body.code;
  const int holder = body.game.holder_of(node.type->element);
  const Expr owner = node[0].present() ? living_entity(body, value(body, node[0]), node[0].span).word() : Expr(0);
  const Place list = empty_collection(body, node.type);
  const Expr last = code.variable({0, INT32_MAX}, 0);
  const auto add = [&](const Expr& member) {
    insert(body, list, scalar(node.type->element, member), node.span);
    code.assign(last, member);
  };
  const auto add_slots_before = [&](int64_t end) {
    each_slot(body, holder, owner, [&](const Expr& slot, int /*exit*/) {
      const Expr member = code.read(offset(slot, kSlotTrait), {1, node.type->element->high});
      code.when((member > last) & (member < end), [&] { add(member); });
    });
  };
  bool slots_wait = false;
  for (int index = 0; index < std::ssize(body.game.traits); ++index) {
    const Trait& trait = body.game.traits[index];
    if (trait.holder != holder) continue;
    slots_wait = slots_wait || trait.storage == check::Storage::Slots;
    if (trait.storage != check::Storage::Dense) continue;
    if (std::exchange(slots_wait, false)) add_slots_before(trait.first);
    code.when(unequal(load(dense_stacks(body, index, owner)), 0), [&] { add(trait.first); });
  }
  if (slots_wait) add_slots_before(INT32_MAX);
  return fetch(body, list);
}

}  // namespace

Value lower_trait_value(Body& body, const Node& node) {
  switch (node.op) {
    case Op::Stacks: return scalar(node.type, read_stacks(body, locate_holding(body, node)));
    case Op::Held: return lower_held(body, node);
    case Op::Gain: return lower_gain(body, node);
    default: lower_happening(body, node); return {node.type};
  }
}

Value assign_stacks(Body& body, const Node& node) {
  ir::Builder& code = body.code;
  Holding holding;
  Expr before;
  const Value wanted = assigned_value(body, node, [&] {
    holding = locate_holding(body, node[0]);
    before = read_stacks(body, holding);
    return scalar(node[0].type, before);
  });
  const Expr after = code.pin(select(is_signed(body, holding), wanted.word(), max(wanted.word(), 0)));
  require_source(body, holding, equal(after, 0), node.span);
  const bool gain_is_heard = is_heard(body, holder_of(body, holding).gained);
  const Expr gains =
      gain_is_heard ? unequal(after, 0) & ((after > before) | ((after < before) & is_signed(body, holding))) : Expr(0);
  code.when(can_be_held(body, holding), [&] {
    const auto set = [&] { set_or_lose(body, holding, before, after, node.span); };
    gain_is_heard
        ? code.when(
              gains, [&] { announce_gain(body, holding, fitting(body, after - before, node.span), true); }, set)
        : set();
  });
  return scalar(node[0].type, after);
}

Place locate_trait_field(Body& body, const Node& node) {
  ir::Builder& code = body.code;
  const Holding holding = locate_holding(body, node[0]);
  const Trait& trait = body.game.traits[holding.trait];
  const Pool& pool = body.unit.layout.pools[holding.holder];
  const Expr passed = code.variable({0, pool.slot_capacity}, 0);
  const Expr found = code.variable(ir::kBool, 0);
  each_slot(body, holding.holder, holding.owner, [&](const Expr& slot, int exit) {
    code.assign(found, equal(load(offset(slot, kSlotTrait)), holding.member) &
                           equal(load(offset(slot, kSlotSource)), holding.source));
    code.leave_if(found, exit);
    code.assign(passed, passed + 1);
  });
  Message name = name_of(body, holding);
  Message complaint = name;
  append(complaint, " is not held, so it has no fields");
  require(body, code.pin(found), {1, 1}, {.span = node.span, .code = "none", .help = "test its stacks first"},
          complaint);
  if (trait.storage != check::Storage::Slots || pool.slots < 0) return temporary(body, node.type);  // Never reached.
  append(name, "." + trait.fields[node.index].name);
  return {node.type,
          offset(slots_of(body, holding.holder, holding.owner),
                 code.pin(passed * pool.slot_words) + (1 + trait_field_offset(trait, node.index))),
          {},
          body.unit.plan.log ? name : Message{}};
}

}  // namespace spar::lower
