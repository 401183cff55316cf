// Applies `--scenario`, `--params FILE` and `--set PATH=VALUE`.
#include <charconv>

#include "base/unicode.h"
#include "check/checker.h"

namespace spar::check {
namespace {

Param* find_param(Checker& checker, const Term& name, bool or_table) {
  Game& game = checker.game;
  Names known;
  for (size_t i = 0; or_table && i < checker.rules.tables.size(); ++i) known.push_back(game.tables[i].name);
  std::string elsewhere;
  for (Param& param : game.params) {
    const bool applies = is_for(param, game.scenario);
    if (param.name == name.text && applies) return &param;
    if (param.name == name.text) elsewhere = "it belongs to `--scenario " + game.scenarios[param.scenario].name + "`";
    if (applies) known.insert(known.begin(), param.name);
  }
  checker.fail(kUsageError, name.span,
               fmt::format("no parameter {}here is called `{}`", or_table ? "or table " : "", name.text),
               elsewhere.empty() ? suggest_among(name.text, known) : elsewhere);
  return nullptr;
}

// Walks one PATH, a step at a time.
class Setter {
 public:
  Setter(Checker& checker, const std::string& setting)
      : checker_(checker),
        game_(checker.game),
        source_(checker.sources.whole(checker.sources.add("--set", composed(setting)))) {}

  void apply() {
    checker_.setting_files.push_back(source_.span.file);
    if (source_.text.find('=') == std::string::npos) {
      checker_.fail(kUsageError, source_.span, "a setting is written PATH=VALUE");
      return;
    }
    split_at(source_.text.find('='));
    const Term name = next_name();
    if (const int table = find_named(game_.tables, name.text);
        table >= 0 && game_.tables[table].rows != Shape::Rows::Traits) {
      set_cell(table);
    } else if (Param* param = find_param(checker_, name, true)) {
      set_within(param->value, param->type);
    }
  }

 private:
  void split_at(size_t equals) {
    end_ = equals;
    value_ = tables::Cell::scalar(source_.slice(end_ + 1, source_.text.size()).trimmed());
  }

  std::string_view rest() const { return std::string_view(source_.text).substr(at_, end_ - at_); }

  Term take(size_t length) {
    const Excerpt part = source_.slice(at_, at_ + length).trimmed();
    at_ += length;
    return {.span = part.span, .text = part.text};
  }

  Term next_name() {
    if (rest().starts_with('.')) ++at_;
    return take(std::min(rest().find_first_of(".["), rest().size()));
  }

  // An id may hold `.` or `=` itself, so the longest that fits is meant.
  Term next_id(const Shape& table) {
    if (rest().starts_with('.')) ++at_;
    const std::string_view text = std::string_view(source_.text).substr(at_);
    for (size_t dot = text.rfind('.', text.rfind('=')); dot != std::string::npos && dot > 0;
         dot = text.rfind('.', dot - 1)) {
      if (!table.numbers.contains(std::string(text.substr(0, dot)))) continue;
      split_at(source_.text.find('=', at_ + dot));
      return take(dot);
    }
    return next_name();
  }

  int next_field(const Shape& shape) {
    const Term name = next_name();
    const int index = find_named(shape.fields, name.text);
    if (index >= 0 && is_settable(shape, shape.fields[index])) return index;
    if (index >= 0 && name.text == "id") {
      checker_.fail(kUsageError, name.span, "`id` names the row, and cannot be set");
    } else if (index >= 0) {
      checker_.fail(kUsageError, name.span,
                    fmt::format("`{}` is worked out by the rules, and cannot be set", name.text));
    } else {
      checker_.fail(
          kUsageError, name.span,
          name.text.empty() ? "the path must go on to a column" : fmt::format("{} has no `{}`", shape.name, name.text),
          suggest_among(name.text, names_of(shape.fields)));
    }
    return -1;
  }

  void set_cell(int table) {
    Shape& shape = game_.tables[table];
    const Node row = member_named(checker_, shape.type, next_id(shape));
    const int index = row.failed() ? -1 : next_field(shape);
    if (index < 0) return;
    Field& column = shape.fields[index];
    const int at = static_cast<int>(row.number.num) - 1;
    if (!column.is_rule) {
      set_within(column.cells[at], column.type, column.reading.get());
    } else if (!rest().empty() || (value_.kind == tables::Cell::Kind::Empty && runs_rules(game_, column) &&
                                   game_.functions[column.function].cells[0] < 0)) {
      checker_.fail(kUsageError, source_.span, fmt::format("`{}` is set to a whole rule", column.name));
    } else {
      load_rule_cell(checker_, table, column, at, value_);
    }
  }

