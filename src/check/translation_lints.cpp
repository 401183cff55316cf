// Finds the texts and names that people can come to see, and holds them against the translations.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/korean.h"
#include "base/unicode.h"
#include "check/lints.h"
#include "check/slice.h"

namespace spar::check {
namespace {

// Where each is written, by its text and by any other key that serves, as `Card.Strike`.
using Seen = std::map<std::pair<std::string, std::string>, Span>;

class Audience {
 public:
  explicit Audience(const Game& game) : game_(game), visited_(game.functions.size()) {
    for (const Entry& scenario : game.scenarios) look_at(scenario);
    add_members(game.shape(game.outcome));
    if (game.player->high > 1) add_members(game.shape(game.player));
  }

  const Seen& seen() const { return seen_; }

 private:
  void add(const std::string& text, Span span, std::string qualified = {}) {
    if (span.known()) seen_.emplace(std::pair(text, std::move(qualified)), span);
  }
  void add_text(int64_t text) { add(game_.texts[text], game_.text_spans[text]); }

  void look_at(const Entry& scenario) {
    add(scenario.name, scenario.span);
    add_function(scenario.view);
    const Reach reach = reach_of(game_, {scenario.function, scenario.view});
    std::set<int> offered;
    std::set<int> labelled;
    for (size_t function = 0; function < game_.functions.size(); ++function) {
      if (!reach.functions[function]) continue;
      walk(game_.functions[function].body, [&](const Node& node) {
        if (node.op == Op::Say) add_node(node);
        if (node.op == Op::Option) offered.insert(node.index);
        if (node.op == Op::EachOffer && (node[0][kText].op != Op::Word || node[0][kText][0].index != 0))
          labelled.insert(node.index);
      });
    }
    for (const int option : offered) {
      if (!labelled.contains(option)) add(game_.options[option].name, game_.options[option].span);
    }
  }

  void add_function(int function) {
    if (function < 0 || visited_[function]) return;
    visited_[function] = true;
    add_node(game_.functions[function].body);
    for (const int cell : game_.functions[function].cells) add_function(cell);
  }

  void add_node(const Node& node) {
    if (node.op == Op::Text) add_text(node.index);
    if (node.op == Op::Show) add_type(node[0].type);
    if (node.op == Op::Show && node[0].type->is(Kind::Bool)) {
      add("true", node.span);
      add("false", node.span);
    }
    if ((node.op == Op::State || node.op == Op::Property) && node.type->required()->is(Kind::Text)) add_stored(node);
    if (node.op == Op::Param) add_cell(game_.params[node.index].value, node.type);
    if (node.op == Op::Column) add_column(game_.shape(node[0].type).fields[node.index]);
    if (node.op == Op::Suppose && !node.type->required()->is(Kind::Text)) return;
    for (const int callee : direct_callees(game_, node)) add_function(callee);
    for (const Node& kid : node.kids) {
      if (node.op != Op::Widget || &kid != &node[kImage]) add_node(kid);
    }
  }

  // All that the rules put in a variable, or in a field of an entity.
  void add_stored(const Node& place) {
    const auto key_of = [](const Node& node) {
      return std::pair(node.op == Op::Property ? node[0].type->required() : nullptr, node.index);
    };
    if (!places_.insert(key_of(place)).second) return;
    const auto add_if_stored = [&](const Node& node) {
      if (node.op == Op::Spawn && node.type == key_of(place).first) add_node(node[place.index]);
      if (node.op == Op::Assign && node[0].op == place.op && key_of(node[0]) == key_of(place)) add_node(node[1]);
    };
    if (place.op == Op::State) add_node(game_.state[place.index].start);
    for (const Variable& variable : game_.state) walk(variable.start, add_if_stored);
    for (const Function& function : game_.functions) {
      if (function.purpose != Purpose::Test) walk(function.body, add_if_stored);
    }
  }

  void add_column(const Field& column) {
    if (!columns_.insert(&column).second) return;
    for (const Constant& cell : column.cells) add_cell(cell, column.type);
  }

  void add_cell(const Constant& cell, TypeRef type) {
    if (type->is(Kind::Text)) add_text(cell.number);
    for (size_t i = 0; i < cell.items.size(); ++i)
      add_cell(cell.items[i], type->is(Kind::Record) ? type->fields[i] : type->element);
  }

  void add_members(const Shape& shape) {
    const Field* const titles = title_column(shape);
    if (titles != nullptr) add_column(*titles);
    for (size_t i = 0; i < shape.members.size(); ++i) {
      if (titles == nullptr || (titles->type->is(Kind::Optional) && titles->cells[i].items.empty()))
        add(shape.members[i], shape.member_spans[i], shape.name + "." + shape.members[i]);
    }
  }

  void add_type(TypeRef type) {
    has_part(type, [&](TypeRef part) {
      if (!types_.insert(part).second) return false;
      if (part->is_named()) add_members(game_.shape(part));
      if (part->is(Kind::Entity)) add_entity(part);
      return false;
    });
  }

  bool is_spawned_by_rules(TypeRef type) const {
    bool found = false;
    for (const Function& function : game_.functions)
      walk(function.body, [&](const Node& node) { found = found || (node.op == Op::Spawn && node.type == type); });
    return found;
  }

