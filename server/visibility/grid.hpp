// A uniform grid over the ground plane, rebuilt every tick, that finds the balls near a point.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace fogline {

class Grid {
 public:
  struct Ball {
    glm::vec3 centre;
    float radius;
    std::uint32_t index;  // the caller's
  };

  // The grid fits itself to the balls, so the world can have any size.
  void build(std::span<const Ball> balls);

  // Calls `visit` with runs of balls, which between them hold every ball that comes within `reach` of
  // `point`.
  template <typename Visit>
  void runs_near(glm::vec3 point, float reach, Visit visit) const {
    if (balls_.empty()) return;
    const glm::vec2 at = (glm::vec2(point.x, point.z) - origin_) * cells_per_m_;
    // In cells, with a little over for rounding. The cap keeps an unlimited reach finite.
    const float radius = std::min((reach + largest_radius_) * cells_per_m_ * 1.0001f + 0.001f, 1e15f);
    for (int row = cell(at.y - radius); row <= cell(at.y + radius); ++row) {
      const float gap = std::max(std::abs(static_cast<float>(row) + 0.5f - at.y) - 0.5f, 0.0f);
      const float half_width = std::sqrt(std::max(radius * radius - gap * gap, 0.0f));
      const std::uint32_t first = starts_[row * side_ + cell(at.x - half_width)];
      const std::uint32_t end = starts_[row * side_ + cell(at.x + half_width) + 1];
      visit(std::span(balls_).subspan(first, end - first));
    }
  }

  static bool within(const Ball& ball, glm::vec3 point, float reach) {
    const glm::vec3 offset = ball.centre - point;
    return glm::dot(offset, offset) <= (reach + ball.radius) * (reach + ball.radius);
  }

 private:
  int cell(float coordinate) const {
    return static_cast<int>(std::clamp(coordinate, 0.0f, static_cast<float>(side_ - 1)));
  }

  std::vector<Ball> balls_;            // by cell, row after row
  std::vector<std::uint32_t> starts_;  // of each cell in `balls_`
  std::vector<std::uint32_t> cells_;   // of each ball, while building
  glm::vec2 origin_{};
  float cells_per_m_ = 1;
  float largest_radius_ = 0;
  int side_ = 1;
};

}  // namespace fogline
