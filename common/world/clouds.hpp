// Drifting clouds. Where they are follows from the map and the tick, so they cost no bytes while they move.
#pragma once

#include <cstdint>
#include <vector>

#include "common/fog/fog.hpp"

namespace fogline {

// What the clouds take from the map.
struct CloudOrigin {
  std::uint32_t seed = 0;
  vec3 home{};  // the ground in the middle of the arena
};

// Adds a bank for each cloud. It uses only integers and exactly rounded arithmetic, so every machine gets the
// same bits, and nothing jumps when `tick` wraps.
void add_clouds(std::vector<FogBank>& banks, FogClouds clouds, const CloudOrigin& origin, std::uint32_t tick,
                int tick_rate);

}  // namespace fogline
