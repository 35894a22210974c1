#include "client/audio/sound_selector.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

namespace fogline {
namespace {

constexpr float engine_carry_m = 45;  // the distance at which each is half as loud
constexpr float gun_carry_m = 90;
constexpr float explosion_carry_per_radius = 14;
constexpr glm::vec2 both_ears(0.7f);

glm::vec2 gain_of(const SceneEntity& source, const Scene& scene, float carry_m) {
  if (source.own) return both_ears;
  const vec3 offset = source.position - scene.own.position;
  const float distance_m = glm::length(offset);
  const float yaw = glm::radians(scene.own.yaw_deg);
  const float side = 0.9f * dot(offset, vec3(std::cos(yaw), 0, -std::sin(yaw))) / std::max(distance_m, 5.0f);
  return glm::sqrt(glm::vec2(1 - side, 1 + side) / 2.0f) *
         (clarity_of(source, scene) * carry_m / (carry_m + distance_m));
}

// The line runs to its top, since a blast on the ground is not behind the ground.
bool is_behind_hill(const SceneEntity& source, const Scene& scene) {
  return !source.own && scene.terrain &&
         scene.terrain->blocks(scene.own.position, source.position + vec3(0, source.look.radius_m, 0));
}

Sounds::Engine engine_of(const SceneEntity& craft, const Scene& scene) {
  return {gain_of(craft, scene, engine_carry_m), std::min(glm::length(craft.velocity) / max_speed_mps, 1.0f)};
}

}  // namespace

Sounds SoundSelector::hear(const Scene& scene, std::span<const Contact> contacts, Feedback feedback) {
  Sounds sounds;
  if (scene.alive) sounds.engines[0] = engine_of(scene.own, scene);
  for (std::size_t i = 0; i < std::min(contacts.size(), most_engines - 1); ++i) {
    sounds.engines[i + 1] = engine_of(*contacts[i].craft, scene);
  }
  if (feedback.hit) sounds.bursts.push_back({Effect::hit, both_ears});
  if (feedback.hurt) sounds.bursts.push_back({Effect::hurt, both_ears});

  std::vector<std::uint32_t> present;
  for (const SceneEntity& entity : scene.entities) {
    const bool is_shot = entity.look.kind == Kind::shot;
    if (!is_shot && entity.look.kind != Kind::explosion) continue;
    present.push_back(entity.key);
    if (std::ranges::binary_search(heard_, entity.key)) continue;
    const glm::vec2 gain =
        gain_of(entity, scene, is_shot ? gun_carry_m : entity.look.radius_m * explosion_carry_per_radius);
    const float size = is_shot ? 1 : std::min(entity.look.radius_m / 24, 1.0f);
    if (gain != glm::vec2(0) && !is_behind_hill(entity, scene))
      sounds.bursts.push_back({is_shot ? Effect::gun : Effect::explosion, gain * size});
  }
  std::ranges::sort(present);
  heard_ = std::move(present);
  return sounds;
}

}  // namespace fogline
