// The margin: how much further than the fog a server must send, so that nothing pops into a client's view.
//
// A client draws its own craft ahead of the server and all else behind, so by the time that it draws a tick,
// its eye has flown on. The margin covers every place that legal flight can have taken it to. It follows from
// the velocity that the server holds, and from nothing that a client reports.
#pragma once

#include <cmath>

#include "common/fog/formula.hpp"

namespace fogline {

struct Ball {
  vec3 centre;
  float radius_m;
};

// What a game allows of its viewers and promises of its links.
struct MarginRules {
  float top_speed_mps = 120;
  float response_per_s = INFINITY;  // how quickly the velocity follows the controls
  float camera_reach_m = 0;         // how far the camera may be from the eye that fog is measured from

  float tick_s = 1.0f / 30;  // between snapshots
  float round_trip_s = 0.25f;
  int lost_snapshots = 3;     // in a row
  float draw_delay_s = 0.1f;  // how far behind the newest snapshot a client draws the others

  // What is in view stays until it is this many ticks away at the top speed, so swaying does not flicker.
  float sway_ticks = 5;
};

class Margin {
 public:
  explicit Margin(const MarginRules& rules = {});

  // Where the eye can be. It coasts along a line, and the controls can take it `steering_m` from that line.
  // The ball has the line as its diameter, and so also holds any way in which a slope could turn it aside.
  Ball eye(vec3 position, vec3 velocity) const {
    const vec3 half_coast = velocity * (coasting_s_ / 2);
    return {position + half_coast, steering_m_ + glm::length(half_coast)};
  }
  // A body comes into view at its own stride past the eye's ball, and stays until this far past it.
  float stay_m(float stride_m) const { return max(sway_m_, stride_m * 1.05f); }
  float sway_m() const { return sway_m_; }
  float camera_reach_m() const { return camera_reach_m_; }

 private:
  float coasting_s_;  // times the velocity, how far it goes with the controls let go
  float steering_m_;
  float sway_m_;
  float camera_reach_m_;
};

}  // namespace fogline
