#include "client/render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "common/world/flight.hpp"

namespace fogline {
namespace {

constexpr vec3 chase_offset_m{0, 5.5f, 18};
static_assert(chase_offset_m.y * chase_offset_m.y + chase_offset_m.z * chase_offset_m.z <
              camera_reach_m * camera_reach_m);
constexpr float clearance_m = 1.5f;
// A horizon that tilts as far as the wings makes aiming hard.
constexpr float cockpit_roll_share = 0.35f;
constexpr float chase_roll_share = 0.15f;

// Lifting the camera deals with gentle ground, and closing in with a wall.
vec3 chase_position(const Terrain& terrain, vec3 craft, vec3 offset) {
  constexpr int steps = 64;
  constexpr float most_lift_m = 8;
  vec3 position = craft;
  for (int step = 1; step <= steps; ++step) {
    const float share = static_cast<float>(step) / steps;
    const vec3 next = craft + offset * share;
    const float floor_m = terrain.surface(next.x, next.z) + clearance_m;
    if (floor_m - next.y > clearance_m + most_lift_m * share) break;
    const vec3 lifted{next.x, std::max(next.y, floor_m), next.z};
    if (glm::distance(lifted, craft) > camera_reach_m) break;
    position = lifted;
  }
  return position;
}

}  // namespace

std::optional<glm::vec2> Camera::project(vec3 point, glm::vec2 screen) const {
  const vec3 local = (point - position) * orientation(yaw_deg, pitch_deg, roll_deg);
  if (local.z > -1e-3f) return std::nullopt;
  return screen / 2.0f + glm::vec2(local.x, -local.y) * (focal_length(screen) / -local.z);
}

float Camera::focal_length(glm::vec2 screen) const {
  return screen.y / 2 / std::tan(glm::radians(fov_deg) / 2);
}

Camera make_camera(const Scene& scene, View view, float fov_deg) {
  const SceneEntity& own = scene.own;
  Camera camera{own.position, own.yaw_deg, own.pitch_deg, own.roll_deg * cockpit_roll_share, fov_deg};
  if (view == View::cockpit) return camera;
  const vec3 offset = orientation(own.yaw_deg, own.pitch_deg, 0) * chase_offset_m;
  camera.position =
      scene.terrain ? chase_position(*scene.terrain, own.position, offset) : own.position + offset;
  camera.roll_deg = own.roll_deg * chase_roll_share;
  return camera;
}

}  // namespace fogline
