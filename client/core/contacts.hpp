// The craft that the pilot's own eye can make out. Name tags, the radar, aiming and sound go by these alone.
#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "client/core/scene.hpp"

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
float clarity_of(const SceneEntity& entity, const Scene& scene);

// The nearest few that neither fog nor a hill hides, nearest first.
std::vector<Contact> find_contacts(const Scene& scene);

// The hostile contact nearest to the nose, if any is roughly ahead and within a shot's reach.
const Contact* target_of(const Scene& scene, std::span<const Contact> contacts);

// A gentle pull on the yaw and pitch axes towards a target that is nearly lined up, for those without a
// mouse.
glm::vec2 aim_assist(const Scene& scene, const Contact& target);

}  // namespace fogline
