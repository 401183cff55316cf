// `choose`: who picks, how the pick is made, and what then runs.
#include <algorithm>
#include <set>

#include "lower/options.h"

namespace spar::lower {
namespace {

std::span<const Node> options_of(const Node& choose) { return std::span(choose.kids).subspan(2); }

int argument_words(const Body& body, const Node& option) {
  int words = 0;
  for (const check::Local& argument : body.game.options[option.index].arguments) words += words_of(argument.type);
  return words;
}

// Past the limit where it depends on values.
int64_t most_options(const Node& choose) {
  int64_t total = 0;
  for (const Node& option : options_of(choose)) {
    int64_t count = 1;
    for (const Node& argument : std::span(option.kids).subspan(2)) {
      const int64_t bound = trip_bound(argument[0]);
      count = std::min<int64_t>(count * (bound > 0 ? bound : limits::kOptions + 1), limits::kOptions + 1);
    }
    total += count;
  }
  return total;
}

class Choice {
 public:
  Choice(Body& body, const Node& node) : body_(body), code_(body.code), node_(node) {
    for (const Node& option : options_of(node)) stride_ = std::max(stride_, 1 + argument_words(body, option));
  }

  void lower_alone() {
    player_ = value(body_, node_[0]);
    pick([&] {
      if (is_model()) ask_host();
      code_.when(is_model() ? equal(pick_.option, 0) : Expr(1), [&] { pick_for_any_seat(); });
    });
    code_.when(
        equal(pick_.option, 0), [&] { run_else(); },
        [&] {
          count_decision();
          run_picked();
        });
  }

  // The picks wait in a local array, so nothing that a player can see changes until all are in.
  void lower_together() {
    const Sequence players = sequence_of(body_, node_[0], true);
    const int words = players.type->capacity * stride_;
    const Expr picks = code_.array(words);
    code_.zero(picks, words);
    const auto each_player = [&](Callback<void(const Expr& kept)> use) {
      code_.count(0, players.count, [&](const Expr& at, int /*exit*/) {
        count_steps(body_, node_.steps, node_.span);
        bind(body_, node_.index, player_ = item_at(body_, players, at));
        use(offset(picks, code_.pin(at * stride_)));
      });
    };
    const auto pick_and_keep = [&](const Expr& kept, ir::Builder::Code how) {
      pick(how);
      code_.when(unequal(pick_.option, 0), [&] { count_decision(); });
      code_.store(kept, pick_.option);
      for (int i = 1; i < stride_; ++i) code_.store(offset(kept, i), pick_.words[i - 1]);
    };
    // In a model the policies pick last, so that no stop of the host's holds a pick of theirs.
    if (is_model()) {
      waiting_picks_ = code_.variable({0, players.type->capacity}, 0);
      each_player([&](const Expr& kept) {
        pick_and_keep(kept, [&] { ask_host(); });
        code_.assign(waiting_picks_, waiting_picks_ + unequal(pick_.option, 0));
      });
    }
    each_player([&](const Expr& kept) {
      code_.when(is_model() ? equal(load(kept), 0) : Expr(1),
                 [&] { pick_and_keep(kept, [&] { pick_for_any_seat(); }); });
    });
    if (is_model()) pick_ = no_pick();
    const WatchScope scope(body_);
    if (may_remove(body_, node_)) watch_picks(picks, players.type->capacity);
    each_player([&](const Expr& kept) {
      pick_.option = code_.read(kept, {0, std::ssize(body_.game.options)});
      for (int i = 1; i < stride_; ++i) pick_.words[i - 1] = code_.read(offset(kept, i));
      code_.zero(kept, stride_);
      code_.when(equal(pick_.option, 0), [&] { run_else(); }, [&] { run_picked(); });
    });
  }

 private:
  bool is_model() const { return body_.unit.plan.model; }

  void pick(ir::Builder::Code how) {
    cut_if_supposing(body_);
    check_allowance(body_, ir::slot::kDecisions, ir::slot::kMaxDecisions, node_.span);
    pick_ = no_pick();
    const Scoped unexplained(body_.explains, false);
    keep_quiet(1);
    how();
    keep_quiet(0);
  }

  Pick no_pick() {
    Pick pick{code_.variable({0, std::ssize(body_.game.options)}, 0)};
    for (int i = 1; i < stride_; ++i) pick.words.push_back(code_.variable(ir::kWord, 0));
    return pick;
  }

  void count_decision() {
    const Expr decisions = ledger(ir::slot::kDecisions);
    code_.store(decisions, load(decisions, {0, INT32_MAX - 1}) + 1);
    code_.store(ledger(ir::slot::kSteps), 0);
  }

