// Where a mode's waypoints are in one frame.
#pragma once

#include <span>
#include <vector>

#include "client/core/scene.hpp"
#include "common/protocol/objectives.hpp"

namespace fogline {

struct PlacedWaypoint {
  const Waypoint* waypoint;
  vec3 position;
  float clarity = 1;                    // a tied one fades with its entity, and is never 0
  const SceneEntity* entity = nullptr;  // in the scene, if it is tied
};

// The fixed ones, and those that are tied to an entity which neither fog nor a hill hides.
std::vector<PlacedWaypoint> place_waypoints(std::span<const Waypoint> waypoints, const Scene& scene);

}  // namespace fogline
