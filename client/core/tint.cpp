#include "client/core/tint.hpp"

#include <algorithm>

namespace fogline {
namespace {

constexpr float strongest_tint = 0.7f;
constexpr float own_lamp_share = 0.06f;  // it is always at the pilot's nose, and would wash everything out

}  // namespace

vec3 tinted_fog_color(vec3 color, const Scene& scene) {
  vec3 light(0);
  float total = 0;
  for (const SceneEntity& entity : scene.entities) {
    if (!traits(entity.look.kind).shines) continue;
    const vec3 offset = (entity.position - scene.own.position) / light_reach_m;
    const float nearness = std::max(1 - dot(offset, offset), 0.0f);
    const float weight = nearness * nearness * entity.opacity *
                         (entity.own && entity.look.color == lamp_color ? own_lamp_share : 1);
    light += vec3(entity.look.color) / 255.0f * weight;
    total += weight;
  }
  // A shaded fog is lit only around each light, by the renderer.
  if (total > 0)
    color = mix(color, light / total, strongest_tint * (1 - scene.fog.shading) * total / (1 + total));
  return glm::round(color * 255.0f) / 255.0f;
}

}  // namespace fogline
