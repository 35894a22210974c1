// Which part of the screen each panel of the HUD may use. No two overlap.
#pragma once

#include "client/canvas/rect.hpp"

namespace fogline {

//   notes      round      kills
//              banner
//   messages              (the net map reaches up this side)
//              warning
//              prompt
//   dials      tools      map
struct HudLayout {
  HudLayout(vec2 screen, float em, bool net_map);

  bool compact;  // too small for icons and trimmings
  Rect notes, round, kills, banner, messages, warning, prompt, dials, tools, map;
};

}  // namespace fogline
