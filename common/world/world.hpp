// The world's measures. Y is up, yaw 0 faces -Z and grows to the left, and pitch grows upward.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <string>

namespace fogline {

using glm::vec3;

inline constexpr float world_size_m = 16'384;  // a square about the origin, with the sea at height 0
inline constexpr float world_edge_m = world_size_m / 2;
inline constexpr float highest_ground_m = 1'500;
inline constexpr float ceiling_m = 4'000;

inline constexpr float max_speed_mps = 120;
inline constexpr float max_turn_dps = 90;
inline constexpr float shot_speed_mps = 600;

// Bounding radii. Whatever is drawn for an entity stays inside its radius, or culling would show.
inline constexpr float craft_radius_m = 8;
inline constexpr float wing_tip_m = 6;
inline constexpr float shot_radius_m = 6;
inline constexpr float light_radius_m = 4;

enum class Kind : std::uint8_t { craft, marker, light, shot, explosion };

// What an entity looks like. It is fixed for the entity's life, and sent when the entity comes into view.
struct Look {
  Kind kind = Kind::craft;
  float radius_m = craft_radius_m;
  glm::vec<3, std::uint8_t> color{255};
  std::uint8_t team = 0;  // 0 for none
  std::string name{};     // pilots only

  bool operator==(const Look&) const = default;
};

inline constexpr float explosion_life_s = 1.2f;

struct Sky {
  float hour = 10;      // 0 to 24; the sun rises at 6 and sets at 18
  float clouds = 0.3f;  // 0 to 1
};

}  // namespace fogline
