#include "tui/chooser.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "tui/plain_text.h"

namespace spar::tui {

Chooser::Chooser(std::vector<runtime::Offer> offers, bool is_secret)
    : offers_(std::move(offers)), is_secret_(is_secret) {
  std::vector<int> all(offers_.size());
  std::iota(all.begin(), all.end(), 0);
  steps_.push_back(step_for(all, 0));
}

Chooser::Step Chooser::step_for(const std::vector<int>& offers, size_t argument) const {
  Step step{.argument = argument};
  std::map<Names, size_t> places;
  for (const int index : offers) {
    const runtime::Offer& offer = offers_[index];
    // Past the last argument, only labels can tell offers apart.
    runtime::Argument value{argument == 0 ? "" : offer.label};
    if (argument < offer.arguments.size()) value = offer.arguments[argument];
    const auto [place, is_new] = places.emplace(
        Names{offer.name, value.text, value.subject, is_secret_ ? offer.label : ""}, step.entries.size());
    if (is_new && argument > 0) step.entries.push_back({value.text, value.subject});
    if (is_new && argument == 0)
      step.entries.push_back({is_secret_ ? full_name(offer) : offer.text, value.subject, offer.tone});
    step.entries[place->second].offers.push_back(index);
  }
  return step;
}

const Entry* Chooser::highlighted() const { return is_secret_ || entries().empty() ? nullptr : &entries()[cursor()]; }

std::vector<Entry> Chooser::taken() const {
  std::vector<Entry> taken;
  for (size_t i = 0; i + 1 < steps_.size(); ++i) taken.push_back(steps_[i].entries[steps_[i].cursor]);
  return taken;
}

void Chooser::turn_page(int by) {
  const int pages = (static_cast<int>(entries().size()) + kDigits - 1) / kDigits;
  if (is_paged()) page_ = (page_ + by + pages) % pages;
}

std::string Chooser::number_of(int entry) const {
  if (const std::optional<char> digit = digit_of(entry)) return {*digit};
  if (!is_paged()) return "";
  const std::string number = std::to_string(entry + 1);
  return std::string(std::to_string(entries().size()).size() - number.size(), '0') + number;
}

std::optional<char> Chooser::digit_of(int entry) const {
  if (is_paged() || entry >= kDigits) return std::nullopt;
  return static_cast<char>('0' + (entry + 1) % kDigits);
}

void Chooser::move(int by) {
  const int count = static_cast<int>(entries().size());
  if (count > 0) move_to(((cursor() + by) % count + count) % count);
}

void Chooser::move_vertically(int by, int across) {
  const int count = static_cast<int>(entries().size());
  if (count == 0) return;
  across = std::clamp(across, 1, count);
  int next = cursor() + by * across;
  // Off the end of one column is the start of the next, so that one key reaches every entry.
  if (next < 0 || next >= count) {
    next = (cursor() % across + by + across) % across;
    if (by < 0) next += (count - 1 - next) / across * across;
  }
  move_to(next);
}

void Chooser::move_to(int entry) {
  steps_.back().cursor = std::max(0, std::min(entry, static_cast<int>(entries().size()) - 1));
}

std::optional<int> Chooser::take() {
  if (entries().empty()) return std::nullopt;
  const std::vector<int> left = entries()[cursor()].offers;
  for (size_t argument = steps_.back().argument + 1; argument <= offers_[left[0]].arguments.size() + 1; ++argument) {
    Step step = step_for(left, argument);
    if (step.entries.size() == 1) continue;
    steps_.push_back(std::move(step));
    return std::nullopt;
  }
  return left[0];
}

std::optional<int> Chooser::take_digit(char digit) {
  int entry = (digit - '1' + kDigits) % kDigits;
  if (is_paged()) {
    typed_ += digit;
    if (typed_.size() < number_of(0).size()) return std::nullopt;
    entry = std::stoi(std::exchange(typed_, "")) - 1;
  }
  if (entry < 0 || entry >= std::ssize(entries())) return std::nullopt;
  move_to(entry);
  return take();
}

void Chooser::go_back() {
  typed_.clear();
  if (steps_.size() > 1) steps_.pop_back();
}

}  // namespace spar::tui
