#include "survey/guesses.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/scoped.h"
#include "base/unicode.h"
#include "survey/naming.h"
#include "tables/spelling.h"

namespace spar::survey {
namespace {

using tables::Cell;

template <class Test>
bool mostly(const Names& texts, Test test) {
  const auto passes = [&](const std::string& text) { return static_cast<bool>(test(text)); };
  return is_most(std::ranges::count_if(texts, passes), std::ssize(texts));
}

// Without what a spreadsheet has spoilt, which says nothing of the type.
Names texts_of(const Cells& values) {
  Names texts;
  for (const Cell* cell : values) {
    const bool is_sound =
        cell->mark == tables::Mark::None || cell->mark == tables::Mark::Number || cell->mark == tables::Mark::Rounded;
    if (is_sound && !tables::is_error_value(cell->content.text)) texts.push_back(composed(cell->content.text));
  }
  return texts;
}

Cells filled_among(Cells cells) {
  std::erase_if(cells, [](const Cell* cell) { return !is_filled(cell); });
  return cells;
}

// `101,102`, where amounts would be round or of differing lengths.
bool may_list_ids(const Names& texts) {
  const auto has_comma = [](const std::string& text) { return text.find(',') != std::string::npos; };
  const auto is_like_ids = [](const std::string& text) {
    return text.size() % 4 == 3 && text.find(",0") == std::string::npos && !text.ends_with("00");
  };
  return std::ranges::any_of(texts, has_comma) && std::ranges::all_of(texts, is_like_ids);
}

// Empty if they are not numbers.
std::string number_type(const Names& texts, bool has_decimal_comma) {
  const auto value = [&](const std::string& text) {
    const tables::Readings readings = tables::readings_of(text);
    return has_decimal_comma ? readings.with_comma : readings.with_point;
  };
  const auto is_list = [&](const std::string& text) {
    return !value(text) && text.find_first_of("|,;[") != std::string::npos;
  };
  if (!mostly(texts, value) || std::ranges::any_of(texts, is_list) || (!has_decimal_comma && may_list_ids(texts)))
    return "";
  const auto is_decimal = [&](const std::string& text) {
    return value(text) && (!value(text).value_or(Fraction{}).is_whole() || text.ends_with('%'));
  };
  const auto is_too_long = [&](const std::string& text) {
    return std::abs(value(text).value_or(Fraction{}).to_double()) > INT32_MAX;
  };
  if (!mostly(texts, std::not_fn(is_too_long))) return "text";
  return std::ranges::any_of(texts, is_decimal) ? "decimal" : "int";
}

bool are_flags(const Names& texts) {
  const auto is_word = [](const std::string& text) { return !tables::is_number(text); };
  // Among numbers other than 1, `X` is more likely a cost that varies.
  const bool has_counts =
      std::ranges::any_of(texts, [&](const std::string& text) { return !is_word(text) && text != "1"; });
  const auto is_proof = [&](const std::string& text) {
    return is_word(text) && tables::flag_in(text) && !(has_counts && tables::is_cross(text));
  };
  return mostly(texts, tables::flag_in) && std::ranges::any_of(texts, is_proof);
}

bool is_prose(const std::string& header) {
  const std::string name = folded(header);
  const auto is_part = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"name", "desc", "text", "note", "title", "comment", "memo", "image",
                                              "icon", "path", "이름", "설명", "비고", "메모"},
      is_part);
}

bool could_be_member(const std::string& text) {
  constexpr size_t kLongest = 40;
  return text.size() <= kLongest && text.find_first_of("`\r\n(){}=.,|/") == std::string::npos &&
         std::ranges::count(text, ' ') < 2 && !folded(text).empty();
}

bool is_alike(const Names& members, const std::string& text) {
  return std::ranges::count(members, folded(text), [](const std::string& member) { return folded(member); }) > 0;
}

}  // namespace

std::string mark_of(const Cells& cells, const Find& owner) {
  tables::Flags flags;
  for (const Cell* cell : cells) flags.add(cell != nullptr ? std::string_view(cell->content.text) : "");
  if (tables::is_circle(flags.yes) || (flags.are_doubtful() && !flags.yes.empty()))
    return " marked " + in_quotes(flags.yes);
  if (flags.crosses == 0) return "";
  for (const Column& column : owner.columns) {  // A cross means one thing in a table.
    const auto circle = std::ranges::find_if(
        column.cells, [](const Cell* cell) { return cell != nullptr && tables::is_circle(cell->content.text); });
    if (circle != column.cells.end()) return " marked " + in_quotes((*circle)->content.text);
  }
  return std::ranges::all_of(cells, is_filled) ? "" : R"( marked "X")";
}

