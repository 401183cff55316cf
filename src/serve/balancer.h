// Measures the game with its drafts against the game as it is saved, on the same seeds, and posts as the runs arrive.
#pragma once

#include "game/compilation.h"
#include "jobs/order.h"
#include "serve/board.h"
#include "serve/disk.h"
#include "serve/pairing.h"
#include "serve/worker.h"

namespace spar::serve {

class Balancer {
 public:
  Balancer(Board& board, const Disk& disk);
  ~Balancer();
  Balancer(const Balancer&) = delete;
  Balancer& operator=(const Balancer&) = delete;

  // `edited` holds the drafts. `saved` is empty where there is nothing to compare with.
  void measure(int64_t revision, const jobs::Order& edited, const std::optional<game::Request>& saved);
  // For a game with errors.
  void stop() { worker_.start({}); }

 private:
  using SideRef = std::shared_ptr<Side>;

  void compare(int64_t revision, const jobs::Order& edited, const std::optional<game::Request>& saved);
  SideRef side_for(jobs::Order order);
  void post(int64_t revision, report::Json news);

  Board& board_;
  const Disk& disk_;
  game::Compilations compilations_{true, 1};
  std::vector<SideRef> sides_;  // Of the last job. An edit leaves one of them as it was, and so does saving.
  Worker worker_;
};

}  // namespace spar::serve
