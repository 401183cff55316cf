// Picks a form for a type or a section, and fills its holes in order.
#include "random_games/writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/scoped.h"

namespace spar::random_games {

std::string Writer::write(const std::string& text, const Type* wanted) {
  if (Text filled = fill(text, wanted)) return *filled;
  throw std::runtime_error("nothing fills " + text);
}

std::string Writer::statements(int count) {
  std::string text;
  for (; count > 0; --count) text += write("$statement\n");
  return text;
}

std::string Writer::fresh(std::string_view stem) { return fmt::format("{}_{}", stem, ++names_); }

void Writer::declare(const Place& place) {
  const Type& type = *place.type;
  Access access = place.access;
  if (type.kind == Kind::Entity) access = Access::State;
  if (type.kind == Kind::Named) access = Access::ReadOnly;
  for (const Field& field : type.fields) declare({place.text + "." + field.name, field.type, access});
  if (type.kind == Kind::Map) declare({fmt::format("{}[$leaf:{}]", place.text, type.key->id), type.item, access});
  scope.places.push_back(place);
}

Writer::Text Writer::fill(const std::string& text, const Type* wanted) {
  std::vector<Piece> pieces = pieces_of(text);
  Filling form{wanted};
  const size_t places = scope.places.size();
  // A walk goes first, since its variable is used before it is named, as in `x for x in xs`.
  const auto fill_those = [&](bool walks) {
    return std::ranges::all_of(pieces, [&](Piece& piece) {
      if (piece.word.empty() || (piece.word == "walk") != walks) return true;
      const bool repeats = std::isdigit(static_cast<unsigned char>(piece.word[0])) != 0;
      const Text filled =
          repeats ? pieces.at(std::stoi(piece.word) - 1).filled : fill({form, piece.word, piece.argument});
      piece.filled = filled.value_or("");
      return filled.has_value();
    });
  };
  const bool is_filled = fill_those(true) && fill_those(false);
  if (!is_filled) form.declared.clear();
  // What a `$statement` declares stays until its block ends.
  if (pieces[0].word != "statement") scope.places.resize(places);
  for (const Place& place : form.declared) declare(place);
  if (!is_filled) return std::nullopt;
  std::string whole;
  for (const Piece& piece : pieces) whole.append(piece.before).append(piece.filled);
  return whole;
}

Writer::Text Writer::fill(const Hole& hole) {
  if (const Filler filler = filler_for(hole.word)) return (this->*filler)(hole);
  if (const Type* type = type_named(hole.form, hole.word)) return value(*type);
  return from_section(hole.word, hole.argument.empty() ? hole.form.wanted : &subject(hole));
}

Writer::Text Writer::from_section(const std::string& name, const Type* wanted) {
  if (!grammar_.contains(name)) throw std::runtime_error("no hole is called $" + name);
  for (bool is_risky = random_.one_in(risk_odds_);; is_risky = false) {
    std::vector<const Form*> untried;
    for (const Form& form : grammar_.at(name)) {
      if (form.is_risky == is_risky && may(form.needs)) untried.push_back(&form);
    }
    while (!untried.empty()) {
      const Form* const form = take_by_weight(untried, random_);
      const Scoped rights(scope.rights, form->is_pure ? kLooks : scope.rights);
      if (Text text = fill(form->text, wanted)) return text;
    }
    if (!is_risky) return std::nullopt;
  }
}

std::string Writer::value(const Type& type) {
  if (scope.value_depth == 0) return write("$leaf", &type);
  const Scoped deeper(scope.value_depth, scope.value_depth - 1);
  if (Text text = from_section(name_of(type.kind), &type)) return *text;
  throw std::runtime_error("no form gives " + type.written);
}

const Type* Writer::type_named(const Filling& form, const std::string& name) const {
  if (name == "T" || name.empty()) return form.wanted;
  if (name == "U") return form.chosen;
  if (name == "item_of_T") return form.wanted->item;
  if (name == "item_of_U") return form.chosen->item;
  if (name == "optional_T") return form.wanted->optional;
  return types_.find(name);
}

bool Writer::is_meant(const Hole& hole, const Type* type) const {
  const std::string& meant = hole.argument;
  if (type == nullptr || meant == "nothing") return type == nullptr && meant == "nothing";
  if (meant == "any") return true;
  if (meant == "stored") return type->is_stored();
  if (meant == "scalar") return type->is_scalar();
  if (meant == "collection") return type->is_collection();
  if (meant == "list_of_T") return type->kind == Kind::List && type->item == hole.form.wanted;
  if (meant == "collection_of_T") return type->is_collection() && type->item == hole.form.wanted;
  if (meant == "like_U") return type->is_collection() && type->item == hole.form.chosen->item;
  const Type* const named = type_named(hole.form, meant);
  if (named == nullptr) return name_of(type->kind) == meant;
  return type == named || (named->kind == Kind::Whole && type->kind == Kind::StoredWhole) ||
         (named->kind == Kind::Decimal && type->kind == Kind::StoredDecimal);
}

}  // namespace spar::random_games
