// Texts and widgets, as reports that the host puts together.
#include "base/widgets.h"
#include "lower/lowering.h"

namespace spar::lower {
namespace {

void tell(Body& body, ir::Site site, Exprs values) {
  body.code.add(Do::Report, body.unit.add_site(std::move(site)), std::move(values));
}

void show(Body& body, const Node& node) {
  const auto work = [&] {
    Value shown = value(body, node[0]);
    const Message words = message(body, shown);
    if (words.pieces[0].shape >= 0) {
      tell(body, {.kind = SiteKind::Shown, .span = node.span, .number = words.pieces[0].shape}, words.values);
    } else {
      tell(body, {.kind = SiteKind::Worded, .number = 0}, {0});  // Too large to show.
    }
    return shown;
  };
  node[0].type->is_number() ? explained_step(body, Part::Step, node[0].span, -1, work) : work();
}

void word_text(Body& body, const Node& node) {
  for (const Node& part : std::span(node.kids).subspan(1)) lower_statement(body, part);
  const Scoped unexplained(body.explains, false);
  tell(body, {.kind = SiteKind::Worded, .span = node.span, .number = static_cast<int>(node.kids.size()) - 1},
       {word(body, node[0])});
}

void join_texts(Body& body, const Node& node, const Expr& count) {
  const std::string separator = node.number.num == 0 ? ", " : body.game.texts[node.number.num];
  tell(body, {.kind = SiteKind::Listed, .span = node.span, .code = separator}, {count});
}

void show_each(Body& body, const Node& node) {
  const Expr count = body.code.variable({0, INT32_MAX}, 0);
  for_each(body, node[0], &node, [&](const Value& item, int /*exit*/) {
    const WatchScope scope(body);
    bind(body, node.index, item);
    lower_statement(body, node[1]);
    body.code.assign(count, count + 1);
  });
  join_texts(body, node, count);
}

void show_all(Body& body, const Node& node) {
  for (const Node& item : node.kids) lower_statement(body, item);
  join_texts(body, node, std::ssize(node.kids));
}

// All that is said between two stops shares a count of steps, apart from that of the rules.
void with_own_steps(Body& body, ir::Builder::Code work) {
  ir::Builder& code = body.code;
  const Expr spent = ledger(body.unit.said);
  const Expr spent_at = ledger(body.unit.said + 1);
  const Expr stop =
      code.pin((load(ledger(ir::slot::kDecisions), {0, INT32_MAX}) + load(ledger(ir::slot::kPauses), {0, INT32_MAX})) %
               INT32_MAX);
  with_setting(body, ledger(ir::slot::kSteps), code.pin(select(equal(load(spent_at), stop), load(spent), 0)), [&] {
    work();
    code.store(spent, load(ledger(ir::slot::kSteps)));
    code.store(spent_at, stop);
  });
}

void say(Body& body, const Node& node) {
  if (!body.unit.plan.views) return;
  body.unit.schema.says = true;
  const Scoped reasons(body.reasons, {});
  unless_supposing(body, [&] {
    with_own_steps(body, [&] {
      lower_statement(body, node[1]);
      const Scoped unexplained(body.explains, false);
      tell(body, {.kind = SiteKind::Said, .span = node.span}, {word(body, node[0])});
    });
  });
}

void draw(Body& body, const Node& node) {
  lower_statement(body, node[check::kText]);
  lower_statement(body, node[check::kDetail]);
  Exprs values;
  for (int part = check::kTone; part < check::kSubject; ++part)
    values.push_back(to_words(value(body, node[part])).back());
  const Message subject =
      node[check::kSubject].present() ? message(body, value(body, node[check::kSubject])) : Message{};
  values.insert(values.end(), subject.values.begin(), subject.values.end());
  tell(body, {.kind = SiteKind::Drawing, .span = node.span, .subject = subject.pieces, .number = node.index}, values);
  lower_statement(body, node[check::kInside]);
  tell(body, {.kind = SiteKind::Drawn}, {});
}

void each_offer(Body& body, const Node& node) {
  ir::Builder& code = body.code;
  const Expr stride = code.read(ledger(body.unit.schema.stride), {0, limits::kLocalWords});
  code.count(0, code.read(ledger(ir::slot::kOptionCount), {0, limits::kOptions}), [&](const Expr& at, int /*exit*/) {
    const Expr entry = offset(ir::address(Space::Options, 0), code.pin(at * stride));
    code.when(
        equal(code.read(entry), node.index + 1),
        [&] {
          count_steps(body, node.steps, node.span);
          auto local = static_cast<int>(node.number.num);
          bind(body, local, scalar(body.game.types.integer, at));
          for (int next = 1; const check::Local& argument : body.game.options[node.index].arguments) {
            Exprs words;
            for (const Range range : ranges_of(argument.type)) words.push_back(code.read(offset(entry, next++), range));
            bind(body, ++local, from_words(argument.type, std::move(words)));
          }
          lower_statement(body, node[0]);
        },
        ir::Hint::KeepBranch);
  });
}

}  // namespace

void lower_for_people(Body& body, const Node& node) {
  switch (node.op) {
    case Op::Show: show(body, node); break;
    case Op::Word: word_text(body, node); break;
    case Op::ShowEach: show_each(body, node); break;
    case Op::ShowAll: show_all(body, node); break;
    case Op::Say: say(body, node); break;
    case Op::Widget: draw(body, node); break;
    default: each_offer(body, node);
  }
}

Value lower_row_of_text(Body& body, const Node& node) {
  const check::FilledColumn& column = body.game.filled_columns[node.index];
  const Expr row = body.code.pin(word(body, node[0]) - (body.unit.layout.text_ids[column.first_text] - 1));
  return scalar(node.type,
                body.code.pin(select((row > 0) & (row <= column.table->high), row, 0), {0, column.table->high}));
}

}  // namespace spar::lower
