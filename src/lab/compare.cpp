#include "lab/compare.h"

#include <fmt/core.h>

#include <algorithm>

#include "lab/meter.h"

namespace spar::lab {
namespace {

class Comparer {
 public:
  Comparer(const CompareRequest& request, const Conditions& conditions) : request_(request), conditions_(conditions) {
    for (const Variant& variant : request.variants) {
      auto subject = std::make_unique<Subject>(variant.setup, conditions);
      Batch batch{Totals(subject->image())};
      result_.sides.push_back({variant.name, std::move(subject), std::move(batch)});
    }
    choose_figures();
    plan_looks();
  }

  Comparison run() {
    try {
      for (const int64_t look : looks_) {
        play_to(look);
        if (is_settled()) break;
      }
    } catch (const Interruption&) {
      result_.interrupted = true;
    }
    for (size_t side = 1; side < result_.sides.size(); ++side) conclude(side);
    return std::move(result_);
  }

 private:
  const Subject& subject(size_t side) const { return *result_.sides[side].subject; }

  // The judged one, and those that every side has.
  void choose_figures() {
    result_.figure = subject(0).figure(request_.figure);
    if (request_.precision > 0 && !result_.figure.is_rate())
      refuse(fmt::format("--precision is for a rate, and `{}` is none", result_.figure.name), "give --runs");
    Names names{result_.figure.name};
    for (const Figure& figure : plain_figures(subject(0).schema())) {
      const auto has_it = [&](const Comparison::Side& side) {
        const std::optional<Figure> same = find_figure(side.subject->schema(), figure.name).figure;
        return same && same->kind == figure.kind;
      };
      if (figure.name != names[0] && std::ranges::all_of(result_.sides, has_it)) names.push_back(figure.name);
    }
    figures_.resize(result_.sides.size());
    pairs_.resize(result_.sides.size());
    for (size_t side = 0; side < figures_.size(); ++side) {
      for (const std::string& name : names) {
        figures_[side].push_back(subject(side).figure(name));
        pairs_[side].emplace_back(figures_[side].back().kind);
      }
      if (figures_[side][0].kind != result_.figure.kind)
        refuse(fmt::format("`{}` is another kind of figure in {}", names[0], result_.sides[side].name));
    }
  }

  void plan_looks() {
    constexpr int64_t kUsualRuns = 100'000;
    constexpr int64_t kUsualMost = 10'000'000;
    result_.may_stop_early = request_.until_sure || request_.precision > 0;
    const int64_t usual = subject(0).default_runs(result_.may_stop_early ? kUsualMost : kUsualRuns);
    const int64_t most = request_.runs > 0 ? request_.runs : usual;
    looks_ = result_.may_stop_early ? looks_up_to(most) : std::vector{most};
    result_.risk = kRisk / static_cast<double>(looks_.size() * (result_.sides.size() - 1));
    result_.other_risk = result_.risk / static_cast<double>(std::max<size_t>(1, figures_[0].size() - 1));
  }

  void play_to(int64_t last) {
    while (result_.runs() < last) {
      const int64_t done = result_.runs();
      conditions_.progress(fmt::format("{} of {}{} runs each", grouped(done), result_.may_stop_early ? "at most " : "",
                                       grouped(looks_.back())));
      std::vector<Sample> samples;
      samples.reserve(figures_.size());
      for (size_t side = 0; side < figures_.size(); ++side)
        samples.push_back(subject(side).play(figures_[side], done, next_share(done, last)));
      for (size_t side = 0; side < samples.size(); ++side) {
        result_.sides[side].batch.merge(samples[side].batch);
        for (size_t figure = 0; side > 0 && figure < pairs_[side].size(); ++figure)
          pairs_[side][figure].add(samples[0].readings, samples[side].readings, figure);
      }
    }
  }

  bool is_settled() const {
    return std::all_of(pairs_.begin() + 1, pairs_.end(), [&](const std::vector<Pairs>& pairs) {
      const Difference difference = pairs[0].difference(result_.risk);
      return (request_.until_sure && difference.is_significant() && pairs[0].is_difference_steady()) ||
             (request_.precision > 0 && difference.change.margin() <= request_.precision);
    });
  }

  void conclude(size_t index) {
    using Verdict = Comparison::Verdict;
    Comparison::Side& side = result_.sides[index];
    for (const Pairs& pairs : pairs_[index]) {
      side.changes.push_back({figures_[index][side.changes.size()], pairs.baseline().value, pairs.variant().value,
                              pairs.difference(side.changes.empty() ? result_.risk : result_.other_risk)});
    }
    const Difference& judged = side.changes[0].difference;
    if (judged.is_significant()) {
      side.verdict = judged.change.value > 0 ? Verdict::Higher : Verdict::Lower;
    } else if (judged.changed_runs == 0 && judged.change.is_known()) {
      side.verdict = Verdict::Same;
    }
  }

  const CompareRequest& request_;
  const Conditions& conditions_;
  Comparison result_;
  std::vector<int64_t> looks_;
  std::vector<std::vector<Figure>> figures_;  // By side.
  std::vector<std::vector<Pairs>> pairs_;     // Likewise.
};

}  // namespace

Comparison compare(const CompareRequest& request, const Conditions& conditions) {
  return Comparer(request, conditions).run();
}

}  // namespace spar::lab