const Find* Guesser::table_named(const Names& values, const std::string& header, const Find& owner) const {
  const Find* best = nullptr;
  int64_t best_count = 0;
  const std::string name = folded(header);
  for (const Find& table : finds_) {
    if (table.ids.empty()) continue;
    const bool is_hinted = name.find(folded(table.name)) != std::string::npos;
    // Any small numbers are among a table's ids by chance.
    const auto is_long = [](const std::string& value) { return value.size() > 3; };
    const bool sounds_like_id = name.ends_with("id") || name.ends_with("번호");
    if (table.has_whole_ids && !is_hinted && !sounds_like_id && !std::ranges::all_of(values, is_long)) continue;
    if (&table == &owner && (is_prose(header) || values == owner.ids)) continue;
    const int64_t count =
        std::ranges::count_if(values, [&](const std::string& id) { return table.known_ids.contains(id); });
    const int64_t merit = (count * 4) + (is_hinted ? 2 : 0) + (&table != &owner ? 1 : 0);
    if (!is_most(count, std::ssize(values)) || merit <= best_count) continue;
    best = &table;
    best_count = merit;
  }
  return best;
}

std::string Guesser::new_type(const std::string& header, const Find& owner) {
  const std::string name = singular(type_name(header));
  return unique_among(names_, names_.contains(name) ? type_name(owner.name) + name : name);
}

std::string Guesser::enum_of(const Names& texts, const std::string& header, const Find& owner) {
  constexpr size_t kMostMembers = 40;
  if (is_prose(header) || !std::ranges::all_of(texts, could_be_member)) return "";
  Names members;
  for (const std::string& text : texts) {
    if (!is_alike(members, text)) members.push_back(text);
    if (members.size() > kMostMembers) return "";
  }
  for (Enum& known : enums_) {
    const auto is_known = [&](const std::string& member) { return is_alike(known.members, member); };
    const int64_t shared = std::ranges::count_if(members, is_known);
    if (shared == 0 || (known.header != folded(header) && shared * 2 <= std::ssize(members))) continue;
    std::erase_if(members, is_known);
    known.members.insert(known.members.end(), members.begin(), members.end());
    return known.name;
  }
  if (members.size() * 4 > texts.size() * 3) return "";
  return enums_.emplace_back(Enum{new_type(header, owner), folded(header), std::move(members)}).name;
}

std::string Guesser::record_of(const Cells& objects, const std::string& header, const Find& owner) {
  const std::vector<Column> columns = columns_in(objects);
  if (columns.empty()) return "text";
  const std::string name = new_type(header, owner);
  const Scoped inside(depth_, depth_ + 1);
  Names fields;
  for (const Column& column : columns) {
    const std::string field = column_name(column.header);
    fields.push_back(fmt::format("  {}: {}\n", folded(field) == folded(column.header) ? field : spelt(column.header),
                                 declaration(column, owner)));
  }
  records_.push_back(fmt::format("record {} {{\n{}}}\n", name, join(fields, "")));
  return name;
}

// Empty unless they are JSON's lists or objects, as they stand or in a cell.
std::string Guesser::structure_of(const Cells& values, const std::string& header, const Find& owner) {
  Cells lists;
  Cells objects;
  for (const Cell* cell : values) {
    const std::string_view text = cell->content.text;
    if (text.find_first_of("{[") == 0 && text.find('"') != std::string::npos) {
      if (std::optional<Cell> json = shelf_.json_in(*cell, true)) cell = &shelf_.keep(std::move(*json));
    }
    if (cell->kind == Cell::Kind::List) lists.push_back(cell);
    if (cell->kind == Cell::Kind::Object) objects.push_back(cell);
  }
  if (objects.size() > lists.size()) return record_of(objects, header, owner);
  if (lists.empty()) return "";
  Cells items;
  for (const Cell* list : lists) {
    for (const Cell& item : list->items) items.push_back(&item);
  }
  const Cells filled = filled_among(items);
  return fmt::format("list<{}{}>", type_of(filled, header, owner), filled.size() < items.size() ? "?" : "");
}

// Empty unless the cells have a separator, between items that are something other than texts.
std::string Guesser::list_of(const Cells& values, const std::string& header, const Find& owner) {
  const auto is_bracketed = [](const Cell* cell) {
    return cell->content.text.starts_with('[') && cell->content.text.ends_with(']');
  };
  const auto is_used = [&](char sign) {
    return std::ranges::any_of(values,
                               [&](const Cell* cell) { return cell->content.text.find(sign) != std::string::npos; });
  };
  const std::string_view signs = "|;,/";
  const auto* const separator = std::ranges::find_if(signs, is_used);
  const bool have_brackets = std::ranges::all_of(values, is_bracketed);
  if (is_prose(header) || (separator == signs.end() && !have_brackets)) return "";
  const auto is_chance = [](const Cell* cell) {
    const std::string& text = cell->content.text;
    return text.find('/') == std::string::npos || (text.starts_with("1/") && text.rfind('/') == 1);
  };
  if (!have_brackets && *separator == '/' && std::ranges::all_of(values, is_chance)) return "";
  Cells items;
  for (const Cell* cell : values) {
    std::string_view text = cell->content.text;
    if (is_bracketed(cell)) text = text.substr(1, text.size() - 2);
    while (!trim(text).empty() && items.size() < limits::kRows) {
      const size_t end = std::min(text.find_first_of(signs), text.size());
      items.push_back(&shelf_.keep(Cell::scalar({std::string(trim(text.substr(0, end)))})));
      text.remove_prefix(std::min(end + 1, text.size()));
    }
  }
  items = filled_among(items);
  const auto has_bracket = [](const Cell* item) { return item->content.text.find('[') != std::string::npos; };
  if (std::ranges::any_of(items, has_bracket)) return "";
  const std::string type = type_of(items, header, owner);
  return type != "text" || have_brackets || *separator == '|' ? "list<" + type + ">" : "";
}

