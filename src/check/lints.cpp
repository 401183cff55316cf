#include "check/lints.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/unicode.h"
#include "check/slice.h"

namespace spar::check {
namespace {

struct Name {
  std::string name;
  Span span;
};

template <class... Lists>
std::vector<Name> spellings_in(const Lists&... lists) {
  std::vector<Name> names;
  const auto add = [&](const auto& things) {
    for (const auto& thing : things) names.push_back({thing.name, thing.span});
  };
  (add(lists), ...);
  return names;
}

// Which rows the rules can come to, by themselves or through the cells of other such rows.
class RowUse {
 public:
  explicit RowUse(const Game& game) : game_(game) {
    for (const Shape& table : game.tables) used_.emplace_back(table.members.size() + 1);
    std::vector<int> roots;
    for (const Entry& scenario : game.scenarios) std::ranges::copy(roots_of(game, scenario), std::back_inserter(roots));
    // A test that walks a whole table is no use of each row.
    const std::vector<bool> played = reach_of(game, roots).functions;
    for (size_t i = 0; i < played.size(); ++i) note_rules(game.functions[i].body, played[i] || game.scenarios.empty());
    for (const Variable& variable : game.state) note_rules(variable.start, true);
    for (const Param& param : game.params) note_param(param);
    while (!open_.empty()) {
      const auto [table, row] = open_.back();
      open_.pop_back();
      for (const Field& column : game.shape(table).fields) {
        if (row <= std::ssize(column.cells)) note_value(column.cells[row - 1], column.type);
      }
    }
  }

  bool is_used(TypeRef table, int64_t row) const { return used_[table->index][row]; }

 private:
  void use(TypeRef table, int64_t row) {
    if (row < 1 || row >= std::ssize(used_[table->index]) || used_[table->index][row]) return;
    used_[table->index][row] = true;
    open_.emplace_back(table, row);
    const int holder = game_.holder_of(table);
    const Trait* trait = holder >= 0 ? &game_.traits[trait_of(game_, holder, row)] : nullptr;
    if (trait != nullptr && trait->rows != nullptr) use(trait->rows, row - trait->first + 1);
  }

  void use_all(TypeRef table) {
    const bool is_new = walked_.insert(table).second;
    for (int64_t row = 1; is_new && row <= table->high; ++row) use(table, row);
  }

  void note_rules(const Node& rules, bool walks_count) {
    walk(rules, [&](const Node& node) {
      if (node.op == Op::Every && node.type->element->is(Kind::Row) && walks_count) use_all(node.type->element);
      if (node.op == Op::Literal && node.type->is(Kind::Row)) use(node.type, node.number.num);
    });
  }

  // A host may pass a scenario any rows, and a player may set a parameter to any one.
  void note_param(const Param& param) {
    note_value(param.value, param.type);
    has_part(param.type, [&](TypeRef part) {
      if (part->is(Kind::Row) && (param.scenario >= 0 || part == param.type->required())) use_all(part);
      return false;
    });
  }

  void note_value(const Constant& value, TypeRef type) {
    if (type->is(Kind::Row)) use(type, value.number);
    if (type->key != nullptr && type->key->is(Kind::Row)) use_all(type->key);
    for (size_t i = 0; i < value.items.size(); ++i)
      note_value(value.items[i], type->is(Kind::Record) ? type->fields[i] : type->element);
  }

  const Game& game_;
  std::vector<std::vector<bool>> used_;
  std::vector<std::pair<TypeRef, int64_t>> open_;  // Rows whose cells are still to follow.
  std::set<TypeRef> walked_;
};

class Linter {
 public:
  explicit Linter(const Game& game) : game_(game), rows_(game), reach_(reach_of(game, all_roots())) {}

  std::vector<Diagnostic> run() {
    for (size_t index = 0; index < game_.functions.size(); ++index) lint_function(index);
    for (const Shape& table : game_.tables) lint_rows(table);
    lint_traits();
    lint_names();
    lint_translations(game_, warnings_);
    return warnings_.sorted();
  }

