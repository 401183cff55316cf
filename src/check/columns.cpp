// Pairs the keys of a row or a record with the fields that the rules declare.
#include <algorithm>
#include <utility>

#include "base/unicode.h"
#include "check/cells.h"
#include "tables/spelling.h"

namespace spar::check {
namespace {

using tables::Cell;
using NumberedCells = std::map<int, std::map<int, const Cell*>>;  // By field, then by number.

bool is_under_header(const Cell& row) { return !row.items.empty() && row.items[0].key_span < row.span(); }
bool is_marked(const Field& field) {
  return field.reading && field.reading->mark.present() && field.type->is(Kind::Bool);
}

bool may_be_empty(const Checker& checker, const Field& field) {
  if (field.is_rule) return !runs_rules(checker.game, field) || checker.game.functions[field.function].cells[0] >= 0;
  return field.is_derived() || field.is_joined() || field.is_matrix || field.fallback.present() ||
         field.type->is(Kind::Optional) || field.type->is(Kind::Error);
}

bool is_empty(const Cell* cell, const Field& field) {
  const bool takes_dash = field.is_rule || (field.type != nullptr && field.type->is(Kind::Text));
  return cell == nullptr || (takes_dash ? cell->kind == Cell::Kind::Empty : says_none(*cell));
}

// Whether this is the first time that a header is blamed for `what`.
bool is_news(Checker& checker, Span header, const std::string& what) {
  return checker.lookups.told.try_emplace({header, what}).second;
}

void report_missing(Checker& checker, const Cell& object, const Cell* cell, const Field& field) {
  const char* const help = "fill it in, or give it a default or a `?` in the rules";
  if (cell != nullptr) {
    checker.fail("missing-value", cell->span(), fmt::format("`{}` is empty", header_of(field)), help);
  } else if (!is_under_header(object)) {
    checker.fail("missing-value", object.key_span.known() ? object.key_span : object.span(),
                 fmt::format("`{}` is missing", header_of(field)), help);
  } else if (is_news(checker, object.items[0].key_span, field.name)) {
    checker.fail("missing-value", object.items[0].key_span, fmt::format("the column `{}` is missing", header_of(field)),
                 "add it, or give it a default or a `?` in the rules");
  }
}

// Gives its suggestion, if it has one. Where others are ignored, it is an error only if it is like a missing one.
std::string report_unknown(Checker& checker, const Cell& cell, const Shape& shape,
                           const std::vector<const Cell*>& cells, bool ignores_others) {
  constexpr size_t kMostSuggestions = 1000;
  const auto [told, fresh] = checker.lookups.told.try_emplace({cell.key_span, "?" + shape.name});
  if (!fresh) return told->second;
  const bool is_row = shape.type->is(Kind::Row);
  Names missing;
  for (size_t i = 0; i < cells.size() && checker.diagnostics.size() < kMostSuggestions; ++i) {
    const Field& field = shape.fields[i];
    if (!ignores_others || (cells[i] == nullptr && !field.is_derived() && !field.is_joined()))
      missing.push_back(header_of(field));
  }
  if (is_row && !ignores_others) missing.emplace_back("id");
  const std::string& help = told->second = did_you_mean(cell.key, missing);
  if (ignores_others && help.empty()) return help;
  const TypeRef key = shape.type->key;
  checker.fail("unknown-column", cell.key_span,
               key != nullptr ? fmt::format("no {} is called `{}`", key->name, cell.key)
                              : fmt::format("{} has no {} `{}`", shape.name, is_row ? "column" : "field", cell.key),
               help.empty() ? "declare it in the rules, or start its name with `#` to leave it out" : help);
  return help;
}

void report_rivals(Checker& checker, const Cell& first, const Cell& second, const Field& field) {
  if (!is_news(checker, second.key_span, "=" + field.name)) return;
  checker.report_twice(first.key_span, second.key_span,
                       fmt::format("`{}` and `{}` both stand for `{}`", first.key, second.key, field.name));
}

// `turn1`, `turn2` and so on, as one list.
const Cell* gather(Checker& checker, const std::map<int, const Cell*>& parts, const Field& field) {
  Cell list{.kind = Cell::Kind::List, .content = {.span = parts.begin()->second->span()}};
  const bool keeps_places = field.type->required()->element->is(Kind::Optional);
  const Cell* gap = nullptr;
  for (int expected = std::min(parts.begin()->first, 1); const auto& [number, cell] : parts) {
    if (number != std::exchange(expected, number + 1) && is_news(checker, cell->key_span, "+")) {
      checker.fail("missing-value", cell->key_span, fmt::format("there is no column before `{}`", cell->key),
                   "a list's columns are numbered from 0 or 1, with no gaps");
    }
    if (says_none(*cell) && !keeps_places) {
      gap = gap != nullptr ? gap : cell;
      continue;
    }
    if (gap != nullptr) {
      checker.fail("missing-value", gap->span(), fmt::format("`{}` is empty, and `{}` is not", gap->key, cell->key),
                   "move the later ones up, or keep their places with a `?` after the type of the list's items");
    }
    gap = nullptr;
    list.items.push_back(*cell);
  }
  while (!list.items.empty() && list.items.back().kind == Cell::Kind::Empty) list.items.pop_back();
  if (list.items.empty()) list.kind = Cell::Kind::Empty;
  list.key = header_of(field);
  return &checker.shelf.keep(std::move(list));
}

}  // namespace

bool is_id_header(const syntax::Shape& table, const std::string& header) {
  if (table.id_header.present()) return folded(header) == folded(table.id_header.text);
  const auto claims_it = [&](const syntax::Field& field) {
    return field.name.text != "id" && header_of(field.reading.get(), field.name.text) == header;
  };
  return header.size() == 2 && folded(header) == "id" && std::ranges::none_of(table.fields, claims_it);
}

Match match_header(Checker& checker, const Shape& shape, const std::string& header) {
  const auto [entry, is_new] = checker.lookups.headers.try_emplace(shape.type);
  auto& [known, alike] = entry->second;
  const auto is_id = [&](const std::string& name) {
    return shape.type->is(Kind::Row) && is_id_header(checker.rules.tables[shape.type->index], name);
  };
  for (int index = 0; is_new && index < std::ssize(shape.fields); ++index) {
    const Field& field = shape.fields[index];
    if (shape.type->is(Kind::Row) && field.name == "id" && !field.is_derived()) continue;
    known.emplace(header_of(field), Match{.field = index, .is_id = is_id(header_of(field))});
    if (field.is_derived() || field.is_joined()) continue;
    if (const auto [place, fresh] = alike.emplace(folded(header_of(field)), index); !fresh)
      place->second = Lookups::kSeveral;
  }
  if (const auto found = known.find(header); found != known.end()) return found->second;
  Match& match = known[header] = {.is_id = is_id(header)};
  const std::string name = folded(header);
  const std::optional<tables::Numbered> part = tables::numbered(name);
  if (const auto found = alike.find(name); found != alike.end()) {
    match.field = found->second;
  } else if (part) {
    const auto list = alike.find(part->stem);
    if (list != alike.end() && list->second >= 0 && shape.fields[list->second].type->required()->is_collection())
      match = {list->second, part->number};
  }
  return match;
}

std::vector<const Cell*> match_keys(Checker& checker, const Cell& object, const Shape& shape, Names* suggestions) {
  const bool is_row = shape.type->is(Kind::Row);
  std::vector<const Cell*> cells(shape.fields.size());
  std::vector<const Cell*> others;
  NumberedCells numbered;
  for (const Cell& cell : object.items) {
    const Match match = match_header(checker, shape, cell.key);
    if (match.field < 0) {
      if (!match.is_id && !cell.key.starts_with('#')) others.push_back(&cell);
      continue;
    }
    const Field& field = shape.fields[match.field];
    const Cell*& place = match.number >= 0 ? numbered[match.field][match.number] : cells[match.field];
    if (field.is_derived() || field.is_joined()) {
      if (!is_news(checker, cell.key_span, field.name)) continue;
      checker.fail("read-only", cell.key_span, fmt::format("`{}` is worked out by the rules", cell.key),
                   "to read it from the file, declare it with a type");
    } else if (place != nullptr) {
      report_rivals(checker, *place, cell, field);
    } else {
      place = &cell;
    }
  }
  for (const auto& [field, parts] : numbered) {
    if (cells[field] != nullptr) report_rivals(checker, *cells[field], *parts.begin()->second, shape.fields[field]);
    cells[field] = gather(checker, parts, shape.fields[field]);
  }
  if (others.empty() || (is_row && std::ranges::any_of(shape.fields, &Field::is_matrix))) return cells;
  const bool ignores_others = is_row && checker.rules.tables[shape.type->index].ignores_others;
  if (ignores_others && !is_under_header(object)) return cells;  // In JSON, any row may lack a key.
  for (const Cell* cell : others) {
    std::string suggestion = report_unknown(checker, *cell, shape, cells, ignores_others);
    if (suggestions != nullptr && !suggestion.empty()) suggestions->push_back(std::move(suggestion));
  }
  return cells;
}

std::vector<const Cell*> match_fields(Checker& checker, const Cell& object, const Shape& shape) {
  const bool is_row = shape.type->is(Kind::Row);
  Names misspelt;
  std::vector<const Cell*> cells = match_keys(checker, object, shape, &misspelt);
  for (size_t i = 0; i < cells.size(); ++i) {
    const Field& field = shape.fields[i];
    if (!is_empty(cells[i], field) || may_be_empty(checker, field) || (is_row && field.name == "id")) continue;
    const bool has_place = cells[i] != nullptr || !is_under_header(object);
    if ((field.type->is_collection() || is_marked(field)) && has_place) continue;
    const auto suggests_it = [&](const std::string& help) { return help.ends_with("`" + header_of(field) + "`?"); };
    if (std::ranges::none_of(misspelt, suggests_it)) report_missing(checker, object, cells[i], field);
    cells[i] = nullptr;
  }
  return cells;
}

Constant read_field(Checker& checker, const Cell& owner, const Cell* cell, const Field& field) {
  const auto is_blank = [&] { return field.type->is(Kind::Text) ? cell->kind == Cell::Kind::Empty : says_none(*cell); };
  if (cell == nullptr || ((field.fallback.present() || is_marked(field)) && is_blank())) {
    // A dash in an optional column is none, whatever the default.
    if (cell != nullptr && (cell->kind != Cell::Kind::Empty || cell->is_none) && field.type->is(Kind::Optional))
      return {};
    Constant value = to_constant(field.fallback);
    Constant& held = field.type->is(Kind::Optional) && !value.items.empty() ? value.items[0] : value;
    held.span = cell != nullptr ? cell->span() : owner.span();
    held.is_left_out = cell == nullptr;
    return value;
  }
  if (field.type->key == nullptr) return read_cell(checker, *cell, field.type, field.reading.get());
  return is_spoilt(checker, *cell, field.type)
             ? Constant{}
             : read_record(checker, *cell, field.type, field.fallback, field.reading.get());
}

}  // namespace spar::check
