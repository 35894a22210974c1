// The craft of one tick, pilots' and drones' alike, for the tools that must find them.
#pragma once

#include <cstdint>
#include <functional>

#include "server/visibility/grid.hpp"
#include "server/world/pilot.hpp"

namespace fogline {

// A target's index is its pilot's id, if it has a pilot.
struct Targets {
  Grid grid;  // of balls of `hit_radius_m`, where the craft are now
  std::function<vec3(std::uint32_t index, int ticks_ago)> position;
  std::function<EntityId(std::uint32_t index)> entity;
  std::function<Pilot*(std::uint32_t index)> pilot;  // null for a drone
};

struct Strike {
  PilotId shooter;
  std::uint32_t target;
  Tool tool;
  vec3 velocity;
};

}  // namespace fogline
