// One frame's worth of the world, as plain values: all that the renderer, the HUD and the sound are given.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/fog/fog_field.hpp"
#include "common/world/kinds.hpp"
#include "common/world/map.hpp"

namespace fogline {

struct SceneEntity {
  std::uint32_t key = 0;  // the same from frame to frame while it stays in view, and never used again
  Look look{};
  vec3 position{};
  vec3 velocity{};
  float yaw_deg = 0;
  float pitch_deg = 0;
  float roll_deg = 0;  // grows as the left wing dips
  float opacity = 1;   // under 1 while a late arrival fades in
  float age_s = 0;     // since it came into view
  bool own = false;    // the pilot's own lamp, shield or shot
};

struct Scene {
  double time_s = 0;
  Map map{};
  std::shared_ptr<const Terrain> terrain{};  // a new pointer when the map changes
  Sky sky{};
  FogField fog{};
  vec3 fog_color{};   // tinted by nearby lights, and rounded to 8 bits
  SceneEntity own{};  // the pilot's craft. Fog is measured from its position, whatever the camera does.
  bool alive = true;
  std::vector<SceneEntity> entities{};
};

}  // namespace fogline
