#include "server/bots/hands.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace fogline {
namespace {

constexpr float safe_height_m = 25;
constexpr float settle_s = 0.18f;  // the nose turns to where the aim will be this much later
constexpr float steepest_deg = 65;

// From 0 to 1: how far short of a safe height the craft would come, at the worst point ahead.
float danger_ahead(const Craft& craft, const Terrain& terrain) {
  float short_m = 0;
  for (const float ahead_s : {0.0f, 0.3f, 0.6f, 1.0f}) {
    const vec3 point = craft.position_m() + craft.velocity_mps() * ahead_s;
    if (point.y < terrain.ceiling_near(point.x, point.z) + safe_height_m)
      short_m = std::max(short_m, terrain.surface(point.x, point.z) + safe_height_m - point.y);
  }
  return std::min(short_m / safe_height_m, 1.0f);
}

}  // namespace

Controls controls_for(const Intent& intent, const Craft& craft, const Terrain& terrain) {
  const float danger = danger_ahead(craft, terrain);
  const glm::vec2 bearing = bearing_deg(intent.aim + intent.drift * settle_s);
  const vec3 angles = craft.angles_deg();
  const float yaw_deg = std::remainder(bearing.x - angles.x, 360.0f);
  const float pitch_deg = std::clamp(bearing.y, -steepest_deg, steepest_deg) - angles.y;

  // Thrust is along the nose, sideways and straight up, so the climb makes up for the nose's pitch.
  const vec3 move = mix(intent.move, vec3(0, 1, 0), danger);
  const vec3 nose = craft.forward();
  const float level = std::max(std::hypot(nose.x, nose.z), 0.3f);
  const vec3 ahead = vec3(nose.x, 0, nose.z) / level;
  const float forward = std::clamp(dot(move, ahead) / level, -1.0f, 1.0f);
  return {.forward = control_axis(forward),
          .right = control_axis(dot(move, vec3(-ahead.z, 0, ahead.x)) / side_thrust),
          .up = control_axis((move.y - forward * nose.y) / side_thrust),
          .yaw = control_axis(yaw_deg / (max_turn_dps * settle_s)),
          .pitch = control_axis(pitch_deg / (max_turn_dps * settle_s)),
          .fire = intent.fire,
          .boost = intent.boost && danger == 0 && dot(move, nose) > 0.8f};
}

}  // namespace fogline
