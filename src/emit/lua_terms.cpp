#include "emit/lua_terms.h"

#include <fmt/core.h>

#include <utility>

namespace spar::emit {
namespace {

using ir::Expr;
using ir::Op;
using ir::Space;

bool is_leaf(const Expr& expr) { return expr.is_constant() || expr.is(Op::Register); }
bool is_logical(Op op) { return is_comparison(op) || op == Op::And || op == Op::Or; }

std::string plus(const std::string& text, int64_t constant) {
  return constant == 0 ? text : fmt::format("{} {} {}", text, constant < 0 ? '-' : '+', std::abs(constant));
}

}  // namespace

std::string LuaTerms::take_declarations() {
  std::string text;
  for (const std::string& name : std::exchange(tables_, {})) text += fmt::format("local {0} = s.{0}\n", name);
  return text;
}

std::string LuaTerms::table(Space space) {
  switch (space) {
    case Space::Options: return *tables_.insert("options").first;
    case Space::Transfer: return *tables_.insert("transfer").first;
    case Space::Frame: return *tables_.insert("frames").first;
    case Space::Data: return "d";
    default: return "s";
  }
}

std::string LuaTerms::index(const Expr& address, int more) {
  const int64_t start = address->value + more + 1;
  if (address->space == Space::Frame)
    return plus(address[0] ? "p + " + number(address[0]) : "p", frame_.array_starts[address->array] + start);
  const int64_t at = start + (address->space < Space::Options ? program_.start(address->space) : 0);
  return address[0] ? plus(number(address[0]), at) : std::to_string(at);
}

std::string LuaTerms::word(const Expr& address, int more) {
  return fmt::format("{}[{}]", table(address->space), index(address, more));
}

std::string LuaTerms::place(const Expr& address) {
  return fmt::format("{}, {}", table(address->space), index(address, 0));
}

std::string LuaTerms::home(int64_t index) {
  const int at = frame_.homes[index];
  if (at < frame_.locals) return fmt::format("r{}", at);
  return fmt::format("{}[p + {}]", table(Space::Frame), at - frame_.locals + 1);
}

std::string LuaTerms::condition(const Expr& expr) {
  if (expr.is(Op::And) || expr.is(Op::Or))
    return fmt::format("({} {} {})", condition(expr[0]), expr.is(Op::And) ? "and" : "or", condition(expr[1]));
  if (!is_comparison(expr->op)) return number(expr) + " ~= 0";
  if (expr.is(Op::Equal) && expr[1].is(0) && is_logical(expr[0]->op)) return "not (" + condition(expr[0]) + ")";
  constexpr std::array kSigns{"==", "~=", "<", ">=", ">", "<="};
  return fmt::format("{} {} {}", number(expr[0]), kSigns[static_cast<int>(expr->op) - static_cast<int>(Op::Equal)],
                     number(expr[1]));
}

std::string LuaTerms::number(const Expr& expr) {
  if (is_logical(expr->op)) return fmt::format("({} and 1 or 0)", condition(expr));
  switch (expr->op) {
    case Op::Constant: return std::to_string(expr->value);
    case Op::Register: return home(expr->value);
    case Op::Load: return word(expr[0]);
    case Op::NarrowKey: return fmt::format("narrow_key({}, {})", place(expr[0]), number(expr[1]));
    case Op::Select: return fmt::format("({} and {} or {})", condition(expr[0]), number(expr[1]), number(expr[2]));
    default: return arithmetic(expr);
  }
}

// Numbers are integers from Lua 5.3 on, and doubles before. Each of these is exact in both.
std::string LuaTerms::arithmetic(const Expr& expr) {
  const std::string a = number(expr[0]);
  const std::string b = number(expr[1]);
  switch (expr->op) {
    case Op::Add: return expr[1].is_constant() ? "(" + plus(a, expr[1]->value) + ")" : fmt::format("({} + {})", a, b);
    case Op::Subtract: return fmt::format("({} - {})", a, b);
    case Op::Multiply: return fmt::format("({} * {})", a, b);
    case Op::MultiplyWide: return fmt::format("multiply({}, {})", a, b);
    case Op::Gcd: return fmt::format("gcd({}, {})", a, b);
    case Op::Modulo:
      if (expr[0]->range.low - expr[1]->range.high >= ir::kExact.low) return fmt::format("({} % {})", a, b);
      return fmt::format("modulo({}, {})", a, b);
    case Op::Min:
    case Op::Max:
      if (is_leaf(expr[0]) && is_leaf(expr[1]))
        return fmt::format("({0} {2} {1} and {0} or {1})", a, b, expr.is(Op::Min) ? '<' : '>');
      return fmt::format("{}({}, {})", expr.is(Op::Min) ? "min" : "max", a, b);
    case Op::FloorDivide:
    case Op::DivideNatural: return fmt::format("floor({} / {})", a, b);
    default: throw std::logic_error("an operation has no form in Lua");
  }
}

}  // namespace spar::emit
