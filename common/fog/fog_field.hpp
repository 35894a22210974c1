// A fog made ready to be asked how much shows between two points. The shaders take the same fields.
#pragma once

#include <vector>

#include "common/fog/fog.hpp"

namespace fogline {

// A light reaches this far: onto the ground, onto craft, and into the colour of a pilot's fog.
inline constexpr float light_reach_m = 120;

// A client draws its own craft ahead of the server and all else behind. At the speed limit, with a 250 ms
// round trip and three snapshots lost, its eye is within this of where the server holds it for the tick being
// drawn.
inline constexpr float eye_slack_m = 60;

// Nothing further than range + radius + this is ever sent. A body comes into view at the eye's slack plus its
// own stride, and stays until here, so that swaying at the edge does not flicker.
inline constexpr float margin_m = 80;

struct FogField {
  FogField() = default;  // clear air
  explicit FogField(const Fog& fog);

  // The fog factor of a surface at `point`; 0 is unseen.
  float factor(vec3 eye, vec3 point) const { return scaled_factor(eye, point, 1); }
  // The same for a light's glow.
  float glow_factor(vec3 eye, vec3 point) const { return scaled_factor(eye, point, light_scale); }

  FogCurve curve{};
  FogLayer layer{};
  std::vector<FogBank> banks;
  float epsilon = Fog{}.epsilon;
  float light_scale = 1;
  float range_m = unlimited_m;  // of the uniform fog; regional fog only shortens it

 private:
  float scaled_factor(vec3 eye, vec3 point, float scale) const;
};

}  // namespace fogline
