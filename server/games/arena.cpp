#include "server/games/arena.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace fogline::games {
namespace {

constexpr float fight_height_m = 150;
constexpr float spawn_height_m = 280;  // above home, which is clear of a valley's fog
constexpr float spawn_clearance_m = 50;
constexpr float clear_run_m = 500;
constexpr float ceiling_m = 900;  // above home or the ground, whichever is higher

// High enough that flying straight on from there meets no hill for a while.
vec3 over_the_hills(Api api, vec3 point, vec3 towards) {
  constexpr int steps = 12;
  point = glm::clamp(point, -FOGLINE_WORLD_EDGE + 300, FOGLINE_WORLD_EDGE - 300);
  const float share = std::min(clear_run_m / std::max(level_distance(point, towards), 1.0f), 1.0f);
  point.y = api.home().y + spawn_height_m;
  for (int step = 0; step <= steps; ++step)
    point.y =
        std::max(point.y, api.surface(glm::mix(point, towards, share * static_cast<float>(step) / steps)) +
                              spawn_clearance_m);
  return point;
}

}  // namespace

float fighting_radius_m(std::size_t pilots) {
  return 700 + 71 * std::sqrt(static_cast<float>(pilots));
}

float bounds_m(std::size_t pilots) {
  return std::ceil((fighting_radius_m(pilots) + 500) / 200) * 200;
}

vec3 fight_centre(Api api) {
  return api.home() + vec3(0, fight_height_m, 0);
}

bool is_too_high(Api api, vec3 position) {
  return position.y > api.home().y + ceiling_m && position.y > api.surface(position) + ceiling_m;
}

vec3 spawn_point(Api api, const SpawnArea& area, Dice& dice) {
  const float bearing_deg = area.bearing_deg + dice.between(-area.spread_deg, area.spread_deg);
  // Every part of the ring is as likely as another.
  const float radius_m =
      std::sqrt(dice.between(area.nearest_m * area.nearest_m, area.furthest_m * area.furthest_m));
  // Of a few places near there the lowest is taken, which keeps pilots level with each other.
  vec3 best(INFINITY);
  for (int attempt = 0; attempt < 6; ++attempt) {
    const vec3 point = over_the_hills(
        api, area.centre + heading(bearing_deg + dice.between(-40, 40)) * radius_m, area.centre);
    if (point.y < best.y) best = point;
  }
  return best;
}

}  // namespace fogline::games
