#include "client/core/contacts.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "client/core/hiding.hpp"
#include "client/core/orientation.hpp"
#include "client/core/predictor.hpp"
#include "common/world/flight.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_contacts = 48;
constexpr float target_cone_deg = 30;
constexpr float target_reach_m = 800;
constexpr float assist_cone_deg = 9;
constexpr float strongest_assist = 0.3f;

glm::vec2 turn_to(const Scene& scene, vec3 point) {
  const glm::vec2 bearing = bearing_deg(point - scene.own.position);
  return turn_between({scene.own.yaw_deg, scene.own.pitch_deg, 0}, {bearing, 0});
}

vec3 lead_point(vec3 gun, const SceneEntity& craft) {
  vec3 point = craft.position;
  for (int refinement = 0; refinement < 3; ++refinement) {
    point = craft.position + craft.velocity * (glm::distance(gun, point) / shot_speed_mps);
  }
  return point;
}

}  // namespace

float clarity_at(float factor, const FogField& fog) {
  return std::clamp(1.8f * (std::sqrt(factor) - std::sqrt(fog.epsilon)), 0.0f, 1.0f);
}

float clarity_of(const SceneEntity& entity, const Scene& scene) {
  return clarity_at(scene.fog.factor(scene.own.position, entity.position), scene.fog) * entity.opacity;
}

std::vector<Contact> find_contacts(const Scene& scene) {
  const vec3 eye = scene.own.position;
  std::vector<Contact> contacts;
  for (const SceneEntity& entity : scene.entities) {
    const float clarity = entity.look.kind == Kind::craft ? clarity_of(entity, scene) : 0;
    if (clarity == 0) continue;
    const bool hostile = entity.look.team == 0 || entity.look.team != scene.own.look.team;
    contacts.push_back({&entity, glm::distance(eye, entity.position), clarity, hostile});
  }
  // Those behind a hill take no place, or a missing tag would tell of them.
  std::ranges::sort(contacts, {}, [](const Contact& contact) {
    return std::pair(contact.distance_m, tie_break(*contact.craft));
  });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < contacts.size() && kept < most_contacts; ++i) {
    if (!hills_hide(scene, *contacts[i].craft)) contacts[kept++] = contacts[i];
  }
  contacts.resize(kept);
  for (Contact& contact : contacts) contact.lead = lead_point(eye, *contact.craft);
  return contacts;
}

const Contact* target_of(const Scene& scene, std::span<const Contact> contacts) {
  const Contact* target = nullptr;
  float least_deg = target_cone_deg;
  for (const Contact& contact : contacts) {
    const float off_deg = glm::length(turn_to(scene, contact.lead));
    if (!contact.hostile || contact.distance_m > target_reach_m || off_deg >= least_deg) continue;
    least_deg = off_deg;
    target = &contact;
  }
  return target;
}

const Contact* missile_target_of(const Scene& scene, std::span<const Contact> contacts) {
  const vec3 nose = -orientation(scene.own.yaw_deg, scene.own.pitch_deg, 0)[2];
  const Contact* target = nullptr;
  float best = std::cos(glm::radians(lock_cone_deg));
  for (const Contact& contact : contacts) {
    const float cosine =
        dot(nose, contact.craft->position - scene.own.position) / std::max(contact.distance_m, 1.0f);
    if (!contact.hostile || contact.distance_m > lock_reach_m || cosine <= best) continue;
    best = cosine;
    target = &contact;
  }
  return target;
}

Stick with_aim_assist(Stick stick, const Scene& scene, std::span<const Contact> contacts) {
  const Contact* target = stick.fire ? target_of(scene, contacts) : nullptr;
  if (target == nullptr) return stick;
  const glm::vec2 turn_deg = turn_to(scene, target->lead);
  if (glm::length(turn_deg) > assist_cone_deg) return stick;
  const glm::vec2 pull = glm::clamp(turn_deg / 10.0f, -strongest_assist, strongest_assist) * target->clarity;
  stick.yaw += pull.x;
  stick.pitch += pull.y;
  return stick;
}

}  // namespace fogline