  void set_within(Constant& place, TypeRef type, const syntax::Reading* reading = nullptr) {
    if (rest().empty()) {
      place = read_cell(checker_, value_, type, type->required()->is_collection() ? nullptr : reading);
    } else if (type->is(Kind::Optional) && !place.items.empty()) {
      set_within(place.items[0], type->element);
    } else if (type->is(Kind::Record)) {
      const int index = next_field(game_.shape(type));
      if (index >= 0) set_within(place.items[index], type->fields[index]);
    } else if (type->is(Kind::List) && rest().starts_with('[') && rest().find(']') != std::string::npos) {
      const Term step = take(rest().find(']') + 1);
      size_t index = 0;
      const auto [stop, error] = std::from_chars(&step.text[1], &step.text.back(), index);
      if (error == std::errc() && stop == &step.text.back() && index < place.items.size()) {
        set_within(place.items[index], type->element);
      } else {
        checker_.fail(kUsageError, step.span, fmt::format("this list has {}", counted(std::ssize(place.items), "item")),
                      "the first is [0]");
      }
    } else {
      checker_.fail(kUsageError, take(rest().size()).span, fmt::format("{} has no such part", with_article(type)));
    }
  }

  Checker& checker_;
  Game& game_;
  Excerpt source_;
  tables::Cell value_;
  size_t at_ = 0;
  size_t end_ = 0;
};

// To a table `""` and `null` are both a cell left blank. In a parameter the first is a text, and the second is none
// wherever there can be none, so that what a game gives can be given back.
void mark_blanks(tables::Cell& cell) {
  using CellKind = tables::Cell::Kind;
  if (cell.kind == CellKind::Empty && cell.span().begin == cell.span().end) cell.kind = CellKind::Scalar;
  cell.is_none = cell.kind == CellKind::Empty;
  for (tables::Cell& item : cell.items) mark_blanks(item);
}

// A map keeps its default for each key that is left out.
void give(Checker& checker, Constant& place, TypeRef type, const tables::Cell& cell) {
  if (type->key == nullptr || cell.kind != tables::Cell::Kind::Object) {
    place = read_cell(checker, cell, type);
    return;
  }
  const std::vector<const tables::Cell*> cells = match_keys(checker, cell, checker.game.shape(type));
  for (size_t key = 0; key < cells.size(); ++key) {
    if (cells[key] != nullptr && (!cells[key]->is_none || type->fields[key]->is(Kind::Optional)))
      give(checker, place.items[key], type->fields[key], *cells[key]);
  }
}

}  // namespace

void open_params(Checker& checker) {
  checker.given_params = checker.request.recorded_params;
  if (checker.request.params.empty()) return;
  checker.setting_files.push_back(checker.sources.count());
  const tables::Cell* given = checker.folder.outside_json(checker.request.params);
  if (given == nullptr || given->kind == tables::Cell::Kind::Object) {
    checker.given_params = given;
  } else {
    checker.fail(kUsageError, given->span(), "a file of parameters is one object", R"(write `{ "name": value }`)");
  }
}

void apply_request(Checker& checker) {
  const Request& request = checker.request;
  if (!checker.diagnostics.empty()) return;  // The values to change may be half read.
  Game& game = checker.game;
  if (!request.scenario.empty()) {
    game.scenario = find_named(game.scenarios, composed(request.scenario));
    if (game.scenario < 0) {
      checker.fail(kUsageError, {}, fmt::format("no scenario is called `{}`", request.scenario),
                   suggest_among(request.scenario, names_of(game.scenarios)));
    }
  }
  if (!checker.diagnostics.empty()) return;
  for (size_t i = 0; checker.given_params != nullptr && i < checker.given_params->items.size(); ++i) {
    tables::Cell cell = checker.given_params->items[i];
    mark_blanks(cell);
    Param* param =
        cell.key.starts_with('#') ? nullptr : find_param(checker, {.span = cell.key_span, .text = cell.key}, false);
    if (param != nullptr) give(checker, param->value, param->type, cell);
  }
  if (!checker.diagnostics.empty()) return;
  for (const std::string& setting : request.settings) Setter(checker, setting).apply();
}

std::string root_of_path(std::string_view path) { return composed(trim(path.substr(0, path.find_first_of(".[=")))); }

}  // namespace spar::check
