#include "serve/balancer.h"

#include "serve/describe.h"

namespace spar::serve {
namespace {

using Clock = std::chrono::steady_clock;
using report::Json;
using namespace std::chrono_literals;

constexpr int64_t kMostRuns = 1'000'000;  // As `spar sim` plays.
constexpr auto kLongest = 20s;

bool is_same_game(const lab::Setup& setup, const game::Request& request, const Names& policies) {
  return setup.policies == policies && setup.request.scenario == request.scenario &&
         setup.request.settings == request.settings && setup.request.drafts == request.drafts;
}

std::string sim_command(const jobs::Order& order, int64_t runs) {
  Names words = jobs::command_words("sim", order);
  if (runs != kMostRuns) words.insert(words.end(), {"--runs", std::to_string(runs)});
  return jobs::shell_command(words);
}

// Small at first, so that a figure shows at once, and then about what is played between two frames.
int64_t next_step(int64_t step, Clock::duration taken) {
  constexpr int64_t kLargest = 1 << 16;
  if (taken > 60ms) return std::max<int64_t>(1, step / 2);
  return std::min(kLargest, step * (taken < 8ms ? 4 : 1 + static_cast<int>(taken < 25ms)));
}

}  // namespace

Balancer::Balancer(Board& board, const Disk& disk) : board_(board), disk_(disk) {}
Balancer::~Balancer() = default;

void Balancer::post(int64_t revision, Json news) {
  news["revision"] = revision;
  worker_.if_latest([&] { board_.post("balance", std::move(news)); });
}

void Balancer::measure(int64_t revision, const jobs::Order& edited, const std::optional<game::Request>& saved) {
  worker_.start([this, revision, edited, saved] {
    try {
      compare(revision, edited, saved);
    } catch (const lab::Failure& failure) {
      post(revision, {{"problems", problems_json(failure.diagnostics.sorted(), failure.sources, disk_)},
                      {"run", failure.run > 0 ? Json(failure.run) : Json()}});
    } catch (const std::exception& error) {
      // After an interruption, this is not posted.
      post(revision, {{"problems", problems_json({{.message = error.what()}}, {}, disk_)}, {"run", nullptr}});
    }
  });
}

Balancer::SideRef Balancer::side_for(jobs::Order order) {
  for (const SideRef& side : sides_) {
    if (is_same_game(side->subject.setup(), order.request, order.policies)) return side;
  }
  order.request.compilations = &compilations_;
  return sides_.emplace_back(
      std::make_shared<Side>(lab::Setup{order.request, order.policies}, order.conditions(worker_.interrupted())));
}

void Balancer::compare(int64_t revision, const jobs::Order& edited, const std::optional<game::Request>& saved) {
  std::erase_if(sides_, [&](const SideRef& side) {
    const lab::Setup& setup = side->subject.setup();
    return !is_same_game(setup, edited.request, edited.policies) &&
           !(saved && is_same_game(setup, *saved, edited.policies));
  });
  // The saved game may lack the scenario or the policy, or fault. The edited one is then measured alone.
  SideRef before;
  std::string before_problem;
  const auto try_before = [&](Callback<void()> work) {
    try {
      work();
    } catch (const lab::Failure& failure) {
      before = nullptr;
      before_problem = failure.reason();
    }
    return before != nullptr;
  };
  if (saved) try_before([&] { before = side_for(jobs::order_for(edited, {*saved, edited.policies}, edited.seed)); });
  const SideRef after = side_for(edited);
  std::optional<Pairing> pairing(std::in_place, *after, before.get());
  const Clock::time_point deadline = Clock::now() + kLongest;
  for (int64_t step = 32; !*worker_.interrupted();) {
    const Clock::time_point start = Clock::now();
    const int64_t last = std::min(kMostRuns, pairing->runs() + step);
    after->play_to(last);
    if (before && !try_before([&] { before->play_to(last); })) pairing.emplace(*after, nullptr);
    pairing->extend_to(last);
    const bool is_done = last == kMostRuns || Clock::now() > deadline;
    post(revision, {{"runs", last},
                    {"done", is_done},
                    {"before_problem", report::text_or_null(before_problem)},
                    {"figures", pairing->figures()},
                    {"examples", examples_of(*after)},
                    {"command", sim_command(edited, last)}});
    if (is_done) return;
    step = next_step(step, Clock::now() - start);
  }
}

}  // namespace spar::serve