std::string Guesser::range_of(const Names& texts) {
  const auto is_digits = [](std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789 ") == std::string::npos;
  };
  const auto is_range = [&](std::string_view text) {
    const size_t mark = text.find_first_of("-~");
    return mark != std::string::npos && is_digits(text.substr(0, mark)) && is_digits(text.substr(mark + 1));
  };
  const auto fits = [&](const std::string& text) {
    return is_range(text) || is_digits(text) || tables::looks_like_date(text);
  };
  if (!std::ranges::all_of(texts, fits) || std::ranges::none_of(texts, is_range)) return "";
  if (range_.empty()) {
    range_ = unique_among(names_, "Range");
    records_.push_back(fmt::format("record {} {{ min, max: int }}\n", range_));
  }
  return range_;
}

std::string Guesser::type_of(const Cells& values, const std::string& header, const Find& owner) {
  if (std::string type = structure_of(values, header, owner); !type.empty()) return type;
  const Names texts = texts_of(values);
  if (texts.empty()) return "text";
  if (const Find* table = table_named(texts, header, owner)) {
    const auto is_list = [&](const std::string& text) {
      return !table->known_ids.contains(text) && text.find_first_of("|;,/") != std::string::npos;
    };
    if (std::ranges::none_of(texts, is_list)) return table->name;
  }
  if (are_flags(texts)) return "bool";
  std::string type = range_of(texts);
  if (type.empty()) type = number_type(texts, owner.has_decimal_comma);
  if (type.empty() && std::ranges::none_of(texts, tables::looks_like_date)) type = list_of(values, header, owner);
  if (type.empty()) type = enum_of(texts, header, owner);
  return type.empty() ? "text" : type;
}

std::string Guesser::declaration(const Column& column, const Find& owner) {
  const Cells values = filled_among(column.cells);
  std::string type = type_of(values, column.header, owner);
  if (column.is_list)
    return fmt::format("list<{}{}>", type, column.has_gaps ? "?" : "") + (type == "bool" ? mark_of(values, owner) : "");
  const auto any = [&](auto test) {
    return std::ranges::any_of(column.cells,
                               [&](const Cell* cell) { return cell != nullptr && test(cell->content.text); });
  };
  const bool has_blanks = values.size() < column.cells.size();
  if (type == "bool" && depth_ == 0 && !mark_of(column.cells, owner).empty())
    return type + mark_of(column.cells, owner);
  if (type.starts_with("list<")) {
    const auto is_grouped = [](const std::string& text) {
      return text.find(',') != std::string::npos && tables::readings_of(text).with_point;
    };
    const auto is_plainly_split = [](const std::string& text) {
      return text.find(',') != std::string::npos && !tables::readings_of(text).with_point;
    };
    return depth_ == 0 && any(is_grouped) && any(is_plainly_split) ? type + R"( split ",")" : type;
  }
  if (!has_blanks) return type;
  if (type == "text") return any(tables::is_dash) ? "text?" : R"(text = "")";
  // Where 0 is also written out, a blank may well mean something else.
  const bool says_zero = any([](const std::string& text) { return text == "0"; });
  if ((type == "int" || type == "decimal") && !any(tables::is_dash) && !says_zero) return type + " = 0";
  if (type != "bool") return type + "?";
  return any([](const std::string& text) { return tables::flag_in(text) == true; }) ? "bool = false" : "bool?";
}

std::string Guesser::types() const {
  constexpr int kWidth = 120;
  std::string text;
  for (const Enum& each : enums_) {
    Names members(each.members.size());
    std::ranges::transform(each.members, members.begin(), spelt);
    const std::string line = fmt::format("enum {} {{ {} }}\n", each.name, join(members, ", "));
    text +=
        display_width(line) <= kWidth ? line : fmt::format("enum {} {{\n  {}\n}}\n", each.name, join(members, "\n  "));
  }
  return text + (text.empty() || records_.empty() ? "" : "\n") + join(records_, "\n");
}

}  // namespace spar::survey
