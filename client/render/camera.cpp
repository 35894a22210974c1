#include "client/render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <utility>

#include "client/core/contacts.hpp"
#include "client/core/hiding.hpp"
#include "client/core/predictor.hpp"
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

constexpr float true_size_view_m = 190;  // a craft keeps its size where the view is less than this high
constexpr float most_magnification = 2.6f;

constexpr float finding_s = 0.3f;     // in which the turn towards a killer falls to 1 / e
constexpr float zooming_s = 0.9f;     // which is slower, so that the wreck is seen to burn first
constexpr float killer_view_m = 110;  // how high the view is at the killer
constexpr float narrowest_fov_deg = 22;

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

vec3 position_behind(const Scene& scene, const Camera& camera) {
  const vec3 offset = orientation(camera.yaw_deg, camera.pitch_deg, 0) * chase_offset_m;
  return scene.terrain ? chase_position(*scene.terrain, scene.own.position, offset)
                       : scene.own.position + offset;
}

const SceneEntity* seen_craft_named(const Scene& scene, std::string_view name) {
  const auto found = std::ranges::find_if(scene.entities, [&](const SceneEntity& entity) {
    return entity.look.kind == Kind::craft && !name.empty() && entity.look.name == name &&
           clarity_of(entity, scene) > 0 && !hills_hide(scene, entity);
  });
  return found != scene.entities.end() ? &*found : nullptr;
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

// By the root of the distance, so that a craft still shrinks as it leaves.
float Camera::magnification(float distance_m) const {
  const float view_m = 2 * distance_m * std::tan(glm::radians(fov_deg) / 2);
  return std::clamp(std::sqrt(view_m / true_size_view_m), 1.0f, most_magnification);
}

Camera make_camera(const Scene& scene, View view, float fov_deg) {
  const SceneEntity& own = scene.own;
  Camera camera{own.position, own.yaw_deg, own.pitch_deg, own.roll_deg * cockpit_roll_share, fov_deg};
  if (view == View::cockpit) return camera;
  camera.position = position_behind(scene, camera);
  camera.roll_deg = own.roll_deg * chase_roll_share;
  return camera;
}

Camera CameraOperator::film(const Scene& scene, View view, float fov_deg, std::string_view killer) {
  const auto elapsed_s =
      static_cast<float>(std::max(scene.time_s - std::exchange(last_s_, scene.time_s), 0.0));
  if (scene.alive) {
    last_.reset();
    return make_camera(scene, view, fov_deg);
  }
  Camera& camera = last_ ? *last_ : last_.emplace(make_camera(scene, View::chase, fov_deg));
  vec3 turn_deg{0, 0, -camera.roll_deg};
  float wanted_fov_deg = fov_deg;
  if (const SceneEntity* craft = seen_craft_named(scene, killer)) {
    // It aims ahead by as long as it lags.
    const vec3 offset = craft->position + craft->velocity * finding_s - scene.own.position;
    turn_deg = turn_between({camera.yaw_deg, camera.pitch_deg, camera.roll_deg}, {bearing_deg(offset), 0});
    const float framing_deg = glm::degrees(2 * std::atan2(killer_view_m / 2, glm::length(offset)));
    wanted_fov_deg = std::min(std::max(framing_deg, narrowest_fov_deg), fov_deg);
  }
  turn_deg *= 1 - std::exp(-elapsed_s / finding_s);
  camera.yaw_deg += turn_deg.x;
  camera.pitch_deg += turn_deg.y;
  camera.roll_deg += turn_deg.z;
  camera.fov_deg = std::lerp(wanted_fov_deg, camera.fov_deg, std::exp(-elapsed_s / zooming_s));
  camera.position = position_behind(scene, camera);
  return camera;
}

}  // namespace fogline
