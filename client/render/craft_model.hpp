// The hover jet's shape, at three levels of detail. Its nose points to -Z, and all of it, flames at full
// length included, lies within `craft_radius_m` of the origin.
#pragma once

#include <cstdint>
#include <vector>

#include "common/world/kinds.hpp"

namespace fogline {

inline constexpr vec3 right_wing_tip{wing_tip_m, -0.2f, 3.4f};

struct Paint {
  vec3 color;   // for display
  float team;   // how much of the team's colour replaces it
  float gloss;  // 0 to 1, or -1 for something that glows
};

struct CraftVertex {
  vec3 position;
  float stretch_m;  // how far back it moves at full speed
  vec3 normal;      // of either side
  Paint paint;
};

enum class CraftShape : std::uint8_t { full, simple, speck };

// Three vertices for each triangle.
std::vector<CraftVertex> craft_model(CraftShape shape);

}  // namespace fogline
