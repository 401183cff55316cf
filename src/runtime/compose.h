// Puts texts and widgets together from what running rules report.
#pragma once

#include <utility>

#include "base/callback.h"
#include "ir/schema.h"
#include "runtime/screen.h"

namespace spar::runtime {

// Each text is reported after those that it is made of, so those wait on a stack.
class Composer {
 public:
  explicit Composer(const ir::Schema& schema) : schema_(schema) {}

  void set_language(int language) { language_ = language; }
  int language() const { return language_; }
  // False if the site is not about texts or widgets.
  bool add(const ir::Site& site, const int32_t* position, const int64_t* values);
  const Shown& last_text() const { return texts_.back(); }
  std::string take_text();

  void start(Screen screen);
  Screen finish();
  // The widget that passed a limit, after which nothing was taken in.
  Span take_excess() { return std::exchange(excess_, {}); }

 private:
  void add_value(int shape, const int32_t* position, const int64_t* words);
  void replace_texts(int64_t count, Callback<std::string(std::span<const Shown>)> join);
  void open(const ir::Site& site, const int64_t* values);
  void close();

  const ir::Schema& schema_;
  int language_ = 0;
  std::vector<Shown> texts_;
  std::vector<Widget> open_;
  Screen screen_;
  int widgets_ = 0;
  Span excess_;
};

}  // namespace spar::runtime
