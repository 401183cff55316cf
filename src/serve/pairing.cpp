#include "serve/pairing.h"

#include "serve/describe.h"

namespace spar::serve {

using report::Json;

Pairing::Pairing(Side& after, Side* before) : after_(after), before_(before) {
  for (const lab::Figure& figure : after.figures) {
    const int twin = before != nullptr ? find_named(before->figures, figure.name) : -1;
    twins_.push_back(twin >= 0 && before->figures[twin].kind == figure.kind ? twin : -1);
    pairs_.emplace_back(figure.kind);
  }
}

void Pairing::extend_to(int64_t last) {
  while (runs_ < last) {
    const lab::Readings& now = after_.share_with(runs_ + 1);
    const lab::Readings& old = before_ != nullptr ? before_->share_with(runs_ + 1) : now;
    const int64_t end = std::min({now.end(), old.end(), last + 1});
    for (int64_t number = runs_ + 1; number < end; ++number) {
      for (size_t figure = 0; figure < pairs_.size(); ++figure) {
        const lab::Readings::Reading reading = now.at(number, figure);
        pairs_[figure].add(number, twins_[figure] >= 0 ? old.at(number, twins_[figure]) : reading, reading);
      }
    }
    runs_ = end - 1;
  }
}

Json Pairing::figures() const {
  Json list = Json::array();
  for (size_t index = 0; index < pairs_.size(); ++index) {
    const lab::Pairs& pairs = pairs_[index];
    Json json = report::figure_json(after_.figures[index]);
    json["after"] = report::estimate_json(pairs.variant());
    json["before"] = twins_[index] >= 0 ? report::estimate_json(pairs.baseline()) : Json();
    json["change"] = twins_[index] >= 0 ? report::difference_json(pairs.difference()) : Json();
    list.push_back(std::move(json));
  }
  return list;
}

Json examples_of(const Side& side) {
  Json examples = Json::array();
  for (size_t index = 0; index < side.totals.outcomes.size(); ++index) {
    if (const lab::Totals::Outcome& outcome = side.totals.outcomes[index]; outcome.count > 0)
      examples.push_back({{"outcome", side.subject.schema().outcomes[index].name}, {"run", outcome.first_run}});
  }
  return examples;
}

}  // namespace spar::serve
