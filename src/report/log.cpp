#include "report/log.h"

#include <algorithm>

#include "base/unicode.h"

namespace spar::report {

using Kind = ir::Site::Kind;

void LogWriter::add(const runtime::Event& event, const CauseRef& cause) {
  if (event.kind == Kind::Added || event.kind == Kind::Removed) {
    add_item(event, cause);
    return;
  }
  flush_items();
  if (event.kind == Kind::Leave) {
    open_.pop_back();
    shown_ = std::min(shown_, open_.size());
  } else if (event.kind == Kind::Enter) {
    open_.push_back({depth(), "rule", event.subject, event.span, cause});
  } else if (event.kind == Kind::Event || event.kind == Kind::HostEvent) {
    open_.push_back({depth(), "event", "emit " + event.subject, event.span, cause});
    if (event.kind == Kind::HostEvent) show_headings();
  } else {
    show_headings();
    const bool is_choice = event.kind == Kind::Chosen;
    write({depth(), is_choice ? "choice" : "change", event.subject + (is_choice ? " chooses " : "") + event.text,
           event.span, cause});
  }
}

void LogWriter::add_item(const runtime::Event& event, const CauseRef& cause) {
  const auto heading_for = [&](bool added) { return event.subject + (added ? " gains " : " loses "); };
  const std::string heading = heading_for(event.kind == Kind::Added);
  // Gains and losses of one collection stay in their order.
  if (std::ranges::count(movements_, heading_for(event.kind != Kind::Added), &Movement::heading) > 0) flush_items();
  auto movement = std::ranges::find(movements_, heading, &Movement::heading);
  if (movement == movements_.end()) movement = movements_.insert(movement, {heading, cause});
  movement->items.push_back(event.text);
}

void LogWriter::flush_items() {
  for (const Movement& movement : std::exchange(movements_, {})) {
    show_headings();
    write({depth(), "change", movement.heading + join(movement.items, ", "), {}, movement.cause});
  }
}

void LogWriter::write(LogLine line) {
  line.number = ++written_;
  write_(line);
}

void LogWriter::show_headings() {
  for (; shown_ < open_.size(); ++shown_) write(open_[shown_]);
}

std::string log_text(const LogLine& line, Style style) {
  std::string text = printable(line.text);
  if (line.kind == "choice") text = style.bold("> " + text);
  if (line.kind == "rule" || line.kind == "event") text = style.accent(text);
  return std::string(2 * static_cast<size_t>(line.depth), ' ') + text + "\n";
}

}  // namespace spar::report
