// Makes flat-shaded models that are the same on the left as on the right.
#pragma once

#include <vector>

#include "common/world/world.hpp"

namespace fogline {

struct Paint {
  vec3 color;   // for display
  float team;   // how much of the team's colour replaces it
  float gloss;  // 0 to 1, or -1 for something that glows
};

namespace paints {
inline constexpr Paint team{{}, 1, 0.35f};
inline constexpr Paint hull{{0.86f, 0.87f, 0.9f}, 0.06f, 0.35f};
inline constexpr Paint metal{{0.24f, 0.26f, 0.31f}, 0.05f, 0.5f};
}  // namespace paints

struct CraftVertex {
  vec3 position;
  float stretch_m;  // how far back it moves at full speed
  vec3 normal;      // of either side
  Paint paint;
};

using Section = std::vector<vec3>;

// A closed ring about a line along Z.
Section tube(vec3 centre, float radius_m, int sides = 6);

// Builds the right half, and mirrors each triangle.
class ModelBuilder {
 public:
  void triangle(vec3 a, vec3 b, vec3 c, const Paint& paint);
  // Joins two outlines of as many points.
  void skin(const Section& from, const Section& to, const Paint& paint);
  // A cone of fire from an outline, whose point moves back with speed.
  void jet(const Section& nozzle, vec3 point, float stretch_m);

  std::vector<CraftVertex> vertices;  // three for each triangle
};

}  // namespace fogline
