// What water and frost do to the generator's heights.
#pragma once

#include <cstdint>

#include "common/world/height_field.hpp"

namespace fogline {

struct Rivers {
  std::uint32_t seed = 0;
  float steepness = 1;  // of hillsides, as rise over run
  float valley_m = 1;   // the height above a river at which its valley's side becomes that steep
};

// Drains every sample to the sea, and cuts the ground down towards the slope that the water crossing it would
// leave: steep under a trickle, nearly level under a river. `strength` is how much of the way, from 0 to 1.
void carve_valleys(HeightField& field, const Rivers& rivers, float strength);

// Cuts gullies into slopes, `depth_m` deep at most. It is far cheaper, since water may end in a hollow.
void carve_gullies(HeightField& field, std::uint32_t seed, float depth_m);

// Slides material down slopes steeper than `steepness`, and lets a little creep down all others.
void weather(HeightField& field, float steepness, float creep);

}  // namespace fogline
