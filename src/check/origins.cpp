// Finds the content that `from "file"` names, by what the rules say of the file.
#include <algorithm>
#include <array>

#include "check/cells.h"
#include "tables/encoding.h"

namespace spar::check {
namespace {

using tables::Cell;
using tables::Format;
using Holds = tables::Heading::Holds;

std::optional<int> count_in(const Term& value, int least) {
  const std::optional<Fraction> number = Fraction::parse(value.text);
  if (!number || !number->is_whole() || number->num < least || number->num > limits::kRows) return std::nullopt;
  return static_cast<int>(number->num);
}

struct FileOption {
  std::string name;
  // Gives what it takes, if `value` is not that.
  std::string (*apply)(Format& format, const Term& value);
};

std::string say_sheet(Format& format, const Term& value) {
  format.sheet = value.text;
  format.sheet_span = value.span;
  return value.text.empty() ? "a sheet's name" : "";
}

std::string say_encoding(Format& format, const Term& value) {
  format.encoding = tables::encoding_named(value.text);
  return format.encoding.empty() ? quoted_list(tables::encoding_names()) : "";
}

std::string say_delimiter(Format& format, const Term& value) {
  const std::string text = value.text == "tab" ? "\t" : value.text;
  if (text.size() != 1 || text == "\"" || text == "\n" || text == " ") return R"(one sign, such as ";", or `tab`)";
  format.delimiter = text[0];
  return "";
}

std::string say_decimal(Format& format, const Term& value) {
  format.notation = value.text == "," ? tables::Notation::Comma : tables::Notation::Point;
  return value.text == "," || value.text == "." ? "" : R"("." or ",")";
}

std::string say_header(Format& format, const Term& value) {
  format.header = count_in(value, 1);
  return format.header ? "" : "a row's number, from 1";
}

std::string say_skip(Format& format, const Term& value) {
  format.skip = count_in(value, 0);
  return format.skip ? "" : "how many rows under the header to leave out";
}

std::string say_comments(Format& format, const Term& value) {
  format.comments = value.text == "none" ? "" : value.text;
  return "";
}

std::string say_numbers(Format& format, const Term& value) {
  format.numbers = value.text == "shown" ? Format::Numbers::Shown : Format::Numbers::Stored;
  return value.text == "shown" || value.text == "stored" ? "" : "`shown` or `stored`";
}

Holds what_it_holds(const syntax::Field& field) {
  const Term* type = &field.type;
  while (type->form == Form::TypeOptional || type->form == Form::TypeRange) type = type->parts.data();
  if (field.is_rule || type->text == "text") return Holds::Text;
  if (type->text == "int" || type->text == "decimal") return Holds::Number;
  if (type->text == "list" || type->text == "bag") return Holds::List;
  return type->text == "bool" ? Holds::Flag : Holds::Other;
}

}  // namespace

Format format_of(Checker& checker, const syntax::Origin& origin) {
  const std::array<FileOption, 8> known{{{"sheet", say_sheet},
                                         {"encoding", say_encoding},
                                         {"delimiter", say_delimiter},
                                         {"decimal", say_decimal},
                                         {"header", say_header},
                                         {"skip", say_skip},
                                         {"comments", say_comments},
                                         {"numbers", say_numbers}}};
  Format format;
  std::set<std::string> said;
  for (const Term& option : origin.options) {
    const Term& name = option[0];
    const int index = find_named(known, name.text);
    if (index < 0) {
      checker.fail("unknown-name", name.span, fmt::format("a file has no `{}`", name.text),
                   suggest_among(name.text, names_of(known)));
    } else if (!said.insert(name.text).second) {
      checker.fail("duplicate", name.span, fmt::format("`{}` is said twice", name.text));
    } else if (const std::string wanted = known[index].apply(format, option[1]); !wanted.empty()) {
      checker.fail("bad-value", option[1].span, fmt::format("`{}` takes {}", name.text, wanted));
    } else {
      continue;
    }
    format.is_broken = true;
  }
  return format;
}

Format table_format(Checker& checker, int table) {
  const syntax::Shape& written = checker.rules.tables[table];
  Format format = format_of(checker, written.origin);
  const auto add = [&](const Term& name, const syntax::Reading* reading, Holds holds) {
    format.headings.push_back({header_of(reading, name.text), holds});
  };
  if (written.id_header.present() || is_id_header(written, "id"))
    format.headings.push_back({written.id_header.present() ? written.id_header.text : "id", Holds::Id});
  for (const syntax::Field& field : written.fields) {
    const bool is_read = (field.type.present() || field.is_rule) && !(field.reading && field.reading->join.present());
    const bool is_id = field.name.text == "id" || (field.reading && field.reading->header.present() &&
                                                   field.reading->header.text == written.id_header.text);
    format.is_matrix = format.is_matrix || field.is_matrix;
    if (is_read && !is_id && !field.is_matrix) add(field.name, field.reading.get(), what_it_holds(field));
  }
  for (const syntax::Trait& trait : checker.rules.traits) {
    for (size_t i = 0; trait.table == table && i < trait.handlers.size(); ++i) {
      const syntax::Handler& handler = trait.handlers[i];
      if (handler.column.present()) add(handler.column, handler.reading.get(), Holds::Text);
    }
  }
  return format;
}

const Cell* locate(Checker& checker, const syntax::Origin& origin, const Format& format) {
  const Cell* cell = format.is_broken ? nullptr : checker.shelf.data(origin.file.text, origin.file.span, format);
  for (const Term& key : origin.path) {
    if (cell == nullptr) break;
    const auto inner = std::ranges::find(cell->items, key.text, &Cell::key);
    if (inner == cell->items.end()) {
      Names keys;
      if (cell->kind == Cell::Kind::Object) std::ranges::transform(cell->items, std::back_inserter(keys), &Cell::key);
      checker.fail("unknown-name", key.span,
                   fmt::format("{} has no `{}`", checker.sources.name(cell->span().file), key.text),
                   keys.empty() ? R"(`at` leads into a JSON object; a workbook's sheet is named by `sheet "..."`)"
                                : suggest_among(key.text, keys));
      return nullptr;
    }
    cell = &*inner;
  }
  return cell;
}

const Cell* locate(Checker& checker, const syntax::Origin& origin) {
  return locate(checker, origin, format_of(checker, origin));
}

}  // namespace spar::check
