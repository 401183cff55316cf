#include "solve/odds_flow.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <queue>
#include <set>

#include "solve/components.h"

namespace spar::solve {
namespace {

// Each kind of arithmetic has a Chance, which is quick to add up, and a Ratio, which can be divided.
struct Roughly {
  using Chance = double;
  using Ratio = double;

  static Ratio ratio(Chance chance) { return chance; }
  static Chance chance(Ratio ratio) { return ratio; }
  static void divide(Chance& chance, uint64_t parts) { chance /= static_cast<double>(parts); }
  static void add(Chance& to, Chance share, uint64_t times) { to += share * static_cast<double>(times); }
  static int64_t bytes(double /*number*/) { return 0; }
};

struct Exactly {
  using Chance = Unreduced;
  using Ratio = mpq_class;

  static Ratio ratio(const Chance& chance) { return chance.reduced(); }
  static Chance chance(const Ratio& ratio) { return {ratio.get_num(), ratio.get_den()}; }
  static void divide(Chance& chance, uint64_t parts) { chance.den *= parts; }
  static void add(Chance& to, const Chance& share, uint64_t times) {
    if (to.den == 0) to.den = share.den;
    if (to.den == share.den) {
      mpz_addmul_ui(to.num.get_mpz_t(), share.num.get_mpz_t(), times);
      return;
    }
    const mpz_class common = gcd(to.den, share.den);
    const mpz_class factor = share.den / common;
    to.num = (to.num * factor) + (share.num * (to.den / common) * times);
    to.den *= factor;
  }
  static int64_t bytes(const mpz_class& number) {
    constexpr int64_t kOverhead = 24;
    const auto limbs = static_cast<int64_t>(mpz_size(number.get_mpz_t()));
    return limbs == 0 ? 0 : kOverhead + (limbs * int64_t{sizeof(mp_limb_t)});
  }
  static int64_t bytes(const Chance& chance) { return bytes(chance.num) + bytes(chance.den); }
  static int64_t bytes(const Ratio& ratio) { return bytes(ratio.get_num()) + bytes(ratio.get_den()); }
};

// Finds how play leaves a component, by taking its nodes out one by one: whatever led to a node then leads to where
// that led. There is no subtraction, so doubles stay accurate too.
template <class Sums>
class Bypass {
 public:
  using Ratio = Sums::Ratio;
  using Row = std::map<NodeId, Ratio>;  // Weights by where they lead. kNoNode stands for never leaving.

  Bypass(std::span<const NodeId> nodes, Purse& purse, int64_t bytes) : purse_(purse), bytes_(bytes) {
    for (const NodeId node : nodes) members_[node];
    bytes_ += std::ssize(nodes) * kBytesOfMember;
  }

  // From kNoNode, it is a chance that comes in from outside. False if the purse has run out.
  bool add(NodeId from, NodeId to, const Ratio& weight) {
    const auto [entry, is_new] = row(from).try_emplace(to);
    bytes_ -= is_new ? -kBytesOfEntry : Sums::bytes(entry->second);
    entry->second += weight;
    bytes_ += Sums::bytes(entry->second);
    if (const auto member = members_.find(to); is_new && member != members_.end()) member->second.sources.insert(from);
    return purse_.can_hold(0, bytes_);
  }

  // Where the chances that came in go out.
  std::optional<Row> exits() {
    // Those that make the fewest new ways go first.
    using Turn = std::pair<size_t, NodeId>;
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
    for (const auto& [node, member] : members_) turns.emplace(member.cost(), node);
    while (!turns.empty()) {
      const auto [cost, node] = turns.top();
      turns.pop();
      if (const size_t now = members_[node].cost(); now > cost) {
        turns.emplace(now, node);
      } else if (!take_out(node)) {
        return std::nullopt;
      }
    }
    return std::move(incoming_);
  }

 private:
  static constexpr int64_t kBytesOfMember = 192;
  static constexpr int64_t kBytesOfEntry = 144;

  struct Member {
    Row row;
    std::set<NodeId> sources;

    size_t cost() const { return row.size() * sources.size(); }
  };

  Row& row(NodeId from) { return from == kNoNode ? incoming_ : members_[from].row; }

