// Declares the enums that every game has: its players, its outcomes with their worths, and the tones.
#include <algorithm>

#include "base/widgets.h"
#include "check/checker.h"

namespace spar::check {
namespace {

Term name_term(std::string_view text) { return {.form = Form::Name, .text = std::string(text)}; }

TypeRef add_enum(Checker& checker, const std::string& name, const std::vector<Term>& members) {
  const int index = static_cast<int>(checker.game.enums.size());
  Shape& shape = checker.game.enums.emplace_back(Shape{.name = name});
  for (const Term& member : members) add_member(checker, shape, member);
  shape.type = checker.types.declared(Kind::Enum, name, index, std::ssize(members));
  checker.symbols.emplace(name, Symbol{Symbol::Is::Enum, index});  // Unless the game has its own.
  return shape.type;
}

// One worth stands for the first player's, and leaves the rest of 1 to each of the others.
std::vector<Fraction> worths_for(std::vector<Fraction> stated, size_t players) {
  const Fraction rest = subtract({1}, stated.front()).value_or(Fraction{});
  stated.resize(players, rest);
  return stated;
}

std::vector<Fraction> check_worths(Checker& checker, const syntax::Outcome& outcome, size_t players) {
  std::vector<Fraction> stated;
  for (const Term& term : outcome.worths) {
    const Fraction worth = check_constant(checker, term, checker.types.fraction).number;
    if (worth.num < 0 || worth.num > worth.den) {
      checker.fail("out-of-range", term.span, "an outcome is worth from 0 to 1", "1 is a win and 0 a loss");
    }
    stated.push_back(worth);
  }
  if (stated.size() != 1 && stated.size() != players) {
    checker.fail(
        "wrong-arguments", outcome.name.span,
        fmt::format("this outcome has {} worths for {}", stated.size(), counted(static_cast<int>(players), "player")));
  }
  return worths_for(std::move(stated), players);
}

}  // namespace

void declare_outcomes(Checker& checker) {
  Game& game = checker.game;
  const std::vector<Term> players =
      checker.rules.players.empty() ? std::vector{name_term("player")} : checker.rules.players;
  game.player = add_enum(checker, "Player", players);

  std::vector<Term> outcomes;
  for (const syntax::Outcome& outcome : checker.rules.outcomes) {
    if (outcome.name.text == kUnfinished) {
      checker.fail("duplicate", outcome.name.span, "every game has the outcome `unfinished` already");
      continue;
    }
    outcomes.push_back(outcome.name);
    game.worths.push_back(check_worths(checker, outcome, players.size()));
  }
  if (outcomes.empty()) {
    outcomes = {name_term("win"), name_term("loss")};
    game.worths = {worths_for({{1}}, players.size()), worths_for({{0}}, players.size())};
  }
  outcomes.push_back(name_term(kUnfinished));
  game.worths.emplace_back(players.size());
  game.outcome = add_enum(checker, "Outcome", outcomes);
  std::vector<Term> tones(kToneNames.size());
  std::ranges::transform(kToneNames, tones.begin(), name_term);
  game.tone = add_enum(checker, "Tone", tones);
}

}  // namespace spar::check
