// Gathers what running rules tell of their working into a graph: each value, with those that it came from.
#pragma once

#include <map>

#include "report/log.h"

namespace spar::report {

// Where a cause was used, which for a local is not where it was worked out.
struct Use {
  Span span;
  CauseRef cause;
};

struct Cause {
  ir::Site::Part part = ir::Site::Part::Constant;
  Span span;
  int number = -1;
  std::string name;
  std::string value;
  std::string table;  // Of a cell.
  std::string note;
  std::vector<Use> uses;
  CauseRef result;  // Of a call or a modifier.
  int depth = 0;
  bool is_cut = false;  // Its causes lay too far back to keep.
};

class CauseTracker {
 public:
  // False if the event is not about the working.
  bool add(const runtime::Event& event);
  // What is being worked out. It is complete once the run has gone past it.
  CauseRef current() const;
  // The last `let` of the outermost rule.
  CauseRef last_step() const { return last_step_; }

 private:
  struct Frame {
    size_t outer = 0;  // How many of the open causes are its callers'.
    std::map<int, CauseRef> locals;
    std::string handler;  // Its name, if it is a `before` handler.
    int parameters = 0;
  };

  void close(const runtime::Event& event);
  void enter(const ir::Site& site, const std::string& name);
  void amend(const CauseRef& change);
  void leave(const ir::Site& site);
  CauseRef read_local(const CauseRef& read);
  Cause* innermost_call() const;

  std::vector<CauseRef> open_;
  std::vector<Frame> frames_{{}};
  CauseRef last_step_;
};

}  // namespace spar::report
