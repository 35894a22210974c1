// What is drawn over the world while flying.
#pragma once

#include <span>

#include "client/ui/gunsight.hpp"
#include "client/ui/net_map.hpp"
#include "client/ui/notes.hpp"
#include "client/ui/tool_bar.hpp"

namespace fogline {

class Hud {
 public:
  struct Extras {
    bool net_map = false;  // for an operator alone
    bool figures = false;
  };

  void draw_panels(Canvas& canvas, const HudFrame& frame, Extras extras);
  void draw_net_map(Canvas& canvas, const HudFrame& frame) { net_map_.draw(canvas, frame); }
  // Call it after all else, since its labels go wherever there is room left.
  void draw_marks(Canvas& canvas, const HudFrame& frame);

 private:
  void draw_prompt(Canvas& canvas, const HudFrame& frame) const;

  Notes notes_;
  Gunsight gunsight_;
  ToolBar tool_bar_;
  NetMap net_map_;
};

// The mode's waypoints, or else the way back to the fight once it is far off.
std::vector<PlacedWaypoint> waypoints_of(const GameClient& client);

}  // namespace fogline
