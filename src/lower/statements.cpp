// Lowers statements and control flow.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

void run_arm(Body& body, const Node& arm, const Place& result) {
  if (result.type->is(Kind::Nothing)) {
    lower_statement(body, arm);
  } else {
    write(body, result, value(body, arm));
  }
}

// Runs the body after the first condition that holds. The arms lie side by side, so a long `match` nests no deeper.
Value lower_arms(Body& body, const Node& node, Callback<Expr(size_t)> condition) {
  const Place result = temporary(body, node.type);
  body.code.block([&](int exit) {
    for (size_t i = 1; i + 1 < node.kids.size(); i += 2) {
      body.code.when(condition(i - 1), [&] {
        run_arm(body, node[i], result);
        body.code.leave(exit);
      });
    }
    run_arm(body, node.kids.back(), result);
  });
  return fetch(body, result);
}

// `if a and b` with no `else` is one `if` inside another, which needs no variable for the condition.
void lower_when(Body& body, const Node& condition, ir::Builder::Code code) {
  if (condition.op == Op::And) {
    lower_when(body, condition[0], [&] { lower_when(body, condition[1], code); });
  } else {
    body.code.when(word(body, condition), code);
  }
}

void lower_pass(Body& body, const Node& loop, int exit) {
  count_steps(body, loop.steps, loop.span);
  body.code.block([&](int next) {
    const Scoped on_break(body.on_break, {exit, body.credits.size()});
    const Scoped on_continue(body.on_continue, {next, body.credits.size()});
    lower_statement(body, loop[1]);
  });
}

void lower_loop(Body& body, const Node& node) {
  body.code.loop([&](int exit) {
    if (node[0].present()) body.code.leave_if(negated(word(body, node[0])), exit);
    lower_pass(body, node, exit);
  });
}

void lower_for(Body& body, const Node& node) {
  const Sequence items = sequence_of(body, node[0], may_change(body, node[1]));
  body.code.count(0, items.count, [&](const Expr& at, int exit) {
    body.locals[node.index].value = item_at(body, items, at);
    lower_pass(body, node, exit);
  });
}

void bind(Body& body, int local, const Node& start) {
  Binding& binding = body.locals[local];
  if (!body.source->locals[local].is_variable) {
    binding.value = stable_value(body, start);
    return;
  }
  const Value given = value(body, start);
  binding.variable = temporary(body, given.type);
  write(body, binding.variable, given);
}

}  // namespace

Value lower_control(Body& body, const Node& node) {
  if (node.op == Op::If && node.kids.size() == 3 && !node[2].present()) {
    lower_when(body, node[0], [&] { lower_statement(body, node[1]); });
    return {node.type};
  }
  if (node.op == Op::If) return lower_arms(body, node, [&](size_t at) { return word(body, node[at]); });
  if (node.op == Op::Weighted) {
    const Expr arm = roll_arm(body, node);
    return lower_arms(body, node, [&](size_t at) { return equal(arm, static_cast<int64_t>(at / 2)); });
  }
  bind(body, node.index, node[0]);
  if (!node.type->is(Kind::Nothing)) return value(body, node[1]);
  lower_statement(body, node[1]);
  return {node.type};
}

void end_game(Body& body, const Expr& outcome) {
  body.code.store(ir::address(Space::Position, ir::slot::kOutcome), outcome);
  body.code.add(Do::Halt);
}

void lower_statement(Body& body, const Node& node) {
  switch (node.op) {
    case Op::Absent: break;
    case Op::Block:
      for (const Node& statement : node.kids) lower_statement(body, statement);
      break;
    case Op::Let: bind(body, node.index, node[0]); break;
    case Op::Assign:
    case Op::Update: lower_assignment(body, node); break;
    case Op::Loop: lower_loop(body, node); break;
    case Op::For: lower_for(body, node); break;
    case Op::Break: jump(body, body.on_break); break;
    case Op::Continue: jump(body, body.on_continue); break;
    case Op::Return:
      if (node[0].present()) write(body, body.result, value(body, node[0]));
      jump(body, body.on_return);
      break;
    case Op::End: end_game(body, word(body, node[0])); break;
    case Op::Choose: lower_choose(body, node); break;
    case Op::TrackAdd:
    case Op::TrackSet: lower_track(body, node); break;
    case Op::Credit: with_credit(body, value(body, node[0]), [&] { lower_statement(body, node[1]); }); break;
    case Op::Expect:
    case Op::ForceRolls:
    case Op::ForceChoices: lower_test_statement(body, node); break;
    default: value(body, node);
  }
}

}  // namespace spar::lower
