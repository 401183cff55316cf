// Events and numbers, which only call others. All order is settled here.
#include <algorithm>

#include "lower/holdings.h"

namespace spar::lower {
namespace {

using check::Listener;
using check::Phase;

class Dispatcher {
 public:
  explicit Dispatcher(Body& body)
      : body_(body),
        code_(body.code),
        source_(*body.source),
        modifies_(source_.purpose == check::Purpose::Number),
        result_(temporary(body, source_.result)) {
    write(body, result_, modifies_ ? local_value(body, 0) : none_of(body, result_.type));
    watch(body, result_);
  }

  Value run(int event) {
    const auto dispatch = [&] { until_cancelled([&] { run_either_way(event); }); };
    (source_.effects & check::kQueues) != 0 ? within_action(body_, dispatch) : dispatch();
    return fetch(body_, result_);
  }

  Value run_agenda() {
    until_cancelled([&] { run_by_agenda(in_order()); });
    return fetch(body_, result_);
  }

 private:
  TypeRef owner_type(const Listener& listener) const {
    return listener.trait < 0 ? nullptr : body_.game.holders[body_.game.traits[listener.trait].holder].owner;
  }
  bool is_broadcast(const Listener& listener) const { return owner_type(listener) != nullptr && listener.role < 0; }
  Expr owner_of(const Listener& listener) const {
    return listener.role >= 0 ? local_value(body_, listener.role).word() : Expr(0);
  }

  // The game's own listeners, then those of the entities that the event names, then those of every entity.
  auto rank_of(const Listener& listener) const {
    return std::tuple(listener.phase, listener.priority,
                      is_broadcast(listener) ? source_.parameters + owner_type(listener)->index : listener.role);
  }

  // Whether its owners, or their order, may change while the event runs.
  bool may_shift(const Listener& listener) const {
    if (listener.role >= 0) return source_.locals[listener.role].is_variable;
    return !modifies_ && is_broadcast(listener) && body_.game.holder(owner_type(listener)).listed;
  }

  void until_cancelled(ir::Builder::Code code) {
    code_.block([&](int exit) {
      cancel_ = exit;
      code();
    });
  }

  std::vector<Listener> in_order() const {
    std::vector<Listener> all = source_.listeners;
    std::ranges::stable_sort(all, {}, [&](const Listener& listener) { return rank_of(listener); });
    return all;
  }

  // Straight code serves for as long as no slot is in use.
  void run_either_way(int event) {
    Expr needs_agenda = 0;
    std::vector<Listener> dense;
    std::vector<bool> asked(body_.game.holders.size());
    for (const Listener& listener : in_order()) {
      const int holder = listener.trait >= 0 ? body_.game.traits[listener.trait].holder : 0;
      const int in_use = body_.unit.layout.pools[holder].slots_in_use;
      if (!takes_slots(body_, listener)) {
        dense.push_back(listener);
        if (may_shift(listener)) needs_agenda = 1;
      } else if (!asked[holder] && in_use >= 0) {
        asked[holder] = true;
        needs_agenda = needs_agenda | unequal(load(position(in_use)), 0);
      }
    }
    code_.when(
        needs_agenda,
        [&] {
          write(body_, result_, call(body_, ~event, parameters()));
          code_.leave(cancel_);
        },
        needs_agenda.is(1) ? ir::Hint::None : ir::Hint::Unlikely);
    if (!needs_agenda.is(1)) run_straight(dense);
  }

  static size_t count_before(std::span<const Listener> listeners) {
    return std::ranges::count(listeners, Phase::Before, &Listener::phase);
  }

  void run_by_agenda(std::span<const Listener> listeners) {
    std::vector<int> turns(listeners.size());
    for (size_t i = 1; i < turns.size(); ++i)
      turns[i] = turns[i - 1] + (rank_of(listeners[i]) != rank_of(listeners[i - 1]) ? 1 : 0);
    const WatchScope scope(body_);
    Agenda agenda(body_, listeners, turns);
    const auto hear = [&](const Listener& listener, const Holding& holding) { run_one(listener, holding); };
    agenda.run(0, count_before(listeners), hear);
    happen();
    agenda.run(count_before(listeners), listeners.size(), hear);
  }

  void run_straight(std::span<const Listener> listeners) {
    Exprs at_start;
    for (const Listener& listener : listeners) at_start.push_back(enlist(listener));
    const size_t before = count_before(listeners);
    for (size_t first = 0, last = 0; first < listeners.size(); first = last) {
      if (first == before) happen();
      while (last < listeners.size() && rank_of(listeners[last]) == rank_of(listeners[first])) ++last;
      run_together(listeners.subspan(first, last - first), std::span(at_start).subspan(first));
    }
    if (before == listeners.size()) happen();
  }

