// The net map: a view from above of all that was sent, and of why no more was. That is more than a player
// should know, so it is for operators.
#pragma once

#include "client/ui/hud_frame.hpp"

namespace fogline {

class NetMap {
 public:
  void draw(Canvas& canvas, const HudFrame& frame);

 private:
  void zoom(const Scene& scene);

  float wanted_reach_m_ = 0;
  float reach_m_ = 0;
  double zoomed_s_ = 0;
};

// How far from the pilot the map must reach to hold all that it plots.
float net_map_reach_m(const Scene& scene);

}  // namespace fogline
