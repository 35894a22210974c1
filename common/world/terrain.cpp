#include "common/world/terrain.hpp"

#include <algorithm>
#include <cassert>
#include <glm/geometric.hpp>

#include "common/world/random.hpp"

namespace fogline {
namespace {

// Where a coordinate lies on a grid of `count` cells, kept just inside the last one.
float on_grid(float metres, int count) {
  const auto cells = static_cast<float>(count);
  return std::clamp((metres + world_edge_m) * (cells / world_size_m), 0.0f, cells - 0x1p-10f);
}

}  // namespace

Terrain::Terrain(int cells, std::vector<std::int16_t> heights)
    : cells_(cells), heights_(std::move(heights)), tile_tops_(tiles * tiles) {
  assert(std::ssize(heights_) == (cells + 1) * (cells + 1));
  std::uint64_t sum = cells;
  for (const std::int16_t sample : heights_) sum = sum * 0x100000001B3 + static_cast<std::uint16_t>(sample);
  checksum_ = static_cast<std::uint32_t>(hash(sum));

  const auto first = [&](int tile) { return tile * cells / tiles; };
  const auto last = [&](int tile) { return ((tile + 1) * cells + tiles - 1) / tiles; };
  for (int tile = 0; tile < tiles * tiles; ++tile) {
    for (int z = first(tile / tiles); z <= last(tile / tiles); ++z) {
      const auto row = heights_.begin() + z * (cells + 1);
      const auto top = std::max_element(row + first(tile % tiles), row + last(tile % tiles) + 1);
      tile_tops_[tile] = std::max(tile_tops_[tile], *top);
    }
  }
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
  const int steps = 1 + static_cast<int>(glm::distance(from, to) / std::min(cell_m(), 8.0f));
  for (int step = 1; step <= steps; ++step) {
    const vec3 point = from + (to - from) * (static_cast<float>(step) / static_cast<float>(steps));
    if (point.y < ceiling_near(point.x, point.z) && point.y < surface(point.x, point.z)) return true;
    if (point.y < 0) return true;
  }
  return false;
}

}  // namespace fogline
