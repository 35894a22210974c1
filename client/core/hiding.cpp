#include "client/core/hiding.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "client/core/orientation.hpp"

namespace fogline {
namespace {

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

// A craft is far flatter than its ball, and one that lurks just under a crest must get no name tag. These are
// the corners of its right half, with the nose towards -Z.
constexpr std::array<vec3, 8> craft_outline{{{2.25f, 2.65f, 4.9f},       // fin
                                             {wing_tip_m, 0.65f, 3.9f},  // winglet
                                             {wing_tip_m, -0.2f, 2.3f},  // wing tip
                                             {2.2f, 0.15f, -2.6f},       // canard
                                             {1.15f, 0, 7.8f},           // flame
                                             {0, 0, -6.9f},              // nose
                                             {0, 1.2f, -2},              // canopy
                                             {0, -0.8f, 3.6f}}};         // keel

bool outline_shows(const Terrain& terrain, vec3 eye, const SceneEntity& craft) {
  const glm::mat3 axes =
      orientation(craft.yaw_deg, craft.pitch_deg, craft.roll_deg) * (craft.look.radius_m / craft_radius_m);
  const auto shows = [&](vec3 corner) { return !terrain.blocks(eye, craft.position + axes * corner); };
  return std::ranges::any_of(craft_outline, [&](vec3 corner) {
    return shows(corner) || (corner.x > 0 && shows(corner * vec3(-1, 1, 1)));
  });
}

// One upright slice of a ball, edge on to the eye. Ground never overhangs, so if a point shows, so does all
// that is above it. That leaves the rim, from its nearest side up to where the line of sight grazes it.
bool slice_shows(const Terrain& terrain, vec3 eye, vec3 centre, float radius_m, vec3 to_eye, int steps) {
  const float level_m = dot(eye - centre, to_eye);
  const float above_m = eye.y - centre.y;
  const float grazing = std::clamp(
      std::atan2(above_m, level_m) + std::acos(std::min(radius_m / std::hypot(level_m, above_m), 1.0f)), 0.0f,
      1.9f * quarter_turn);
  // Most hills stand well before the slice. One that cuts the grazing line there cuts all the lower ones.
  if (level_m > radius_m &&
      terrain.blocks(eye, centre + (to_eye + vec3(0, std::tan(grazing / 2), 0)) * radius_m))
    return false;
  for (int step = steps; step >= 0; --step) {
    const float angle = grazing * static_cast<float>(step) / static_cast<float>(steps);
    if (!terrain.blocks(eye, centre + (to_eye * std::cos(angle) + vec3(0, std::sin(angle), 0)) * radius_m))
      return true;
  }
  return false;
}

bool ball_shows(const Terrain& terrain, vec3 eye, vec3 centre, float radius_m) {
  if (glm::distance(eye, centre) <= radius_m) return true;
  const float level_m = std::hypot(eye.x - centre.x, eye.z - centre.z);
  const vec3 to_eye = level_m > 0 ? vec3(eye.x - centre.x, 0, eye.z - centre.z) / level_m : vec3(1, 0, 0);
  const vec3 aside(to_eye.z, 0, -to_eye.x);
  // Up to a light's size, the samples are about a cell of the terrain apart, or closer.
  const int steps = std::min(4 + static_cast<int>(radius_m / 16), 32);
  for (int step = 0; step <= steps; ++step) {
    const float angle = quarter_turn * static_cast<float>(step) / static_cast<float>(steps);
    const vec3 offset = aside * (radius_m * std::sin(angle));
    const float slice_m = radius_m * std::max(std::cos(angle), 0.0f);
    if (slice_shows(terrain, eye, centre + offset, slice_m, to_eye, steps) ||
        (step > 0 && slice_shows(terrain, eye, centre - offset, slice_m, to_eye, steps)))
      return true;
  }
  return false;
}

}  // namespace

bool fog_hides(const FogField& fog, vec3 pilot, const SceneEntity& entity) {
  const KindTraits& kind = traits(entity.look.kind);
  if (kind.drawn == Drawn::on_hud) return false;
  const float distance_m = glm::distance(pilot, entity.position);
  const auto nearest = [&](float radius_m) {
    return distance_m > radius_m ? mix(entity.position, pilot, radius_m / distance_m) : pilot;
  };
  if (kind.tracer) return fog.smokeless_factor(pilot, nearest(entity.look.radius_m)) == 0;
  return fog.factor(pilot, nearest(kind.shines ? light_reach_m : entity.look.radius_m)) == 0 &&
         (!kind.glows || fog.glow_factor(pilot, nearest(entity.look.radius_m)) == 0);
}

bool hills_hide(const Terrain* terrain, vec3 eye, const SceneEntity& entity) {
  if (terrain == nullptr || !terrain->blocks(eye, entity.position)) return false;
  const KindTraits& kind = traits(entity.look.kind);
  if (kind.drawn == Drawn::on_hud) return false;
  if (kind.drawn == Drawn::craft) return !outline_shows(*terrain, eye, entity);
  return !ball_shows(*terrain, eye, entity.position, kind.shines ? light_reach_m : entity.look.radius_m);
}

}  // namespace fogline
