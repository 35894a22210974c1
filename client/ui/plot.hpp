// A round view from above, as the radar and the net map share it.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "client/core/scene.hpp"
#include "client/ui/canvas.hpp"

namespace fogline {

// The pilot is in the middle, facing up.
struct Plot {
  const SceneEntity& own;
  vec2 centre;
  float radius;
  float reach_m;

  float scaled(float metres) const { return metres / reach_m * radius; }

  vec2 place(vec3 position) const {
    const vec3 offset = position - own.position;
    const float yaw = glm::radians(own.yaw_deg);
    const vec2 turned(offset.x * std::cos(yaw) - offset.z * std::sin(yaw),
                      offset.x * std::sin(yaw) + offset.z * std::cos(yaw));
    return centre + turned * (radius / std::max(reach_m, glm::length(turned)));
  }
};

}  // namespace fogline
