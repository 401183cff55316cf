// The functions that only call others: events, numbers, and columns of rules. All order is settled here.
#include <algorithm>

#include "lower/lowering.h"

namespace spar::lower {
namespace {

using check::Listener;

class Dispatcher {
 public:
  Dispatcher(Body& body, Values parameters)
      : body_(body),
        code_(body.code),
        parameters_(std::move(parameters)),
        modifies_(body.source->purpose == check::Purpose::Number) {
    if (!modifies_) return;
    running_ = temporary(body, parameters_[0].type);
    write(body, running_, parameters_[0]);
  }

  Value run() {
    std::vector<Listener> listeners = body_.source->listeners;
    std::ranges::stable_sort(listeners, {},
                             [&](const Listener& listener) { return std::pair(listener.priority, turn_of(listener)); });
    std::vector<Entry> entries;
    entries.reserve(listeners.size());
    for (const Listener& listener : listeners) entries.push_back(enlist(listener));
    for (auto first = entries.begin(); first != entries.end();) {
      const auto last = std::find_if(first, entries.end(), [&](const Entry& entry) {
        return entry.listener.priority != first->listener.priority ||
               turn_of(entry.listener) != turn_of(first->listener);
      });
      run_together({first, last});
      first = last;
    }
    return modifies_ ? fetch(body_, running_) : Value{body_.game.types.nothing};
  }

 private:
  struct Entry {
    Listener listener;
    Expr stacks_at_start;  // Their value, or for a listener that every owner has, the address of a copy of them all.
  };

  TypeRef owner_type(const Listener& listener) const {
    return listener.trait < 0 ? nullptr : body_.game.traits[listener.trait].owner;
  }
  bool is_broadcast(const Listener& listener) const { return owner_type(listener) != nullptr && listener.role < 0; }
  Expr owner_of(const Listener& listener) const {
    return listener.role >= 0 ? parameters_[listener.role].word() : Expr(0);
  }

  // The game's own listeners, then those of the entities that the event names, then those of every entity.
  int turn_of(const Listener& listener) const {
    return is_broadcast(listener) ? body_.source->parameters + owner_type(listener)->index : listener.role;
  }

  // An event fixes its listeners when it starts. Modifiers change nothing, so they need no such care.
  Entry enlist(const Listener& listener) {
    if (modifies_ || listener.trait < 0) return {listener, {}};
    const Place stacks = stacks_of(body_, listener.trait, owner_of(listener));
    if (!is_broadcast(listener)) return {listener, fetch(body_, stacks).word()};
    const int words = static_cast<int>(owner_type(listener)->high) + 1;
    const Expr copy = code_.array(words);
    code_.copy(copy, stacks.address, words);
    return {listener, copy};
  }

  void run_together(std::span<const Entry> entries) {
    if (!is_broadcast(entries[0].listener)) {
      for (const Entry& entry : entries) run_one(entry.listener, owner_of(entry.listener), entry.stacks_at_start);
      return;
    }
    const TypeRef pool = owner_type(entries[0].listener);
    const Expr count = load(ir::address(Space::Position, body_.unit.layout.pool_counts[pool->index]), {0, pool->high});
    code_.count(1, count + 1, [&](const Expr& owner, int /*exit*/) {
      for (const Entry& entry : entries)
        run_one(entry.listener, owner, modifies_ ? Expr() : load(offset(entry.stacks_at_start, owner)));
    });
  }

  void run_one(const Listener& listener, const Expr& owner, const Expr& stacks_at_start) {
    Expr active = stacks_at_start ? unequal(stacks_at_start, 0) : Expr(1);
    if (listener.trait >= 0) active = active & unequal(load(stacks_of(body_, listener.trait, owner).address), 0);
    code_.when(active, [&] {
      Values arguments = parameters_;
      if (modifies_) arguments[0] = fetch(body_, running_);
      // Slot 0 holds no trait, so an active owner is a real one.
      if (const TypeRef type = owner_type(listener))
        arguments.push_back(scalar(type, code_.pin(owner, {1, type->high})));
      const Value result = call(body_, listener.function, arguments);
      if (!modifies_) return;
      if (body_.unit.plan.log) log_modifier(listener, arguments[0], result);
      write(body_, running_, result);
    });
  }

  void log_modifier(const Listener& listener, const Value& before, const Value& after) {
    const std::string cause = listener.trait < 0 ? "" : " (" + body_.game.traits[listener.trait].name + ")";
    code_.when(negated(equals(body_, before, after)) & equal(load(ledger(body_.unit.quiet)), 0), [&] {
      report(body_, SiteKind::Note, body_.game.functions[listener.function].span,
             message(body_, body_.source->name + " ", before, " → ", after, cause));
    });
  }

  Body& body_;
  ir::Builder& code_;
  Values parameters_;
  bool modifies_;
  Place running_;
};

// Rows from `first` on run the same function.
struct Stretch {
  int first = 0;
  int function = 0;
};

void search_rows(Body& body, std::span<const Stretch> stretches, const Values& parameters, const Place& result) {
  if (stretches.size() == 1) {
    write(body, result, call(body, stretches[0].function, parameters));
    return;
  }
  const size_t half = stretches.size() / 2;
  body.code.when(
      parameters[0].word() < stretches[half].first,
      [&] { search_rows(body, stretches.first(half), parameters, result); },
      [&] { search_rows(body, stretches.subspan(half), parameters, result); });
}

Value run_cell(Body& body, const Values& parameters) {
  const std::vector<int>& cells = body.source->cells;
  std::vector<Stretch> stretches;
  for (int row = 1; row < std::ssize(cells); ++row) {
    if (stretches.empty() || stretches.back().function != cells[row]) stretches.push_back({row, cells[row]});
  }
  const Place result = temporary(body, body.source->result);
  if (!stretches.empty()) search_rows(body, stretches, parameters, result);
  return fetch(body, result);
}

}  // namespace

Value lower_dispatch(Body& body, const Values& parameters) {
  return body.source->purpose == check::Purpose::RuleColumn ? run_cell(body, parameters)
                                                            : Dispatcher(body, parameters).run();
}

}  // namespace spar::lower
