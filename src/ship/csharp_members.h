// Writes the members of one C# class.
#pragma once

#include "ship/csharp_types.h"

namespace spar::ship {

// Wherever a member has a `value`, that is an expression of the class Value.
class CsharpMembers {
 public:
  // A name added to `inherited` renames a game's member, and breaks its host. So a later member of a base is left out,
  // and may be hidden.
  CsharpMembers(CsharpTypes& types, std::string owner, const Names& inherited = {});

  std::string claim(std::string_view name) { return names_.claim(name); }
  void add(std::string line) { lines_.push_back(std::move(line)); }
  const Names& lines() const { return lines_; }

  void property(const std::string& name, CsharpShape shape, const std::string& value);
  void fields(CsharpShape record, const std::string& value);
  void stored(const ir::Schema& schema, const std::vector<ir::Reflection::Stored>& fields);
  // `Traits` and `Stacks`, if there are any traits.
  void traits(CsharpShape shape, const std::string& value);
  // Of a scenario.
  void parameter(const std::string& name, CsharpShape shape);
  void constructor(CsharpShape record);
  void rule(const ir::Schema& schema, const ir::Reflection::Rule& rule);

 private:
  struct Signature {
    std::string parameters;
    std::string values;  // An array of them.
  };
  Signature signature_of(CsharpShape record);

  CsharpTypes& types_;
  std::string owner_;
  CsharpScope names_;
  Names lines_;
};

}  // namespace spar::ship
