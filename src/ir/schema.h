// What a host needs to make sense of a running program: the names behind its numbers.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/fraction.h"
#include "base/source.h"
#include "base/wording.h"
#include "base/words.h"
#include "ir/reflection.h"

namespace spar::ir {

// How to read a value from consecutive numbers.
struct Shape {
  enum class Kind : uint8_t {
    Int,
    Bool,
    Decimal,
    Fraction,  // Numerator, denominator.
    Text,
    Named,  // From 1, or 0 for none.
    Entity,
    Record,
    Flagged,  // Whether it is present, then the value.
    List,     // Count, then `capacity` values.
    // These two are only in a program for a host.
    Bag,     // As ir/prelude/bag.h has it. A key is the count of possible values less the value's place among them.
    Placed,  // Where a list of any length lies in the data.
  };
  Kind kind = Kind::Int;
  std::string name;
  int words = 1;
  int capacity = 0;
  Names names;   // Of the members, or of the fields.
  Names titles;  // Of rows that have a `name`, which is what people see.
  std::vector<int> parts;
  bool is_map = false;  // A record whose fields are keys.
  // A record that starts with a row or a member is written as briefly as rules can: a field that is one word, and
  // has this default, is left out.
  std::vector<std::optional<int64_t>> defaults;

  // For a host's values: the range of one word, which starts at 0 if it may be none. Of a bag: that of its keys.
  int64_t low = 0;
  int64_t high = 0;
  // And for each field that may be left out, its first word. The rest are zeros.
  std::vector<std::optional<int64_t>> fallbacks;

  // Ways to name an entity: variables in the position that may hold it, and row-valued fields, stored by slot.
  std::vector<std::pair<std::string, int>> holders;
  std::vector<std::pair<int, int>> kinds;  // Each field, and its shape.

