// Walks the options of a `choose`. Listing them for a host and ranking them for a policy share this one walk,
// so both see the same options in the same order.
#pragma once

#include "lower/lowering.h"

namespace spar::lower {

// Options that differ at most in their last argument.
struct Group {
  Values arguments;  // Without the last, if there is a tail.
  Exprs positions;   // Of each argument among its values.
  Expr takes_tail;   // Whether the last argument applies.
};

class OptionWalk {
 public:
  // Where `weight` is given, it is what each offer adds to the tallies.
  OptionWalk(Body& body, const Node& option, Expr weight = {});

  void run(Callback<void(const Group&)> use);

  const Node& option() const { return option_; }
  int argument_count() const { return static_cast<int>(option_.kids.size()) - 2; }
  // A tail is a last argument whose values are the same for every group, such as a target.
  bool has_tail() const { return tail_.type != nullptr; }
  const Expr& tail_count() const { return tail_.count; }
  Expr tail_applies(const Values& arguments);
  // Each option of a group, or just one, as a group with all its arguments.
  void each_in(const Group& group, Callback<void(const Group&)> use);
  Group one_of(Group group, const Expr& position);

 private:
  void descend(Group& group, Callback<void(const Group&)> use);
  void finish(Group& group, Callback<void(const Group&)> use);
  void tally_once(const Expr& index, ir::Builder::Code walk);
  size_t head_count() const { return argument_count() - (has_tail() ? 1 : 0); }
  const ir::Option& described() const { return body_.unit.schema.options[option_.index]; }
  bool is_keyed() const { return weight_ && described().key_shape >= 0; }
  Expr key_tally(const Value& first) const { return (first.word() * 2) + (described().tally + 2); }
  const Node& argument(size_t index) const { return option_[index + 2]; }

  Body& body_;
  const Node& option_;
  Expr weight_;
  Sequence tail_;
  Exprs offered_;  // One for each tally_once() under way.
};

int too_many_site(Body& body, Span span);

// The option that a seat picks: its number, from 1 or 0 for none, and its arguments' words.
struct Pick {
  Expr option;
  Exprs words;

  void set(Body& body, const Expr& number, const Values& arguments) const;
};

// option_schema.cpp. The policies that a host may ask, from `random`.
std::vector<int> advisers(const check::Game& game);

// policies.cpp. Leaves the pick at 0 if the policy prefers none of the options.
void pick_by_policy(Body& body, const Node& choose, const check::Policy& policy, const Value& player, const Pick& pick);
// Whether the policy is sure to pick one, if there is any.
bool always_picks(const Body& body, const Node& choose, const check::Policy& policy);

}  // namespace spar::lower
