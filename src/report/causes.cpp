#include "report/causes.h"

#include <algorithm>
#include <ranges>

namespace spar::report {
namespace {

using Kind = ir::Site::Kind;
using Part = ir::Site::Part;

// A count that goes up for a whole run would otherwise make a chain too long to show, or to free.
constexpr int kDeepest = 400;

int argument_count(const Cause& call) {
  return std::min(call.table.empty() ? call.number : 1, static_cast<int>(call.uses.size()));
}

void limit_depth(Cause& cause) {
  if (cause.result) cause.depth = cause.result->depth + 1;
  for (const Use& use : cause.uses) cause.depth = std::max(cause.depth, use.cause->depth + 1);
  if (cause.depth <= kDeepest) return;
  cause = {cause.part, cause.span, cause.number, cause.name, cause.value};
  cause.is_cut = true;
}

}  // namespace

bool CauseTracker::add(const runtime::Event& event) {
  const ir::Site& site = *event.site;
  switch (event.kind) {
    case Kind::Opened:
      open_.push_back(std::make_shared<Cause>(Cause{site.part, site.span, site.number, event.subject, "", site.code}));
      break;
    case Kind::Closed: close(event); break;
    case Kind::Called: enter(site, event.subject); break;
    case Kind::Returned: leave(site); break;
    default: return false;
  }
  return true;
}

CauseRef CauseTracker::current() const {
  // An assignment that set off `gained` or `lost` says more than their bodies do.
  size_t end = open_.size();
  if (end > 0 && open_[end - 1]->part == Part::Gain) --end;
  const bool is_assigned = end > 1 && open_[end - 1]->part == Part::Announce &&
                           (open_[end - 2]->part == Part::Step || open_[end - 2]->part == Part::Update);
  if (is_assigned) return open_[end - 2];
  return open_.empty() ? nullptr : open_.back();
}

void CauseTracker::amend(const CauseRef& change) {
  CauseRef& known = frames_.back().locals[change->number];
  if (known) change->uses.insert(change->uses.begin(), {known->span, known});
  limit_depth(*change);
  known = change;
}

// A local that was changed in a way that was not told stands as an input.
CauseRef CauseTracker::read_local(const CauseRef& read) {
  const auto found = frames_.back().locals.find(read->number);
  if (found == frames_.back().locals.end()) return read;
  CauseRef& known = found->second;
  if (!known) return std::make_shared<Cause>(Cause{Part::Constant, read->span, -1, "", read->value});
  if (known->part == Part::Condition) return known;
  if (known->value != read->value && known->part != Part::Amend) return read;
  if (known->name == read->name && known->part != Part::Amend &&
      (known->part >= Part::Step || known->part == Part::Local))
    return known;
  read->uses = {{known->span, known}};
  read->depth = known->depth + 1;
  if (!read->name.empty() && known->part != Part::Amend) known = read;
  return read;
}

void CauseTracker::close(const runtime::Event& event) {
  const CauseRef cause = std::move(open_.back());
  open_.pop_back();
  cause->value = event.subject;
  const Span span = cause->span;
  Frame& frame = frames_.back();
  limit_depth(*cause);
  const bool sets_local = cause->part == Part::Step || cause->part == Part::Update || cause->part == Part::Condition;
  if (sets_local && cause->number >= 0) frame.locals[cause->number] = cause;
  if (sets_local && cause->number >= 0 && cause->number < frame.parameters && !frame.handler.empty())
    cause->note = "by " + frame.handler;
  if (cause->part == Part::Amend) amend(cause);
  if (cause->part == Part::Cancel && frame.outer > 0) open_[frame.outer - 1]->note = "cancelled by " + frame.handler;
  if (cause->part == Part::Step && frames_.size() == 2 && open_.empty()) last_step_ = cause;
  if (cause->part == Part::Result && frame.outer > 0) open_[frame.outer - 1]->result = cause;
  if (open_.size() > frame.outer && (cause->part < Part::Step || open_.back()->part == Part::Amend))
    open_.back()->uses.push_back({span, cause->part == Part::Local ? read_local(cause) : cause});
}

Cause* CauseTracker::innermost_call() const {
  for (const CauseRef& cause : open_ | std::views::drop(frames_.back().outer) | std::views::reverse) {
    // The row of a derived column is passed as an argument is.
    if (cause->part == Part::Call || cause->part == Part::Number || cause->part == Part::Announce ||
        !cause->table.empty())
      return cause.get();
  }
  return nullptr;
}

void CauseTracker::enter(const ir::Site& site, const std::string& name) {
  Frame frame{open_.size(), {}, site.part == Part::Intercepted ? name : "", site.number};
  const Cause* call = site.part == Part::Queued ? nullptr : innermost_call();
  for (int i = 0; call != nullptr && i < std::min(site.number, argument_count(*call)); ++i) {
    frame.locals[i] = call->uses[i].cause;
  }
  // The value so far needs no explaining: the modifier before has just given it.
  if (site.part == Part::Modified) frame.locals[0] = nullptr;
  frames_.push_back(std::move(frame));
}

void CauseTracker::leave(const ir::Site& site) {
  const Frame frame = std::move(frames_.back());
  frames_.pop_back();
  Cause* call = site.part == Part::Edited || site.part == Part::Intercepted ? innermost_call() : nullptr;
  for (const auto& [local, cause] : frame.locals) {
    if (call != nullptr && local < argument_count(*call)) call->uses[local].cause = cause;
  }
}

}  // namespace spar::report
