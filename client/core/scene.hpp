// One frame's worth of the world, as plain values: all that the renderer, the HUD and the sound are given.
#pragma once

#include <cstdint>
#include <memory>
#include <tuple>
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
  float age_s = 0;     // since its birth, if its kind is dated
  bool own = false;    // the pilot's own lamp, shield or shot
  // It was out of sight when it joined the scene. When that was is the server's choice, and must not show.
  bool came_unseen = false;
};

// An order for entities that are equally far away. Their keys would tell in which order they were sent.
inline auto tie_break(const SceneEntity& entity) {
  const auto& [kind, radius_m, color, team, born, name, livery] = entity.look;
  return std::tie(entity.position.x, entity.position.y, entity.position.z, kind, radius_m, color.r, color.g,
                  color.b, born, name);
}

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
