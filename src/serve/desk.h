// All that a workbench holds, and what it does about each change.
#pragma once

#include "serve/balancer.h"
#include "serve/cells.h"
#include "serve/describe.h"
#include "serve/experiments.h"
#include "serve/playing.h"
#include "serve/workbench.h"

namespace spar::serve {

// The board and the playing have locks of their own. All else needs `mutex`.
class Workbench::Desk {
 public:
  explicit Desk(const jobs::Order& order);

  // After any change to the workspace or the order.
  void publish();
  void refresh();
  // What is measured. A scenario that an edit takes away gives way to the default.
  void focus(std::string scenario, Names policies, Names settings);
  const std::string& scenario() const { return order_.request.scenario; }
  int64_t revision() const { return revision_; }
  // For the game with its drafts. It throws a Refusal while that has errors.
  jobs::Order sound_order() const;
  report::Json state() const;
  report::Json table(const std::string& name) const;

  std::mutex mutex;
  Board board;
  Workspace workspace;
  Playing playing;
  Experiments experiments{board, workspace.disk()};

 private:
  void learn_from(const game::Game& game);

  jobs::Order order_;
  int64_t revision_ = 0;
  // These are of the last edition that had no errors, so that a typo takes no control away.
  report::Json catalogue_;
  report::Json parameters_ = report::Json::array();
  CellChoices choices_;
  Balancer balancer_{board, workspace.disk()};
};

}  // namespace spar::serve
