// A round view from above, as the radar and the net map share it.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "client/canvas/rect.hpp"
#include "client/core/scene.hpp"

namespace fogline {

// The pilot is in the middle, facing up.
struct Plot {
  const SceneEntity& own;
  vec2 centre;
  float radius;
  float reach_m;    // what lies beyond it is put on the rim
  float power = 1;  // under 1, the middle is stretched

  float scaled(float metres) const {
    return (power == 1 ? metres / reach_m : std::pow(metres / reach_m, power)) * radius;
  }

  vec2 place(vec3 position) const {
    const vec3 offset = position - own.position;
    const float yaw = glm::radians(own.yaw_deg);
    const vec2 turned(offset.x * std::cos(yaw) - offset.z * std::sin(yaw),
                      offset.x * std::sin(yaw) + offset.z * std::cos(yaw));
    const float distance_m = std::max(glm::length(turned), 0.001f);
    return centre + turned * (scaled(std::min(distance_m, reach_m)) / distance_m);
  }
};

}  // namespace fogline
