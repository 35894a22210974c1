// The ground: a square grid of heights over the world, and the questions that flight and sight ask of it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/world/world.hpp"

namespace fogline {

class Terrain {
 public:
  static constexpr float height_step_m = 1.0f / 16;

  // `heights` holds (cells + 1)^2 samples in steps of `height_step_m`, in rows of growing z from the world's
  // -X -Z corner. `cells` is a power of two. Heights below 0 are the sea bed.
  Terrain(int cells, std::vector<std::int16_t> heights);

  int cells() const { return cells_; }
  float cell_m() const { return world_size_m / static_cast<float>(cells_); }
  std::span<const std::int16_t> heights() const { return heights_; }
  std::uint32_t checksum() const { return checksum_; }

  // Each cell is two triangles, split along the diagonal from its -X -Z corner.
  float height(float x, float z) const;
  // The ground or the sea, whichever is higher.
  float surface(float x, float z) const;
  // No surface near this point is higher. It reads a small table, so it is far cheaper than `surface`.
  float ceiling_near(float x, float z) const;
  // Whether any of the line between two points lies under the surface. It is exact but for rounding.
  bool blocks(vec3 from, vec3 to) const;

 private:
  static constexpr int tiles = 128;

  // The world cut into `side` x `side` squares. Each has the highest ground in the block of four that it
  // shares with its +X and +Z neighbours, so one look covers any line that is no wider than a square.
  struct Summits {
    int side;
    std::vector<std::int16_t> tops;
  };

  std::vector<std::int16_t> tops_of_squares(int side) const;
  bool may_dip(vec3 from, vec3 to, std::size_t level) const;
  bool dips_under(vec3 from, vec3 to, std::size_t level) const;
  bool dips_under_an_edge(vec3 from, vec3 to) const;
  bool is_under(vec3 point) const { return point.y < height(point.x, point.z); }

  int cells_;
  std::vector<std::int16_t> heights_;
  std::vector<std::int16_t> tile_tops_;
  std::vector<Summits> summits_;  // from the smallest squares, doubling up to the whole world
  std::uint32_t checksum_ = 0;
};

}  // namespace fogline