  // An event fixes its listeners when it starts. Modifiers change nothing, so they need no such care. Gives 0 if it
  // is not held, or for a listener that every owner has, the address of a copy of all their stacks.
  Expr enlist(const Listener& listener) {
    if (modifies_ || listener.trait < 0) return {};
    if (!is_broadcast(listener)) {
      const Expr stacks = read_stacks(body_, holding_of(body_, listener, owner_of(listener)));
      // How many there were must not tell two waiting positions apart.
      return may_stop(body_) ? code_.pin(unequal(stacks, 0)) : stacks;
    }
    const int words = static_cast<int>(owner_type(listener)->high) + 1;
    Expr copy = code_.array(words);
    code_.copy(copy, dense_stacks(body_, listener.trait, 0), words);
    return copy;
  }

  void run_together(std::span<const Listener> listeners, std::span<const Expr> at_start) {
    const auto run_for = [&](const Expr& each) {
      for (size_t i = 0; i < listeners.size(); ++i) {
        const Expr& start = at_start[i];
        Holding holding = holding_of(body_, listeners[i], each ? each : owner_of(listeners[i]));
        if (start) holding.was_held = unequal(each ? load(offset(start, each)) : start, 0);
        run_one(listeners[i], holding);
      }
    };
    if (is_broadcast(listeners[0])) {
      each_entity(body_, owner_type(listeners[0]), [&](const Expr& owner, const Expr& /*place*/) { run_for(owner); });
    } else {
      run_for({});
    }
  }

  Values parameters() {
    Values now;
    for (int i = 0; i < source_.parameters; ++i)
      now.push_back(modifies_ && i == 0 ? fetch(body_, result_) : local_value(body_, i));
    return now;
  }

  Value call_editor(int function, const Values& arguments) {
    Edits edits;
    Value result = call(body_, function, arguments, &edits);
    for (const auto& [parameter, edited] : edits.parameters) write(body_, body_.locals[parameter].variable, edited);
    if (edits.cancelled) code_.leave_if(edits.cancelled, cancel_);
    return result;
  }

  void happen() {
    if (modifies_) return;
    if (body_.unit.plan.host) report_event(body_, parameters());
    const Value result =
        source_.happening >= 0 ? call_editor(source_.happening, parameters()) : Value{body_.game.types.nothing};
    write(
        body_, result_,
        result.type->is(Kind::Nothing) ? scalar(result_.type, 1) : convert(body_, result, result_.type, source_.span));
  }

  void run_one(const Listener& listener, const Holding& holding) {
    if (listener.phase == Phase::After) {
      code_.when(holding.was_held, [&] { enqueue(body_, listener, holding, parameters()); });
      return;
    }
    if_listening(body_, listener, holding, parameters(), [&](const Values& arguments) {
      if (modifies_) {
        modify(listener, holding, arguments);
      } else {
        call_editor(listener.function, arguments);
      }
    });
  }

  void modify(const Listener& listener, const Holding& holding, const Values& arguments) {
    const Span span = body_.game.functions[listener.function].span;
    const bool has_cause = listener.trait >= 0 && body_.unit.plan.log;
    const Value trait = scalar(body_.game.holders[holding.holder].traits, holding.member);
    const bool has_source = has_cause && body_.game.traits[listener.trait].source != nullptr;
    const Message name = has_source ? message(body_, trait, "[", arguments.back(), "]") : message(body_, trait);
    const Value after = explained(body_, {.span = span, .part = Part::Modifier}, has_cause ? name : Message{},
                                  [&] { return call(body_, listener.function, arguments); });
    write(body_, result_, after);
    if (!body_.unit.plan.log) return;
    code_.when(negated(equals(body_, arguments[0], after)) & equal(load(ledger(body_.unit.quiet)), 0), [&] {
      report(body_, SiteKind::Note, span, message(body_, source_.name + " ", arguments[0], " → ", after),
             has_cause ? message(body_, " (", trait, ")") : Message{});
    });
  }

  Body& body_;
  ir::Builder& code_;
  const check::Function& source_;
  bool modifies_;
  Place result_;  // A number's value so far, or what an event gives.
  int cancel_ = -1;
};

}  // namespace

Value lower_dispatch(Body& body, int event) { return Dispatcher(body).run(event); }
Value lower_agenda(Body& body) { return Dispatcher(body).run_agenda(); }

}  // namespace spar::lower
