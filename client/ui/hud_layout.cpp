#include "client/ui/hud_layout.hpp"

#include <algorithm>

namespace fogline {

HudLayout::HudLayout(vec2 screen, float em, bool net_map)
    : compact(screen.x < 68 * em || screen.y < 36 * em) {
  const float gap = 0.4f * em;
  Rect middle = Rect{{}, screen}.inset((compact ? 0.5f : 1.1f) * em);
  const float side = (middle.width() - (compact ? 23.5f : 33) * em) / 2;
  Rect left = middle.cut_left(side - gap);
  Rect right = middle.cut_right(side - gap);
  middle = middle.inset({gap, 0});

  round = middle.cut_top(5.4f * em);
  if (!compact) middle.cut_top(em);
  banner = middle.cut_top((compact ? 3.9f : 5) * em);
  tools = middle.cut_bottom((compact ? 4.2f : 4.9f) * em);
  middle.cut_bottom(gap);
  prompt = middle.cut_bottom(1.5f * em);
  warning = Rect::placed({screen.x / 2, screen.y / 2 + (compact ? 2.2f : 3.2f) * em}, anchor::top,
                         vec2(12, 3.8f) * em);

  dials = left.part(anchor::bottom_left, {std::min(left.width(), 14 * em), tools.height()});
  notes = left.cut_top(std::max(banner.to.y - left.from.y, 0.42f * screen.y));
  messages = {{left.from.x, notes.to.y + gap},
              {std::min(left.from.x + 26 * em, warning.from.x - gap), prompt.from.y - gap}};

  // The net map is a square with its legend underneath.
  const float legend = net_map ? 7.4f * em : 0;
  const float across =
      std::min({right.width(), net_map ? 0.72f * screen.y - legend : (compact ? 8.5f : 11.5f) * em});
  map = right.cut_bottom(across + legend).part(anchor::right, {across, across + legend});
  right.cut_bottom(compact || net_map ? gap : 2 * em);  // where the heading stands
  kills = right.cut_top(std::min(right.height(), 8 * em));
}

}  // namespace fogline
