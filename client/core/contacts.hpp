// The craft that the pilot's own eye can make out. Name tags, the radar, aiming and sound go by these alone.
#pragma once

#include <span>
#include <vector>

#include "client/core/scene.hpp"
#include "client/core/stick.hpp"

namespace fogline {

struct Contact {
  const SceneEntity* craft;  // in the scene
  float distance_m;
  float clarity;  // as from `clarity_of`, and never 0
  bool hostile;
  vec3 lead;  // where to aim for a shot to meet it
};

// From 1 down to exactly 0 where the fog factor does, with no margin. It falls more slowly than the factor,
// as the eye's impression of contrast does.
float clarity_at(float factor, const FogField& fog);
float clarity_of(const SceneEntity& entity, const Scene& scene);

// The nearest few that neither fog nor a hill hides, nearest first.
std::vector<Contact> find_contacts(const Scene& scene);

// The hostile contact nearest to the nose, if any is roughly ahead and within a shot's reach.
const Contact* target_of(const Scene& scene, std::span<const Contact> contacts);

// The contact that a missile would lock on, if it were launched now.
const Contact* missile_target_of(const Scene& scene, std::span<const Contact> contacts);

// While the trigger is held, adds a gentle pull towards a target that is nearly lined up. For those without a
// mouse.
Stick with_aim_assist(Stick stick, const Scene& scene, std::span<const Contact> contacts);

}  // namespace fogline
