#include "tui/chooser.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "tui/plain_text.h"

namespace spar::tui {
namespace {

constexpr int kDigits = 10;

}  // namespace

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

int Chooser::first_numbered() const { return is_secret_ ? cursor() / kDigits * kDigits : 0; }

std::optional<char> Chooser::digit_of(int entry) const {
  const int place = entry - first_numbered();
  if (place < 0 || place >= kDigits) return std::nullopt;
  return static_cast<char>('0' + (place + 1) % kDigits);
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
  const int entry = first_numbered() + (digit - '1' + kDigits) % kDigits;
  if (entry >= std::ssize(entries())) return std::nullopt;
  move_to(entry);
  return take();
}

void Chooser::go_back() {
  if (steps_.size() > 1) steps_.pop_back();
}

}  // namespace spar::tui
