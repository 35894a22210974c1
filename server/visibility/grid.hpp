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

  // The places that one search passes over. It is the searcher's own, so any number can search at once.
  class Skips {
   public:
    void clear(const Grid& grid) {
      marks_.resize(grid.x_.size());
      if (++search_ == 0) std::ranges::fill(marks_, search_++);
    }
    struct Adder {
      std::uint32_t* marks;
      std::uint32_t search;

      void operator()(std::uint32_t place) const { marks[place] = search; }
    };
    Adder adder() { return {marks_.data(), search_}; }

   private:
    friend class Grid;
    std::vector<std::uint32_t> marks_;  // by place: the last search that passed over it
    std::uint32_t search_ = 0;
  };

  std::span<const std::uint32_t> indices() const { return indices_; }  // by place

  // Calls `visit(index)` for each ball that comes within `reach` of `point` and is not skipped. Few are
  // expected, so balls are tested by the block, in a loop that compilers vectorise.
  template <typename Visit>
  void find(glm::vec3 point, float reach, const Skips& skips, Visit visit) const {
    search(point, reach, visit, [marks = skips.marks_.data(), now = skips.search_](std::size_t place) {
      return marks[place] != now;
    });
  }

  template <typename Visit>
  void find(glm::vec3 point, float reach, Visit visit) const {
    search(point, reach, visit, [](std::size_t) { return true; });
  }

 private:
  static constexpr std::size_t block = 8;

  template <typename Visit, typename Wanted>
  void search(glm::vec3 point, float reach, Visit visit, Wanted wanted) const {
    if (indices_.empty()) return;
    const glm::vec2 at = (glm::vec2(point.x, point.z) - origin_) * cells_per_m_;
    // In cells, with a little over for rounding. The cap keeps an unlimited reach finite.
    const float radius = std::min((reach + largest_radius_) * cells_per_m_ * 1.0001f + 0.001f, 1e15f);
    const auto is_found = [=, x = x_.data(), y = y_.data(), z = z_.data(),
                           r = radius_.data()](std::size_t i) {
      const glm::vec3 offset(x[i] - point.x, y[i] - point.y, z[i] - point.z);
      const float limit = reach + r[i];
      return static_cast<int>(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <=
                              limit * limit) &
             static_cast<int>(wanted(i));
    };
    std::size_t next = 0;  // a block can run on into the next row's balls, which then need no second look
    for (int row = cell(at.y - radius); row <= cell(at.y + radius); ++row) {
      const float gap = std::max(std::abs(static_cast<float>(row) + 0.5f - at.y) - 0.5f, 0.0f);
      const float half_width = std::sqrt(std::max(radius * radius - gap * gap, 0.0f));
      const std::size_t end = starts_[row * side_ + cell(at.x + half_width) + 1];
      for (next = std::max<std::size_t>(next, starts_[row * side_ + cell(at.x - half_width)]); next < end;
           next += block) {
        std::array<int, block> found;
        int any = 0;
        for (std::size_t i = 0; i < block; ++i) any |= found[i] = is_found(next + i);
        for (std::size_t i = 0; any != 0 && i < block; ++i) {
          if (found[i] != 0) visit(indices_[next + i]);
        }
      }
    }
  }

  int cell(float coordinate) const {
    return static_cast<int>(std::clamp(coordinate, 0.0f, static_cast<float>(side_ - 1)));
  }

  // The balls by place: cell by cell and row after row, with a block of padding that is never found.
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
