// Narrows a choice's offers down to one, an argument at a time.
#pragma once

#include <optional>

#include "base/words.h"
#include "runtime/screen.h"

namespace spar::tui {

struct Entry {
  std::string text;  // Empty for an argument that is `none`.
  std::string subject;
  Tone tone = Tone::Plain;
  std::vector<int> offers;  // Those that it leads to.
};

class Chooser {
 public:
  static constexpr int kDigits = 10;

  // A secret choice has one step, since a second would give the first away.
  explicit Chooser(std::vector<runtime::Offer> offers = {}, bool is_secret = false);

  bool is_secret() const { return is_secret_; }
  const std::vector<runtime::Offer>& offers() const { return offers_; }
  const std::vector<Entry>& entries() const { return steps_.back().entries; }
  int cursor() const { return steps_.back().cursor; }
  // Null if there is none, or it must not be shown.
  const Entry* highlighted() const;
  // The entries of the earlier steps.
  std::vector<Entry> taken() const;

  // A secret choice with more entries than there are digits shows a page at a time. Its numbers are all equally long
  // and work from any page, so that the page tells nothing of the pick.
  bool is_paged() const { return is_secret_ && std::ssize(entries()) > kDigits; }
  int first_on_page() const { return page_ * kDigits; }
  void turn_page(int by);
  // What is typed to take the entry. Empty if there is nothing.
  std::string number_of(int entry) const;
  std::optional<char> digit_of(int entry) const;
  // Whether part of a number has been typed.
  bool is_typing() const { return !typed_.empty(); }

  // Both wrap around. The entries stand in rows of `across`.
  void move(int by);
  void move_vertically(int by, int across);
  void move_to(int entry);
  // These return the offer, once there is only one left.
  std::optional<int> take();
  std::optional<int> take_digit(char digit);
  void go_back();

 private:
  struct Step {
    std::vector<Entry> entries;
    size_t argument = 0;
    int cursor = 0;
  };
  Step step_for(const std::vector<int>& offers, size_t argument) const;

  std::vector<runtime::Offer> offers_;
  bool is_secret_;
  std::vector<Step> steps_;
  int page_ = 0;
  std::string typed_;
};

}  // namespace spar::tui
