#include "client/render/lamps.hpp"

#include <algorithm>
#include <array>

namespace fogline {
namespace {

#include "shaders/lamp.glsl"

constexpr std::size_t max_lamps = 512;
constexpr float own_lamp_strength = 0.7f;

// Tries its glow and a few points within its reach. If one shows, the server is bound to send this light.
bool partly_seen(const Frame& frame, vec3 light) {
  const FogField& fog = frame.scene.fog;
  const float distance_m = glm::distance(light, frame.pilot);
  if (distance_m < light_reach_m || fog.glow_factor(frame.pilot, light) > 0) return true;
  const std::array<vec3, 7> directions{{(frame.pilot - light) / distance_m,
                                        {0, -1, 0},
                                        {1, 0, 0},
                                        {-1, 0, 0},
                                        {0, 0, 1},
                                        {0, 0, -1},
                                        {0, 1, 0}}};
  return std::ranges::any_of(directions, [&](vec3 direction) {
    return fog.factor(frame.pilot, light + direction * (0.9f * light_reach_m)) > 0;
  });
}

}  // namespace

std::vector<Lamp> choose_lamps(const Frame& frame) {
  std::vector<Sighted> lights;
  for (const SceneEntity& entity : frame.entities()) {
    if (traits(entity.look.kind).shines &&
        glm::distance(entity.position, frame.pilot) < frame.scene.fog.range_m + light_reach_m) {
      lights.push_back({&entity, glm::distance(entity.position, frame.camera.position)});
    }
  }
  sort_by_distance(lights);

  // Lights behind the camera are paid for too, so that turning switches none on or off. The last that can be
  // afforded is dimmed.
  std::vector<Lamp> lamps;
  float screens = frame.detail.light_screens;
  for (const auto [entity, distance_m] : lights) {
    if (screens <= 0 || lamps.size() == max_lamps) break;
    if (!partly_seen(frame, entity->position)) continue;
    const float apparent = light_reach_m / std::max(distance_m, light_reach_m);
    const float cost = apparent * apparent;
    const float strength =
        entity->opacity * std::min(screens / cost, 1.0f) * (entity->own ? own_lamp_strength : 1);
    screens -= cost;
    if (!frame.on_screen({entity->position, light_reach_m})) continue;
    lamps.push_back({entity->position - frame.pilot, color_of(*entity) * color_of(*entity) * strength});
  }
  return lamps;
}

std::vector<Lamp> lamps_reaching(std::span<const Lamp> lamps, const Box& box) {
  std::vector<Lamp> found;
  for (const Lamp& lamp : lamps) {
    if (box.distance_to(lamp.position) < light_reach_m) found.push_back(lamp);
  }
  return found;
}

vec3 lamplight_on(std::span<const Lamp> lamps, const Ball& object) {
  vec3 sum{};
  for (const Lamp& lamp : lamps) {
    const vec3 offset = lamp.position - object.centre;
    if (dot(offset, offset) >= light_reach_m * light_reach_m) continue;
    const float furthest_m = glm::length(offset) + object.radius_m;
    sum += lamp.color * lamp_falloff(furthest_m * furthest_m);
  }
  return sum;
}

}  // namespace fogline
