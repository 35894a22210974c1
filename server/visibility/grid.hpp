// A uniform grid over the ground plane, rebuilt every tick, that finds the balls near a point.
#pragma once

#include <algorithm>
#include <array>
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

  std::span<const std::uint32_t> indices() const { return indices_; }  // by place

  // Balls are tested by the batch, in loops that compilers vectorise.
  static constexpr std::size_t batch = 16;

  // Calls `visit(index)` for each ball that comes within `reach` of `point`. Few are expected.
  template <typename Visit>
  void find(glm::vec3 point, float reach, Visit visit) const {
    constexpr std::size_t few = batch / 2;
    for_each_batch<few>(point, reach, [&](std::size_t first) {
      std::array<int, few> found;
      int any = 0;
      for (std::size_t i = 0; i < few; ++i)
        any |= found[i] = balls().is_within(first + i, point, reach) ? 1 : 0;
      for (std::size_t i = 0; any != 0 && i < few; ++i) {
        if (found[i] != 0) visit(indices_[first + i]);
      }
    });
  }

  // The same where many are expected. It sets `marks[offset + place]` to 1 for each, and lists where in
  // `marks` the batches start, returning the end of that list. A batch can run on past the last place, and
  // writes 0 there.
  std::uint32_t* mark(glm::vec3 point, float reach, std::uint8_t* marks, std::uint32_t offset,
                      std::uint32_t* batches) const;

 private:
  struct Balls {
    const float *x, *y, *z, *radius;

    [[gnu::always_inline]] bool is_within(std::size_t place, glm::vec3 point, float reach) const {
      const glm::vec3 offset(x[place] - point.x, y[place] - point.y, z[place] - point.z);
      const float limit = reach + radius[place];
      return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <= limit * limit;
    }
  };
  Balls balls() const { return {x_.data(), y_.data(), z_.data(), radius_.data()}; }

  // Calls `visit(first_place)` for batches that cover all the cells in reach, and do not overlap.
  template <std::size_t Size, typename Visit>
  [[gnu::always_inline]] void for_each_batch(glm::vec3 point, float reach, Visit visit) const {
    if (indices_.empty()) return;
    const glm::vec2 at = (glm::vec2(point.x, point.z) - origin_) * cells_per_m_;
    // In cells, with a little over for rounding. The cap keeps an unlimited reach finite.
    const float radius = std::min((reach + largest_radius_) * cells_per_m_ * 1.0001f + 0.001f, 1e15f);
    std::size_t next = 0;  // a batch can run on into the next row's balls, which then need no second look
    for (int row = cell(at.y - radius), last = cell(at.y + radius); row <= last; ++row) {
      const float gap = std::max(std::abs(static_cast<float>(row) + 0.5f - at.y) - 0.5f, 0.0f);
      const float half_width = std::sqrt(std::max(radius * radius - gap * gap, 0.0f));
      const std::size_t end = starts_[row * side_ + cell(at.x + half_width) + 1];
      for (next = std::max<std::size_t>(next, starts_[row * side_ + cell(at.x - half_width)]); next < end;
           next += Size)
        visit(next);
    }
  }

  int cell(float coordinate) const {
    return static_cast<int>(std::clamp(coordinate, 0.0f, static_cast<float>(side_ - 1)));
  }

  // The balls by place: cell by cell and row after row, with a batch of padding that is never found.
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> z_;
  std::vector<float> radius_;
  std::vector<std::uint32_t> indices_;  // without the padding

  std::vector<std::uint32_t> starts_;  // each cell's first place
  std::vector<std::uint32_t> cells_;   // of each ball, while building
  glm::vec2 origin_{};
  float cells_per_m_ = 1;
  float largest_radius_ = 0;
  int side_ = 1;
};

}  // namespace fogline
