// The queue of `after` handlers. Each action, when it ends, runs those that were queued while it was the innermost.
#include <algorithm>

#include "lower/holdings.h"

namespace spar::lower {
namespace {

using check::Listener;

const std::map<int, Queued>& all_queued(Unit& unit) {
  for (size_t i = unit.queued.empty() ? 0 : unit.game.functions.size(); i < unit.game.functions.size(); ++i) {
    const check::Function& event = unit.game.functions[i];
    for (const Listener& listener : event.listeners) {
      if (event.reached && listener.phase == check::Phase::After) unit.queued[listener.function] = {&event, &listener};
    }
  }
  return unit.queued;
}

Expr open_actions(const Body& body) { return position(body.unit.layout.queue.start); }
Expr queue_count(const Body& body) { return position(body.unit.layout.queue.start + 1); }
Range queue_range(const Body& body) { return {0, body.game.queue_capacity}; }
Expr entry_at(Body& body, const Expr& at) {
  return offset(queue_count(body), body.code.pin(at * body.unit.layout.queue.entry_words) + 1);
}

std::vector<Place> arguments_in(const check::Function& event, const Expr& entry) {
  std::vector<Place> places;
  for (int at = kQueuedArguments; const check::Local& parameter : event.locals) {
    places.push_back({parameter.type, offset(entry, at)});
    at += words_of(parameter.type);
  }
  return places;
}

void by_handler(Body& body, const Expr& entry, Callback<void(const Queued&)> use) {
  const std::map<int, Queued>& all = all_queued(body.unit);
  std::vector<int> functions;
  functions.reserve(all.size());
  for (const auto& queued : all) functions.push_back(queued.first);
  search(body, body.code.read(offset(entry, kQueuedListener)), functions,
         [&](size_t found) { use(all.at(functions[found])); });
}

void run_entry(Body& body, const Expr& entry) {
  by_handler(body, entry, [&](const Queued& queued) {
    const Listener& listener = *queued.listener;
    Holding holding = holding_of(body, listener, body.code.read(offset(entry, kQueuedOwner), {0, limits::kCapacity}));
    holding.member = body.code.read(offset(entry, kQueuedTrait));
    if (listener.trait >= 0 && body.game.traits[listener.trait].source != nullptr)
      holding.source = one_source(body, body.code.read(offset(entry, kQueuedSource)));
    Values parameters;
    for (const Place& place : arguments_in(*queued.event, entry)) parameters.push_back(fetch(body, place));
    if_listening(body, listener, holding, parameters,
                 [&](const Values& arguments) { call(body, listener.function, arguments); });
  });
}

// A handler runs at the depth at which it was queued, so that an endless chain of them is found and named.
void write_drain(Body& body) {
  body.unit.functions[body.index].is_hub = true;
  ir::Builder& code = body.code;
  const int words = body.unit.layout.queue.entry_words;
  const Expr mark = code.parameter(queue_range(body));
  const Expr depth = position(ir::slot::kDepth);
  const Expr own_depth = code.read(depth);
  code.loop([&](int done) {
    const Expr count = code.read(queue_count(body), queue_range(body));
    code.leave_if(count <= mark, done);
    const Expr entry = code.array(words);
    code.copy(entry, entry_at(body, mark), words);
    code.count(mark + 1, count,
               [&](const Expr& at, int /*exit*/) { code.copy(entry_at(body, at - 1), entry_at(body, at), words); });
    code.zero(entry_at(body, count - 1), words);
    code.store(queue_count(body), count - 1);
    code.store(depth, load(offset(entry, kQueuedDepth)));
    run_entry(body, entry);
  });
  code.store(depth, own_depth);
}

void close_action(Body& body, const Expr& mark, check::Effects effects) {
  const int drain = body.unit.routine_for(Routine::Drain, 0, "run_queue", 0, write_drain);
  const auto run = [&] { body.code.call(drain, {mark}); };
  body.code.when(load(queue_count(body)) > mark,
                 [&] { (effects & check::kRemoves) != 0 ? around_removal(body, run) : run(); });
  pass_cut_on(body, check::kImpure);
  body.code.store(open_actions(body), load(open_actions(body)) - 1);
}

}  // namespace

void enqueue(Body& body, const Listener& listener, const Holding& holding, const Values& parameters) {
  ir::Builder& code = body.code;

  const int capacity = body.game.queue_capacity;
  const int site = body.fault_site(
      "limit", body.game.functions[listener.function].span,
      fmt::format("the queue of `after` handlers is full: its capacity is {}", capacity),
      fmt::format("end an `action` sooner, or write `capacity queue = {}`", std::min(2 * capacity, limits::kCapacity)));
  const Expr count = code.check(load(queue_count(body), queue_range(body)), {0, capacity - 1}, site);
  const Expr entry = entry_at(body, count);
  code.store(offset(entry, kQueuedListener), listener.function);
  code.store(offset(entry, kQueuedDepth), load(position(ir::slot::kDepth)));
  code.store(offset(entry, kQueuedOwner), holding.owner);
  code.store(offset(entry, kQueuedTrait), holding.member);
  code.store(offset(entry, kQueuedSource), holding.source);
  for (size_t i = 0; const Place& place : arguments_in(*body.source, entry)) write(body, place, parameters[i++]);
  code.store(queue_count(body), count + 1);
}

void within_action(Body& body, ir::Builder::Code code) {
  const Expr is_alone = body.code.pin(equal(load(open_actions(body)), 0));
  body.code.when(is_alone, [&] { body.code.store(open_actions(body), 1); });
  code();
  body.code.when(is_alone, [&] { close_action(body, 0, body.source->effects); });
}

void lower_action(Body& body, const Node& node) {
  const check::Effects effects = body.unit.layout.queue.start >= 0 ? effects_of(body.game, node) : 0;
  if ((effects & check::kQueues) == 0) {
    lower_statement(body, node);
    return;
  }
  const Expr mark = body.code.read(queue_count(body), queue_range(body));
  body.code.store(open_actions(body), load(open_actions(body)) + 1);
  with_closer(body, [&] { lower_statement(body, node); }, [&] { close_action(body, mark, effects); });
}

void each_queued_reference(Body& body, Callback<void(const Place&)> see_value) {
  if (body.unit.layout.queue.start < 0) return;
  body.code.count(0, load(queue_count(body), queue_range(body)), [&](const Expr& at, int /*exit*/) {
    const Expr entry = entry_at(body, at);
    by_handler(body, entry, [&](const Queued& queued) {
      for (const Place& place : arguments_in(*queued.event, entry)) see_value(place);
      if (queued.listener->trait < 0) return;
      const check::Trait& trait = body.game.traits[queued.listener->trait];
      if (const TypeRef owner = body.game.holders[trait.holder].owner) see_value({owner, offset(entry, kQueuedOwner)});
      if (trait.source != nullptr) see_value({trait.source, offset(entry, kQueuedSource)});
    });
  });
}

}  // namespace spar::lower
