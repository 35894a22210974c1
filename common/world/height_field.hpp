// Heights over the whole world at some resolution: the terrain generator's working material.
#pragma once

#include <vector>

#include "common/world/world.hpp"

namespace fogline {

struct HeightField {
  explicit HeightField(int cell_count) : cells(cell_count), heights(side() * side()) {}

  int side() const { return cells + 1; }
  float cell_m() const { return world_size_m / static_cast<float>(cells); }
  float position_m(int index) const { return static_cast<float>(index) * cell_m() - world_edge_m; }
  float& at(int column, int row) { return heights[row * side() + column]; }
  float at(int column, int row) const { return heights[row * side() + column]; }

  // Calls `visit(height, x, z)` for every sample.
  template <typename Visit>
  void for_each(Visit visit) {
    for (int row = 0; row <= cells; ++row) {
      for (int column = 0; column <= cells; ++column)
        visit(at(column, row), position_m(column), position_m(row));
    }
  }

  int cells;
  std::vector<float> heights;
};

}  // namespace fogline
