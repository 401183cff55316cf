// Puts a random game together, with its scenario and its policy.
#include "random_games/generator.h"

#include <fmt/core.h>

#include "base/scoped.h"
#include "random_games/draft.h"

namespace spar::random_games {
namespace {

void write_scenario(Draft& draft) {
  Writer& writer = draft.writer;
  draft.rules += writer.write("metric at_the_end = $int\n");
  const Scoped inner(writer.scope, writer.scope);
  writer.scope.rights = kRolls | kActs;
  const int turns = draft.between(15, 40);
  std::string text = "scenario main {\n" + writer.write(draft.opening);
  text += writer.statements(2);
  text += fmt::format("while turn < {} {{\nturn += 1\nfuel = 4\n", turns);
  if (draft.random.one_in(2))
    text += writer.write(fmt::format("if turn > {} {{\n$hazard\n}}\n", draft.between(4, turns - 8)));
  text += writer.write("$deed\n$choice\n" + draft.each_turn);
  writer.scope.block_depth = 2;
  writer.scope.value_depth = 3;
  {
    const Scoped in_loop(writer.scope, writer.scope);
    text += writer.statements(draft.between(2, 5));
  }
  writer.scope.value_depth = 2;
  draft.rules += text + writer.write("}\nend if $bool then win else loss\n}\n");
}

void write_policy(Draft& draft) {
  Writer& writer = draft.writer;
  std::string lines;
  for (int left = draft.between(1, 4); left > 0; --left) {
    const ChoiceOption option = one_of(draft.random, writer.options);
    const Scoped inner(writer.scope, writer.scope);
    for (const Field& argument : option.arguments) writer.declare({argument.name, argument.type});
    lines += writer.write(fmt::format("prefer {}$filter", option.name));
    if (!option.arguments.empty()) {
      lines += writer.write(" by $key");
      if (draft.random.one_in(2)) lines += ", last " + one_of(draft.random, option.arguments).name;
    }
    lines += '\n';
  }
  draft.rules += fmt::format("policy scripted {{\n{}{}}}\n", lines, draft.random.one_in(2) ? "otherwise random\n" : "");
}

}  // namespace

testing::Files generate_game(const Grammar& grammar, uint64_t seed) {
  Draft draft(grammar, seed);
  write_types(draft);
  declare_traits(draft);
  write_state(draft);
  write_routines(draft);
  write_traits(draft);
  write_scenario(draft);
  write_policy(draft);
  testing::Files files = std::move(draft.tables);
  files["rules.spar"] = indented(draft.rules);
  return files;
}

}  // namespace spar::random_games
