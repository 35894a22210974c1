#include "server/world/drone.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace fogline {
namespace {

constexpr float lowest_m = 40;  // above the surface
constexpr float highest_m = 350;
constexpr float longest_leg_m = 900;
constexpr float steer_every_s = 0.5f;

}  // namespace

Drone::Drone(DroneArea area, Random random, const Terrain& terrain) : random_(random), area_(area) {
  scatter(terrain);
}

void Drone::scatter(const Terrain& terrain) {
  craft_ = Craft::placed(terrain, pick_point(terrain), random_.between(-180, 180));
  goal_ = craft_.position_m();
  controls_ = {};
  // Out of step with the others, so that their steering is spread over the ticks.
  ticks_to_steer_ = static_cast<int>(random_.below(15));
}

vec3 Drone::pick_point(const Terrain& terrain) {
  if (area_.spread_m == 0) {
    const float x = random_.between(-world_edge_m, world_edge_m);
    const float z = random_.between(-world_edge_m, world_edge_m);
    return {x, terrain.surface(x, z) + random_.between(lowest_m, highest_m), z};
  }
  // Short of the rim, which leaves room to turn, and flattened, which keeps a flock in a pilot's view.
  const float reach_m = area_.spread_m * 0.85f;
  vec3 point = area_.centre;
  for (int attempt = 0; attempt < 16; ++attempt) {
    const vec3 offset{random_.between(-1, 1), random_.between(-1, 1), random_.between(-1, 1)};
    vec3 tried = area_.centre + offset * vec3(reach_m, std::min(reach_m, highest_m), reach_m);
    tried.y = std::clamp(tried.y, terrain.surface(tried.x, tried.z) + lowest_m, ceiling_m);
    if (glm::distance(tried, area_.centre) > reach_m) continue;
    point = tried;
    if (std::max(std::abs(point.x), std::abs(point.z)) < world_edge_m) break;
  }
  return point;
}

void Drone::steer(const Terrain& terrain, int tick_rate) {
  ticks_to_steer_ = static_cast<int>(steer_every_s * static_cast<float>(tick_rate));
  const vec3 at = craft_.position_m();
  if (glm::distance(at, goal_) < throttle_ * max_speed_mps + 1 || random_.chance(0.08f)) {
    goal_ = pick_point(terrain);
    // Short legs over the whole world keep the drones evenly spread, where long ones would all cross the
    // middle.
    if (area_.spread_m == 0) {
      const auto near = [&](float m) {
        const float moved = m + random_.between(-longest_leg_m, longest_leg_m);
        return std::abs(moved) < world_edge_m ? moved : 2 * m - moved;
      };
      goal_ = {near(at.x), 0, near(at.z)};
      goal_.y = terrain.surface(goal_.x, goal_.z) + random_.between(lowest_m, highest_m);
    }
    throttle_ =
        random_.between(0.3f, 0.9f) * (area_.spread_m == 0 ? 1 : std::min(area_.spread_m / 800, 1.0f));
  }
  const glm::vec2 bearing = bearing_deg(goal_ - at);
  const vec3 angles = craft_.angles_deg();
  const float turn_deg = std::remainder(bearing.x - angles.x, 360.0f);
  const vec3 ahead = at + craft_.velocity_mps() * 1.5f;
  const bool too_low = ahead.y < terrain.ceiling_near(ahead.x, ahead.z) + lowest_m &&
                       ahead.y < terrain.surface(ahead.x, ahead.z) + lowest_m;
  const bool straying = area_.spread_m > 0 && glm::distance(ahead, area_.centre) > area_.spread_m * 0.9f;
  controls_ = {.forward = control_axis(straying && std::abs(turn_deg) > 45 ? 0 : throttle_),
               .up = control_axis(too_low ? throttle_ : 0),
               .yaw = control_axis(std::clamp(turn_deg / 90, -0.6f, 0.6f)),
               .pitch = control_axis((std::clamp(bearing.y, -40.0f, 40.0f) - angles.y) / 90)};
}

void Drone::step(const Terrain& terrain, int tick_rate) {
  if (--ticks_to_steer_ < 0) steer(terrain, tick_rate);
  fly(craft_, controls_, terrain, tick_rate);
}

}  // namespace fogline