  // It goes by the variable that holds it, or by a row, or else by its kind.
  void add_entity(TypeRef type) {
    const Shape& shape = game_.shape(type);
    const bool has_row = std::ranges::any_of(
        shape.fields, [](const Field& field) { return field.function < 0 && field.type->required()->is(Kind::Row); });
    if (!has_row && is_spawned_by_rules(type)) add(shape.name, shape.span);
    for (const Variable& variable : game_.state) {
      if (variable.type == type) add(variable.name, variable.span);
      if (variable.type->key == nullptr || variable.type->fields[0] != type) continue;
      for (const Field& key : game_.shape(variable.type).fields) add(variable.name + "." + key.name, variable.span);
    }
    for (const Field& field : game_.shape(type).fields) {
      if (field.function >= 0 || !field.type->required()->is(Kind::Row)) continue;
      add_type(field.type);
      if (field.type->is(Kind::Row)) break;
    }
  }

  const Game& game_;
  std::vector<bool> visited_;
  std::set<const Field*> columns_;
  std::set<TypeRef> types_;
  std::set<std::pair<TypeRef, int>> places_;
  Seen seen_;
};

bool has_words(const std::string& text) {
  const auto is_letter = [](char32_t code) { return code != U'_' && starts_name(code); };
  return std::ranges::any_of(parse_text(text).wording, [&](const Phrase& phrase) {
    return phrase.kind == Phrase::Kind::Plural ||
           (phrase.kind == Phrase::Kind::Words && std::ranges::any_of(lowercase(phrase.forms[0]), is_letter));
  });
}

// Hangul is Korean, and anything else is in the first of the other languages.
int written_in(const std::string& text, const Names& languages) {
  const auto is_korean = [](const std::string& code) { return code == "ko"; };
  const auto found = korean::has_hangul(text) ? std::ranges::find_if(languages, is_korean)
                                              : std::ranges::find_if_not(languages, is_korean);
  return found == languages.end() ? 0 : static_cast<int>(found - languages.begin());
}

// All that a translation could be for, shown or not.
Names everything_written(const Game& game) {
  Names known = game.texts;
  known.insert(known.end(), {"true", "false"});
  const auto add_names = [&](const auto&... things) {
    (std::ranges::copy(names_of(things), std::back_inserter(known)), ...);
  };
  add_names(game.options, game.scenarios, game.state, game.entities);
  for (const auto* shapes : {&game.enums, &game.tables}) {
    for (const Shape& shape : *shapes) {
      for (const std::string& member : shape.members) known.insert(known.end(), {member, shape.name + "." + member});
    }
  }
  for (const Variable& variable : game.state) {
    if (variable.type->key == nullptr) continue;
    for (const Field& key : game.shape(variable.type).fields) known.push_back(variable.name + "." + key.name);
  }
  return known;
}

// A number typed in its place would not follow its cell.
void warn_of_dropped(const Game& game, Diagnostics& warnings) {
  for (const auto& [text, wordings] : game.dictionary.entries) {
    if (text.find('{') == std::string::npos) continue;
    const ParsedText original = parse_text(text);
    for (size_t language = 0; language < wordings.size(); ++language) {
      const std::optional<Wording>& wording = wordings[language];
      if (!wording) continue;
      for (const Phrase& phrase : original.wording) {
        if (phrase.value < 0 || phrase.kind == Phrase::Kind::Plural ||
            std::ranges::count(*wording, phrase.value, &Phrase::value) > 0)
          continue;
        warnings.add({"dropped-placeholder",
                      game.translated.at(text),
                      fmt::format("the translation into `{}` leaves out `{{{}}}`", game.dictionary.languages[language],
                                  original.values[phrase.value].name),
                      "",
                      {},
                      true});
      }
    }
  }
}

void warn_of_unused(const Game& game, Diagnostics& warnings) {
  constexpr size_t kMostCompared = 200'000;  // Each suggestion searches all the texts.
  const Names known = everything_written(game);
  const size_t most_suggestions = 1 + (kMostCompared / known.size());
  const std::unordered_set<std::string_view> used(known.begin(), known.end());
  for (size_t count = 0; const auto& [text, span] : game.translated) {
    if (used.contains(text)) continue;
    warnings.add({"unused-translation",
                  span,
                  fmt::format("no text or name is written `{}`", excerpt_of(text)),
                  count++ < most_suggestions ? did_you_mean(text, known) : "",
                  {},
                  true});
  }
}

}  // namespace

void lint_translations(const Game& game, Diagnostics& warnings) {
  const Dictionary& dictionary = game.dictionary;
  if (dictionary.languages.empty()) return;
  const Audience audience(game);
  for (const auto& [keys, span] : audience.seen()) {
    const auto& [text, qualified] = keys;
    Names missing;
    const int original = written_in(text, dictionary.languages);
    for (int language = 0; language < std::ssize(dictionary.languages); ++language) {
      if (language != original && dictionary.find(text, language) == nullptr &&
          dictionary.find(qualified, language) == nullptr)
        missing.push_back(dictionary.languages[language]);
    }
    if (missing.empty() || !has_words(text)) continue;
    warnings.add({"missing-translation",
                  span,
                  fmt::format("`{}` has no translation into {}", excerpt_of(text, 200), quoted_list(missing)),
                  "until it has a row among the translations, it shows as it is written",
                  {},
                  true});
  }
  warn_of_unused(game, warnings);
  warn_of_dropped(game, warnings);
}

}  // namespace spar::check
