#include "serve/cells.h"

#include "base/unicode.h"
#include "game/places.h"
#include "serve/refusal.h"

namespace spar::serve {

using check::Kind;
using report::Json;

Names choices_for(const check::Game& rules, check::TypeRef type) {
  constexpr size_t kMostChoices = 1000;
  if (type->is(Kind::Bool)) return {"true", "false"};
  return type->is_named() && rules.shape(type).members.size() <= kMostChoices ? rules.shape(type).members : Names();
}

CellChoices cell_choices(const check::Game& rules) {
  CellChoices all;
  for (const check::Shape& table : rules.tables) {
    for (const check::Field& column : table.fields) {
      if (column.function >= 0 || column.type->required()->is(Kind::Bool)) continue;
      if (Names names = choices_for(rules, column.type->required()); !names.empty())
        all[table.name][folded(header_of(column))] = std::move(names);
    }
  }
  return all;
}

Json number_in_cell(const Edition& edition, const std::string& table, size_t row, const std::string& column) {
  const check::Game* const rules = edition.game.rules.get();
  if (rules == nullptr) throw Refusal(kGameErrors, "mend the game's errors first");
  const int index = find_named(rules->tables, table);
  const Sheet* const sheet = edition.sheet(table);
  for (int member = 0; index >= 0 && sheet != nullptr && member < std::ssize(rules->tables[index].members); ++member) {
    const check::Shape& shape = rules->tables[index];
    if (std::cmp_not_equal(sheet->locate(shape.member_spans[member]).first, row)) continue;
    for (const game::Place& cell :
         game::parts_of(*rules, {.path = table + "." + shape.members[member], .table = index, .row = member})) {
      if (cell.is_number() && folded(header_of(shape.fields[cell.column])) == folded(column))
        return {{"path", cell.path}, {"value", report::exact(cell.value->number, cell.scale())}};
    }
  }
  throw Refusal(kMissing, "this cell holds no number of the game's");
}

}  // namespace spar::serve