  void watch_picks(const Expr& picks, int count) {
    const auto each = [this, picks, count](SeeReference see) {
      code_.count(0, count, [&](const Expr& at, int /*exit*/) {
        const Expr kept = offset(picks, code_.pin(at * stride_));
        for (const Node& option : options_of(node_)) {
          code_.when(equal(load(kept), option.index + 1), [&] {
            for (int word = 1; const check::Local& argument : body_.game.options[option.index].arguments) {
              each_reference(body_, {argument.type, offset(kept, word)}, see);
              word += words_of(argument.type);
            }
          });
        }
      });
    };
    body_.watched.push_back({each, int64_t{count} * stride_});
  }

  void keep_quiet(int quiet) {
    if (body_.unit.plan.log) code_.store(ledger(body_.unit.quiet), quiet);
  }

  void pick_for_any_seat() {
    const std::vector<int>& seats = body_.unit.plan.seats;
    const std::set<int> kinds(seats.begin(), seats.end());
    for (const int seat : kinds) {
      Expr is_seated = kinds.size() == 1 ? 1 : 0;
      for (int i = 0; i < std::ssize(seats); ++i)
        is_seated = is_seated | (seats[i] == seat ? equal(player_.word(), i + 1) : Expr(0));
      code_.when(is_seated, [&] { pick_for(seat); });
    }
  }

  void pick_for(int seat) {
    const Expr weight = body_.unit.plan.tallies ? Expr(1) : Expr();
    if (seat == kHostSeat) {
      ask_host();
    } else if (seat == check::kRandomPolicy) {
      pick_at_random(weight);
    } else {
      const check::Policy& policy = body_.game.policies[seat];
      pick_by_policy(body_, node_, policy, player_, pick_);
      if (always_picks(body_, node_, policy)) return;
      code_.when(equal(pick_.option, 0),
                 [&] { policy.otherwise_random ? pick_at_random({}) : code_.when(list({}) > 0, [&] { take(0); }); });
    }
  }

  void ask_host() {
    const int site =
        body_.unit.add_site({.kind = SiteKind::Choice,
                             .span = node_.span,
                             .stride = stride_,
                             .together = node_.op == Op::ChooseTogether,
                             .number = static_cast<int>(std::min<int64_t>(most_options(node_), limits::kOptions))});
    const Expr answer = await_answer(body_, site, [&](int exit) {
      const ir::Schema& schema = body_.unit.schema;
      if (is_model()) {
        code_.leave_if(unequal(load(offset(ledger(schema.handed_over), player_.word() - 1)), 0), exit);
        code_.store(ledger(schema.waiting_picks), waiting_picks_);
      }
      // A stop may be described any number of times, and must count once.
      const Expr count =
          list(body_.unit.plan.tallies ? code_.pin(unequal(load(ledger(ir::slot::kAnswer)), 0)) : Expr());
      code_.leave_if(equal(count, 0), exit);
      if (body_.unit.plan.advice) advise(count);
      code_.store(ledger(ir::slot::kSteps), 0);
      code_.store(ledger(ir::slot::kOptionCount), count);
      code_.store(ledger(ir::slot::kPlayer), player_.word());
    });
    const Expr position = code_.pin(answer);
    code_.when(position >= 0, [&] { take(position); });
  }

  void advise(const Expr& count) {
    const Expr request = ledger(body_.unit.schema.advice);
    const Expr asked = code_.read(request);
    code_.store(request, 0);
    code_.when(unequal(asked, 0), [&] {
      const Scoped advised(pick_, no_pick());
      const Scoped advising(listed_, count);
      for (int number = 1; const int policy : advisers(body_.game))
        code_.when(equal(asked, number++), [&] { pick_for(policy); });
      code_.count(0, count, [&](const Expr& at, int exit) {
        const Expr start = entry(at);
        Expr is_picked = code_.pin(equal(load(start), pick_.option));
        for (const Node& option : options_of(node_)) {
          for (int i = 1; i <= argument_words(body_, option); ++i)
            is_picked = code_.pin(is_picked & (unequal(pick_.option, option.index + 1) |
                                               equal(load(offset(start, i)), pick_.words[i - 1])));
        }
        code_.store(offset(request, 1), at);
        code_.leave_if(is_picked, exit);
      });
    });
  }

  Expr entry(const Expr& position) { return offset(ir::address(Space::Options, 0), code_.pin(position * stride_)); }

