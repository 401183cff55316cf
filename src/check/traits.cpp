// Declares traits. All those of one holder are the rows of a table, whose columns are the tags.
#include <algorithm>

#include "check/checker.h"

namespace spar::check {
namespace {

Names tag_names(const Checker& checker) {
  Names names;
  for (const Term& tag : checker.rules.tags) names.push_back(tag.text);
  return names;
}

int find_holder(Checker& checker, const syntax::Trait& written) {
  const Term& owner = written.owner;
  const int entity = owner.present() ? find_named(checker.game.entities, owner.text) : -1;
  if (entity >= 0 || !owner.present() || owner.text == "game") return entity + 1;
  checker.broken_traits.insert(written.name.text);
  if (checker.symbols.contains(owner.text)) {
    checker.fail("wrong-type", owner.span, "a trait attaches to an entity, or to the game");
  } else {
    checker.fail("unknown-name", owner.span, fmt::format("no entity is called `{}`", owner.text),
                 suggest_among(owner.text, names_of(checker.game.entities)));
  }
  return 0;
}

void add_members(Checker& checker, const syntax::Trait& written, Trait& trait, Shape& all) {
  trait.first = static_cast<int>(all.members.size()) + 1;
  if (written.table >= 0) {
    const Shape& rows = checker.game.tables[written.table];
    for (size_t i = 0; i < rows.members.size(); ++i) {
      const bool is_repeat = rows.numbers.at(rows.members[i]) != static_cast<int>(i) + 1;  // Reported with its table.
      add_member(checker, all,
                 {.span = rows.member_spans[i], .text = rows.members[i] + (is_repeat ? std::to_string(i) : "")});
    }
  } else if (written.name.present() && checker.symbols.at(written.name.text).span == written.name.span) {
    add_member(checker, all, written.name);
  }
  trait.count = static_cast<int>(all.members.size()) + 1 - trait.first;
}

void read_properties(Checker& checker, const syntax::Trait& written, Trait& trait) {
  Names known = tag_names(checker);
  known.emplace_back("signed");
  for (const Term& flag : written.flags) {
    trait.is_signed = trait.is_signed || flag.text == "signed";
    if (std::ranges::count(known, flag.text) > 0) continue;
    const std::string close = did_you_mean(flag.text, known);
    checker.fail("unknown-name", flag.span, fmt::format("a trait cannot be `{}`", flag.text),
                 close.empty() ? fmt::format("if it is a tag, declare it: `tag {}`", flag.text) : close);
  }
  if (const Term& way = written.stacking; way.present()) {
    const Names ways{"add", "replace", "max"};  // In the order of Stacking.
    const auto found = std::ranges::find(ways, way.text);
    if (found != ways.end()) {
      trait.stacking = static_cast<Stacking>(found - ways.begin());
    } else {
      checker.fail("unknown-name", way.span, fmt::format("a trait cannot stack by `{}`", way.text),
                   suggest_among(way.text, ways));
    }
  }
  if (!written.source.present()) return;
  if (trait.is_signed)
    checker.fail("misplaced", written.source.span,
                 "a trait with sources cannot be `signed`, since they could add up to 0",
                 "keep the signed amount in a field");
  trait.source = resolve_type(checker, written.source, Home::Stored);
  if (!trait.source->is_named() && !trait.source->is(Kind::Entity) && !trait.source->is(Kind::Error)) {
    trait.source =
        checker.fail("wrong-type", written.source.span, "a trait's source is an entity, a row or a member of an enum")
            .type;
  }
}

void add_fields(Checker& checker, const syntax::Trait& written, Trait& trait) {
  if (written.fields.size() > limits::kFields)
    refuse_count(checker, written.fields[limits::kFields].name.span, limits::kFields, "fields of one declaration");
  for (const syntax::Field& each : written.fields) {
    if (!each.type.present() || each.is_rule) {
      checker.fail("misplaced", each.name.span, "a trait's field has a type", "write `state name: int = 0`");
      continue;
    }
    for (const auto* others :
         {&trait.fields, trait.rows != nullptr ? &checker.game.tables[trait.rows->index].fields : nullptr}) {
      const int first = others != nullptr ? find_named(*others, each.name.text) : -1;
      if (first >= 0) checker.report_duplicate("fields", each.name, (*others)[first].span);
    }
    Field& field = trait.fields.emplace_back(stored_field(checker, each, Home::Stored));
    if (field.fallback.present()) continue;
    // An entity starts as gone.
    field.fallback = field.type->is(Kind::Entity) ? literal({}, field.type, field.span)
                                                  : natural_zero(checker, field.type, field.span);
    if (!field.fallback.present()) {
      checker.fail("missing-value", field.span, fmt::format("`{}` needs a starting value", field.name),
                   "add `= value`, or write `?` after the type to start it as none");
    }
  }
}

void refuse_clash_with_fields(Checker& checker, const syntax::Trait& written, const Trait& trait) {
  const TypeRef owner = checker.game.holders[trait.holder].owner;
  if (owner == nullptr || written.table >= 0) return;
  const std::vector<Field>& fields = checker.game.shape(owner).fields;
  const int field = find_named(fields, trait.name);
  if (field >= 0) checker.report_duplicate("parts of " + owner->name, written.name, fields[field].span);
}

// A row has a tag if its trait has, or by a bool column of the same name.
void fill_tag(Checker& checker, const syntax::Trait& written, const Trait& trait, Field& tag) {
  const bool for_all = std::ranges::count(written.flags, tag.name, &Term::text) > 0;
  const Field* column = nullptr;
  if (trait.rows != nullptr) {
    const std::vector<Field>& columns = checker.game.shape(trait.rows).fields;
    if (const int index = find_named(columns, tag.name); index >= 0) column = &columns[index];
  }
  if (column != nullptr && (column->type != checker.types.boolean || column->function >= 0)) {
    checker.fail("wrong-type", column->span,
                 fmt::format("`{}` is a tag, so this column must be a bool in the file", tag.name));
    column = nullptr;
  }
  for (int row = 0; row < trait.count; ++row)
    tag.cells.push_back({for_all || (column != nullptr && column->cells[row].number != 0) ? 1 : 0});
}

}  // namespace

void name_traits(Checker& checker) {
  Game& game = checker.game;
  const size_t first = game.tables.size();
  add_table(checker, "game.Trait", {}, Shape::Rows::Traits);
  for (const Shape& entity : game.entities)
    add_table(checker, entity.name + ".Trait", entity.span, Shape::Rows::Traits);
  for (const syntax::Trait& written : checker.rules.traits) {
    Trait& trait = game.traits.emplace_back(Trait{written.name.text, written.name.span, find_holder(checker, written)});
    add_members(checker, written, trait, game.tables[first + trait.holder]);
    if (written.table >= 0 && checker.unreadable[written.table]) checker.unreadable[first + trait.holder] = true;
  }
  for (size_t index = first; index < game.tables.size(); ++index) {
    Shape& all = game.tables[index];
    all.type = checker.types.declared(Kind::Row, all.name, static_cast<int>(index), std::ssize(all.members));
    checker.symbols.emplace(all.name, Symbol{Symbol::Is::Table, static_cast<int>(index)});
    game.holders.push_back({.traits = all.type});
    for (const Term& tag : checker.rules.tags) all.fields.push_back({tag.text, tag.span, checker.types.boolean});
  }
  for (int index = 0; Trait & trait : game.traits) {
    game.holders[trait.holder].declarations.resize(trait.first + trait.count - 1, index);
    const int table = checker.rules.traits[index++].table;
    if (table < 0) continue;
    TypeRef& rows = game.tables[table].type;
    trait.rows = rows = checker.types.trait_rows(rows, game.holders[trait.holder].traits, trait.first);
  }
}

void define_traits(Checker& checker) {
  DistinctNames distinct{checker, "tags"};
  for (const Term& tag : checker.rules.tags) {
    distinct.add(tag);
  }

  for (int index = 0; Trait & trait : checker.game.traits) {
    const syntax::Trait& written = checker.rules.traits[index++];
    read_properties(checker, written, trait);
    add_fields(checker, written, trait);
    refuse_clash_with_fields(checker, written, trait);
    std::vector<TypeRef>& sources = checker.game.holders[trait.holder].sources;
    if (trait.source != nullptr && trait.source->is(Kind::Entity) && std::ranges::count(sources, trait.source) == 0)
      sources.push_back(trait.source);
  }
}

void finish_traits(Checker& checker) {
  Game& game = checker.game;
  for (size_t index = 0; const Trait& trait : game.traits) {
    for (Field& tag : game.tables[game.holders[trait.holder].traits->index].fields)
      fill_tag(checker, checker.rules.traits[index], trait, tag);
    ++index;
  }
  // A column of handlers stood in for its cells until now.
  for (Function& target : game.functions) {
    for (const Listener& listener : std::exchange(target.listeners, {})) {
      const std::vector<int>& cells = game.functions[listener.function].cells;
      if (cells.empty()) target.listeners.push_back(listener);
      for (int row = 1; row < std::ssize(cells); ++row) {
        if (cells[row] < 0) continue;
        Listener& own = target.listeners.emplace_back(listener);
        own.function = cells[row];
        own.row = row;
      }
    }
  }
}

}  // namespace spar::check
