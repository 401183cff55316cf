// The solver against value iteration and simulation, on small random games that are full of cycles.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "agents/shadow.h"
#include "support/random.h"
#include "support/solving.h"

namespace spar::testing {
namespace {

constexpr int kMazes = 120;

struct Room {
  enum class Kind : uint8_t { Left, Right, Weighted, Coin, Bag, Win, Loss, Draw };
  Kind kind = Kind::Win;
  std::vector<int> doors;
  std::vector<int> weights;
};
using Maze = std::vector<Room>;

// The last three rooms end the game.
Maze random_maze(int seed) {
  Random random(seed);
  Maze maze(random.between(4, 12));
  for (Room& room : maze) {
    room.kind = static_cast<Room::Kind>(random.below(5));
    const int doors = room.kind == Room::Kind::Coin ? 2 : 1 + random.below(3);
    while (std::ssize(room.doors) < doors) {
      const int door = random.below(std::ssize(maze) + 3);
      if (std::ranges::count(room.doors, door) > 0) continue;
      room.doors.push_back(door);
      room.weights.push_back(room.kind <= Room::Kind::Right ? 1 : 1 + random.below(4));
    }
    if (room.kind <= Room::Kind::Right) std::ranges::sort(room.doors);
  }
  maze.insert(maze.end(), {{Room::Kind::Win}, {Room::Kind::Loss}, {Room::Kind::Draw}});
  return maze;
}

std::string rule_of(const Room& room) {
  Names options;
  Names arms;
  Names items;
  for (size_t i = 0; i < room.doors.size(); ++i) {
    options.push_back(fmt::format("to{0} => at = {0}", room.doors[i]));
    arms.push_back(fmt::format("{} => {}", room.weights[i], room.doors[i]));
    items.insert(items.end(), room.weights[i], std::to_string(room.doors[i]));
  }
  switch (room.kind) {
    case Room::Kind::Left: return "choose left { " + join(options, "; ") + " }";
    case Room::Kind::Right: return "choose right { " + join(options, "; ") + " }";
    case Room::Kind::Weighted: return "at = weighted { " + join(arms, ", ") + " }";
    case Room::Kind::Coin:
      return fmt::format("at = if chance({} / {}) then {} else {}", room.weights[0], room.weights[0] + room.weights[1],
                         room.doors[0], room.doors[1]);
    case Room::Kind::Bag: return "at = second_of([" + join(items, ", ") + "])";
    case Room::Kind::Win: return "end win";
    case Room::Kind::Loss: return "end loss";
    default: return "end draw";
  }
}

std::string rules_of(const Maze& maze) {
  std::string rules = R"(
    players left, right
    outcome win worth 1
    outcome loss worth 0
    outcome draw worth 0.5
    state at: int
    # Any draw from a bag is as likely as the first to be a given item.
    rule second_of(items: bag<int in 0..20, 12>) -> int {
      var left = items
      var drawn = 0
      repeat min(2, left.count) => drawn = left.draw()
      return drawn
    }
    scenario main {
      loop {
        pause
        match at {
  )";
  for (size_t i = 0; i < maze.size(); ++i)
    rules += fmt::format("{} => {{ {} }}\n", i + 1 < maze.size() ? std::to_string(i) : "else", rule_of(maze[i]));
  return rules + "} } }";
}

struct Players {
  bool is_left_random = false;
  bool is_right_random = false;

  Names policies() const {
    return {is_left_random ? "left=random" : "left=optimal", is_right_random ? "right=random" : "right=optimal"};
  }
};

double step(const Room& room, const std::vector<double>& values, Players players) {
  if (room.kind == Room::Kind::Draw) return 0.5;
  if (room.doors.empty()) return room.kind == Room::Kind::Win ? 1 : 0;
  double most = 0;
  double least = 1;
  double sum = 0;
  double total = 0;
  for (size_t i = 0; i < room.doors.size(); ++i) {
    most = std::max(most, values[room.doors[i]]);
    least = std::min(least, values[room.doors[i]]);
    sum += room.weights[i] * values[room.doors[i]];
    total += room.weights[i];
  }
  if (room.kind == Room::Kind::Left && !players.is_left_random) return most;
  return room.kind == Room::Kind::Right && !players.is_right_random ? least : sum / total;
}

// Up from 0, so that going round for ever is worth nothing.
std::vector<double> iterate(const Maze& maze, Players players) {
  std::vector<double> values(maze.size());
  for (double rise = 1; rise > 1e-15;) {
    rise = 0;
    for (size_t i = 0; i < maze.size(); ++i) {
      const double value = step(maze[i], values, players);
      rise = std::max(rise, value - std::exchange(values[i], value));
    }
  }
  return values;
}

constexpr int kTrials = 300;
constexpr runtime::Allowance kPatience{.decisions = 400, .pauses = 400};

void expect_mean_worth(double expected, Callback<int(int number)> play) {
  constexpr std::array kWorths{1.0, 0.0, 0.5, 0.0};
  double sum = 0;
  for (int number = 1; number <= kTrials; ++number) sum += kWorths.at(play(number));
  EXPECT_NEAR(sum / kTrials, expected,
              (4.5 * std::sqrt(std::abs(expected * (1 - expected)) / kTrials)) + (2.0 / kTrials));
}

TEST(SolverProperty, AgreesWithValueIterationWhateverItsBudget) {
  int with_chances = 0;
  int cut_short = 0;
  for (int seed = 0; seed < kMazes; ++seed) {
    const Maze maze = random_maze(seed);
    SCOPED_TRACE(rules_of(maze));
    game::Game game = loaded(rules_of(maze));
    for (const Players players : {Players{}, Players{seed % 2 == 0, seed % 3 > 0}}) {
      const double expected = iterate(maze, players)[0];
      const solve::Bounds whole = solved(game, players.policies()).worth;
      EXPECT_TRUE(whole.is_exact()) << whole.low << " to " << whole.high;
      EXPECT_NEAR(whole.low, expected, 1e-9);
      const solve::Bounds part = solved(game, players.policies(), {.states = 2 + (seed % 6)}).worth;
      EXPECT_LE(part.low, expected + 1e-9);
      EXPECT_GE(part.high, expected - 1e-9);
      with_chances += expected > 0.01 && expected < 0.99 ? 1 : 0;
      cut_short += part.is_exact() ? 0 : 1;
    }
  }
  EXPECT_GT(with_chances, kMazes / 2);
  EXPECT_GT(cut_short, kMazes / 4);
}

TEST(SolverProperty, AgreesWithSimulationOfRandomPlay) {
  for (int seed = 0; seed < kMazes / 4; ++seed) {
    const std::string rules = rules_of(random_maze(seed));
    SCOPED_TRACE(rules);
    Built built(rules, {.seats = {check::kRandomPolicy, check::kRandomPolicy}});
    runtime::Run run(built.engine->image(), built.engine->backend(), seed, kPatience);
    expect_mean_worth(solved(built.game, {"random"}).worth.low, [&](int number) {
      run.start(number);
      return run.outcome();
    });
  }
}

// Options of equal worth may lead round and round, so this fails unless `optimal` makes headway.
TEST(SolverProperty, OptimalGetsTheWorthAgainstTheBestOpponent) {
  for (int seed = 0; seed < kMazes / 4; ++seed) {
    const Maze maze = random_maze(seed);
    SCOPED_TRACE(rules_of(maze));
    const std::vector<double> values = iterate(maze, {});
    game::Game game = loaded(rules_of(maze));
    const auto bot = agents::build_optimal(game, game::seats_to_solve(game, {}), 0, {game::BackendChoice::Vm});
    ASSERT_TRUE(bot) << rendered(game);
    const auto agent = bot->new_agent();
    agents::Shadow table(bot->model(), seed, kPatience);
    const auto opposed_pick = [&] {
      std::vector<double> offered(table.run().option_count());
      for (int i = 0; i < std::ssize(offered); ++i) offered[i] = values[std::stoi(table.run().label(i).substr(2))];
      return static_cast<int>(std::ranges::min_element(offered) - offered.begin());
    };
    expect_mean_worth(values[0], [&](int number) {
      agent->forget();
      for (table.start(number); table.run().status() == runtime::Status::Choosing;)
        table.follow(table.run().player() == 0 ? agent->judge(table.situation(), 0, false).option : opposed_pick());
      return table.run().outcome();
    });
  }
}

}  // namespace
}  // namespace spar::testing
