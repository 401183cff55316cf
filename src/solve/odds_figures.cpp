#include "solve/odds_figures.h"

#include <algorithm>
#include <cmath>

#include "solve/odds_flow.h"

namespace spar::solve {
namespace {

// GMP rounds toward zero, which would make 1/10 come out as 0.09999999999999999.
double nearest_double(const mpq_class& number) {
  const double inner = number.get_d();
  const double outer = std::nextafter(inner, number < 0 ? -HUGE_VAL : HUGE_VAL);
  return abs(number - inner) <= abs(outer - number) ? inner : outer;
}

Exact exact_of(const mpq_class& number) { return {number.get_str(), number.get_d()}; }

class Figures {
 public:
  Figures(const Results& results, Purse& purse, int64_t bytes) : results_(results), purse_(purse), bytes_(bytes) {}

  std::optional<Odds> of(const Graph& graph, const Flow<Unreduced>& flow) {
    for (NodeId node = 0; node < graph.size(); ++node) {
      if (flow.at[node].is_zero()) continue;
      if (graph.kind(node) != Graph::Kind::Ending) {
        unresolved_ += flow.at[node].reduced();
      } else {
        add_result(graph.ending(node), flow.at[node]);
      }
      if (purse_.is_out_of_time()) return std::nullopt;
    }
    std::ranges::sort(values_, [&](const Share& a, const Share& b) { return results_.is_less(*a.value, *b.value); });
    odds_.is_numeric = results_.is_numeric();
    if (!list_values(1 - unresolved_ - flow.endless.reduced() - elsewhere_)) return std::nullopt;
    for (const auto& [outcome, chance] : ended_)
      odds_.ended.push_back({results_.schema().outcomes[outcome].name, chance});
    odds_.endless = exact_of(flow.endless.reduced());
    odds_.unresolved = exact_of(unresolved_);
    return std::move(odds_);
  }

 private:
  struct Share {
    const Result* value = nullptr;
    const Unreduced* chance = nullptr;
  };

  void add_result(uint32_t number, const Unreduced& share) {
    const Result& result = results_[number];
    if (result.kind == Result::Kind::Value) {
      values_.push_back({&result, &share});
      return;
    }
    const mpq_class chance = share.reduced();
    if (result.kind == Result::Kind::Ended) {
      ended_[result.words[0]] = exact_of(chance);
      elsewhere_ += chance;
      return;
    }
    const Diagnostic& fault = results_.faults().at(number);
    if (is_out_of_room(fault) && chance < Odds::kNegligible) {
      unresolved_ += chance;
      return;
    }
    elsewhere_ += chance;
    if (!odds_.fault || chance.get_d() > odds_.fault->chance.rough) odds_.fault = {fault, exact_of(chance)};
  }

  // `total` is the chance of them all.
  bool list_values(const mpq_class& total) {
    constexpr int64_t kCopiesOfText = 4;  // A report holds it again, in a string that grows by doubling.
    constexpr int64_t kBytesInReport = 200;
    bytes_ += std::ssize(values_) * int64_t{sizeof(Odds::Value) + sizeof(Share) + kBytesInReport};
    if (!purse_.can_hold(0, bytes_)) return false;
    const bool has_mean = (results_.is_numeric() || results_.is_bool()) && !values_.empty();
    mpq_class below;
    mpq_class sum;
    mpq_class sum_of_squares;
    odds_.values.reserve(values_.size());
    for (const auto& [result, share] : values_) {
      const mpq_class chance = share->reduced();
      Odds::Value& value =
          odds_.values.emplace_back(Odds::Value{result->words, results_.text(*result), exact_of(chance)});
      if (odds_.is_numeric) {
        value.at_least = exact_of(total - below);
        value.at_most = exact_of(below += chance);
      }
      if (has_mean) {
        const Fraction fraction = results_.number(*result);
        const mpq_class number(fraction.num, fraction.den);
        sum += chance * number;
        sum_of_squares += chance * number * number;
      }
      bytes_ += kCopiesOfText * (std::ssize(value.text) + std::ssize(value.chance.text) +
                                 std::ssize(value.at_most.text) + std::ssize(value.at_least.text));
      bytes_ += std::ssize(value.words) * int64_t{sizeof(int64_t)};
      if (!purse_.can_hold(0, bytes_)) return false;
    }
    if (!has_mean) return true;
    const mpq_class mean = sum / total;
    odds_.mean = {mean.get_str(), nearest_double(mean)};
    odds_.deviation = std::sqrt(nearest_double((sum_of_squares / total) - (mean * mean)));
    return true;
  }

  const Results& results_;
  Purse& purse_;
  int64_t bytes_;
  Odds odds_;
  std::vector<Share> values_;
  std::map<int64_t, Exact> ended_;
  mpq_class unresolved_;
  mpq_class elsewhere_;  // The game ends or faults.
};

}  // namespace

std::optional<Odds> figures_of(const Graph& graph, const Results& results, Callback<bool(NodeId)> enters,
                               Purse& purse) {
  const std::optional<Flow<Unreduced>> flow = exact_flow(graph, enters, purse);
  return flow ? Figures(results, purse, flow->bytes).of(graph, *flow) : std::nullopt;
}

}  // namespace spar::solve
