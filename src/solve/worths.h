// Proven bounds on what each node of a graph is worth. They only ever tighten, and hold at every moment.
#pragma once

#include "solve/budget.h"
#include "solve/components.h"
#include "solve/problem.h"

namespace spar::solve {

// A worth in whole units, so that a lower bound can be rounded down and an upper one up.
using Level = uint64_t;
inline constexpr Level kWhole = Level{1} << 62;

struct Levels {
  Level low = 0;
  Level high = kWhole;

  Level gap() const { return high - low; }
  // No more work on it could show in a result.
  bool is_settled() const { return gap() <= kWhole >> 50; }
};

class Worths {
 public:
  Worths(const Graph& graph, const Problem& problem) : graph_(graph), problem_(problem) {}

  const Levels& operator[](NodeId node) const { return levels_[node]; }
  int64_t bytes() const { return levels_.bytes() + best_.bytes(); }
  bool is_opposed(NodeId choice) const { return problem_.opposes[graph_.player(choice)]; }
  // Of a choice on the subject's side. To take these is to get the lower bound, and so never to go round for ever.
  int best(NodeId choice) const { return best_[choice]; }

  // After the graph has grown. `favourite` is taken as the best until another is known to be better.
  void note_expansion(NodeId node, int favourite);
  void note_new_nodes();

  struct Effort {
    int64_t sweeps = 0;       // The most for one component.
    int64_t spare_bytes = 0;  // For the work on one component.
  };
  // Gives whether more sweeps might tighten something further.
  bool tighten(const Components& components, Effort effort, Purse& purse);

 private:
  bool update(NodeId node);
  Levels of_roll(NodeId roll) const;
  Levels of_choice(NodeId choice);
  bool tighten_cycle(const Members& members, Effort effort, Purse& purse);
  bool discount_stalling(const Members& members, int64_t spare_bytes);
  uint32_t most_feared(NodeId choice) const;

  const Graph& graph_;
  const Problem& problem_;
  Paged<Levels> levels_;
  Paged<uint16_t> best_;
};

}  // namespace spar::solve
