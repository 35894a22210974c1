#include "common/world/tools.hpp"

#include <algorithm>
#include <cmath>

namespace fogline {

float ping_reach_m(float range_m) {
  return std::clamp(2 * range_m, 800.0f, 2500.0f);
}

FogBank smoke_at(vec3 centre, float age_s, float epsilon) {
  // From the rim to the centre is 1.6 times the depth that hides, which leaves room for the gate's margin.
  constexpr float density_per_hiding_depth = 1.6f / (smoke_radius_m * 2 / 3);
  constexpr float dissolving_s = 3;
  const float ungrown = 1 - std::clamp(age_s / smoke_growth_s, 0.0f, 1.0f);
  const float left = std::clamp((smoke_life_s - age_s) / dissolving_s, 0.0f, 1.0f);
  return {centre, std::max(smoke_radius_m * (1 - ungrown * ungrown), 1.0f),
          -std::log(epsilon) * density_per_hiding_depth * left * left * left};
}

vec3 slowed_flare(vec3 velocity, float seconds) {
  constexpr float fall_mps = 14;
  constexpr float drag_per_s = 0.7f;
  return mix(velocity, vec3(0, -fall_mps, 0), drag_per_s * seconds);
}

}  // namespace fogline
