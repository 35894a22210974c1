#include "client/app/backdrop.hpp"

#include <algorithm>
#include <cmath>

#include "common/world/spawn_points.hpp"

namespace fogline {
namespace {

constexpr float title_fov_deg = 58;
constexpr float eye_height_m = 420;
constexpr float fog_depth_m = 140;
constexpr double pan_dps = 1.5;

}  // namespace

const Scene& Backdrop::of_match(const Scene& match) {
  match_ = match;
  std::erase_if(match_.entities, [](const SceneEntity& entity) { return entity.own; });
  return match_;
}

void Backdrop::stand_on(const Map& map, std::shared_ptr<const Terrain> terrain) {
  const vec3 home = find_home(*terrain);
  const float ground_m = terrain->surface(home.x, home.z);
  land_.map = map;
  land_.terrain = std::move(terrain);
  land_.own.position = {home.x, ground_m + eye_height_m, home.z};
  Fog fog{.type = FogType::exp2, .density = 0.0003f, .layer = {ground_m + fog_depth_m, 0.02f}};
  fog.shading = 1;
  land_.fog = FogField(fog);
  land_.fog_color = {0.9f, 0.9f, 0.94f};
}

void Backdrop::keep_land(const Scene& match) {
  if (match.terrain != land_.terrain) stand_on(match.map, match.terrain);
}

const Scene& Backdrop::without_match(double now_s, bool may_generate) {
  if (!land_.terrain) {
    land_.fog = FogField(Fog{});
    land_.fog_color = {0.55f, 0.62f, 0.7f};
    if (may_generate && !generating_.valid()) generating_ = terrains_.request({});
    if (is_ready(generating_)) stand_on({}, std::exchange(generating_, {}).get());
  }
  land_.time_s = now_s;
  land_.alive = false;
  land_.sky = {.hour = 7.5f, .clouds = 0.25f};
  land_.own.yaw_deg = static_cast<float>(std::fmod(now_s * pan_dps, 360));
  return land_;
}

Camera title_camera(const Scene& scene) {
  const SceneEntity& own = scene.own;
  const float yaw_deg = own.yaw_deg + 38 + 16 * static_cast<float>(std::sin(scene.time_s * 0.12));
  // The server sends what can be seen from within `camera_reach_m` of the craft, and from no further.
  vec3 position = own.position + orientation(yaw_deg, 0, 0) * glm::normalize(vec3(-5.5f, 4.2f, 17)) *
                                     (camera_reach_m - 0.5f);
  if (scene.terrain && scene.terrain->blocks(own.position, position - vec3(0, 2, 0)))
    return make_camera(scene, View::chase);
  return {position, yaw_deg, -3, 0, title_fov_deg};
}

}  // namespace fogline
