// Checks the body of each function, when it is first needed.
#include <algorithm>

#include "check/presentation.h"

namespace spar::check {
namespace {

bool breaks_out(const Node& node) {
  if (node.op == Op::Loop || node.op == Op::For) return false;
  return node.op == Op::Break || std::ranges::any_of(node.kids, breaks_out);
}

// Whether running can go on to what follows `node`.
bool may_finish(const Node& node) {
  switch (node.op) {
    case Op::Invalid:
    case Op::Return:
    case Op::Cancel:
    case Op::End: return false;
    case Op::Action:
    case Op::Using: return may_finish(node[0]);
    case Op::Block: return std::ranges::all_of(node.kids, may_finish);
    case Op::With:
    case Op::Credit:
    case Op::Option: return may_finish(node[1]);
    case Op::Loop: return node[0].present() || breaks_out(node[1]);
    case Op::Choose:
      return (node[1].present() && may_finish(node[1])) ||
             std::ranges::any_of(std::span(node.kids).subspan(2), may_finish);
    case Op::If:
    case Op::Weighted:
      for (size_t i = 1; i < node.kids.size(); i += 2) {
        if (may_finish(node[i])) return true;
      }
      return may_finish(node.kids.back());
    default: return true;
  }
}

void check_function(Checker& checker, Function& function, const Draft& draft) {
  Scope scope{checker, function, draft.setting};
  for (int i = 0; i < function.parameters; ++i) scope.visible.push_back(i);
  if (function.purpose == Purpose::Text) {
    function.body = check_shown(scope, *draft.body);
    return;
  }
  if (function.result == nullptr) {
    Node value = check_value(scope, *draft.body);
    const Span span = value.span;
    function.result = is_derived_column(function) || value.type->is_none() ? require_storable(checker, value.type, span)
                                                                           : checker.types.storable(value.type);
    function.body =
        make_node(Op::Return, checker.types.nothing, span, convert(checker, std::move(value), function.result));
    return;
  }
  const bool has_result = !function.result->is(Kind::Nothing);
  function.body = check_body(scope, *draft.body, has_result);
  if (has_result && !function.result->is(Kind::Error) && may_finish(function.body)) {
    checker.fail("missing-return", function.span,
                 fmt::format("`{}` can finish without returning {}", function.name, with_article(function.result)));
  }
}

}  // namespace

TypeRef finish_function(Checker& checker, int function, const Term& use) {
  Draft& draft = checker.drafts[function];
  Function& target = checker.game.functions[function];
  if (draft.body == nullptr || draft.progress == Progress::Done) return target.result;
  if (draft.progress == Progress::Busy || checker.depth > limits::kNesting) {
    const bool is_cycle = draft.progress == Progress::Busy;
    const std::string problem =
        is_cycle ? "is defined in terms of itself" : fmt::format("is past the nesting limit of {}", limits::kNesting);
    return checker
        .fail(is_cycle ? "cycle" : "limit", use.span, fmt::format("`{}` {}", use.text, problem),
              target.purpose == Purpose::Rule ? "state what it returns, as in `-> int`" : "")
        .type;
  }
  draft.progress = Progress::Busy;
  check_function(checker, target, draft);
  draft.progress = Progress::Done;
  return target.result;
}

}  // namespace spar::check
