#include "client/render/tints.hpp"

#include <cmath>

#include "common/world/noise.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

constexpr int wisps = 120;
constexpr float wisp_reach_m = 110;
constexpr vec3 wisp_drift_mps{3, 0.5f, 1.5f};

// How much fog there is at a place to catch light, from 0 to 1.
float mistiness(const Frame& frame, vec3 place) {
  constexpr float half_misty_per_m = 0.005f;
  const FogField& fog = frame.scene.fog;
  float density = -std::log(fog.epsilon) / fog.range_m +
                  fog.layer.density * smooth_step(billow_m, -layer_edge_m, place.y - fog.layer.top_m);
  for (const DrawnBank& bank : frame.banks())
    density +=
        bank.density * smooth_step(bank.reach_m, 0.7f * bank.radius_m, glm::distance(place, bank.centre));
  return density * density / (density * density + half_misty_per_m * half_misty_per_m);
}

// The glow is gone by the time that the light itself is, and reaches no further than its light does.
void add_glow(std::vector<Tint>& tints, const Frame& frame, const Lamp& lamp) {
  const FogField& fog = frame.scene.fog;
  const vec3 place = frame.pilot + lamp.position;
  const float seen = std::cbrt(fog.glow_factor(frame.pilot, place)) - std::cbrt(fog.epsilon);
  if (seen <= 0) return;
  // The pilot's own lamp would wash everything out.
  const float apart = 0.06f + 0.94f * smooth_step(0, 20, glm::length(lamp.position));
  tints.push_back({.centre = place - frame.camera.position,
                   .radius_m = light_reach_m,
                   .glow = glm::sqrt(lamp.color) * (1.6f * seen * apart * mistiness(frame, place))});
}

// The same wisps repeat through all of space, so they stay in place as the craft flies by.
void add_wisps(std::vector<Tint>& tints, const Frame& frame) {
  const vec3 velocity = frame.scene.own.velocity;
  const glm::dvec3 drift =
      glm::dvec3(wisp_drift_mps) * frame.scene.time_s - glm::dvec3(frame.camera.position);
  Random random;
  for (int i = 0; i < wisps; ++i) {
    const glm::dvec3 start{random.unit(), random.unit(), random.unit()};
    const vec3 offset = (vec3(glm::fract(start + drift / (2.0 * wisp_reach_m))) * 2.0f - 1.0f) * wisp_reach_m;
    const float radius_m = random.between(24, 44);
    const float pattern = random.unit();
    const float distance_m = glm::length(offset);
    const float near = smooth_step(wisp_reach_m, 0.55f * wisp_reach_m, distance_m) *
                       smooth_step(0.4f * radius_m, 1.1f * radius_m, distance_m);
    if (near == 0 || !frame.on_screen(Ball{frame.camera.position + offset, radius_m})) continue;
    const float strength = near * mistiness(frame, frame.camera.position + offset);
    if (strength < 0.05f) continue;
    tints.push_back({.centre = offset,
                     .radius_m = radius_m,
                     .wisp = (strength - 0.05f) * (i % 3 != 0 ? 0.1f : -0.055f),
                     .smear = velocity * (1.5f / max_speed_mps),
                     .pattern = pattern});
  }
}

}  // namespace

std::vector<Tint> tints_in(const Frame& frame, std::span<const Lamp> lamps) {
  std::vector<Tint> tints;
  for (const Lamp& lamp : lamps) add_glow(tints, frame, lamp);
  add_wisps(tints, frame);
  return tints;
}

}  // namespace fogline
