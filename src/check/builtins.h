// The built-in rules, and the methods of lists and bags. Each is one line of a table.
#pragma once

#include "check/checker.h"

namespace spar::check {

struct Call {
  Scope& scope;
  Terms arguments;
  Span span;
  TypeRef expected;
  Node object;  // Of a method.

  Checker& checker() const { return scope.checker; }
  Types& types() const { return scope.types(); }
  Node number(size_t argument) const { return check_number(scope, arguments[argument]); }
};

struct Builtin {
  std::string_view name;
  std::string_view parameters;
  size_t fewest;
  size_t most;
  Node (*check)(Call&);
};

Names names_in(std::span<const Builtin> table);
Node apply(const Builtin& builtin, Call call);
// The items of `collection` whose place `keeps` passes. It gets the place and the count.
Node items_where(Call& call, Node collection, Callback<Node(Node, Node)> keeps);

}  // namespace spar::check
