// The grammar of what has fields or handlers: records, entities, tables, families and traits.
#pragma once

#include "syntax/cursor.h"

namespace spar::syntax {

Term text(Cursor& cursor, std::string_view what);
Term value_after_equals(Cursor& cursor);
// `: type`, `= value` or both.
Field typed(Cursor& cursor, Term name);
std::vector<Field> parameters(Cursor& cursor);
// `a, b: type = value`
void variables(Cursor& cursor, std::vector<Field>& fields);
// `a, b`
void names(Cursor& cursor, std::vector<Term>& found, std::string_view what);
Origin origin(Cursor& cursor);

// Each follows its first word.
void record(Cursor& cursor, Rules& rules);
void entity(Cursor& cursor, Rules& rules);
void table(Cursor& cursor, Rules& rules);
void family(Cursor& cursor, Rules& rules);
void trait(Cursor& cursor, Rules& rules);
void lone_handler(Cursor& cursor, Rules& rules);

}  // namespace spar::syntax
