// A uniform grid over the ground plane, rebuilt every tick, that finds the balls near a point.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <vector>

#include "server/visibility/prefetch.hpp"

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

  // What has changed between two searches. Each batch that has a change is listed.
  struct Search {
    glm::vec3 point;
    float reach;
  };
  struct Crossings {
    std::uint32_t first;    // place
    std::uint16_t changed;  // a bit for each ball from there on
    std::uint16_t within;   // reach, now
  };
  // Where each ball of the last `build` was for the earlier search, or NaN if that could not have found it.
  void set_earlier_centres(std::span<const glm::vec3> centres);
  // Without an earlier search, all that is within reach has come. Returns the end of the list.
  Crossings* find_crossings(const Search& now, const std::optional<Search>& earlier, Crossings* out,
                            Prefetcher& ahead) const;

 private:
  struct Balls {
    const float *x, *y, *z, *radius;

    [[gnu::always_inline]] bool is_within(std::size_t place, glm::vec3 point, float reach) const {
      const glm::vec3 offset(point.x - x[place], point.y - y[place], point.z - z[place]);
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
  std::array<std::vector<float>, 3> earlier_;  // x, y and z
  std::vector<std::uint32_t> indices_;         // without the padding

  std::vector<std::uint32_t> starts_;  // each cell's first place
  std::vector<std::uint32_t> cells_;   // each ball's cell while building, and then its place
  glm::vec2 origin_{};
  float cells_per_m_ = 1;
  float largest_radius_ = 0;
  float longest_move_ = 0;
  int side_ = 1;
};

}  // namespace fogline
