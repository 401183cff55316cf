// Who hears an event: whether one listener does, and the agenda of them all.
#include <algorithm>
#include <numeric>

#include "lower/holdings.h"

namespace spar::lower {
namespace {

using check::Listener;

enum EntryWord : uint8_t { kOrder, kListener, kOwner, kMember, kSource, kEntryWords };

Range members_of(const check::Trait& trait, const Listener& listener) {
  if (listener.row > 0) return {trait.first + listener.row - 1, trait.first + listener.row - 1};
  return {trait.first, trait.first + trait.count - 1};
}

Values holding_arguments(Body& body, const Holding& holding) {
  const check::Trait& trait = body.game.traits[holding.trait];
  Values arguments;
  // Slot 0 holds no trait, so the owner of one that is held is a real one.
  const auto add = [&](TypeRef type, const Expr& word) {
    if (type != nullptr) arguments.push_back(scalar(type, body.code.pin(word, {1, type->high})));
  };
  add(body.game.holders[trait.holder].owner, holding.owner);
  add(trait.rows, holding.member - (trait.first - 1));
  add(trait.source, holding.source);
  return arguments;
}

}  // namespace

Holding holding_of(const Body& body, const Listener& listener, const Expr& owner) {
  if (listener.trait < 0) return {};
  const check::Trait& trait = body.game.traits[listener.trait];
  return {trait.holder, listener.trait, owner, members_of(trait, listener).low};
}

void if_listening(Body& body, const Listener& listener, const Holding& holding, Values parameters,
                  Callback<void(const Values&)> use) {
  const auto passes = [&](int test, const Values& arguments) {
    return test >= 0 ? call(body, test, arguments).word() : Expr(1);
  };
  const auto hear = [&] { body.code.when(passes(listener.guard, parameters), [&] { use(parameters); }); };
  if (listener.trait < 0) {
    hear();
    return;
  }
  body.code.when(holding.was_held & unequal(read_stacks(body, holding), 0), [&] {
    const Values own = holding_arguments(body, holding);
    parameters.insert(parameters.end(), own.begin(), own.end());
    body.code.when(passes(body.game.traits[listener.trait].activity, own), hear);
  });
}

Agenda::Agenda(Body& body, std::span<const Listener> listeners, std::span<const int> turns)
    : body_(body), code_(body.code), listeners_(listeners), turns_(turns) {
  std::map<std::pair<int, int>, std::vector<Listener>> groups;  // By holder and role.
  for (const Listener& listener : listeners) groups[{holder_of(listener), fixed_role(listener)}].push_back(listener);
  for (const auto& [group, members] : groups) {
    // An owner's slots bound how many can hear, however many traits there are.
    std::map<std::pair<int, int>, int64_t> by_row;
    int64_t always = 0;
    int64_t in_one_slot = 0;
    for (const Listener& listener : members) {
      const bool in_slots = takes_slots(body, listener);
      in_one_slot = std::max(in_one_slot, in_slots ? ++by_row[{listener.trait, listener.row}] : 0);
      always += in_slots ? 0 : 1;
    }
    const bool has_rows = std::ranges::any_of(members, [](const Listener& listener) { return listener.row > 0; });
    const TypeRef owner = body.game.holders[group.first].owner;
    capacity_ += (always + ((has_rows ? 2 : 1) * in_one_slot * body.unit.layout.pools[group.first].slot_capacity)) *
                 (owner != nullptr && group.second < 0 ? owner->high : 1);
  }
  if (const int most = body.game.listener_capacity; capacity_ > most) {
    capacity_ = most;
    const Span span = body.source->span.known() ? body.source->span : body.game.functions[listeners[0].function].span;
    full_site_ = body.fault_site(
        "limit", span,
        fmt::format("too many handlers listen to `{}` at once: the capacity is {}", body.source->name, most),
        fmt::format("raise it with `capacity listeners = {}`", std::min(2 * most, limits::kListeners)));
  }
  const int words = static_cast<int>(capacity_ + 1) * kEntryWords;  // The last is for sorting.
  entries_ = code_.array(words);
  // It may become a part of the position.
  if (may_stop(body)) code_.zero(entries_, words);
  count_ = code_.variable({0, capacity_}, 0);
  for (const auto& entry : groups) {
    const auto [holder, role] = entry.first;
    const TypeRef owner = body.game.holders[holder].owner;
    if (owner == nullptr || role >= 0) {
      gather(holder, role, role >= 0 ? local_value(body, role).word() : Expr(0), 0);
    } else {
      each_entity(body, owner,
                  [&](const Expr& entity, const Expr& place) { gather(entry.first.first, -1, entity, place); });
    }
  }
  sort();
  watch_entities();
}

int Agenda::holder_of(const Listener& listener) const {
  return listener.trait < 0 ? 0 : body_.game.traits[listener.trait].holder;
}

int Agenda::fixed_role(const Listener& listener) const {
  return listener.role >= 0 && !body_.source->locals[listener.role].is_variable ? listener.role : -1;
}

Expr Agenda::entry(const Expr& at) const { return offset(entries_, code_.pin(at * int{kEntryWords})); }

void Agenda::add(size_t listener, const Holding& holding, const Expr& place) {
  const Expr at = entry(full_site_ >= 0 ? code_.check(count_, {0, capacity_ - 1}, full_site_) : count_);
  code_.store(offset(at, kOrder), place + (turns_[listener] * (limits::kCapacity + 1)));
  code_.store(offset(at, kListener), static_cast<int64_t>(listener));
  code_.store(offset(at, kOwner), holding.owner);
  code_.store(offset(at, kMember), holding.member);
  code_.store(offset(at, kSource), holding.source);
  code_.assign(count_, count_ + 1);
}

void Agenda::gather(int holder, int role, const Expr& owner, const Expr& place) {
  std::map<int, std::vector<size_t>> stretches{{0, {}}};  // The listeners of the members from each key on.
  std::vector<std::pair<Range, size_t>> slotted;
  for (size_t index = 0; index < listeners_.size(); ++index) {
    const Listener& listener = listeners_[index];
    if (holder_of(listener) != holder || fixed_role(listener) != role) continue;
    const Holding holding = holding_of(body_, listener, owner);
    if (takes_slots(body_, listener)) {
      const Range members = slotted.emplace_back(members_of(body_.game.traits[listener.trait], listener), index).first;
      stretches.insert({{static_cast<int>(members.low), {}}, {static_cast<int>(members.high) + 1, {}}});
    } else {
      code_.when(listener.trait < 0 ? Expr(1) : unequal(read_stacks(body_, holding), 0),
                 [&] { add(index, holding, place); });
    }
  }
  if (slotted.empty()) return;
  for (const auto& [members, index] : slotted) {
    for (auto stretch = stretches.find(static_cast<int>(members.low)); stretch->first <= members.high; ++stretch)
      stretch->second.push_back(index);
  }
  std::vector<int> firsts;
  firsts.reserve(stretches.size());
  for (const auto& stretch : stretches) firsts.push_back(stretch.first);
  each_slot(body_, holder, owner, [&](const Expr& slot, int /*exit*/) {
    const Holding holding{holder, -1, owner, code_.read(offset(slot, kSlotTrait)),
                          code_.read(offset(slot, kSlotSource))};
    search(body_, holding.member, firsts, [&](size_t stretch) {
      for (const size_t index : stretches[firsts[stretch]]) add(index, holding, place);
    });
  });
}

// By insertion. Of equals, the one that was added first ends up nearest the end.
void Agenda::sort() {
  const Expr spare = entry(capacity_);
  const auto key_of = [&](const Expr& at) {
    return (load(offset(at, kOrder), {0, INT32_MAX}) * std::ssize(listeners_)) +
           load(offset(at, kListener), {0, INT32_MAX});
  };
  code_.when(count_ > 1, [&] {
    code_.count(1, count_, [&](const Expr& next, int /*exit*/) {
      code_.copy(spare, entry(next), kEntryWords);
      const Expr gap = code_.variable({0, capacity_}, next);
      code_.loop([&](int placed) {
        code_.leave_if(equal(gap, 0), placed);
        const Expr before = entry(gap - 1);
        code_.leave_if(key_of(before) > key_of(spare), placed);
        code_.copy(offset(before, kEntryWords), before, kEntryWords);
        code_.assign(gap, gap - 1);
      });
      code_.copy(entry(gap), spare, kEntryWords);
    });
    code_.zero(spare, kEntryWords);
  });
}

void Agenda::watch_entities() {
  // For a kind of entity and a word of an entry, the runs of listeners that have one there.
  std::map<std::pair<int, EntryWord>, std::vector<Range>> kept;
  const auto note = [&](TypeRef type, EntryWord word, int listener) {
    if (type == nullptr || !holds_removable(body_.game, type)) return;
    std::vector<Range>& runs = kept[{type->index, word}];
    if (runs.empty() || runs.back().high + 1 != listener) runs.push_back({listener, listener});
    runs.back().high = listener;
  };
  for (int index = 0; const Listener& listener : listeners_) {
    note(body_.game.holders[holder_of(listener)].owner, kOwner, index);
    note(listener.trait >= 0 ? body_.game.traits[listener.trait].source : nullptr, kSource, index++);
  }
  const auto each = [this, kept](SeeReference see) {
    code_.count(0, count_, [&](const Expr& place, int /*exit*/) {
      const Expr at = entry(place);
      for (const auto& group : kept) {
        Expr is_theirs = 0;
        for (const Range run : group.second)
          is_theirs = code_.pin(is_theirs | within(load(offset(at, kListener)), run));
        code_.when(is_theirs,
                   [&] { see({body_.game.entities[group.first.first].type, offset(at, group.first.second)}); });
      }
    });
  };
  body_.watched.push_back({each, capacity_ * std::min<int64_t>(std::ssize(kept), 2)});
}

void Agenda::bring_forward(const Expr& place) {
  const Expr spare = entry(capacity_);
  code_.copy(spare, entry(place), kEntryWords);
  code_.count(place + 1, count_,
              [&](const Expr& at, int /*exit*/) { code_.copy(entry(at - 1), entry(at), kEntryWords); });
  code_.copy(entry(count_ - 1), spare, kEntryWords);
  code_.zero(spare, kEntryWords);
}

void Agenda::follow_role(size_t begin, size_t end) {
  std::map<int, Range> turns;  // The listeners of each turn whose role may change.
  for (auto index = static_cast<int64_t>(begin); index < static_cast<int64_t>(end); ++index) {
    if (listeners_[index].role != fixed_role(listeners_[index]))
      turns.try_emplace(turns_[index], Range{index, index}).first->second.high = index;
  }
  if (turns.empty()) return;
  code_.loop([&](int settled) {
    code_.leave_if(equal(count_, 0), settled);
    const Expr next = code_.read(offset(entry(count_ - 1), kListener));
    const Expr wanted = code_.variable({-1, limits::kCapacity}, -1);
    const Expr last = code_.variable({0, std::ssize(listeners_)}, 0);
    for (const auto& turn : turns) {
      code_.when(within(next, turn.second), [&] {
        code_.assign(wanted, local_value(body_, listeners_[turn.second.low].role).word());
        code_.assign(last, turn.second.high);
      });
    }
    code_.leave_if(wanted < 0, settled);
    const Expr left = code_.variable({0, capacity_}, count_);
    code_.loop([&](int searched) {
      code_.leave_if(equal(left, 0), searched);
      const Expr place = code_.pin(left - 1);
      const Expr at = entry(place);
      code_.leave_if(load(offset(at, kListener)) > last, searched);
      code_.when(equal(load(offset(at, kOwner)), wanted), [&] {
        bring_forward(place);
        code_.leave(settled);
      });
      code_.assign(left, place);
    });
    code_.count(left, count_, [&](const Expr& at, int /*exit*/) { code_.zero(entry(at), kEntryWords); });
    code_.assign(count_, left);
  });
}

void Agenda::run(size_t begin, size_t end, Callback<void(const Listener&, const Holding&)> use) {
  if (begin == end) return;
  std::vector<int> indices(end - begin);
  std::iota(indices.begin(), indices.end(), static_cast<int>(begin));
  code_.loop([&](int done) {
    follow_role(begin, end);
    code_.leave_if(equal(count_, 0), done);
    const Expr at = entry(count_ - 1);
    const Expr index = code_.read(offset(at, kListener));
    code_.leave_if(index >= static_cast<int64_t>(end), done);
    const Expr owner = code_.read(offset(at, kOwner), {0, limits::kCapacity});
    const Expr member = code_.read(offset(at, kMember));
    const Expr source = code_.read(offset(at, kSource));
    code_.zero(at, kEntryWords);
    code_.assign(count_, count_ - 1);
    search(body_, index, indices, [&](size_t found) {
      const Listener& listener = listeners_[begin + found];
      Holding holding = holding_of(body_, listener, holder_of(listener) > 0 ? owner : Expr(0));
      const check::Trait* trait = listener.trait >= 0 ? &body_.game.traits[listener.trait] : nullptr;
      if (trait != nullptr && trait->rows != nullptr && listener.row == 0) holding.member = member;
      if (trait != nullptr && trait->source != nullptr) holding.source = one_source(body_, source);
      use(listener, holding);
    });
  });
}

}  // namespace spar::lower
