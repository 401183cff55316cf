// What a search knows: the positions that it has met, where their options have led, and what each seems worth.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace spar::agents {

// What is kept for each node. A side is a player whose choices are searched.
enum Figure : uint8_t {
  kUnknown,     // From 1 where nothing further has been tried, to 0 where the other figures are exact.
  kOwnWorth,    // To the bot's player.
  kFirstScore,  // For each side: its worth, and a little more for a loss that got far. The search steers by these.
};

class SearchGraph {
 public:
  // Where an option leads until it has been tried.
  static constexpr int kUntried = 0;

  // A pick, a finished game, or the chance that follows an option.
  struct Node {
    static constexpr int kVisitsUnbatched = 16;
    static constexpr int kBatch = 4;

    uint64_t salt = 0;  // Seeds its samples. Lines that have had the same luck so far share it.
    uint64_t hash = 0;  // 0 if it is not to be looked up.
    int first = 0;      // Of its edges, or of a chance node's samples.
    int visits = 0;
    uint32_t walk = 0;  // The last that came by.
    int16_t edge_count = 0;
    int16_t last_option = 0;
    int16_t side = 0;
    bool is_blind = false;  // Another side picks at the same time.
    bool has_rollout = false;
    bool is_repeat = false;  // Of a position that its line had passed, so `hash` is not that position's.

    // One more visit tells a much visited node little, so it tries an option a few times between appraisals.
    bool is_amid_batch() const { return !is_blind && visits >= kVisitsUnbatched && visits % kBatch != 0; }
  };

  struct Edge {
    int child = kUntried;
    int visits = 0;
    float unknown = 1;  // Its child's, as at the node's last visit.
    float score = 0;    // Likewise, for the node's side.
    uint16_t habit = 0;
    bool is_sure = false;        // No roll and no other pick has a say in where it leads. Otherwise, to a chance node.
    bool defies_policy = false;  // The rollouts' policy takes another option here.

    // The standard errors by which it is marked down. Among many noisy options, some always look better than a good
    // one.
    float suspicion() const { return defies_policy ? 1.5F : 0; }
  };

  explicit SearchGraph(int sides);

  void clear();
  int64_t bytes() const;

  // The node of a position's hash, which is new if it has no `walk`.
  int node_for(uint64_t hash);
  // One that no position leads to again.
  int add_node();
  // Gives a node its edges.
  std::span<Edge> open(int node, int options, int side);
  // Of a new node: a finished game's, or those of its one rollout.
  void set_figures(int node, std::span<const float> figures, bool is_exact);

  Node& node(int index) { return nodes_[index]; }
  const Node& node(int index) const { return nodes_[index]; }
  std::span<const Edge> edges(int node) const {
    return {edges_.data() + nodes_[node].first, static_cast<size_t>(nodes_[node].edge_count)};
  }
  const float* figures(int node) const { return &figures_[node * width_]; }
  // A search waits for memory more than it computes.
  void prefetch(int node) const { __builtin_prefetch(&nodes_[node]); }

  // Counts a visit to an option that came to `child`, and works out the node's figures again. `spread` is the standard
  // deviation of one score of its side.
  void back_up(int node, int option, int child, bool is_sure, float spread);

 private:
  float* figures_at(int node) { return &figures_[node * width_]; }
  uint32_t& slot_for(uint64_t hash);
  void add_sample(int chance, int child);
  void appraise(int node, float spread);
  void inherit(int node, int child);

  size_t width_;                 // The figures, and room to make a multiple of four.
  std::vector<uint32_t> slots_;  // Each a node, under the top bits of its hash.
  size_t slots_used_ = 0;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<int> samples_;
  std::vector<float> figures_;
  // For appraise(), by option.
  std::vector<float> shares_;
  std::vector<float> trusted_;
};

}  // namespace spar::agents