 private:
  std::vector<int> all_roots() const {
    std::vector<int> roots;
    for (int index = 0; index < std::ssize(game_.functions); ++index) {
      constexpr std::array kRoots{Purpose::Scenario, Purpose::Test,    Purpose::Ending,      Purpose::Policy,
                                  Purpose::Metric,   Purpose::Derived, Purpose::Requirement, Purpose::Evaluation};
      if (std::ranges::count(kRoots, game_.functions[index].purpose) > 0) roots.push_back(index);
    }
    for (const Entry& scenario : game_.scenarios) roots.push_back(scenario.view);
    return roots;
  }

  Diagnostic& warn(std::string code, Span span, std::string message, std::string help = {}) {
    return warnings_.add({std::move(code), span, std::move(message), std::move(help), {}, true});
  }

  // What an unused rule or trait calls is left for later, so that one cause gives one warning.
  bool is_called(size_t function) const { return reach_.functions[function] || called_[function]; }

  std::vector<bool> find_called() const {
    const Graph graph = call_graph(game_);
    std::vector<bool> called(graph.size());
    std::vector<const Component*> homes(graph.size());
    for (const Component& component : components(graph)) {
      for (const int function : component.nodes) homes[function] = &component;
      for (const int caller : component.nodes) {
        for (const int callee : graph[caller]) {
          if (homes[callee] != &component || game_.functions[callee].purpose != Purpose::Rule) called[callee] = true;
        }
      }
    }
    for (const Variable& variable : game_.state) {
      walk(variable.start, [&](const Node& node) {
        if (node.op == Op::Call) called[node.index] = true;
      });
    }
    return called;
  }

  void lint_function(size_t index) {
    const Function& function = game_.functions[index];
    if (function.happening >= 0) lint_removal(function);
    if (is_called(index)) return;
    if (function.purpose == Purpose::Rule)
      warn("unused-rule", function.span, fmt::format("nothing uses the rule `{}`", function.name));
    if (function.purpose == Purpose::View && function.span.known())
      warn("unused-rule", function.span, "nothing uses this view");
    if (function.purpose == Purpose::Text && function.span.known())
      warn("unused-rule", function.span, "nothing shows this text");
    if (function.purpose == Purpose::Number && function.listeners.empty())
      warn("unused-rule", function.span, fmt::format("nothing uses the number `{}`", function.name));
    for (const Listener& listener : function.listeners) {
      const bool modifies = function.purpose == Purpose::Number;
      warn("never-emitted", game_.functions[listener.function].span,
           fmt::format("this {} never runs: `{}` is never {}", modifies ? "modifier" : "handler", function.name,
                       modifies ? "worked out" : "emitted"));
    }
  }

  void lint_removal(const Function& event) {
    for (const Node& statement : game_.functions[event.happening].body.kids) {
      if (statement.op != Op::Despawn || statement[0].op != Op::Local) continue;
      for (const Listener& listener : event.listeners) {
        if (listener.phase == Phase::Before || listener.role != statement[0].index) continue;
        warn("never-heard", game_.functions[listener.function].span,
             fmt::format("this handler never runs: `{}` has removed its owner by then", event.name),
             "write `before`, or remove it in an `after` handler with a high `at`")
            .notes.push_back({statement.span, "it is removed here"});
      }
    }
  }

  void lint_rows(const Shape& table) {
    // Tables with no rules yet, as `import` leaves them.
    const bool is_bare = std::ranges::all_of(game_.functions, [](const Function& each) {
      return each.purpose != Purpose::Scenario && each.purpose != Purpose::Test;
    });
    if (table.rows == Shape::Rows::Traits || is_bare) return;
    std::vector<size_t> unused;
    for (size_t row = 0; row < table.members.size(); ++row) {
      if (!rows_.is_used(table.type, static_cast<int64_t>(row) + 1)) unused.push_back(row);
    }
    const bool is_family = table.rows == Shape::Rows::Family;
    for (const size_t row : unused) {
      warn(is_family ? "unused-rule" : "unused-row", table.member_spans[row],
           fmt::format("nothing uses the {} `{}.{}`", is_family ? "rule" : "row", table.name, table.members[row]),
           is_family ? "no cell or rule names it"
                     : "no rule, parameter or other cell names it, and nothing walks its table");
    }
  }

