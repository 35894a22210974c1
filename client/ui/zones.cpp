// A mode's zones as nets in the sky. A large one shows only where the pilot comes near its edge.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "client/ui/hud_frame.hpp"

namespace fogline {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float mesh_m = 70;
constexpr int half_columns = 8;  // on each side of the nearest point
constexpr int half_rows = 4;
constexpr float patch_m = half_columns * mesh_m;
constexpr float shows_within_m = 450;

struct Net {
  const Zone& zone;
  float radius_m;
  vec3 eye;

  bool is_ball() const { return zone.shape == Zone::Shape::ball; }
  // A whole number of them goes round, so the knots stay still as the pilot moves.
  float step_rad() const {
    return 2 * pi / std::max(std::round(2 * pi * zone.first_radius_m / mesh_m), 2.0f * half_columns);
  }

  vec3 knot(glm::ivec2 index) const {
    const float around = static_cast<float>(index.x) * step_rad();
    const vec3 out(std::cos(around), 0, std::sin(around));
    if (!is_ball())
      return vec3(zone.centre.x, static_cast<float>(index.y) * mesh_m, zone.centre.z) + out * radius_m;
    const float up = std::clamp(static_cast<float>(index.y) * step_rad(), -pi / 2, pi / 2);
    return zone.centre + (out * std::cos(up) + vec3(0, std::sin(up), 0)) * radius_m;
  }

  glm::ivec2 nearest_knot() const {
    const vec3 off = eye - zone.centre;
    const float row = is_ball() ? std::atan2(off.y, std::hypot(off.x, off.z)) / step_rad() : eye.y / mesh_m;
    return {std::lround(std::atan2(off.z, off.x) / step_rad()), std::lround(row)};
  }

  // Negative inside.
  float outside_m() const {
    const vec3 off = eye - zone.centre;
    return (is_ball() ? glm::length(off) : std::hypot(off.x, off.z)) - radius_m;
  }
};

void draw_strand(Canvas& canvas, const SceneFrame& frame, vec3 from, vec3 to, Color color) {
  const Terrain& terrain = *frame.scene().terrain;
  const vec3 middle = (from + to) / 2.0f;
  const auto a = frame.camera.project(from, canvas.size());
  const auto b = frame.camera.project(to, canvas.size());
  if (color.a < 0.03f || !a || !b || middle.y < terrain.surface(middle.x, middle.z)) return;
  if (!canvas.screen().contains(*a) && !canvas.screen().contains(*b)) return;
  canvas.line(*a, *b, faded(ink::night, 0.35f * color.a), 3.2f);
  canvas.line(*a, *b, color, 1.7f);
}

void draw_net(Canvas& canvas, const SceneFrame& frame, const Net& net) {
  const float strength = std::min(2 * (1 + net.outside_m() / shows_within_m), 1.0f);
  if (strength <= 0) return;
  const glm::ivec2 nearest = net.nearest_knot();
  const vec3 middle = net.knot(nearest);
  for (int column = -half_columns; column < half_columns; ++column) {
    for (int row = -half_rows; row <= half_rows; ++row) {
      const glm::ivec2 index = nearest + glm::ivec2(column, row);
      const vec3 knot = net.knot(index);
      // The patch is half as tall as it is wide.
      const float fade = 1 - glm::length((knot - middle) * vec3(1, 2, 1)) / patch_m;
      const Color color = faded(color_of(net.zone.color), strength * std::min(1.4f * fade, 0.9f));
      draw_strand(canvas, frame, knot, net.knot(index + glm::ivec2(1, 0)), color);
      draw_strand(canvas, frame, knot, net.knot(index + glm::ivec2(0, 1)), color);
    }
  }
}

// The ball's outline as the pilot sees it, which is the hoop to fly through.
void draw_outline(Canvas& canvas, const SceneFrame& frame, const Net& net) {
  constexpr int sides = 40;
  const vec3 off = net.zone.centre - net.eye;
  const glm::vec2 bearing = bearing_deg(off);
  const glm::mat3 axes = orientation(bearing.x, bearing.y, 0);
  const float sine = net.radius_m / glm::length(off);
  const vec3 centre = net.zone.centre - off * (sine * sine);
  const auto point = [&](int side) {
    const vec2 way = clock_direction(2 * pi * static_cast<float>(side) / sides);
    return centre + (axes[0] * way.x + axes[1] * way.y) * net.radius_m * std::sqrt(1 - sine * sine);
  };
  for (int side = 0; side < sides; ++side)
    draw_strand(canvas, frame, point(side), point(side + 1), color_of(net.zone.color));
}

}  // namespace

void draw_zones(Canvas& canvas, const SceneFrame& frame) {
  for (const Zone& zone : frame.objectives.zones) {
    const Net net{zone, zone.radius_m(frame.tick), frame.scene().own.position};
    const bool hoop = net.is_ball() && net.outside_m() > 0;
    if (hoop) draw_outline(canvas, frame, net);
    // From afar, a small ball's net would be a blot.
    if (!hoop || net.outside_m() < 3 * net.radius_m) draw_net(canvas, frame, net);
  }
}

}  // namespace fogline
