// Reads lists and records, from JSON or from the text of one cell.
#include <algorithm>

#include "base/unicode.h"
#include "check/cells.h"
#include "tables/spelling.h"

namespace spar::check {
namespace {

using tables::Cell;
using tables::Notation;

// Where `separator` stands outside any square brackets.
std::vector<size_t> places_of(std::string_view separator, std::string_view text) {
  std::vector<size_t> places;
  int depth = 0;
  for (size_t at = 0; at < text.size() && places.size() <= limits::kCapacity; ++at) {
    if (text[at] == '[') ++depth;
    if (text[at] == ']' && depth > 0) --depth;
    if (depth > 0 || !text.substr(at).starts_with(separator)) continue;
    places.push_back(at);
    at += separator.size() - 1;
  }
  return places;
}

bool is_bracketed(std::string_view text) {
  if (!text.starts_with('[')) return false;
  int depth = 0;
  const auto closes = [&](char c) { return (depth += (c == '[' ? 1 : 0) - (c == ']' ? 1 : 0)) == 0; };
  return std::ranges::find_if(text, closes) == text.end() - 1;
}

bool holds_json(std::string_view text) {
  if (!text.starts_with('[')) return false;
  return text.find('"') != std::string::npos || text.find("“") != std::string::npos ||
         trim(text.substr(1)).starts_with('{');
}

// Empty if the cell is one item.
std::string_view separator_in(Checker& checker, const Cell& cell, std::string_view text, TypeRef element) {
  const bool is_text = element->is(Kind::Text);
  if (element->is_named() && find_member(checker, cell, element) > 0 && !tables::is_number(text)) return "";
  for (const std::string_view separator : {"|", "\n", ";", ",", "/"}) {
    if (is_text && separator != "|" && separator != ",") continue;  // The others may well be part of a text.
    if (!places_of(separator, text).empty()) return separator;
  }
  return "";
}

// `1,200` may be two items, and `1,5` one.
std::optional<bool> is_one_number(Checker& checker, const Cell& cell, TypeRef element) {
  const std::string& text = cell.content.text;
  if (cell.notation == Notation::Plain || text.find(',') == std::string::npos) return false;
  const tables::Readings readings = tables::readings_of(text);
  const bool has_comma = cell.notation == Notation::Comma || cell.notation == Notation::LikelyComma;
  const bool may_be_decimal = element->is(Kind::Decimal) && readings.with_comma;
  if (may_be_decimal && has_comma) return true;
  const bool may_be_grouped =
      readings.with_point && !has_comma &&
      (element->is_number() || (element->is_named() && find_member(checker, cell, element) > 0));
  if (!may_be_grouped && (!may_be_decimal || cell.notation != Notation::Unknown)) return false;
  checker.fail("ambiguous", cell.span(), fmt::format("`{}` could be one number, or a list of several", text),
               R"(say what parts the items: put `split ","` or `split "|"` after the column's type)");
  return std::nullopt;
}

// As in `1,000, 2,500`, `0,5, 1,5` or `[1,000]`.
bool has_comma_in_number(std::string_view text, TypeRef element) {
  const bool has_spaced_commas = text.find(", ") != std::string_view::npos;
  for (size_t begin = 0; begin < text.size();) {
    const size_t end = std::min(text.find(", ", begin), text.size());
    const std::string_view part = trim(text.substr(begin, end - begin));
    begin = end + 2;
    if (part.find(',') == std::string_view::npos) continue;
    const tables::Readings readings = tables::readings_of(part);
    if (readings.with_point && (has_spaced_commas || part.find(",0") != std::string_view::npos)) return true;
    if (readings.with_comma && has_spaced_commas && element->is(Kind::Decimal)) return true;
  }
  return false;
}

std::vector<Cell> split_items(Checker& checker, const Cell& cell, TypeRef element, const syntax::Reading* reading) {
  const bool has_brackets = is_bracketed(cell.content.text);
  const Excerpt text = has_brackets ? cell.content.slice(1, cell.content.text.size() - 1).trimmed() : cell.content;
  if (text.text.empty()) return {};
  std::string_view separator = reading != nullptr ? std::string_view(reading->separator.text) : "";
  if (separator.empty()) {
    const std::optional<bool> is_one = has_brackets ? false : is_one_number(checker, cell, element);
    if (!is_one) return {};
    if (!*is_one) separator = separator_in(checker, cell, text.text, element);
    if (separator == "," && element->is_number() && cell.notation != Notation::Plain &&
        has_comma_in_number(text.text, element)) {
      checker.fail("ambiguous", cell.span(),
                   fmt::format("a comma in `{}` could part two items, or stand in a number", excerpt_of(text.text)),
                   R"(say what parts the items: put `split ", "` or `split ","` after the column's type)");
      return {};
    }
  }
  std::vector<size_t> ends = separator.empty() ? std::vector<size_t>() : places_of(separator, text.text);
  ends.push_back(text.text.size());
  // Between commas, a number's mark can only be a point.
  const Notation notation = separator == "," && cell.notation != Notation::Plain ? Notation::Point : cell.notation;
  std::vector<Cell> items;
  items.reserve(ends.size());
  for (size_t begin = 0; const size_t end : ends) {
    items.push_back(Cell::scalar(text.slice(begin, end).trimmed(), notation));
    begin = end + separator.size();
  }
  return items;
}

// `3-5`, `3~5` or `3..5`, as the two numbers of a record. With fields such as `min` and `max`, one number serves for
// both.
std::optional<Cell> range_in(const Cell& cell, const Shape& shape) {
  const std::vector<TypeRef>& fields = shape.type->fields;
  if (fields.size() != 2 || shape.type->key != nullptr || !fields[0]->is_number() || !fields[1]->is_number()) return {};
  const Excerpt& text = cell.content;
  const auto pair = [&](size_t first_end, size_t second_begin) {
    Cell object{.kind = Cell::Kind::Object, .content = {.span = cell.span()}};
    object.items = {Cell::scalar(text.slice(0, first_end).trimmed(), cell.notation),
                    Cell::scalar(text.slice(second_begin, text.text.size()).trimmed(), cell.notation)};
    for (size_t i = 0; i < 2; ++i) {
      object.items[i].key = shape.fields[i].name;
      object.items[i].key_span = cell.span();
    }
    return object;
  };
  for (const std::string_view mark : {"~", "..", "–", "～", "-"}) {
    if (const size_t at = text.text.find(mark, 1); at != std::string::npos) return pair(at, at + mark.size());
  }
  const std::string& first = shape.fields[0].name;
  if (first == "min" || first == "low" || first == "최소") return pair(text.text.size(), 0);
  return std::nullopt;
}

}  // namespace

Constant read_collection(Checker& checker, const Cell& cell, TypeRef type, const syntax::Reading* reading) {
  if (cell.kind == Cell::Kind::Object) return reject_cell(checker, cell, type);
  if (cell.kind == Cell::Kind::Scalar && holds_json(cell.content.text)) {
    const std::optional<Cell> json = checker.shelf.json_in(cell);
    return json ? read_collection(checker, *json, type, reading) : Constant{};
  }
  const bool is_split = cell.kind == Cell::Kind::Scalar && !says_none(cell);
  const std::vector<Cell> split =
      is_split ? split_items(checker, cell, type->element->required(), reading) : std::vector<Cell>();
  const std::vector<Cell>& items = cell.kind == Cell::Kind::List ? cell.items : split;
  const int capacity = type->capacity > 0 ? type->capacity : limits::kCapacity;
  Constant list;
  if (std::ssize(items) > capacity) {
    const bool is_counted = items.size() <= limits::kCapacity || !is_split;
    checker.fail("limit", cell.span(),
                 fmt::format("this has {} items, and its capacity is {}",
                             is_counted ? std::to_string(items.size()) : "too many", capacity));
    return list;
  }
  if (is_split && !checker.shelf.count_cells(std::ssize(items), cell.span())) return list;
  // A separator is that of the outermost list.
  const syntax::Reading* const inner = type->element->required()->is_collection() && is_split ? nullptr : reading;
  list.items.reserve(items.size());
  for (const Cell& item : items) list.items.push_back(read_cell(checker, item, type->element, inner));
  return list;
}

Constant read_record(Checker& checker, const Cell& cell, TypeRef type, const Node& defaults,
                     const syntax::Reading* reading) {
  if (cell.kind == Cell::Kind::Scalar) {
    const bool is_json = cell.content.text.starts_with('{');
    const std::optional<Cell> object = is_json ? checker.shelf.json_in(cell) : range_in(cell, checker.game.shape(type));
    if (object) return read_record(checker, *object, type, defaults, reading);
    if (is_json) return {};
  }
  if (cell.kind != Cell::Kind::Object)
    return reject_cell(checker, cell, type, R"(a record is a JSON object, as `{"name": value}`)");
  const bool is_marked = type->key != nullptr && reading != nullptr && reading->mark.present();
  std::optional<Shape> own;
  if (defaults.op == Op::Record || is_marked) {
    own = checker.game.shape(type);
    const auto mark = is_marked ? std::make_shared<syntax::Reading>(syntax::Reading{.mark = reading->mark}) : nullptr;
    for (size_t i = 0; i < own->fields.size(); ++i) {
      if (defaults.op == Op::Record) own->fields[i].fallback = defaults[i];
      if (is_marked) own->fields[i].reading = mark;
    }
  }
  const Shape& shape = own ? *own : checker.game.shape(type);
  const std::vector<const Cell*> cells = match_fields(checker, cell, shape);
  Constant record;
  for (size_t i = 0; i < type->fields.size(); ++i)
    record.items.push_back(read_field(checker, cell, cells[i], shape.fields[i]));
  return record;
}

}  // namespace spar::check