  // Whether any rule or cell gives it to someone, or has it as a value to give.
  void lint_traits() {
    std::vector<int> everything(game_.functions.size());
    for (int index = 0; index < std::ssize(everything); ++index) {
      const Purpose purpose = game_.functions[index].purpose;
      // A trait's own handlers do not count, unless it is held.
      everything[index] = purpose == Purpose::Rule || purpose == Purpose::RuleColumn || purpose == Purpose::Event ||
                                  reach_.functions[index]
                              ? index
                              : -1;
    }
    const Reach reach = reach_of(game_, everything);
    for (int index = 0; const Trait& trait : game_.traits) {
      const bool is_named = std::ranges::count(reach.named_traits, index) > 0;
      const bool is_in_cell =
          reach.traits[index++] && trait.count > 0 && rows_.is_used(game_.holders[trait.holder].traits, trait.first);
      if (trait.count > 0 && trait.rows == nullptr && !is_named && !is_in_cell)
        warn("unused-trait", trait.span, fmt::format("nothing uses the trait `{}`", trait.name),
             "nobody ever gains it");
    }
  }

  void compare_names(std::vector<Name> names) {
    if (names.size() < 2) return;
    std::ranges::sort(names, {}, &Name::span);
    std::unordered_map<std::u32string, const Name*> seen(names.size());
    for (const Name& name : names) {
      if (!name.span.known() || name.name.empty()) continue;
      const auto [first, fresh] = seen.emplace(lowercase(name.name), &name);
      if (fresh || first->second->name == name.name) continue;
      warn("similar-name", name.span,
           fmt::format("`{}` differs from `{}` only by case", name.name, first->second->name))
          .notes.push_back({first->second->span, "the other is here"});
    }
  }

  std::vector<Name> functions_for(std::initializer_list<Purpose> purposes) const {
    std::vector<Name> names;
    for (const Function& function : game_.functions) {
      if (std::ranges::count(purposes, function.purpose) > 0) names.push_back({function.name, function.span});
    }
    return names;
  }

  // Only names that could stand in one place are compared, so `state odds: Odds` passes.
  void lint_names() {
    compare_names(spellings_in(game_.enums, game_.records, game_.entities, game_.tables));
    compare_names(
        spellings_in(game_.constants, game_.params, game_.state, functions_for({Purpose::Rule, Purpose::Number})));
    compare_names(spellings_in(game_.traits));
    compare_names(functions_for({Purpose::Event}));
    compare_names(spellings_in(game_.metrics));
    compare_names(spellings_in(game_.options));
    compare_names(spellings_in(game_.scenarios));
    compare_names(spellings_in(game_.policies));
    for (const Function& function : game_.functions) compare_names(spellings_in(function.locals));
    for (const auto* shapes : {&game_.enums, &game_.records, &game_.entities, &game_.tables}) {
      for (const Shape& shape : *shapes) {
        std::vector<Name> members;
        members.reserve(shape.members.size());
        for (size_t i = 0; i < shape.members.size(); ++i) members.push_back({shape.members[i], shape.member_spans[i]});
        compare_names(std::move(members));
        if (shape.type->key == nullptr) compare_names(spellings_in(shape.fields));
      }
    }
    std::vector<Name> bare = spellings_in(game_.constants, game_.params, game_.state);
    for (const Trait& trait : game_.traits) {
      const TypeRef owner = game_.holders[trait.holder].owner;
      if (trait.rows != nullptr) continue;
      owner == nullptr ? bare.push_back({trait.name, trait.span})
                       : compare_names(spellings_in(game_.shape(owner).fields, std::array{trait}));
    }
    compare_names(std::move(bare));
  }

  const Game& game_;
  RowUse rows_;
  Reach reach_;
  std::vector<bool> called_ = find_called();
  Diagnostics warnings_;
};

}  // namespace

std::vector<Diagnostic> lint(const Game& game) { return Linter(game).run(); }

}  // namespace spar::check
