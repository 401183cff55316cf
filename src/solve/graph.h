// The stops that a game can come to, each once, and the ways between them. It grows as it is asked to.
#pragma once

#include <functional>

#include "game/engine.h"
#include "runtime/run.h"
#include "solve/positions.h"
#include "solve/series.h"

namespace spar::solve {

using NodeId = uint32_t;
inline constexpr NodeId kNoNode = Positions::kAbsent;

class Graph {
 public:
  // A roll stands also for a stop with one way on.
  enum class Kind : uint8_t { Roll, Choice, Ending };
  enum class Growth : uint8_t { Done, Refused, Faulted };

  // Says which ending a run that is over has come to, as a number from 0 up. The numbers should be dense.
  using EndingOf = std::function<uint32_t(const runtime::Run&)>;

  // The engine's plan has `chance_stops`. `root` is a stop or an ending of its program, and becomes node 0.
  Graph(const game::Engine& engine, const runtime::Moment& root, EndingOf ending_of);

  uint32_t size() const { return nodes_.size(); }
  uint32_t edge_count() const { return edges_.size(); }
  int64_t bytes() const { return positions_.bytes() + nodes_.bytes() + edges_.bytes() + large_weights_.bytes(); }

  Kind kind(NodeId node) const { return nodes_[node].kind; }
  int player(NodeId choice) const { return nodes_[choice].player; }
  uint32_t ending(NodeId node) const { return nodes_[node].first_edge; }
  bool is_frontier(NodeId node) const { return nodes_[node].edges == 0 && kind(node) != Kind::Ending; }
  // 0 until it is expanded. A choice has an edge for each option, in order. A roll's equal results mostly share one.
  uint32_t degree(NodeId node) const { return nodes_[node].edges; }
  bool leads_to_itself(NodeId node) const;
  NodeId child(NodeId node, uint32_t edge) const { return edges_[nodes_[node].first_edge + edge].to; }
  // An edge's chance is its share of the roll's weights, which add up to less than 2^63.
  uint64_t weight(NodeId roll, uint32_t edge) const {
    const uint32_t stored = edges_[nodes_[roll].first_edge + edge].weight;
    return stored < kLargeWeight ? stored : large_weights_[stored - kLargeWeight];
  }
  NodeId find(std::span<const int32_t> position) const { return positions_.find(position); }

  // The node of a choice, as another place to start from. The player's seat may be handed over everywhere else.
  NodeId add(std::span<const int32_t> position, int player);
  // From now on a fault is an ending like any other, and EndingOf is asked about it.
  void end_at_faults() { ends_at_faults_ = true; }
  // From now on each roll of a series has a node. That takes more room, and far less work where many share one.
  void split_series() { joins_series_ = false; }
  // Tries every way on from a node of the frontier. Unless it is Done, the node stays there.
  // `may_grow` is asked before each, since one roll can have billions of results.
  Growth expand(NodeId node, Callback<bool()> may_grow);
  // Of the choice that has just been expanded: as runtime::Run::advise().
  int advise(int policy);
  // The run, brought to a stop's node. After a fault in expand(), it is fault() that tells of it.
  runtime::Run& visit(NodeId node);
  const Diagnostic& fault() const { return run_.fault(); }
  // Of the expansion that faulted.
  int faulty_option() const { return faulty_option_; }

 private:
  static constexpr uint32_t kLargeWeight = uint32_t{1} << 31;

  struct Node {
    uint32_t first_edge = 0;  // Of an ending: its number.
    uint32_t edges = 0;
    Kind kind = Kind::Roll;
    uint16_t player = 0;
  };
  struct Edge {
    NodeId to = 0;
    uint32_t weight = 0;
  };

  Growth go_by(int option, Callback<bool()> may_grow);
  Growth expand_stop(bool is_roll, Callback<bool()> may_grow);
  Growth expand_series(Callback<bool()> may_grow);
  void add_edge(NodeId to, uint64_t weight);
  NodeId arrive();
  NodeId arrive_at_ending();
  void merge_edges(uint32_t first);

  const game::Engine& engine_;
  runtime::Run run_;
  EndingOf ending_of_;
  Positions positions_;
  Paged<Node> nodes_;
  Paged<Edge> edges_;
  Paged<uint64_t> large_weights_;
  std::vector<NodeId> endings_;
  runtime::Moment root_;
  runtime::Moment moment_;
  std::vector<int32_t> position_;
  std::vector<Edge> merged_;
  Series series_;
  int faulty_option_ = -1;
  bool ends_at_faults_ = false;
  bool joins_series_ = true;
};

// As long as a run with `chance_stops` should go with no stop. Rules that go round for ever come back to such a pause.
inline constexpr runtime::Allowance kBetweenStops{.decisions = 64, .pauses = 1024};

}  // namespace spar::solve
