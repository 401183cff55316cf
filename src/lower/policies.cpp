// Compiles a policy into a `choose`, which then never suspends and lists nothing.
#include <algorithm>

#include "lower/options.h"
#include "lower/ranking.h"

namespace spar::lower {
namespace {

// One `prefer` line, at one `choose`.
class Preference {
 public:
  Preference(Body& body, const check::Function& policy, const Node& line, OptionWalk& walk, Value player)
      : body_(body),
        player_(std::move(player)),
        code_(body.code),
        policy_(policy),
        line_(line),
        walk_(walk),
        keys_(std::span(line.kids).subspan(1)),
        ranking_(body) {
    if (!walk.has_tail()) return;
    // If the keys settle the other arguments first, the tail need be ranked only for the winner.
    const int tail = walk.argument_count() - 1;
    const auto first_tail_key = std::ranges::find_if(keys_, [&](const Node& key) { return depends_on(key, tail); });
    const std::span<const Node> before(keys_.begin(), first_tail_key);
    bool settled = true;
    for (int argument = 0; argument < tail; ++argument) {
      settled = settled && std::ranges::any_of(
                               before, [&](const Node& key) { return is_by_position(key) && key.index == argument; });
    }
    tail_waits_ = !depends_on(line[0], tail) && (settled || first_tail_key == keys_.end());
    if (!tail_waits_) return;
    tail_keys_ = {first_tail_key, keys_.end()};
    keys_ = before;
  }

  void consider(const Group& group) {
    const auto consider_one = [&](const Group& one) {
      code_.when(line_[0].present() ? policy_value(line_[0], one).word() : Expr(1),
                 [&] { ranking_.consider(keys_of(keys_, one), [&] { keep(one); }); });
    };
    tail_waits_ ? consider_one(group) : walk_.each_in(group, consider_one);
  }

  void start() {
    ranking_.start();
    for (const Expr& variable : kept_) code_.assign(variable, 0);
  }

  Expr found() const { return ranking_.found(); }

  void pick_best(const Pick& pick) {
    if (kept_.empty() && walk_.argument_count() > 0) return;  // The guard is never true.
    Group best = kept_group();
    const Expr number = walk_.option().index + 1;
    if (!tail_waits_) {
      pick.set(body_, number, best.arguments);
      return;
    }
    best.takes_tail = walk_.tail_applies(best.arguments);
    const Expr winner = code_.variable({0, limits::kOptions}, 0);
    code_.when(tail_keys_.empty() ? Expr(0) : (walk_.tail_count() > 1) & best.takes_tail, [&] {
      Ranking tails(body_);
      ir::Statements search = code_.capture([&] {
        walk_.each_in({best.arguments, best.positions, 1}, [&](const Group& one) {
          tails.consider(keys_of(tail_keys_, one), [&] { code_.assign(winner, one.positions.back()); });
        });
      });
      tails.start();
      code_.append(std::move(search));
    });
    pick.set(body_, number, walk_.one_of(best, code_.pin(winner)).arguments);
  }

 private:
  static bool is_by_position(const Node& key) { return key.op == Op::First || key.op == Op::Last; }
  int local_of(size_t argument) const { return static_cast<int>(line_.number.num + static_cast<int64_t>(argument)); }
  bool depends_on(const Node& node, int argument) const {
    return is_by_position(node) ? node.index == argument : mentions(node, local_of(argument));
  }

  // Lowers a part of the policy, which has locals of its own.
  Value policy_value(const Node& node, const Group& group) {
    const Scoped source(body_.source, &policy_);
    const Scoped locals(body_.locals, std::vector<Binding>(policy_.locals.size()));
    body_.locals[0].value = player_;
    for (size_t i = 0; i < group.arguments.size(); ++i) body_.locals[local_of(i)].value = group.arguments[i];
    return value(body_, node);
  }

  Keys keys_of(std::span<const Node> nodes, const Group& group) {
    Keys keys;
    for (const Node& node : nodes) {
      // Ties go to the first anyway.
      if (node.op == Op::First && &node == &nodes.back() && (node.index == 0 || nodes.data() == tail_keys_.data()))
        break;
      add_key(body_, keys, node.op,
              is_by_position(node) ? scalar(node.type, group.positions[node.index]) : policy_value(node[0], group));
    }
    return keys;
  }

  void keep(const Group& group) {
    const auto keep_word = [&](const Expr& word) {
      kept_.push_back(code_.variable(hull(word->range, {0, 0})));
      code_.assign(kept_.back(), word);
    };
    for (size_t i = 0; i < group.arguments.size(); ++i) {
      for (const Expr& word : to_words(group.arguments[i])) keep_word(word);
      keep_word(group.positions[i]);
    }
  }

  Group kept_group() {
    Group group;
    auto next = kept_.begin();
    for (int i = 0; i < walk_.argument_count() - (tail_waits_ ? 1 : 0); ++i) {
      const TypeRef type = policy_.locals[local_of(i)].type;
      Exprs words;
      for (const Range range : ranges_of(type)) words.push_back(code_.pin(*next++, range));
      group.arguments.push_back(from_words(type, std::move(words)));
      group.positions.push_back(code_.pin(*next++));
    }
    return group;
  }

  Body& body_;
  Value player_;
  ir::Builder& code_;
  const check::Function& policy_;
  const Node& line_;
  OptionWalk& walk_;
  std::span<const Node> keys_;
  std::span<const Node> tail_keys_;
  bool tail_waits_ = false;
  Ranking ranking_;
  Exprs kept_;  // The best group's words.
};

}  // namespace

void pick_by_policy(Body& body, const Node& choose, const check::Policy& policy, const Value& player,
                    const Pick& pick) {
  ir::Builder& code = body.code;
  const check::Function& function = body.game.functions[policy.function];
  std::deque<OptionWalk> walks;
  std::map<const Node*, Preference> preferences;  // In the order of the lines.
  for (const Node& option : std::span(choose.kids).subspan(2)) {
    OptionWalk& walk = walks.emplace_back(body, option, body.unit.plan.tallies ? Expr(1) : Expr());
    std::vector<Preference*> own;
    for (const Node& line : function.body.kids) {
      if (line.index == option.index)
        own.push_back(&preferences.try_emplace(&line, body, function, line, walk, player).first->second);
    }
    ir::Statements search = code.capture([&] {
      walk.run([&](const Group& group) {
        for (Preference* preference : own) preference->consider(group);
      });
    });
    for (Preference* preference : own) preference->start();
    code.append(std::move(search));
  }
  code.block([&](int exit) {
    for (auto& entry : preferences) {
      code.when(entry.second.found(), [&] {
        entry.second.pick_best(pick);
        code.leave(exit);
      });
    }
  });
}

bool always_picks(const Body& body, const Node& choose, const check::Policy& policy) {
  const std::vector<Node>& lines = body.game.functions[policy.function].body.kids;
  return std::ranges::all_of(std::span(choose.kids).subspan(2), [&](const Node& option) {
    return std::ranges::any_of(lines,
                               [&](const Node& line) { return line.index == option.index && !line[0].present(); });
  });
}

}  // namespace spar::lower
