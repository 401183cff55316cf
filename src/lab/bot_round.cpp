#include "lab/bot_round.h"

#include <map>

#include "lab/dealer.h"

namespace spar::lab {
namespace {

class BotRound {
 public:
  BotRound(const game::Engine& engine, const BatchSettings& settings, Batch& batch, int64_t last)
      : engine_(engine), settings_(settings), batch_(batch), dealer_(settings, batch, last) {}

  void play(Callback<void(int64_t)> progress) {
    dealer_.employ([this] { work(); }, [&] { progress(done()); });
  }

 private:
  struct Share {
    Totals totals;
    bool is_native = false;
  };

  int64_t done() {
    const std::scoped_lock lock(mutex_);
    return batch_.totals.runs;
  }

  void work() {
    // Long enough to repay a share's own run and totals.
    constexpr std::chrono::milliseconds kShareTime(10);
    agents::Crew crew(*settings_.bots, settings_.seed, settings_.allowance, settings_.seats,
                      agents::Scripts::CompiledIn, settings_.interrupted);
    dealer_.deal(kShareTime, [&](int64_t first, int64_t end) { return play_share(crew, first, end); });
  }

  // The run is the share's own, so that the tallies of a game that is cut short go with it.
  bool play_share(agents::Crew& crew, int64_t first, int64_t end) {
    const runtime::Backend& backend = engine_.backend();
    runtime::Run run(engine_.image(), backend, settings_.seed, settings_.allowance);
    Share share{Totals(engine_.image()), backend.name() == "native"};
    Readings* const readings = settings_.readings;
    for (int64_t number = first; number < end; ++number) {
      if (readings != nullptr) readings->before(number, run);
      const bool has_ended = crew.play(run, number);
      if (const std::optional<Diagnostic>& fault = crew.fault()) {
        dealer_.report({static_cast<uint64_t>(number), *fault});
      } else if (run.status() == runtime::Status::Faulted) {
        dealer_.report({static_cast<uint64_t>(number), run.fault()});
      }
      if (!has_ended || run.status() != runtime::Status::Over) return false;
      share.totals.add(number, run);
      if (readings != nullptr) readings->after(number, run);
    }
    share.totals.add_tallies(run.tallies());
    hand_in(first - settings_.skipped, std::move(share));
    return true;
  }

  void hand_in(int64_t first, Share share) {
    const std::scoped_lock lock(mutex_);
    early_.emplace(first, std::move(share));
    while (const auto next = early_.extract(batch_.totals.runs + 1)) {
      batch_.totals.merge(next.mapped().totals);
      if (next.mapped().is_native) batch_.native_runs += next.mapped().totals.runs;
    }
  }

  const game::Engine& engine_;
  const BatchSettings& settings_;
  Batch& batch_;
  Dealer dealer_;
  std::mutex mutex_;
  std::map<int64_t, Share> early_;  // By first run: those that wait for an earlier one.
};

}  // namespace

void play_bot_round(const game::Engine& engine, const BatchSettings& settings, Batch& batch, int64_t last,
                    Callback<void(int64_t done)> progress) {
  BotRound(engine, settings, batch, last).play(progress);
}

}  // namespace spar::lab
