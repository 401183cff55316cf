// The names and structs that a game adds to its header.
#include <fmt/core.h>

#include "ship/c_export.h"
#include "ship/identifiers.h"

namespace spar::ship {
namespace {

// Of C and C++, with the macros that standard headers and compilers define in small letters.
constexpr std::string_view kReservedInC =
    "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char8_t char16_t char32_t "
    "class co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit continue "
    "decltype default delete do double dynamic_cast else enum errno explicit export extern false far float for friend "
    "goto i386 if inline int int32_t int64_t interface linux long mutable namespace near new noexcept not not_eq "
    "nullptr operator or or_eq private protected public register reinterpret_cast requires restrict return short "
    "signed sizeof small static static_assert static_cast stderr stdin stdout struct switch template this "
    "thread_local throw true try typedef typeid typename typeof typeof_unqual union unix unsigned using virtual void "
    "volatile wchar_t while xor xor_eq";

class Declarations {
 public:
  Declarations(const Bundle& bundle, std::string prefix, std::string_view taken)
      : bundle_(bundle), schema_(bundle.schema()), prefix_(std::move(prefix)), names_(taken) {}

  std::string write() {
    const check::Game& rules = *bundle_.game->rules;
    const ir::Reflection& reflection = schema_.reflection;
    out_ += "/* Members and rows count from 1, and 0 is none. */\n";
    for (const auto* shapes : {&rules.enums, &rules.tables}) {
      for (const check::Shape& shape : *shapes) {
        if (shape.type != rules.tone && shape.type != rules.player) constants(shape.name, shape.members);
      }
    }
    Names events(reflection.events.size());
    std::ranges::transform(reflection.events, events.begin(), [&](int event) { return schema_.shapes[event].name; });
    constants("event", events);
    // Last, since the game's own names come first.
    for (const check::TypeRef type : {rules.player, rules.tone}) constants(type->name, rules.shape(type).members);
    out_ += "\n/* A decimal is in ten-thousandths. A text and a list of any length are numbers to look up. */\n";
    for (int index = 0; const ir::Reflection::Table& table : reflection.tables) row(table, index++);
    out_ += "/* Cast an event's `fields` to one of these. An entity is its slot. */\n";
    for (const int event : reflection.events) event_struct(schema_.shapes[event]);
    return std::move(out_);
  }

 private:
  void constants(const std::string& kind, const Names& members) {
    if (members.empty()) return;
    const std::string start = upper_case(prefix_ + "_" + snake_case(kind));
    const std::string count = names_.claim(start + "_COUNT");
    out_ += "enum {\n";
    for (int number = 1; const std::string& member : members)
      out_ += fmt::format("  {} = {},\n", names_.claim(upper_case(fmt::format("{} {}", start, member))), number++);
    out_ += fmt::format("  {} = {}\n}};\n", count, members.size());
  }

  // `word` is the type of each number.
  std::string member(int index, const std::string& name, std::string_view word) const {
    using Kind = ir::Shape::Kind;
    const ir::Shape& shape = schema_.shapes[index];
    switch (shape.kind) {
      case Kind::Fraction: return fmt::format("struct {{ {} numerator, denominator; }} {};", word, name);
      case Kind::Bag: return fmt::format("struct {{ {} count, keys[{}]; }} {};", word, shape.words - 1, name);
      case Kind::Record: return fmt::format("struct {{ {} }} {};", join(members(shape, word), " "), name);
      case Kind::Flagged:
        return fmt::format("struct {{ {} is_present; {} }} {};", word, member(shape.parts[0], "value", word), name);
      case Kind::List:
        return fmt::format("struct {{ {} count; {} }} {};", word,
                           member(shape.parts[0], fmt::format("items[{}]", shape.capacity), word), name);
      default: return fmt::format("{} {};", word, name);
    }
  }

  Names members(const ir::Shape& record, std::string_view word, Scope fields = Scope(kReservedInC)) const {
    Names lines(record.parts.size());
    for (size_t i = 0; i < lines.size(); ++i)
      lines[i] = member(record.parts[i], fields.claim(snake_case(record.names[i])), word);
    return lines;
  }

  std::string structure(const std::string& name, const Names& lines) {
    std::string type = names_.claim(snake_case(fmt::format("{} {}", prefix_, name)));
    out_ += fmt::format("typedef struct {0} {{\n  {1}\n}} {0};\n", type, join(lines, "\n  "));
    return type;
  }

  void row(const ir::Reflection::Table& table, int index) {
    const std::string& name = schema_.shapes[table.rows].name;
    ir::Shape record{.names = {"row"}, .parts = {table.rows}};
    for (const ir::Reflection::Stored& column : table.columns) {
      record.names.push_back(column.name);
      record.parts.push_back(column.shape);
    }
    const std::string type = structure(name + " row", members(record, "int32_t"));
    out_ += fmt::format(R"(static inline int32_t {0}({1}_run* run, int32_t row, {2}* out) {{
  return {1}_row_words(run, {3}, row, &out->row, sizeof *out / sizeof(int32_t));
}}

)",
                        names_.claim(snake_case(fmt::format("{} get {}", prefix_, name))), prefix_, type, index);
  }

  void event_struct(const ir::Shape& event) {
    if (event.parts.empty()) return;
    structure(event.name + " event", members(event, "int64_t"));
    out_ += "\n";
  }

  const Bundle& bundle_;
  const ir::Schema& schema_;
  std::string prefix_;
  Scope names_;
  std::string out_;
};

}  // namespace

std::string c_declarations(const Bundle& bundle, const std::string& prefix, std::string_view taken) {
  return Declarations(bundle, prefix, taken).write();
}

}  // namespace spar::ship
