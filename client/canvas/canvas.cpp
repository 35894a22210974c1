// The canvas's shapes. Their edges are smoothed by a fringe one pixel wide that fades to nothing.
#include "client/canvas/canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace fogline {
namespace {

constexpr vec2 least_ems{48, 27};
constexpr vec2 usual_ems{80, 45};
constexpr float least_legible_em = 11;
constexpr float full_turn = 2 * std::numbers::pi_v<float>;

vec2 normal_of(vec2 from, vec2 to) {
  const vec2 along = to - from;
  return along == vec2(0) ? along : glm::normalize(vec2(along.y, -along.x));
}

// How far to move a point, and which way, so that the sides that meet there each move out by one.
vec2 mitre(std::span<const vec2> points, std::size_t i, bool closed) {
  const std::size_t count = points.size();
  const vec2 in = normal_of(points[(i + count - 1) % count], points[i]);
  const vec2 out = normal_of(points[i], points[(i + 1) % count]);
  if (!closed && (i == 0 || i + 1 == count)) return i == 0 ? out : in;
  const vec2 mean = (in + out) / 2.0f;
  return mean / std::max(glm::dot(mean, mean), 0.25f);
}

}  // namespace

vec2 clock_direction(float radians) {
  return {std::sin(radians), -std::cos(radians)};
}

void Canvas::begin(vec2 pixels) {
  const auto em_to_fit = [&](vec2 ems) { return std::floor(std::min(pixels.x / ems.x, pixels.y / ems.y)); };
  size_ = pixels;
  em_ = std::max({em_to_fit(usual_ems), std::min(em_to_fit(least_ems), least_legible_em), 1.0f});
  corners_.clear();
  indices_.clear();
  written_.clear();
  atlas_.make_room();
}

void Canvas::beneath(const std::function<void()>& draw) {
  const std::ptrdiff_t above = std::ssize(indices_);
  draw();
  std::ranges::rotate(indices_, indices_.begin() + above);
}

void Canvas::sheet(std::span<const Corner> corners, std::size_t columns) {
  const std::size_t quads = (corners.size() / columns - 1) * (columns - 1);
  for (std::size_t quad = 0; quad < quads; ++quad) {
    const std::size_t i = corners_.size() + quad + quad / (columns - 1);
    for (const std::size_t corner : {i, i + 1, i + columns, i + 1, i + columns + 1, i + columns})
      indices_.push_back(static_cast<std::uint32_t>(corner));
  }
  corners_.insert(corners_.end(), corners.begin(), corners.end());
}

void Canvas::path(std::span<const vec2> points, Color color, float width, bool closed) {
  if (points.size() < 2 || color.a <= 0) return;
  const float core = std::max(width * em_ / 15 - 1, 0.0f) / 2;
  std::vector<Corner> strip;
  for (std::size_t step = 0; step < points.size() + closed; ++step) {
    const std::size_t i = step % points.size();
    const vec2 out = mitre(points, i, closed);
    strip.push_back({points[i] - out * (core + 1), faded(color, 0)});
    strip.push_back({points[i] - out * core, color});
    strip.push_back({points[i] + out * core, color});
    strip.push_back({points[i] + out * (core + 1), faded(color, 0)});
  }
  sheet(strip, 4);
}

void Canvas::polygon(std::span<const vec2> convex, Color color) {
  if (color.a <= 0) return;
  const float outwards =
      std::copysign(0.5f, glm::dot(normal_of(convex[0], convex[1]), convex[0] - convex[2]));
  const auto first = static_cast<std::uint32_t>(corners_.size());
  std::vector<Corner> fringe;
  for (std::size_t step = 0; step <= convex.size(); ++step) {
    const std::size_t i = step % convex.size();
    const vec2 out = mitre(convex, i, true) * outwards;
    fringe.push_back({convex[i] - out, color});
    fringe.push_back({convex[i] + out, faded(color, 0)});
  }
  sheet(fringe, 2);
  for (std::uint32_t i = 2; i < convex.size(); ++i)
    indices_.insert(indices_.end(), {first, first + 2 * (i - 1), first + 2 * i});
}

void Canvas::line(vec2 from, vec2 to, Color color, float width) {
  path(std::array{from, to}, color, width);
}

std::vector<vec2> Canvas::arc_points(vec2 centre, float radius, float from, float to) const {
  // Enough sides that none strays a quarter of a pixel from the circle.
  const float sides = std::ceil(std::abs(to - from) * std::sqrt(std::clamp(radius, 4.0f, size_.y + 4) / 2));
  std::vector<vec2> points;
  for (int i = 0; i <= static_cast<int>(sides) && sides > 0; ++i)
    points.push_back(centre + radius * clock_direction(std::lerp(from, to, static_cast<float>(i) / sides)));
  return points;
}

void Canvas::arc(vec2 centre, float radius, float from, float to, Color color, float width) {
  path(arc_points(centre, radius, from, to), color, width);
}

void Canvas::ring(vec2 centre, float radius, Color color, float width) {
  path(std::span<const vec2>(arc_points(centre, radius, 0, full_turn)).subspan(1), color, width, true);
}

void Canvas::disc(vec2 centre, float radius, Color color) {
  polygon(std::span<const vec2>(arc_points(centre, radius, 0, full_turn)).subspan(1), color);
}

void Canvas::arrow(vec2 centre, vec2 direction, float radius, Color color) {
  const vec2 ahead = direction * radius;
  const vec2 aside(-ahead.y * 0.75f, ahead.x * 0.75f);
  polygon(std::array{centre + ahead, centre - ahead * 0.6f + aside, centre - ahead * 0.6f - aside}, color);
}

void Canvas::gradient(const Rect& area, Color left, Color right) {
  const vec2 from = glm::round(area.from);
  const vec2 to = glm::round(area.to);
  sheet(std::array<Corner, 4>{{{from, left}, {{to.x, from.y}, right}, {{from.x, to.y}, left}, {to, right}}},
        2);
}

void Canvas::glowing_edge(float width, Color color) {
  std::vector<Corner> frame;
  for (const vec2 corner :
       {anchor::top_left, anchor::top_right, anchor::bottom_right, anchor::bottom_left, anchor::top_left}) {
    frame.push_back({screen().at(corner), color});
    frame.push_back({screen().inset(width).at(corner), faded(color, 0)});
  }
  sheet(frame, 2);
}

}  // namespace fogline
