// The world's measures. Y is up, yaw 0 faces -Z and grows to the left, and pitch grows upward.
#pragma once

#include <glm/vec3.hpp>

namespace fogline {

using glm::vec3;

inline constexpr float world_size_m = 16'384;  // a square about the origin, with the sea at height 0
inline constexpr float world_edge_m = world_size_m / 2;
inline constexpr float highest_ground_m = 1'500;
inline constexpr float ceiling_m = 4'000;

inline constexpr float max_speed_mps = 120;
inline constexpr float boost_speed_mps = 160;
inline constexpr float max_turn_dps = 90;
inline constexpr float shot_speed_mps = 600;

struct Sky {
  float hour = 10;      // 0 to 24; the sun rises at 6 and sets at 18
  float clouds = 0.3f;  // 0 to 1
};

}  // namespace fogline
