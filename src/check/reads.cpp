#include "check/reads.h"

#include "check/slice.h"

namespace spar::check {

Reads::Reads(const Game& game, int scenario) : roots_(roots_of(game, game.scenarios[scenario])) {
  roots_.push_back(game.scenarios[scenario].evaluation);
  for (size_t known = 0; known < roots_.size();) {
    known = roots_.size();
    const Reach reach = reach_of(game, roots_, false);
    for (size_t i = 0; i < game.functions.size(); ++i) {
      if (reach.functions[i]) note_all(game, game.functions[i].body);
    }
    for (size_t i = 0; i < game.state.size(); ++i) {
      if (reach.variables[i]) note_all(game, game.state[i].start);
    }
  }
}

void Reads::note_all(const Game& game, const Node& body) {
  walk(body, [&](const Node& node) {
    if (node.op == Op::Param) params_.insert(game.params[node.index].name);
    if (node.op != Op::Column) return;
    const int table = node[0].type->required()->index;
    const Field& column = game.tables[table].fields[node.index];
    if (columns_.emplace(table, node.index).second && column.is_derived()) roots_.push_back(column.function);
  });
}

}  // namespace spar::check