  // Writes out every option, and gives their count.
  Expr list(const Expr& weight) {
    if (listed_) return listed_;
    const int64_t most = most_options(node_);
    const Range counts{0, std::min<int64_t>(most, limits::kOptions)};
    body_.unit.need(Space::Options, counts.high * stride_);
    const Expr total = code_.variable(counts, 0);
    for (const Node& option : options_of(node_)) {
      OptionWalk walk(body_, option, weight);
      walk.run([&](const Group& group) {
        walk.each_in(group, [&](const Group& one) {
          const Range room{0, counts.high - 1};
          const Expr position =
              most > counts.high ? code_.check(total, room, too_many_site(body_, node_.span)) : code_.pin(total, room);
          const Expr start = entry(position);
          code_.store(start, option.index + 1);
          int at = 1;
          for (const Value& argument : one.arguments) {
            for (const Expr& word : to_words(argument)) code_.store(offset(start, at++), word);
          }
          // A pick that waits is a part of the position, and a search tells options apart by their words.
          while ((node_.op == Op::ChooseTogether || is_model()) && at < stride_) code_.store(offset(start, at++), 0);
          code_.assign(total, position + 1);
        });
      });
    }
    return code_.pin(total);
  }

  void take(const Expr& position) {
    const Expr start = entry(position);
    code_.assign(pick_.option, load(start, {1, std::ssize(body_.game.options)}));
    for (int i = 1; i < stride_; ++i) code_.assign(pick_.words[i - 1], load(offset(start, i)));
  }

  void pick_at_random(const Expr& weight) {
    const Range positions{0, limits::kOptions};
    const auto sample = [&] {
      const Expr count = list(weight);
      const Expr stream = offset(ledger(ir::slot::kStreams), player_.word() * ir::slot::kStreamWords);
      code_.when(count > 0, [&] { take(code_.add(Do::Below, 0, {stream, count}, positions)); });
    };
    const auto ask = [&] {
      const int site = body_.unit.add_site({.kind = SiteKind::UniformRoll, .span = node_.span, .stride = stride_});
      const Expr position = code_.pin(await_answer(body_, site, [&](int exit) {
        const Expr count = list({});
        code_.leave_if(equal(count, 0), exit);
        code_.store(ledger(ir::slot::kOptionCount), count);
      }));
      code_.when(position >= 0, [&] { take(position); });
    };
    listed_ ? sample() : either_way(body_, sample, ask);
  }

  void run_else() {
    if (node_[1].present()) {
      probe(body_, node_[1]);
      lower_action(body_, node_[1]);
    } else {
      code_.fault(body_.fault_site("no-option", node_.span, "no option of this `choose` is available",
                                   "add one that always is, or an `else`"));
    }
  }

  void run_picked() {
    code_.block([&](int exit) {
      for (const Node& option : options_of(node_)) {
        code_.when(&option == &node_.kids.back() ? Expr(1) : equal(pick_.option, option.index + 1), [&] {
          run(option);
          code_.leave(exit);
        });
      }
    });
  }

  void run(const Node& option) {
    const WatchScope scope(body_);
    Values arguments;
    for (size_t at = 0; const Node& argument : std::span(option.kids).subspan(2)) {
      const TypeRef type = body_.source->locals[argument.index].type;
      Exprs words;
      for (const Range range : ranges_of(type)) words.push_back(code_.pin(pick_.words[at++], range));
      bind(body_, argument.index, arguments.emplace_back(from_words(type, std::move(words))));
    }
    ir::Option& described = body_.unit.schema.options[option.index];
    described.span = described.reachable ? std::min(described.span, option.span) : option.span;
    described.reachable = true;
    if (body_.unit.plan.tallies) {
      const Expr pair = described.key_shape >= 0 ? (arguments[0].word() + 1) * 2 : Expr(0);
      code_.add(Do::Tally, 0, {pair + (described.tally + 1), 1});
    }
    if (body_.unit.plan.log || body_.unit.plan.host) {
      Exprs values{player_.word()};
      for (const Value& argument : arguments) std::ranges::copy(to_words(argument), std::back_inserter(values));
      const ir::Template who{{"", shape_of(body_.unit, player_.type)}};
      code_.add(
          Do::Report,
          body_.unit.add_site({.kind = SiteKind::Chosen, .span = option.span, .subject = who, .text = described.label}),
          values);
    }
    probe(body_, option[1]);
    lower_action(body_, option[1]);
  }

  Body& body_;
  ir::Builder& code_;
  const Node& node_;
  Value player_;
  int stride_ = 1;
  Pick pick_;
  Expr waiting_picks_ = 0;
  Expr listed_;  // While a policy advises: the count of the options, which are listed already.
};

}  // namespace

void lower_choose(Body& body, const Node& node) {
  Choice choice(body, node);
  node.op == Op::Choose ? choice.lower_alone() : choice.lower_together();
}

}  // namespace spar::lower
