// The interface's own words, from captions.csv.
#pragma once

#include <initializer_list>

#include "base/wording.h"

namespace spar::tui {

class Captions {
 public:
  // English, for a language that it does not have.
  explicit Captions(std::string_view language);

  // `english` is a text of the file's first column, and `values` fill its placeholders in order.
  std::string operator()(const std::string& english, std::initializer_list<Shown> values = {}) const;
  // `outcome` is as the game words it. A built-in one that the game has left as it is gets translated here.
  std::string game_over(const std::string& outcome) const;

 private:
  Dictionary dictionary_;
};

}  // namespace spar::tui
