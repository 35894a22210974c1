#include "common/world/terrain.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

#include "common/world/random.hpp"

namespace fogline {
namespace {

constexpr int finest_summits = 512;

// Where a coordinate lies on a grid of `count` cells, kept just inside the last one.
float on_grid(float metres, int count) {
  const auto cells = static_cast<float>(count);
  return std::clamp((metres + world_edge_m) * (cells / world_size_m), 0.0f, cells - 0x1p-10f);
}

// For each square, the highest of the block of four that starts at every `stride`th square.
std::vector<std::int16_t> tops_of_blocks(const std::vector<std::int16_t>& tops, int side, int stride) {
  std::vector<std::int16_t> blocks;
  blocks.reserve(tops.size() / (stride * stride));
  for (int z = 0; z < side; z += stride) {
    const std::int16_t* row = &tops[z * side];
    const std::int16_t* next_row = &tops[std::min(z + 1, side - 1) * side];
    for (int x = 0; x < side; x += stride) {
      const int next = std::min(x + 1, side - 1);
      blocks.push_back(std::max({row[x], row[next], next_row[x], next_row[next]}));
    }
  }
  return blocks;
}

}  // namespace

Terrain::Terrain(int cells, std::vector<std::int16_t> heights) : cells_(cells), heights_(std::move(heights)) {
  assert(std::ssize(heights_) == (cells + 1) * (cells + 1));
  std::uint64_t sum = cells;
  for (const std::int16_t sample : heights_) sum = sum * 0x100000001B3 + static_cast<std::uint16_t>(sample);
  checksum_ = static_cast<std::uint32_t>(hash(sum));

  tile_tops_ = tops_of_squares(tiles);
  int side = std::min(cells, finest_summits);
  for (std::vector<std::int16_t> tops = tops_of_squares(side); side > 0; side /= 2) {
    summits_.push_back({side, tops_of_blocks(tops, side, 1)});
    tops = tops_of_blocks(tops, side, 2);
  }
}

// The highest surface in each, so never below the sea.
std::vector<std::int16_t> Terrain::tops_of_squares(int side) const {
  const auto first = [&](int square) { return square * cells_ / side; };
  const auto last = [&](int square) { return ((square + 1) * cells_ + side - 1) / side; };
  std::vector<std::int16_t> tops(side * side);
  std::vector<std::int16_t> strip(cells_ + 1);  // the highest of each column, over one row of squares
  for (int row = 0; row < side; ++row) {
    std::ranges::fill(strip, 0);
    for (int z = first(row); z <= last(row); ++z) {
      for (int x = 0; x <= cells_; ++x) strip[x] = std::max(strip[x], heights_[z * (cells_ + 1) + x]);
    }
    for (int column = 0; column < side; ++column)
      tops[row * side + column] = *std::max_element(&strip[first(column)], &strip[last(column)] + 1);
  }
  return tops;
}

float Terrain::height(float x, float z) const {
  const float grid_x = on_grid(x, cells_);
  const float grid_z = on_grid(z, cells_);
  const auto column = static_cast<int>(grid_x);
  const auto row = static_cast<int>(grid_z);
  const float u = grid_x - static_cast<float>(column);
  const float v = grid_z - static_cast<float>(row);
  const std::int16_t* corner = &heights_[row * (cells_ + 1) + column];
  const float first = corner[0];
  const float side = u > v ? corner[1] : corner[cells_ + 1];
  const float opposite = corner[cells_ + 2];
  return (first + std::max(u, v) * (side - first) + std::min(u, v) * (opposite - side)) * height_step_m;
}

float Terrain::surface(float x, float z) const {
  return std::max(height(x, z), 0.0f);
}

float Terrain::ceiling_near(float x, float z) const {
  const int tile = static_cast<int>(on_grid(z, tiles)) * tiles + static_cast<int>(on_grid(x, tiles));
  return static_cast<float>(tile_tops_[tile]) * height_step_m;
}

bool Terrain::blocks(vec3 from, vec3 to) const {
  if (std::min(from.y, to.y) < 0) return true;
  const float width_m = std::max(std::abs(to.x - from.x), std::abs(to.z - from.z));
  const float finest_m = world_size_m / static_cast<float>(summits_[0].side);
  const std::size_t level = std::bit_width(static_cast<std::uint64_t>(width_m / finest_m));
  return may_dip(from, to, level) && (is_under(from) || is_under(to) || dips_under(from, to, level));
}

// False if a line that is no wider than this level's squares stays above all the ground near it.
bool Terrain::may_dip(vec3 from, vec3 to, std::size_t level) const {
  const auto& [side, tops] = summits_[std::min(level, summits_.size() - 1)];
  const vec3 least = glm::min(from, to);
  const int square =
      static_cast<int>(on_grid(least.z, side)) * side + static_cast<int>(on_grid(least.x, side));
  return least.y < static_cast<float>(tops[square]) * height_step_m;
}

// Halves the line until each piece is clear of the summits or only a few cells long. Trying the middles on
// the way finds a large hill within a few steps. The ends are known to be above the ground.
bool Terrain::dips_under(vec3 from, vec3 to, std::size_t level) const {  // NOLINT(misc-no-recursion)
  if (level-- == 0) return dips_under_an_edge(from, to);
  const vec3 middle = (from + to) * 0.5f;
  const bool first_half = may_dip(from, middle, level);
  const bool second_half = may_dip(middle, to, level);
  return (first_half && second_half && is_under(middle)) || (first_half && dips_under(from, middle, level)) ||
         (second_half && dips_under(middle, to, level));
}

// The ground is flat between the triangles' edges, so a line comes nearest to it where it crosses one. In
// cells, the edges are where x, z or x - z is a whole number.
bool Terrain::dips_under_an_edge(vec3 from, vec3 to) const {
  const vec3 a = (from + world_edge_m) / cell_m();
  const vec3 b = (to + world_edge_m) / cell_m();
  for (const auto& [start, end] : {std::pair(a.x, b.x), {a.z, b.z}, {a.x - a.z, b.x - b.z}}) {
    if (start == end) continue;
    const auto last = static_cast<int>(std::floor(std::max(start, end)));
    for (auto edge = static_cast<int>(std::ceil(std::min(start, end))); edge <= last; ++edge) {
      if (is_under(from + (to - from) * ((static_cast<float>(edge) - start) / (end - start)))) return true;
    }
  }
  return false;
}

}  // namespace fogline
