// What a game's names and types become in C#, and the expressions that read and write their values.
#pragma once

#include <map>

#include "ship/bundle.h"
#include "ship/csharp_names.h"

namespace spar::ship {

struct CsharpShape {
  const ir::Schema* schema = nullptr;
  int index = -1;
  bool has_whole_entities = false;  // As a variable has. Anywhere else, and within a record, an entity is a Ref.

  const ir::Shape& form() const { return schema->shapes[index]; }
  CsharpShape part(size_t at) const;
};

struct CsharpEnum {
  const check::Shape* source = nullptr;
  std::string name;
};

class CsharpTypes {
 public:
  explicit CsharpTypes(const Bundle& bundle);

  // For a class that the rules do not name, such as that of a row. Those that they do name come first.
  std::string claim(std::string_view name, std::string_view suffix) { return names_.claim(name, suffix); }

  const std::vector<CsharpEnum>& enums() const { return enums_; }
  // Each that type() has met so far.
  const std::vector<CsharpShape>& records() const { return records_; }

  // Of its enum, record or entity, whether or not it is optional.
  std::string declared_name(CsharpShape shape) const;
  std::string type(CsharpShape shape);
  // A type that can also be null.
  std::string nullable_type(CsharpShape shape);
  // From an expression of the class Value, and to one. `depth` keeps the variables of nested lambdas apart.
  std::string read(CsharpShape shape, const std::string& value, int depth = 0);
  std::string read_nullable(CsharpShape shape, const std::string& value, int depth = 0);
  // `name` is a literal, for the complaint about a null.
  std::string write(CsharpShape shape, const std::string& value, const std::string& name, int depth = 0);
  std::string write_nullable(CsharpShape shape, const std::string& value, const std::string& name, int depth = 0);
  // A constant for a field whose first word is `word`. For a list it is null.
  std::string fallback(CsharpShape shape, int64_t word) const;

  static bool may_be_none(CsharpShape shape);

 private:
  std::string enum_named(const std::string& name, const Names& members) const;
  std::string key_of(const ir::Shape& map) const;
  // These three are for a value that is not none.
  std::string present_type(CsharpShape shape);
  std::string read_present(CsharpShape shape, const std::string& value, int depth);
  std::string write_present(CsharpShape shape, const std::string& value, const std::string& name, int depth);

  const check::Game& rules_;
  CsharpScope names_;
  std::vector<CsharpEnum> enums_;
  std::map<std::string, std::string> classes_;  // Of records and entities.
  std::vector<CsharpShape> records_;
};

}  // namespace spar::ship
