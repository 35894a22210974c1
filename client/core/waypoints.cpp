#include "client/core/waypoints.hpp"

#include "client/core/contacts.hpp"
#include "client/core/hiding.hpp"

namespace fogline {
namespace {

// What glows is made out through more fog than a craft is.
float clarity_of_tied(const SceneEntity& entity, const Scene& scene) {
  if (!traits(entity.look.kind).glows) return clarity_of(entity, scene);
  return clarity_at(scene.fog.glow_factor(scene.own.position, entity.position), scene.fog) * entity.opacity;
}

}  // namespace

std::vector<PlacedWaypoint> place_waypoints(std::span<const Waypoint> waypoints, const Scene& scene) {
  std::vector<PlacedWaypoint> placed;
  for (const Waypoint& waypoint : waypoints) {
    if (waypoint.tied_to.empty()) {
      placed.push_back({&waypoint, waypoint.position});
      continue;
    }
    // An entity that is on its way out may share the name with the one that replaces it.
    PlacedWaypoint best{&waypoint, {}, 0};
    for (const SceneEntity& entity : scene.entities) {
      if (entity.look.name != waypoint.tied_to) continue;
      const float clarity = clarity_of_tied(entity, scene);
      if (clarity > best.clarity && !hills_hide(scene, entity))
        best = {&waypoint, entity.position, clarity, &entity};
    }
    if (best.entity != nullptr) placed.push_back(best);
  }
  return placed;
}

}  // namespace fogline