  // Of a record of arguments: up to the last that has no default.
  size_t required_parts() const {
    size_t count = parts.size();
    while (count > 0 && fallbacks[count - 1]) --count;
    return count;
  }
};

// Literal text, then a value if there is a shape.
struct Piece {
  std::string text;
  int shape = -1;
  bool hides_none = false;  // An argument that does not apply leaves no trace, with its comma.
};
using Template = std::vector<Piece>;

// A place where a program tells its host something.
struct Site {
  enum class Kind : uint8_t {
    Fault,
    // Stops
    Choice,  // With `number` options at most.
    Pause,
    UniformRoll,   // Its results are as many as the ledger's option count.
    BiasedRoll,    // In the options: the chance of true, as a numerator and a denominator, each in two halves.
    WeightedRoll,  // In the options: the weight of each result.
    // The log
    Enter,
    Leave,
    Event,
    HostEvent,  // One that no rule answers, which the log shows though nothing happens in it.
    Chosen,
    Note,
    Added,
    Removed,
    // For a host
    Emitted,   // The event `number`, from 1. Its subject is a record of its name, with its arguments.
    Answered,  // The result of a rule that the host has called.
    // For people. Each of the first three gives a text.
    Shown,    // A value of the shape `number`.
    Worded,   // The text in its value, filled with the last `number` texts.
    Listed,   // As many of the last texts as its value says, joined by `code`.
    Said,     // The last text, in the tone of its value.
    Drawing,  // A widget of the kind `number` begins, with the last two texts. Its values: a tone, an image, three
              // gauges, any subject.
    Drawn,
    // Tests
    Passed,
    Failed,
    ForcedChoice,
    // How numbers come about
    Opened,  // A part of the working begins: `part` says what kind, and the subject its name.
    Closed,  // It ends, with its value in the text.
    Called,  // A rule's body begins, with locals of its own.
    Returned,
  };
  enum class Part : uint8_t {
    Constant,
    Input,   // A parameter, a cell or a piece of state. If it has a name, it is that field of the part within it.
    Stacks,  // Within it are the owner if `number` is 1, the trait, and any source. Its name is a field's.
    Local,   // Reads the local `number`.
    Formula,
    Rounding,
    Branch,   // An `if` with a value: its conditions, then an arm.
    Match,    // Its subject, then an arm.
    Summary,  // A sum, a count or the like.
    Roll,
    Lottery,  // A roll among weights.
    Gain,     // The stacks before, then the amount.
    Call,     // The first `number` parts within it are its arguments.
    Number,   // Likewise.
    Modifier,
    // The part round one of these does not use it.
    Step,       // Sets the local `number`, if that is not -1.
    Update,     // Likewise. Within it are the operand and then the old value.
    Condition,  // Is kept as the local `number`.
    Amend,      // Changes a piece of the local `number`.
    Result,
    Cancel,
    Announce,  // A call of `gained` or `lost`.
    // Of a rule's body: where its parameters come from.
    Passed,
    Edited,       // Passed, and handed back.
    Intercepted,  // Likewise, in a `before` handler.
    Modified,     // Passed, but for the first.
    Queued,
  };
  Kind kind = Kind::Fault;
  Span span;
  std::string code;
  std::string help;
  Template subject;
  Template text;
  int stride = 0;  // Of a stop: the words of each option. In a choice, they are its number and then its arguments.
  bool together = false;   // Of a choice: other players may have picked already, unseen.
  bool in_series = false;  // Of a roll: it tends to come a few times running, as cards are drawn or dice thrown.
  Part part = Part::Constant;
  int number = -1;
};

// The chance of a BiasedRoll is split in halves at this.
inline constexpr int64_t kHalfScale = int64_t{1} << 30;

struct Option {
  std::string name;
  Template label;
  // In the tallies, a pair for how often it was offered and taken, for each member of its first argument from none up.
  int tally = -1;
  int key_shape = -1;
  Span span;               // Of the first that the program has.
  bool reachable = false;  // Whether the program has a `choose` that holds it.
};

struct Metric {
  std::string name;
  int64_t scale = 1;
  int ledger = -1;  // Of a metric with one value for each run.
  int tally = -1;   // Of a keyed metric: one for each key, after one for none.
  std::string key_name;
  Names keys;
  int numerator = -1;
  int denominator = -1;
};

struct Outcome {
  std::string name;
  std::vector<Fraction> worths;  // To each player.
};

// A scenario or a test, as indices into Program::entries.
struct Entry {
  std::string name;
  Span span;
  int start = -1;
  int finish = -1;
  bool has_ending = false;
  int result = -1;  // In the ledger.
  int result_shape = -1;
  int result_highs = -1;  // Of a result that may pass 32 bits: for each word, how many times kHalfScale to add.
  std::vector<Span> expectations;  // That a test must reach.
};

// Work to do once before any game, on the data: a derived column, or a row's requirement.
struct Preparation {
  int entry = -1;  // Reads the row from the ledger's kAnswer.
  std::string table;
  Names rows;
  std::vector<Span> spans;
  bool is_requirement = false;
};

// Counts how often a piece of the game is reached.
struct Probe {
  enum class Kind : uint8_t { Rule, Branch, Otherwise, Loop, Option, Row };  // Otherwise: an `if` with no `else` fails.
  Kind kind = Kind::Rule;
  Span span;
  std::string name;
  int tally = -1;
  int within = -1;  // The probe that must be reached first.
};

// A word of the position that holds a number of the rules' own, and not a row, a reference or a count of items.
struct Gauge {
  int word = 0;
  int scale = 1;
};

struct Schema {
  std::vector<Shape> shapes;
  std::vector<Site> sites;
  Names texts;
  Dictionary dictionary;
  Names players;
  Names streams;
  bool pauses = false;            // Whether the rules have a `pause`.
  std::vector<Outcome> outcomes;  // The last is `unfinished`.
  std::vector<Option> options;
  std::vector<Metric> metrics;
  int set_up = -1;    // The entry that writes the starting position, which is the same for every run.
  int view = -1;      // The entry that draws the screen.
  bool says = false;  // Whether the rules have a `say`, and so tell their own story.
  bool may_undo = true;
  bool may_resume = true;
  bool may_foresee = true;  // Whether a host may try an option, to show a player what it leads to.
  Names policies;           // That a host may ask for advice. The first is `random`.
  std::vector<Entry> entries;
  std::vector<Preparation> preparations;
  std::vector<Probe> probes;
  Reflection reflection;
  // In the ledger. The chain holds a site for each level of depth, which names its rule.
  int chain = -1;
  int advice = -1;        // The policy to ask, from 1, then the option that it picks.
  int stride = -1;        // Of the options on offer, for a view to read.
  int supposing = -1;     // Not 0 within `suppose`, of which the host is told nothing.
  int forced_rolls = -1;  // How many were forced, then how many were used. With chance stops: in the position.
  // In the ledger of a model.
  int handed_over = -1;    // For each player: whether their policy chooses.
  int sampling = -1;       // Whether rolls come from the streams, and are no stops.
  int waiting_picks = -1;  // How many the host has made so far in this `choose together`.
  int evaluation = -1;     // For each player: a numerator and a denominator, each in two halves.
  // For a search.
  int horizon = 0;  // How many decisions ahead the evaluation is meant for.
  std::vector<Gauge> gauges;

  // The rules' own, one for each player's policy, and the named ones.
  int stream_count() const { return static_cast<int>(1 + players.size() + streams.size()); }
  bool holds_entity(const Shape& shape) const {
    return shape.kind == Shape::Kind::Entity ||
           std::ranges::any_of(shape.parts, [&](int part) { return holds_entity(shapes[part]); });
  }
  // Among `policies`, or their count if it is none of them.
  int policy_named(const std::string& name) const {
    return static_cast<int>(std::ranges::find(policies, name) - policies.begin());
  }
};

}  // namespace spar::ir
