// The readable log of one run.
#pragma once

#include <memory>

#include "runtime/run.h"

namespace spar::report {

struct Cause;
using CauseRef = std::shared_ptr<Cause>;

struct LogLine {
  int depth = 0;
  std::string_view kind;  // "rule", "event", "choice" or "change"
  std::string text;
  Span span;
  CauseRef cause;
  int64_t number = 0;  // From 1.
};

// Sets what a rule or an event does under its name, leaves out rules that did nothing, and joins the items that go
// into or out of one collection.
class LogWriter {
 public:
  explicit LogWriter(Callback<void(const LogLine&)> write) : write_(write) {}

  void add(const runtime::Event& event, const CauseRef& cause = {});
  void finish() { flush_items(); }

 private:
  struct Movement {
    std::string heading;
    CauseRef cause;
    Names items;
  };

  void add_item(const runtime::Event& event, const CauseRef& cause);
  void write(LogLine line);
  void flush_items();
  void show_headings();
  int depth() const { return static_cast<int>(open_.size()); }

  Callback<void(const LogLine&)> write_;
  std::vector<LogLine> open_;
  int64_t written_ = 0;
  size_t shown_ = 0;  // Of the open headings.
  std::vector<Movement> movements_;
};

std::string log_text(const LogLine& line, Style style);

}  // namespace spar::report
