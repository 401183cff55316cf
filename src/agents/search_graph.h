// What a search knows: the positions that it has met, where their options have led, and what each seems worth.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "agents/habits.h"

namespace spar::agents {

// A side is a player whose choices are searched. Each worth is kept for every side.
class SearchGraph {
 public:
  static constexpr int kNone = -1;

  struct Node {
    uint64_t salt = 0;  // Seeds its samples. Lines that have had the same luck so far share it.
    int first_edge = kNone;
    int edge_count = 0;
    int visits = 0;
    uint32_t walk = 0;  // The last that came by.
    int16_t side = 0;
    bool is_blind = false;  // Another side picks at the same time.
  };

  struct Edge {
    int visits = 0;
    int sure_child = kNone;  // Where it leads, if no chance and no other pick has a say.
    int first_sample = 0;    // Otherwise each visit leaves a sample: the node that it came to.
    Habits::Key habit = 0;
  };

  // `stalled` is what a game that never ends is worth.
  explicit SearchGraph(std::vector<float> stalled);

  void clear();
  int64_t bytes() const;

  // The node of a position's hash, which is new if it has no `walk`.
  int node_for(uint64_t hash);
  // One that no position leads to again.
  int add_node();
  // Gives it an edge for each option of the run's choice.
  void open(int node, const runtime::Run& run, const Habits& habits, int side);

  Node& node(int index) { return nodes_[index]; }
  const Node& node(int index) const { return nodes_[index]; }
  std::span<const Edge> edges(const Node& node) const { return {&edges_[node.first_edge], size_t(node.edge_count)}; }
  const Edge& edge(int index) const { return edges_[index]; }
  // Of a new node: an outcome's, or the result of a rollout.
  void set_worths(int node, std::span<const float> worths);
  float worth(int node, int side) const { return node_worths_[(node * sides_) + side]; }
  // Of one that has been visited.
  float edge_worth(int edge, int side) const {
    const int child = edges_[edge].sure_child;
    return child != kNone ? worth(child, side) : edge_worths_[(edge * sides_) + side];
  }

  // Counts a visit to one of a node's edges, and works out their worths again.
  void back_up(int node, int edge, int child, bool is_sure, float spread);

 private:
  struct Slot {
    uint64_t hash = 0;
    int node = kNone;
  };

  Slot& slot_for(uint64_t hash);
  void add_sample(int edge, int child);
  void appraise(int node, float spread);

  std::vector<float> stalled_;
  size_t sides_;
  std::vector<Slot> slots_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<int> samples_;
  std::vector<float> node_worths_;
  std::vector<float> first_worths_;
  std::vector<float> edge_worths_;
};

}  // namespace spar::agents
