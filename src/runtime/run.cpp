#include "runtime/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/scoped.h"
#include "runtime/describe.h"
#include "runtime/seed.h"

namespace spar::runtime {
namespace {

using SiteKind = ir::Site::Kind;
namespace slot = ir::slot;

// In g++ 12, std::ranges::copy takes constant words one at a time.
void copy_words(std::span<const int32_t> from, int32_t* to) { std::memmove(to, from.data(), from.size_bytes()); }

Status status_at(SiteKind stop) {
  if (stop == SiteKind::Pause) return Status::Paused;
  return stop == SiteKind::Choice ? Status::Choosing : Status::Rolling;
}

// Names the rules that are going round.
Diagnostic depth_fault(const ir::Schema& schema, const ir::Site& site, std::span<const int32_t> chain) {
  const auto name_of = [](const ir::Site& rule) { return rule.subject[0].text; };
  Names cycle{name_of(site)};
  for (size_t level = chain.size(); level-- > 0;) {
    // The chain is in the ledger, so a run that took up a position lacks the levels from before that.
    if (schema.sites[chain[level]].code != site.code) break;
    cycle.insert(cycle.begin(), name_of(schema.sites[chain[level]]));
    if (&schema.sites[chain[level]] == &site) break;
  }
  return {"depth", site.span,
          fmt::format("rules set each other off past the depth limit of {}: {}", limits::kDepth, join(cycle, " → ")),
          "give the chain a way to stop"};
}

}  // namespace

Run::Run(const Image& image, const Backend& backend, uint64_t seed, Allowance allowance)
    : image_(image),
      backend_(&backend),
      words_(image.program.start(ir::Space::Data) + image.data.size() + image.spare_words + (2 * kPadding)),
      registers_(image.registers + (2 * kPadding)),
      tallies_(image.program.tallies + (2 * kPadding)),
      memory_(&words_[kPadding]),
      ledger_(memory_ + image.program.start(ir::Space::Ledger)),
      block_words_(image.program.start(ir::Space::Options)),
      allowance_(allowance),
      machine_{memory_, memory_ + image.program.start(ir::Space::Data), &tallies_[kPadding], report, this},
      entry_(image.schema.entries.data()),
      composer_(image.schema) {
  std::ranges::copy(image.data, memory_ + image.program.start(ir::Space::Data));
  for (const uint64_t stream : stream_numbers(image.schema)) stream_keys_.push_back(stream_key(seed, stream));
}

void Run::start(uint64_t number, int entry) {
  if (set_up(number, entry)) advance();
}

bool Run::set_up(uint64_t number, int entry) {
  if (first_block_.empty()) {
    if (!prepare(image_.schema.set_up, 0)) return false;
    ledger_[slot::kMaxDecisions] = allowance_.decisions;
    ledger_[slot::kMaxPauses] = allowance_.pauses;
    ledger_[slot::kSteps] = 0;
    first_block_.assign(memory_, memory_ + block_words_);
  }
  copy_words(first_block_, memory_);
  for (int32_t* stream = ledger_ + slot::kStreams; const uint64_t key : stream_keys_) {
    seed_stream(stream, key, number);
    stream += slot::kStreamWords;
  }
  entry_ = &image_.schema.entries[entry];
  status_ = Status::Over;
  return true;
}

void Run::advance() {
  status_ = Status::Over;
  backend_->call(entry_->start, machine_, &registers_[kPadding]);
  if (status_ == Status::Faulted) return;
  if (ledger(slot::kSuspended) != 0) {
    status_ = status_at(stop().kind);
  } else {
    backend_->call(entry_->finish, machine_, &registers_[kPadding]);
  }
}

bool Run::apply(int option) {
  if (option < 0 || option >= option_count() || (status_ == Status::Rolling && weight(option) == 0)) return false;
  ledger_[slot::kAnswer] = option + 1;
  advance();
  return true;
}

bool Run::resume() {
  if (status_ != Status::Paused) return false;
  ledger_[slot::kAnswer] = 1;
  advance();
  return true;
}

int Run::advise(int policy) {
  if (status_ != Status::Choosing || policy < 0 || policy >= std::ssize(image_.schema.policies)) return -1;
  ledger_[image_.schema.advice] = policy + 1;
  advance();
  return status_ == Status::Choosing ? std::exchange(ledger_[image_.schema.advice + 1], 0) : -1;
}

std::optional<Screen> Run::view(int player) {
  Screen screen;
  const int count = status_ == Status::Choosing ? option_count() : 0;
  screen.offers.reserve(count);
  for (int i = 0; i < count; ++i) screen.offers.push_back({label(i), image_.schema.options[*option_at(i) - 1].name});
  composer_.start(std::move(screen));
  if (image_.schema.view < 0) return composer_.finish();

  const std::vector<int32_t> saved(memory_, memory_ + block_words_);
  const Scoped viewing(is_viewing_, true);
  const Scoped status(status_, Status::Over);
  ledger_[image_.schema.stride] = count > 0 ? stop().stride : 0;
  ledger_[slot::kOptionCount] = count;
  ledger_[slot::kPlayer] = std::clamp(player + 1, 1, static_cast<int>(image_.schema.players.size()));
  ledger_[slot::kSuspended] = 0;
  backend_->call(image_.schema.view, machine_, &registers_[kPadding]);
  copy_words(saved, memory_);
  if (const Span excess = composer_.take_excess(); excess.known()) {
    fault_ = {"limit", excess,
              fmt::format("this view passes the limit of {} widgets, or of {} within one another",
                          grouped(limits::kWidgets), limits::kWidgetNesting)};
    return std::nullopt;
  }
  if (status_ == Status::Faulted) return std::nullopt;
  return composer_.finish();
}

std::vector<int64_t> Run::result() const {
  if (status_ != Status::Over || entry_ == nullptr || entry_->result < 0) return {};
  const int32_t* const first = ledger_ + entry_->result;
  std::vector<int64_t> words(first, first + image_.schema.shapes[entry_->result_shape].words);
  for (int i = 0; entry_->result_highs >= 0 && i < std::ssize(words); ++i)
    words[i] += ledger(entry_->result_highs + i) * ir::kHalfScale;
  return words;
}

bool Run::restore(std::span<const int32_t> block) {
  if (std::ssize(block) != block_words_) return false;
  copy_words(block, memory_);

  status_ = Status::Over;
  if (ledger(slot::kSuspended) != 0) advance();  // With no answer, the stop lists its options again.
  return true;
}

void Run::save(Moment& moment) const {
  moment.words.assign(block().data(), option_count() > 0 ? option_at(option_count()) : options());
  moment.status = status_;
}

void Run::load(const Moment& moment) {
  copy_words(moment.words, memory_);
  status_ = moment.status;
}

void Run::stand_at(std::span<const int32_t> position) {
  copy_words(position, memory_);
  for (const int word : {slot::kAnswer, slot::kDecisions, slot::kPauses, slot::kSteps}) ledger_[word] = 0;
  ledger_[slot::kSuspended] = 1;
  advance();
}

void Run::reseed(uint64_t key) {
  for (size_t stream = 0; stream < stream_keys_.size(); ++stream)
    seed_stream(ledger_ + slot::kStreams + (stream * slot::kStreamWords), key, stream);
}

void Run::allow(Allowance more) {
  const auto from_now = [](int64_t used, int left) {
    return static_cast<int32_t>(std::min<int64_t>(used + left, INT32_MAX - 1));
  };
  ledger_[slot::kMaxDecisions] = from_now(decisions(), more.decisions);
  ledger_[slot::kMaxPauses] = from_now(pauses(), more.pauses);
}

bool Run::prepare(int entry, int answer) {
  // What is worked out for each row never touches the state, which may be large.
  std::fill_n(memory_, entry == image_.schema.set_up ? block_words_ : slot::kVariables, 0);
  std::fill(ledger_, memory_ + block_words_, 0);
  ledger_[slot::kAnswer] = answer;
  status_ = Status::Over;
  backend_->call(entry, machine_, &registers_[kPadding]);
  return status_ != Status::Faulted;
}

std::string Run::label(int option) const {
  const int32_t* const entry = option_at(option);
  const std::vector<int64_t> arguments(entry + 1, entry + stop().stride);
  return Describer(image_.schema, memory_, arguments.data()).fill(image_.schema.options[entry[0] - 1].label);
}

Names Run::labels() const {
  Names all(option_count());
  for (int option = 0; option < option_count(); ++option) all[option] = label(option);
  return all;
}

int64_t Run::weight(int option) const {
  if (stop().kind == SiteKind::WeightedRoll) return options()[option];
  if (stop().kind != SiteKind::BiasedRoll) return 1;
  const int64_t num = (options()[0] * ir::kHalfScale) + options()[1];
  const int64_t den = (options()[2] * ir::kHalfScale) + options()[3];
  return option == 1 ? num : den - num;
}

void Run::report(void* host, int32_t site, const int64_t* values) {
  Run& run = *static_cast<Run*>(host);
  const ir::Site& where = run.image_.schema.sites[site];
  if (where.kind == SiteKind::Fault) {
    run.record_fault(where, values);
    return;
  }
  const ir::Schema& schema = run.image_.schema;
  if (schema.supposing >= 0 && run.ledger(schema.supposing) != 0) return;
  const bool is_composed = run.composer_.add(where, run.memory_, values);
  if (run.is_viewing_) return;
  if (where.kind == SiteKind::Said) {
    run.tell({where.kind, where.span, "", run.composer_.take_text(), &where, static_cast<Tone>(values[0] - 1)});
  } else if (where.kind == SiteKind::Shown && run.composer_.last_text().number) {
    run.tell({where.kind, where.span, "", run.composer_.last_text().text, &where});
  } else if (!is_composed) {
    Describer describer(schema, run.memory_, values);
    run.tell({where.kind, where.span, describer.fill(where.subject), describer.fill(where.text), &where});
  }
}

void Run::tell(Event event) {
  if (listener_) {
    (*listener_)(std::move(event));
  } else {
    events_.push_back(std::move(event));
  }
}

void Run::record_fault(const ir::Site& site, const int64_t* values) {
  status_ = Status::Faulted;
  if (site.code == "depth") {
    fault_ = depth_fault(image_.schema, site, {ledger_ + image_.schema.chain, limits::kDepth});
  } else {
    fault_ = {site.code, site.span, Describer(image_.schema, memory_, values).fill(site.text), site.help};
  }
}

}  // namespace spar::runtime
