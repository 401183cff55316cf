// Calls and the functions that take them: arguments, results, and the limits on depth and steps.
#include "lower/lowering.h"

namespace spar::lower {
namespace {

using check::Purpose;

// Values in memory pass through the transfer space, one after another.
class Transfer {
 public:
  explicit Transfer(Unit& unit) : unit_(unit) {}

  Place next(TypeRef type) {
    Place place{type, ir::address(Space::Transfer, used_)};
    used_ += words_of(type);
    unit_.need(Space::Transfer, used_);
    return place;
  }

 private:
  Unit& unit_;
  int64_t used_ = 0;
};

Values receive_parameters(Body& body) {
  Values parameters;
  Transfer transfer(body.unit);
  for (const check::Local& local : std::span(body.source->locals).first(body.source->parameters)) {
    Exprs words;
    if (!in_memory(local.type)) {
      for (const Range range : ranges_of(local.type)) words.push_back(body.code.parameter(range));
    }
    parameters.push_back(in_memory(local.type) ? fetch(body, transfer.next(local.type))
                                               : from_words(local.type, words));
  }
  for (size_t i = 0; i < parameters.size(); ++i) body.locals[i].value = parameters[i] = snapshot(body, parameters[i]);
  return parameters;
}

void send_result(Body& body, const Value& result) {
  if (in_memory(result.type)) write(body, Transfer(body.unit).next(result.type), result);
  body.code.add(Do::Return, 0, in_memory(result.type) ? Exprs() : to_words(result));
}

void with_depth(Body& body, ir::Builder::Code code) {
  Unit& unit = body.unit;
  if (unit.schema.chain < 0) unit.schema.chain = unit.reserve(limits::kDepth);
  const Expr depth = ir::address(Space::Position, ir::slot::kDepth);
  const int site = unit.add_site({.span = body.source->span, .code = "depth", .subject = {{body.source->name}}});
  const Expr level = body.code.check(load(depth, {0, limits::kDepth}), {0, limits::kDepth - 1}, site);
  body.code.store(offset(ledger(unit.schema.chain), level), site);
  body.code.store(depth, level + 1);
  code();
  body.code.store(depth, load(depth, {1, limits::kDepth}) - 1);
}

// In the log, what a rule does stands under its name.
void with_heading(Body& body, const Values& parameters, ir::Builder::Code code) {
  const check::Function& source = *body.source;
  const bool acts = (source.effects & check::kImpure & ~check::kTracks) != 0;
  const bool is_named =
      source.purpose != Purpose::Scenario && source.purpose != Purpose::Test && source.purpose != Purpose::RuleColumn;
  if (!body.unit.plan.log || !acts || !is_named) {
    code();
    return;
  }
  const bool shows_arguments = source.purpose == Purpose::Rule || source.purpose == Purpose::Event;
  report(body, source.purpose == Purpose::Event ? SiteKind::Event : SiteKind::Enter, source.span,
         message(body, source.name, shows_arguments ? parameters : Values()));
  code();
  report(body, SiteKind::Leave, source.span, {});
}

void lower_body(Body& body) {
  body.code.block([&](int exit) {
    body.on_return = {exit, body.credits.size()};
    lower_statement(body, body.source->body);
  });
}

}  // namespace

void lower_function(Unit& unit, int checked) {
  const check::Function& source = unit.game.functions[checked];
  Body body(unit, unit.lowered[checked], source);
  unit.functions[unit.lowered[checked]].results = in_memory(source.result) ? 0 : words_of(source.result);
  const Values parameters = receive_parameters(body);
  body.result = temporary(body, source.result);
  count_steps(body, source.steps, source.span);
  const auto run = [&] {
    if (!source.body.present()) {
      write(body, body.result, lower_dispatch(body, parameters));
    } else if (source.purpose == Purpose::Cell && (source.effects & check::kTracks) != 0) {
      with_credit(body, parameters[0], [&] { lower_body(body); });
    } else {
      lower_body(body);
    }
  };
  with_heading(body, parameters, [&] { source.recursive&& source.body.present() ? with_depth(body, run) : run(); });
  send_result(body, fetch(body, body.result));
}

Value call(Body& body, int function, const Values& arguments) {
  Exprs words;
  Transfer transfer(body.unit);
  for (const Value& argument : arguments) {
    if (in_memory(argument.type)) {
      write(body, transfer.next(argument.type), argument);
    } else {
      for (Expr& word : to_words(argument)) words.push_back(std::move(word));
    }
  }
  const TypeRef result = body.game.functions[function].result;
  const int callee = body.unit.function_for(function);
  if (!in_memory(result)) return from_words(result, body.code.call(callee, std::move(words), ranges_of(result)));
  body.code.call(callee, std::move(words));
  return snapshot(body, fetch(body, Transfer(body.unit).next(result)));
}

void count_steps(Body& body, int steps, Span span) {
  if (steps == 0) return;
  const Expr count = ledger(ir::slot::kSteps);
  const int site = body.fault_site(
      "steps", span,
      fmt::format("this seems endless: it passed the limit of {} steps with no choice", grouped(limits::kSteps)),
      "make sure that it can finish");
  body.code.store(count, body.code.check(load(count, {0, limits::kSteps}) + steps, {0, limits::kSteps}, site));
}

void with_credit(Body& body, const Value& row, ir::Builder::Code code) {
  const auto found = body.unit.credits.find(row.type);
  if (found == body.unit.credits.end()) {
    code();
    return;
  }
  const Expr running = ledger(found->second);
  body.credits.emplace_back(running, body.code.read(running));
  body.code.store(running, row.word());
  code();
  body.code.store(running, body.credits.back().second);
  body.credits.pop_back();
}

void jump(Body& body, Body::Jump target) {
  for (size_t open = body.credits.size(); open-- > target.credits;)
    body.code.store(body.credits[open].first, body.credits[open].second);
  body.code.leave(target.label);
}

}  // namespace spar::lower