  bool take_out(NodeId node) {
    Member member = std::move(members_.extract(node).mapped());
    for (const auto& [to, weight] : member.row) bytes_ -= kBytesOfEntry + Sums::bytes(weight);
    member.row.erase(node);
    member.sources.erase(node);
    Ratio onward = 0;
    for (const auto& [to, weight] : member.row) {
      onward += weight;
      if (const auto next = members_.find(to); next != members_.end()) next->second.sources.erase(node);
    }
    if (onward == 0) {
      onward = 1;
      member.row = {{kNoNode, onward}};
    }
    for (const NodeId from : member.sources) {
      Ratio share = std::move(row(from).extract(node).mapped());
      bytes_ -= kBytesOfEntry + Sums::bytes(share);
      share /= onward;
      for (const auto& [to, weight] : member.row) {
        if (!add(from, to, share * weight)) return false;
      }
    }
    return true;
  }

  Purse& purse_;
  int64_t bytes_;
  std::map<NodeId, Member> members_;
  Row incoming_;
};

template <class Sums>
class Pourer {
 public:
  using Chance = Sums::Chance;

  Pourer(const Graph& graph, Purse& purse) : graph_(graph), purse_(purse) {}

  std::optional<Flow<Chance>> pour(Callback<bool(NodeId)> enters) {
    flow_.bytes = graph_.size() * int64_t{sizeof(Chance) + Components::kBytesPerNode};
    if (!purse_.can_hold(0, flow_.bytes)) return std::nullopt;
    const Components components = components_of(graph_, enters);
    flow_.at.resize(graph_.size());
    add(0, Sums::chance(1), 1);
    std::vector<NodeId> nodes;
    for (uint32_t at = components.nodes.size(); at-- > 0;) {
      nodes.push_back(components.nodes[at]);
      if (at > 0 && !components.ends[at - 1]) continue;
      if (!(goes_round(nodes) ? pass_round(nodes) : pass_on(nodes[0]))) return std::nullopt;
      nodes.clear();
    }
    return std::move(flow_);
  }

 private:
  bool goes_round(const std::vector<NodeId>& nodes) const {
    return nodes.size() > 1 || graph_.leads_to_itself(nodes[0]);
  }

  bool add(NodeId node, const Chance& share, uint64_t times) {
    Chance& to = node == kNoNode ? flow_.endless : flow_.at[node];
    flow_.bytes -= Sums::bytes(to);
    Sums::add(to, share, times);
    flow_.bytes += Sums::bytes(to);
    return purse_.can_hold(0, flow_.bytes);
  }

  Chance take(NodeId node) {
    flow_.bytes -= Sums::bytes(flow_.at[node]);
    return std::exchange(flow_.at[node], {});
  }

  bool pass_on(NodeId node) {
    uint64_t total = 0;
    uint64_t common = 0;
    for (uint32_t edge = 0; edge < graph_.degree(node); ++edge) {
      total += graph_.weight(node, edge);
      common = std::gcd(common, graph_.weight(node, edge));
    }
    Chance share = take(node);
    Sums::divide(share, total / common);
    for (uint32_t edge = 0; edge < graph_.degree(node); ++edge) {
      if (!add(graph_.child(node, edge), share, graph_.weight(node, edge) / common)) return false;
    }
    return true;
  }

  bool pass_round(const std::vector<NodeId>& nodes) {
    Bypass<Sums> bypass(nodes, purse_, flow_.bytes);
    for (const NodeId node : nodes) {
      if (const auto arrived = Sums::ratio(take(node)); arrived != 0) bypass.add(kNoNode, node, arrived);
      for (uint32_t edge = 0; edge < graph_.degree(node); ++edge) {
        if (!bypass.add(node, graph_.child(node, edge), typename Sums::Ratio(graph_.weight(node, edge)))) return false;
      }
    }
    const auto exits = bypass.exits();
    return exits &&
           std::ranges::all_of(*exits, [&](const auto& exit) { return add(exit.first, Sums::chance(exit.second), 1); });
  }

  const Graph& graph_;
  Purse& purse_;
  Flow<Chance> flow_;
};

}  // namespace

mpq_class Unreduced::reduced() const {
  if (is_zero()) return 0;
  mpq_class ratio(num, den);
  ratio.canonicalize();
  return ratio;
}

std::optional<Flow<double>> rough_flow(const Graph& graph, Callback<bool(NodeId)> enters, Purse& purse) {
  return Pourer<Roughly>(graph, purse).pour(enters);
}

std::optional<Flow<Unreduced>> exact_flow(const Graph& graph, Callback<bool(NodeId)> enters, Purse& purse) {
  return Pourer<Exactly>(graph, purse).pour(enters);
}

}  // namespace spar::solve
