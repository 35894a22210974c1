#include "client/audio/sound_selector.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <optional>

#include "client/core/hiding.hpp"

namespace fogline {
namespace {

constexpr float engine_carry_m = 45;  // the distance at which each is half as loud
constexpr float gun_carry_m = 90;
constexpr float explosion_carry_per_radius = 14;
constexpr float loudest_blast_m = 24;  // a wider one only carries further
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

Sounds::Engine engine_of(const SceneEntity& craft, const Scene& scene) {
  return {gain_of(craft, scene, engine_carry_m), std::min(glm::length(craft.velocity) / max_speed_mps, 1.0f)};
}

// The sound that something makes once, as it comes into being. What is born in hiding is never heard.
std::optional<Sounds::Burst> burst_of(const SceneEntity& source, const Scene& scene) {
  const float radius_m = source.look.radius_m;
  switch (traits(source.look.kind).heard) {
    case Heard::gun:
      return Sounds::Burst{Effect::gun, gain_of(source, scene, gun_carry_m)};
    case Heard::blast:
      return Sounds::Burst{Effect::explosion, gain_of(source, scene, radius_m * explosion_carry_per_radius) *
                                                  std::min(radius_m / loudest_blast_m, 1.0f)};
    case Heard::silent:
    case Heard::engine:
    case Heard::ping:
    case Heard::smoke:
    case Heard::missile:
    case Heard::boost:
      break;
  }
  return std::nullopt;
}

}  // namespace

Sounds SoundSelector::hear(const Scene& scene, std::span<const Contact> contacts, Feedback feedback) {
  Sounds sounds;
  if (scene.alive) sounds.engines[0] = engine_of(scene.own, scene);
  std::size_t engines = 1;
  for (const Contact& contact : contacts) {
    if (engines < most_engines && traits(contact.craft->look.kind).heard == Heard::engine)
      sounds.engines[engines++] = engine_of(*contact.craft, scene);
  }
  if (feedback.hit) sounds.bursts.push_back({Effect::hit, both_ears});
  if (feedback.hurt) sounds.bursts.push_back({Effect::hurt, both_ears});

  std::vector<std::uint32_t> present;
  for (const SceneEntity& entity : scene.entities) {
    if (traits(entity.look.kind).heard == Heard::silent) continue;
    present.push_back(entity.key);
    if (entity.came_unseen || std::ranges::binary_search(heard_, entity.key)) continue;
    const auto burst = burst_of(entity, scene);
    if (burst && burst->gain != glm::vec2(0) && (entity.own || !hills_hide(scene, entity)))
      sounds.bursts.push_back(*burst);
  }
  std::ranges::sort(present);
  heard_ = std::move(present);
  return sounds;
}

}  // namespace fogline
