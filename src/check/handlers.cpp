// Declares events, and the handlers and modifiers that listen to them and to numbers.
#include <algorithm>
#include <array>

#include "check/checker.h"

namespace spar::check {
namespace {

constexpr std::array kPhaseWords{"before", "on", "after", "modifying"};  // In the order of Phase.

std::string holder_name(const Holder& holder) { return holder.owner != nullptr ? holder.owner->name : "game"; }

void allow_edits(std::vector<Local>& parameters) {
  for (Local& parameter : parameters) {
    const auto is_large = [](TypeRef part) {
      return part->is_collection() || part->key != nullptr || part->size > kSmallRecord;
    };
    parameter.is_variable = !has_part(parameter.type, is_large);
  }
}

int add_event(Checker& checker, Function event) {
  const Term name{.span = event.span, .text = event.name};
  const Symbol symbol{Symbol::Is::Rule, checker.add_function(std::move(event)), name.span};
  const auto [first, fresh] = checker.events.emplace(name.text, symbol);
  if (!fresh) checker.report_duplicate("events", name, first->second.span);
  return symbol.index;
}

void declare_event(Checker& checker, const syntax::Routine& written) {
  Function event = signature(checker, written, Purpose::Event);
  if (written.result.present()) event.result = require_storable(checker, event.result, written.result.span);
  if (written.body.present()) {
    Function body = event;
    body.purpose = Purpose::Happening;
    allow_edits(body.locals);
    event.happening = checker.add_function(std::move(body), {&written.body});
  }
  event.result = written.result.present() ? checker.types.optional(event.result) : checker.types.boolean;
  add_event(checker, std::move(event));
}

// Parameters with no name are for the event's body alone: the source; for a gain, whether it just adds; and the source
// again as each kind of entity that it may be, so that its removal shows.
int declare_trait_event(Checker& checker, const Holder& holder, bool gains) {
  const Types& types = checker.types;
  Function body{Purpose::Happening, holder_name(holder) + (gains ? ".gained" : ".lost"), {}, {}, types.nothing};
  const auto parameter = [&](const char* name, TypeRef type) {
    body.locals.push_back({name, type});
    return indexed(body.locals.size() - 1, make_node(Op::Local, type, {}));
  };
  Node owner = holder.owner != nullptr ? parameter("who", holder.owner) : Node{};
  Node trait = parameter("trait", holder.traits);
  Node amount = gains ? parameter("amount", types.integer) : Node{};
  Node stacks =
      make_node(Op::Stacks, types.integer, {}, std::move(owner), std::move(trait), parameter("", types.integer));
  stacks.number = {1};
  Node change = gains ? make_node(Op::ApplyGain, types.nothing, {}, std::move(stacks), std::move(amount),
                                  parameter("", types.boolean))
                      : make_node(Op::ApplyLoss, types.nothing, {}, std::move(stacks));
  for (const TypeRef source : holder.sources) parameter("", source);
  Function event{Purpose::Event, body.name, {}, body.locals, types.boolean};
  body.body = std::move(change);
  event.happening = checker.add_function(std::move(body));
  return add_event(checker, std::move(event));
}

// The event or number that a handler listens to, or -1.
int find_target(Checker& checker, const syntax::Handler& handler, const Holder& holder, bool in_trait) {
  const bool modifies = handler.phase == Phase::Modify;
  const std::string& wanted = handler.target.text;
  const std::string own = holder_name(holder) + ".";
  int built_in = -1;
  Names known;
  for (const auto& [name, symbol] : modifies ? checker.symbols : checker.events) {
    const bool is_number =
        symbol.is == Symbol::Is::Rule && checker.game.functions[symbol.index].purpose == Purpose::Number;
    if (modifies && !is_number) continue;
    if (name == wanted) return symbol.index;
    if (name == own + wanted && in_trait) built_in = symbol.index;
    known.push_back(in_trait && name.starts_with(own) ? name.substr(own.size()) : name);
  }
  if (built_in >= 0) return built_in;
  checker.fail(
      "unknown-name", handler.target.span, fmt::format("no {} is called `{}`", modifies ? "number" : "event", wanted),
      checker.events.contains(own + wanted)
          ? fmt::format("outside a trait, say whose: `game.{}`, or an entity's name in place of `game`", wanted)
          : suggest_among(wanted, known));
  return -1;
}

int find_role(Checker& checker, const Term& role, const Function& target, TypeRef owner) {
  const int index = find_named(target.locals, role.text);
  if (owner == nullptr) {
    checker.fail("misplaced", role.span, "`as` names the trait's owner, and this handler has none",
                 "put it in a trait that is `on` an entity");
  } else if (index < 0) {
    Names known = names_of(target.locals);
    std::erase(known, "");
    checker.fail("unknown-name", role.span, fmt::format("`{}` has no parameter `{}`", target.name, role.text),
                 suggest_among(role.text, known));
  } else if (const TypeRef type = target.locals[index].type->required(); type != owner && !type->is(Kind::Error)) {
    checker.fail(
        "wrong-type", role.span,
        fmt::format("`{}` is {}, and this trait is on {}", role.text, with_article(type), with_article(owner)));
  }
  return index;
}

// Adds the parameters that say which of a trait's holdings is listening.
Setting add_holding(const Game& game, int index, Function& function) {
  const Trait& trait = game.traits[index];
  const auto add = [&](const char* name, TypeRef type) {
    if (type == nullptr) return -1;
    function.locals.push_back({name, type, function.span});
    return static_cast<int>(function.locals.size()) - 1;
  };
  Setting setting{.trait = trait.name.empty() ? -1 : index};
  setting.owner = add("self", game.holders[trait.holder].owner);
  function.credited = setting.self = add("row", trait.rows);
  setting.source = add("source", trait.source);
  return setting;
}

// The handler stands in for the cells, which are copies of it.
void add_handler_column(Checker& checker, const Trait& trait, const Term& name, int handler) {
  Shape& table = checker.game.tables[trait.rows->index];
  if (const int first = find_named(table.fields, name.text); first >= 0)
    checker.report_duplicate("fields", name, table.fields[first].span);
  checker.game.functions[handler].cells.assign(table.members.size() + 1, -1);
  table.fields.push_back(
      {.name = name.text, .span = name.span, .type = checker.types.integer, .function = handler, .is_rule = true});
}

// An event's parameter would hide a name of the trait's without a word.
void refuse_clashes(Checker& checker, const syntax::Handler& handler, const Trait& trait, const Function& target) {
  Names own = names_of(trait.fields);
  if (!trait.name.empty()) own.emplace_back("stacks");
  if (trait.holder > 0) own.emplace_back("self");
  if (trait.rows != nullptr) own.emplace_back("row");
  if (trait.source != nullptr) own.emplace_back("source");
  for (const Local& parameter : target.locals) {
    if (std::ranges::count(own, parameter.name) > 0) {
      checker.fail("ambiguous-name", handler.target.span,
                   fmt::format("`{}` and `{}` both have a `{}`", target.name, trait.name, parameter.name),
                   "give one of them another name");
    } else if (handler.phase == Phase::After && parameter.type->is(Kind::Fraction)) {
      checker.fail("unrounded", handler.target.span,
                   fmt::format("`{}` is a fraction, which cannot be stored until `after` runs", parameter.name),
                   "make it an int or a decimal");
    }
  }
}

void declare_handler(Checker& checker, const syntax::Handler& handler, int index) {
  const Trait& trait = checker.game.traits[index];
  const Holder& holder = checker.game.holders[trait.holder];
  const int found = find_target(checker, handler, holder, !trait.name.empty());
  if (found < 0) {
    if (handler.column.present())
      checker.game.tables[trait.rows->index].fields.push_back(
          {handler.column.text, handler.column.span, checker.types.error});
    return;
  }
  Function& target = checker.game.functions[found];
  refuse_clashes(checker, handler, trait, target);
  const bool modifies = handler.phase == Phase::Modify;
  const std::string name = fmt::format("{}{}{} {}", trait.name, trait.name.empty() ? "" : " ",
                                       kPhaseWords[static_cast<size_t>(handler.phase)], handler.target.text);
  Function function{modifies ? Purpose::Modifier : Purpose::Handler, name, handler.target.span, target.locals,
                    modifies ? target.result : checker.types.nothing};
  if (handler.phase == Phase::Before) {
    function.purpose = Purpose::Before;
    allow_edits(function.locals);
    // Another trait might take another kind of source.
    if (!target.span.known()) function.locals[find_named(function.locals, "trait")].is_variable = false;
  }
  const Setting setting = add_holding(checker.game, index, function);

  Listener listener{.trait = setting.trait, .phase = handler.phase};
  if (handler.guard.present()) {
    listener.guard = checker.add_function(
        {Purpose::Guard, name, handler.guard.span, function.locals, checker.types.boolean}, {&handler.guard, setting});
  }
  listener.function =
      checker.add_function(std::move(function), {handler.column.present() ? nullptr : &handler.body, setting});
  if (handler.column.present()) add_handler_column(checker, trait, handler.column, listener.function);
  if (handler.role.present()) listener.role = find_role(checker, handler.role, target, holder.owner);
  if (handler.priority.present()) {
    listener.priority = constant_int(checker, handler.priority, INT32_MIN, INT32_MAX, "a priority").value_or(0);
  }
  target.listeners.push_back(listener);
}

}  // namespace

void declare_events(Checker& checker) {
  for (const syntax::Routine& event : checker.rules.events) declare_event(checker, event);
  for (Holder& holder : checker.game.holders) {
    holder.gained = declare_trait_event(checker, holder, true);
    holder.lost = declare_trait_event(checker, holder, false);
  }
}

void declare_handlers(Checker& checker, int trait) {
  const syntax::Trait& written = checker.rules.traits[trait];
  if (written.table < 0 && checker.broken_traits.contains(written.name.text)) return;
  if (written.active.present()) {
    Function activity{Purpose::Activity, written.name.text, written.active.span, {}, checker.types.boolean};
    const Setting setting = add_holding(checker.game, trait, activity);
    checker.game.traits[trait].activity = checker.add_function(std::move(activity), {&written.active, setting});
  }
  for (const syntax::Handler& handler : written.handlers) declare_handler(checker, handler, trait);
}

}  // namespace spar::check
