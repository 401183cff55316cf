#include "tui/view_pane.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "tui/layout.h"

namespace spar::tui {
namespace {

// What has shrunk by more than this shows something else now, and need not keep its height.
constexpr int kSlack = 3;

int held(int height, int earlier) { return earlier - height <= kSlack ? std::max(height, earlier) : height; }

}  // namespace

int ViewPane::measure(Widgets widgets, int width) {
  const Marks none;
  heights_.clear();
  for (const Widgets run : runs_of(widgets))
    heights_.push_back(draw_run(Area::for_measuring(width), run, {&none, density_}));
  return std::accumulate(heights_.begin(), heights_.end(), 0);
}

int ViewPane::steady(Widgets widgets, int most) {
  int total = std::accumulate(heights_.begin(), heights_.end(), 0);
  std::map<WidgetKind, int> counts;
  const std::vector<Widgets> runs = runs_of(widgets);
  for (size_t i = 0; i < runs.size(); ++i) {
    const WidgetKind kind = runs[i][0].kind;
    if (kind > WidgetKind::Card) continue;
    int& earlier = earlier_heights_[{kind, counts[kind]++}];
    const int extra = std::clamp(most - total, 0, held(heights_[i], earlier) - heights_[i]);
    earlier = heights_[i] += extra;
    total += extra;
  }
  return earlier_total_ = std::min(held(total, earlier_total_), most);
}

int ViewPane::fit(Widgets widgets, Room room) {
  const Density earlier = density_;
  if (!room.is_moving) density_ = Density::Roomy;
  while (measure(widgets, room.width) > (density_ == Density::Roomy ? room.ample : room.most) &&
         density_ != Density::Bare)
    density_ = static_cast<Density>(static_cast<int>(density_) + 1);
  if (density_ != earlier) earlier_heights_.clear();
  return steady(widgets, room.most);
}

void ViewPane::follow(const std::string& subject, Rows rows, int shown) {
  const std::pair target{subject, rows};
  if (std::exchange(followed_, target) == target || rows.count == 0) return;
  scroll_ = std::min(std::max(scroll_, rows.first + rows.count - shown), rows.first);
}

void ViewPane::draw(Area area, Widgets widgets, const Marks& marks, const Captions& captions) {
  const std::vector<Widgets> runs = runs_of(widgets);
  std::vector<int> heights = heights_;
  stretch_grids(runs, area.height(), heights);
  Canvas whole(area.width(), std::accumulate(heights.begin(), heights.end(), 0));
  Rows highlighted;
  int y = 0;
  for (size_t i = 0; i < runs.size(); y += heights[i++])
    draw_run(Area(whole).rows(y, heights[i]), runs[i], {&marks, density_, nullptr, &highlighted});

  const int shown = whole.height() > area.height() ? area.height() - 1 : whole.height();
  const int hidden = whole.height() - shown;
  follow(marks.highlighted, highlighted, shown);
  scroll_ = std::clamp(scroll_, 0, hidden);
  area.rows(0, shown).copy(whole, scroll_);
  if (hidden == 0) return;
  Names hints;
  if (scroll_ > 0) hints.push_back(captions("▲ {lines} more: press [", {{std::to_string(scroll_)}}));
  if (scroll_ < hidden) hints.push_back(captions("▼ {lines} more: press ]", {{std::to_string(hidden - scroll_)}}));
  area.write_centred(shown, join(hints, "   "), {Tone::Warning});
}

}  // namespace spar::tui
