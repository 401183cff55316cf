// A command in a real terminal: a tmux server of its own, which ends with this object.
#pragma once

#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "base/callback.h"
#include "support/support.h"

namespace spar::testing {

class Tmux {
 public:
  // Once `command` has ended, the pane shows its status and whether the terminal's modes are as they were.
  Tmux(const std::string& command, int columns, int rows) {
    folder_.write("run", fmt::format(R"sh(trap : INT
before=$(stty -g)
{}
status=$?
[ "$(stty -g)" = "$before" ] && modes=restored
echo "status $status, modes $modes."
exec sleep 600
)sh",
                                     command));
    run(fmt::format("new-session -d -x {} -y {} 'env -u NO_COLOR -u LC_ALL TERM=screen-256color sh {}/run'", columns,
                    rows, folder_.path()));
  }
  ~Tmux() { shell(prefix() + "kill-server"); }
  Tmux(const Tmux&) = delete;
  Tmux& operator=(const Tmux&) = delete;

  std::string run(const std::string& command) const {
    const Outcome outcome = shell(prefix() + command);
    if (outcome.status != 0) throw std::runtime_error("tmux " + command + ": " + outcome.err);
    return outcome.out;
  }

  std::string screen() const { return run("capture-pane -p"); }
  void send(const std::string& keys) const { run("send-keys " + keys); }

  // Gives the screen once it passes `test`. The patience is only so that a failure ends.
  std::string wait_until(Callback<bool(const std::string&)> test) const {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(15))) {
      std::string now = screen();
      if (test(now)) return now;
      if (std::chrono::steady_clock::now() > end) throw std::runtime_error("the screen stays as:\n" + now);
    }
  }

  std::string wait_for(const std::string& text) const {
    return wait_until([&](const std::string& now) { return now.find(text) != std::string::npos; });
  }

 private:
  std::string prefix() const { return "LC_ALL=C.UTF-8 tmux -u -f /dev/null -S " + folder_.path() + "/socket "; }

  TemporaryFolder folder_;
};

}  // namespace spar::testing
