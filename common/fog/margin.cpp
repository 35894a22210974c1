#include "common/fog/margin.hpp"

namespace fogline {

Margin::Margin(const MarginRules& rules)
    : sway_m_(rules.top_speed_mps * rules.tick_s * rules.sway_ticks), camera_reach_m_(rules.camera_reach_m) {
  // The last tick is the one being drawn, all through which the view stays as it was at its start.
  const float ahead_s =
      rules.round_trip_s + rules.draw_delay_s + static_cast<float>(rules.lost_snapshots + 1) * rules.tick_s;
  // Each tick keeps this share of the old velocity and takes the rest from the controls, so the old
  // velocity's part of the way is a geometric series.
  const float kept = clamp(1 - rules.response_per_s * rules.tick_s, 0.0f, 0.999f);
  coasting_s_ = rules.tick_s * kept * (1 - std::pow(kept, ahead_s / rules.tick_s)) / (1 - kept);
  steering_m_ = rules.top_speed_mps * (ahead_s - coasting_s_);
}

}  // namespace fogline
