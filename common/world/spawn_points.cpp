#include "common/world/spawn_points.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

namespace fogline {
namespace {

constexpr float spawn_height_m = 70;
constexpr float spacing_m = 260;
constexpr float golden_angle_deg = 137.5f;
constexpr int close_pilots = 8;

vec3 around(vec3 centre, float angle_deg, float radius_m) {
  return centre + vec3(std::sin(glm::radians(angle_deg)), 0, std::cos(glm::radians(angle_deg))) * radius_m;
}

float appeal(const Terrain& terrain, vec3 site) {
  float score = -std::hypot(site.x, site.z) / 40;
  for (int step = 0; step < 12; ++step) {
    const auto height_at = [&](float radius_m) {
      const vec3 point = around(site, static_cast<float>(step) * 30, radius_m);
      return terrain.height(point.x, point.z);
    };
    // Dry and fairly level close by, and rising further out.
    for (const float height : {site.y, height_at(100), height_at(220)}) {
      score -= (height < 5 ? 100 : 0) + std::abs(height - site.y) / 16;
    }
    score += std::clamp(height_at(450) - site.y, -40.0f, 200.0f) / 12;
  }
  return score;
}

}  // namespace

vec3 find_home(const Terrain& terrain) {
  vec3 home{};
  float best = -INFINITY;
  for (int row = -12; row <= 12; ++row) {
    for (int column = -12; column <= 12; ++column) {
      vec3 site = vec3(column, 0, row) * 300.0f;
      site.y = terrain.surface(site.x, site.z);
      if (const float score = appeal(terrain, site); score > best) {
        best = score;
        home = site;
      }
    }
  }
  return home;
}

Craft spawn_point(const Terrain& terrain, vec3 home, int pilot_number, Random& random) {
  const auto number = static_cast<float>(pilot_number);
  const float radius_m =
      pilot_number < close_pilots ? 70 + 20 * number : spacing_m * std::sqrt(number - close_pilots + 1);
  vec3 point{};
  for (int attempt = 0; attempt < 4; ++attempt) {
    point = around(home, number * golden_angle_deg + random.between(-12, 12),
                   radius_m * random.between(0.9f, 1.1f));
    if (std::max(std::abs(point.x), std::abs(point.z)) > world_edge_m) {
      point = {random.between(-world_edge_m, world_edge_m), 0, random.between(-world_edge_m, world_edge_m)};
    }
    if (terrain.height(point.x, point.z) > 0) break;
  }
  point.y =
      std::max(terrain.surface(point.x, point.z), pilot_number < close_pilots ? home.y : 0) + spawn_height_m;
  return Craft::placed(terrain, point, bearing_deg(home - point).x);
}

}  // namespace fogline
